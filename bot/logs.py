"""The log, which never repeats a secret."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

HIDDEN = "[hidden]"
# Below WARNING these narrate their own workings, and the database drivers would repeat what people typed.
_TALKATIVE = ("aiosqlite", "alembic", "asyncio", "discord.client", "discord.http", "discord.webhook", "PIL")


class RedactingFormatter(logging.Formatter):
    """Hides each secret, plain or URL-encoded, wherever in a record it stands: tracebacks too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        spellings = {
            spelling
            for secret in secrets
            for spelling in (
                secret,
                repr(secret)[1:-1],
                quote(secret, safe=""),
                quote(secret, " +"),
                quote_plus(secret),
            )
        }
        self._spellings = sorted(filter(None, spellings), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        return re.sub("|".join(map(re.escape, self._spellings)), HIDDEN, text) if self._spellings else text


def start_logging(formatter: RedactingFormatter, level: str) -> None:
    """Send every record, and Python's warnings, through the formatter to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=level, force=True)
    logging.captureWarnings(True)
    # Logging's own report of a failed write would print the record's arguments as they are.
    logging.raiseExceptions = False
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
    # At DEBUG it prints every event whole, with what people typed and the tokens of their interactions.
    logging.getLogger("discord.gateway").setLevel(max(logging.INFO, logging.getLogger().level))
