"""Works out how the chances of a roll go on past any cut, where they follow a fixed rule."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import inf, lcm

from pyrules.core.odds.polynomials import add_to
from pyrules.core.odds.quotients import Factor, Tail

from . import endless, pools
from .handful import Handful
from .modifiers import handful_of, scoring_of
from .reach import members, shape_of
from .tree import Group, Node, Operation, Pool

_MOST_KINDS = 16  # Of factors. Each further roll in a `max` can double their number.
_LONGEST_PERIOD = 1000  # Past this, even the factors would take long to work out.


class NoTailError(Exception):
    """No rule is known for the chances of this roll."""


def tail_of(node: Node) -> Tail:
    """For a roll of whole numbers that has a lowest. Raises `NoTailError` for any other."""
    shape = shape_of(node, 0)
    low, high = shape.bounds
    if shape.grain != 1 or low == -inf or (high == inf and not shape.doubts):
        raise NoTailError
    return _endless(node) if shape.doubts else Tail((), int(high))


def _endless(node: Node) -> Tail:
    match node:
        case Handful():
            return _handful(node)
        case Operation("+", operands):
            tails = list(map(tail_of, operands))
            factors = tuple(factor for tail in tails for factor in tail.factors)
            return Tail(factors, sum(tail.start for tail in tails))
        case Operation("*", (int(times), roll) | (roll, int(times))) if times > 0:
            factors, start = tail_of(roll)
            return Tail(
                tuple(tuple((at * times, n) for at, n in f) for f in factors), start * times
            )
        case Operation("min" | "max", operands):
            return reduce(_ranked, map(tail_of, operands))
        case Operation("if", (condition, *branches)) if not shape_of(condition, 0).doubts:
            return _either(list(map(tail_of, branches)))
        case Pool(dice, range() as die, modifiers) if not tail_of(dice).factors:
            low, high = map(int, shape_of(dice, 0).bounds)
            counts = range(max(low, 1), high + 1)
            return _either([Tail((), 0), *(tail_of(handful_of(n, die, modifiers)) for n in counts)])
        case Group(_, modifiers):
            scoring, row = scoring_of(modifiers), list(Counter(members(node)).elements())
            if scoring.adds_values() and len(scoring.kept(len(row))) == 1:
                return reduce(_ranked, map(tail_of, row))
    raise NoTailError


def _handful(handful: Handful) -> Tail:
    throws, dice, scoring = pools.throws_of(handful), handful.dice, handful.scoring
    method, worths = pools.method(handful, throws), throws.by(pools.worth_of(handful))
    highest = max(1, *worths.stops, *worths.tops, *worths.later_stops, *worths.later_tops)
    start, is_one_face = (2 * dice + endless.needed(scoring)) * highest, len(throws.later_tops) == 1
    if method == "series" or (method in ("topped", "endless") and is_one_face):
        bottom = {0: throws.total}
        add_to(bottom, worths.later_tops, -1, 0)
        return Tail((tuple(sorted(bottom.items())),) * dice, start)
    if method != "alike" or not scoring.adds_values() or throws.later_tops.keys() != {highest}:
        raise NoTailError
    # Dice that still compound are the highest. While all of them go on, the kept ones rise.
    factors = [
        ((0, throws.total**going), (highest * kept, -(throws.later_tops[highest] ** going)))
        for going in range(1, dice + 1)
        if (kept := sum(place >= dice - going for place in scoring.kept(dice)))
    ]
    return Tail(tuple(factors), start)


def _either(tails: Sequence[Tail]) -> Tail:
    """For a roll that turns out to be one of several."""
    factors = Counter[Factor]()
    for tail in tails:
        factors |= Counter(tail.factors)
    if len(factors) > _MOST_KINDS:
        raise NoTailError
    return Tail(tuple(factors.elements()), max(tail.start for tail in tails))


def _orders(tail: Tail) -> dict[Factor, int]:
    """For each factor, how many fall at the same rate, and so may have a root in common with it."""
    if any(len(factor) > 2 or factor[1][0] > _LONGEST_PERIOD for factor in tail.factors):
        raise NoTailError
    rates = {f: (Fraction(-f[1][1], f[0][1]), f[1][0]) for f in tail.factors}
    return {
        factor: sum(chance ** rates[f][1] == rates[f][0] ** step for f in tail.factors)
        for factor, (chance, step) in rates.items()
    }


def _ranked(first: Tail, second: Tail) -> Tail:
    """For the higher or lower of two rolls. The chance that both pass a level is a product."""
    if not (first.factors and second.factors):
        return _either([first, second])
    tails = [first, second]
    for one, times in _orders(first).items():
        for other, more in _orders(second).items():
            period = lcm(one[1][0], other[1][0])
            if period > _LONGEST_PERIOD:
                raise NoTailError
            ways = total = 1
            for (_, sides), (step, tops) in one, other:
                ways, total = ways * (-tops) ** (period // step), total * sides ** (period // step)
            tails.append(Tail((((0, total), (period, -ways)),) * (times + more - 1), first.start))
    return _either(tails)
