"""An action's chance of success over a range of pools and difficulties."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pyrules.core.words import percent

if TYPE_CHECKING:
    from collections.abc import Callable
    from fractions import Fraction

    from pyrules.core.action import Action


def chance_cell(action: Action) -> tuple[str, Fraction]:
    chance = action.odds().chance()
    return percent(chance), chance


class Grid(NamedTuple):
    """Two inputs of `action`, and the values of each that a GM plans with."""

    action: type[Action]
    down: str
    rows: range
    across: str
    columns: range
    title: str = "Chance of success"
    cell: Callable[[Action], tuple[str, Fraction]] = chance_cell  # Its text, and how good it is.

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
        return [[action.odds().chance() for action in row] for row in self.actions(base)]

    def closest(self, base: Action, wanted: Fraction) -> tuple[int, Fraction]:
        """The difficulty that brings `base` nearest to the `wanted` chance, and that chance."""
        chances = {c: base.but(**{self.across: c}).odds().chance() for c in self.columns}
        return min(chances.items(), key=lambda item: abs(item[1] - wanted))
