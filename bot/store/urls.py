"""Database URLs, from the way people and hosting providers write them to the way the drivers want them."""

import atexit
import re
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import StartupError

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}
_PASSWORD = re.compile(r"(?P<before>postgres[\w+]*://[^:/]*:)(?P<password>.*)(?P<after>@[^@]*)", re.DOTALL)
_FORMS = "write it as sqlite:///firststrike.db or postgresql://user:password@host/database"


def driver_url(text: str, called: str = "DATABASE_URL") -> str:
    """The URL with the name of our driver in it, password included. Raises StartupError, never quoting the text."""
    # An @ in the password would otherwise make the rest of it a host name, which errors repeat.
    if match := _PASSWORD.fullmatch(text):
        text = match["before"] + match["password"].replace("@", "%40") + match["after"]
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise StartupError(f"{called} cannot be read: {_FORMS}.") from None
    if url.get_backend_name() == "sqlite" and (url.host or url.database in (None, "", ":memory:")):
        raise StartupError(f"{called} names no file: {_FORMS}.")
    return (_sqlite(url) if url.get_backend_name() == "sqlite" else _postgres(url)).render_as_string(False)


def _sqlite(url: URL) -> URL:
    return url.set(database=str(Path(url.database or "").expanduser()))


def _postgres(url: URL) -> URL:
    if find_spec("asyncpg") is None:
        raise StartupError("PostgreSQL needs the postgres extra: in the checkout, run pip install '.[postgres]'.")
    return url.set(query={"ssl" if name == "sslmode" else name: value for name, value in url.query.items()})


def file_url(path: Path) -> str:
    """The URL of the SQLite database in a file."""
    return URL.create(_DRIVERS["sqlite"], database=str(path)).render_as_string()


def is_memory(text: str) -> bool:
    return re.fullmatch(r"sqlite(\+\w+)?://(/(:memory:)?)?", text) is not None


def scratch_url() -> str:
    """A database that lasts as long as the process. It is a file, since each connection has a memory of its own."""
    folder = tempfile.mkdtemp(prefix="firststrike-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return file_url(Path(folder, "scratch.db"))


def file_of(url: str) -> Path | None:
    """Where a SQLite database is, or None for PostgreSQL."""
    parts = make_url(url)
    return Path(parts.database or "") if parts.get_backend_name() == "sqlite" else None


def name_of(url: str) -> str:
    """What messages call the database: never with its user, password or options."""
    if path := file_of(url):
        return str(path.absolute())
    parts = make_url(url)
    return f"{parts.database or 'PostgreSQL'} on {parts.host or 'this machine'}:{parts.port or 5432}"


def passwords_in(url: str) -> tuple[str, ...]:
    parts = make_url(url)
    return tuple(filter(None, (parts.password, *parts.normalized_query.get("password", ()))))
