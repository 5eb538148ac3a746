"""Immutable values that are quick to make."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    """A dataclass that only mypy keeps frozen, for what every command makes. A frozen one takes three times as long."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
