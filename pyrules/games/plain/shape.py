"""What can be told of a handful's odds before they are counted: their range and their cost.

The constants are seconds, fitted to CPython 3.11; benchmarks/effort.py checks them.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, inf, log2, prod
from typing import TYPE_CHECKING, NamedTuple

from . import endless, pools
from .endless import Worth
from .handful import SUMMED, Handful, Scoring
from .pools import Throws
from .ranking import from_nearer_end
from .spans import Span

if TYPE_CHECKING:
    from pyrules.core.odds.tails import Ends

MOST_BITS = 14_000  # Python refuses to write out a whole number of more than 4,300 digits.


class Completion(NamedTuple):
    """How `completing.py` is to count one step."""

    ends: "tuple[Ends, ...]"  # Of each endless operand, times the grain.
    grain: int
    cuts: range  # The results to list, times the grain.
    seconds: float
    # For each operand: whether it comes in parts, of which most end before its tails start.
    in_parts: tuple[bool, ...] = (False, False)


class Shape(NamedTuple):
    bounds: Span  # Holds every result.
    likely: Span  # Holds all but those that are too rare to list.
    # Where a cut explosion gives a wrong result, one of these holds it and the true one.
    doubts: tuple[Span, ...] = ()
    terms: float = 1  # The number of different results.
    bits: float = 0  # The length of the number of ways.
    seconds: float = 0
    grain: int = 1  # Each result times this is whole. It is 0 if no such number is known.
    cut: int = 0  # For a handful: where its explosions are cut off.
    # How it was made, for `tails.py`: dice, an operation or a group, and the parts of those.
    source: "Handful | str | Scoring | Ends | None" = None
    parts: "Sequence[Shape]" = ()
    completion: Completion | None = None  # Of its last step.


@lru_cache(maxsize=64)  # The plan asks, and then the count does.
def handful_shape(handful: Handful, margin: int, worth: Worth | None = None) -> Shape:
    """`margin` is how far past the likely totals explosions are followed."""
    dice, die, scoring = handful[:3]
    if scoring == SUMMED and handful.is_ordinary() and not worth:
        span, sums = Span(dice * die[0], dice * die[-1]), dice * (len(die) - 1) + 1
        length = dice * log2(len(die))
        return Shape(span, span, (), sums, length, sums * (1e-6 + 2e-9 * length))
    throws = pools.throws_of(handful)
    method, worth = pools.method(handful, throws), worth or pools.worth_of(handful)
    if throws.tops and handful.explosion and handful.explosion.compounds and method == "alike":
        return _compounded(handful, throws, margin)
    worths = throws if worth is int else throws.by(worth)
    every = [*worths.stops, *worths.tops, *worths.later_stops, *worths.later_tops]
    low, high = min(every), max(every)
    is_endless = bool(throws.later_tops and dice)
    extra = dice if throws.tops else 0
    if is_endless:
        extra = pools.most_explosions(throws, dice)
    few, many = len(scoring.kept(dice)), len(scoring.kept(dice + extra))
    falls = min(worths.later_tops, default=0) < 0
    most_negative = many if falls else min(many, 2 * dice)  # How many dice can be below 0.
    lowest = low * (few if low >= 0 else most_negative)
    likely = Span(lowest, top := max(few * high, many * high))
    bounds, doubt, cut, throws_each = likely, None, top + 1 + margin, dice + extra
    if is_endless and scoring.only_drops():
        bounds = Span(-inf if falls else lowest, inf)
        if method != "cases" and (step := min(filter(None, worths.later_tops), default=0)):
            doubt, top = Span(cut, inf), cut
            throws_each = 2 * dice + (cut - lowest) // step if method == "topped" else dice
            throws_each = max(throws_each, dice + (cut - lowest) // step)
    elif is_endless:  # Explosions can put more dice in the kept places.
        most = len(scoring.kept(dice + extra + endless.needed(scoring)))
        bounds = Span(min(lowest, low * most), max(top, high * most))
    doubt = bounds if is_endless and method == "cases" else doubt
    if method == "topped" and not doubt:
        throws_each = dice + scoring.keeps[0].number
    if unique := handful.unique:
        is_partial = len(unique.faces) < len(die)
        throws_each *= 2 if unique.once else 1 + is_partial * min(dice, len(unique.faces))
    bits = throws_each * log2(throws.total)
    if method == "endless" and bits <= MOST_BITS:
        bits = sum(power * log2(base) for base, power in pools.endless_scale(handful, throws, cut))
    terms = top - lowest + 1
    seconds = _seconds(handful, throws, cut, terms, bits) if bits <= MOST_BITS else inf
    return Shape(bounds, likely, (doubt,) if doubt else (), terms, bits, seconds, 1, cut, handful)


def _compounded(handful: Handful, throws: Throws, margin: int) -> Shape:
    """Compounding dice that are kept or counted. The cut is for each die."""
    dice, scoring = handful.dice, handful.scoring
    kept, highest = len(scoring.kept(dice)), max(*throws.stops, *throws.tops)
    lowest = handful.limited(min(*throws.stops, *throws.tops))
    least = max(handful.least or 0, 0)
    high = (kept + pools.most_explosions(throws, dice)) * highest + kept * least if kept else 0
    conditions = filter(None, [*scoring.only, scoring.successes, scoring.failures])
    cut = max([highest, least, *(int(condition.number) for condition in conditions)]) + 1
    if scoring.successes:
        bounds = likely = Span(-kept if scoring.failures else 0, kept)
        doubt, terms = None, 2 * kept + 1
    else:
        cut = max(cut, high + 1 + margin)
        bounds = Span(0 if scoring.only else kept * lowest, inf)
        likely, doubt, terms = Span(bounds.low, high), Span(cut, inf), kept * cut + 1
        if pools.ends_below(handful, cut):
            most = handful.limited(cut)
            bounds = likely = Span(bounds.low, kept * most)
            doubt, terms, cut = None, kept * most + 1, max(most, highest) + 1
    each = (2 + cut // min(filter(None, throws.later_tops), default=cut)) * log2(throws.total)
    seconds = cut * len(throws.tops) * (1e-6 + 1e-9 * each)
    if kept < dice:
        seconds += ranking_seconds([(cut, dice)], scoring.kept(dice), terms, each * dice)
    else:
        seconds += terms * (cut if terms > cut else 1) * product_seconds(each * dice, each)
    doubts = (doubt,) if doubt else ()
    return Shape(bounds, likely, doubts, terms, each * dice, seconds, 1, cut, handful)


def product_seconds(bits: float, other_bits: float) -> float:
    """The time to multiply two numbers of ways, and add the result to a table."""
    return 2e-7 + 1e-10 * (bits + other_bits) + 2e-12 * bits * other_bits


def ranking_seconds(
    kinds: Sequence[tuple[float, int]], places: range, terms: float, bits: float
) -> float:
    """The time for `ranked`. Each kind is its number of values and its number of dice."""
    thrown = sum(dice for _, dice in kinds)
    depth = min(places.stop, thrown - places.start)
    if not places:
        return 0.0
    states = min(prod(dice + 1 for _, dice in kinds), comb(depth - 1 + len(kinds), len(kinds)))
    steps = sum(values * (min(depth, dice) / 2 + 1) for values, dice in kinds)
    sums = terms / 4 if len(places) > 1 else 1
    each = 2e-6 * len(kinds) + (sums / 2 + 1) * product_seconds(bits / 2, bits / 4)
    return min(states, 10**9) * steps * each


def _seconds(handful: Handful, throws: Throws, cut: int, terms: int, bits: float) -> float:
    dice, scoring, sides = handful.dice, handful.scoring, len(handful.die)
    places, method = scoring.kept(dice), pools.method(handful, throws)
    if method == "cases":
        return _cases_seconds(handful, throws, terms, bits)
    if method == "endless":
        return _endless_seconds(handful, throws, terms, bits)
    seconds = terms * (1e-6 + 2e-9 * bits) * (1 + min(terms, sides) / 8 * (len(throws.tops) > 1))
    if method == "topped":
        stops, first_bits = dice * (sides if scoring.adds_values() else 2), dice * log2(sides)
        seconds += pools.topped_depth(handful, cut) * stops * product_seconds(bits, first_bits)
        # Explosions push the highest dice aside, so those are counted afresh for each number.
        shifts = scoring.keeps[0].number if scoring.keeps[0].highest else 0
        keep = min(len(scoring.kept(dice + shifts)), dice)
        return seconds + _keeping_seconds(handful, keep, first_bits) * (1 + shifts / 2)
    if len(places) == dice:
        return seconds
    if handful.is_ordinary() and (not places.start or places.stop == dice):
        return seconds + _keeping_seconds(handful, len(places), bits)
    return seconds + ranking_seconds([(sides, dice)], places, terms, bits)


def _keeping_seconds(handful: Handful, keep: int, bits: float) -> float:
    """The time for `counting.ranked`."""
    sides = len(handful.die)
    if handful.scoring.successes:
        return keep**2 * (1e-6 + 1e-9 * bits + 5e-13 * bits * keep * log2(sides))
    if handful.scoring.failures or handful.has_limits():
        return (keep * sides) ** 2 * sides / 4 * product_seconds(bits, 0)
    return keep * sides * (keep * (1e-7 + 1e-10 * bits + 3e-13 * keep * bits) + 2e-12 * bits**2)


def _endless_seconds(handful: Handful, throws: Throws, terms: int, bits: float) -> float:
    dice, scoring, tops = handful.dice, handful.scoring, len(throws.later_tops)
    places, thrown = endless.kept_places(scoring)
    _, kinds, _ = next(pools.explosion_cases(handful, throws))
    # The rolls with few dice are counted twice more.
    cases = (dice + 1 if len(kinds) > 1 else 1) * (1 + 2 * max(endless.needed(scoring) - dice, 0))
    values = tops + sum(len(kind.ways) for kind in kinds)
    if not scoring.only_drops():
        sizes = [(len(kind.ways), dice) for kind in kinds] + [(tops, thrown)]
        window, _ = from_nearer_end(places, thrown)
        return cases * ranking_seconds(sizes, window, terms, bits) / len(kinds)
    ends = [number for number in (places.start, thrown - places.stop) if number]
    rests = prod(values * comb(number + len(kinds), number - 1) for number in ends)
    sums = dice * (len(handful.die) if scoring.adds_values() else 2)
    series = prod((tops + 1) * number for number in ends) * sums * terms
    each = 5e-5 + sums * (1e-6 + (len(kinds) > 1) * sums * 3e-8)
    return cases * (rests * each + series * product_seconds(bits, dice * log2(throws.total)))


def _cases_seconds(handful: Handful, throws: Throws, terms: int, bits: float) -> float:
    dice, sides, kept = handful.dice, len(handful.die), handful.scoring.kept
    if unique := handful.unique:
        is_partial = len(unique.faces) < sides
        if not (unique.once or is_partial):
            return ranking_seconds([(sides, dice)], kept(dice), terms, bits) * 4 / (dice + 2)
        kinds = 2 + (unique.once and is_partial)
        cases = (min(dice, len(unique.faces)) + is_partial) * (dice / 2 + 1) ** (kinds - 2)
        return cases * ranking_seconds(
            [(sides, -(-dice // kinds))] * kinds, kept(dice), terms, bits
        )
    seconds = 0.0
    for _, case in pools.followed_cases(handful, throws):
        sizes = [(len(kind.ways), kind.dice) for kind in case if kind.dice]
        places = kept(sum(kind.dice for kind in case))
        seconds += 1e-4 + ranking_seconds(sizes, places, terms, bits)
        if seconds > 2:  # It is refused already, and there may be very many cases.
            return inf
    return seconds
