"""The journal, without what an undo needs."""

from typing import Literal

from pydantic_core import from_json

from bot.archive.section import Number, Reading, Section, Snowflake, Spare, Time, Words, Writing, snowflake, time
from bot.game.changes import Document
from bot.game.stored import Stored
from bot.workers.parcels import Columns

# An imported entry cannot be undone, and /undo looks only at the entries of its own channel.
_NO_CHANNEL = 0
_DETAIL = ("game", "dice", "highlights")


class HighlightRecord(Stored):
    kind: Literal["fight", "critical", "fell", "spared", "renamed"]
    text: str
    public: str | None
    was: str | None = None


class JournalRecord(Stored):
    at: Time
    user: Snowflake | None
    encounter: Number | None
    kind: Literal["action", "roll", "undo", "redo"]
    undone: bool
    summary: Words
    public_summary: Words | None
    game: str
    dice: list[tuple[int, int]]
    highlights: list[HighlightRecord]


def _write(row: Columns, writing: Writing) -> Document:
    detail = from_json(row["detail"])
    return {
        "at": time(row["at"]),
        "user": snowflake(row["user_id"]),
        "encounter": writing.number("encounters", row["encounter_id"]),
        **{key: row[key] for key in ("kind", "undone", "summary", "public_summary")},
        **{key: detail.get(key, []) for key in _DETAIL},
    }


def _read(entry: JournalRecord, reading: Reading) -> Columns:
    return {
        **entry.model_dump(include={"at", "kind", "undone", "summary", "public_summary"}),
        "channel_id": _NO_CHANNEL,
        "encounter_id": reading.ref("encounters", entry.encounter),
        "user_id": entry.user,
        "notable": bool(entry.highlights),
        "detail": entry.model_dump_json(include=set(_DETAIL)),
    }


JOURNAL = Section(
    "journal",
    "journal",
    JournalRecord,
    _write,
    _read,
    most=500_000,
    noun="journal line",
    since=1,
    values=100_000,
    spare=Spare(1, "the journal lines that no recap tells", "notable", [True], past=250_000),
)
