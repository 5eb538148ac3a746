"""What a failing database means for the command that needed it."""

import asyncio
import sqlite3

from sqlalchemy import exc

from bot.errors import UserError

BUSY = "The database is busy"
FULL = "The database has no room left"
DOWN = "The database is not answering"

_SQLITE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_PROTOCOL: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_CANTOPEN: DOWN,
    sqlite3.SQLITE_CORRUPT: DOWN,
    sqlite3.SQLITE_IOERR: DOWN,
    sqlite3.SQLITE_NOTADB: DOWN,
    sqlite3.SQLITE_READONLY: DOWN,
}
# By SQLSTATE, or else by its class.
_POSTGRES = {
    "08": DOWN,  # connection exception
    "25006": DOWN,  # read-only, as after a failover
    "28": DOWN,  # invalid authorization
    "3D": DOWN,  # no such database
    "53": BUSY,  # insufficient resources
    "53100": FULL,
    "55": BUSY,  # lock not available
    "57": DOWN,  # shutting down, starting up, or cancelled
    "58": DOWN,  # system error
}
_LOST_RACE = "40"
BROKEN_CONSTRAINT = (exc.IntegrityError, sqlite3.IntegrityError)


class Outage(UserError):
    """The database failed, through no fault of the command."""


class Unavailable(Outage):
    """Nothing was written."""

    def __init__(self, trouble: str = DOWN) -> None:
        super().__init__(f"{trouble}, so nothing was changed. Try again shortly, or tell whoever hosts the bot.")
        self.trouble = trouble


class Unsure(Outage):
    """The commit was sent, and there is no telling whether it was made."""

    def __init__(self) -> None:
        super().__init__(
            "The database went away while that was being saved, so it may or may not have counted. "
            "Look at /status before you do it again."
        )


class OutageLock:
    """A lock whose whole queue gives up when its holder meets an outage, so that their timeouts do not add up."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._outages = 0
        self._trouble = DOWN

    def locked(self) -> bool:
        return self._lock.locked()

    async def __aenter__(self) -> None:
        outages = self._outages
        await self._lock.acquire()
        if self._outages != outages:
            self._lock.release()
            raise Unavailable(self._trouble)

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Outage):
            self._outages += 1
            self._trouble = error.trouble if isinstance(error, Unavailable) else DOWN
        self._lock.release()


def trouble_of(error: Exception) -> str | None:
    """What ails the database, or None if the error is the program's own."""
    cause = driver_error(error)
    if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
        return DOWN
    if isinstance(error, exc.TimeoutError):
        return BUSY
    if isinstance(cause, OSError):
        return DOWN
    if isinstance(cause, sqlite3.Error):
        # The low byte of an extended result code is its family.
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    return _POSTGRES.get(state := _sqlstate(cause)) or _POSTGRES.get(state[:2])


def lost_race(error: Exception) -> bool:
    """Whether another writer got there first: a broken constraint, or a deadlock that this transaction lost."""
    return isinstance(error, BROKEN_CONSTRAINT) or _sqlstate(driver_error(error)).startswith(_LOST_RACE)


def driver_error(error: Exception) -> BaseException:
    """The error without SQLAlchemy's wrapping, and so without the statement."""
    return error.orig or error if isinstance(error, exc.StatementError) else error


def _sqlstate(error: BaseException) -> str:
    return getattr(error, "sqlstate", None) or ""
