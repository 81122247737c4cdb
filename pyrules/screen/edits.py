"""Sends a control's edit to the form that it belongs to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import InputError

from . import lapsing, planner
from .desk import shown_values
from .editing import Edit, edited
from .operations import gm_only, operation
from .set_ups import Ready

if TYPE_CHECKING:
    from pyrules.core import Form
    from pyrules.core.errors import Json
    from pyrules.table.changes import Path

    from .session import Session


@operation
def edit(
    session: Session,
    *,
    what: str,
    path: Path,
    who: str = "",
    kind: str = "",
    value: object = None,
    append: bool = False,
    inputs: Json | None = None,
    drop: int = -1,
) -> None:
    table, change = session.table, Edit(value, append, inputs, drop)

    def save(form: Form) -> None:
        table.save(form.load(edited(type(form), form.dump(), path, change)))

    session.sit(entering={})
    match what:
        case "set_up":
            _edit_set_up(Ready(session, who, kind), path, change)
        case "override":
            ready, usual = Ready(session, session.who), table.rulings.dump()
            ruled = edited(table.game.rulings, usual | ready.set_up.rulings, path, change)
            ready.keep(rulings={name: v for name, v in ruled.items() if v != usual[name]})
        case "plan":
            planner.edit(session, kind, path, change)
        case "sheet" if session.sees(who):
            save(table.sheet(who))
        case "rulings":
            gm_only(session)
            save(table.rulings)
        case "settings" if table.game.settings:
            gm_only(session)
            save(table.form("settings", table.game.settings))
        case _:
            raise InputError("what", "there is no such form.")


def _edit_set_up(ready: Ready, path: Path, change: Edit) -> None:
    values = ready.values
    if len(path) > 1 and isinstance(path[0], str) and values.get(path[0]) == []:
        # The rows on show were worked out. The first edit makes them the user's own.
        values = values | {path[0]: shown_values(ready, ready.action())[path[0]]}
    values = lapsing.after_edit(ready, path, edited(ready.form, values, path, change))
    start = ready.form.start()
    ready.keep(inputs={name: value for name, value in values.items() if value != start[name]})
