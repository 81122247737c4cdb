"""Counts a game's odds for one set of inputs, by following its plan."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, repeat
from math import floor
from operator import and_, or_
from typing import NamedTuple, cast

from pyrules.games.plain.arithmetic import OPERATIONS, Number, Ways, for_many
from pyrules.games.plain.counter import combined, completed, counted
from pyrules.games.plain.evaluator import Values, number, reduced
from pyrules.games.plain.handful import Handful
from pyrules.games.plain.shape import Completion
from pyrules.games.plain.spans import Span
from pyrules.games.plain.tree import Node

from .plan import FIRST, Apply, Join, Merge, Plan
from .queries import Survey

Row = tuple[Number, ...]
Places = dict[int, dict[int, int]]
"""By an outcome's place, the ways to each level. Rolls that fit none come after the last."""

_OPERATIONS = OPERATIONS | {"and": and_, "or": or_}  # A plan joins only ones and zeros.


class Completed(NamedTuple):
    """How to make a join that no cut can count."""

    how: Completion
    gathered: dict[int, Span]  # The endless columns that it keeps, and where each is to end.


class Start:
    """A plan's constants and dice, worked out for one set of inputs."""

    def __init__(self, plan: Plan, values: Values) -> None:
        self.plan = plan
        self.constants = dict(plan.numbers)
        for slot, formula in plan.formulas.items():
            self.constants[slot] = number(formula, values)
        self.dice: list[Survey | Node] = []
        for node, queries, _ in plan.sources:
            dice = reduced(node, values)
            self.dice.append(Survey(cast("Handful", dice), queries, values) if queries else dice)


class Count:
    """One run of a plan: its tables, as columns of values with a weight for each row."""

    def __init__(self, start: Start, margin: int, joins: Mapping[Join, Completed]) -> None:
        self.joins = joins
        self.plan, self.constants = start.plan, dict(start.constants)
        self.columns: dict[int, Sequence[Number]] = {}
        self.weights: dict[int, Sequence[int]] = {}  # Of each table's rows.
        self.total = 1
        for (_, _, slots), dice in zip(self.plan.sources, start.dice, strict=True):
            if isinstance(dice, Survey):
                columns, weights, total = dice.columns()
            else:
                ways, total = counted(dice, margin)
                columns, weights = [list(ways)], list(ways.values())
            self.columns.update(zip(slots, columns, strict=True))
            self.weights[slots[0]] = weights
            self.total *= total

    def ways(self) -> Places:
        """Take the plan's steps, and count the rows that are left."""
        plan = self.plan
        for step in plan.steps:
            if type(step) is Apply:
                self._apply(step)
            elif type(step) is Join:
                self._join(step)
        table = plan.tables.get(plan.outcome, plan.tables.get(plan.level))
        places: Places = {}
        outcomes, levels = self._columns((plan.outcome, plan.level))
        weights = [1] if table is None else self.weights[table]
        # Rounding turns the truth of a comparison into a number.
        for place, level, weight in zip(
            cast("Iterable[int]", outcomes), map(floor, levels), weights, strict=False
        ):
            if place in places:
                ways = places[place]
                ways[level] = ways[level] + weight if level in ways else weight
            else:
                places[place] = {level: weight}
        return places

    def _columns(self, slots: Sequence[int]) -> list[Iterable[Number]]:
        columns, constants = self.columns, self.constants
        return [columns[slot] if slot in columns else repeat(constants[slot]) for slot in slots]

    def _apply(self, step: Apply) -> None:
        operands = self._columns(step.operands)
        results: Iterator[Number]
        if step.symbol == FIRST:
            results = map(tuple.index, zip(*operands, strict=False), repeat(1))
        elif step.symbol in ("*", "//"):
            each = (self.columns.get(slot) or [self.constants[slot]] for slot in step.operands)
            results = map(for_many(step.symbol, *each), *operands)
        else:
            results = map(_OPERATIONS[step.symbol], *operands)
        if step.table >= 0:
            self.columns[step.slot] = list(results)
        else:
            self.constants[step.slot] = next(results)

    def _keys(self, kept: Merge) -> Iterable[Row]:
        return zip(*self._columns(kept.slots), strict=False) if kept.slots else repeat(())

    def _rows(self, kept: Merge) -> dict[Row, int]:
        rows: dict[Row, int] = {}
        for row, weight in zip(self._keys(kept), self.weights[kept.table], strict=False):
            rows[row] = rows[row] + weight if row in rows else weight
        return rows

    def _store(self, kept: Merge, rows: dict[Row, int]) -> None:
        self.columns.update(zip(kept.slots, zip(*rows, strict=True), strict=True))
        self.weights[kept.table] = list(rows.values())

    def _groups(self, kept: Merge, column: Sequence[Number]) -> dict[Row, Ways]:
        """For each row of the kept columns, the ways to each value in `column`."""
        groups: dict[Row, Ways] = {}
        rows = zip(self._keys(kept), column, self.weights[kept.table], strict=False)
        for row, value, weight in rows:
            ways = groups.get(row) or groups.setdefault(row, {})
            ways[value] = ways[value] + weight if value in ways else weight
        return groups

    def _join(self, step: Join) -> None:
        left, right, using = step
        both = Merge(left.table, left.slots + right.slots)
        if not using:
            others = self._rows(right).items()
            rows = self._rows(left).items()
            self._store(both, {a + b: x * y for a, x in rows for b, y in others})
            return
        operands = [[self.columns[slot] for slot in each.operands] for each in using]
        digits = _Digits(operands)
        completion = self.joins.get(step) if self.joins else None
        for slot, ends in completion.gathered.items() if completion else ():
            self.columns[slot] = list(map(ends.nearest, self.columns[slot]))
        lefts, rights = self._groups(left, digits.packed(0)), self._groups(right, digits.packed(1))
        pairs = list(product(lefts.values(), rights.values()))
        if completion:
            found, scale = completed(using[0].symbol, pairs, completion.how)
            self.total *= scale
        else:
            found = [combined(using[0].symbol, own, other) for own, other in pairs]
        keys: list[Row] = []
        results: list[Number] = []
        weights: list[int] = []
        for (row, other_row), ways in zip(product(lefts, rights), found, strict=True):
            keys += [row + other_row] * len(ways)
            results += ways
            weights += ways.values()
        self.columns.update(zip(both.slots, zip(*keys, strict=True), strict=True))
        self.columns.update(
            zip((each.slot for each in using), digits.unpacked(results), strict=True)
        )
        self.weights[left.table] = weights


class _Digits:
    """Writes several columns as the digits of one, so that one sum adds them all."""

    def __init__(self, pairs: list[list[Sequence[Number]]]) -> None:
        self.first, *self.others = pairs
        self.lows = [[min(column) for column in pair] for pair in self.others]
        self.bases = [
            sum(map(max, pair)) - sum(lows) + 1
            for pair, lows in zip(self.others, self.lows, strict=True)
        ]

    def packed(self, side: int) -> Sequence[Number]:
        column = self.first[side]
        for pair, lows, base in zip(self.others, self.lows, self.bases, strict=True):
            column = [a * base + b - lows[side] for a, b in zip(column, pair[side], strict=True)]
        return column

    def unpacked(self, sums: Sequence[Number]) -> list[Sequence[Number]]:
        columns: list[Sequence[Number]] = []
        for lows, base in zip(self.lows[::-1], self.bases[::-1], strict=True):
            low = sum(lows)
            columns.insert(0, [each % base + low for each in sums])
            sums = [each // base for each in sums]
        return [sums, *columns]
