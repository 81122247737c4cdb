"""Checks on JSON that is kept as it is, and so has no form to check it."""

from __future__ import annotations

from typing import Any

from pyrules.core import InputError, LimitError
from pyrules.core.errors import quoted


def conform(value: Any, shape: Any) -> None:
    """Refuse a value that does not have `shape`.

    A shape is a type, a tuple of types, a list of one shape, or an object of shapes whose optional
    keys end in "?". Types are exact, so that true is not taken for 1.
    """
    kind = type(shape)
    if type(value) not in (shape if kind is tuple else (shape, kind)):
        raise InputError("", f"cannot be {quoted(value)}.")
    if kind is list:
        for item in value:
            if type(item) is not shape[0]:
                conform(item, shape[0])
    elif kind is dict:
        for key, inner in shape.items():
            if (name := key.rstrip("?")) not in value:
                if name == key:
                    raise InputError(name, "is missing.")
            elif type(value[name]) is not inner:
                conform_part(name, value[name], inner)


def conform_part(name: str, value: object, shape: object) -> None:
    try:
        conform(value, shape)
    except InputError as error:
        raise error.within(name) from None


def refuse_deeper(field: str, value: object, levels: int) -> None:
    """What can only just be read could not be written again from further down the stack."""
    level: list[Any] = [value]
    for _ in range(levels):
        rows = (each.values() if type(each) is dict else each for each in level)
        if not (level := [item for row in rows for item in row if type(item) in (dict, list)]):
            return
    raise LimitError(field, f"it is nested more than {levels} deep, which is the limit.")
