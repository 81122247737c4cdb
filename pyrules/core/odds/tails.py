"""How the chances of an endless roll go on past any cut, and what arithmetic does to that.

Far enough out, each chance follows from those before it by a fixed rule. So the chances are the
coefficients of a quotient of polynomials, and the rule is its denominator.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple, Self

Power = int | Fraction
Factor = tuple[tuple[Power, int], ...]  # The powers and coefficients of a polynomial, from power 0.

# Past these, even the rule would take long to work out.
_MOST_ROOTS, _MOST_SUMS, _MOST_FACTORS, _MOST_RANKED = 40, 2000, 400, 20


class NoTailError(Exception):
    """The chances of a roll follow no fixed rule, or only a very long one."""


class Tail(NamedTuple):
    """The upper end of a roll. With no factors, the roll is never above `start`."""

    factors: tuple[Factor, ...]  # Their product is the denominator.
    start: Power  # The rule holds for the chances above this.

    def degree(self) -> Power:
        return sum(factor[-1][0] for factor in self.factors)

    def last(self) -> Power:
        """The highest power that the numerator can have."""
        return self.start + self.degree()

    def scaled(self, times: Power) -> Self:
        """For the roll times a number that is 0 or more."""
        factors = (tuple((at * times, n) for at, n in factor) for factor in self.factors)
        return type(self)(tuple(factors) if times else (), self.start * times)

    def past(self, start: Power) -> Self:
        """For any part of the roll that leaves out nothing above `start`, or all of it."""
        return self._replace(start=max(self.start, start))


class Ends(NamedTuple):
    up: Tail
    down: Tail  # The upper end of the roll's negative.

    def scaled(self, times: Power) -> "Ends":
        if times < 0:
            return Ends(self.down.scaled(-times), self.up.scaled(-times))
        return Ends(self.up.scaled(times), self.down.scaled(times))


def added(tails: Sequence[Tail]) -> Tail:
    """For the sum of independent rolls."""
    factors = tuple(factor for tail in tails for factor in tail.factors)
    return _limited(factors, sum(tail.start for tail in tails))


def summed(rolls: Iterable[Ends]) -> Ends:
    """`added`, at both ends."""
    return Ends(*map(added, zip(*rolls, strict=True)))


def either(tails: Sequence[Tail]) -> Tail:
    """For a roll that turns out to be one of several."""
    factors = Counter[Factor]()
    for tail in tails:
        factors |= Counter(tail.factors)
    return _limited(factors.elements(), max(tail.start for tail in tails))


def rounded(tail: Tail) -> Tail:
    """For the roll rounded to a whole number, in any direction."""
    if any(at.denominator != 1 for factor in tail.factors for at, _ in factor):
        tail = _together(tail, Tail((((0, 1), (1, -1)),), tail.start))
    return Tail(tail.factors, tail.start + 1)


def ranked(tails: Sequence[Tail], places: range) -> Tail:
    """For the sum of those independent rolls that come in `places`, counted from the highest.

    While several rolls all go on, the sum rises once for each of them that is kept.
    """
    endless = [tail for tail in tails if tail.factors]
    if len(endless) > _MOST_RANKED:
        raise NoTailError
    going: list[Tail] = []  # For any one of the rolls so far, any two together, and so on.
    for tail in endless:
        more = [tail, *(_together(each, tail) for each in going)]
        going = [*map(either, zip(going, more, strict=False)), more[-1]]
    rising = [each.scaled(sum(at <= last for at in places)) for last, each in enumerate(going)]
    start = max(0, *(tail.start for tail in tails)) + 1
    return Tail(added(rising).factors, start * len(places))


def _together(first: Tail, second: Tail) -> Tail:
    """For the product of two rolls' chances at each level."""
    factors = Counter[Factor]()
    for one, times in Counter(first.factors).items():
        for other, more in Counter(second.factors).items():
            factors[_of_products(one, other)] += times + more - 1
    return _limited(factors.elements(), max(first.start, second.start))


def _limited(factors: Iterable[Factor], start: Power) -> Tail:
    tail = Tail(tuple(factors), start)
    if len(tail.factors) > _MOST_FACTORS:
        raise NoTailError
    return tail


def period(factor: Factor) -> Fraction:
    """The greatest number of which each power is a multiple."""
    powers = [at for at, _ in factor]
    return Fraction(gcd(*(at.numerator for at in powers)), lcm(*(at.denominator for at in powers)))


@lru_cache(maxsize=256)  # A plan asks again at each margin that it tries.
def _of_products(one: Factor, other: Factor) -> Factor:
    """The factor whose roots are the products of a root of each, over their common period."""
    steps, other_steps = (period(other) / period(one)).as_integer_ratio()
    roots = one[-1][0] // period(one) * (other[-1][0] // period(other))
    if roots > _MOST_ROOTS or roots * max(steps, other_steps) > _MOST_SUMS:
        raise NoTailError
    firsts, seconds = _power_sums(one, steps, roots), _power_sums(other, other_steps, roots)
    found = [1]
    for k in range(1, roots + 1):  # Newton's identities, from the sums back to coefficients.
        found.append(-sum(firsts[i] * seconds[i] * found[k - i] for i in range(1, k + 1)) // k)
    lead = one[0][1] ** steps * other[0][1] ** other_steps
    found = [n * lead ** (roots - k) for k, n in enumerate(found)]
    common, step = gcd(*found), period(one) * steps
    return tuple((k * step, n // common) for k, n in enumerate(found) if n)


def _power_sums(factor: Factor, step: int, most: int) -> list[int]:
    """For every `step`th power: its sum over the constant term divided by each root."""
    (_, lead), *others = factor
    terms = {at // period(factor): n * lead ** (at // period(factor) - 1) for at, n in others}
    sums = [0]
    for k in range(1, step * most + 1):
        sums.append(-sum(n * (sums[k - i] if i < k else k) for i, n in terms.items() if i <= k))
    return sums[::step]
