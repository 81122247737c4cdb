"""The table menu: other games and tables, backups, and the end of a game session."""

import time
from collections import Counter

from pyrules import games
from pyrules.app.protocol.commands.cast import ShowDeleted
from pyrules.app.protocol.commands.making import OpenEditor
from pyrules.app.protocol.commands.navigation import Select
from pyrules.app.protocol.commands.tables import EditTable, ExportPublicTable, Manage, Preview
from pyrules.app.protocol.requests import Label
from pyrules.app.protocol.widgets import Button, Group, Slot
from pyrules.app.seat import Seat
from pyrules.app.views import cast
from pyrules.app.views.build import button, confirmation, dialog, fold, group, text
from pyrules.app.views.controls import asker
from pyrules.app.views.story import end_session_button
from pyrules.core import Named, one_of
from pyrules.games.made import MADE, DataGame
from pyrules.table.state import State


def menu(seat: Seat) -> Group:
    """The menu's dialog. A player's has only the export."""
    if not seat.is_gm:
        export = button("Export this table", ExportPublicTable())
        return dialog("This table", text("Only what players may see is exported.", "hint"), export)
    shelf, head = seat.device.shelf, seat.table.head
    titles = {name: games.cover(name).title for name in games.names()}
    notes = _notes(shelf, {MADE: "a made game"} | titles)
    if seat.table.game.name == MADE:
        titles[MADE] = seat.table.game.title
    tables = [
        _open_button(label["name"], label, notes) for label in shelf if not label.get("deleted")
    ]
    asked = {"name": Named.fields["name"], "game": one_of("Game", titles)}
    new = asker("New table", Manage(task="new", game=seat.table.game.name), asked, "quiet")
    data: list[Button | Slot] = [
        button("Back up every table", Manage(task="backup")),
        Slot(type="slot", name="file"),
        asker("Paste a link", Preview(), ["link"]),
    ]
    return dialog(
        "Games and tables",
        *_games(seat),
        group("menu", [*tables, new], "Your tables"),
        fold("Deleted tables", (_deleted(label, notes) for label in shelf if label.get("deleted"))),
        Slot(type="slot", name="seats"),
        group("menu", _this_table(seat), head.name),
        fold("Sheets off stage", [group("menu", _off_stage(seat.table))]),
        group("menu", data, "Keep and move your tables"),
        Slot(type="slot", name="about"),
    )


def _games(seat: Seat) -> list[Group]:
    """Our games and any add-ons; then what serves for any other game."""
    starters = list(filter(games.is_starter, games.names()))
    first = (name for name in games.names() if name not in (games.PLAIN, *starters))
    more = dialog(
        "Starter games",
        group("tiles games", map(_tile, starters)),
        text("To change one, open a table of it and choose “Edit this game”.", "hint"),
    )
    making = "Edit this game" if isinstance(seat.table.game, DataGame) else "Make a game"
    others = [
        button(
            games.cover(games.PLAIN).title,
            Manage(task="play", game=games.PLAIN),
            note="any formula, such as 2d6+3",
        ),
        button("Starter games", more, note="2d6, d20, d100, Fudge dice and more"),
        button(making, OpenEditor(), note="dice, outcomes and a sheet, with no code"),
    ]
    return [group("tiles games", map(_tile, first)), group("menu", others, "Any other game")]


def _tile(name: str) -> Button:
    title, summary, hue = games.cover(name)
    return button(title, Manage(task="play", game=name), "tile", note=summary, hue=hue)


def _notes(shelf: list[Label], titles: dict[str, str]) -> dict[int, str]:
    """What tells each stored table from the others, by slot."""
    names, notes = Counter(label["name"] for label in shelf), {}
    for label in shelf:
        used = time.strftime("%d %b %Y, %H:%M", time.localtime(label["opened"] / 1000))
        game = "could not be read" if label.get("broken") else titles.get(label["game"], "")
        number = f"no. {label['slot']}" if names[label["name"]] > 1 else ""
        told = [game if game != label["name"] else "", used, number]
        notes[label["slot"]] = " · ".join(filter(None, told))
    return notes


def _open_button(words: str, label: Label, notes: dict[int, str]) -> Button:
    slot, is_open = label["slot"], label.get("current", False) and not label.get("deleted")
    return button(words, Manage(task="open", slot=slot), note=notes[slot], pressed=is_open)


def _deleted(label: Label, notes: dict[int, str]) -> Group:
    name, erase = label["name"], Manage(task="erase", slot=label["slot"])
    question = f"{name} will be erased from this device. This cannot be undone."
    asks = confirmation("Erase for good?", question, "Erase it", erase)
    restore = _open_button(f"Restore {name}", label, notes)
    return group("removable", [restore, button(f"Erase {name} for good", asks, "remove")])


def _off_stage(table: State) -> list[Button]:
    """These characters are not in the list of the cast."""
    return [
        button(table.names[who], Select(who=who, sheet=True), note=name)
        for name, members in cast.off_stage(table).items()
        for who in members
    ]


def _this_table(seat: Seat) -> list[Button]:
    slot = next((label["slot"] for label in seat.device.shelf if label.get("current")), 0)
    rename = EditTable(record="table", path=["name"], value=seat.table.head.name)
    return [
        asker("Rename", rename, {"value": Named.fields["name"]}),
        end_session_button(),
        button("Export this table", Manage(task="export", slot=slot), note="with its secrets"),
        button("Export for the players", ExportPublicTable()),
        button("Deleted characters", ShowDeleted()),
        button("Delete this table", Manage(task="delete", slot=slot), "danger"),
    ]
