"""Notes."""

from typing import Annotated

from pydantic import Field

from bot.archive.section import Section, Snowflake, Time, Words, snowflake, time
from bot.game.changes import Document
from bot.game.names import searchable
from bot.game.stored import Stored
from bot.limits import MAX_NOTE_LENGTH, MAX_NOTES
from bot.workers.parcels import Columns


class NoteRecord(Stored):
    at: Time
    author: Snowflake | None
    gm_only: bool
    text: Annotated[Words, Field(max_length=MAX_NOTE_LENGTH)]


def write_note(row: Columns, _writing: object = None) -> Document:
    return {"at": time(row["at"]), "author": snowflake(row["user_id"]), "gm_only": row["gm_only"], "text": row["text"]}


def _read(note: NoteRecord, _reading: object) -> Columns:
    return note.model_dump(exclude={"author"}) | {"user_id": note.author, "folded": searchable(note.text)}


NOTES = Section("notes", "notes", NoteRecord, write_note, _read, MAX_NOTES, "note", since=1)
