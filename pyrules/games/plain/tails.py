"""Works out the rule that each end of a roll follows, from how its shape was made."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import ceil, inf
from typing import cast

from pyrules.core.odds import tails
from pyrules.core.odds.counting import regrouped
from pyrules.core.odds.polynomials import Polynomial, add_to
from pyrules.core.odds.tails import Ends, Factor, NoTailError, Tail

from . import endless, pools
from .arithmetic import Number
from .handful import Handful, Scoring
from .shape import Shape

_MOST_VALUES = 30  # Of a roll by which an endless one is multiplied or divided.
_MOST_TOPS = 8  # Faces that explode, on dice of which some are dropped.


def ends_of(shape: Shape) -> Ends:
    """Raises `NoTailError` if no rule is known."""
    low, high = shape.bounds
    known = [Tail((), cast("Number", bound)) if bound < inf else None for bound in (high, -low)]
    made = known if all(known) else _made(shape)
    return Ends(*(own or cast("Tail", other) for own, other in zip(known, made, strict=True)))


def values_of(shape: Shape) -> list[Number]:
    """Every value that a roll with few values can have. Raises `NoTailError` for any other."""
    (low, high), grain = shape.bounds, shape.grain
    if low == high:
        return [cast("Number", low)]
    if shape.doubts or not (grain and (high - low) * grain < _MOST_VALUES):
        raise NoTailError
    return [Fraction(n, grain) for n in range(int(low * grain), int(high * grain) + 1)]


def _made(shape: Shape) -> Ends:
    match shape.source:
        case Ends() as ends:
            return ends
        case Handful() as handful if shape.doubts:
            return Ends(handful_tail(handful), Tail((), 0))
        case Scoring() as scoring:
            return _scored(scoring, list(map(ends_of, shape.parts)))
        case str(symbol):
            return _operated(symbol, shape.parts)
    raise NoTailError


def _operated(symbol: str, operands: Sequence[Shape]) -> Ends:
    first, last = operands[0], operands[-1]
    match symbol:
        case "+":
            return tails.summed(map(ends_of, operands))
        case "negative":
            return ends_of(first).scaled(-1)
        case "abs":
            return Ends(tails.either(ends_of(first)), Tail((), 0))
        case "*":
            roll, times = (first, last) if first.doubts else (last, first)
            return _either(list(map(ends_of(roll).scaled, values_of(times))))
        case "/":
            parts = [Fraction(1, divisor) if divisor else 0 for divisor in values_of(last)]
            return _either(list(map(ends_of(first).scaled, parts)))
        case "//":
            return Ends(*map(tails.rounded, _operated("/", operands)))
        case "floor" | "ceil" | "round":
            return Ends(*map(tails.rounded, ends_of(first)))
        case "min" | "max":
            return _ranked(
                list(map(ends_of, operands)), range(1) if symbol == "min" else range(1, 2)
            )
        case "if" if not first.doubts:
            return _either(list(map(ends_of, operands[1:])))
    raise NoTailError


def _either(cases: Sequence[Ends]) -> Ends:
    return Ends(*map(tails.either, zip(*cases, strict=True)))


def _ranked(row: Sequence[Ends], places: range) -> Ends:
    """`places` are counted from the lowest."""
    ups, downs = zip(*row, strict=True)
    from_highest = range(len(row) - places.stop, len(row) - places.start)
    return Ends(tails.ranked(ups, from_highest), tails.ranked(downs, places))


def _scored(scoring: Scoring, row: Sequence[Ends]) -> Ends:
    """For the rolls of a group, or for compounding dice."""
    if scoring.keeps:
        return _ranked(row, scoring.kept(len(row)))
    far = max([0, *(ceil(max(number, -number)) for _, number in scoring.only)])
    return tails.summed(Ends(up.past(far), down.past(far)) for up, down in row)


def handful_tail(handful: Handful) -> Tail:
    """The upper end of dice that explode without end. Raises `NoTailError`."""
    throws, dice, scoring = pools.throws_of(handful), handful.dice, handful.scoring
    method = pools.method(handful, throws)
    worths = throws if method == "alike" else throws.by(pools.worth_of(handful))
    highest = max(1, *worths.stops, *worths.tops, *worths.later_stops, *worths.later_tops)
    if method == "alike":
        if handful.most is not None:  # It ends, but past the cut.
            raise NoTailError
        one = Tail(_factors([throws.later_tops], throws.total), 2 * highest).past(
            handful.least or 0
        )
        return _scored(scoring, [Ends(one, Tail((), 0))] * dice).up
    tops, dropped = sorted(throws.later_tops.items()), endless.needed(scoring)
    if method == "cases" or (dropped and len(tops) > _MOST_TOPS):
        raise NoTailError
    start = (2 * dice + dropped) * highest
    if not dropped or len(tops) == 1:
        return Tail(_factors([worths.later_tops], throws.total) * dice, start)
    # Beyond the last die that is dropped from each end, only the faces between those go on.
    ends = {keep.highest for keep in scoring.keeps}
    runs = [
        regrouped(dict(tops[low:high]), pools.worth_of(handful))
        for low, high in combinations(range(len(tops) + 1), 2)
        if (False in ends or not low) and (True in ends or high == len(tops))
    ]
    return Tail(_factors(runs, throws.total) * (dice + dropped), start)


def _factors(runs: Sequence[Polynomial], sides: int) -> tuple[Factor, ...]:
    """For each of `runs`, the ways to go on and gain each amount: the rule of one die."""
    factors = []
    for run in runs:
        bottom = {0: sides}
        add_to(bottom, run, -1, 0)
        factors += [tuple(sorted(bottom.items()))] if len(bottom) > 1 else []
    return tuple(factors)
