"""What a creature's traits, and the standing passives that it carries, make of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from bot.game.clauses import clauses
from bot.game.encounter import Combatant, Encounter
from bot.game.facts import Line, say
from bot.game.influence import Influenced, paced
from bot.game.modifiers import Modifier
from bot.game.sheet import Sheet
from bot.game.stored import Stored
from bot.rulesets.raiders3d6.language import Item, merge, read_line
from bot.rulesets.raiders3d6.vocabulary import CONDITIONS, PROPERTIES, Moment, On, Property, RaidersCondition

_PROPERTIES_OF = attrgetter("properties")
_NONE = frozenset[str]()
SIZES = tuple(name for name, rule in PROPERTIES.items() if rule.category == "size")


class Summoned(Stored):
    """A combatant's slot: who summoned it, if anyone did. An `idol` has no turn of its own."""

    master: str | None = None
    idol: bool = False


@dataclass(frozen=True, slots=True)
class Nature:
    """Everything that holds for a creature at all times. `innate` are the conditions that its traits keep up."""

    traits: tuple[Item, ...]
    items: tuple[Item, ...]
    names: frozenset[str]
    size: Property
    resist: Mapping[str, int]
    weak: Mapping[str, int]
    reduction: int
    immunities: frozenset[str]
    innate: tuple[str, ...]

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def modifiers(self, on: On, circumstances: Collection[str] = (), *, secret: bool = False) -> Iterator[Modifier]:
        for item in self.items:
            for rule in item.rule.modifiers:
                if on in rule.on and all(circumstance in circumstances for circumstance in rule.when):
                    yield Modifier(item.text, rule.amount, rule.kind, secret)


def nature(sheet: Sheet) -> Nature:
    return _nature(tuple(sheet.traits), carried_by(sheet))


def carried_by(sheet: Sheet) -> tuple[str, ...]:
    """The properties of its weapons and items, in no order. It is asked for too often to sort them."""
    held = getattr(sheet, "held", None)
    return tuple(map(_PROPERTIES_OF, [*sheet.weapons.values(), *held.values()] if held else sheet.weapons.values()))


@lru_cache(maxsize=2048)
def _nature(written: tuple[str, ...], carried: tuple[str, ...]) -> Nature:
    traits = read_line(",".join(written), "trait")
    brought = [item for trait in traits for item in read_line(trait.rule.brings, "trait")]
    passives = [
        item for line in carried for item in read_line(clauses(line).own, "weapon") if item.rule.category == "other"
    ]
    items = merge([*traits, *brought, *passives])
    return Nature(
        traits=traits,
        items=items,
        names=frozenset(item.rule.name for item in items),
        size=next((item.rule for item in traits if item.rule.category == "size"), PROPERTIES["medium"]),
        resist=_by_type(items, "resist 5"),
        weak=_by_type(items, "weak 5"),
        reduction=sum(item.amount * item.count for item in items if item.rule.name == "damage reduction"),
        immunities=frozenset(item.words[0] for item in traits if item.rule.name == "immune"),
        innate=tuple(item.rule.grants for item in traits if item.rule.innate == "always"),
    )


def _by_type(items: Iterable[Item], name: str) -> Counter[str]:
    return Counter({item.words[0]: item.amount * item.count for item in items if item.rule.name == name})


def borne(sheet: Sheet) -> Sequence[RaidersCondition]:
    """The game's conditions that a creature is under, with those that its traits keep up."""
    if sheet.traits:
        return _borne(*sheet.conditions, *nature(sheet).innate)
    return _borne(*sheet.conditions)


@lru_cache(maxsize=2048)
def _borne(*names: str) -> tuple[RaidersCondition, ...]:
    return tuple(CONDITIONS[name] for name in sorted(set(names)) if name in CONDITIONS)


def applies(bearer: Sheet, condition: str, other: Combatant) -> bool:
    """Whether a condition holds with regard to `other`: it names them as a source, or names nobody."""
    held = bearer.conditions.get(condition)
    return held is not None and (not held.sources or other.id in held.sources)


def immunities(encounter: Encounter, creature: Combatant) -> frozenset[str]:
    """Its own unless it has lent them, and any that it has borrowed."""
    held = creature.conditions
    own = nature(creature).immunities if creature.traits and "immunities lent" not in held else _NONE
    if loan := held.get("immunities borrowed"):
        return own.union(*(nature(lender).immunities for lender in encounter.among(loan.sources)))
    return own


def speed(game: Influenced, sheet: Sheet) -> int:
    """Squares covered by a move: the best walker counts, and every burden."""
    changes = [item.rule.speed * item.count for item in nature(sheet).items]
    squares = max(0, sheet.stat("speed") + max([0, *changes]) + sum(change for change in changes if change < 0))
    squares = paced(game, sheet, squares) if sheet.conditions else squares
    return squares // 2 if sheet.has("slowed") else squares


def size_rank(sheet: Sheet) -> int:
    return SIZES.index(nature(sheet).size.name)


def master_of(encounter: Encounter, combatant: Combatant) -> Combatant | None:
    return encounter.combatants.get(combatant.state(Summoned).master or "") if combatant.slot else None


def reminders(about: Combatant, items: Iterable[Item], *moments: Moment, mapped: bool = False) -> list[Line]:
    """What the table must see to, now that one of these moments has come. When `mapped`, the bot sees to more."""
    return [
        say(f"{item} (", about, f"): {item.rule.reminder}", label="Reminder")
        for item in items
        if item.rule.remind in moments and not (mapped and item.rule.applied == "map")
    ]
