"""What a quick roll leaves behind for the next. With no sheet, its own set-up keeps that.

A set-up is no part of the table, so these changes are noted beside it, for undo and redo.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import Form
from pyrules.table.records import unchecked

from .set_ups import Ready

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session

MOST_NOTED = 100


class Carried(Form):
    """By the number of a log entry and a kind of roll: the inputs that it changed."""

    before: Json = unchecked("Before")
    after: Json = unchecked("After")


def after_roll(session: Session) -> None:
    last = session.table.last
    if last and not last.move:
        action = last.outcome.action
        if carried := action.carried(last.outcome):
            _carry(session, action.key(), carried)


def after_session(session: Session) -> None:
    for action in session.table.game.actions:
        lapsed = {name: f.start() for name, f in action.fields.items() if f.look.get("session")}
        _carry(session, action.key(), lapsed)


def _carry(session: Session, kind: str, inputs: Json) -> None:
    ready = Ready(session, "", kind)
    if (before := {name: ready.values[name] for name in inputs}) == inputs:
        return
    ready.keep(inputs=ready.set_up.inputs | inputs)
    noted, key = session.place("carried", Carried), f"{session.table.history.count} {kind}"

    def latest(changes: Json) -> Json:
        return dict([*changes.items()][-MOST_NOTED:])

    before, after = latest(noted.before | {key: before}), latest(noted.after | {key: inputs})
    session.keep("carried", Carried(before=before, after=after))


def undo(session: Session, entry: int) -> None:
    _restore(session, entry, session.place("carried", Carried).before)


def redo(session: Session, entry: int) -> None:
    _restore(session, entry, session.place("carried", Carried).after)


def _restore(session: Session, entry: int, noted: Json) -> None:
    for action in session.table.game.actions:
        if isinstance(inputs := noted.get(f"{entry} {action.key()}"), dict):
            ready = Ready(session, "", action.key())
            ready.keep(inputs=ready.set_up.inputs | inputs)
