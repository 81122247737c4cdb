"""The terms of a test: what the table's rulings make of its dice and target, before any roll."""

from __future__ import annotations

from typing import NamedTuple

from pyrules.core import FAILURE, IMPOSSIBLE, Say, quiet
from pyrules.core.words import figure, many, spelt

from . import rules
from .rules import Rulings

INCAPABLE = -3


class Terms(NamedTuple):
    dice: int
    target: int  # As rolled against.
    surcharge: int = 0  # Successes to give up.
    offer: int = 0  # Successes to be had without a roll.
    stopped: str | None = None  # The verdict, where a rule allows no roll.


def terms_of(dice: int, target: int, skill: int, rulings: Rulings, say: Say) -> Terms:
    """Apply the rulings, in their order."""
    if not dice:
        say(rules.ORDER, "With no dice there is nothing to roll.")
        return Terms(dice, target, stopped=IMPOSSIBLE)
    if rulings.incapable_fails and skill <= INCAPABLE:
        say(rules.INCAPABLE, f"A skill of {figure(skill)} is incapable: it fails without a roll.")
        return Terms(dice, target, stopped=FAILURE)
    if rulings.ten_dice and dice > 10:
        spare = dice - 10
        lowered = f"{figure(target)} − {spare} = {figure(target - spare)}"
        rule = rules.TEN_DICE if target > 10 else rules.ANY_TARGET
        say(rule, f"Only ten dice are kept, and the rest lower the target: {lowered}.")
        dice, target = 10, target - spare
    if target > 10:
        return _high_target(dice, target, rulings, say)
    if target < 2:
        return _low_target(dice, rulings, say)
    return Terms(dice, target, offer=_automatic(dice, target, rulings, say))


def _high_target(dice: int, target: int, rulings: Rulings, say: Say) -> Terms:
    over = target - 10
    if rulings.high_target == "forbid":
        say(rules.HIGH_TARGET, f"Target {target} is over 10, and this table allows no attempt.")
        return Terms(dice, target, stopped=IMPOSSIBLE)
    trades = rulings.high_target == "trade"
    price = spelt(over, "die" if trades else "success")
    give_up = f"trade away {price}" if trades else f"give up {price} as a surcharge"
    say(rules.HIGH_TARGET, f"That is {over} over 10: roll against 10, and {give_up}.")
    if dice <= over:
        left = "none to roll" if trades else "no success"
        say(rules.IMPOSSIBLE, f"With only {many(dice, 'die')}, that would leave {left}.")
        return Terms(dice, 10, stopped=IMPOSSIBLE)
    offer = _automatic(dice, target, rulings, say)
    return Terms(dice - over, 10, 0, offer) if trades else Terms(dice, 10, over, offer)


def _low_target(dice: int, rulings: Rulings, say: Say) -> Terms:
    if rulings.low_target == "automatic" and _automatic(dice, 2, rulings, quiet) <= 1:
        say(rules.LOW_TARGET, "A target under 2 offers one success, or else a roll against 2.")
        return Terms(dice, 2, offer=1)
    rule = rules.COMPARED if rulings.low_target == "automatic" else rules.LOW_TARGET
    say(rule, "A target under 2 counts as 2.")
    return Terms(dice, 2, offer=_automatic(dice, 2, rulings, say))


def _automatic(dice: int, target: int, rulings: Rulings, say: Say) -> int:
    if rulings.automatic == "none" or dice <= target:
        return 0
    offer = dice - target if rulings.automatic == "margin" else 1
    margin = f"{dice} − {target} = " if rulings.automatic == "margin" else ""
    rule, real = (rules.COMPARED, "real ") if target > 10 else (rules.AUTOMATIC, "")
    more = f"{dice} dice are more than the {real}target of {target}"
    say(rule, f"{more}, which offers {margin}{many(offer, 'success')} without a roll.")
    return offer
