"""The main buttons, with the live odds beside them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.dice import TooFewFacesError
from pyrules.core.words import percent

from . import charts
from .widgets import Widget, button, confirmed, group, request, text

if TYPE_CHECKING:
    from pyrules.core import Action, Choice, Odds

BARS = 14


def draw(action: Action, secret: bool) -> Widget:
    buttons: list[Widget | None] = []
    chances: list[Widget | None] = []
    own = None
    for index, opening in enumerate(action.openings()):
        opened = action.but(**opening.changes)
        odds = opened.odds() if opened.is_quick() else None
        buttons.append(_button(opening, index, odds, secret))
        if not own and _throws_dice(opened):
            own = button("Enter my own dice", request("roll", opening=index, own=True))
            slow = button("Work out the odds", request("slow_odds"), "quiet")
            chances = odds_widgets(odds) if odds else [slow]
    return group("stack", [group("odds", chances), group("buttons", [*buttons, own])])


def odds_widgets(odds: Odds) -> list[Widget | None]:
    return [charts.chart({"Chance": odds}, BARS), text(charts.summary(odds), "chances")]


def _button(opening: Choice, index: int, odds: Odds | None, secret: bool) -> Widget:
    label, send = opening.label, request("roll", opening=index)
    if odds and odds.verdicts and odds.total > 1:
        label += f" · {percent(odds.chance())}"
    elif odds and odds.verdicts and not odds.chance() and not opening.result:
        label += f" · {next(iter(odds.verdicts))}"
    if opening.confirm:
        send = confirmed(opening.label, opening.confirm, "Go ahead", send)
    note = ", ".join(filter(None, ["in secret" * secret, opening.result]))
    return button(label, send, "go", note=note)


def _throws_dice(action: Action) -> bool:
    try:
        action.resolve(())
    except TooFewFacesError:
        return True
    return False
