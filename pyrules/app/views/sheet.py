"""The Cast tab: a character's whole sheet, or the paste that would change it."""

from pyrules.app.pasting import KEY, Pasting
from pyrules.app.protocol.commands.cast import DeleteCharacter, Direct
from pyrules.app.protocol.commands.sheets import CopyLayout, EditSheet, Paste, PasteCharacter
from pyrules.app.protocol.commands.tables import ShareCharacter
from pyrules.app.protocol.widgets import Button, Group, Widget
from pyrules.app.seat import Seat
from pyrules.app.views import named_rolls, paste, status
from pyrules.app.views.build import button, group, text
from pyrules.app.views.cast import adders
from pyrules.app.views.controls import asker
from pyrules.app.views.sheet_cards import Cards, Drawn
from pyrules.core import Sheet
from pyrules.core.sheet import QUICK
from pyrules.table.state import State


def page(seat: Seat) -> Widget:
    pasting, key = seat.recall(KEY, Pasting), (seat.table.edition, seat.who)
    if pasting.rows and pasting.who == seat.who:
        return seat.memo(KEY, (key, pasting), lambda: paste.review(pasting, pasting.before(seat)))
    if seat.who != QUICK:
        drawn: Drawn = seat.memo("rows", seat.who, dict)
        return seat.memo("sheet", key, lambda: sheet(seat.table, seat.who, _tools(seat), drawn))
    words = "With a cast, rolls fill in their own numbers and pay their own costs."
    if seat.table.names:
        words = "Pick a character to see the sheet."
    return group("empty", [text(words), adders(seat), _paste_button(seat, "quiet")], "The cast")


def sheet(table: State, who: str, tools: list[Widget | None], drawn: Drawn | None = None) -> Group:
    """A character's cards, under `tools`. `drawn` keeps unchanged rows between calls."""
    character = table.sheet(who)
    cards = Cards(character, {} if drawn is None else drawn)
    small = [
        *cards.sections(long=False),
        *cards.fields(traits=False),
        *cards.lists(rated=False),
        group("card rolls", named_rolls.listed(table, who), "Named rolls"),
    ]
    # What a tap can add or take away stands below the dots, so that no dot moves under a finger.
    items = [
        group("row tools", tools),
        group("band", cards.fields(traits=True)),
        cards.counters(),
        *cards.lists(rated=True),
        *cards.sections(long=True),
        group("columns", small),
        group("row tools", cards.adders()),
        *status.warnings(character),
        _standing(character),
        cards.notes(),
    ]
    return group("sheet", items, character.name)


def _standing(character: Sheet) -> Group:
    """The strip that is in view during play, less the counters, which have a card."""
    items = status.strip(character, linked=True)["items"]
    rest = (each for each in items if each["type"] != "fold" and each.get("style") != "counters")
    return group("strip", rest)


def _paste_button(seat: Seat, style: str) -> Button | None:
    if seat.role.kind not in PasteCharacter.seats:
        return None
    return asker("Paste a character", PasteCharacter(who=seat.who), ["traits", "name"], style)


def _tools(seat: Seat) -> list[Widget | None]:
    who, is_hidden = seat.who, seat.who in seat.table.concealed
    rename = EditSheet(who=who, path=["name"], value=seat.table.names[who])
    tools: list[Widget | None] = [
        asker("Rename", rename, {"value": Sheet.fields["name"]}, "small"),
        asker("Paste traits", Paste(who=who), ["traits"], "small"),
        button("Share", ShareCharacter(who=who), "small"),
        button("Print", ShareCharacter(who=who, to="print"), "small"),
    ]
    if seat.role.kind in CopyLayout.seats:
        tools.append(asker("Copy layout", CopyLayout(who=who), ["name"], "small"))
    tools.append(_paste_button(seat, "small"))
    if seat.is_gm:
        label = "Reveal to players" if is_hidden else "Hide from players"
        tools.append(button(label, Direct(who=who, to="whole" if is_hidden else "hidden"), "small"))
        tools.append(button("Delete", DeleteCharacter(who=who), "small danger"))
    return tools
