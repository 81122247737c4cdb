"""Arithmetic on spans of numbers: where a result can lie, given where its operands lie."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from math import inf
from typing import NamedTuple, cast

from pyrules.core import InputError

from .arithmetic import CHAINS, COMPARISONS, MOST_POWER, OPERATIONS, Number, applied

End = Number | float  # A float is only ever infinite.


class Span(NamedTuple):
    low: End
    high: End

    def is_point(self) -> bool:
        return self.low == self.high

    def nearest(self, value: Number) -> Number:
        return cast("Number", min(max(value, self.low), self.high))


EVERYTHING, EITHER = Span(-inf, inf), Span(0, 1)


def hull(spans: Sequence[Span]) -> Span:
    """The smallest span that holds all of `spans`."""
    return Span(min(span.low for span in spans), max(span.high for span in spans))


def spanned(symbol: str, operands: Sequence[Span]) -> Span:
    """A span that holds every result of the operation. It may hold more."""
    points = [low for low, high in operands if low == high and not isinstance(low, float)]
    if len(points) == len(operands):
        try:
            return Span(result := applied(symbol, points), result)
        except InputError:  # The count itself names the cause, if it ever comes to this.
            return EVERYTHING
    if symbol in COMPARISONS:
        return _compared(symbol, *operands)
    rule = _RULES[symbol]
    return reduce(rule, operands) if symbol in CHAINS else rule(*operands)


def _compared(symbol: str, left: Span, right: Span) -> Span:
    holds = COMPARISONS[symbol]
    results = [holds(0, 1)] if left.low < right.high else []
    results += [holds(1, 0)] if left.high > right.low else []
    results += [holds(0, 0)] if left.low <= right.high and right.low <= left.high else []
    return Span(int(all(results)), int(any(results)))


def _times(left: Span, right: Span) -> Span:
    corners = [a * b if a and b else 0 for a in left for b in right]
    return Span(min(corners), max(corners))


def _divided(left: Span, right: Span) -> Span:
    if right.low <= 0 <= right.high:
        return EVERYTHING
    high, low = (0 if isinstance(end, float) else Fraction(1, end) for end in right)
    return _times(left, Span(low, high))


def _remainder(left: Span, right: Span) -> Span:
    low, high = hull([Span(0, 0), right])
    return Span(low, min(high, left.high) if left.low >= 0 else high)


def _raised(base: Span, power: Span) -> Span:
    if power.is_point() and isinstance(power.low, int) and 0 < power.low <= MOST_POWER:
        return reduce(_times, [base if power.low % 2 else _size(base)] * power.low)
    return Span(0, inf) if base.low >= 0 else EVERYTHING


def _rounded(symbol: str) -> Callable[[Span], Span]:
    rounding = OPERATIONS[symbol]
    return lambda span: Span(*(end if isinstance(end, float) else rounding(end) for end in span))


def _size(span: Span) -> Span:
    return Span(max(span.low, -span.high, 0), max(-span.low, span.high))


def _truth(span: Span) -> Span:
    return _compared("<>", span, Span(0, 0))


def _chosen(condition: Span, then: Span, otherwise: Span) -> Span:
    truth = _truth(condition)
    if truth == EITHER:
        return hull([then, otherwise])
    return then if truth.low else otherwise


_RULES: dict[str, Callable[..., Span]] = {
    "+": lambda left, right: Span(left.low + right.low, left.high + right.high),
    "negative": lambda span: Span(-span.high, -span.low),
    "*": _times,
    "/": _divided,
    "//": lambda left, right: _rounded("floor")(_divided(left, right)),
    "%": _remainder,
    "**": _raised,
    **{symbol: _rounded(symbol) for symbol in ("floor", "ceil", "round")},
    "abs": _size,
    "min": lambda left, right: Span(*map(min, left, right)),
    "max": lambda left, right: Span(*map(max, left, right)),
    "and": lambda left, right: Span(*map(min, _truth(left), _truth(right))),
    "or": lambda left, right: Span(*map(max, _truth(left), _truth(right))),
    "not": lambda span: _compared("=", span, Span(0, 0)),
    "if": _chosen,
}
