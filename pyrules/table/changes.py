"""The differences between two states: found, and applied either way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyrules.core import InputError

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

Path = list[str | int]
Change = list[Any]
"""`[path, before, after]`. A path starts with a record's key; an absent record is None.

A list that grows or shrinks has `[path, rows before, rows after, place]`, with only the rows that
differ, so that the log does not grow by the whole list each time.
"""


def differences(path: Path, before: object, after: object) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in before:
            yield from differences([*path, key], before[key], after[key])
    elif not (isinstance(before, list) and isinstance(after, list)):
        yield [path, before, after]
    elif len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from differences([*path, index], *pair)
    else:
        start = _alike(before, after)
        end = _alike(before[start:][::-1], after[start:][::-1])
        yield [path, before[start : len(before) - end], after[start : len(after) - end], start]


def _alike(one: list[object], other: list[object]) -> int:
    """How many rows the two lists begin with in common."""
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def check(change: object) -> None:
    match change:
        case [[str(), *path], _, _] | [[str(), *path], list(), list(), int()]:
            if all(type(key) in (str, int) for key in path):
                return
    raise InputError("changes", "each must be a path, a before and an after.")


def backwards(changes: Sequence[Change]) -> list[Change]:
    return [[path, after, before, *place] for path, before, after, *place in reversed(changes)]


def applied(record: object, change: Change) -> Any:
    """`record` with a change made again, if it is still as the change found it."""
    (_, *path), before, after, *place = change
    found = at(record, path)
    if place and isinstance(found, list):
        start, end = place[0], place[0] + len(before)
        found, after = found[start:end], [*found[:start], *after, *found[end:]]
    if found != before:
        raise InputError("log", "that entry does not match the table as it is now.")
    return replaced(record, path, after)


def at(value: Any, path: Path) -> Any:
    for key in path:
        keys = range(len(value)) if isinstance(value, list) else value
        if not isinstance(value, list | dict) or key not in keys:
            raise InputError("path", "that part of the form is not there any more.")
        value = value[key]  # type: ignore[index]
    return value


def replaced(value: Any, path: Path, new: object) -> Any:
    """A copy of `value` with `new` at `path`."""
    if not path:
        return new
    inner = replaced(at(value, path[:1]), path[1:], new)
    copy = value.copy()
    copy[path[0]] = inner
    return copy
