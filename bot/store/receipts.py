"""Whether a command has saved anything, for telling its user the truth if something fails afterwards."""

from contextvars import ContextVar
from dataclasses import dataclass

_current: ContextVar["Receipt | None"] = ContextVar("receipt", default=None)


@dataclass
class Receipt:
    """`saved` turns true when a claimed transaction commits inside the `with` block."""

    saved: bool = False

    def __enter__(self) -> "Receipt":
        self._token = _current.set(self)
        return self

    def __exit__(self, *_error: object) -> None:
        _current.reset(self._token)


def sign_receipt() -> None:
    if receipt := _current.get():
        receipt.saved = True
