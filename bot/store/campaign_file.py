"""The shape of a campaign's file. Characters and encounters are numbered within it, and referred to by `id`."""

from datetime import UTC, datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, AwareDatetime, Field

from bot.game.encounter import Encounter
from bot.game.names import MAX_NAME, tidy
from bot.game.sheet import Sheet, Stored
from bot.game.tables import RollTable
from bot.game.treasure import MAX_HELD, MAX_HOLDINGS, Asset, Move, Worth
from bot.store.journal import Highlight, Kind
from bot.store.notes import MAX_LENGTH, MAX_NOTES

FORMAT = 1
KIND = "campaign"


def _past(moment: datetime) -> datetime:
    """A time still to come would outrank everything that happens until then."""
    if moment.year < 1970:
        raise ValueError("a time cannot be before 1970")
    return min(moment, datetime.now(UTC))


Time: TypeAlias = Annotated[AwareDatetime, AfterValidator(_past)]
Snowflake: TypeAlias = Annotated[int, Field(gt=0, lt=2**63)]
Number: TypeAlias = Annotated[int, Field(gt=0, lt=2**30)]
Words: TypeAlias = Annotated[str, Field(max_length=MAX_LENGTH), AfterValidator(tidy)]


class CreatureRecord(Stored):
    game: str
    sheet: Sheet


class CharacterRecord(CreatureRecord):
    """Of one player's characters, the one with the latest `activated_at` is active."""

    id: Number
    player: Snowflake | None
    activated_at: Time


class MacroRecord(Stored):
    name: str
    expression: str
    author: Snowflake | None


class EncounterRecord(Stored):
    id: Number
    runner: Snowflake | None
    created_at: Time
    document: Encounter


class JournalRecord(Stored):
    at: Time
    user: Snowflake | None
    encounter: Number | None
    kind: Kind
    undone: bool
    summary: Words
    public_summary: Words | None
    game: str
    dice: list[tuple[int, int]]
    highlights: list[Highlight]


class LedgerRecord(Stored):
    number: Number
    at: Time
    user: Snowflake | None
    summary: Words
    moves: list[Move]
    reverses: Number | None
    is_reversal: bool
    is_reversed: bool


class BalanceRecord(Stored):
    """`holder` is a character's id, or 0 for the party."""

    holder: int
    asset: Asset
    item: str
    amount: Annotated[int, Field(gt=0, le=MAX_HELD)]
    value: Worth


class SessionRecord(Stored):
    number: Number
    title: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy)]
    started_at: Time
    ended_at: Time | None


class NoteRecord(Stored):
    at: Time
    author: Snowflake | None
    gm_only: bool
    text: Words


class CampaignFile(Stored):
    kind: Literal["campaign"]
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    name: str
    game: str
    open_numbers: bool
    gm_users: list[Snowflake]
    gm_roles: list[Snowflake]
    house_rules: dict[str, dict[str, str]]
    # Checking stops at a list's first fault: a large file could hold millions.
    characters: list[CharacterRecord] = Field(fail_fast=True)
    bestiary: list[CreatureRecord] = Field(fail_fast=True)
    tables: list[RollTable] = Field(fail_fast=True)
    macros: list[MacroRecord] = Field(fail_fast=True)
    encounters: list[EncounterRecord] = Field(fail_fast=True)
    journal: list[JournalRecord] = Field(fail_fast=True)
    ledger: list[LedgerRecord] = Field(fail_fast=True)
    balances: list[BalanceRecord] = Field(fail_fast=True, max_length=MAX_HOLDINGS)
    sessions: list[SessionRecord] = Field(fail_fast=True)
    notes: list[NoteRecord] = Field(fail_fast=True, max_length=MAX_NOTES)
