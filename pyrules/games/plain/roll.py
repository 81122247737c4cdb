"""The one action of plain dice: roll what a formula says."""

from __future__ import annotations

from pyrules.core import Action, Choice, Dice, Judgement, Odds, Result, Say, text

from . import chances, effort, rules, wording
from .formula import Formula
from .parsing import MOST_CHARACTERS, parse
from .throwing import throw


class Roll(Action):
    """Roll a formula such as 2d6+3, 4d6kh3, 3d6! or 5d10>=6f1."""

    formula: str = text("Formula", MOST_CHARACTERS, start="2d6+3", rule=rules.DICE)

    def check(self) -> None:
        vars(self)["_parsed"] = parse(self.formula)

    @property
    def parsed(self) -> Formula:
        parsed: Formula = vars(self)["_parsed"]
        return parsed

    def play(self, dice: Dice, say: Say) -> Result:
        return throw(self.parsed, dice, say)

    def count_odds(self) -> Odds:
        _, handfuls, constant, _ = self.parsed
        sums, total, open_ended, exact = chances.totals(handfuls)
        ways: dict[Judgement, int] = {(None, each + constant): n for each, n in sums.items()}
        return Odds(ways, total, open_ended=open_ended, exact=exact)

    def effort(self) -> float:
        return effort.seconds(self.parsed.handfuls)

    def caption(self) -> str:
        return self.formula

    def preview(self) -> str:
        return wording.meaning(self.parsed)

    def openings(self) -> list[Choice]:
        formula = self.formula.partition("#")[0].strip()
        return [Choice(f"Roll {formula}" if len(formula) <= 20 else "Roll the formula", {})]
