"""Exact counts of the ways in which dice can add up. Integers only; no game is known here."""

from __future__ import annotations

from collections import Counter
from itertools import count, groupby, islice
from math import ceil, comb, log
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

# What an open-ended count leaves in its last tally is under 1 in this many. Twenty such
# counts together are still within one in a billion.
RAREST = 20 * 10**9

Polynomial = list[int]


class Tallies(NamedTuple):
    """How many of `total` equally likely ways give each tally."""

    ways: dict[int, int]
    total: int
    open_ended: bool = False  # The highest tally stands for itself and all above it.
    exact: bool = True  # False once an open end has been added to something else.

    def map(self, change: Callable[[int], int]) -> Tallies:
        ways: dict[int, int] = {}
        for tally, weight in self.ways.items():
            changed = change(tally)
            ways[changed] = ways.get(changed, 0) + weight
        return self._replace(ways=ways)


def die(worths: Iterable[int]) -> Tallies:
    """One die, from what each of its faces is worth."""
    ways = Counter(worths)
    return Tallies(ways, ways.total())


def pool(one: Tallies, dice: int) -> Tallies:
    """The sum of `dice` dice like `one`."""
    low, base = _polynomial(one.ways)
    slope = [dice * weight for weight in _derivative(base)]
    weights = islice(_series(base, slope, base[0] ** dice), (len(base) - 1) * dice + 1)
    return Tallies(_ways(low * dice, weights), one.total**dice)


def added(first: Tallies, second: Tallies) -> Tallies:
    """The sum of two independent tallies."""
    (first_low, firsts), (second_low, seconds) = _polynomial(first.ways), _polynomial(second.ways)
    open_ended = first.open_ended or second.open_ended
    return Tallies(
        _ways(first_low + second_low, _times(firsts, seconds)),
        first.total * second.total,
        open_ended,
        first.exact and second.exact and not open_ended,
    )


def mixed(cases: Sequence[tuple[int, Tallies, int]]) -> Tallies:
    """One of several cases: its ways to arise, its tallies, and what it adds to them.

    The tallies of all the cases have the same total.
    """
    ways: dict[int, int] = {}
    for arising, tallies, bonus in cases:
        for tally, weight in tallies.ways.items():
            ways[tally + bonus] = ways.get(tally + bonus, 0) + arising * weight
    return Tallies(ways, sum(arising for arising, _, _ in cases) * cases[0][1].total)


def repeats(sides: int, dice: int, most: int) -> list[int]:
    """The ways for `dice` dice, each thrown until it misses its last face, to show that face
    0 times, once, and so on up to `most` times or more."""
    ways, next_ways = [], (sides - 1) ** dice * sides**most
    for times in range(most):
        ways.append(next_ways)
        next_ways = next_ways * (dice + times) // ((times + 1) * sides)
    return [*ways, sides ** (dice + most) - sum(ways)]


def trimmed(tallies: Tallies) -> Tallies:
    """`tallies` with its rarest high ones gathered into an open end."""
    ways = dict(sorted(tallies.ways.items()))
    last, rest = ways.popitem()
    rare = (tallies.total - 1) // RAREST
    while rest + next(reversed(ways.values())) <= rare:
        last, weight = ways.popitem()
        rest += weight
    return Tallies(ways | {last: rest}, tallies.total, True, tallies.exact)


def highest(one: Tallies, dice: int, keep: int) -> Tallies:
    """The sum of the `keep` highest of `dice` dice like `one`."""
    return ranked(sorted(Counter(one.ways).elements()), dice, keep)


def ranked(worths: Sequence[int], dice: int, keep: int) -> Tallies:
    """The worth of the `keep` best of `dice` dice, whose faces are given from worst to best."""
    total = len(worths) ** dice
    if keep == dice:
        return pool(die(worths), dice)
    if not keep:
        return Tallies({0: total}, total)
    cases, worse = [], 0
    for worst_kept, run in groupby(worths):
        equal = len(list(run))
        better = die(worths[worse + equal :])
        for above, ways in enumerate(_fillings(dice, keep, worse, equal)):
            if better.total or not above:
                sums = pool(better, above) if above else die([0])
                cases.append((ways, sums, (keep - above) * worst_kept))
        worse += equal
    return Tallies(mixed(cases).ways, total)


def _fillings(dice: int, keep: int, worse: int, equal: int) -> list[int]:
    """By how many dice beat the worst one kept: the ways to pick those and to throw the rest."""
    dropped = dice - keep
    ways, fillings = (worse + equal) ** dropped, []
    spoilt = worse ** (dropped + 1)
    for others in range(dropped, dice):
        ways = ways * (worse + equal) - comb(others, dropped) * spoilt
        spoilt *= equal
        fillings.append(ways * comb(dice, others + 1))
    return fillings[::-1]


def endless(first: Sequence[int], again: Sequence[int], dice: int, reach: int = 0) -> Tallies:
    """The sum of `dice` dice whose last face is counted and thrown again, without end.

    `first` and `again` are what the faces are worth on the first throw and on later ones; the
    last face is worth the same, above 0, in both. Every tally up to `reach` is counted apart.
    """
    sides, bonus = len(first), first[-1]
    # With A and C for the faces that stop, one die is (A + x^bonus C / rest) / sides.
    rest = [sides, *[0] * (bonus - 1), -1]
    top: Counter[int] = Counter()
    for worth in first[:-1]:
        top[worth] += sides
        top[worth + bonus] -= 1
    top.update(worth + bonus for worth in again[:-1])
    low, numerator = _polynomial({worth: weight for worth, weight in top.items() if weight})
    rising = _times(_derivative(numerator) or [0], rest)
    falling = _times(numerator, _derivative(rest))
    slope = [dice * (up - down) for up, down in zip(rising, falling, strict=False)]

    # A Chernoff bound on the number of rerolls fixes a denominator that every tally divides.
    rerolls = ceil((dice * log(2) + log(RAREST)) / log((sides + 1) / 2))
    longest = max(dice * (max(*first, *again) - low) + rerolls * bonus, reach - low * dice)
    scale = sides ** (dice + longest // bonus)
    total = left = scale * sides**dice
    series = _series(_times(numerator, rest), slope, numerator[0] ** dice * scale // sides**dice)
    weights: Polynomial = []
    while left * RAREST >= total or low * dice + len(weights) <= reach:
        weights.append(next(series))
        left -= weights[-1]
    return Tallies(_ways(low * dice, [*weights, left]), total, open_ended=True)


def _series(scale: Polynomial, slope: Polynomial, first: int) -> Iterator[int]:
    """The coefficients of the g that solves g' × scale = g × slope (J. C. P. Miller's method)."""
    terms = [
        (back, rise, weight)
        for back, (rise, weight) in enumerate(zip(slope, scale[1:], strict=False), 1)
        if rise or weight
    ]
    found = [first]
    yield first
    for k in count(1):
        weighed = 0
        for back, rise, weight in terms:
            if back > k:
                break
            weighed += (rise - (k - back) * weight) * found[k - back]
        found.append(weighed // (k * scale[0]))
        yield found[k]


def _times(first: Polynomial, second: Polynomial) -> Polynomial:
    product = [0] * (len(first) + len(second) - 1)
    for i, left in enumerate(first):
        if left:
            for j, right in enumerate(second, i):
                product[j] += left * right
    return product


def _derivative(polynomial: Polynomial) -> Polynomial:
    return [power * weight for power, weight in enumerate(polynomial)][1:]


def _polynomial(ways: dict[int, int]) -> tuple[int, Polynomial]:
    low = min(ways)
    return low, [ways.get(tally, 0) for tally in range(low, max(ways) + 1)]


def _ways(low: int, weights: Iterable[int]) -> dict[int, int]:
    return {tally: weight for tally, weight in enumerate(weights, low) if weight}
