"""Fights: running, finished and prepared."""

from contextlib import suppress
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_core import from_json

from bot.archive.section import Number, Reading, Section, Snowflake, Spare, Time, Writing, require, snowflake, time
from bot.archive.sections.sheets import respell
from bot.errors import UserError
from bot.files.creature_json import SHEET_VALUES
from bot.files.shape import check_shape
from bot.game.changes import Document
from bot.game.encounter import MAX_COMBATANTS, Combatant, Encounter
from bot.game.names import fold, free_name, new_title, quoted
from bot.game.rulebook import Overlay
from bot.game.ruleset import Ruleset
from bot.game.stored import Stored
from bot.game.view import Audience, View
from bot.rulesets import shipped_keys
from bot.workers.parcels import Columns, Json

MOST_UNFINISHED = 500
_STATUSES = ("draft", "running", "ended")


def _measured(combatant: object) -> object:
    check_shape(combatant, values=SHEET_VALUES)
    return combatant


class _Fight(Encounter):
    """Checking stops at the first combatant with a fault."""

    turn: list[str] = Field(default_factory=list, fail_fast=True)
    combatants: dict[str, Annotated[Combatant, BeforeValidator(_measured)]] = Field(
        default_factory=dict, fail_fast=True
    )


class EncounterRecord(Stored):
    id: Number
    runner: Snowflake | None
    created_at: Time
    document: _Fight


def _write(row: Columns, writing: Writing) -> Document:
    document = from_json(row["document"])
    for combatant in document["combatants"].values():
        combatant["character"] = writing.number("characters", combatant["character"])
        combatant |= {role: snowflake(combatant[role]) for role in ("player", "controller")}
    return {"runner": snowflake(row["runner_id"]), "created_at": time(row["created_at"]), "document": document}


def _settle(records: list[EncounterRecord], reading: Reading) -> None:
    """Leave the latest running fight running if it can resume, make drafts of the rest, and give each its own name."""
    running, drafts = ([one for one in records if one.document.status == status] for status in ("running", "draft"))
    require(len(running + drafts) <= MOST_UNFINISHED, f"At most {MOST_UNFINISHED} can be running or prepared.")
    if running and reading.resume:
        last = running.pop()
        reading.resumed = last.id, [one.character for one in last.document.combatants.values() if one.character]
        reading.remarks.append(f"{last.document.name or 'The fight that was running'} goes on here, where it left off.")
    names, seen = [one.document.name for one in drafts], set[str]()
    for draft in (one.document for one in drafts):
        if fold(draft.name) in seen:
            twin, draft.name = draft.name, free_name(draft.name, names)
            names.append(draft.name)
            reading.remarks.append(f"Two drafts were called {twin}, so one is now {draft.name}.")
        seen.add(fold(draft.name))
    for fight in (one.document for one in running):
        fight.name, fight.status = free_name(fight.name or "Unfinished fight", names), "draft"
        names.append(fight.name)
        # Starting a draft brings the rest of a group into its leader's turn.
        del fight.turn[1:]
        resume = f"Resume it with /encounter start prepared:{fight.name}"
        reading.remarks.append(f"A running fight is kept as a draft. {resume}")


def _read(record: EncounterRecord, reading: Reading) -> Columns:
    fight, game = record.document, reading.game(record.document.game)
    require(fight.status in _STATUSES, "Its status must be draft, running or ended.")
    if fight.name or fight.status == "draft":
        fight.name = new_title(fight.name)
    require(min(fight.round, fight.step, fight.lap, fight.serial) >= 0, "Its clock is below zero.")
    require(set(fight.turn) <= fight.combatants.keys(), "It is the turn of a combatant that it does not have.")
    game.encounter_slot.model_validate(fight.slot or {})
    _check_combatants(fight, game, reading)
    document = fight.model_dump(mode="json")
    for combatant in document["combatants"].values():
        combatant["character"] = reading.ref("characters", combatant["character"])
    _check_playable(fight, game, reading)
    columns = {"channel_id": reading.channel, "status": fight.status, "version": 1, "document": Json(document)}
    return columns | {"runner_id": record.runner, "created_at": record.created_at}


def _check_combatants(fight: Encounter, game: Ruleset, reading: Reading) -> None:
    require(len(fight.combatants) <= MAX_COMBATANTS, f"An encounter holds at most {MAX_COMBATANTS} combatants.")
    for key, combatant in fight.combatants.items():
        numbered = key == combatant.id and key.isascii() and key.isdigit() and len(key) < 10
        require(numbered and int(key) <= fight.joined, f"The combatant {quoted(key)} has the wrong id.")
        linked = combatant.character is None or reading.character_games.get(combatant.character) == fight.game
        require(linked, f"{quoted(combatant.name)} stands for a character that the file does not have in that game.")
        # A fight that has ended may have been played in an earlier version of a campaign's own game.
        with suppress(*[UserError] * (fight.status == "ended" and fight.game not in shipped_keys())):
            respell(game, combatant)
        game.combatant_slot.model_validate(combatant.slot or {})
    characters = [one.character for one in fight.combatants.values() if one.character]
    require(len(set(characters)) == len(characters), "One character is in it twice.")


def _check_playable(fight: Encounter, game: Ruleset, reading: Reading) -> None:
    """Ask the game all that a tracker would."""
    view = View(fight, game.extended(Overlay(tuple(reading.rules_of(fight.game).items()))), Audience(gm=True))
    try:
        for combatant in view.order:
            view.health(combatant)
        if fight.round:
            game.clock.stage(fight)
    except (LookupError, ValueError, ArithmeticError):
        raise UserError(f"It is in a state that {game.book.title} cannot be in.") from None


ENCOUNTERS = Section(
    "encounters",
    "encounters",
    EncounterRecord,
    _write,
    _read,
    most=100_000,
    noun="encounter",
    since=1,
    values=MAX_COMBATANTS * SHEET_VALUES,
    only={"status": _STATUSES},
    spare=Spare(1, "finished encounters", "status", ("draft", "running")),
    settle=_settle,
)
