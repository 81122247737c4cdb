"""What a quick roll leaves behind for the next. With no sheet, its own set-up keeps that.

A set-up is no part of the table, so these changes are noted beside it, for undo and redo.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from pyrules.core import Form, InputError
from pyrules.table import SetUp
from pyrules.table.records import unchecked

from .set_ups import Ready

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session

MOST_NOTED = 100


class Carried(Form):
    """By the number of a log entry and a kind of roll: the inputs that it changed, as a set-up."""

    before: Json = unchecked("Before")
    after: Json = unchecked("After")


def after_roll(session: Session, *, fresh: bool) -> None:
    if session.table.entry(session.table.tray.entry)["who"] or not (last := session.table.last):
        return
    action = last.outcome.action
    carried = action.carried(last.outcome)
    # A new roll that changes nothing may be a shorthand, which knows nothing of the set-up.
    if carried and not (fresh and action.but(**carried) == action):
        _carry(session, action.key(), carried, secret=bool(last.entry.get("secret")))


def after_session(session: Session) -> None:
    for action in session.table.game.actions:
        lapsed = {name: f.start() for name, f in action.fields.items() if f.look.get("session")}
        _carry(session, action.key(), lapsed)


def _carry(session: Session, kind: str, inputs: Json, *, secret: bool = False) -> None:
    ready = Ready(session, "", kind)
    old = {name: ready.values[name] for name in inputs}
    if old == inputs:
        return
    before = SetUp(kind=kind, inputs=old, secret=ready.set_up.secret)
    after = SetUp(kind=kind, inputs=inputs, secret=secret)
    _amend(ready, after)
    noted, key = session.place("carried", Carried), f"{session.table.history.count} {kind}"

    def latest(notes: Json, new: SetUp) -> Json:
        return dict([*notes.items(), (key, new.dump())][-MOST_NOTED:])

    noted = Carried(before=latest(noted.before, before), after=latest(noted.after, after))
    session.keep("carried", noted)


def _amend(ready: Ready, changes: SetUp) -> None:
    inputs, secret = ready.set_up.inputs | changes.inputs, ready.set_up.secret or changes.secret
    ready.store(ready.set_up.but(inputs=inputs, secret=secret))


def undo(session: Session, entry: int) -> None:
    _restore(session, entry, session.place("carried", Carried).before)


def redo(session: Session, entry: int) -> None:
    _restore(session, entry, session.place("carried", Carried).after)


def _restore(session: Session, entry: int, noted: Json) -> None:
    for action in session.table.game.actions:
        # Most entries have no note; and one that no longer fits must not stop the undo.
        with suppress(KeyError, InputError):
            changes = SetUp.load(noted[f"{entry} {action.key()}"])
            _amend(Ready(session, "", action.key()), changes)
