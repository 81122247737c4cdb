"""A character's named rolls: their buttons, their list, and the form that saves one."""

from contextlib import suppress

from pyrules.app.protocol.commands.play import (
    ChangeFavourite,
    DropFavourite,
    KeepFavourite,
    RecallFavourite,
)
from pyrules.app.protocol.widgets import Button, Group
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Picks
from pyrules.app.views.build import button, dialog, group
from pyrules.app.views.controls import ask, asker
from pyrules.core import Action, InputError, Option, Sheet
from pyrules.core.forms.rows import find
from pyrules.core.words import percent
from pyrules.table import Favourite, Terms
from pyrules.table.state import State

MOST_WITH_CHANCES = 12  # More would take longer than a frame to count.


def buttons(picks: Picks) -> Group:
    seat, table, who = picks.seat, picks.table, picks.who
    kept = table.favourites(who)
    # A roll may draw on any record, such as its target's sheet or the turn order.
    actions = picks.memo(
        "actions", table.edition, lambda: [_action(seat, who, f) for f in kept[:MOST_WITH_CHANCES]]
    )
    chances = picks.memo("chances", actions, lambda: [*map(_chance, actions)])
    shown = [_recall(who, each, "small named") for each in kept]
    for each, chance in zip(shown, chances, strict=False):
        each["note"] = chance
    for each, favourite in zip(shown, kept, strict=True):
        each["style"] += " in-hand" if favourite.name == picks.terms.name else ""
    return group("named-rolls", shown)


def _action(seat: Seat, who: str, favourite: Favourite) -> Action | None:
    """None if it needs a target first, or numbers that the seat does not know."""
    with suppress(InputError):
        picks = Picks.of(seat, who, favourite)
        return None if picks.unknown else picks.action()
    return None


def _chance(action: Action | None) -> str:
    with suppress(InputError):
        if action and action.is_quick() and (odds := action.odds()).verdicts and odds.total > 1:
            return percent(odds.chance())
    return ""


def _recall(who: str, favourite: Favourite, style: str = "") -> Button:
    return button(f"★ {favourite.name}", RecallFavourite(who=who, name=favourite.name), style)


def listed(table: State, who: str) -> list[Group]:
    """Each with what it costs, and the buttons that change or remove it."""
    rows = []
    for kept in table.favourites(who):
        change = ChangeFavourite(who=who, name=kept.name, to=kept.name)
        ways = dialog(
            kept.name, ask("Rename", change, ["to"]), button("Move up", change.but(up=True))
        )
        drop = DropFavourite(who=who, name=kept.name)
        recall: Button = {**_recall(who, kept), "note": in_words(kept.terms, table.sheet(who))}
        tools = [
            button(f"Change {kept.name}", ways, "more"),
            button(f"Remove {kept.name}", drop, "remove"),
        ]
        rows.append(group("removable", [recall, *tools]))
    return rows


def in_words(terms: Terms, sheet: Sheet) -> str:
    """As in "Costs 1 Ammunition. Then 2d6, as damage to Health." """
    counter = find(sheet.spendable(), terms.pays)
    verb = "Adds" if counter and counter.rises else "Costs"
    cost = f"{verb} {terms.amount or 1} {counter.name}." if counter else ""
    then = f"Then {terms.then}" + (f", as damage to {terms.marks}." if terms.marks else ".")
    return " ".join(words for words, applies in ((cost, counter), (then, terms.then)) if applies)


def saver(picks: Picks, payers: list[Option]) -> Button:
    """`payers` are the counters from which the roll could be paid."""
    terms = picks.terms
    asked = ["name", *(("pays", "amount") if payers else ()), "then", "marks"]
    keep = KeepFavourite(who=picks.who, kind=picks.kind, revision=picks.stored.revision)
    keep = keep.but(**{name: getattr(terms, name) for name in asked})
    options = {"pays": [Option("", "Nothing"), *payers]}
    return asker("Save as a named roll", keep, asked, "small", options=options)
