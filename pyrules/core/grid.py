"""An action's chance of success over a range of pools and difficulties."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from pyrules.core.action import Action
from pyrules.core.errors import InputError
from pyrules.core.forms.fields import Number
from pyrules.core.odds.counting import Tallies
from pyrules.core.odds.odds import SUCCESS, Judgement
from pyrules.core.odds.polynomials import pack
from pyrules.core.words import percent

MOST_TRIED = 64  # A longer scale is searched by halves, and taken to run one way.


def chance_cell(action: Action) -> tuple[str, Fraction]:
    """An action's chance of success, as text and as a number."""
    chance = action.odds().chance()
    return percent(chance), chance


def pool_chances(one: Tallies, judge: Callable[[int], Judgement], pools: range) -> list[Fraction]:
    """The chance of success for each of `pools`, where a high enough sum of dice succeeds."""
    low, width = min(one.ways), (one.total ** pools[-1]).bit_length() + 1
    sums = range(min(low, 0) * pools[-1], max(*one.ways, 0) * pools[-1] + 1)
    least = sums.start + bisect_left(sums, True, key=lambda tally: judge(tally)[0] == SUCCESS)
    die, packed, total, chances = pack(one.ways, low, width), 1, 1, []
    # Only sums that could still fail are followed; and modulo all 1s, packed ways add up.
    followed, ones = (1 << (least - sums.start) * width) - 1, (1 << width) - 1
    bits, step, sides = least * width, low * width, one.total
    for _ in range(1, pools.stop):
        packed, total, bits = packed * die & followed, total * sides, bits - step
        failing = packed & (1 << bits) - 1 if bits > 0 else 0
        chances.append(Fraction(total - failing % ones, total))
    return chances[pools.start - 1 :: pools.step]


class Grid(NamedTuple):
    """Two inputs of `action`, and the values of each that a GM plans with."""

    action: type[Action]
    down: str
    rows: range
    across: str
    columns: range
    title: str = "Chance of success"
    cell: Callable[[Action], tuple[str, Fraction]] = chance_cell  # Its text, and how good it is.
    # An action's chances down all the rows at once, or None where there is no such quick way.
    column: Callable[[Any, range], list[Fraction] | None] | None = None

    def describe(self) -> dict[str, str]:
        axes = {"down": self.down, "across": self.across}
        return {"title": self.title, "action": self.action.key(), **axes}

    def at(self, row: int, column: int) -> Action:
        """The action that the shorthand `row@column` stands for."""
        return self.action.load({self.down: row, self.across: column})

    def actions(self, base: Action) -> list[list[Action]]:
        """`base` at every row and column."""
        return [
            [base.but(**{self.down: row, self.across: column}) for column in self.columns]
            for row in self.rows
        ]

    def chances(self, base: Action) -> list[list[Fraction]]:
        """The chance of success of `base` at every row and column."""
        columns = [self._column(base.but(**{self.across: column})) for column in self.columns]
        return [list(row) for row in zip(*columns, strict=True)]

    def _column(self, base: Action) -> list[Fraction]:
        if self.column and (chances := self.column(base, self.rows)):
            return chances
        return [base.but(**{self.down: row}).odds().chance() for row in self.rows]

    def cells(self, base: Action) -> list[list[tuple[str, Fraction]]]:
        """Every `cell`, as a heat map shows it."""
        if self.cell is chance_cell:
            return [[(percent(chance), chance) for chance in row] for row in self.chances(base)]
        return [[self.cell(action) for action in row] for row in self.actions(base)]

    def closest(self, base: Action, wanted: Fraction) -> tuple[int, Fraction]:
        """The difficulty that brings `base` nearest to the `wanted` chance, and that chance.

        It may be any that the game allows. Among equals it is the nearest to the map's columns.
        """
        field = self.action.fields[self.across]
        scale = range(field.low, field.high + 1) if isinstance(field, Number) else self.columns
        chances: dict[int, Fraction] = {}

        def chance(column: int) -> Fraction:
            with suppress(InputError):  # The rules may forbid some difficulties.
                chances[column] = base.but(**{self.across: column}).odds().chance()
            return chances.get(column, Fraction())

        first, last = self.columns[0], self.columns[-1]
        tried: Iterable[int] = scale
        if len(scale) > MOST_TRIED:
            rising = scale if chance(scale[0]) < chance(scale[-1]) else scale[::-1]
            found = bisect_left(rising, wanted, key=chance)
            tried = [first, last, *rising[max(found - 1, 0) : found + 1]]
        for column in tried:
            chance(column)
        best = min(
            chances,
            key=lambda c: (abs(chances[c] - wanted), max(first - c, c - last, 0), c),
            default=first,
        )
        return best, base.but(**{self.across: best}).odds().chance()
