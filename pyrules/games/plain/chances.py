"""Counts the ways in which a formula can reach each total.

Exploding dice stop after exactly as many lower faces as there were dice, whatever the number of
top faces on the way. So they are counted as that many smaller dice, beside a number of top faces.
"""

from __future__ import annotations

from functools import reduce
from math import ceil, log, log10

from pyrules.core import counting
from pyrules.core.counting import Tallies

from .formula import Formula, Handful

_MOST_DIGITS = 4000  # Python refuses to write out a whole number of more than 4,300.


def totals(formula: Formula) -> Tallies:
    handfuls, constant = formula.handfuls, formula.constant
    each = map(_tallies, handfuls, _depths(handfuls))
    tallies = reduce(counting.added, each) if handfuls else counting.die([0])
    drifts = [_drift(handful) for handful in handfuls]
    if min(drifts, default=0) < 0:
        below = counting.trimmed(tallies.map(int.__neg__)).map(int.__neg__)
        tallies = below._replace(open_ended=False, exact=False)
    if max(drifts, default=0) > 0:
        tallies = counting.trimmed(tallies)
    return tallies.map(constant.__add__) if constant else tallies


def _drift(handful: Handful) -> int:
    """What each further explosion adds to the total, in the long run."""
    if not handful.explodes or (handful.keep and not handful.keep.drops):
        return 0
    return handful.sign * handful.worth(handful.die[-1])


def _depths(handfuls: list[Handful]) -> list[int]:
    """How many explosions to follow in each, so that more could reach only the rarest totals."""
    if not any(handful.explodes for handful in handfuls):
        return [0] * len(handfuls)
    width = sum(map(_width, handfuls))
    return [
        (handful.keep.number if handful.keep else 0)
        + (width // abs(drift) + 1 if (drift := _drift(handful)) else 0)
        for handful in handfuls
    ]


def _width(handful: Handful) -> int:
    """A bound on how far apart two totals lie, but for the rarest runs of explosions."""
    sides = len(handful.die)
    width = handful.dice * (sides if handful.successes is None else 2)
    if drift := abs(_drift(handful)):
        # A Chernoff bound, with room for as many handfuls as a formula can hold.
        rarity = handful.dice * log(2) + log(counting.RAREST * 50)
        width += drift * ceil(rarity / log((sides + 1) / 2))
    return width


def _tallies(handful: Handful, depth: int) -> Tallies:
    dice = handful.dice
    worths = [handful.sign * handful.worth(face) for face in handful.die]
    if not handful.explodes:
        return _kept(worths, dice, handful.kept(dice))
    top = worths.pop()
    stopped: dict[range, Tallies] = {}
    cases = []
    for tops, ways in enumerate(counting.repeats(len(handful.die), dice, depth)):
        places = handful.kept(dice + tops)
        lower = range(places.start, min(places.stop, dice))
        if lower not in stopped:
            stopped[lower] = _kept(worths, dice, lower)
        cases.append((ways, stopped[lower], top * (len(places) - len(lower))))
    return counting.mixed(cases)


def _kept(worths: list[int], dice: int, places: range) -> Tallies:
    return counting.ranked(worths if places.start else worths[::-1], dice, len(places))


def effort(formula: Formula) -> float:
    handfuls = formula.handfuls
    depths = _depths(handfuls)
    digits = sum(
        (h.dice * 2 + d) * log10(len(h.die)) for h, d in zip(handfuls, depths, strict=True)
    )
    return float("inf") if digits > _MOST_DIGITS else sum(map(_width, handfuls)) * digits * 1e-7
