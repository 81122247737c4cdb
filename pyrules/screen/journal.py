"""The Log tab: searching the log, exporting it, and the luck view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.words import figure, folded
from pyrules.table import entries, luck

from .exporting import download
from .operations import operation
from .tray import steps
from .widgets import Widget, button, dialog, errand, group, request, table, text, widget

if TYPE_CHECKING:
    from pyrules.core.errors import Json
    from pyrules.table.luck import Luck

    from .session import Reading, Session

PAGE = 30
# Words that an entry is found by, though they are not in its stored text.
_MARK_WORDS = " ".join(entries.MARKS.values())


def _found(session: Session, most: int | None = None) -> Reading[list[Json]]:
    seat, found = session.seat, []
    about = seat.about if session.sees(seat.about) else ""

    def take(entry: Json) -> bool:
        if entries.matches(entry, seat.search, about):
            found.append(entry)
        return len(found) == most

    words = [word for word in folded(seat.search).split() if word not in _MARK_WORDS]
    yield from session.scan(take, max(words, key=len, default=about))
    return found


def page(session: Session) -> Reading[Widget]:
    seat = session.seat
    found = yield from _found(session, seat.listed + 1)
    search = widget("line", label="Search the log", value=seat.search, live=True)
    about = widget("people", label="About", value=seat.about, send=request("filter_log"))
    tools = [
        button("Luck", request("luck"), "small"),
        button("Export as Markdown", request("export_log"), "small"),
        button("Print", errand("print"), "small"),
    ]
    older = button("Show older entries", request("more_log")) if len(found) > seat.listed else None
    none = (
        "Nothing matches." if seat.search or seat.about else "Every roll and change will be here."
    )
    return group(
        "journal",
        [
            group("tools", [search | {"send": request("search_log")}, about, group("row", tools)]),
            group("entries", map(_entry, found[: seat.listed])),
            older if found else text(none, "hint"),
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
        faces=" ".join(figure(die["face"]) for die in outcome.get("dice", ())),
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
    found = yield from _found(session)
    name = session.table.head.name
    return download(f"{name} log", "md", entries.markdown(name, reversed(found)))


@operation
def luck_(session: Session) -> Reading[Json]:
    totals: dict[str, Luck] = {}

    def take(entry: Json) -> None:
        luck([entry], totals)

    yield from session.scan(take, "luck")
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
