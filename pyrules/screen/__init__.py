"""What the page shows and what its controls do, as JSON. The page only draws and stores it.

Unlike the other operations these have a state: the one open table. A reply may have `writes` to
store. It may ask for a `recall`: of the stored log entries that it `wants`, or, if it has `checked`
part of a file, of the next piece. The last reply to each request has the sections of the `view`
that changed, and says if the view is `unfinished`.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from pyrules import games
from pyrules.core import Form, InputError
from pyrules.table import Table, files

from . import edits, frame, importing, menu, play  # noqa: F401  They register their operations.
from .operations import REGISTER, arguments
from .session import Seat, Session, parsed
from .widgets import in_plain_words

if TYPE_CHECKING:
    from collections.abc import Callable

    from pyrules.core.errors import Json

    from .session import Reading


def _new(*, inputs: Json | None = None) -> Session:
    inputs = inputs or {}
    table = Table.new(inputs.get("game", games.BUILT_IN[0]), inputs.get("name", ""))
    table.unsaved_records.update(table.records)
    return Session(table)


def _open(*, version: object, records: Json, places: Json, players: bool = False) -> Session:
    files.check_version(version)
    session = Session(Table.opened(parsed(records)), parsed(places))
    if players and not session.seat.players:
        frame.player_view(session, on=True)
    return session


_OPENERS: dict[str, Callable[..., Session]] = {"new": _new, "open": _open}
OPERATIONS = {"recall", *_OPENERS, *REGISTER}


class Screen:
    def __init__(self) -> None:
        self._session: Session | None = None
        self._task: Reading[Json] | None = None

    def answer(self, name: str, request: Json) -> Json:
        task, self._task, recalled = self._task, None, request.get("entries")
        reply: Json
        try:
            if name != "recall":
                task, recalled = self._run(name, request), None
            elif not task or type(recalled) is not list or {*map(type, recalled)} - {str}:
                raise InputError("entries", "must be the entries that the last reply wanted.")
            reply = task.send(recalled)  # type: ignore[arg-type]
            self._task = task
        except StopIteration as done:
            reply = done.value
        except InputError as error:
            reply = {"error": error.dump() | {"text": in_plain_words(error)}}
            if self._session:
                self._session.go_back()
        writes = self._session.writes(finished=not self._task) if self._session else {}
        return reply | {"writes": writes}

    def _run(self, name: str, request: Json) -> Reading[Json]:
        reply: Any = None
        if name in _OPENERS:
            session = _OPENERS[name](**arguments(_OPENERS[name], request))
            # What is being previewed may belong at another table.
            session.offered = self._session.offered if self._session else None
        elif self._session:
            session = self._session
            reply = REGISTER[name](session, **arguments(REGISTER[name], request))
            reply = (yield from reply) if isinstance(reply, Generator) else reply
        else:
            raise InputError("op", "no table is open.")
        drawn = yield from _draw(session)
        self._session = session
        session.forget()
        return {**(reply or {}), **drawn, "unfinished": session.unfinished}


def _draw(session: Session) -> Reading[Json]:
    try:
        return {"view": (yield from frame.changed_sections(session))}
    except (InputError, LookupError, TypeError, AttributeError) as error:
        # A place that can no longer be drawn must not shut the user out of the table.
        for key in (f"hand/{session.who}", "plan"):
            session.keep(key, Form())
        session.sit(**Seat(players=session.seat.players, secret=session.seat.secret).dump())
        problem = in_plain_words(error) if isinstance(error, InputError) else repr(error)
        notice = {"text": f"That could not be shown. {problem}", "bad": True}
        return {"view": (yield from frame.changed_sections(session)), "notice": notice}


answer = Screen().answer
