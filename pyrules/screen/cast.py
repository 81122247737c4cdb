"""The cast: the list of characters, the turn order, and the Cast tab's sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import MOST_DICE, InputError, Named, flag, number
from pyrules.core import text as text_field
from pyrules.core.fields import Several
from pyrules.core.form import Form
from pyrules.table import paste
from pyrules.table.paste import LONGEST

from .desk import strip
from .forms import Pen, asker, deed_button, with_real_dice
from .operations import gm_only, operation
from .widgets import Widget, button, dialog, errand, group, request, text, widget

if TYPE_CHECKING:
    from pyrules.core import Sheet
    from pyrules.core.errors import Json

    from .session import Session


class Npc(Named):
    pool: int = number("Pool", 0, MOST_DICE, default=4)
    hidden: bool = flag("Hidden from the players", default=True)


class EvenNpc(Npc):
    """For a game without pools."""

    pool: int = number("Pool", 0, MOST_DICE, default=1, help="the rating of every trait")


class Pasting(Form):
    text: str = text_field(
        "Traits", LONGEST, widget="long", help="a name and a number or dots, for each trait"
    )


def rail(session: Session) -> Json:
    table, players = session.table, session.seat.players
    key = (table.names, table.hidden, players)
    tracker = table.records.get("tracker")
    return {
        "people": session.memo("people", key, lambda: _people(session)),
        "adders": session.memo("adders", (not table.names, players), lambda: _adders(session)),
        "turns": session.memo("turns", (*key, tracker), lambda: _turns(session)),
    }


def _people(session: Session) -> list[Json]:
    return [
        {"id": who, "name": name, "hidden": who in session.table.hidden}
        for who, name in session.table.names.items()
        if session.sees(who)
    ]


def _adders(session: Session) -> Widget:
    table, gm = session.table, not session.seat.players
    samples = gm and not table.names and table.game.samples()
    form = Npc if "pool" in table.game.sheet.fields else EvenNpc
    npc = asker("Add NPC", form, form.start(), form.fields, request("add_npc"), "quiet")
    return group(
        "adders",
        [
            asker("Add character", Named, Named.start(), ["name"], request("add"), "quiet"),
            npc if gm and table.game.moves else None,
            button("Add sample cast", request("add_samples"), "quiet") if samples else None,
        ],
    )


def _turns(session: Session) -> Widget | None:
    table, gm = session.table, not session.seat.players
    tracker = table.tracker if gm else table.public_tracker
    if not tracker or not table.names:
        return None
    places = [
        {"name": table.names[place.who], **place._asdict()}
        for place in tracker.places()
        if place.who in table.names
    ]
    if not gm:
        return group("turns", [widget("order", items=places)], "Turn order")
    first, *others = tracker.buttons()
    order = widget("order", items=places, send=request("offers"))
    items = [deed_button(first, "primary" * bool(places)), with_real_dice(first, "quiet"), order]
    return group(
        "turns", items + [deed_button(each, "quiet") for each in others], tracker.heading()
    )


@operation
def offers(session: Session, *, who: str) -> Json:
    gm_only(session)
    name, tracker = session.table.sheet(who).name, session.table.tracker
    offered = tracker.offers(who) if tracker else []
    buttons = (draw(offer) for offer in offered for draw in (deed_button, with_real_dice))
    return dialog(name, group("menu", buttons))


def page(session: Session) -> Widget:
    if not (who := session.who):
        hint = (
            "Pick a character to see the sheet."
            if any(map(session.sees, session.table.names))
            else ""
        )
        words = "With a cast, rolls fill in their own numbers and pay their own costs."
        return group("empty", [text(hint or words), _adders(session)], "The cast")
    sheet = session.table.sheet(who)
    favourites = [
        group(
            "removable",
            [
                button(f"★ {each.name}", request("recall_favourite", name=each.name)),
                button(f"Remove {each.name}", request("drop_favourite", name=each.name), "remove"),
            ],
        )
        for each in session.table.favourites(who)
        if not session.seat.players or session.table.is_safe(each)
    ]
    cards = [*_cards(sheet), group("card", favourites, "Favourite rolls")]
    return group("sheet", [_tools(session, sheet), strip(sheet), group("cards", cards)], sheet.name)


def _tools(session: Session, sheet: Sheet) -> Widget:
    hidden = sheet.id in session.table.hidden
    tools = [
        asker(
            "Rename", Named, {"name": sheet.name}, ["name"], request("rename_character"), "small"
        ),
        asker("Paste traits", Pasting, Pasting.start(), ["text"], request("paste"), "small"),
        button("Share", request("share", what="character"), "small"),
        button("Print", errand("print"), "small"),
    ]
    if not session.seat.players:
        label = "Reveal to players" if hidden else "Hide from players"
        tools.append(button(label, request("hide", hidden=not hidden), "small"))
        tools.append(button("Delete", request("delete_character"), "small danger"))
    return group("row tools", tools)


def _cards(sheet: Sheet) -> list[Widget]:
    pen, values = Pen(request("edit", what="sheet", who=sheet.id)), sheet.dump()
    cards: dict[str, list[Widget | None]] = {}
    # Lists and notes take the whole width, so they come after the numbers.
    fields = sorted(
        sheet.fields.items(), key=lambda f: (f[0] == "notes", isinstance(f[1], Several))
    )
    for name, field in fields:
        if name != "name" and not field.look.get("hidden"):
            heading = (
                field.label if isinstance(field, Several) else field.look.get("group", "Traits")
            )
            control = pen.field(field, values[name], [name])
            if control and heading == field.label:
                control = control | {"title": "", "unlabelled": True}
            cards.setdefault(heading, []).append(control)
    return [group("card", controls, heading) for heading, controls in cards.items()]


@operation
def add(session: Session, *, inputs: Json) -> None:
    sheet = session.table.add(session.table.game.sheet(name=Named.load(inputs).name))
    session.sit(who=sheet.id, tab="cast", entering={})


@operation
def add_npc(session: Session, *, inputs: Json) -> None:
    gm_only(session)
    npc = Npc.load(inputs)
    sheet = session.table.add(session.table.game.sheet.npc(npc.name, npc.pool), hidden=npc.hidden)
    session.sit(who=sheet.id, entering={})


@operation
def add_samples(session: Session) -> None:
    if not session.table.game.samples():
        raise InputError("cast", "this game has no sample cast.")
    session.sit(who=session.table.add_samples()[0].id, entering={})


@operation
def rename_character(session: Session, *, inputs: Json) -> None:
    session.table.save(session.table.sheet(session.who).but(name=Named.load(inputs).name))


@operation
def hide(session: Session, *, hidden: bool) -> None:
    gm_only(session)
    session.table.hide(session.who, hidden=hidden)


@operation
def delete_character(session: Session) -> Json:
    gm_only(session)
    name = session.table.sheet(session.who).name
    session.table.remove(session.who)
    return {"notice": {"text": f"{name} is deleted. Undo brings them back."}}


@operation
def paste_(session: Session, *, inputs: Json) -> Json:
    pasted = paste(session.table.sheet(session.who), Pasting.load(inputs).text)
    session.table.save(pasted.sheet)
    return dialog(
        "What was pasted",
        group("stack", [text(", ".join(pasted.understood))], "Set on the sheet"),
        group("stack", (text(line, "warning") for line in pasted.unread), "Not understood"),
    )
