"""The Play tab's right half: the dice, the verdict, the choices and the reasons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.rules import SOURCES
from pyrules.table import entries

from .desk import advice_group
from .forms import deed_button
from .widgets import Widget, button, group, request, text, widget

if TYPE_CHECKING:
    from pyrules.core import Choice
    from pyrules.core.errors import Json

    from .session import Session

BARRED = "Choices that would lose the test are closed, now that its effect is applied."


def sections(session: Session) -> Json:
    table = session.table
    shown, *recent = (table.log.get(number) for number in session.in_view())
    if shown and not session.shows(shown):
        # An empty tray would tell the players that a roll has been kept from them.
        standing = (e for e in recent if e and "outcome" in e and not e.get("undone"))
        shown = next(filter(session.shows, standing), None)
    if shown and "outcome" not in shown:
        shown = None
    key = (table.tray, shown and shown["n"], session.seat.players)
    lines = (_line(entry) for entry in recent if entry and session.shows(entry))
    return {
        "result": session.memo("result", key, lambda: _result(shown)),
        "after": session.memo("after", (key, table.history), lambda: _after(session, shown)),
        "recent": group("recent", lines, "Lately"),
    }


def _result(entry: Json | None) -> Json:
    if not entry:
        return {"pools": [], "tracks": [], "legend": [], "title": ""}
    outcome = entry["outcome"]
    pools: dict[str, list[Json]] = {}
    for die in beside_their_rerolls(outcome["dice"]):
        pools.setdefault(die.get("group", ""), []).append(die)
    legend = {die["note"]: {"role": die["role"]} for die in outcome["dice"] if "note" in die}
    legend |= {die["special"]: {} for die in outcome["dice"] if "special" in die}
    return {
        "caption": " · ".join([entry["title"], *entries.marks(entry)]),
        "pools": [{"name": name, "dice": dice} for name, dice in pools.items()],
        "tracks": outcome["tracks"],
        "legend": [{"text": words, **look} for words, look in legend.items()],
        "verdict": outcome["verdict"],
        "title": outcome["title"],
        "meaning": outcome["meaning"],
        "likelihood": outcome["likelihood"],
    }


def beside_their_rerolls(dice: list[Json]) -> list[Json]:
    roots: list[int] = []
    for index, die in enumerate(dice):
        after = die.get("after", -1)
        roots.append(roots[after] if 0 <= after < index else index)
    return [dice[index] for index in sorted(range(len(dice)), key=roots.__getitem__)]


def _after(session: Session, entry: Json | None) -> Widget:
    if not entry:
        return group("stack", [])
    last = session.table.last if entry["n"] == session.table.tray.entry else None
    choices = last.choices if last else []
    tray = session.table.tray
    barred = last and tray.open and tray.taken and len(choices) < len(last.outcome.choices)
    return group(
        "stack",
        [
            group("choices", (_choice(entry, index, each) for index, each in enumerate(choices))),
            text(BARRED, "hint") if barred else None,
            group("choices", map(deed_button, last.sequels if last else ())),
            widget("steps", items=steps(entry)),
            *(text(note, "note") for note in entry.get("notes", ())),
            *map(advice_group, last.outcome.advice if last and tray.open else ()),
        ],
    )


def _choice(entry: Json, index: int, choice: Choice) -> Widget:
    send = request("choose", entry=entry["n"], index=index)
    style, mark = ("choice loses", "Loses the test") if choice.loses else ("choice", "")
    pressed = choice.chosen or None
    return button(choice.label, send, style, note=choice.result, mark=mark, pressed=pressed)


def steps(entry: Json) -> list[Json]:
    return [step | {"source": SOURCES.get(step["source"], "")} for step in entries.steps(entry)]


def _line(entry: Json) -> Widget:
    # Only a correction by hand has a title that leaves its notes to say what it was.
    by_hand = entry["title"].endswith("changed")
    notes = (note for note in entry.get("notes", ()) if by_hand or "→" in note)
    detail = entry["outcome"]["title"] if "outcome" in entry else "; ".join(notes)
    detail = "" if detail == entry["title"] else detail
    return widget("brief", title=entry["title"], detail=detail, undone=entry.get("undone"))
