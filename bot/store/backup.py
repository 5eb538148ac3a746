"""A consistent copy of a SQLite database, taken while the bot runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import StartupError
from bot.store.migrate import PATIENCE
from bot.store.urls import file_of, name_of


def back_up(url: str, destination: Path) -> None:
    """Write the database as of one moment to a new file that only its owner can read. Raises StartupError."""
    source = file_of(url)
    if source is None:
        raise StartupError("The database is PostgreSQL, which has its own tool for this: back it up with pg_dump.")
    if not source.is_file():
        raise StartupError(f"There is no database at {name_of(url)}: check DATABASE_URL and the working folder.")
    try:
        destination.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise StartupError(f"{destination} exists, and a backup never overwrites: name a new file.") from None
    except OSError as error:
        raise StartupError(f"{destination} cannot be written ({error.strerror}): name another file.") from None
    try:
        with closing(sqlite3.connect(source, timeout=PATIENCE)) as connection:
            connection.execute("VACUUM INTO ?", (str(destination.absolute()),))
    except sqlite3.Error as error:
        destination.unlink()
        raise StartupError(f"No backup of {name_of(url)} was made ({error}).") from error
    except BaseException:
        destination.unlink()
        raise
