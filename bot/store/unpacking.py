"""A checked campaign file, turned into rows with ids of their own."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeAlias

from sqlalchemy import Table, select, update

from bot.game.names import fold
from bot.game.treasure import Account, Goods
from bot.store import schema
from bot.store.campaign_file import (
    BalanceRecord,
    CampaignFile,
    CharacterRecord,
    EncounterRecord,
    JournalRecord,
    LedgerRecord,
    NoteRecord,
)
from bot.store.campaigns import Campaign
from bot.store.database import Tx
from bot.store.journal import Detail
from bot.store.ledger import MOVES, balance_columns
from bot.store.notes import searchable

Columns: TypeAlias = dict[str, Any]
Ids: TypeAlias = Mapping[int | None, int]

_BATCH = 500
# An imported journal entry cannot be undone, and /undo looks only at the entries of its own channel.
_NO_CHANNEL = 0


async def unpack(tx: Tx, campaign: Campaign, file: CampaignFile, channel: int) -> None:
    """Fill an empty campaign. At most one of the file's encounters may be running: it runs on in `channel`."""

    async def insert(table: Table, rows: Iterable[Columns]) -> None:
        owned = (campaign.owns | row for row in rows)
        while batch := list(islice(owned, _BATCH)):
            await tx.execute(table.insert(), batch)

    async def new_ids(table: Table, records: Iterable[CharacterRecord | EncounterRecord]) -> dict[int | None, int]:
        ids = await tx.scalars(select(table.c.id).where(table.c.campaign_id == campaign.id).order_by(table.c.id))
        return dict(zip((record.id for record in records), ids, strict=True))

    await insert(schema.characters, map(_character, file.characters))
    people = await new_ids(schema.characters, file.characters)
    await insert(schema.encounters, (_encounter(record, people, channel) for record in file.encounters))
    fights, holders = await new_ids(schema.encounters, file.encounters), people | {0: 0}
    for record in (record for record in file.encounters if record.document.status == "running"):
        fighting = [people[one.character] for one in record.document.roster if one.character]
        enlisted = update(schema.characters).where(schema.characters.c.id.in_(fighting))
        await tx.execute(enlisted.values(encounter_id=fights[record.id]))

    creatures = (_named(one.sheet.name, game=one.game, sheet=one.sheet.model_dump_json()) for one in file.bestiary)
    await insert(schema.creatures, creatures)
    await insert(schema.roll_tables, (_named(one.name, document=one.model_dump_json()) for one in file.tables))
    await insert(
        schema.macros, (_named(one.name, expression=one.expression, user_id=one.author) for one in file.macros)
    )
    await insert(schema.journal, (_entry(record, fights) for record in file.journal))
    await insert(schema.ledger, (_line(record, holders) for record in file.ledger))
    await insert(schema.balances, (_balance(record, holders) for record in file.balances))
    await insert(schema.sessions, (record.model_dump() for record in file.sessions))
    await insert(schema.notes, map(_note, file.notes))


def _named(name: str, **columns: object) -> Columns:
    return {"name": name, "key": fold(name), **columns}


def _character(record: CharacterRecord) -> Columns:
    player = {"player_id": record.player, "activated_at": record.activated_at}
    return _named(record.sheet.name, game=record.game, version=1, sheet=record.sheet.model_dump_json(), **player)


def _encounter(record: EncounterRecord, people: Ids, channel: int) -> Columns:
    document = record.document.model_copy(deep=True)
    for combatant in document.roster:
        combatant.character = people.get(combatant.character)
    return {
        "channel_id": channel,
        "live_channel": channel if document.status == "running" else None,
        "status": document.status,
        "runner_id": record.runner,
        "version": 1,
        "document": document.model_dump_json(),
        "created_at": record.created_at,
    }


def _entry(record: JournalRecord, fights: Ids) -> Columns:
    return {
        **record.model_dump(include={"at", "kind", "undone", "summary", "public_summary"}),
        "channel_id": _NO_CHANNEL,
        "encounter_id": fights.get(record.encounter),
        "user_id": record.user,
        "notable": bool(record.highlights),
        "detail": Detail(game=record.game, dice=record.dice, highlights=record.highlights).model_dump_json(),
    }


def _line(record: LedgerRecord, holders: Ids) -> Columns:
    moves = [move.model_copy(update={"holder": holders.get(move.holder)}) for move in record.moves]
    columns = {"user_id": record.user, "moves": MOVES.dump_json(moves, exclude_defaults=True).decode()}
    return record.model_dump(exclude={"user", "moves"}) | columns


def _balance(record: BalanceRecord, holders: Ids) -> Columns:
    account = Account(holders[record.holder], record.asset, fold(record.item))
    return balance_columns(account, Goods(record.asset, record.amount, record.item, record.value))


def _note(record: NoteRecord) -> Columns:
    return record.model_dump(exclude={"author"}) | {"user_id": record.author, "folded": searchable(record.text)}
