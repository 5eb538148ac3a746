"""The two bases of what is saved as JSON. With either, an unknown key is an error, and is never silently dropped."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from operator import attrgetter
from typing import Any, ClassVar, Self, dataclass_transform

from pydantic import BaseModel, ConfigDict, Field
from pydantic.dataclasses import dataclass
from pydantic.fields import FieldInfo
from pydantic_core import SchemaSerializer, SchemaValidator

_STRICT = ConfigDict(extra="forbid")
UNKNOWN_KEY = frozenset({"extra_forbidden", "unexpected_keyword_argument"})
"""What pydantic calls an unknown key, in a `Stored` and in a `State`."""


class Stored(BaseModel):
    """A record outside a fight, or the shape of what a game keeps in a `slot`."""

    model_config = _STRICT


@dataclass_transform(kw_only_default=True, field_specifiers=(Field,))
class _Slotting(type):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> type:
        made: Any = super().__new__(cls, name, bases, namespace)
        # `dataclass` adds the slots by making the class again, which comes back here.
        if "__slots__" not in namespace:
            made = dataclass(made, slots=True, kw_only=True, config=_STRICT)
            made.model_fields = made.__pydantic_fields__
            made._values = attrgetter(*made.model_fields)
        slotted: type = made
        return slotted


class State(metaclass=_Slotting):
    """A part of a sheet or a fight, with two fields or more. It has the same methods as a pydantic model.

    Each subclass is a pydantic dataclass with slots, which is smaller than a model and quicker to read. Its methods
    cannot use `super()`.
    """

    __slots__ = ()
    model_fields: ClassVar[Mapping[str, FieldInfo]]
    _values: ClassVar[Callable[[Any], tuple[Any, ...]]]
    __pydantic_validator__: ClassVar[SchemaValidator]
    __pydantic_serializer__: ClassVar[SchemaSerializer]

    @classmethod
    def model_validate(cls, document: object) -> Self:
        state: Self = cls.__pydantic_validator__.validate_python(document)
        return state

    @classmethod
    def model_validate_json(cls, text: str | bytes) -> Self:
        state: Self = cls.__pydantic_validator__.validate_json(text)
        return state

    def model_dump(self, **options: Any) -> dict[str, Any]:
        document: dict[str, Any] = self.__pydantic_serializer__.to_python(self, **options)
        return document

    def model_dump_json(self, **options: Any) -> str:
        return self.__pydantic_serializer__.to_json(self, **options).decode()

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = deepcopy(self) if deep else object.__new__(type(self)).filled(self.contents)
        for name, value in (update or {}).items():
            setattr(copy, name, value)
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return object.__new__(type(self)).filled(deepcopy(self.contents, memo))

    @property
    def contents(self) -> tuple[Any, ...]:
        """The value of each field."""
        return type(self)._values(self)

    def filled(self, contents: Iterable[Any]) -> Self:
        """Itself, with these `contents` in place of its own."""
        for name, value in zip(self.model_fields, contents, strict=True):
            setattr(self, name, value)
        return self
