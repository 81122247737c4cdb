"""The one action of plain dice: roll what a formula says."""

from __future__ import annotations

from functools import cached_property

from pyrules.core import Action, Choice, Dice, Odds, Result, Say, text

from . import chances, effort, rules, wording
from .formula import Formula
from .parsing import MOST_CHARACTERS, parse
from .throwing import throw


class Roll(Action):
    """Roll a formula such as 2d6+3, 4d6kh3, 3d6! or 5d10>=6f1."""

    formula: str = text("Formula", MOST_CHARACTERS, start="2d6+3", rule=rules.DICE)

    @cached_property
    def parsed(self) -> Formula:
        return parse(self.formula)

    def check(self) -> None:
        _ = self.parsed  # Reading it is what refuses a bad one.

    def play(self, dice: Dice, say: Say) -> Result:
        return throw(self.parsed, dice, say)

    def count(self) -> Odds:
        _, handfuls, constant, _ = self.parsed
        return Odds.judged(chances.totals(handfuls), lambda total: (None, total + constant))

    def effort(self) -> float:
        return effort.seconds(self.parsed.handfuls)

    def preview(self) -> str:
        return wording.meaning(self.parsed)

    def openings(self) -> list[Choice]:
        formula = self.formula.partition("#")[0].strip()
        return [Choice(f"Roll {formula}" if len(formula) <= 20 else "Roll the formula", {})]
