"""Sessions of play."""

from typing import Annotated

from pydantic import Field

from bot.archive.section import Number, Reading, Section, Time, Words, at, require, time
from bot.game.changes import Document
from bot.game.names import MAX_NAME
from bot.game.stored import Stored
from bot.workers.parcels import Columns


class SessionRecord(Stored):
    number: Number
    title: Annotated[Words, Field(max_length=MAX_NAME)]
    started_at: Time
    ended_at: Time | None


def _write(row: Columns, _writing: object) -> Document:
    times = {"started_at": time(row["started_at"]), "ended_at": time(row["ended_at"])}
    return {"number": row["number"], "title": row["title"], **times}


def _settle(sessions: list[SessionRecord], _reading: Reading) -> None:
    last = max((one.number for one in sessions), default=0)
    for index, session in enumerate(sessions):
        with at("sessions", index):
            require(session.ended_at or session.number == last, "Only the last session can still be going.")


def _read(session: SessionRecord, reading: Reading) -> Columns:
    reading.distinct("number", session.number)
    # A clock that stepped back ends a session before it starts.
    return session.model_dump() | {"ended_at": session.ended_at and max(session.ended_at, session.started_at)}


SESSIONS = Section("sessions", "sessions", SessionRecord, _write, _read, 20_000, "session", since=1, settle=_settle)
