"""Fields made from type annotations, for JSON that is kept as it is, such as a `TypedDict`."""

import typing
from collections.abc import Callable
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from pyrules.core.errors import InputError, LimitError, quoted, unknown
from pyrules.core.forms.fields import REQUIRED, Field

T = TypeVar("T")

DEEPEST = 16
_NAMES = {str: "text", int: "a whole number", bool: "true or false", float: "a number"}
_NAMES |= {dict: "an object", list: "a list", NoneType: "nothing"}
_SCALARS: frozenset[type] = frozenset({str, int, bool, float, NoneType})


class Typed(Field):
    """Checks a value against an annotation, and leaves it unchanged.

    Types are exact, so that true is not taken for 1. A union of `TypedDict`s goes by their "type".
    """

    kind = "json"

    def __init__(self, annotation: object, default: object = REQUIRED) -> None:
        super().__init__("", default, hidden=True)
        self.annotation = annotation

    def clean(self, value: object) -> object:
        self._check(value)
        return value

    @cached_property
    def _scalars(self) -> frozenset[type]:
        """The types whose every value is valid here. Most values need no other check."""
        if self.annotation in (object, Any):
            return _SCALARS
        is_union = get_origin(self.annotation) in (UnionType, typing.Union)
        return _SCALARS.intersection(get_args(self.annotation) if is_union else [self.annotation])

    @cached_property
    def _check(self) -> Callable[[Any], None]:
        """Made on first use, so that annotations may refer to each other."""
        origin, args = get_origin(self.annotation), get_args(self.annotation)
        if self.annotation in (object, Any):
            return _refuse_deep
        if typing.is_typeddict(self.annotation):
            return _record(self.annotation)
        if origin in (list, dict):
            return _container(origin, args[-1])
        if origin is Literal:
            exact, options = [(type(each), each) for each in args], f"one of {args}"
            return lambda value: _require((type(value), value) in exact, options, value)
        if origin in (UnionType, typing.Union):
            return _union(args)
        if isinstance(self.annotation, typing.NewType):
            return _field(self.annotation.__supertype__)._check
        wanted = (float, int) if self.annotation is float else (cast("type", self.annotation),)
        return lambda value: _require(type(value) in wanted, _NAMES[wanted[0]], value)


_field: Callable[[object], Typed] = cache(Typed)


def typed(annotation: object, *, default: object = REQUIRED) -> Any:
    """Declare a field of a form that holds JSON of this type."""
    return Typed(annotation, default)


def checked(kind: type[T], value: object) -> T:
    """Return `value` if it has the declared type `kind`, or raise `InputError`."""
    return cast("T", _field(kind).clean(value))


def _require(holds: bool, wanted: str, value: object) -> None:
    if not holds:
        raise InputError("", f"must be {wanted}, not {quoted(value)}.")


def _record(kind: Any) -> Callable[[Any], None]:
    fields = {name: _field(hint) for name, hint in typing.get_type_hints(kind).items()}
    scalars = {name: field._scalars for name, field in fields.items()}
    required, undeclared = kind.__required_keys__, _field(object)

    def check(value: dict[str, object]) -> None:
        if type(value) is not dict or not value.keys() >= required:
            _require(type(value) is dict, "an object", value)
            raise InputError(min(required - value.keys()), "is missing.")
        for name, item in value.items():
            if type(item) not in scalars.get(name, _SCALARS):
                try:
                    fields.get(name, undeclared)._check(item)
                except InputError as error:
                    raise error.within(name[:40]) from None

    return check


def _container(kind: type[Any], inner: object) -> Callable[[Any], None]:
    field = _field(inner)
    scalars = field._scalars

    def check(value: Any) -> None:
        if type(value) is not kind:
            raise InputError("", f"must be {_NAMES[kind]}, not {quoted(value)}.")
        for item in value.values() if kind is dict else value:
            if type(item) not in scalars:
                field._check(item)

    return check


def _json_types(member: Any) -> list[type]:
    """The types of the values that one member of a union can take."""
    if isinstance(member, typing.NewType):
        return _json_types(member.__supertype__)
    if get_origin(member) is Literal:
        return list(map(type, get_args(member)))
    if member is float:
        return [float, int]
    return [dict if typing.is_typeddict(member) else get_origin(member) or member]


def _union(members: tuple[Any, ...]) -> Callable[[Any], None]:
    records = [each for each in members if typing.is_typeddict(each)]
    tags = {tag: each for each in records for tag in get_args(each.__annotations__.get("type"))}
    by_type = {kind: each for each in members for kind in _json_types(each)}

    def check(value: Any) -> None:
        if tags and type(value) is dict:
            if not (member := tags.get(str(value.get("type")))):
                raise unknown("type", value.get("type"), tags, "a known type")
        elif not (member := by_type.get(type(value))):
            names = {_NAMES[_json_types(each)[0]] for each in members if each is not NoneType}
            raise InputError("", f"must be {' or '.join(sorted(names))}, not {quoted(value)}.")
        _field(member)._check(value)

    return check


def _refuse_deep(value: object) -> None:
    """What can only just be read could not be written again from further down the stack."""
    level: list[Any] = [value] if type(value) in (dict, list) else []
    for _ in range(DEEPEST + 1):
        if not level:
            return
        rows = [each.values() if type(each) is dict else each for each in level]
        level = [item for row in rows for item in row if type(item) in (dict, list)]
    raise LimitError("", f"it is nested more than {DEEPEST} deep, which is the limit.")
