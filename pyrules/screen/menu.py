"""The table menu: other games and tables, backups, and the end of a game session."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules import games
from pyrules.core import Form, Named, one_of
from pyrules.core import text as text_field
from pyrules.table.links import LARGEST

from . import carrying
from .forms import Pen, asker
from .operations import gm_only, operation
from .widgets import (
    Widget,
    button,
    confirmed,
    dialog,
    errand,
    fold,
    group,
    opener,
    request,
    text,
    widget,
)

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session


class Pasted(Form):
    link: str = text_field("Link", 4 * LARGEST, widget="long")


@operation
def menu(session: Session, *, shelf: list[Json], slot: int) -> Json:
    """`shelf` has the label of each stored table, and `slot` says which is open."""
    export = button("Export this table", request("export_table"))
    if session.seat.players:
        return dialog("This table", text("Only what players may see is exported.", "hint"), export)
    every = [games.find(name) for name in games.names()]
    titles = {game.name: game.title for game in every}
    tiles = (
        button(game.title, errand("play", game=game.name), "tile", note=game.summary, hue=game.hue)
        for game in every
    )
    head = session.table.head
    ending = "Anything that lasts only for a game session is lost. This can be undone."
    this = [
        asker("Rename", Named, {"name": head.name}, ["name"], request("rename_table")),
        button(
            "End session", confirmed("End the session?", ending, "End it", request("end_session"))
        ),
        export,
        button("Delete this table", errand("delete"), "danger"),
    ]
    data = [
        button("Back up every table", errand("backup")),
        widget("file", label="Import a file"),
        asker("Paste a link", Pasted, Pasted.start(), ["link"], request("preview", shelf=shelf)),
    ]
    tables = [_table(label, titles, slot) for label in shelf if not label.get("deleted")]
    return dialog(
        "Games and tables",
        group("tiles", tiles),
        group("menu", [*tables, _new_table(titles, head.game)], "Your tables"),
        fold("Deleted tables", (_deleted(label) for label in shelf if label.get("deleted"))),
        group("menu", this, head.name),
        group("menu", data, "Keep and move your tables"),
        widget("about"),
    )


def _table(label: Json, titles: dict[str, str], slot: int) -> Widget:
    name, where = str(label.get("name")), label.get("slot")
    note = "could not be read" if label.get("broken") else titles.get(str(label.get("game")))
    send = errand("open", slot=where)
    return button(name, send, note=None if note == name else note, pressed=where == slot)


def _new_table(titles: dict[str, str], game: str) -> Widget:
    pen = Pen({})
    fields = [
        pen.field(Named.fields["name"], "", ["name"]),
        pen.field(one_of("Game", titles), game, ["game"]),
    ]
    send = request("new", inputs={"name": "", "game": game})
    ask = widget("ask", fields=fields, label="Start the table", send=send)
    return opener("New table", dialog("New table", ask), "quiet")


def _deleted(label: Json) -> Widget:
    name, slot = label.get("name"), label.get("slot")
    question = f"{name} will be erased from this device. This cannot be undone."
    erase = confirmed("Erase for good?", question, "Erase it", errand("erase", slot=slot))
    restore = button(f"Restore {name}", errand("open", slot=slot))
    return group("removable", [restore, button(f"Erase {name} for good", erase, "remove")])


@operation
def rename_table(session: Session, *, inputs: Json) -> None:
    gm_only(session)
    session.table.rename(Named.load(inputs).name)


@operation
def end_session(session: Session) -> Json:
    gm_only(session)
    session.table.end_session()
    carrying.after_session(session)
    return dialog(
        "The session has ended",
        text("Your tables are only on this device. A backup is one file that holds them all."),
        button("Back up every table", errand("backup"), "primary"),
    )
