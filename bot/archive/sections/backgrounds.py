"""The pictures under maps."""

import base64

from bot.archive.section import Reading, Section, Spare, require
from bot.files.backgrounds import MAX_KEPT_BYTES, is_kept_background
from bot.files.battlemaps import image_key
from bot.game.changes import Document
from bot.game.stored import Stored
from bot.limits import MAX_BACKGROUNDS
from bot.workers.parcels import Columns


class BackgroundRecord(Stored):
    """`image` is WebP, in base64."""

    key: str
    image: str


def _write(row: Columns, _writing: object) -> Document:
    return {"key": row["key"], "image": row["image"]}


def _settle(records: list[BackgroundRecord], _reading: Reading) -> None:
    records[:] = {record.key: record for record in records}.values()


def _read(record: BackgroundRecord, _reading: Reading) -> Columns:
    try:
        image = base64.b64decode(record.image, validate=True)
    except ValueError:
        image = b""
    require(record.key == image_key(image) and is_kept_background(image), "The map's picture is damaged.")
    return {"key": record.key, "image": record.image}


BACKGROUNDS = Section(
    "backgrounds",
    "backgrounds",
    BackgroundRecord,
    _write,
    _read,
    MAX_BACKGROUNDS,
    "map picture",
    longest=MAX_KEPT_BYTES * 4 // 3 + 4,
    spare=Spare(2, "the maps' pictures"),
    settle=_settle,
)
