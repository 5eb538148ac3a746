"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.service.reply import Message
from bot.values import value


@value
class Caller:
    """`server` is None in a DM, and where only the user has installed the bot. `parent` is a thread's channel.

    `stamp` is the interaction's id. A menu that must act only once, however often it is tapped, sets `once`.
    Long work may show how it is going through `meanwhile`, in a message that its reply will replace.
    """

    user: int
    name: str
    server: int | None
    channel: int
    stamp: int
    parent: int | None = None
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    once: str | None = None
    meanwhile: Callable[[Message], Awaitable[None]] | None = field(default=None, compare=False, repr=False)

    @property
    def guild(self) -> int:
        """The server, for anything that needs one."""
        if self.server is None:
            raise UserError("That works only in a server that has added the bot.")
        return self.server

    @property
    def claim(self) -> str:
        """What a transaction claims, so that this request has its effect at most once."""
        return self.once or str(self.stamp)


@dataclass(frozen=True, slots=True)
class Press:
    """A used control: the `args` it was made with, and a menu's chosen `values` or a form's `fields`.

    `shown` is what the form's boxes held when it opened, so that a handler can write only what was changed.
    """

    args: tuple[str, ...]
    values: tuple[str, ...] = ()
    fields: Mapping[str, str] = field(default_factory=dict)
    shown: Mapping[str, str] = field(default_factory=dict)

    def number(self, place: int) -> int:
        return int(self.args[place])

    @property
    def changed(self) -> dict[str, str]:
        """The fields that no longer hold what the form showed."""
        return {key: text for key, text in self.fields.items() if text != self.shown.get(key)}


@dataclass(frozen=True, slots=True)
class Typing:
    """An option being typed, and the command's other options so far."""

    text: str
    options: Mapping[str, object] = field(default_factory=dict)

    def option(self, name: str) -> str | None:
        value = self.options.get(name)
        return value if isinstance(value, str) and value.strip() else None


@dataclass(frozen=True, slots=True)
class Upload:
    """An attached file. `read` downloads it, or raises `UserError` if it is too large or cannot be had."""

    filename: str
    size: int
    read: Callable[[], Awaitable[bytes]]
