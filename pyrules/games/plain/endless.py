"""Counts what is kept of dice that explode without end, however many explosions there are.

The last of the `kinds` is always the endless one. Each function is right for the rolls that have
at least `needed` dice, where the kept places stand at a fixed distance from each end.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice

from pyrules.core.odds import polynomials
from pyrules.core.odds.counting import regrouped
from pyrules.core.odds.polynomials import Polynomial, add_to

from .handful import Scoring
from .ranking import Deal, Kind, from_nearer_end

Worth = Callable[[int], int]
Kinds = Sequence[Kind[int]]


def needed(scoring: Scoring) -> int:
    """With this many dice, each keep and drop takes all that it asks for."""
    return sum(keep.number for keep in scoring.keeps)


def kept_places(scoring: Scoring) -> tuple[range, int]:
    """The kept places in a row that is long enough to tell its ends apart, and its length."""
    thrown = 2 * needed(scoring) + 1
    return scoring.kept(thrown), thrown


def kept(kinds: Kinds, scoring: Scoring, worth: Worth, cut: int) -> Polynomial:
    """The ways to each sum of the kept dice. Sums with no end are left out from `cut` on."""
    places, thrown = kept_places(scoring)
    if not scoring.only_drops():
        return Deal(kinds, *from_nearer_end(places, thrown)).sums(worth)
    # Sums that share their endless dice are gathered first, so that each series is made once.
    finite: dict[tuple[int, tuple[tuple[int, int], ...]], Polynomial] = {}
    for ways, less, rest in _dropping(kinds, places.start, worth, downwards=False):
        for more_ways, more, left in _dropping(rest, thrown - places.stop, worth, downwards=True):
            *others, last = left
            sums = reduce(polynomials.times, (_sums(kind, worth) for kind in others))
            key = last.dice, tuple(last.ways.items())
            add_to(finite.setdefault(key, {}), sums, ways * more_ways, -less - more)
    found: Polynomial = {}
    for (dice, faces), sums in finite.items():
        runs = _runs(kinds[-1]._replace(ways=dict(faces), dice=dice), worth, cut - min(sums or [0]))
        for tally, ways in sums.items():
            add_to(found, runs, ways, tally)
    has_end = not any(map(worth, kinds[-1].ways))
    return {tally: ways for tally, ways in found.items() if has_end or tally < cut}


def _dropping(
    kinds: Kinds, number: int, worth: Worth, *, downwards: bool
) -> Iterator[tuple[int, int, Kinds]]:
    """Cases that add up to the rolls less their first `number` dice: ways, less, and dice left.

    The last die to be dropped has a value if some are still to be dropped before that value is
    dealt, unless some still are afterwards. So the cases from afterwards have ways below zero.
    """
    if not number:
        yield 1, 0, kinds
        return
    deal = Deal(kinds, range(number, number), downwards)
    for value, at in deal.values():
        before = list(deal.unfinished())
        deal.give(at, value, 0)
        for sign, cases in (1, before), (-1, deal.unfinished()):
            for ways, placed, rest in cases:
                yield sign * ways, (number - placed) * worth(value), rest


def _sums(kind: Kind[int], worth: Worth) -> Polynomial:
    if not (kind.dice and kind.ways):
        return {} if kind.dice else {0: 1}
    return polynomials.power(regrouped(dict(kind.ways), worth), kind.dice, kind.total())


def _runs(kind: Kind[int], worth: Worth, below: int) -> Polynomial:
    """The ways for an endless kind to reach each sum under `below`."""
    bottom = {0: kind.sides}
    add_to(bottom, regrouped(dict(kind.ways), worth), -1, 0)
    first = kind.scale // bottom[0] ** -kind.dice
    weights = islice(polynomials.series({0: 1}, bottom, -kind.dice, first), max(below, 1))
    return {tally: ways for tally, ways in enumerate(weights) if ways}
