"""The Rules tab: the table's rulings and settings, and the searchable rulebook."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules import games
from pyrules.core import Form, Game, InputError, Rule
from pyrules.core.fields import OneOf
from pyrules.core.rules import SOURCES
from pyrules.core.words import capital, listing

from .forms import Pen
from .operations import operation
from .widgets import Widget, dialog, fold, group, request, table, text, widget

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session


def page(session: Session) -> Widget:
    game, query = session.table.game, session.seat.look_up
    # Formulas can be typed at any table, so their rules follow the game's own.
    books = {each.title: each.rules.search(query) for each in (game, games.find(games.PLAIN))}
    search = widget(
        "line", label="Search the rules", value=query, live=True, send=request("look_up")
    )
    found = [
        group("rules", (group("rule", _body(rule), rule.title) for rule in rules), title)
        for title, rules in books.items()
    ]
    none = None if any(books.values()) else text("No rule has all of those words.", "hint")
    return group("rulebook", [_settings(session), group("stack", [search, *found, none])])


def _settings(session: Session) -> Widget:
    game, rulings = session.table.game, session.table.rulings
    if session.seat.players:
        rows = [(f.label, capital(f.show(getattr(rulings, n)))) for n, f in rulings.fields.items()]
        in_force = table([("Ruling", "At this table"), *rows], "House rulings") if rows else None
        return group("stack settings", [group("card", [in_force], "House rulings")])

    def controls(what: str, kind: type[Form]) -> list[Widget | None]:
        values = session.table.form(what, kind).dump()
        return Pen(request("edit", what=what)).fields(kind, values, [])

    cards = [group("card", controls("rulings", game.rulings), "House rulings")]
    if game.settings:  # Filled in once, so it need not stand ahead of the rulebook.
        title = listing(field.label for field in game.settings.fields.values())
        cards.append(fold(title, controls("settings", game.settings)))
    return group("stack settings", cards)


def _body(rule: Rule) -> list[Widget | None]:
    # A ruling's table is keyed by its values in code. Players know them by their controls.
    labels = {"false": "Off", "true": "On"}
    for field in _game(rule.id).rulings.fields.values():
        if isinstance(field, OneOf) and field.look.get("rule") is rule:
            labels = field.options
    rows = [(labels.get(first, first), *rest) for first, *rest in rule.table]
    figures = table(rows, rule.title) if rows else None
    return [text(SOURCES[rule.source], "badge"), text(rule.text), figures]


def _game(rule: str) -> Game:
    return games.find(rule.partition(".")[0])


@operation
def look_up(session: Session, *, value: str) -> None:
    session.sit(look_up=value)


@operation
def rule(_session: Session, *, rule: str) -> Json:
    if not (found := _game(rule).rules.rules.get(rule)):
        raise InputError("", "that rule is no longer in the rulebook.")
    return dialog(found.title, *_body(found))
