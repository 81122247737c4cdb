"""Subtracts one endless count from another, exactly.

The chances of each are the coefficients of a quotient of polynomials, so those of the difference
are the coefficients of N(z) / (A(z) B(1/z)). Partial fractions split that into a series that runs
upwards and one that runs downwards.
"""

from collections import Counter
from functools import reduce
from math import gcd, log2, prod
from typing import NamedTuple

from .counting import Tallies
from .polynomials import Polynomial, add_to, long_times, quotient

Factor = tuple[tuple[int, int], ...]  # The powers and coefficients of a polynomial, from power 0.


class Tail(NamedTuple):
    """How a count goes on without end: past `start`, each chance follows from those before it."""

    factors: tuple[Factor, ...]  # Their product is the denominator of the count's quotient.
    start: int

    def degree(self) -> int:
        return sum(factor[-1][0] for factor in self.factors)

    def last_needed(self) -> int:
        """The chances up to this tally settle all the rest."""
        return self.start + self.degree()

    def bottom(self) -> Polynomial:
        return reduce(long_times, map(dict, self.factors))

    def scale(self, length: int) -> list[tuple[int, int]]:
        """A denominator for `length` terms of 1 / `bottom`, as numbers and their powers."""
        return [(f[0][1], times + length // f[1][0]) for f, times in Counter(self.factors).items()]


def difference(first: Tallies, second: Tallies, tails: tuple[Tail, Tail], cuts: range) -> Tallies:
    """`first` less `second`. The first and last of `cuts` also hold all that lies beyond them.

    Each count must be right up to the `last_needed` tally of its tail.
    """
    rising, falling = tails
    above, below, shift = rising.bottom(), falling.bottom(), falling.degree()
    top = long_times(_top(first, rising), _mirrored(_top(second, falling)))
    common, up, down = _bezout(_mirrored(below, shift), above)
    ups = _series(long_times(top, {at + shift: n for at, n in up.items()}), rising, cuts[-1])
    downs = _series(_mirrored(long_times(top, down)), falling, -cuts[0])
    found: Polynomial = {}
    add_to(found, ups.ways, downs.total, 0)
    add_to(found, _mirrored(downs.ways), ups.total, 0)
    ways: Polynomial = {}
    for tally, weight in found.items():
        add_to(ways, {min(max(tally, cuts[0]), cuts[-1]): weight}, 1 if common > 0 else -1, 0)
    total = first.total * second.total * abs(common) * ups.total * downs.total
    shared = gcd(total, *ways.values())
    return Tallies({tally: n // shared for tally, n in ways.items() if n}, total // shared)


def _top(count: Tallies, tail: Tail) -> Polynomial:
    """The numerator of a count's quotient."""
    last = tail.last_needed()
    top = long_times(tail.bottom(), {at: n for at, n in count.ways.items() if at <= last})
    return {at: n for at, n in top.items() if n and at <= last}


def _mirrored(polynomial: Polynomial, shift: int = 0) -> Polynomial:
    return {shift - at: weight for at, weight in polynomial.items()}


def _bezout(first: Polynomial, second: Polynomial) -> tuple[int, Polynomial, Polynomial]:
    """A number c, and s and t with c = s × first + t × second (Euclid's algorithm).

    The two polynomials must have no root in common.
    """
    old: list[Polynomial] = [first, {0: 1}, {}]
    new: list[Polynomial] = [second, {}, {0: 1}]
    while degree := max(new[0]):
        while (high := max(old[0])) >= degree:
            lead, own = new[0][degree], old[0][high]
            for at, other in enumerate(new):
                row = {power: n * lead for power, n in old[at].items()}
                add_to(row, other, -own, high - degree)
                old[at] = {power: n for power, n in row.items() if n}
        shared = gcd(*(n for row in old for n in row.values()))
        old, new = new, [{power: n // shared for power, n in row.items()} for row in old]
    return new[0][0], new[1], new[2]


def _series(top: Polynomial, tail: Tail, cut: int) -> Tallies:
    """The coefficients of `top` over the tail's denominator, added together from `cut` on."""
    bottom, low = tail.bottom(), min(*top, cut)
    scale = prod(base**power for base, power in tail.scale(cut - low))
    at_one = sum(bottom.values())
    weights = quotient({at - low: n for at, n in top.items()}, bottom, scale * at_one)
    ways = dict(zip(range(low, cut), weights, strict=False))
    ways[cut] = sum(top.values()) * scale - sum(ways.values())
    return Tallies(ways, scale * at_one)


def effort(tails: tuple[Tail, Tail], length: int, bits: float) -> tuple[float, float]:
    """About how many seconds `difference` takes, and a bound on the bits of its total.

    `length` is that of its cuts, and `bits` are those of the two counts' totals.
    """
    rising, falling = tails
    for one, times in Counter(rising.factors).items():
        for other, more in Counter(falling.factors).items():
            bits += (times + more - 1) * _resultant(Tail((one,), 0), Tail((other,), 0))
    bits += sum(power * log2(base) for tail in tails for base, power in tail.scale(length))
    degrees, step = (rising.degree(), falling.degree()), _step(rising, falling)
    euclid = (sum(degrees) / step) ** 2 * (5e-7 + 7e-13 * _resultant(rising, falling) ** 2)
    terms = min(max(degrees) / step, sum(prod(map(len, tail.factors)) for tail in tails))
    products = sum(degrees) ** 2 / step + length * (terms + 10)
    return euclid + products * (1e-7 + 1e-10 * bits) + length * 1e-12 * bits**2, bits


def _step(first: Tail, second: Tail) -> int:
    """Every power in the two denominators is a multiple of this."""
    return gcd(*(at for factor in first.factors + second.factors for at, _ in factor))


def _resultant(first: Tail, second: Tail) -> float:
    """About the most bits of a number that `_bezout` meets."""
    one, other = (sum(log2(f[0][1]) + 0.5 for f in tail.factors) for tail in (first, second))
    return (one * second.degree() + other * first.degree()) / _step(first, second)
