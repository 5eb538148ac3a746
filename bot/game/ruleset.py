"""The edge between one game and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from bot.dice import formula
from bot.errors import UserError
from bot.game.book import (
    ActRule,
    Book,
    ConditionRule,
    Entry,
    HouseRule,
    Preset,
    Stat,
    Term,
    read_toml,
    records,
)
from bot.game.clock import Clock
from bot.game.conditions import bestow, lift
from bot.game.context import Action, Context, Request, Wants
from bot.game.encounter import Combatant
from bot.game.facts import Appraisal, Health, Line, say
from bot.game.initiative import Initiative
from bot.game.names import fold, new_name, pick
from bot.game.sheet import MAX_LINE, MAX_TRAITS, Condition, Expiry, Sheet, Stored, Weapon
from bot.game.stats import StatList
from bot.game.terms import read_number, read_terms

VERBS = ("attack", "odds", "check", "save", "cast", "rest")
"""The actions that have a command of their own. Any other is an `/act`."""


class Ruleset(ABC):
    """One game: a folder in `bot/rulesets` whose `RULESET` is an instance of a subclass.

    The folder holds `game.toml` (the `Book`, with tables of `stats`, `traits`, `properties` and `situations`),
    `rules.toml` (`topics`, `acts`, `house_rules`) and `presets.toml` (`characters`, `foes`). `actions` has a function
    for each of the `VERBS` that the game knows and for each of its acts. The defaults here suit a game with plain
    hit points; a game overrides what it does differently.
    """

    combatant_slot: type[Stored] = Stored
    encounter_slot: type[Stored] = Stored

    def __init__(
        self, package: str, *, clock: Clock, conditions: Mapping[str, ConditionRule], actions: Mapping[str, Action]
    ) -> None:
        game, rules, presets = (read_toml(package, f"{name}.toml") for name in ("game", "rules", "presets"))
        stats = records(Stat, game.pop("stats"))
        self.traits = records(Term, game.pop("traits", {}))
        self.properties = records(Term, game.pop("properties", {}))
        self.situations = records(Term, game.pop("situations", {}))
        self.book = Book.model_validate(game)
        self.stats = StatList(stats, self.book)

        common = read_toml("bot.game", "rules.toml")
        self.topics = records(Entry, common["topics"] | rules.pop("topics"))
        self.acts = records(ActRule, rules.pop("acts", {}))
        self.house_rules = records(HouseRule, rules.pop("house_rules", {}))
        self.characters = records(Preset, presets.pop("characters"))
        self.foes = records(Preset, presets.pop("foes"))

        self.clock, self.conditions, self.actions = clock, conditions, dict(actions)
        if isinstance(clock, Initiative):
            self.acts |= records(ActRule, common["acts"])
            self.actions["delay"] = clock.delay
        if faults := [*rules, *presets, *self._dangling()]:
            raise ValueError(f"{package} has unknown keys or dangling references: {faults}")

    def _dangling(self) -> Iterable[str]:
        names = {entry.name for entry in self.entries}
        for entry in self.entries:
            yield from (name for name in entry.related if name not in names)
            yield from (name for name in entry.house_rules if name not in self.house_rules)
        for rule in self.conditions.values():
            yield from (name for name in rule.counters if name not in self.conditions)
        yield from (self.actions.keys() - set(VERBS)) ^ self.acts.keys()

    # Looking rules up

    def catalogue(self) -> Iterable[Entry]:
        """Entries beyond topics, conditions, acts and house rules, such as a game's priced properties."""
        return ()

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Everything `/rules` can show. Entries of different kinds may share a name."""
        kinds: tuple[Mapping[str, Entry], ...] = (self.topics, self.conditions, self.acts, self.house_rules)
        return (*(entry for kind in kinds for entry in kind.values()), *self.catalogue())

    def condition(self, name: str) -> ConditionRule:
        """A condition's record. One that the game does not define is a plain label."""
        return self.conditions.get(name) or ConditionRule(name=name, text="A label: its effect is the GM's call.")

    def read_house_rule(self, rule: HouseRule, typed: str) -> str:
        """A house rule's value as it is stored."""
        if rule.takes == "nothing" or fold(typed) in rule.values:
            return pick(typed, {value: value for value in rule.values}, f"value of {rule.name}")
        return str(read_number(typed, rule.name)) if rule.takes == "number" else formula(typed).text

    # Sheets

    @abstractmethod
    def read_weapon(self, properties: str) -> str:
        """Check a property line, and return it properly spelled."""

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
        self.edit_sheet(sheet, stats, traits)
        for weapon, properties in (weapons or {}).items():
            self.arm(sheet, weapon, properties)
        return sheet

    def edit_sheet(self, sheet: Sheet, stats: str | None, traits: str | None) -> None:
        """Change the stats named. Traits, if given, replace the old ones; `none` clears them."""
        _require_short(stats, traits)
        self.stats.write(sheet, stats)
        if traits is not None:
            sheet.traits = [] if fold(traits) in ("none", "-") else self.read_traits(traits)
        if len(sheet.traits) > MAX_TRAITS:
            raise UserError(f"A sheet holds at most {MAX_TRAITS} traits. Leave some out.")

    def arm(self, sheet: Sheet, name: str, properties: str) -> Weapon:
        _require_short(properties)
        return sheet.arm(new_name(name, "weapon name"), self.read_weapon(properties))

    def unarmed(self, sheet: Sheet) -> Weapon:
        """What a creature attacks with when it has nothing else."""
        return Weapon(name="Unarmed", properties=self.book.unarmed)

    def derived(self, sheet: Sheet) -> Mapping[str, int | str]:
        """Values worked out from the stats, by label, for the sheet to show."""
        return {}

    def is_area(self, weapon: Weapon) -> bool:
        """Whether a weapon is meant for several targets at once."""
        return False

    def appraise(self, properties: str) -> Appraisal:
        """Price a property line, in a game that prices them."""
        raise UserError(f"{self.book.title} does not price its weapons. Write one directly with /weapon add.")

    # Health and conditions

    def health(self, sheet: Sheet, house_rules: Mapping[str, str]) -> Health:
        return pool_health(sheet, "hp")

    def damage(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        """`/damage`. `kind` is one of the book's damage types, or any word if it lists none."""
        target.lose("hp", amount)
        return [say(target, f" takes {amount} {kind + ' ' if kind else ''}damage"), *self.settle(ctx, target)]

    def heal(self, ctx: Context, target: Combatant, amount: int, kind: str | None) -> list[Line]:
        """`/heal`. Name the amount given, not the amount regained, which would give an enemy's numbers away."""
        target.regain("hp", amount)
        return [say(target, f" is healed for {amount}"), *self.settle(ctx, target)]

    def settle(self, ctx: Context, combatant: Combatant) -> list[Line]:
        """Bring the conditions that follow from health up to date. Also called after an edit or a partial undo."""
        return []

    def afflict(self, ctx: Context, target: Combatant, condition: Condition) -> list[Line]:
        """Give a condition, by a rule or by `/condition add`."""
        return bestow(ctx, target, condition)

    def cure(self, ctx: Context, target: Combatant, name: str) -> list[Line]:
        """`/condition remove`."""
        return lift(ctx, target, name)

    def outlast(self, ctx: Context, bearer: Combatant, name: str) -> list[Line]:
        """A condition's time has run out."""
        return self.cure(ctx, bearer, name)

    def length_of(self, ctx: Context, rule: ConditionRule) -> Expiry | None:
        """How long a condition lasts when nobody says."""
        return rule.expiry and rule.expiry.model_copy()

    # Actions

    def acts_for(self, ctx: Context, actor: Combatant) -> Sequence[ActRule]:
        """The acts worth offering to this combatant in a menu, most useful first. The first 25 are shown."""
        return list(self.acts.values())

    def spells(self, sheet: Sheet) -> Sequence[Weapon]:
        """What on a sheet is worth suggesting to `/cast`."""
        return sheet.arsenal if "cast" in self.actions else []

    def wants(self, action: str, request: Request) -> Wants:
        """What to fetch from the campaign before an action runs."""
        return Wants()

    # Remarks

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


def _require_short(*lines: str | None) -> None:
    if any(len(line or "") > MAX_LINE for line in lines):
        raise UserError(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
