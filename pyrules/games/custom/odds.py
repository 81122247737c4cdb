"""Counts a game's odds for one set of inputs, by following its plan."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import and_, or_
from typing import NamedTuple, TypeAlias, cast

from pyrules.games.plain.arithmetic import OPERATIONS, Number, Ways, for_many
from pyrules.games.plain.counter import combined, completed, counted
from pyrules.games.plain.evaluator import Values, number, reduced
from pyrules.games.plain.handful import Handful
from pyrules.games.plain.odds import faces_in
from pyrules.games.plain.reach import Reach
from pyrules.games.plain.shape import Completion
from pyrules.games.plain.spans import Span
from pyrules.games.plain.tree import Node

from .plan import FIRST, Apply, Join, Merge, Plan
from .queries import Survey

Row = tuple[Number, ...]
Column: TypeAlias = "Collection[Number] | repeat[Number]"  # A constant repeats without end.
Columns = dict[int, Column]  # By slot.
Weights = dict[int, Collection[int]]  # By table, the ways to each of its rows.
Places = dict[Number, dict[int, int]]
"""By an outcome's place, the ways to each level. Rolls that fit none come after the last."""

_OPERATIONS = OPERATIONS | {"and": and_, "or": or_}  # A plan joins only ones and zeros.

# Up to these sizes, the odds take little longer than an estimate would.
_FEW_ROWS, _FEW_CELLS = 400, 150_000


class Completed(NamedTuple):
    """How to make a join that no cut can count."""

    how: Completion
    gathered: dict[int, Span]  # The endless columns that it keeps, and where each is to end.


class Start(NamedTuple):
    """A plan's constants and dice, worked out for one set of inputs, and how to count them."""

    plan: Plan
    constants: dict[int, Number]
    dice: list[tuple[tuple[int, ...], Survey | Node]]  # Each comes after the slots that it fills.
    is_small: bool  # It has no explosions, and needs no estimate to set the fields below.
    reach: Reach = Reach()
    leads: Mapping[int, int] = {}  # By table: what its dice add to the margin.
    joins: Mapping[Join, Completed] = {}


def start_of(plan: Plan, values: Values) -> Start:
    constants, cells = {**plan.numbers}, plan.row_cost
    for slot, formula in plan.formulas.items():
        constants[slot] = number(formula, values)
    sources = []
    for node, queries, slots in plan.sources:
        dice: Survey | Node = reduced(node, values)
        if queries:
            dice = Survey(cast("Handful", dice), queries, values)
        sources.append((slots, dice))
        rows = dice.size() if type(dice) is Survey else faces_in(dice)
        cells *= rows if rows <= _FEW_ROWS else 0
    return Start(plan, constants, sources, 0 < cells <= _FEW_CELLS)


def count(start: Start) -> tuple[Places, int]:
    """Take the plan's steps. Returns the ways to each outcome and level, and all the ways."""
    plan, constants, sources, _, reach, leads, joins = start
    columns: Columns = {}
    weights: Weights = {-1: (1,)}
    total = 1
    for slot, value in constants.items():
        columns[slot] = repeat(value)
    for slots, dice in sources:
        table = slots[0]
        if type(dice) is Survey:
            answers, weights[table], each = dice.columns()
            for place, slot in enumerate(slots):
                columns[slot] = answers[place]
        else:
            ways, each = counted(dice, reach.margin + leads.get(table, 0))
            columns[table], weights[table] = ways, ways.values()
        total *= each
    for step in plan.steps:
        if type(step) is Apply:
            _apply(columns, step)
        elif step.using:
            total *= _combine(columns, weights, step, joins.get(step) if joins else None)
        else:
            _pair(columns, weights, step)
    places: Places = {}
    rows = columns[plan.outcome], columns[plan.level], weights[plan.last_table]
    for outcome, value, weight in zip(*rows, strict=False):
        level = value // 1  # This turns the truth of a comparison into a number.
        if outcome in places:
            levels = places[outcome]
            levels[level] = levels[level] + weight if level in levels else weight
        else:
            places[outcome] = {level: weight}
    return places, total


def _apply(columns: Columns, step: Apply) -> None:
    slot, symbol, slots, table = step
    operands = map(columns.__getitem__, slots)
    results: Iterator[Number]
    if symbol == FIRST:
        results = map(tuple.index, zip(*operands, strict=False), repeat(True))
    elif symbol in ("*", "//"):
        results = map(
            for_many(symbol, _values(columns[slots[0]]), _values(columns[slots[1]])), *operands
        )
    else:
        results = map(_OPERATIONS[symbol], *operands)
    columns[slot] = [*results] if table >= 0 else repeat(next(results))


def _values(column: Column) -> Collection[Number]:
    return [next(column)] if isinstance(column, repeat) else column


def _groups(
    columns: Columns, weights: Weights, kept: Merge, column: Iterable[Number]
) -> dict[Row, Ways]:
    """For each row of the kept columns, the ways to each value in `column`."""
    table, slots = kept
    groups: dict[Row, Ways] = {}
    keys = zip(*map(columns.__getitem__, slots), strict=True) if slots else repeat(())
    for row, value, weight in zip(keys, column, weights[table], strict=False):
        if row in groups:
            ways = groups[row]
            ways[value] = ways[value] + weight if value in ways else weight
        else:
            groups[row] = {value: weight}
    return groups


def _pair(columns: Columns, weights: Weights, step: Join) -> None:
    """Make a join that lists every pair of rows."""
    left, right, _ = step
    if sum(weights[right.table]) == 1:  # It has no dice this time, and so only one row.
        for slot in right.slots:
            columns[slot] = [*columns[slot]] * len(weights[left.table])
        return
    lefts, rights = (_groups(columns, weights, kept, repeat(0)) for kept in (left, right))
    rows = {a + b: x[0] * y[0] for a, x in lefts.items() for b, y in rights.items()}
    columns.update(zip(left.slots + right.slots, zip(*rows, strict=True), strict=True))
    weights[left.table] = rows.values()


def _combine(columns: Columns, weights: Weights, step: Join, completion: Completed | None) -> int:
    """Make a join with its operations. Returns what all the ways have been multiplied by."""
    left, right, using = step
    slot, symbol, (own, other), _ = using[0]
    digits = _Digits(using, columns) if len(using) > 1 else None
    firsts, seconds = digits.packed if digits else (columns[own], columns[other])
    for kept, ends in completion.gathered.items() if completion else ():
        columns[kept] = list(map(ends.nearest, columns[kept]))
    lefts = _groups(columns, weights, left, firsts)
    rights = _groups(columns, weights, right, seconds)
    pairs = {a + b: (x, y) for a, x in lefts.items() for b, y in rights.items()}
    if completion:
        found, scale = completed(symbol, list(pairs.values()), completion.how)
    else:
        found, scale = [combined(symbol, x, y) for x, y in pairs.values()], 1
    results: list[Number] = []
    products: list[int] = []
    for ways in found:
        results += ways
        products += ways.values()
    for place, kept in enumerate(left.slots + right.slots):
        column: list[Number] = []
        for row, ways in zip(pairs, found, strict=True):
            column += [row[place]] * len(ways)
        columns[kept] = column
    columns.update(digits.unpacked(results) if digits else {slot: results})
    weights[left.table] = products
    return scale


class _Digits:
    """Writes the operands of several sums as the digits of one, so that it adds them all."""

    def __init__(self, sums: Sequence[Apply], columns: Columns) -> None:
        self.first = sums[0].slot
        self.digits: list[tuple[int, Number, Number]] = []  # Each one's slot, base and least value.
        left, right = map(columns.__getitem__, sums[0].operands)
        for each in sums[1:]:
            own, other = map(columns.__getitem__, each.operands)
            low = min(own) + min(other)
            base = max(own) + max(other) - low + 1
            left = [a * base + b - low for a, b in zip(left, own, strict=True)]
            right = [a * base + b for a, b in zip(right, other, strict=True)]
            self.digits.append((each.slot, base, low))
        self.packed = left, right

    def unpacked(self, sums: list[Number]) -> dict[int, list[Number]]:
        """The column of each sum's slot."""
        columns = {}
        for slot, base, low in reversed(self.digits):
            columns[slot] = [each % base + low for each in sums]
            sums = [each // base for each in sums]
        columns[self.first] = sums
        return columns
