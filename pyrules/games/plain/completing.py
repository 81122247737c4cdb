"""Counts what no cut can: results that endless rolls of any length can give.

They are differences, comparisons and remainders, and dice whose number is an endless roll. The
rolls are counted as far as settles their tails, and the rest is summed up as a quotient.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor, gcd, inf, lcm, log2
from typing import cast

from pyrules.core.action import SLOWEST_ODDS
from pyrules.core.odds import quotients
from pyrules.core.odds.counting import Tallies
from pyrules.core.odds.polynomials import Polynomial
from pyrules.core.odds.quotients import Quotient
from pyrules.core.odds.tails import Ends, Factor, NoTailError, Tail, summed

from . import pools
from .arithmetic import Number, Ways
from .handful import Handful
from .shape import MOST_BITS, Completion, Shape, handful_shape
from .spans import Span, hull
from .tails import ends_of, handful_tail, values_of

_SIGNS = range(-1, 2)
_LONGEST_RULE = 500  # Of dice whose number is an endless roll.


def operation(symbol: str, operands: Sequence[Shape], cut: Shape, margin: int) -> Shape:
    """The shape of an operation when it is completed; or `cut` if it cannot be at this margin."""
    left, right = operands
    with suppress(NoTailError):
        grain = lcm(left.grain, right.grain)
        bits, first = left.bits + right.bits, _ends(left, grain)
        if symbol == "%":
            cycles = [((0, -1), (abs(int(n * grain)) or 1, 1)) for n in values_of(right)]
            seconds, sizes = zip(
                *(quotients.effort_modulo(first, [c], 0) for c in cycles), strict=True
            )
            how = Completion((first,), grain, range(0), sum(seconds))
            return _completed(cut._replace(doubts=()), operands, how, bits + sum(sizes))
        second = _ends(right, grain)
        ends = summed([first, second.scaled(1 if symbol == "+" else -1)])
        whole, (low, high), cuts = cut._replace(doubts=()), cut.likely, _SIGNS
        if symbol == "+":
            if high - low == inf:
                return cut
            low, high = floor(low) - margin, ceil(high) + margin
            cuts = range(low * grain, high * grain + 1)
            whole = cut._replace(
                doubts=(Span(-inf, low), Span(high, inf)),
                terms=len(cuts),
                source=ends.scaled(Fraction(1, grain)),
            )
        time, bits = quotients.effort_to_list(ends, cuts, bits)
        return _completed(whole, operands, Completion((first, second), grain, cuts, time), bits)
    return cut


def _ends(shape: Shape, grain: int) -> Ends:
    """The ends of a roll times `grain`. Raises `NoTailError` unless its count settles them."""
    ends = Ends(*(Tail(factors, floor(at)) for factors, at in ends_of(shape).scaled(grain)))
    low, high = quotients.needed(ends)
    if not grain or any(a * grain <= high and low <= b * grain for a, b in shape.doubts):
        raise NoTailError
    return ends


def _completed(shape: Shape, parts: Sequence[Shape], how: Completion, bits: float) -> Shape:
    if how.seconds > SLOWEST_ODDS or bits > MOST_BITS:
        raise NoTailError
    seconds = how.seconds + sum(part.seconds for part in parts)
    return shape._replace(bits=bits, seconds=seconds, completion=how)


def is_finite(part: Ways, ends: Ends, grain: int) -> bool:
    """Whether a part of a roll has no values in its tails."""
    return all(-ends.down.start <= value * grain <= ends.up.start for value in part)


def added(left: Ways, right: Ways, sign: int, how: Completion) -> tuple[Ways, int]:
    """The ways to each `left` + `sign` × `right`, and what they have been multiplied by."""
    first, second = _settled(left, how), _settled(right, how, 1, sign)
    return _divided(quotients.listed(quotients.added(first, second), how.cuts), how.grain)


def remainders(left: Ways, divisor: Number, how: Completion) -> tuple[Ways, int]:
    """The ways to values that leave the same remainders, and what they have been multiplied by."""
    cycle = abs(int(divisor * how.grain)) or 1
    return _divided(quotients.remainders(_settled(left, how), cycle), how.grain)


def _settled(ways: Ways, how: Completion, place: int = 0, sign: int = 1) -> Quotient:
    whole = {sign * int(value * how.grain): n for value, n in ways.items()}
    return quotients.settled(whole, how.ends[place].scaled(sign))


def _divided(tallies: Tallies, grain: int) -> tuple[Ways, int]:
    if grain == 1:
        return cast("Ways", tallies.ways), tallies.total
    return {Fraction(value, grain): n for value, n in tallies.ways.items()}, tallies.total


def pool(count: Shape, one: Handful, margin: int) -> Shape | None:
    """The shape of an endless `count` of dice like `one`, if it can be completed at this margin."""
    explodes_once = one.explosion and one.explosion.extent == "one die"
    if count.bounds.low < 0 or one.unique or explodes_once:
        return None
    with suppress(NoTailError):
        ends = _ends(count, 1)
        if one.scoring.keeps:
            return _kept_pool(count, ends, one)
        likely = Span(0, handful_shape(one._replace(dice=int(count.likely.high)), 0).likely.high)
        each, total = _die(one, ends)
        tail, cut = quotients.repeated_tail(ends.up, each, total), int(likely.high) + margin
        if any(len(factor) < 2 for factor in tail.factors):
            return None
        whole = Ends(tail, Tail((), 0))
        bits = count.bits + ends.up.last() * log2(total)
        seconds, bits = quotients.effort_to_list(whole, range(cut + 1), bits)
        seconds += ends.up.last() * tail.last() * len(each.top) * 1e-7
        shape = Shape(Span(0, inf), likely, (Span(cut, inf),), cut + 1, source=whole)
        return _completed(shape, [count], Completion((ends,), 1, range(cut + 1), seconds), bits)
    return None


def _die(one: Handful, count: Ends) -> tuple[Quotient, int]:
    """One die that adds nothing below 0, and its total. Raises `NoTailError` for any other."""
    shape = handful_shape(one, 0)
    tail = handful_tail(one) if shape.doubts else Tail((), cast("int", shape.bounds.high))
    if shape.bounds.low < 0 or tail.last() * count.up.degree() > _LONGEST_RULE:
        raise NoTailError
    ways, total, _, _ = pools.tallies(one, max(int(tail.last()) + 1, shape.cut))
    top, ends = quotients.settled(ways, Ends(tail, Tail((), 0)))
    common = gcd(total, *top.values())
    return Quotient({at: n // common for at, n in top.items()}, ends), total // common


def _kept_pool(count: Shape, ends: Ends, one: Handful) -> Shape:
    rule = _keeping_rule(one)
    most = handful_shape(one._replace(dice=len(rule)), 0)
    bounds = hull([Span(0, 0), most.bounds])
    seconds, bits = quotients.effort_modulo(ends, rule, count.bits + most.bits)
    how = Completion((ends,), 1, range(0), seconds + len(rule) * most.seconds)
    return _completed(Shape(bounds, bounds, (), most.terms + 1), [count], how, bits)


def _keeping_rule(one: Handful) -> list[Factor]:
    """What the chance of any kept sum follows, as the number of dice grows.

    All but a few of the dice must stay at or below a face, or at or above it.
    """
    keeps, throws = one.scoring.keeps, pools.throws_of(one)
    near = sum(keep.number for keep in keeps)
    if one.explosion or one.scoring.only_drops() or near * len(one.die) > _LONGEST_RULE:
        raise NoTailError
    from_lowest = next(keep.highest for keep in keeps if not keep.drops)
    shares = accumulate(n for _, n in sorted(throws.stops.items(), reverse=not from_lowest))
    return [((0, -share), (1, throws.total)) for share in (0, *shares) for _ in range(near or 1)]


def counts(count: Ways, one: Handful, how: Completion) -> Tallies:
    """Ways to a few numbers of dice that stand in for all, where only some dice are kept."""
    return quotients.stand_ins(_settled(count, how), _keeping_rule(one))


def sums(count: Ways, one: Handful, how: Completion) -> tuple[Polynomial, int]:
    """The ways to each sum of an endless `count` of dice, and what they have been multiplied by."""
    found = quotients.repeated(_settled(count, how), *_die(one, how.ends[0]), how.cuts[-1])
    return found.ways, found.total
