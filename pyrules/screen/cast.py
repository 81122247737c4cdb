"""The cast: the list of characters, adding to it, and the turn order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import MOST_DICE, InputError, Named, flag, number

from .forms import asker, deed_button, with_real_dice
from .operations import gm_only, operation
from .widgets import Widget, button, dialog, group, request, widget

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session


class Npc(Named):
    pool: int = number("Pool", 0, MOST_DICE, default=4)
    hidden: bool = flag("Hidden from the players", default=True)


class EvenNpc(Npc):
    """For a game without pools."""

    pool: int = number("Every trait", 0, MOST_DICE, default=1)


def rail(session: Session) -> Json:
    table, players = session.table, session.seat.players
    key = (table.names, table.hidden, players)
    tracker = table.records.get("tracker")
    return {
        "people": session.memo("people", key, lambda: _people(session)),
        "adders": session.memo("adders", (not table.names, players), lambda: adders(session)),
        "turns": session.memo("turns", (*key, tracker), lambda: _turns(session)),
    }


def _people(session: Session) -> list[Json]:
    return [
        {"id": who, "name": name, "hidden": who in session.table.hidden}
        for who, name in session.table.names.items()
        if session.sees(who)
    ]


def adders(session: Session) -> Widget:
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
        return group("turns", [widget("order", items=places)], tracker.heading())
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
