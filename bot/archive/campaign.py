"""A whole campaign as a file: its settings, and a list for each section.

Format 2 differs from format 1 in having more sections and fields, all of which may be left out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from bot.archive.section import Reading, Section, Snowflake, Writing, at, require, snowflake
from bot.archive.sections import SECTIONS
from bot.errors import UserError
from bot.files.documents import pack_json, read_json, write_json
from bot.files.limits import MAX_UNPACKED_BYTES
from bot.files.shape import check_shape
from bot.game.changes import Document
from bot.game.growth import read_thresholds
from bot.game.names import new_name
from bot.game.stored import Stored
from bot.limits import MAX_GMS, MAX_HOURS
from bot.workers.parcels import Columns, Parcel, parcelled, rows_in

FORMAT = 2
KIND = "campaign"
MOST_VALUES = 16_000_000
_READABLE_BYTES = 128 * 1024


class Settings(Stored):
    """The top of the file, without its sections. The fields after `format` are those of the store's `Campaign`."""

    kind: Literal["campaign"] = "campaign"
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    name: str
    game: str
    open_numbers: bool
    gm_users: list[Snowflake]
    gm_roles: list[Snowflake]
    house_rules: dict[str, dict[str, str]]
    sell_percent: Annotated[int, Field(ge=0, le=100)] = 50
    xp_thresholds: str = ""
    overrides: Literal["anyone", "ask"] = "anyone"
    pace: Literal["live", "post"] = "live"
    remind_after: Annotated[float, Field(ge=0, le=MAX_HOURS)] = 0
    skip_after: Annotated[float, Field(ge=0, le=MAX_HOURS)] = 0


@dataclass(frozen=True)
class Arrival:
    """A checked file. `tables` are in the order to store them in; `resumed` and `remarks` are those of `Reading`."""

    settings: Settings
    tables: dict[str, list[Parcel]]
    resumed: tuple[int, list[int]] | None
    remarks: list[str]


def write_campaign(settings: Settings, tables: Mapping[str, Sequence[Parcel]]) -> tuple[str, bytes] | None:
    """The file's name and bytes, or None if it would be too large to read again."""
    gms = {key: list(map(snowflake, getattr(settings, key))) for key in ("gm_users", "gm_roles")}
    text, writing = bytearray(to_json(settings.model_dump() | gms)[:-1]), Writing()
    # A record at a time, because as objects the whole would take ten times the memory.
    for section in SECTIONS:
        text += b',"%s":[' % section.key.encode()
        records = _written(section, rows_in(tables[section.table]), writing)
        for place, record in enumerate(sorted(records, key=section.order) if section.order else records):
            text += b"," * bool(place) + to_json(record)
            if len(text) > MAX_UNPACKED_BYTES:
                return None
        text += b"]"
    text += b"}"
    try:
        if len(text) < _READABLE_BYTES:
            return write_json(settings.name, from_json(text))
        return pack_json(settings.name, text.decode(), most_values=MOST_VALUES)
    except UserError:
        return None


def read_campaign(filename: str, data: bytes, channel: int, *, resume: bool) -> Arrival:
    """The campaign in a file of any format so far, or a `UserError` that says where its first fault is."""
    document = read_json(filename, data, most_values=MOST_VALUES)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise UserError(f"{filename} is not a campaign's file. Attach one that /campaign export made.")
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise UserError(
            f"{filename} is in format {version}, from a newer version of the bot, and this one reads format {FORMAT}. "
            "Ask whoever runs the bot to upgrade it."
        )
    try:
        return _read(document, channel, resume=resume)
    except UserError as fault:
        raise UserError(f"Nothing was imported from {filename}. {fault} Mend the file, or export it again.") from None


def _written(section: Section[Any], rows: Iterable[Columns], writing: Writing) -> Iterator[Document]:
    numbered, numbers = section.numbered, writing.numbers[section.table]
    for row in rows:
        number = {"id": numbers.setdefault(row["id"], len(numbers) + 1)} if numbered else {}
        yield number | section.write(row, writing)


def _read(document: Document, channel: int, *, resume: bool) -> Arrival:
    lists = [_list_of(section, document) for section in SECTIONS]
    with at():
        check_shape(document, values=5_000, longest=1_000)
        settings = Settings.model_validate(document)
        require(len(settings.gm_users + settings.gm_roles) <= MAX_GMS, f"A campaign has at most {MAX_GMS} GMs.")
    with at("name"):
        settings.name = new_name(settings.name)
    with at("xp_thresholds"):
        settings.xp_thresholds = read_thresholds(settings.xp_thresholds)
    # This loads the games, which takes a new worker longer than any of the refusals above.
    reading = Reading(channel, resume, settings.house_rules)
    tables = {one.table: parcelled(_rows(one, entries, reading)) for one, entries in zip(SECTIONS, lists, strict=True)}
    with at("game"):
        reading.game(settings.game)
    settings.house_rules = {key: reading.rules_of(key) for key in settings.house_rules}
    return Arrival(settings, tables, reading.resumed, reading.remarks)


def _list_of(section: Section[Any], document: Document) -> list[object]:
    """Take a section out of the document."""
    with at(section.key):
        require(section.key in document or section.since > 1, "This is missing.")
        if not isinstance(entries := document.pop(section.key, []), list):
            raise UserError("This must be a list.")
        require(len(entries) <= section.most, f"There are {len(entries):,} entries, and the limit is {section.most:,}.")
        return entries


def _rows(section: Section[Any], entries: list[object], reading: Reading) -> Iterator[Columns]:
    records: Iterable[Any] = _records(section, entries)
    if section.settle:
        records = list(records)
        with at(section.key):
            section.settle(records, reading)
    numbered = section.numbered
    for index, record in enumerate(records):
        reading.place = section.key, index
        with at(*reading.place):
            row = section.read(record, reading)
            # PostgreSQL cannot store one.
            require(not any(type(value) is str and "\0" in value for value in row.values()), "It has a null character.")
            if numbered:
                reading.distinct("id", record.id)
                reading.numbers[section.table].add(record.id)
                row["id"] = record.id
        yield row


def _records(section: Section[Any], entries: list[object]) -> Iterator[BaseModel]:
    """Each entry is measured, then validated, then let go of, so that memory falls as the reading goes on."""
    for index, entry in enumerate(entries):
        entries[index] = None
        with at(section.key, index):
            check_shape(entry, values=section.values, longest=section.longest)
            record = section.record.model_validate(entry)
        yield record
