"""Exact counts of the ways in which dice can add up. Integers only; no game is known here."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate, groupby
from math import ceil, comb, log
from typing import NamedTuple, Self, TypeVar

from pyrules.core.odds import polynomials

Old = TypeVar("Old")
New = TypeVar("New")

# What an open-ended count leaves in its last tally is under 1 in this many. Twenty such
# counts together are still within one in a billion.
RAREST = 20 * 10**9

# A sum that cannot be exact, and whose total would have more bits than the first, is made from
# counts that are rounded to the second. That adds an error of under 1 in 10^12.
_MOST_UNROUNDED_BITS, _ROUNDED_BITS = 2000, 56


class Tallies(NamedTuple):
    """How many of `total` equally likely ways give each tally."""

    ways: dict[int, int]
    total: int
    open_ended: bool = False  # The highest tally stands for itself and all above it.
    exact: bool = True  # False once an open end has been added to something else.

    def map(self, change: Callable[[int], int]) -> Self:
        return type(self)(regrouped(self.ways, change), self.total, self.open_ended, self.exact)


def regrouped(ways: dict[Old, int], change: Callable[[Old], New]) -> dict[New, int]:
    """`ways` with each key changed. The ways of keys that become the same are added."""
    groups: dict[New, int] = {}
    for old, weight in ways.items():
        new = change(old)
        groups[new] = groups[new] + weight if new in groups else weight
    return groups


def die(worths: Iterable[int]) -> Tallies:
    """One die, from what each of its faces is worth."""
    if type(worths) is range:
        return Tallies(dict.fromkeys(worths, 1), len(worths))
    ways: dict[int, int] = {}
    for worth in worths:
        ways[worth] = ways[worth] + 1 if worth in ways else 1
    return Tallies(ways, sum(ways.values()))


def pool(one: Tallies, dice: int) -> Tallies:
    """The sum of `dice` dice like `one`."""
    if dice == 1:
        return one
    total = one.total**dice
    return Tallies(polynomials.power(one.ways, dice, total), total)


def showing(faces: int, others: int, dice: int) -> dict[int, int]:
    """The ways for each number of `dice` dice to show one of `faces`, and the rest `others`."""
    if not faces:
        return {0: others**dice}
    ways, shown, weight = {}, dice, faces**dice
    while weight:
        ways[shown] = weight
        weight = weight * shown * others // ((dice - shown + 1) * faces)
        shown -= 1
    return ways


def added(first: Tallies, second: Tallies) -> Tallies:
    """The sum of two independent tallies."""
    open_ended = first.open_ended or second.open_ended
    return Tallies(
        polynomials.times(first.ways, second.ways),
        first.total * second.total,
        open_ended,
        first.exact and second.exact and not open_ended,
    )


def summed(parts: Sequence[Tallies]) -> Tallies:
    """The sum of independent tallies. With an open end among them, long counts are rounded."""
    bits = sum(each.total.bit_length() for each in parts)
    if len(parts) > 1 and bits > _MOST_UNROUNDED_BITS and any(each.open_ended for each in parts):
        parts = [_rounded(each) for each in parts]
    return reduce(added, parts)


def _rounded(tallies: Tallies) -> Tallies:
    """Rounds up, so that what is possible stays possible."""
    ways = {
        at: (weight << _ROUNDED_BITS) // tallies.total + 1 for at, weight in tallies.ways.items()
    }
    return Tallies(ways, sum(ways.values()), tallies.open_ended, False)


def effort_of_sum(sizes: Sequence[polynomials.Size], *, open_ended: bool) -> float:
    """About how many seconds `summed` takes."""
    if open_ended and sum(size.bits for size in sizes) > _MOST_UNROUNDED_BITS:
        sizes = [size._replace(bits=_ROUNDED_BITS) for size in sizes]
    return polynomials.effort(sizes)


def mixed(cases: Sequence[tuple[int, Tallies, int]]) -> Tallies:
    """One of several cases: its ways to arise, its tallies, and what it adds to them.

    The tallies of all the cases have the same total.
    """
    ways: dict[int, int] = {}
    for arising, tallies, bonus in cases:
        polynomials.add_to(ways, tallies.ways, arising, bonus)
    return Tallies(ways, sum(arising for arising, _, _ in cases) * cases[0][1].total)


def highest(one: Tallies, dice: int, keep: int) -> Tallies:
    """The sum of the `keep` highest of `dice` dice like `one`."""
    if keep == dice:
        return pool(one, dice)
    faces = [worth for worth, weight in sorted(one.ways.items()) for _ in range(weight)]
    return ranked(faces, dice, keep)


def ranked(worths: Sequence[int], dice: int, keep: int) -> Tallies:
    """The worth of the `keep` best of `dice` dice, whose faces are given from worst to best.

    Each case fixes the worst die that is kept, and how many beat it; those are a plain pool.
    """
    if keep == dice:
        return pool(die(worths), dice)
    total = len(worths) ** dice
    if not keep:
        return Tallies({0: total}, total)
    if isinstance(worths, range):
        sums = range(keep * worths[0], keep * worths[-1] + worths.step, worths.step)
        return Tallies(dict(zip(sums, _numbered(len(worths), dice, keep), strict=True)), total)
    cases, worse, picks = [], 0, _picks(dice, keep)
    for worst_kept, run in groupby(worths):
        equal = len(list(run))
        better, sums_above = die(worths[worse + equal :]), die([0])
        for above, ways in enumerate(_fillings(dice - keep, picks, worse, equal)):
            cases.append((ways, sums_above, (keep - above) * worst_kept))
            sums_above = added(sums_above, better)
        worse += equal
    return Tallies(mixed(cases).ways, total)


def _numbered(sides: int, dice: int, keep: int) -> list[int]:
    """The ways to each sum in `ranked`, from worst to best, for faces that go up in even steps."""
    if keep == 1:
        return [(face + 1) ** dice - face**dice for face in range(sides)]
    # A pool of n dice with m faces is (x (1 − x^m) / (1 − x))^n. The top has few terms, and
    # dividing by 1 − x is a running sum, which Horner's rule shares among all the cases.
    picks = _picks(dice, keep)
    fillings = [_fillings(dice - keep, picks, worse, 1) for worse in range(sides)]
    ways = [0] * (keep * (sides - 1) + 1)
    for above in reversed(range(keep)):
        ways, binomial = [0, *accumulate(ways[:-1])], 1
        for taken in range(above + 1):
            at, step = taken * (sides - 1), keep - taken
            for filling in fillings:
                ways[at] += binomial * filling[above]
                at += step
            binomial = binomial * (taken - above) // (taken + 1)
    return ways


def _picks(dice: int, keep: int) -> list[tuple[int, int]]:
    """The binomials that `_fillings` needs for every face."""
    return [(comb(n, dice - keep), comb(dice, n + 1)) for n in range(dice - keep, dice)]


def _fillings(dropped: int, picks: list[tuple[int, int]], worse: int, equal: int) -> list[int]:
    """By how many dice beat the worst one kept: the ways to pick those and to throw the rest."""
    faces = worse + equal
    ways, spoilt = faces**dropped, worse ** (dropped + 1)
    fillings = []
    for spoiling, picking in picks:
        ways = ways * faces - spoiling * spoilt
        spoilt *= equal
        fillings.append(ways * picking)
    return fillings[::-1]


def endless(
    first: Sequence[int], again: Sequence[int], dice: int, reach: int = 0, rarest: int = RAREST
) -> Tallies:
    """The sum of `dice` dice whose last face is counted and thrown again, without end.

    `first` and `again` are what the faces, four or more, are worth on the first throw and on
    later ones. The last face is worth 1 in both, and none is worth less than `first[0]`. Tallies
    are counted apart up to `reach`, and on until the rest are no more than 1 in `rarest`.
    """
    sides, low = len(first), first[0]
    # With A and C for the faces that stop, one die is (A + x C / (sides − x)) / sides.
    top = dict.fromkeys(range(max(*first, *again) - low + 2), 0)
    for face in range(sides - 1):
        top[first[face] - low] += sides
        top[first[face] - low + 1] -= 1
        top[again[face] - low + 1] += 1

    # A Chernoff bound, at x = 2^bits, fixes a denominator that every listed chance divides.
    bits = sides.bit_length() - 2
    bound = polynomials.pack(top, 0, bits) ** dice * rarest
    bound //= (sides * (sides - 2**bits)) ** dice
    scale = sides ** max(bound.bit_length() // bits + 1, reach - low * dice)
    total = left = scale * sides**dice
    series = polynomials.series(top, {0: sides, 1: -1}, dice, (top[0] // sides) ** dice * scale)
    ways, rare = {}, total // rarest
    for tally, weight in enumerate(series, low * dice):
        if left <= rare and tally > reach:
            break
        if weight:
            ways[tally] = weight
            left -= weight
    ways[tally] = left
    return Tallies(ways, total, True)


def most_rerolls(sides: int, dice: int) -> int:
    """More last faces than this come up under once in `RAREST` (a Chernoff bound)."""
    return ceil((dice * log(2) + log(RAREST)) / log((sides + 1) / 2))


def rerolls(sides: int, dice: int, most: int) -> list[int]:
    """The ways for `dice` endless dice to make no reroll, one, and so on to `most` or more."""
    ways, following = [], (sides - 1) ** dice * sides**most
    for made in range(most):
        ways.append(following)
        following = following * (dice + made) // ((made + 1) * sides)
    return [*ways, sides ** (dice + most) - sum(ways)]
