"""The GM's last word on a result."""

from pyrules.core import (
    BOTCH,
    FAILURE,
    IMPOSSIBLE,
    SUCCESS,
    TIE,
    Form,
    InputError,
    Outcome,
    Result,
    number,
    one_of,
    text,
)
from pyrules.core.result import Likelihood, OutcomeData
from pyrules.core.words import capital, figure

USUAL_LEVELS = {SUCCESS: 1, FAILURE: 0, BOTCH: -1, TIE: 0, IMPOSSIBLE: 0}
SAID = "dice_said"  # The value that keeps the title of the result as the dice gave it.


class Overruling(Form):
    verdict: str = one_of(
        "The GM says", {**{v: capital(v) for v in USUAL_LEVELS}, "": "The same"}, default=""
    )
    level: int | None = number("Level", -1000, 10**6, default=None, help="if it matters")
    reason: str = text("Reason", 500, default="", help="if you like")

    def check(self) -> None:
        if not self.verdict and self.level is None:
            raise InputError("verdict", "pick a verdict, or set the level.")

    def result(
        self, verdict: str | None, level: int | None, title: str, *, has_dice: bool
    ) -> Result:
        """What stands in place of the result that had this verdict, level and title."""
        if self.level is not None:
            level = self.level
        elif level is not None and self.verdict != verdict:
            # A level that can be a success's, such as a score, is worth more than the usual one.
            level = max(level, 1) if self.verdict == SUCCESS else USUAL_LEVELS[self.verdict]
        verdict = self.verdict or verdict
        shown = (
            "" if level is None or (verdict != SUCCESS and self.level is None) else figure(level)
        )
        new = f"{capital(verdict or 'result')} ({shown})" if shown else capital(verdict or "")
        reason = f": {self.reason.rstrip('.')}" if self.reason else ""
        judge = "dice" if has_dice else "rules"
        return Result(verdict, level, new, f"The GM's word{reason}. The {judge} said: {title}.")

    def over(self, dice: Outcome) -> Outcome:
        """An outcome with the same dice and steps, and the GM's verdict."""
        result = self.result(dice.verdict, dice.level, dice.title, has_dice=bool(dice.dice))
        result = result._replace(values={**dice.values, SAID: dice.title}, dice=dice.dice)
        outcome = Outcome(result, dice.steps, dice.faces, dice.action)
        outcome.against_odds = Likelihood()
        return outcome

    def over_logged(self, dice: OutcomeData) -> OutcomeData:
        """The same for a logged outcome, which may have been overruled before."""
        values = {SAID: dice["title"], **dice.get("values", {})}
        verdict, level, title, meaning, *_ = self.result(
            dice["verdict"], dice["level"], str(values[SAID]), has_dice=bool(dice["dice"])
        )
        return {
            **dice,
            "values": values,
            "verdict": verdict,
            "level": level,
            "title": title,
            "meaning": meaning,
            "likelihood": "",
        }


def standing(dice: Outcome, said: OutcomeData) -> Outcome:
    """An outcome with the same dice and steps, and the verdict of a logged one."""
    result = Result(
        said["verdict"], said["level"], said["title"], said["meaning"], dice.values, dice.dice
    )
    return Outcome(result, dice.steps, dice.faces, dice.action)
