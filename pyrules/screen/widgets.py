"""The few general widgets that the page can draw. A control carries the request that it sends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.words import capital

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from pyrules.core import InputError
    from pyrules.core.errors import Json

Widget = dict[str, object]

# Fields of our own requests, which would mean nothing to a player.
_UNNAMED = ("", "who", "undo", "redo", "choice", "path", "inputs", "log", "fight", "cast", "view")


def widget(kind: str, **parts: object) -> Widget:
    return {"is": kind} | {name: part for name, part in parts.items() if part not in (None, "")}


def group(style: str, items: Iterable[Widget | None], title: str = "", **parts: object) -> Widget:
    shown = [item for item in items if item and item.get("items") != []]
    return widget("group", style=style, title=title, items=shown, **parts)


def fold(title: str, items: Iterable[Widget | None]) -> Widget:
    """A group that is one tap away."""
    return group("", items, title) | {"is": "fold"}


def text(words: str, style: str = "") -> Widget | None:
    return widget("text", text=words, style=style) if words else None


def button(label: str, send: Json, style: str = "", **parts: object) -> Widget:
    return widget("button", label=label, send=send, style=style, **parts)


def request(op: str, **arguments: object) -> Json:
    """What a control sends to Python."""
    return {"op": op, **arguments}


def errand(name: str, **arguments: object) -> Json:
    """What a control asks of the page itself, which alone can reach storage and the printer."""
    return {"errand": name, **arguments}


def dialog(title: str, *items: Widget | None) -> Json:
    return {"dialog": group("stack", items, title)}


def opener(label: str, opens: Json, style: str = "", **parts: object) -> Widget:
    """A button that shows a dialog."""
    return button(label, errand("show", **opens), style, **parts)


def confirmed(title: str, question: str, label: str, send: Json) -> Json:
    """What a control sends to put a question before `send`."""
    return errand("show", **dialog(title, text(question), button(label, send, "primary")))


def table(rows: Sequence[Sequence[str]], caption: str) -> Widget:
    """The first row is the header."""
    return widget("table", rows=[list(row) for row in rows], caption=caption)


def in_plain_words(error: InputError) -> str:
    """An error as a player reads it: "Attacker, pool: ..." for `attacker.pool`."""
    if error.field in _UNNAMED:
        return capital(error.cause)
    names = (str(int(n) + 1) if n.isdecimal() else n for n in error.field.split("."))
    return f"{capital(', '.join(names).replace('_', ' '))}: {error.cause}"
