"""What the service answers, as data. The cogs turn it into messages."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from discord import Embed

from bot.embeds.text import notice
from bot.values import value

T = TypeVar("T")

MAX_OPTIONS = 25
LONGEST_CHOICE = 100
UNDONE = "↩️ **Undone**"


@value
class Button:
    """Pressing it calls the handler registered as `action`, with `args` as text. Together they get 95 characters."""

    label: str
    action: str
    args: tuple[str | int, ...] = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True, slots=True)
class Option:
    """An entry of a menu, or a suggestion of an autocomplete. It is plain text."""

    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    action: str
    args: tuple[str | int, ...]
    options: Sequence[Option]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Field:
    """A form's box. With `options` it is a menu, whose `default` and answer are values joined by commas."""

    key: str
    label: str
    placeholder: str = ""
    default: str = ""
    required: bool = True
    long: bool = False
    options: Sequence[Option] = ()
    most: int = 1


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    args: tuple[str | int, ...]
    fields: Sequence[Field]


@dataclass(frozen=True, slots=True)
class File:
    """An embed shows a picture by `set_image(url=file.url)`. `description` is a picture's alt text."""

    name: str
    data: bytes
    description: str | None = None

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"


Control: TypeAlias = Button | Menu

KEEP = Button("Keep it", "keep")
"""The way out of a question about deleting."""


@value
class Message:
    """`text` is markdown. Nobody is pinged but the users in `ping` and the roles in `ping_roles`."""

    embeds: Sequence[Embed] = ()
    controls: Sequence[Control] = ()
    files: Sequence[File] = ()
    text: str | None = None
    ping: tuple[int, ...] = ()
    ping_roles: tuple[int, ...] = ()


class Tracked(NamedTuple):
    """An encounter whose tracker is out of date. If it has been deleted, `orphan` is the tracker's message."""

    guild: int
    channel: int
    encounter: int
    orphan: int | None = None


@dataclass(frozen=True, slots=True)
class Retraction:
    """The reply to the interaction `stamp` is to be marked as undone, or unmarked."""

    stamp: int
    undone: bool


@dataclass(frozen=True, slots=True)
class Card:
    """The card of a turn, as it reads at that `version` of its encounter. With no `message`, it is drawn later.

    Its `place` is "new" for a message of its own, and "last" for one that does away with the old. It is "kept" in
    the old one, or posted if that fails; "spare" is the same, but not worth posting. A card that has become the
    reply's `public` part or its `update` says so.
    """

    encounter: int
    serial: int
    message: Message | None = None
    version: int = 0
    place: Literal["new", "last", "kept", "spare", "public", "update"] = "spare"


@value
class Reply:
    """With both parts, the private one answers the command, so that its options stay out of the channel.

    With `replace`, the private part takes the place of the message whose control was used, if that is private.
    If there is none because a card tells all, that message is taken away.
    `update` takes the place of a public one, files and all, and pings nobody. Where there is none, it is posted.
    `elsewhere` is another channel, and a message for it. `latest` says how the public message whose control was used
    should read by now. It is asked once the reply is out, because two people's updates can arrive in either order.
    """

    public: Message | None = None
    private: Message | None = None
    form: Form | None = None
    replace: bool = False
    trackers: tuple[Tracked, ...] = ()
    retraction: Retraction | None = None
    update: Message | None = None
    elsewhere: tuple[int, Message] | None = None
    cards: tuple[Card, ...] = ()
    latest: Callable[[], Awaitable[Message]] | None = None


def tell(content: Embed | str, *controls: Control, files: Sequence[File] = (), replace: bool = False) -> Reply:
    """A private reply of one embed, or of plain text."""
    embed = notice(content) if isinstance(content, str) else content
    return Reply(private=Message([embed], controls, files), replace=replace)


def closing(reply: Reply) -> Reply:
    """The reply to the last choice in a private menu, which it puts an end to."""
    on_card = any(card.message for card in reply.cards)
    return replace(reply, private=reply.private or (None if on_card else tell("Done.").private), replace=True)


def announce(content: Embed | str, *controls: Control, files: Sequence[File] = ()) -> Reply:
    """A public reply of one embed, or of plain text."""
    return Reply(public=Message([notice(content) if isinstance(content, str) else content], controls, files))


@dataclass(frozen=True)
class Page(Generic[T]):
    """One page of a long list. `number` counts from 0."""

    items: Sequence[T]
    number: int
    count: int

    @classmethod
    def of(cls, items: Sequence[T], number: int, size: int) -> "Page[T]":
        """The page asked for, or the nearest that exists."""
        count = max(1, -(-len(items) // size))
        number = max(0, min(number, count - 1))
        return cls(items[number * size : (number + 1) * size], number, count)

    @property
    def footer(self) -> str | None:
        return f"Page {self.number + 1} of {self.count}" if self.count > 1 else None

    def buttons(self, action: str, *args: str | int) -> list[Button]:
        """Buttons to the neighbouring pages, whose number comes after `args`."""
        steps = (("Previous", self.number - 1), ("Next", self.number + 1))
        return [Button(label, action, (*args, number)) for label, number in steps if 0 <= number < self.count]
