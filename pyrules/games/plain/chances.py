"""Counts the ways in which a formula can reach each total.

Exploding dice stop after exactly as many lower faces as there were dice, however many top faces
come on the way. So they are counted as that many smaller dice, beside a number of top faces.
"""

from __future__ import annotations

from functools import reduce
from math import inf, log2
from operator import neg
from typing import TYPE_CHECKING

from pyrules.core import counting, polynomials
from pyrules.core.counting import Tallies
from pyrules.core.polynomials import Size

from .formula import Formula, Handful

if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_BITS = 14_000  # Python refuses to write out a whole number of more than 4,300 digits.
_RAREST = counting.RAREST * 50  # For each of as many exploding handfuls as a formula can hold.


def totals(handfuls: list[Handful]) -> Tallies:
    """The ways to each total of a formula's dice."""
    if not any(handful.explodes for handful in handfuls):
        each = [_kept(_worths(h), h.dice, h.kept(h.dice)) for h in handfuls]
        return reduce(counting.added, each) if each else counting.die([0])
    if _simply_explodes(handfuls):
        worths = _worths(handfuls[0])
        return counting.endless(worths, worths, handfuls[0].dice)
    tallies = reduce(counting.added, map(_exploded, handfuls, _depths(handfuls)))
    drifts = [_drift(handful) for handful in handfuls]
    if min(drifts) < 0:
        # With no lowest total, the lowest that is listed holds the rest.
        tallies = counting.trimmed(tallies.map(neg)).map(neg)
        tallies = tallies._replace(open_ended=False, exact=False)
    return counting.trimmed(tallies) if max(drifts) > 0 else tallies


def _worths(handful: Handful) -> Sequence[int]:
    """What each face adds to the total. Summed faces stay a range, which is counted faster."""
    sign, die = handful.sign, handful.die
    if handful.successes is None:
        return range(sign * die.start, sign * die.stop, sign)
    return [sign * handful.worth(face) for face in die]


def _kept(worths: Sequence[int], dice: int, places: range) -> Tallies:
    return counting.ranked(worths if places.stop == dice else worths[::-1], dice, len(places))


def _simply_explodes(handfuls: list[Handful]) -> bool:
    return len(handfuls) == 1 and not handfuls[0].keep and _drift(handfuls[0]) > 0


def _drift(handful: Handful) -> int:
    """What each further explosion adds to the total, in the long run."""
    if not handful.explodes or (handful.keep and not handful.keep.drops):
        return 0
    return handful.sign * handful.worth(handful.die[-1])


def _depths(handfuls: list[Handful]) -> list[int]:
    """How many explosions to follow in each, so that more could reach only the rarest totals."""
    width = sum(map(_width, handfuls))
    return [
        (handful.keep.number if handful.keep and handful.explodes else 0)
        + (width // abs(drift) + 1 if (drift := _drift(handful)) else 0)
        for handful in handfuls
    ]


def _width(handful: Handful) -> int:
    """A bound on how far apart two totals lie, but for the rarest runs of explosions."""
    sides, drift = len(handful.die), abs(_drift(handful))
    width = len(handful.kept(handful.dice)) * (sides if handful.successes is None else 2)
    return width + drift * counting.most_rerolls(sides, handful.dice, _RAREST) if drift else width


def _exploded(handful: Handful, depth: int) -> Tallies:
    dice, worths = handful.dice, _worths(handful)
    if not handful.explodes:
        return _kept(worths, dice, handful.kept(dice))
    stopped: dict[range, Tallies] = {}
    cases = []
    for tops, ways in enumerate(counting.rerolls(len(worths), dice, depth)):
        places = handful.kept(dice + tops)
        lower = range(places.start, min(places.stop, dice))
        if lower not in stopped:
            stopped[lower] = _kept(worths[:-1], dice, lower)
        cases.append((ways, stopped[lower], worths[-1] * (len(places) - len(lower))))
    return counting.mixed(cases)


def effort(handfuls: list[Handful]) -> float:
    """About how many seconds it takes to count `totals` and to write out their chances."""
    if sum(handful.dice * len(handful.die) for handful in handfuls) <= 100 and not any(
        handful.explodes for handful in handfuls
    ):
        return 0.0
    seconds, sizes = 0.0, []
    for handful, depth in zip(handfuls, _depths(handfuls), strict=True):
        terms = _width(handful) + 1
        size = Size(terms, (handful.dice + depth) * log2(len(handful.die)))
        keeping = _effort_of_keeping(handful, size.bits)
        if handful.explodes and not _simply_explodes(handfuls):
            bits = handful.dice * log2(len(handful.die))
            stops = _width(handful._replace(explodes=False))
            seconds += depth * stops * (2e-7 + 2e-12 * size.bits * bits)
            size = Size(stops + depth * abs(_drift(handful)), size.bits + bits)
            keeping *= 1 + (handful.keep.number if handful.keep else 0) / 2
        seconds += keeping
        sizes.append(size)
    if sum(size.bits for size in sizes) > _MOST_BITS:
        return inf
    return seconds + polynomials.effort(sizes)


def _effort_of_keeping(handful: Handful, bits: float) -> float:
    keep = len(handful.kept(handful.dice))
    if not handful.keep or keep == handful.dice:
        return 0.0
    if handful.successes is None:
        return keep * len(handful.die) * (keep * (1.5e-7 + 3e-10 * bits) + 2e-11 * bits**2 + 1e-6)
    return keep**2 * (2e-6 + 4e-9 * bits + 3e-12 * bits**2)
