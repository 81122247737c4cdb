"""Counts the ways in which a tree with no names or labels can reach each value."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import partial, reduce
from itertools import accumulate
from math import floor, lcm, prod
from typing import NamedTuple, cast

from pyrules.core.odds import polynomials
from pyrules.core.odds.counting import regrouped
from pyrules.core.odds.polynomials import Polynomial, add_to

from . import pools
from .arithmetic import COMPARISONS, OPERATIONS, Number, Ways, for_many
from .handful import Handful
from .modifiers import handful_of, scoring_of
from .ranking import Kind, ranked
from .reach import completed_pool, completed_sizes, independent, members, shape_of, useful_margin
from .shape import Completion, handful_shape
from .tree import Group, Node, Operation, Pool


class Counted(NamedTuple):
    """How many of `total` equally likely ways give each value."""

    ways: Ways
    total: int


def counted(node: Node, margin: int) -> Counted:
    """Raises `InputError` if some roll has no value, as when it divides by zero."""
    if type(node) is Handful:
        if node.explosion and (opposite := pools.rising_opposite(node)):
            return counted(Operation("negative", (opposite,)), margin)
        cut = handful_shape(node, margin).cut if node.explosion else 0
        sums = pools.tallies(node, cut)
        return Counted(cast("Ways", sums.ways), sums.total)
    if type(node) is Operation:
        return _operation(node, margin)
    if type(node) is Pool:
        return _pool(node, margin)
    if type(node) is Group:
        return _group(node, margin)
    assert not isinstance(node, tuple)
    return Counted({node: 1}, 1)


def simplified(node: Operation) -> Operation:
    """The same operation, with no fraction where it would be rounded down at once."""
    first = node.operands[0]
    if node.symbol == "floor" and type(first) is Operation and first.symbol == "/":
        return Operation("//", first.operands)
    return node


def _operation(node: Operation, margin: int) -> Counted:
    symbol, (first, *others) = simplified(node)
    ways, total = counted(first, margin)
    if symbol == "if":
        holding = total - ways.get(0, 0)
        branches = zip((holding, total - holding), others, strict=True)
        return _mixed((weight, counted(branch, margin)) for weight, branch in branches if weight)
    if not others:
        return Counted(regrouped(ways, OPERATIONS[symbol]), total)
    shape = shape_of(first, margin) if margin else None
    for other in others:
        more, each = counted(other, margin)
        shape = shape and independent(symbol, [shape, shape_of(other, margin)], margin)
        if shape and shape.completion:
            ways, scale = _completed(symbol, ways, more, shape.completion)
            total *= each * scale
        else:
            ways, total = combined(symbol, ways, more), total * each
    return Counted(ways, total)


def completed(
    symbol: str, pairs: Sequence[tuple[Ways, Ways]], how: Completion
) -> tuple[list[Ways], int]:
    """`combined` for each pair of parts of two rolls, and what all ways have been multiplied by."""
    found = [_completed(symbol, left, right, how) for left, right in pairs]
    common = lcm(*(scale for _, scale in found))
    return [{at: n * (common // scale) for at, n in ways.items()} for ways, scale in found], common


def _completed(symbol: str, left: Ways, right: Ways, how: Completion) -> tuple[Ways, int]:
    from . import completing  # Few formulas need it.

    for ways, ends, is_part in zip((left, right), how.ends, how.in_parts, strict=False):
        if is_part and completing.is_finite(ways, ends, how.grain):
            return combined(symbol, left, right), 1
    if symbol != "%":
        ways, scale = completing.added(left, right, 1 if symbol == "+" else -1, how)
        return ways if symbol == "+" else combined(symbol, ways, {0: 1}), scale
    cases = []
    for divisor, weight in right.items():
        ways, scale = completing.remainders(left, divisor, how)
        cases.append((weight, Counted(combined(symbol, ways, {divisor: 1}), scale)))
    ways, total = _mixed(cases)
    return ways, total // sum(right.values())


def combined(symbol: str, left: Ways, right: Ways) -> Ways:
    """The ways to each result of an operation on two independent values."""
    if symbol == "+":
        return _added(left, right)
    if symbol in COMPARISONS:
        holding = sum(ways_holding(symbol, left, right).values())
        failing = sum(left.values()) * sum(right.values()) - holding
        return {value: ways for value, ways in ((0, failing), (1, holding)) if ways}
    found: Ways = {}
    if symbol in ("min", "max"):
        lefts = rights = 0
        for value in sorted(left.keys() | right.keys(), reverse=symbol == "min"):
            ways = 0
            if value in right:
                ways, rights = right[value] * lefts, rights + right[value]
            if value in left:
                ways, lefts = ways + left[value] * rights, lefts + left[value]
            if ways:
                found[value] = ways
        return found
    operation = for_many(symbol, left, right)
    for other_value, other_ways in right.items():
        for own_value, own_ways in left.items():
            value = operation(own_value, other_value)
            found[value] = found.get(value, 0) + own_ways * other_ways
    return found


def _added(left: Ways, right: Ways) -> Ways:
    left, right = (left, right) if len(left) >= len(right) else (right, left)
    if len(right) == 1:
        [(bonus, times)] = right.items()
        return {value + bonus: ways * times for value, ways in left.items()}
    if _is_dense(left, right):
        return cast("Ways", polynomials.times(cast("Polynomial", left), cast("Polynomial", right)))
    found: Ways = {}
    for bonus, times in right.items():
        add_to(found, left, times, bonus)
    return found


def _is_dense(left: Ways, right: Ways) -> bool:
    """Whether the sums are whole numbers with few gaps, which polynomials add faster."""
    if (
        len(left) * len(right) <= polynomials.FEW_PRODUCTS
        or type(sum(left) + sum(right)) is not int
    ):
        return False
    return max(left) - min(left) + max(right) - min(right) < 8 * (len(left) + len(right))


def ways_holding(symbol: str, left: Ways, right: Ways) -> Ways:
    """For each value on the left, the ways to have it and for the comparison to hold."""
    values, holds = sorted(right), COMPARISONS[symbol]
    below = [0, *accumulate(map(right.__getitem__, values))]
    over, equal, under = holds(1, 0), holds(0, 0), holds(0, 1)
    found = {}
    for value, ways in left.items():
        fewer, same = below[bisect_left(values, value)], right.get(value, 0)
        found[value] = ways * (over * fewer + equal * same + under * (below[-1] - fewer - same))
    return found


def _mixed(cases: Iterable[tuple[int, Counted]]) -> Counted:
    """One of several cases, each with its ways to come about."""
    cases, found = list(cases), Ways()
    common = lcm(*(case.total for _, case in cases))
    for weight, (ways, total) in cases:
        add_to(found, ways, weight * (common // total), 0)
    return Counted(found, common * sum(weight for weight, _ in cases))


def _pool(pool: Pool, margin: int) -> Counted:
    if shape := completed_pool(pool, margin):
        return _completed_pool(pool, margin, cast("Completion", shape.completion))
    dice: Iterable[tuple[Number | range, int]]
    if isinstance(pool.sides, range):
        dice = [(pool.sides, 1)]
    else:
        dice = regrouped(counted(pool.sides, useful_margin(pool.sides, margin)).ways, floor).items()
    if completed_sizes(pool, margin):
        return _mixed((ways, _pool(pool._replace(sides=sides), margin)) for sides, ways in dice)
    counts = regrouped(counted(pool.dice, useful_margin(pool.dice, margin)).ways, floor)
    return _mixed(
        (count_ways * die_ways, counted(handful_of(count, sides, pool.modifiers), margin))
        for count, count_ways in counts.items()
        for sides, die_ways in dice
    )


def _completed_pool(pool: Pool, margin: int, how: Completion) -> Counted:
    from . import completing  # Few formulas need it.

    count, total = counted(Operation("floor", (pool.dice,)), margin)
    one = handful_of(1, cast("Number | range", pool.sides), pool.modifiers)
    if not one.scoring.keeps:
        sums, scale = completing.sums(count, one, how)
        return Counted(cast("Ways", sums), total * scale)
    counts = completing.counts(count, one, how).ways.items()
    ways, total = _mixed((n, counted(one._replace(dice=dice), 0)) for dice, n in counts)
    return Counted({value: n for value, n in ways.items() if n}, total)


def _group(group: Group, margin: int) -> Counted:
    scoring = scoring_of(group.modifiers)
    kinds = [Kind(counted(item, margin).ways, count) for item, count in members(group).items()]
    total = prod(kind.total() for kind in kinds)
    if scoring.keeps:
        places = scoring.kept(sum(kind.dice for kind in kinds))
        return Counted(ranked(kinds, places, scoring.worth), total)
    worths = (regrouped(dict(kind.ways), scoring.worth) for kind in kinds for _ in range(kind.dice))
    return Counted(reduce(partial(combined, "+"), worths), total)
