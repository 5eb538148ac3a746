"""How a game reads sheets, and what it makes of one outside any fight."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.game.clauses import clauses
from bot.game.facts import Appraisal, Health
from bot.game.labels import read_condition
from bot.game.names import fold, new_name
from bot.game.plans import Purpose
from bot.game.rulebook import FLOOR, Rulebook
from bot.game.sheet import MAX_LINE, MAX_TRAITS, Sheet, Weapon
from bot.game.terms import read_terms

_FEET = 20
"""From here on, a round number for a speed looks like feet."""


class SheetRules(Rulebook, ABC):
    """The part of a game that characters, bestiaries and files need. The defaults suit plain hit points."""

    @abstractmethod
    def read_weapon(self, properties: str) -> str:
        """Check the game's own words of a property line, and return them properly spelled."""

    def read_line(self, properties: str) -> str:
        """Check a whole property line, with the clauses that every game shares, and return it properly spelled."""
        found = clauses(properties)
        if found.plain:
            return self.read_weapon(properties)
        save = found.save and found.save._replace(kind=self.read_save(found.save.kind))
        inflicts = tuple(one._replace(condition=read_condition(self, one.condition).label) for one in found.inflicts)
        own = [self.read_weapon(found.own)] if found.own else []
        return ", ".join([*own, *replace(found, save=save, inflicts=inflicts).items])

    def read_save(self, kind: str) -> str:
        """Check the kind of save in a `save` clause. Only a game whose saves take a difficulty accepts one."""
        raise UserError(f"No save in {self.book.title} takes a difficulty, so a weapon cannot call for one.")

    def read_traits(self, line: str | None) -> list[str]:
        """Check a line of traits, and return them properly spelled."""
        return read_terms(line, self.traits.values(), "trait").items

    def keywords(self, *, traits: bool) -> Iterable[str]:
        """What to suggest while a trait line, or else a property line, is typed."""
        return (term.example or term.name for term in (self.traits if traits else self.properties).values())

    def new_sheet(
        self, name: str, stats: str | None = None, traits: str | None = None, weapons: Mapping[str, str] | None = None
    ) -> Sheet:
        """A checked sheet from the words that people type."""
        sheet = Sheet(name=new_name(name), stats=self.stats.defaults())
        self.edit_sheet(sheet, stats, traits, new=True)
        for weapon, properties in (weapons or {}).items():
            self.arm(sheet, weapon, properties)
        return sheet

    def edit_sheet(self, sheet: Sheet, stats: str | None, traits: str | None, *, new: bool = False) -> None:
        """Change the stats named. Traits, if given, replace the old ones; `none` clears them."""
        _require_short(stats, traits)
        self.stats.write(sheet, stats, new=new)
        if traits is not None:
            sheet.traits = [] if fold(traits) in ("none", "-") else self.read_traits(traits)
        if len(sheet.traits) > MAX_TRAITS:
            raise UserError(f"A sheet holds at most {MAX_TRAITS} traits. Leave some out.")

    def arm(self, sheet: Sheet, name: str, properties: str, *, longest: int = MAX_LINE) -> Weapon:
        _require_short(properties, longest=longest)
        return sheet.arm(new_name(name, "weapon name"), self.read_line(properties))

    def unarmed(self, sheet: Sheet) -> Weapon:
        """What a creature attacks with when it has nothing else."""
        return Weapon(name="Unarmed", properties=self.book.unarmed)

    def plain_use(self, sheet: Sheet, weapon: Weapon) -> Weapon:
        """The attack whose cost and reach it takes to use something that has nothing but clauses."""
        return self.unarmed(sheet)

    def derived(self, sheet: Sheet) -> Mapping[str, int | str]:
        """Values worked out from the stats, by label, for the sheet to show."""
        return {}

    def is_area(self, weapon: Weapon) -> bool:
        """Whether a weapon is meant for several targets at once."""
        return False

    def purpose_of(self, weapon: Weapon) -> Purpose:
        """What a weapon does to its target, so that a blessing is never the default against a foe."""
        found = weapon.clauses
        if found.heals:
            return "heal"
        return "harm" if found.own or found.plain or found.save or found.inflicts else "other"

    def suits(self, sheet: Sheet, weapon: Weapon, action: str) -> bool:
        """Whether a weapon will do for an action when none is named."""
        return True

    def doubt(self, sheet: Sheet) -> str | None:
        """What to tell whoever has written a sheet that probably does not mean what they meant."""
        speed = sheet.stats.get("speed", 0)
        if speed >= _FEET and speed % 5 == 0:
            return f"A speed counts squares, so this is {speed} squares. For {speed} feet, write speed={speed // 5}"
        return None

    def spells(self, sheet: Sheet) -> Sequence[Weapon]:
        """What on a sheet is worth suggesting to `/cast`."""
        return []

    def appraise(self, properties: str) -> Appraisal:
        """Price a property line, in a game that prices them."""
        raise UserError(f"{self.book.title} does not price its weapons. Write one directly with /weapon add.")

    def health(self, sheet: Sheet) -> Health:
        return pool_health(sheet, "hp")

    def defeated(self, sheet: Sheet) -> bool:
        """What `health` says of defeat. It is asked so often that a game may answer it more directly."""
        return self.health(sheet).defeated

    def share(self, sheet: Sheet) -> float:
        """What `health` says is left, from 0 to 1, with 1 where it cannot tell. A game may answer it more directly."""
        share = self.health(sheet).share
        return 1.0 if share is None else share

    def needs_loading(self, weapon: Weapon) -> bool:
        """Whether the act `reload` must come before the weapon's next attack."""
        return False

    def stops_at_zero(self, pool: str) -> bool:
        """Whether losses never take this pool below 0."""
        return FLOOR in self.house_rules and self.house(FLOOR) == "on" and pool in self.stats.pools

    def remark_on_roll(self, sides: int, faces: Sequence[int]) -> str | None:
        """What a plain `/roll` of these dice would mean in this game."""
        return None

    def remark_on_wealth(self, sheet: Sheet, gold: int) -> str | None:
        """How a character's wealth compares with what the game expects."""
        return None


def pool_health(sheet: Sheet, pool: str, unit: str = "") -> Health:
    """Health by quarters of a pool, for games that name no tiers. Without a maximum, damage is counted up."""
    if pool not in sheet.stats:
        return Health(
            "hurt" if sheet.taken(pool) else "unhurt", f"{sheet.taken(pool)} damage, no {pool} set", None, False
        )
    current, maximum = sheet.current(pool), sheet.stat(pool)
    words = ((0, "defeated"), (maximum // 4, "barely standing"), (maximum // 2, "badly hurt"), (maximum - 1, "hurt"))
    word = next((word for most, word in words if current <= most), "unhurt")
    return Health(word, f"{current}/{maximum} {unit}".strip(), max(current, 0) / max(maximum, 1), current <= 0)


def _require_short(*lines: str | None, longest: int = MAX_LINE) -> None:
    if any(len(line or "") > longest for line in lines):
        raise UserError(f"That line is too long. Keep it to {longest:,} characters.")
