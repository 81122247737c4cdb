"""Something that a game can judge. A game's actions subclass `Action`."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from pyrules.core.dice import Dice
from pyrules.core.errors import InputError, Json, LimitError
from pyrules.core.fields import text
from pyrules.core.form import Form
from pyrules.core.odds import BOTCH, FAILURE, SUCCESS, Odds
from pyrules.core.outcome import Advice, Choice, Outcome, Result
from pyrules.core.rules import Say, Step, quiet
from pyrules.core.words import figure, percent

if TYPE_CHECKING:
    from collections.abc import Sequence
    from random import Random

MOST_DICE = 100
MOST_ROLLS = 20
MOST_DIFFICULTY = 30

SLOWEST_ODDS = 1.0  # Seconds, by `Action.effort`.
QUICK_ODDS = 0.02


class Option(NamedTuple):
    """One value that a field can take just now."""

    value: object
    label: str
    note: str = ""
    allowed: bool = True
    on: bool | None = None  # For one of several switches, whose field has a line for each flipped.


class Action(Form):
    __test__: ClassVar[bool] = False  # Many actions are called Test; pytest must pass them by.

    who: str = text("Name", default="", hidden=True, help="who acts, for the explanation")
    traits: str = text("Traits", 1000, default="", hidden=True, help="where the numbers come from")

    # What a game writes.

    def play(self, dice: Dice, say: Say) -> Result:
        """Apply the rules: take faces from `dice`, and `say` each step."""
        raise NotImplementedError

    def count_odds(self) -> Odds:
        """Count every way that the dice can fall. This default suits an action without dice."""
        result = self.play(Dice(), quiet)
        return Odds({(result.verdict, result.level): 1})

    def effort(self) -> float:
        """About how many seconds `count_odds` would take, worked out without counting."""
        return 0.0

    def openings(self) -> list[Choice]:
        """The ways to set the action going: the page's main buttons."""
        return [Choice("Roll", {})]

    def caption(self) -> str:
        """A few words that tell this roll from others in the log."""
        return self.traits

    def preview(self) -> str:
        """What the action means, in words, for when its inputs do not make that plain."""
        return self.caption() if self.traits else ""

    def options(self, name: str) -> list[Option] | None:
        """The values to offer for a field, where they depend on the other inputs."""
        return None

    def advice(self) -> list[Advice]:
        """Numbers for the decisions that come before the roll."""
        return []

    def choices(self, outcome: Outcome) -> list[Choice]:
        """What the player may do after the roll."""
        return []

    def review(self, outcome: Outcome) -> list[Advice]:
        """Numbers for the decisions that come after the roll."""
        return []

    def likelihood(self, outcome: Outcome, odds: Odds) -> str:
        """One line on how likely such a result was."""
        verb = {SUCCESS: "succeeds", FAILURE: "fails", BOTCH: "botches"}.get(outcome.verdict or "")
        line = f"This roll {verb} {percent(odds.chance(outcome.verdict or ''))} of the time"
        if outcome.verdict == FAILURE and (botches := odds.chance(BOTCH)):
            return f"{line}, and botches a further {percent(botches)}."
        if (level := outcome.level) is None or outcome.verdict in (FAILURE, BOTCH):
            return f"{line}." if verb else ""
        as_good = odds.chance_of_level(lambda other: other >= level) or odds.chance_of_rest()
        reaches = f"reaches {figure(level)} or more {percent(as_good)} of the time."
        if not verb:
            return f"This roll {reaches}"
        return f"{line}." if as_good == odds.chance() else f"{line}, and {reaches}"

    def carried(self, outcome: Outcome) -> Json:
        """The inputs that an outcome changes for the next roll, where no sheet keeps them."""
        return {}

    def unaided(self) -> Self:
        """This action without the later choices that its odds take for granted."""
        return self

    # What a user calls.

    def resolve(self, faces: Sequence[int] | None = None, *, rng: Random | None = None) -> Outcome:
        """Roll and judge; or judge real `faces`. With both, `rng` rolls what `faces` lacks."""
        return self.resolve_with(Dice.of(faces, rng))

    def resolve_with(self, dice: Dice) -> Outcome:
        steps: list[Step] = []
        try:
            result = self.play(dice, lambda rule, text: steps.append(Step(rule, text)))
        except InputError:
            dice.refuse_too_few()  # Any other complaint may be about a stand-in face.
            raise
        dice.refuse_too_few()
        dice.refuse_too_many()
        return Outcome(*result, tuple(steps), tuple(dice.faces), self)

    def odds(self) -> Odds:
        if self.effort() > SLOWEST_ODDS:
            raise LimitError(
                "inputs",
                "these odds would take more than about a second to count, which is the limit. "
                "The roll itself still works.",
            )
        return self.count_odds()

    def is_quick(self) -> bool:
        """Whether the odds can be counted between two taps."""
        return self.effort() <= QUICK_ODDS

    def under(self, rulings: Form) -> Self:
        """This action under a table's rulings, unless it has rulings of its own."""
        field = self.fields.get("rulings")
        follows = field and vars(self)["rulings"] is field.default and field.default != rulings
        return self.but(rulings=rulings) if follows else self

    def dump(self) -> Json:
        """The inputs that differ from their defaults."""
        values = vars(self)
        return {n: f.dump(values[n]) for n, f in self.fields.items() if values[n] != f.default}

    @classmethod
    def start(cls) -> Json:
        return {name: value for name, value in super().start().items() if name != "rulings"}

    @classmethod
    def describe(cls) -> list[Json]:
        inputs = [field for field in super().describe() if field["name"] != "rulings"]
        return sorted(inputs, key=lambda field: field["name"] in Action.fields)
