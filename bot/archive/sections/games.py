"""The games that a campaign loaded from files."""

from bot.archive.section import Reading, Section, require
from bot.game.changes import Document
from bot.game.stored import Stored
from bot.gamefiles.game import read_game
from bot.gamefiles.reading import MAX_BYTES
from bot.limits import MAX_GAME_BYTES, MAX_GAMES_KEPT
from bot.workers.parcels import Columns


class GameRecord(Stored):
    text: str
    deleted: bool = False


def _write(row: Columns, _writing: object) -> Document:
    return {"text": row["text"], "deleted": row["deleted"]}


def _settle(records: list[GameRecord], _reading: Reading) -> None:
    size = sum(len(record.text.encode(errors="replace")) for record in records)
    require(size <= MAX_GAME_BYTES, f"A campaign's games come to at most {MAX_GAME_BYTES // 1000} KB.")


def _read(record: GameRecord, reading: Reading) -> Columns:
    game = read_game("This", record.text)
    reading.distinct("key", key := game.book.key)
    reading.games[key] = game
    return {"key": key, "text": record.text, "deleted": record.deleted}


GAMES = Section(
    "games", "game_files", GameRecord, _write, _read, MAX_GAMES_KEPT, "game file", longest=MAX_BYTES, settle=_settle
)
