"""The differences between two states: found, put into words, and applied either way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyrules.core import InputError
from pyrules.core.fields import Part, Several

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pyrules.core import Form
    from pyrules.core.errors import Json

Path = list[str | int]
Change = list[Any]
"""`[path, before, after]`. A path starts with a record's key; an absent record is None."""


def differences(path: Path, before: object, after: object) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in before:
            yield from differences([*path, key], before[key], after[key])
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from differences([*path, index], *pair)
    else:
        yield [path, before, after]


def backwards(changes: Sequence[Change]) -> list[Change]:
    return [[path, after, before] for path, before, after in reversed(changes)]


def at(value: Any, path: Path) -> Any:
    try:
        for key in path:
            value = value[key]
    except (LookupError, TypeError):
        raise InputError("path", "that part of the form is not there any more.") from None
    return value


def replaced(value: Any, path: Path, new: object) -> Any:
    """A copy of `value` with `new` at `path`."""
    if not path:
        return new
    inner = replaced(at(value, path[:1]), path[1:], new)
    copy = value.copy()
    copy[path[0]] = inner
    return copy


def in_words(form: type[Form], before: Json, after: Json) -> Iterator[str]:
    """As in "Essence 5 → 3", for each field that differs."""
    for name, field in form.fields.items():
        old, new = before.get(name), after.get(name)
        if old == new or field.look.get("hidden"):
            continue
        if isinstance(field, Several) and isinstance(field.item, Part):
            rows = _rows_in_words(field.item.form, old or [], new or [])
            yield from (f"{field.label}: {row}" for row in rows)
        elif isinstance(field, Part):
            yield from (
                f"{field.label}: {row}" for row in in_words(field.form, old or {}, new or {})
            )
        elif field.look.get("widget") == "long":
            yield f"{field.label} rewritten"
        else:
            yield f"{field.label} {field.show(old)} → {field.show(new)}"


def _rows_in_words(form: type[Form], before: list[Json], after: list[Json]) -> Iterator[str]:
    if len(before) == len(after):
        for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
            name = old.get("name") or f"row {number}"
            yield from (f"{name}, {change}" for change in in_words(form, old, new))
        return
    for rows, others, verb in ((before, after, "removed"), (after, before, "added")):
        yield from (f"{row.get('name') or 'a row'} {verb}" for row in rows if row not in others)
