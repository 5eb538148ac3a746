"""The state of one fight: the single document that is saved, changed and undone."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar, cast

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from bot.errors import UserError
from bot.game.maps.stored import BattleMap, PackedArea
from bot.game.names import MAX_NAME, fold
from bot.game.sheet import Held, Sheet, Weapon, in_order
from bot.game.stored import State, Stored

S = TypeVar("S", bound=Stored)

MAX_COMBATANTS = 200
MAX_INITIATIVE = 1000

Preference: TypeAlias = Literal["nearest", "weakest", "last attacker", "random"]


@lru_cache(maxsize=64)
def _by_number(*ids: str) -> tuple[str, ...]:
    return tuple(sorted(ids, key=int))


class Side(StrEnum):
    PARTY = "party"
    ENEMY = "enemy"
    NEUTRAL = "neutral"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Write it as the string that it is. Asking each combatant's for its `value` is a third of a fight's dump."""
        return cast(CoreSchema, {**handler(source), "serialization": {"type": "str"}})


class Slotted:
    """State with one slot whose shape belongs to the ruleset."""

    __slots__ = ()
    slot: Any

    def state(self, kind: type[S]) -> S:
        """A copy of the ruleset's own state. It is changed by an effect that sets `slot` to a new one's document."""
        return kind.model_validate(self.slot or {})


class Budget(State):
    """What has been spent since the turn or round numbered `opened`, in the ruleset's own units."""

    opened: int = 0
    spent: dict[str, int] = Field(default_factory=dict)

    def used(self, unit: str) -> int:
        return self.spent.get(unit, 0)

    def spend(self, unit: str, amount: int = 1) -> None:
        self.spent[unit] = self.spent.get(unit, 0) + amount


class Hit(State):
    """The latest attack that hit a combatant, for a reaction to amend. `lost` is what it took from each pool.

    Of that, temporary hit points bore what is `shielded`. `inflicted` are the conditions that its weapon brought.
    """

    attacker: str
    total: int
    lost: dict[str, int]
    serial: int
    stamp: int = 0
    shielded: int = 0
    inflicted: list[str] = Field(default_factory=list)

    def is_same(self, other: "Hit") -> bool:
        """Whether both are one hit, however much of it has been given back."""
        return all(getattr(self, mark) == getattr(other, mark) for mark in ("attacker", "total", "serial", "stamp"))


class Offer(State):
    """A reaction or follow-up on offer as a button, which runs the `/act` that it is filed under.

    With a `prompt`, the button first asks for a line of text. `stamp` ties it to the action that made it.
    """

    label: str
    stamp: int
    target: str | None = None
    weapon: str | None = None
    amount: int | None = None
    prompt: str | None = None


class Trail(State):
    """The latest move or area attack in plain sight, for the map's picture."""

    who: str
    path: tuple[str, ...] = ()
    area: PackedArea = ""


class Dropped(State):
    """A weapon that lies on the map. It is `secret` if its owner was hidden when it fell."""

    at: str
    owner: str
    weapon: Weapon
    secret: bool = False


class Combatant(Sheet, Slotted):
    """A sheet in a fight.

    `player` owns it and `controller` stands in for them. Among equal initiatives the higher `tiebreak` goes first.
    `lap` is the last time through the order in which it had its turn. `held` are a character's items, which the
    ledger keeps and not the fight, and `fired` is their `used`. Both are by folded name.

    `at` is its square or zone, and `facing` the point of the compass towards which it last moved. A game with facing
    keeps in `faced` whom it last attacked there. It is `fogged` while it is `hidden` only by fog.

    With `auto` it plays its own turns. It attacks whom it `prefers`, and flees at `flee_at` percent of its health.
    """

    slot: Any = None
    id: str = ""
    side: Side = Side.ENEMY
    character: int | None = None
    player: int | None = None
    controller: int | None = None
    hidden: bool = False
    away: bool = False
    group: str | None = None
    initiative: int | None = None
    tiebreak: int = 0
    lap: int = 0
    delayed: bool = False
    budget: Budget = Field(default_factory=Budget)
    last_weapon: str | None = None
    last_target: str | None = None
    last_hit: Hit | None = None
    offers: dict[str, Offer] = Field(default_factory=dict)
    at: str | None = None
    facing: int | None = None
    faced: str | None = None
    fogged: bool = False
    auto: bool = False
    prefers: Preference | None = None
    flee_at: int = Field(default=0, ge=0, le=100)
    last_attacker: str | None = None
    held: dict[str, Held] = Field(default_factory=dict, exclude=True)
    fired: dict[str, int] = Field(default_factory=dict)

    @property
    def arsenal(self) -> list[Weapon]:
        """Its own weapons, then its items."""
        own = in_order(self.weapons)
        return [*own, *self.held.values()] if self.held else own

    @property
    def number(self) -> int:
        """Its place in the order of joining."""
        return int(self.id)

    def answers_to(self, user: int | None) -> bool:
        return user is not None and user in (self.player, self.controller)


class Encounter(State, Slotted):
    """A fight, a draft of one, or (`camp`) a campaign's characters between fights.

    `round` is 0 until the first begins. `step` is the phase or pass within it, `lap` counts times through the
    order, and `serial` goes up with every turn or phase, so that a button can tell whether its own has passed.
    `explored` holds the squares that the party has seen through fog.
    """

    slot: Any = None
    format: Literal[1] = 1
    game: str
    name: str = ""
    status: Literal["draft", "running", "ended", "discarded", "camp"] = "running"
    round: int = 0
    step: int = 0
    lap: int = 0
    serial: int = 0
    turn: list[str] = Field(default_factory=list)
    joined: int = 0
    combatants: dict[str, Combatant] = Field(default_factory=dict)
    map: BattleMap | None = None
    explored: PackedArea = ""
    trail: Trail | None = None
    dropped: dict[str, Dropped] = Field(default_factory=dict)

    @property
    def roster(self) -> list[Combatant]:
        """Everyone, in the order they joined."""
        return [*map(self.combatants.__getitem__, _by_number(*self.combatants))]

    @property
    def up(self) -> list[Combatant]:
        """Whose turn it is: one combatant, a group, or nobody."""
        return self.among(self.turn)

    def among(self, ids: Iterable[str]) -> list[Combatant]:
        """Those of the ids that are still in the fight."""
        combatants = self.combatants
        return [combatants[key] for key in ids if key in combatants]

    def named(self, name: str) -> Combatant | None:
        wanted = fold(name)
        for combatant in self.combatants.values():
            if fold(combatant.name) == wanted:
                return combatant
        return None

    def numbered(self, name: str, count: int) -> list[str]:
        """The next `count` free names of the form `Goblin 1`, `Goblin 2`."""
        taken, stem = {fold(combatant.name) for combatant in self.combatants.values()}, name[: MAX_NAME - 4].rstrip()
        names = (f"{stem} {number}" for number in range(1, len(taken) + count + 1))
        return [name for name in names if fold(name) not in taken][:count]

    def another(self, name: str) -> str:
        """A free name for a second of that name: `Goblin 2`."""
        return next(free for free in self.numbered(name, 2) if not free.endswith(" 1"))

    def require_room(self, count: int) -> None:
        if len(self.combatants) + count > MAX_COMBATANTS:
            raise UserError(f"An encounter holds at most {MAX_COMBATANTS} combatants. Add fewer, or remove some first.")

    def recruit(self, sheet: Sheet, *, side: Side = Side.ENEMY) -> Combatant:
        """A copy of a sheet as the next to join, numbered if its name is taken. It is not in the fight yet."""
        self.require_room(1)
        combatant = Combatant(**sheet.model_dump(include=set(Sheet.model_fields)), id=str(self.joined + 1), side=side)
        if self.named(sheet.name):
            combatant.name = self.another(sheet.name)
        return combatant

    def add(self, sheet: Sheet, *, side: Side = Side.ENEMY) -> Combatant:
        """Put a recruit in the fight, as a GM's edit. It has no initiative yet."""
        combatant = self.recruit(sheet, side=side)
        self.joined, self.combatants[combatant.id] = combatant.number, combatant
        return combatant
