"""Items from a campaign's ledger, as weapons in the hands of the characters who hold them."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from bot.errors import UserError
from bot.game.encounter import Combatant
from bot.game.names import fold
from bot.game.sheet import MAX_STAT, Held, Weapon
from bot.game.sheet_rules import SheetRules
from bot.game.treasure import Item

MAX_IN_HAND = 50
"""How many of a character's items with properties the rules are shown."""


def equip(rules: SheetRules, combatant: Combatant, items: Sequence[tuple[Item, int]]) -> None:
    """Put in a combatant's hands those of its items, each with how many it has, that its game can read."""
    combatant.held = {}
    for item, count in items:
        if properties := _readable(rules, item.properties):
            name = f"{item.name} (item)" if fold(item.name) in combatant.weapons else item.name
            key = fold(name)
            # Menus know a weapon by its position, which must not change when another item comes or goes.
            position, used = MAX_STAT + crc32(key.encode()) % MAX_STAT, combatant.fired.get(key, 0)
            combatant.held[key] = Held(
                name=name, properties=properties, position=position, used=used, item=item.name, count=count
            )


def lasts(weapon: Weapon) -> bool:
    """Whether an item counts its own uses, and so is never used up."""
    return bool(weapon.clauses.uses or weapon.clauses.recharge)


def take_one(actor: Combatant, item: Held) -> None:
    """Use one of an item up, in its bearer's hands. The ledger is the caller's to see to."""
    item.count -= 1
    if not item.count:
        del actor.held[fold(item.name)]


@lru_cache(maxsize=4096)
def _readable(rules: SheetRules, properties: str) -> str:
    try:
        return rules.read_line(properties)
    except UserError:
        return ""
