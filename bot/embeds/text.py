"""Making text safe for Discord, and making it fit."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import IntEnum

from discord import Embed

MAX_CONTENT = 2000
MAX_TITLE = 256
_LONGEST_WORD = 24
MAX_DESCRIPTION = 4096
MAX_FOOTER = 300

# Markdown, mentions and other <tags>, masked links, and whatever starts a heading, quote or list.
# Each pattern takes a character first and then looks around it, which is many times quicker to search for.
_MARKUP = re.compile(
    r"[\\*_~|`<(#>.-](?:(?<=[\\*_~|`])|(?<=<)(?=[@#:/a-z])|(?<=\]\()|(?<=^[#>-])|(?<=^\d\.)(?= ))", re.MULTILINE
)
# A title has no headings, lists, masked links or mentions, so a backslash before those would only be in the way.
_TITLE_MARKUP = re.compile(r"[\\*_~|`<](?:(?<!<)|(?=[at]?:))")
# Discord takes a web address whole, so a backslash would become part of it.
_ADDRESS = re.compile(r"(?<!\S)(https?://[a-zA-Z0-9][\w./?=&%#~+:-]*)")


class Tone(IntEnum):
    """The colour of an embed's edge."""

    PLAIN = 0x5865F2
    GOOD = 0x3BA55D
    BAD = 0xED4245
    GREAT = 0xF0B232
    QUIET = 0x80848E


def escape(text: str, markup: re.Pattern[str] = _MARKUP) -> str:
    """Text that Discord shows as it was typed. Pings are prevented where messages are sent."""
    # Most text has nothing to escape, and searching is far quicker than substituting.
    if not markup.search(text):
        return text
    if "://" not in text:
        return markup.sub(r"\\\g<0>", text)
    pieces = _ADDRESS.split(text)
    return "".join(piece if place % 2 else markup.sub(r"\\\g<0>", piece) for place, piece in enumerate(pieces))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    """Something to type. Nothing can be escaped in a code span, so a backtick gives way to an apostrophe."""
    return "`" + text.replace("`", "'") + "`"


def mention(user: int) -> str:
    return f"<@{user}>"


def day(moment: datetime) -> str:
    """A date, which Discord writes in each reader's own way."""
    return f"<t:{int(moment.timestamp())}:d>"


def signed(number: int) -> str:
    return f"{number:+}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def hours(count: float) -> str:
    return f"{count:g} hour{'s' * (count != 1)}"


def clip(text: str, most: int) -> str:
    """At most `most` characters. The cut falls between words, unless that would lose much more."""
    if len(text) <= most:
        return text
    space = text.rfind(" ", max(most - _LONGEST_WORD, most // 2), most)
    return text[: space if space > 0 else most - 1].rstrip("\\, ") + "…"


def fit(lines: Sequence[str], most: int) -> str:
    """As many whole lines as fit in `most` characters, and a count of the rest."""
    if len(whole := "\n".join(lines)) <= most:
        return whole
    room, kept = most - len(f"\n… and {len(lines)} more lines"), list[str]()
    for line in lines:
        if len(line) >= room and kept:
            break
        kept.append(clip(line, room - 1))
        room -= len(kept[-1]) + 1
    return "\n".join(kept + ([f"… and {plural(len(lines) - len(kept), 'more line')}"] if lines[len(kept) :] else []))


def card(
    title: str | None,
    lines: Iterable[str] = (),
    *,
    tone: Tone = Tone.PLAIN,
    footer: str | None = None,
    most: int = MAX_DESCRIPTION,
) -> Embed:
    """An embed that fits. `title` and `footer` are plain text; `lines` are markdown, with users' text escaped."""
    embed = Embed(
        title=clip(escape(title, _TITLE_MARKUP), MAX_TITLE) if title else None,
        description=fit(list(lines), most) or None,
        colour=int(tone),
    )
    return embed.set_footer(text=clip(footer, MAX_FOOTER)) if footer else embed


def notice(text: str, tone: Tone = Tone.PLAIN) -> Embed:
    """Plain text in an embed of its own."""
    return card(None, [escape(text)], tone=tone)


def complaint(text: str) -> str:
    """An error message as a message's content."""
    return clip(escape(text), MAX_CONTENT)
