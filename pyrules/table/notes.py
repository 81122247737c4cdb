"""What has changed in a form, in words for the log."""

from collections.abc import Iterator, Sequence

from pyrules.core import Form, Named
from pyrules.core.extras import Condition, Counter
from pyrules.core.forms.fields import Flag, Lines, Number, Several
from pyrules.core.forms.form import Part
from pyrules.core.words import figure, many
from pyrules.table.records import Clock


def notes(before: Form, after: Form, row: str = "") -> Iterator[str]:
    """As in "Luck 2 → 3" or "Maximum (Luck) 4 → 5", for each field that differs."""
    for name, field in before.fields.items():
        old, new = getattr(before, name), getattr(after, name)
        if old == new or field.hidden:
            continue
        label = f"{field.label} ({row})" if row else field.label
        if row and isinstance(before, Named) and name == _first_number(before):
            label = row
        if isinstance(field, Several) and isinstance(field.item, Part):
            yield from _rows(field, old, new)
        elif isinstance(field, Part):
            yield from notes(old, new, label)
        elif isinstance(field, Lines):
            yield f"{label} rewritten"
        elif isinstance(field, Flag):
            yield f"{label}: turned {'on' if new else 'off'}"
        else:
            colon = "" if isinstance(field, Number) else ":"
            yield f"{label}{colon} {field.show(old)} → {field.show(new)}"


def _first_number(row: Form) -> str | None:
    return next((name for name, field in row.fields.items() if isinstance(field, Number)), None)


def _rows(field: Several, before: Sequence[Form], after: Sequence[Form]) -> Iterator[str]:
    old, new = _by_id(field, before), _by_id(field, after)
    for key, (name, row) in old.items():
        if key not in new:
            yield f"{name} removed from {field.label}"
        elif row is not new[key][1]:
            yield from notes(row, new[key][1], name)
    for key, (name, row) in new.items():
        if key not in old:
            yield f"{name} added to {field.label}{_figures(row)}"


def _figures(row: Form) -> str:
    """A new row's numbers, as in ", at 0 of 6", ", for 2 turns" and " (dice: 2)"."""
    if isinstance(row, Counter | Clock):
        return f", at {row.value}" if row.most is None else f", at {row.value} of {row.most}"
    numbers = {n: getattr(row, n) for n, field in row.fields.items() if isinstance(field, Number)}
    start = ""
    if (rating := numbers.pop("rating", None)) is not None:
        start = f", at {figure(rating)}"
    elif isinstance(row, Condition) and (turns := numbers.pop("turns")):
        start = f", for {many(turns, 'turn')}"
    others = ((row.fields[name], value) for name, value in numbers.items() if value is not None)
    told = ", ".join(f"{field.label.lower()}: {field.show(value)}" for field, value in others)
    return f"{start} ({told})" if told else start


def _by_id(field: Several, rows: Sequence[Form]) -> dict[str, tuple[str, Form]]:
    """Each row with its name. A row that has neither goes by its place in the list."""
    found = {}
    for place, row in enumerate(rows, 1):
        name = row.name if isinstance(row, Named) else f"{field.item.label} {place}"
        found[row.id or name if isinstance(row, Named) else name] = name, row
    return found
