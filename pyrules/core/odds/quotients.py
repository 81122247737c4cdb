"""Sums up endless rolls exactly, as quotients of polynomials.

The chances of a roll are the coefficients of N(z) / (A(z) B(1/z)), where A is the rule of its upper
end and B that of its lower end. All the powers here are whole numbers.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from math import gcd, log2, prod
from typing import NamedTuple

from . import tails
from .counting import Tallies, regrouped
from .polynomials import Polynomial, add_to, long_times, quotient
from .tails import Ends, Factor, Tail


class Quotient(NamedTuple):
    top: Polynomial
    ends: Ends


def needed(ends: Ends) -> tuple[int, int]:
    """The lowest and the highest tally of those whose ways settle all the rest."""
    up, down = ends
    return -int(down.last() + up.degree()), int(up.last() + down.degree())


def settled(ways: Polynomial, ends: Ends) -> Quotient:
    """The whole of a count, from `ways` that are right for the `needed` tallies."""
    low, high = needed(ends)
    top = long_times(_bottom(ends), {at: n for at, n in ways.items() if low <= at <= high})
    low, high = -int(ends.down.last()), int(ends.up.last())
    return Quotient({at: n for at, n in top.items() if n and low <= at <= high}, ends)


def added(first: Quotient, second: Quotient) -> Quotient:
    return Quotient(long_times(first.top, second.top), tails.summed([first.ends, second.ends]))


def listed(count: Quotient, cuts: range) -> Tallies:
    """The ways to each of `cuts`, times `total`. The first and the last hold all beyond them too.

    Partial fractions split the quotient into a series that runs upwards and one downwards.
    """
    top, (rising, falling) = count
    shift = int(falling.degree())
    common, up, down = _bezout(
        _mirrored(_product(falling.factors), shift), _product(rising.factors)
    )
    ups = _series(long_times(top, {at + shift: n for at, n in up.items()}), rising, cuts[-1])
    downs = _series(_mirrored(long_times(top, down)), falling, -cuts[0])
    found: Polynomial = {}
    add_to(found, ups.ways, downs.total, 0)
    add_to(found, _mirrored(downs.ways), ups.total, 0)
    ways = regrouped(found, lambda tally: min(max(tally, cuts[0]), cuts[-1]))
    return _reduced(ways, common * ups.total * downs.total)


def remainders(count: Quotient, divisor: int) -> Tallies:
    """The ways to each remainder, times `total`: the quotient modulo z^divisor − 1."""

    def cycled(polynomial: Polynomial) -> Polynomial:
        return _nonzero(regrouped(polynomial, lambda at: at % divisor))

    common, _, inverse = _bezout({0: -1, divisor: 1}, cycled(_bottom(count.ends)))
    return _reduced(cycled(long_times(cycled(count.top), inverse)), common)


def stand_ins(count: Quotient, rule: Sequence[Factor]) -> Tallies:
    """Ways to a few tallies, times `total`, that can stand in for a count with none below 0.

    Both give the same mean of every sequence that the `rule` holds for. Some ways are below zero.
    """
    modulus = _product(rule)
    common, _, inverse = _bezout(modulus, _bottom(count.ends))
    rest, scale = _divided([_nonzero(long_times(count.top, inverse)), {0: 1}], [modulus, {}])
    return _reduced(rest, common * scale[0])


def repeated_tail(times: Tail, each: Quotient, total: int) -> Tail:
    """For a roll with `total` ways that is made some number of `times`, and added up."""
    bottom = _bottom(each.ends, total)
    factors = (_composed(_product([f]), each.top, bottom, int(f[-1][0])) for f in times.factors)
    found = [tuple(sorted(factor.items())) for factor in factors]
    tail = Tail((*found, *each.ends.up.factors * int(times.start)), 0)
    return tail._replace(start=int(times.last()) * max(*each.top, *bottom) - tail.degree())


def repeated(times: Quotient, each: Quotient, total: int, cut: int) -> Tallies:
    """The ways to each sum of such a roll, times `total`. The `cut` holds all above it too."""
    tail = times.ends.up
    top = _composed(times.top, each.top, _bottom(each.ends, total), int(tail.last()))
    sums = _series(top, repeated_tail(tail, each, total), cut)
    return _reduced(sums.ways, sums.total * total ** int(tail.start))


def _composed(outer: Polynomial, top: Polynomial, bottom: Polynomial, degree: int) -> Polynomial:
    """`outer` at top / bottom, times bottom^degree (Horner's rule)."""
    found, below = Polynomial(), {0: 1}
    for power in range(degree, -1, -1):
        found = long_times(top, found)
        add_to(found, below, outer.get(power, 0), 0)
        below = long_times(bottom, below)
    return _nonzero(found)


def _product(factors: Iterable[Factor], times: int = 1) -> Polynomial:
    each = ({int(at): n for at, n in factor} for factor in factors)
    return _nonzero(reduce(long_times, each, {0: times}))


def _bottom(ends: Ends, times: int = 1) -> Polynomial:
    return long_times(_product(ends.up.factors, times), _mirrored(_product(ends.down.factors)))


def _mirrored(polynomial: Polynomial, shift: int = 0) -> Polynomial:
    return {shift - at: weight for at, weight in polynomial.items()}


def _nonzero(polynomial: Polynomial) -> Polynomial:
    return {at: weight for at, weight in polynomial.items() if weight}


def _reduced(ways: Polynomial, total: int) -> Tallies:
    shared = gcd(total, *ways.values()) * (1 if total > 0 else -1)
    return Tallies({tally: n // shared for tally, n in ways.items() if n}, total // shared)


def _divided(rows: list[Polynomial], by: list[Polynomial]) -> list[Polynomial]:
    """A multiple of `rows` less multiples of `by`, whose first is of lower degree than by's."""
    degree = max(by[0])
    while (high := max(rows[0], default=-1)) >= degree:
        lead, own = by[0][degree], rows[0][high]
        rows = [{at: n * lead for at, n in row.items()} for row in rows]
        for row, other in zip(rows, by, strict=True):
            add_to(row, other, -own, high - degree)
        rows = list(map(_nonzero, rows))
    shared = gcd(*(n for row in rows for n in row.values()))
    return [{at: n // shared for at, n in row.items()} for row in rows]


def _bezout(first: Polynomial, second: Polynomial) -> tuple[int, Polynomial, Polynomial]:
    """A number c, and s and t with c = s × first + t × second (Euclid's algorithm).

    The two polynomials must have no root in common.
    """
    old: list[Polynomial] = [first, {0: 1}, {}]
    new: list[Polynomial] = [second, {}, {0: 1}]
    while max(new[0]):
        old, new = new, _divided(old, new)
    return new[0][0], new[1], new[2]


def _series(top: Polynomial, tail: Tail, cut: int) -> Tallies:
    """The coefficients of `top` over the tail's denominator, added together from `cut` on."""
    bottom, low = _product(tail.factors), min([*top, cut])
    scale = prod(base**power for base, power in _scale(tail, cut - low))
    at_one = sum(bottom.values())
    weights = quotient({at - low: n for at, n in top.items()}, bottom, scale * at_one)
    ways = dict(zip(range(low, cut), weights, strict=False))
    ways[cut] = sum(top.values()) * scale - sum(ways.values())
    return Tallies(ways, scale * at_one)


def _scale(tail: Tail, length: int) -> list[tuple[int, int]]:
    """A denominator for `length` terms of a series with this tail, as numbers and their powers."""
    return [(f[0][1], times + length // f[1][0]) for f, times in Counter(tail.factors).items()]


# Each estimate is the seconds, fitted to CPython 3.11, and about the bits of the total.
# Its `bits` are those of the totals that go in.


def effort_to_list(ends: Ends, cuts: range, bits: float) -> tuple[float, float]:
    """For `listed`."""
    rising, falling = ends
    lengths = max(cuts[-1] + int(falling.last()), 0), max(int(rising.last()) - cuts[0], 0)
    scales = (each for tail, n in zip(ends, lengths, strict=True) for each in _scale(tail, n))
    # The totals that go in are made of the same numbers as the scales, and so cancel.
    bits, length = max(bits, sum(power * log2(base) for base, power in scales)), sum(lengths)
    for one, times in Counter(rising.factors).items():
        for other, more in Counter(falling.factors).items():
            bits += (times + more - 1) * _resultant([one], [other])
    degrees, step = (rising.degree(), falling.degree()), _step(rising.factors + falling.factors)
    terms = min(max(degrees) / step, sum(prod(map(len, tail.factors)) for tail in ends))
    products = sum(degrees) ** 2 / step + length * (terms + 10)
    seconds = products * (1e-7 + 1e-10 * bits) + length * 1e-12 * bits**2
    return seconds + _euclid(rising.factors, falling.factors), bits


def effort_modulo(ends: Ends, rule: Sequence[Factor], bits: float) -> tuple[float, float]:
    """For `stand_ins`, or for `remainders` with its modulus as the `rule`."""
    factors, degree = ends.up.factors + ends.down.factors, sum(f[-1][0] for f in rule)
    low, high = needed(ends)
    bits += _resultant(factors, rule)
    products = 2 * (high - low + 10) * (degree + len(factors) + 10)
    return products * (3e-7 + 3e-10 * bits) + _euclid(factors, rule), bits


def _euclid(first: Sequence[Factor], second: Sequence[Factor]) -> float:
    step = _step([*first, *second])
    one, other = (sum(factor[-1][0] for factor in each) / step for each in (first, second))
    return 5e-7 * (one + other) ** 2 + 3e-12 * one * other * _resultant(first, second) ** 2


def _step(factors: Sequence[Factor]) -> int:
    """Every power in the factors is a multiple of this."""
    return gcd(*(int(at) for factor in factors for at, _ in factor)) or 1


def _resultant(first: Sequence[Factor], second: Sequence[Factor]) -> float:
    """About the most bits of a number that `_bezout` meets."""
    bits = 0.0
    for own, other in (first, second), (second, first):
        size = sum(log2(max(abs(n) for _, n in factor)) + 0.5 for factor in own)
        bits += size * sum(factor[-1][0] for factor in other)
    return bits / _step([*first, *second])
