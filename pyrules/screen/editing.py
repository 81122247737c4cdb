"""Applies a control's edit to the values of any form."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from pyrules.core import InputError
from pyrules.core.fields import Field, Number, Part, Several, Text
from pyrules.core.words import folded
from pyrules.table.changes import Path, at, replaced

from .forms import picks_people

if TYPE_CHECKING:
    from pyrules.core import Form
    from pyrules.core.errors import Json


class Edit(NamedTuple):
    """A control's request: a new `value`, a row to `append` with its `inputs`, or one to `drop`."""

    value: object = None
    append: bool = False
    inputs: Json | None = None
    drop: int = -1


def edited(form: type[Form], values: Json, path: Path, edit: Edit) -> Json:
    field = field_at(form, path)
    try:
        changed: Json = replaced(values, path, _new_value(field, at(values, path), edit))
    except InputError as error:
        raise error.within(field.label) from None
    for depth, key in enumerate(path):
        stale = {key}
        for name, other in _owner(form, path[: depth + 1]).fields.items():
            if other.look.get("follows") in stale:
                stale.add(name)
                changed = replaced(changed, [*path[:depth], name], other.start())
    return changed


def _new_value(field: Field, old: Any, edit: Edit) -> object:
    if picks_people(field):
        ids = edit.value if isinstance(edit.value, list) else [edit.value]
        cleaned = [Text("", "", {}).clean(who) for who in dict.fromkeys(map(str, ids))]
        return cleaned if isinstance(field, Several) else "".join(map(str, cleaned[:1]))
    if isinstance(field, Several) and edit.append:
        if len(old) >= field.most:
            raise InputError("", f"the limit is {field.most}.")
        row = field.item.dump(field.item.clean(edit.inputs)) if edit.inputs else None
        return [*old, row or field.item.start()]
    if isinstance(field, Several) and edit.drop >= 0:
        return [row for index, row in enumerate(old) if index != edit.drop]
    if isinstance(field, Part) or isinstance(getattr(field, "item", None), Part):
        raise InputError("", "is changed one field at a time.")
    if field.look.get("widget") == "switches":
        return field.clean(_flipped(old.splitlines(), str(field.clean(edit.value))))
    # A box keeps what was typed, even if wrong. Building the form then says what is wrong with it.
    typed_number = isinstance(field, Number) and isinstance(edit.value, int | float | None)
    if typed_number or (isinstance(field, Text) and edit.value == ""):
        return edit.value
    return field.dump(field.clean(edit.value))


def _flipped(names: list[str], name: str) -> str:
    others = [other for other in names if folded(other) != folded(name)]
    return "\n".join([*others, name] if others == names else others)


def _owner(form: type[Form], path: Path) -> type[Form]:
    """The form in which the last name of `path` is a field."""
    outer = field_at(form, path[:-1]) if len(path) > 1 else None
    return outer.form if isinstance(outer, Part) else form


def field_at(form: type[Form], path: Path) -> Field:
    field: Field | None = None
    for depth, key in enumerate(path):
        if isinstance(field, Several) and type(key) is int:
            field = field.item
        elif isinstance(key, str) and (isinstance(field, Part) or not depth):
            field = (field.form if isinstance(field, Part) else form).fields.get(key)
        else:
            field = None
    if not field or field.look.get("hidden"):
        raise InputError("path", "there is no such field.")
    return field
