"""Applies a control's edit to the values of any form."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pyrules.app.protocol.commands.base import Edit
from pyrules.core import Form, InputError, LimitError
from pyrules.core.forms.fields import Field, Json, Lines, Number, Person, Several, Switches, Text
from pyrules.core.forms.form import Part
from pyrules.table.changes import Path

F = TypeVar("F", bound=Form)
Values = dict[str, object]
"""What the controls of a form hold, by field. They need not make a valid form."""

GONE = "that part of the form is not there any more."


def item_of(field: Field) -> Field:
    """The field of one row, if `field` is a list; or else `field` itself."""
    return field.item if isinstance(field, Several) else field


def picks_people(field: Field) -> bool:
    """Whether a field's control picks one or more characters."""
    return field.another or isinstance(item_of(field), Person)


def id_in(value: object) -> object:
    """The character's id in a picker's value, which is an id or an object with a "who"."""
    return value.get("who") if isinstance(value, dict) else value


def own_parts(form: type[Form], name: str) -> list[str]:
    """In a roll of several parts, the fields that hold the roller's own side with input `name`.

    These are its first part and any list that it must have, such as helpers; but no opponent.
    """
    parts = [
        (key, field)
        for key, field in form.fields.items()
        if isinstance(item := item_of(field), Part) and name in item.form.fields
    ]
    lists = [key for key, field in parts[1:] if isinstance(field, Several) and field.fewest]
    return [parts[0][0], *lists] if parts and name not in form.fields else []


def _edited_rows(field: Field, old: object, edit: Edit, path: Path) -> object:
    if isinstance(old, list):
        return [_edited(item_of(field), row, edit, path) for row in old]
    return _edited(field, old, edit, path)


def edited(form: type[Form], values: Values, edit: Edit, path: Path | None = None) -> Values:
    """`values` after `edit`. The fields that follow the edited one go back to their start.

    An input that only the parts of `form` have is set in all of its `own_parts`.
    """
    name, *rest = (edit.path if path is None else path) or [""]
    if not rest and (parts := own_parts(form, str(name))):
        return values | {p: _edited_rows(form.fields[p], values[p], edit, [name]) for p in parts}
    if not (field := form.fields.get(str(name))) or field.hidden:
        raise InputError("", GONE)
    try:
        changed = values | {str(name): _edited(field, values[str(name)], edit, rest)}
    except InputError as error:
        raise error.within(name, field.label) from None
    stale = {name} if changed != values else set()
    for other, follower in form.fields.items():
        if follower.follows in stale:
            stale.add(other)
            changed[other] = follower.start()
    return changed


def edit_of(form: F, edit: Edit) -> F:
    """A copy of `form` after `edit`. Raises `InputError` if that is not a valid form."""
    fields = ((name, field) for name, field in form.fields.items() if [name] == edit.path[:1])
    before: Json = {name: field.dump(getattr(form, name)) for name, field in fields}
    changes = edited(type(form), before, edit)
    for name in before:
        if isinstance(rows := changes[name], list):  # Unchanged rows need not be checked again.
            known = dict(zip(map(id, before[name]), getattr(form, name), strict=True))
            changes[name] = [known.get(id(row), row) for row in rows]
    return form.but(**changes)


def _edited(field: Field, old: Any, edit: Edit, path: Path) -> object:
    if path and isinstance(field, Part) and old:  # With nobody picked, there is no part.
        return edited(field.form, old, edit, path)
    if path and isinstance(field, Several):
        index = _index(field, old, path[0])
        if edit.how == "remove" and len(path) == 1:
            return [*old[:index], *old[index + 1 :]]
        return [*old[:index], _edited(field.item, old[index], edit, path[1:]), *old[index + 1 :]]
    if edit.how == "add" and isinstance(field, Several) and not picks_people(field):
        if len(old) >= field.most:
            raise LimitError("", f"the limit is {field.most}.")
        row = field.item.dump(field.item.clean(edit.value)) if edit.value else field.item.start()
        return [*old, row]
    if path or edit.how != "set":
        raise InputError("", GONE)
    return _set(field, old, _reconciled(field, old, edit) if edit.is_given("was") else edit.value)


def _reconciled(field: Field, now: Any, edit: Edit) -> object:
    """The value to set, where another seat may have changed the field since the user saw it.

    Long text keeps the lines of both. A number raises `InputError`, since it may be a sum.
    """
    if now == edit.was:
        return edit.value
    if isinstance(field, Number):
        raise InputError("", "was changed just before you did. Look at it, and try again.")
    if not isinstance(field, Lines):
        return edit.value
    was, typed = (field.clean(each).splitlines() for each in (edit.was, edit.value))
    theirs = now.splitlines()
    removed, known = set(was) - {*theirs, ""}, {*was, *typed}
    kept = (line for line in typed if line not in removed)
    return "\n".join([*kept, *(line for line in theirs if line not in known)])


def _set(field: Field, old: Any, value: object) -> object:
    if picks_people(field):
        kept = {id_in(each): each for each in (old if isinstance(old, list) else [old])}
        ids = (Person().clean(who) for who in (value if isinstance(value, list) else [value]))
        picked = [kept.get(who, who) for who in dict.fromkeys(ids)]
        return picked if isinstance(field, Several) else next(iter(picked), "")
    if isinstance(field, Switches):
        line = field.clean(value)
        others = [other for other in old.splitlines() if other.lstrip("+-") != line.lstrip("+-")]
        return field.clean("\n".join([*others, line]))
    if isinstance(item_of(field), Part):
        raise InputError("", "is changed one field at a time.")
    return value if is_being_typed(field, value) else field.dump(field.clean(value))


def is_being_typed(field: Field, value: object) -> bool:
    """Whether a box keeps this even if it is wrong. Building the form then says what is wrong."""
    if isinstance(field, Number):
        return value is None or type(value) in (int, float)
    return isinstance(field, Text) and value == ""


def _index(field: Several, rows: list[object], key: str | int) -> int:
    for index, row in enumerate(rows):
        if key == row_key(field, row, index):
            return index
    raise InputError("", GONE)


def row_key(field: Several, row: object, index: int) -> str | int:
    """A row goes by its id or its character, so that a stale edit cannot land on another row."""
    name = "who" if field.another else "id"
    return (row.get(name) if isinstance(row, dict) else None) or index


def merged(form: type[Form], values: Values, changes: Mapping[str, object]) -> Values:
    """`values` with those of `changes` that `form` lets the user set."""
    values = dict(values)
    for name, value in changes.items():
        if (field := form.fields.get(name)) and not field.hidden:
            old = values[name]
            if isinstance(field, Part) and isinstance(old, dict) and isinstance(value, dict):
                values[name] = merged(field.form, old, value)
            else:
                values[name] = value
    return values


def without(form: type[Form], values: Values, unwanted: Callable[[Field], bool]) -> Values:
    """`values` less those of the `unwanted` fields, in `form` and in each of its parts."""
    kept = {name: value for name, value in values.items() if not unwanted(form.fields[name])}
    for name, value in kept.items():
        item = item_of(form.fields[name])
        if isinstance(item, Part) and isinstance(value, list):
            kept[name] = [without(item.form, row, unwanted) for row in value]
        elif isinstance(item, Part) and isinstance(value, dict):
            kept[name] = without(item.form, value, unwanted)
    return kept
