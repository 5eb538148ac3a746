"""What a section of a campaign's file is made of, and what the sections share while one is written or read."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, ValidationError

from bot.errors import UserError
from bot.files.creature_json import SHEET_VALUES
from bot.game.changes import Document
from bot.game.names import fold, new_name, quoted, tidy, unknown
from bot.game.ruleset import Ruleset
from bot.game.stored import UNKNOWN_KEY
from bot.rulesets import games
from bot.workers.parcels import Columns, Ref

R = TypeVar("R", bound=BaseModel)

_CAUSES = {"missing": "This is missing"} | dict.fromkeys(UNKNOWN_KEY, "This does not belong there")


def _past(moment: datetime) -> datetime:
    """A time still to come would outrank everything that happens until then."""
    if moment.year < 1970:
        raise ValueError("a time cannot be before 1970")
    return min(moment, datetime.now(UTC))


Time: TypeAlias = Annotated[AwareDatetime, AfterValidator(_past)]
Snowflake: TypeAlias = Annotated[int, Field(gt=0, lt=2**63)]
Number: TypeAlias = Annotated[int, Field(gt=0, lt=2**30)]
Words: TypeAlias = Annotated[str, AfterValidator(tidy)]


class Writing:
    """An export under way. The rows of a section whose records have an `id` are numbered from 1 within the file."""

    def __init__(self) -> None:
        self.numbers: dict[str, dict[int, int]] = defaultdict(dict)

    def number(self, table: str, row_id: int | None) -> int | None:
        """The file's number for a row of an earlier section, or None if the file does not have it."""
        return self.numbers[table].get(row_id or 0)


@dataclass
class Reading:
    """An import under way, into `channel`. A running fight may go on there if `resume` is set.

    A section may add to `games` for those after it, and to `remarks` for whoever imports.
    """

    channel: int
    resume: bool
    house_rules: dict[str, dict[str, str]] = field(default_factory=dict)
    games: dict[str, Ruleset] = field(default_factory=lambda: dict(games()))
    remarks: list[str] = field(default_factory=list)
    character_games: dict[int, str] = field(default_factory=dict)
    resumed: tuple[int, list[int]] | None = None
    """The number of the fight that goes on, and those of the characters in it."""
    numbers: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    place: tuple[str, int] = ("", 0)
    """The section being read, and the index of its record."""
    _seen: dict[Hashable, int] = field(default_factory=dict)

    def game(self, key: str) -> Ruleset:
        if key not in self.games:
            raise unknown(key, self.games, "game")
        return self.games[key]

    def rules_of(self, key: str) -> dict[str, str]:
        """The campaign's house rules for a game, checked."""
        with at("house_rules", key):
            game, chosen = self.game(key), self.house_rules.get(key, {})
            for name in chosen.keys() - game.house_rules.keys():
                raise unknown(name, game.house_rules, "house rule")
            return {name: game.read_house_rule(game.house_rules[name], value) for name, value in chosen.items()}

    def ref(self, table: str, number: int | None) -> Ref | None:
        """Stands for the id of a row of an earlier section, as a column or inside `Json`. None stays None."""
        if number is None:
            return None
        require(number in self.numbers[table], f"The file has no {table.removesuffix('s')} with the id {number}.")
        return Ref(table, number)

    def distinct(self, what: str, key: Hashable) -> None:
        """Refuse a record that has the same `what` as an earlier one of its section."""
        section, index = self.place
        first = self._seen.setdefault((section, what, key), index)
        require(first == index, f"It has the same {what} as entry {first + 1}.")

    def named(self, name: str, *within: Hashable) -> Columns:
        """The `name` and `key` columns of a record whose name is its own, in the section or `within` a part of it."""
        self.distinct("name", (fold(name), *within))
        return {"name": name, "key": fold(name)}


@dataclass(frozen=True)
class Spare:
    """What an export that is too large can do without, lowest `rank` first. `words` completes "It leaves out ...".

    The rows that stay are those whose `column` holds one of `kept`: by default, none.
    """

    rank: int
    words: str
    column: str = "id"
    kept: Collection[object] = ()
    past: int | None = None
    """With more rows than this, the whole is not even tried."""


@dataclass(frozen=True)
class Section(Generic[R]):
    """One list in a campaign's file, which holds the campaign's rows of one table.

    `write` makes a record's JSON of a row. `read` makes a row of a validated `record`, without the columns for
    server and campaign, or raises `UserError`. If the record has an `id`, both leave it out: it is numbered for them.
    """

    key: str
    table: str
    record: type[R]
    write: Callable[[Columns, Writing], Document]
    read: Callable[[R, Reading], Columns]
    most: int
    """How many records it may have."""
    noun: str | None = None
    """What to call one in a summary of the campaign, if it is worth a mention."""
    since: int = 2
    """The format that brought it. Those of format 1 must be there; any later one may be left out."""
    values: int = SHEET_VALUES
    longest: int = 20_000
    """How many values one record may hold, and how long its longest text may be."""
    only: dict[str, Collection[object]] = field(default_factory=dict)
    """Columns, and the values for which a row is exported."""
    spare: Spare | None = None
    settle: Callable[[list[R], Reading], None] | None = None
    """Sees all of the records before any is `read`, and may change them."""
    order: Callable[[Document], Any] | None = None
    """What to sort the written records by, in place of their age."""

    @property
    def numbered(self) -> bool:
        return "id" in self.record.model_fields


class Misplaced(UserError):
    """A fault whose message names its place."""


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Name the place of any fault that is found inside. Entries of a list are counted from 1."""
    try:
        yield
    except Misplaced:
        raise
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        cause = _CAUSES.get(first["type"])
        raise Misplaced(f"At {_place(*path, *first['loc'])}: {cause or first['msg']}.") from None
    except UserError as error:
        raise Misplaced(f"At {_place(*path) or 'the top'}: {error}") from None


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise UserError(otherwise)


def require_name(name: str) -> None:
    require(new_name(name) == name, f"The name {quoted(name)} has stray spaces or invisible characters.")


def snowflake(discord_id: int | None) -> str | None:
    """As text, because many JSON tools round a number this long."""
    return None if discord_id is None else str(discord_id)


def time(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _place(*path: str | int) -> str:
    return " › ".join(f"entry {step + 1}" if isinstance(step, int) else step[:40] for step in path)
