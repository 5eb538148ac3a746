"""What is asked of a rule, and the plan that it answers with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeAlias

from bot.dice import Formula
from bot.errors import UserError
from bot.game.effects import Effect
from bot.game.encounter import Combatant
from bot.game.facts import Attack, Chances, Fact, Line
from bot.game.sheet import Weapon
from bot.game.terms import Terms
from bot.values import value

Purpose: TypeAlias = Literal["harm", "heal", "move", "recover", "react", "other"]
"""What an action is for. To `recover` is to get ready to fight again, as by standing up or reloading."""

Reason: TypeAlias = tuple[str | Combatant, ...]
"""An objection's words, with combatants in place of their names."""


@value
class Options:
    """What may be said about any action.

    `subject` is the skill, kind of save or rest, or spell, as typed; for an offer with a prompt it is the answer.
    On a map, `at` is the square, waypoints or zone that the action is aimed at, and `mode` is a way of moving.
    """

    _: KW_ONLY
    subject: str = ""
    bonus: Formula | None = None
    damage_bonus: Formula | None = None
    situation: Terms = field(default_factory=Terms)
    distance: int | None = None
    difficulty: int | None = None
    amount: int | None = None
    at: str = ""
    mode: str = ""

    @property
    def options(self) -> dict[str, Any]:
        """These fields alone, to hand from an order to its requests or back."""
        return {name: getattr(self, name) for name in _OPTIONS}


_OPTIONS = tuple(option.name for option in fields(Options))


@value
class Order(Options):
    """One action, by one combatant or a crowd. A `weapon` is a name as typed.

    One that takes up an `offer` carries its stamp. With `assumed`, nobody said who acts.
    """

    action: str
    actors: Sequence[Combatant]
    targets: tuple[Combatant, ...] = ()
    weapon: str | None = None
    offer: int | None = None
    assumed: bool = False


@value
class Request(Options):
    """One combatant's share of an order. An opposed check's opponent is its one target."""

    actor: Combatant
    weapon: Weapon
    weapon_named: bool = False
    targets: tuple[Combatant, ...] = ()

    @property
    def target(self) -> Combatant:
        """The target of an action that needs exactly one."""
        if len(self.targets) != 1:
            raise UserError("This action needs exactly one target. Name it in the target option.")
        return self.targets[0]

    def require_targets(self) -> None:
        """Refuse an attack on nobody."""
        if not (self.targets or self.at):
            raise UserError("An attack needs a target. Name one in the target option.")


@value
class Cost:
    """What an action takes: in `words` for a menu, such as "3 points", and as the effects that pay for it."""

    words: str = ""
    effects: tuple[Effect, ...] = ()


FREE = Cost()


class Area(NamedTuple):
    """Whom an attack on an area of the map catches, and the facts that tell of such an attack once it is made."""

    caught: tuple[Combatant, ...]
    told: Callable[[Attack], Sequence[Fact]]


@dataclass(slots=True)
class Plan:
    """An action worked out as far as it can be without dice. Drawing one up changes nothing.

    Once its `cost` is paid, `resolve` rolls, applies the effects and returns the facts. `forecast` gives the exact
    odds instead, from the same modifiers. A plan holds only until the fight changes. `bot.game.playing.plan` fills
    in the `action` and the `objections`. `uses` is how often it uses its weapon, where that is not once for an
    attack and never for anything else.
    """

    request: Request
    resolve: Callable[[], Sequence[Fact]]
    cost: Cost = FREE
    purpose: Purpose = "other"
    forecast: Callable[[], Sequence[Chances]] | None = None
    action: str = ""
    objections: Sequence[Reason] = ()
    uses: int | None = None
    area: Area | None = None


@dataclass(frozen=True)
class Damage:
    """What a weapon deals when no attack is rolled. `taken` says how much of an amount a target would suffer.

    `deal` takes the place of the game's `damage`, and returns what was suffered too. `more` is damage of other types.
    """

    dice: Formula
    values: Mapping[str, int]
    kind: str | None = None
    taken: Callable[[Combatant, int], int] | None = None
    deal: Callable[[Combatant, int], tuple[int, list[Line]]] | None = None
    more: tuple["Damage", ...] = ()


@value
class Wants:
    """Names of the campaign's tables and bestiary creatures that an action may need. Absent ones are no error."""

    tables: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()


NOTHING_WANTED = Wants()
