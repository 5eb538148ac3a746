"""Characters and their sheets."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Text, bindparam, delete, func, select, update

from bot.game.names import fold
from bot.game.sheet import Sheet
from bot.store.campaigns import Campaign
from bot.store.database import Conflict, Tx
from bot.store.schema import characters, encounters
from bot.store.sharing import Row, Step, execute_all

_WRITE_THROUGH = (
    update(characters)
    .where(characters.c.id == bindparam("target"), characters.c.encounter_id == bindparam("fight"))
    .values(version=characters.c.version + 1, sheet=func.coalesce(bindparam("fresh", type_=Text), characters.c.sheet))
)


@dataclass(frozen=True)
class Character:
    """A character without its sheet. `fight` is the channel of the encounter it is in, if it is in one.

    An `npc` is no member of the party, even as someone's active character.
    """

    id: int
    name: str
    game: str
    player: int | None
    version: int
    encounter: int | None
    fight: int | None
    npc: bool = False


async def listing(tx: Tx, campaign: Campaign, *, player: int | None = None) -> list[Character]:
    """A campaign's characters, or one player's. A player's active character comes before their others."""
    return await _where(tx, campaign, *([] if player is None else [characters.c.player_id == player]))


async def named(tx: Tx, campaign: Campaign, name: str) -> Character | None:
    return next(iter(await _where(tx, campaign, characters.c.key == fold(name))), None)


async def with_sheets(tx: Tx, campaign: Campaign, ids: Collection[int]) -> list[tuple[Character, Sheet]]:
    """Those of the ids that are this campaign's."""
    # Versions are read first, so a sheet is never older than the version that a later write will expect.
    found = await _where(tx, campaign, characters.c.id.in_(ids))
    rows = await tx.execute(select(characters.c.id, characters.c.sheet).where(characters.c.id.in_(ids)))
    sheets = {row.id: Sheet.model_validate_json(row.sheet) for row in rows}
    return [(one, sheets[one.id].model_copy(update={"name": one.name})) for one in found if one.id in sheets]


async def create(tx: Tx, campaign: Campaign, game: str, sheet: Sheet, player: int | None) -> int:
    """Store a new character, which becomes its player's active one, and return its id."""
    columns = _columns(campaign, game, sheet, player)
    return int((await tx.execute(characters.insert().returning(characters.c.id), columns)).scalar_one())


async def names(tx: Tx, campaign: Campaign, *, but: int | None = None) -> dict[str, str]:
    """The name of each character except one, by its folded form."""
    query = select(*characters.c["id", "key", "name"]).where(characters.c.campaign_id == campaign.id)
    return {key: name for which, key, name in await tx.execute(query) if which != but}


async def names_of(tx: Tx, campaign: Campaign, ids: Collection[int]) -> dict[int, str]:
    query = select(characters.c.id, characters.c.name).where(characters.c.campaign_id == campaign.id)
    return {row.id: row.name for row in await tx.execute(query.where(characters.c.id.in_(ids)))}


async def restore(
    tx: Tx, campaign: Campaign, which: int, game: str, sheet: Sheet, player: int | None, fight: int | None
) -> None:
    """Store a deleted character again, under the id that it had, and in the encounter `fight` if one is given."""
    await tx.execute(
        characters.insert(), _columns(campaign, game, sheet, player) | {"id": which, "encounter_id": fight}
    )


async def activate(tx: Tx, character: Character) -> None:
    await tx.execute(update(characters).where(characters.c.id == character.id).values(activated_at=datetime.now(UTC)))


async def rename(tx: Tx, character: Character, name: str) -> None:
    await _update_camped(tx, character, name=name, key=fold(name))


async def hand_over(tx: Tx, character: Character, player: int | None, *, npc: bool = False) -> None:
    """Give a character to a player, whose active character stays as it is if they have one."""
    last = {"activated_at": datetime.fromtimestamp(0, UTC)}
    await _update_camped(tx, character, player_id=player, npc=npc, **({} if player == character.player else last))


async def remove(tx: Tx, character: Character) -> None:
    """Delete a character, or raise `Conflict` if it has changed since it was read."""
    same = (characters.c.id == character.id, characters.c.version == character.version)
    if (await tx.execute(delete(characters).where(*same))).rowcount != 1:
        raise Conflict


async def swap(tx: Tx, old: Character, **columns: object) -> None:
    """Set `sheet` or `encounter_id`, or raise `Conflict` if the character has changed since `old` was read."""
    same = (characters.c.id == old.id, characters.c.version == old.version)
    result = await tx.execute(update(characters).where(*same).values(version=old.version + 1, **columns))
    if result.rowcount != 1:
        raise Conflict


def write_through(character: int, encounter: int, sheet: str | None, *, leaves: bool) -> Step:
    """Set a character's sheet, or take it out of the encounter, provided that it still exists and is in that one."""
    row = {"target": character, "fight": encounter, "fresh": sheet, "encounter_id": None if leaves else encounter}
    return Step(_write_through, row)


async def _write_through(tx: Tx, rows: Sequence[Row]) -> None:
    await execute_all(tx, _WRITE_THROUGH, rows)


async def _update_camped(tx: Tx, character: Character, **columns: object) -> None:
    """Raise `Conflict` if the character has entered a fight, whose combatant would be left out of step."""
    camped = (characters.c.id == character.id, characters.c.encounter_id.is_(None))
    result = await tx.execute(update(characters).where(*camped).values(version=characters.c.version + 1, **columns))
    if result.rowcount != 1:
        raise Conflict


def _columns(campaign: Campaign, game: str, sheet: Sheet, player: int | None) -> dict[str, object]:
    return {
        **campaign.owns,
        "name": sheet.name,
        "key": fold(sheet.name),
        "game": game,
        "player_id": player,
        "activated_at": datetime.now(UTC),
        "version": 1,
        "sheet": sheet.model_dump_json(),
    }


async def _where(tx: Tx, campaign: Campaign, *conditions: ColumnElement[bool]) -> list[Character]:
    columns = characters.c["id", "name", "game", "player_id", "version", "encounter_id", "npc"]
    query = (
        select(*columns, encounters.c.live_channel)
        .outerjoin(encounters, encounters.c.id == characters.c.encounter_id)
        .where(characters.c.campaign_id == campaign.id, *conditions)
        .order_by(characters.c.activated_at.desc(), characters.c.id.desc())
    )
    return [
        Character(row.id, row.name, row.game, row.player_id, row.version, row.encounter_id, row.live_channel, row.npc)
        for row in await tx.execute(query)
    ]
