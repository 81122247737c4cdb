"""What has changed in a form, in words for the log."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyrules.core import Form, Named
from pyrules.core.fields import Part, Several

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def notes(before: Form, after: Form) -> Iterator[str]:
    """As in "Luck 2 → 3", for each field that differs."""
    for name, field in before.fields.items():
        old, new = getattr(before, name), getattr(after, name)
        if old == new or field.look.get("hidden"):
            continue
        if isinstance(field, Several) and isinstance(field.item, Part):
            yield from (f"{field.label}: {note}" for note in _rows(old, new))
        elif isinstance(field, Part):
            yield from (f"{field.label}: {note}" for note in notes(old, new))
        elif field.look.get("widget") == "long":
            yield f"{field.label} rewritten"
        else:
            yield f"{field.label} {field.show(old)} → {field.show(new)}"


def _rows(before: Sequence[Form], after: Sequence[Form]) -> Iterator[str]:
    old, new = _by_name(before), _by_name(after)
    gone, come = [n for n in old if n not in new], [n for n in new if n not in old]
    if len(gone) == len(come) == 1 and [*old].index(gone[0]) == [*new].index(come[0]):
        new[gone[0]] = new[come.pop()]  # The same row, renamed.
    for name, row in old.items():
        if name not in new:
            yield f"{name} removed"
        elif row != new[name]:
            yield from (f"{name}, {note}" for note in notes(row, new[name]))
    yield from (f"{name} added" for name in come)


def _by_name(rows: Sequence[Any]) -> dict[str, Form]:
    named = ((row.name if isinstance(row, Named) else "", row) for row in rows)
    return {name or f"row {number}": row for number, (name, row) in enumerate(named, 1)}
