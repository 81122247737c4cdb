"""A frozen set of checked values: the base of every action, ruling, sheet and move."""

from __future__ import annotations

from typing import Any, ClassVar, Self, dataclass_transform

from pyrules.core.errors import InputError, Json, quoted, unknown
from pyrules.core.fields import (
    REQUIRED,
    Field,
    flag,
    house,
    number,
    one_of,
    part,
    person,
    same,
    several,
    text,
)


@dataclass_transform(
    kw_only_default=True,
    frozen_default=True,
    field_specifiers=(flag, house, number, one_of, part, person, same, several, text),
)
class Form:
    """Like a frozen dataclass, but a wrong, missing or unknown keyword is an `InputError`."""

    fields: ClassVar[dict[str, Field]] = {}
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        bases = (base.fields for base in reversed(cls.__bases__) if issubclass(base, Form))
        cls.fields = {name: field for fields in (*bases, own) for name, field in fields.items()}
        cls._defaults = {n: f.default for n, f in cls.fields.items() if f.default is not REQUIRED}

    def __init__(self, /, **inputs: object) -> None:
        self._fill(self._defaults, inputs)

    def _fill(self, known: dict[str, object], inputs: dict[str, object]) -> None:
        fields, values = self.fields, vars(self)
        values.update(known)
        for name, value in inputs.items():
            if name not in fields:
                raise unknown(name[:40], name, fields, "a known name here")
            try:
                values[name] = fields[name].clean(value)
            except InputError as error:
                raise error.within(name) from None
        if len(values) < len(fields):
            raise InputError(next(n for n in fields if n not in values), "is required.")
        self.check()

    def check(self) -> None:
        """Refuse values that are each fine alone but wrong together."""

    def but(self, /, **changes: object) -> Self:
        """A copy with some values changed."""
        copy = object.__new__(type(self))
        copy._fill(self._values(), changes)
        return copy

    @classmethod
    def key(cls) -> str:
        """The name that requests and saved data use for this form."""
        return cls.__name__.lower()

    @classmethod
    def load(cls, data: object) -> Self:
        """Build from JSON. Names may be in any letter case."""
        if not isinstance(data, dict):
            raise InputError("", f"must be an object of names and values, not {quoted(data)}.")
        inputs = {str(name).strip().lower(): value for name, value in data.items()}
        if len(inputs) < len(data):
            raise InputError("", "gives the same name twice, in different letter case.")
        return cls(**inputs)

    def dump(self) -> Json:
        return {name: field.dump(getattr(self, name)) for name, field in self.fields.items()}

    @classmethod
    def start(cls) -> Json:
        """The values of a blank form, as JSON."""
        return {name: field.start() for name, field in cls.fields.items()}

    @classmethod
    def describe(cls) -> list[Json]:
        return [{"name": name, **field.describe()} for name, field in cls.fields.items()]

    def in_words(self) -> str:
        """The values that matter, as in "Pool 5, Difficulty 6"."""
        shown = ((f, getattr(self, n)) for n, f in self.fields.items() if not f.look.get("hidden"))
        return ", ".join(f"{field.label} {field.show(value)}" for field, value in shown if value)

    def _values(self) -> dict[str, Any]:
        values = vars(self)
        return {name: values[name] for name in self.fields}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen; use .but({name}=...)")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return other is self or (type(other) is type(self) and other._values() == self._values())

    def __hash__(self) -> int:
        return hash(tuple(self._values().values()))

    def __repr__(self) -> str:
        given = (f"{n}={v!r}" for n, v in self._values().items() if v != self.fields[n].default)
        return f"{type(self).__name__}({', '.join(given)})"
