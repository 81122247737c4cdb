"""Inputs that lapse: those for `once` with the roll, and rare ones when other traits are picked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import Form, several, text
from pyrules.core.fields import Field, Part, Several
from pyrules.table.changes import Path, at, replaced

from .editing import field_at

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pyrules.core.errors import Json

    from .session import Session
    from .set_ups import Ready


class Rolled(Form):
    """A character's rare inputs that have been rolled with, and not touched since."""

    inputs: Sequence[str] = several("Inputs", text("Kind and path"), 0, 1000, default=())


def _inputs(form: type[Form], values: Json, path: Path) -> Iterator[tuple[Path, Field]]:
    """Each input that differs from a blank form's, those of the form's own rows included."""
    for name, value in values.items():
        field = form.fields[name]
        if value != field.start():
            yield [*path, name], field
        item = field.item if isinstance(field, Several) else None
        if isinstance(item, Part) and "whose" not in field.look:
            for index, row in enumerate(value):
                yield from _inputs(item.form, row, [*path, name, index])


def _name(ready: Ready, path: Path) -> str:
    return "".join(f"{key}/" for key in (ready.kind, *path))


def _note(ready: Ready, rolled: list[str], instead_of: Path) -> None:
    key = f"rolled/{ready.who}"
    others = ready.session.place(key, Rolled).inputs
    kept = [name for name in others if not name.startswith(_name(ready, instead_of))]
    ready.session.keep(key, Rolled(inputs=kept + rolled))


def after_roll(ready: Ready) -> Json:
    """The inputs that a roll leaves in its set-up."""
    inputs, rare = ready.set_up.inputs, []
    if not ready.who:
        return inputs
    for path, field in _inputs(ready.form, ready.set_up.inputs, []):
        if field.look.get("once"):
            inputs = replaced(inputs, path, field.start())
        elif field.look.get("rare"):
            rare.append(_name(ready, path))
    _note(ready, rare, instead_of=[])
    return inputs


def after_edit(ready: Ready, path: Path, values: Json) -> Json:
    """The `values` of a set-up, just edited at `path`, without any that have now lapsed."""
    is_trait = field_at(ready.form, path).look.get("widget") == "grid"
    if not is_trait or at(values, path) == at(ready.values, path):
        _note(ready, [], instead_of=path)
        return values
    rolled = ready.session.place(f"rolled/{ready.who}", Rolled).inputs
    for beside, field in _inputs(ready.form, values, []):
        if beside[:-1] == path[:-1] and _name(ready, beside) in rolled:
            values = replaced(values, beside, field.start())
    _note(ready, [], instead_of=path[:-1])
    return values


def after_undo(session: Session, entry: Json) -> None:
    """A roll that is taken back has used nothing up."""
    for who in entry["who"] if "roll" in entry else ():
        session.keep(f"rolled/{who}", Rolled())
