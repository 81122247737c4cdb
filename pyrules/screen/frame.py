"""The whole view, in sections, and the controls that are on every tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import carrying, cast, desk, journal, lapsing, planner, rulebook, sheets, tray
from .operations import gm_only, operation
from .session import TABS, Seat
from .widgets import confirmed, request

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Reading, Session

_PAGES = {"cast": sheets.page, "odds": planner.page, "rules": rulebook.page}
_EMPTY = dict.fromkeys(("kinds", "form", "go", "result", "after", "recent", "page"))


def changed_sections(session: Session) -> Reading[Json]:
    """The sections that differ from what the page has. Those of other tabs are emptied."""
    yield from session.fetch(session.in_view())
    session.unfinished = False
    view, tab = _EMPTY | {"bar": _bar(session)} | cast.rail(session), session.seat.tab
    if tab == "play":
        view |= desk.sections(session) | tray.sections(session)
    else:
        view["page"] = _PAGES[tab](session) if tab in _PAGES else (yield from journal.page(session))
    sent, session.sent = session.sent, view
    return {
        name: section
        for name, section in view.items()
        if name not in sent or not (sent[name] is section or sent[name] == section)
    }


def _bar(session: Session) -> Json:
    table, seat = session.table, session.seat
    toggle = request("player_view", on=not seat.players)
    if seat.players:
        question = "Hidden characters and secret rolls will show again."
        toggle = confirmed("Back to the GM's view?", question, "I am the GM", toggle)
    return {
        "table": table.head.name,
        "game": table.game.title,
        "hue": table.game.hue,
        "tabs": TABS,
        "tab": seat.tab,
        "who": session.who,
        "players": seat.players,
        "toggle": toggle,
        "undo": bool(table.history.undo),
        "redo": bool(table.history.redo),
    }


@operation
def go_on(_session: Session) -> None:
    """Ask for nothing but the rest of an unfinished view."""


@operation
def go(session: Session, *, tab: str) -> None:
    session.sit(tab=tab, listed=journal.PAGE)


@operation
def player_view(session: Session, *, on: bool) -> None:
    """Start from a clean seat: even a search or a plan may hold a hidden name or number."""
    seat = session.seat
    session.sit(**Seat(tab=seat.tab, who=seat.who, secret=seat.secret, players=on).dump())
    session.keep("plan", planner.Plan())


@operation
def undo(session: Session) -> Reading[None]:
    number = session.table.history.undo
    yield from _retrace(session, number)
    session.table.undo()
    carrying.undo(session, number)
    lapsing.after_undo(session, session.table.entry(number))


@operation
def redo(session: Session) -> Reading[None]:
    number = session.table.history.redo
    yield from _retrace(session, number)
    carrying.redo(session, number)
    session.table.redo()


def _retrace(session: Session, number: int) -> Reading[None]:
    yield from session.fetch([number])
    if number and not session.shows(session.table.entry(number)):
        gm_only(session)
    session.sit(entering={})
