"""Keeping characters' sheets and their combatants as one. In a fight, the combatant is the truth."""

from collections.abc import Collection, Iterator, Sequence

from bot.errors import UserError
from bot.game.changes import Change, Document, touched
from bot.game.conditions import lasting
from bot.game.counters import spent_after_fight
from bot.game.encounter import Combatant, Encounter, Side
from bot.game.sheet import Sheet
from bot.service.scene import Scene
from bot.store import characters
from bot.store.characters import Character
from bot.store.database import Database, Tx
from bot.store.sharing import Step

_SHEET = set(Sheet.model_fields)


def camp_document(found: Sequence[tuple[Character, Sheet]]) -> Document:
    """Characters between fights, as an encounter that never begins. A combatant's id is its character's."""
    if not found:
        raise UserError("That character no longer exists. /character list shows who does.")
    first = found[0][0]
    camp = Encounter(game=first.game, status="camp")
    for character, sheet in found:
        if character.fight:
            raise UserError(f"{character.name} is in a fight. Do this there, or after it.")
        if character.game != first.game:
            raise UserError(f"{first.name} and {character.name} belong to different games. Name them one at a time.")
        camp.combatants[str(character.id)] = _camper(sheet, character)
    return camp.model_dump(mode="json")


def strike_camp(scene: Scene) -> None:
    """Leave only what a sheet can hold on the combatants of a scene between fights."""
    camp = Encounter(game=scene.encounter.game, status="camp")
    for character in scene.camped:
        sheet = Sheet(**scene.encounter.combatants[str(character.id)].model_dump(include=_SHEET))
        for condition in sheet.conditions.values():
            condition.sources = []
            if condition.expiry:
                condition.expiry.of = None
        camp.combatants[str(character.id)] = _camper(sheet, character)
    scene.ctx.encounter = camp


async def meet_arrivals(database: Database, scene: Scene, returning: Collection[int]) -> list[Character]:
    """The characters who are entering the fight, by joining or by an undo, with their combatants brought up to date.

    One that has been deleted, or has gone to another fight, leaves its combatant behind as a copy. Those
    `returning` are stored again, in this fight, by the same redo.
    """
    known = {*_linked(scene.saved.document), *returning}
    running = scene.encounter.combatants.values() if scene.encounter.status == "running" else ()
    arrivals = {one.character: one for one in running if one.character and one.character not in known}
    if not arrivals:
        return []
    async with database.read() as tx:
        found = await characters.with_sheets(tx, scene.campaign, arrivals.keys())
    free = [(character, sheet) for character, sheet in found if character.encounter is None]
    for character, sheet in free:
        combatant = arrivals.pop(character.id)
        kept = _sheet_of(scene, combatant)
        combatant.player = character.player
        combatant.stats, combatant.lost, combatant.traits = sheet.stats, sheet.lost, sheet.traits
        combatant.portrait, combatant.notes = sheet.portrait, sheet.notes
        combatant.counters, combatant.temp_hp = sheet.counters, sheet.temp_hp
        if kept.spent != sheet.spent:
            combatant.spent = sheet.spent
        if kept.weapons != sheet.weapons:
            combatant.weapons = sheet.weapons
        if kept.conditions != sheet.conditions:
            passing = {name: held for name, held in combatant.conditions.items() if name not in kept.conditions}
            combatant.conditions = passing | sheet.conditions
    for combatant in arrivals.values():
        combatant.character = None
    return [character for character, _ in free]


async def write_sheets(
    tx: Tx, scene: Scene, before: Document, changes: Sequence[Change], arrivals: Sequence[Character]
) -> None:
    """Write what changed through to the sheets, and note who has entered or left the fight."""
    combatants, changed = scene.encounter.combatants, touched(changes, *_SHEET)
    for character in (character for character in scene.camped if str(character.id) in changed):
        await characters.swap(tx, character, sheet=combatants[str(character.id)].model_dump_json(include=_SHEET))
    for character in arrivals:
        await characters.swap(tx, character, encounter_id=scene.saved.id)
    for step in write_throughs(scene, before, changes):
        await step.take(tx)


def write_throughs(scene: Scene, before: Document, changes: Sequence[Change]) -> Iterator[Step]:
    """The writes to the sheets of those who were in the fight already."""
    combatants, changed, after = scene.encounter.combatants, touched(changes, *_SHEET), scene.saved.document
    among = touched(changes) if before["status"] == after["status"] else None
    now = _linked(after, among)
    for character_id, key in _linked(before, among).items():
        if (leaves := character_id not in now) or key in changed:
            sheet = _sheet_of(scene, combatants[key]).model_dump_json() if key in combatants else None
            yield characters.write_through(character_id, scene.saved.id, sheet, leaves=leaves)


def _camper(sheet: Sheet, character: Character) -> Combatant:
    who = {"id": str(character.id), "character": character.id, "player": character.player}
    return Combatant.model_validate(sheet.model_dump() | who | {"side": Side.PARTY})


def _linked(document: Document, among: Sequence[str] | None = None) -> dict[int, str]:
    """The combatant id of each character in a running fight, or of those `among` some ids."""
    combatants = document["combatants"] if document["status"] == "running" else {}
    keys = combatants if among is None else filter(combatants.__contains__, among)
    return {character: key for key in keys if (character := combatants[key]["character"])}


def _sheet_of(scene: Scene, combatant: Combatant) -> Sheet:
    """What it would take out of the fight. That shares parts with it, so it is only to be read."""
    fields = {name: getattr(combatant, name) for name in _SHEET}
    fields["conditions"], fields["spent"] = lasting(combatant, scene.ruleset.condition), spent_after_fight(combatant)
    fields["weapons"] = {
        key: weapon.model_copy(update={"used": 0}) if weapon.used else weapon
        for key, weapon in combatant.weapons.items()
    }
    return Sheet(**fields)
