"""A character's sheet: whole on the Cast tab, and as a strip during play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import Form, Named
from pyrules.core import text as text_field
from pyrules.core.fields import Several
from pyrules.table import paste
from pyrules.table.paste import LONGEST

from . import favourites
from .cast import adders
from .forms import Pen, asker, deed_button
from .operations import gm_only, operation
from .widgets import Widget, button, dialog, errand, group, request, text, widget

if TYPE_CHECKING:
    from pyrules.core import Sheet
    from pyrules.core.errors import Json

    from .session import Session


class Pasting(Form):
    text: str = text_field(
        "Traits", LONGEST, widget="long", help="a name and a number or dots, for each trait"
    )


def strip(sheet: Sheet, *, linked: bool = False) -> Widget:
    """What to keep in view about a character. With room, each fact is `linked` to its rule."""
    facts = sheet.facts()
    links = (button(fact.text, request("rule", rule=fact.rule.id), "term") for fact in facts)
    return group(
        "strip",
        [
            *(widget("track", **track.dump()) for track in sheet.tracks()),
            group("facts row", links) if linked else text(" · ".join(map(str, facts)), "facts"),
            group("row", (deed_button(offer, "small") for offer in sheet.buttons())),
        ],
    )


def warnings(sheet: Sheet) -> list[Widget | None]:
    return [text(warning, "warning") for warning in sheet.warnings()]


def page(session: Session) -> Widget:
    if not (who := session.who):
        words = "With a cast, rolls fill in their own numbers and pay their own costs."
        if any(map(session.sees, session.table.names)):
            words = "Pick a character to see the sheet."
        return group("empty", [text(words), adders(session)], "The cast")
    sheet = session.table.sheet(who)
    cards = [*_cards(sheet), group("card", favourites.removable(session), "Favourite rolls")]
    top = [_tools(session, sheet), strip(sheet, linked=True), *warnings(sheet)]
    return group("sheet", [*top, group("cards", cards)], sheet.name)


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
