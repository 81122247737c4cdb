"""Counts the odds of rerolling only the misses, while every other die stands as it fell."""

from collections.abc import Sequence
from math import comb, floor

from pyrules.core import Dice, quiet
from pyrules.games.plain.arithmetic import Number
from pyrules.games.plain.evaluator import number
from pyrules.games.plain.mechanics import Roller

from .mechanics import Inputs, Referee, missed
from .odds import Places
from .program import names_of
from .queries import ENDS, Query, Survey

_MOST_STEPS = 20_000  # Each takes about a millionth of a second.


class PartialReroll:
    """The last reroll among the choices `taken`. `thrown` starts with the faces before it."""

    def __init__(
        self, referee: Referee, inputs: Inputs, taken: Sequence[str], thrown: Sequence[int]
    ) -> None:
        self.program = program = referee.program
        choices, dice = program.definition.choices, Dice(thrown)
        last = max(place for place, key in enumerate(taken) if choices[key].reroll)
        choice = choices[taken[last]]
        self.faces, _ = referee.after_choices(inputs, taken[:last], dice, quiet)
        self.values = referee.before_dice(inputs, taken)
        tray = referee.throw(self.values, dice, quiet, self.faces)[choice.misses_of]
        handful = referee.handful(choice.misses_of, self.values)
        self.misses = missed(choice, handful, tray)
        self.standing = [die for at, die in enumerate(tray) if at not in self.misses]
        self.queries = {choice.misses_of: Query("total")} | program.queries.get(
            choice.misses_of, {}
        )
        handful = handful._replace(dice=len(self.misses))
        self.survey = Survey(handful, list(self.queries.values()), self.values)
        self.later = {
            n: node for n, node in program.values.items() if names_of(node) & program.rolled
        }

    def is_quick(self) -> bool:
        """Whether the odds can be counted between two taps."""
        dice = sum(len(self.faces[name]) for name in self.later)
        (thrown, die), size = self.survey.handful[:2], self.survey.size()
        rows = min(size, comb(thrown + len(die) - 1, thrown))
        return size + rows * (self.program.nodes + 50 * dice) <= _MOST_STEPS

    def ways(self) -> tuple[Places, int]:
        """The ways to each outcome and level, and all the ways."""
        program, values, places = self.program, dict(self.values), Places()
        columns, weights, total = self.survey.columns()
        for weight, *row in zip(weights, *columns, strict=True):
            for (name, query), answer in zip(self.queries.items(), row, strict=True):
                values[name] = self._with_standing(query, answer)
            for name, node in self.later.items():
                roller = Roller(Dice(self.faces[name]), quiet, values)
                values[name] = number(roller.thrown(node) if self.faces[name] else node, values)
            holds = (number(condition, values) for condition in program.conditions.values())
            place = next((at for at, met in enumerate(holds) if met), len(program.conditions))
            levels, level = places.setdefault(place, {}), floor(number(program.level, values))
            levels[level] = levels.get(level, 0) + weight
        return places, total

    def _with_standing(self, query: Query, answer: Number) -> Number:
        """The answer for all the dice, from that for the rerolled ones."""
        faces = [die.face for die in self.standing]
        if query.kind in ENDS:
            return query.answer([answer, *faces], self.values)
        if query.kind == "count":
            return answer + query.answer(faces, self.values)
        return answer + sum(die.worth for die in self.standing)
