"""The Log tab: searching the log, exporting it, and the luck view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.outcome import thrown
from pyrules.table import entries, luck

from .exporting import download
from .operations import operation
from .reading import Search, read, scan
from .tray import steps
from .widgets import Widget, button, dialog, errand, group, request, table, text, widget

if TYPE_CHECKING:
    from pyrules.core.errors import Json
    from pyrules.table.luck import Luck

    from .session import Reading, Session

PAGE = 12


def page(session: Session) -> Reading[Widget]:
    seat = session.seat
    key = (seat.search, seat.about, seat.players, session.table.history)
    looking = session.memo("search", key, lambda: Search(session))
    yield from looking.go_on(seat.listed + 1)
    found = looking.found
    session.unfinished = bool(looking.unread) and len(found) <= seat.listed
    search = widget("line", label="Search the log", value=seat.search, live=True)
    about = widget("people", label="About", value=seat.about, send=request("filter_log"))
    tools = [
        button("Luck", request("luck"), "small"),
        button("Export as Markdown", request("export_log"), "small"),
        button("Print", errand("print"), "small"),
    ]
    end: Widget | None = None
    if len(found) > seat.listed:
        end = button("Show older entries", request("more_log"))
    elif session.unfinished:
        end = text("Looking through older entries…", "hint")
    elif not found and (seat.search or seat.about):
        end = text("Nothing matches.", "hint")
    elif not found:
        end = text("Every roll and change will be here.", "hint")
    return group(
        "journal",
        [
            group("tools", [search | {"send": request("search_log")}, about, group("row", tools)]),
            group("entries", map(_entry, found[: seat.listed])),
            end,
        ],
        f"Log of {session.table.head.name}",
    )


def _entry(entry: Json) -> Widget:
    outcome = entry.get("outcome", {})
    return widget(
        "entry",
        title=entry["title"],
        time=entry["time"],
        marks=entries.marks(entry),
        undone=entry.get("undone"),
        verdict=outcome.get("verdict"),
        result=outcome.get("title"),
        faces=" · ".join(thrown(outcome.get("dice", ()))),
        steps=steps(entry),
        notes=entry.get("notes", []),
    )


@operation
def search_log(session: Session, *, value: str) -> None:
    session.sit(search=value, listed=PAGE)


@operation
def filter_log(session: Session, *, value: str) -> None:
    session.sit(about=value, listed=PAGE)


@operation
def more_log(session: Session) -> None:
    session.sit(listed=session.seat.listed * 3)


@operation
def export_log(session: Session) -> Reading[Json]:
    search, name = Search(session), session.table.head.name
    yield from read(session, search.look)
    return download(f"{name} log", "md", entries.markdown(name, reversed(search.found)))


@operation
def luck_(session: Session) -> Reading[Json]:
    totals: dict[str, Luck] = {}
    yield from scan(session, lambda entry: luck([entry], totals))
    names = {"": "Quick rolls"} | session.table.names
    rows = [
        [name, str(t.rolls), str(t.successes), f"{t.expected:.1f}", f"{100 * t.rank:.0f} of 100"]
        for who, name in names.items()
        if (t := totals.get(who))
    ]
    if not rows:
        return dialog("Luck", text("No dice have been rolled yet."))
    return dialog(
        "Luck",
        table([["Who", "Rolls", "Successes", "Expected", "Average rank"], *rows], "Luck"),
        text(
            "A roll's rank is how many of 100 such rolls it would beat, so even luck is 50. "
            "Rolls count as the dice fell, before any choice; undone rolls do not count.",
            "hint",
        ),
    )
