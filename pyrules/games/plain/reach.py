"""Plans the count of a formula: how far to follow explosions, and how long it will all take."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from math import ceil, floor, inf, lcm, log2, prod
from typing import NamedTuple, cast

from pyrules.core import InputError
from pyrules.core.action import SLOWEST_ODDS
from pyrules.core.odds import polynomials
from pyrules.core.odds.polynomials import Size

from .arithmetic import CHAINS, COMPARISONS, WHOLE, Number
from .handful import Handful, Scoring
from .modifiers import MOST_DICE, MOST_SIDES, handful_of, scoring_of
from .pools import rising_opposite
from .shape import MOST_BITS, Shape, handful_shape, product_seconds, ranking_seconds
from .spans import EVERYTHING, End, Span, hull, spanned
from .tree import Group, Node, Operation, Pool

_MOST_TRIES = 8
_MOST_POOLS = 400  # That dice with a rolled count or rolled sides can turn out to be.
_MOST_SIZES = 20  # Of dice whose sides are rolled, and whose number is an endless roll.
_LARGEST_DIVISOR = 12  # That is rolled, and whose fractions have a useful common denominator.
_TOO_SLOW = Shape(EVERYTHING, EVERYTHING, seconds=inf)


class Reach(NamedTuple):
    margin: int = 0  # How far past its likely totals each handful's explosions are followed.
    seconds: float = 0.0
    open_above: bool = False  # The highest level that is listed stands for those above it too.
    open_below: bool = False
    exact: bool = True


def planned(shapes: Callable[[int], tuple[Shape, Shape]]) -> Reach:
    """The least margin that leaves no doubt and is not too slow, or else none.

    `shapes` gives the shapes of the level and of the verdict for a margin. The verdict's seconds
    are those of the whole count.
    """
    margin, reaches = 0, list[Reach]()
    while len(reaches) < _MOST_TRIES:
        level, verdict = shapes(margin)
        seconds = inf
        if verdict.bits <= MOST_BITS and verdict.seconds < inf:
            seconds = verdict.seconds + polynomials.effort([Size(level.terms, verdict.bits)])
        likely, above, below = level.likely, False, False
        short: End = 0
        for low, high in level.doubts:
            above, below = above or high > likely.high, below or low < likely.low
            # No margin alone ends a doubt about every level, but a completed step may.
            is_whole = low <= likely.low and likely.high <= high
            short = max(short, 1 if is_whole else min(likely.high - low, high - likely.low) + 1)
        sure = short <= 0 and not verdict.doubts
        reaches.append(Reach(margin, seconds, above, below, sure))
        if sure and seconds <= SLOWEST_ODDS:
            return reaches[-1]
        if sure or not short < inf or (margin and seconds > SLOWEST_ODDS):
            break
        # In a sum, the shortfall is just what is needed. Otherwise the margin is a guess.
        margin = max(2 * margin, margin + ceil(short), 32 if margin or short <= 0 else 0)
    return reaches[0]


def shape_of(node: Node, margin: int) -> Shape:
    """For a tree that has no names or labels."""
    match node:
        case Handful() if opposite := rising_opposite(node):
            return operated("negative", [handful_shape(opposite, margin)])
        case Handful():
            return handful_shape(node, margin)
        case Operation(symbol, operands):
            shapes = [shape_of(each, margin) for each in operands]
            if symbol in CHAINS or len(shapes) == 2:
                return reduce(lambda *pair: independent(symbol, pair, margin), shapes)
            return operated(symbol, shapes)
        case Pool():
            return _pool(node, margin)
        case Group():
            return _group(node, margin)
    assert isinstance(node, Number)
    return Shape(Span(node, node), Span(node, node), grain=node.denominator)


def independent(symbol: str, operands: Sequence[Shape], margin: int) -> Shape:
    """The shape of an operation on two independent rolls, completed if no cut can count it."""
    shape = operated(symbol, operands)
    if not (margin and shape.doubts and _needs_completing(symbol, *operands)):
        return shape
    from . import completing  # Few formulas need it.

    return completing.operation(symbol, operands, shape, margin)


def _needs_completing(symbol: str, left: Shape, right: Shape) -> bool:
    if symbol == "%":
        return not right.doubts
    (low, high), (other_low, other_high) = left.bounds, right.bounds
    if symbol in COMPARISONS:
        other_low, other_high = -other_high, -other_low
    are_opposed = -low == other_high == inf or high == -other_low == inf
    return are_opposed and (symbol == "+" or symbol in COMPARISONS)


def operated(symbol: str, operands: Sequence[Shape]) -> Shape:
    """The shape of an operation's result."""
    bounds, likelies, own_doubts, sizes, bits, times, grains, *_ = zip(*operands, strict=True)
    if max(times) > 100:
        return _TOO_SLOW
    doubts = [
        result
        for at, own in enumerate(own_doubts)
        for doubt in own
        for result in _spread(symbol, operands, at, doubt)
    ]
    likely, grain = spanned(symbol, likelies), _grain(symbol, grains, bounds[-1])
    whole, doubt = likely if bounds == likelies else spanned(symbol, bounds), _doubts(doubts)
    terms = min(rows := prod(sizes), _most_terms(whole, likely, doubt, grain))
    exact = symbol in ("/", "**") or grains.count(1) < len(grains)
    seconds = sum(times) + _seconds(symbol, operands, rows, exact=exact)
    return Shape(whole, likely, doubt, terms, sum(bits), seconds, grain, 0, symbol, operands)


def _spread(symbol: str, operands: Sequence[Shape], at: int, doubt: Span) -> list[Span]:
    """Where a `doubt` about the operand `at` can change the result."""
    spans = [doubt if place == at else each.bounds for place, each in enumerate(operands)]
    if symbol == "if" and at:
        return [doubt]
    if symbol == "*" and operands[1 - at].grain == 1:
        # Times 0 there is no doubt, and times any other whole number it stays far from 0.
        low, high = spans[1 - at]
        signs = Span(low, min(high, -1)), Span(max(low, 1), high)
        return [spanned(symbol, [doubt, span]) for span in signs if span.low <= span.high]
    if symbol in ("//", "%") and at:
        # Any divisor that is far enough from 0 gives the same.
        low, high = spans[0]
        if max(-low, high) < doubt.low and (symbol == "//" or low >= 0):
            return []
    result = spanned(symbol, spans)
    if symbol in ("min", "max"):  # A result outside the doubt is the other operand's.
        result = Span(max(result.low, doubt.low), min(result.high, doubt.high))
    return [result]


def _doubts(spans: list[Span]) -> tuple[Span, ...]:
    """`spans`, joined if they have the same open ends. One result or none is in no doubt."""
    joined: dict[tuple[bool, bool], Span] = {}
    for span in spans:
        if span.low < span.high:
            ends = span.low == -inf, span.high == inf
            joined[ends] = hull([span, joined[ends]]) if ends in joined else span
    return tuple(joined.values())


def _most_terms(bounds: Span, likely: Span, doubts: Sequence[Span], grain: int) -> float:
    width = likely.high - likely.low
    past = (
        sum(max(low - likely.high, likely.low - high, 0) for low, high in doubts) if doubts else 0
    )
    if past:  # The count goes on past the likely totals.
        width = 2 * (width + past)
    elif doubts or bounds != likely:
        width *= 3
    return (
        float(min(min(width, bounds.high - bounds.low, 10**18) * grain + 1, 10**18))
        if grain
        else inf
    )


def _grain(symbol: str, grains: Sequence[int], last: Span) -> int:
    if symbol in WHOLE:
        return 1
    if symbol == "/":
        low, high = last
        if low == high and isinstance(low, Number):
            return grains[0] * abs(low.numerator)
        is_small = grains[1] == 1 and max(-low, high) <= _LARGEST_DIVISOR
        return grains[0] * lcm(*range(1, int(max(-low, high)) + 1)) if is_small else 0
    if symbol == "**":
        return 0
    return prod(grains) if symbol == "*" else lcm(*grains)


def _seconds(symbol: str, operands: Sequence[Shape], rows: float, *, exact: bool) -> float:
    first, last = operands[0], operands[-1]
    each = product_seconds(first.bits, last.bits) + (4e-6 if exact else 3e-7)
    if symbol in ("min", "max", "if", *COMPARISONS):
        return sum(operand.terms for operand in operands) * 3 * each
    if symbol == "+" and not exact and rows > 1000:
        sizes = [Size(operand.terms, operand.bits) for operand in operands]
        if all(o.likely.high - o.likely.low < 4 * o.terms for o in operands):
            product = Size(first.terms + last.terms, first.bits + last.bits)
            return polynomials.effort(sizes) - polynomials.effort([product])
    return rows * each


def _whole_numbers(shape: Shape, most: int) -> range:
    low, high = shape.likely
    return range(floor(min(max(low, 0), most + 1)), floor(max(min(high, most), -1)) + 1)


def useful_margin(node: Node, margin: int) -> int:
    """For a number of dice or of sides: `margin` if that leaves no doubt, and otherwise none."""
    return 0 if not margin or shape_of(node, margin).doubts else margin


def completed_pool(pool: Pool, margin: int) -> Shape | None:
    """The shape of dice whose number is an endless roll, if they can be completed."""
    if not margin or isinstance(pool.sides, tuple) or useful_margin(pool.dice, margin):
        return None
    from . import completing  # Few formulas need it.

    count = shape_of(Operation("floor", (pool.dice,)), margin)
    return completing.pool(count, handful_of(1, pool.sides, pool.modifiers), margin)


def completed_sizes(pool: Pool, margin: int) -> list[Shape]:
    """For dice whose sides are rolled: the `completed_pool` of each size, if all have one."""
    if not (margin and isinstance(pool.sides, tuple)):
        return []
    (low, high), _, doubts, *_ = shape_of(pool.sides, margin)
    if doubts or high - low >= _MOST_SIZES:
        return []
    sizes = [pool._replace(sides=sides) for sides in range(floor(low), floor(high) + 1)]
    with suppress(InputError):  # For a size that no die can have.
        cases = [case for each in sizes if (case := completed_pool(each, margin))]
        return cases if len(cases) == len(sizes) else []
    return []


@lru_cache(maxsize=64)  # A pool inside a pool is asked for several times at each depth.
def _pool(pool: Pool, margin: int) -> Shape:
    if completed := completed_pool(pool, margin):
        return completed
    if sizes := completed_sizes(pool, margin):
        return _one_of(sizes, [shape_of(cast("Node", pool.sides), margin)], len(sizes))
    parts = [shape_of(pool.dice, useful_margin(pool.dice, margin))]
    dice: Sequence[int | range] = [pool.sides] if isinstance(pool.sides, range) else []
    if not isinstance(pool.sides, range):
        parts.append(shape_of(pool.sides, useful_margin(pool.sides, margin)))
        dice = _whole_numbers(parts[1], MOST_SIDES)
    counts, cases = _whole_numbers(parts[0], MOST_DICE), []
    if len(counts) * len(dice) > _MOST_POOLS:
        return _TOO_SLOW
    for count in counts:
        for sides in dice:
            try:
                cases.append(shape_of(handful_of(count, sides, pool.modifiers), margin))
            except InputError:  # If the roll can really come to this, the count refuses it.
                continue
    # Dice of different sizes need a common denominator.
    return _one_of(cases, parts, max(1, len(dice) / 3))


def _one_of(cases: Sequence[Shape], parts: Sequence[Shape], longer: float) -> Shape:
    """`parts` choose among the `cases`, whose common total is `longer` times as long as any."""
    if not cases:
        return Shape(Span(0, 0), Span(0, 0))
    bounds, likely = hull([each.bounds for each in cases]), hull([each.likely for each in cases])
    doubt = _doubts([span for each in cases for span in each.doubts])
    if is_endless := any(part.doubts for part in parts):
        bounds = Span(0 if bounds.low >= 0 else -inf, inf)
        doubt = (bounds,)
    bits = max(each.bits for each in cases) * longer + sum(part.bits for part in parts)
    seconds = sum(each.seconds + each.terms * product_seconds(bits, bits / 2) for each in cases)
    terms = min(sum(each.terms for each in cases), _most_terms(bounds, likely, doubt, 1))
    seconds += sum(part.seconds for part in parts)
    source = None if is_endless else "if"
    return Shape(bounds, likely, doubt, terms, bits, seconds, 1, 0, source, [parts[0], *cases])


def members(group: Group) -> dict[Node, int]:
    """What a group keeps, drops or counts, and how many there are of each."""
    found: dict[Node, int] = {}
    for item in group.items:
        count = 1
        if group.mingled and type(item) is Handful:
            item, count = item._replace(dice=1), item.dice
        found[item] = found.get(item, 0) + count
    return found


def _kept_total(scoring: Scoring, row: list[Span], doubt: Span = EVERYTHING) -> Span:
    """Where a group's total lies, for the rolls in which some kept value lies in `doubt`."""
    places = scoring.kept(len(row))
    if scoring.successes or not places:
        return Span(-len(places), len(places))
    for symbol, number in scoring.only:
        tests = [spanned(symbol, [span, Span(number, number)]) for span in row]
        row = [
            span if test.low else hull([span, Span(0, 0)]) if test.high else Span(0, 0)
            for span, test in zip(row, tests, strict=True)
        ]
    lows, highs = (sorted(ends)[places.start : places.stop] for ends in zip(*row, strict=True))
    if not scoring.only:
        if highs[-1] < doubt.low or lows[0] > doubt.high:
            return Span(0, 0)
        lows[-1], highs[0] = max(lows[-1], doubt.low), min(highs[0], doubt.high)
    return Span(sum(lows), sum(highs))


def _group(group: Group, margin: int) -> Shape:
    scoring = scoring_of(group.modifiers)
    kinds = [(shape_of(item, margin), count) for item, count in members(group).items()]
    if any(shape.seconds > 100 for shape, _ in kinds):
        return _TOO_SLOW
    row = [shape for shape, count in kinds for _ in range(count)]
    places = scoring.kept(len(row))

    every, doubts = [shape.bounds for shape in row], []
    likelies = [shape.likely for shape in row]
    conditions = [each for each in (*scoring.only, scoring.successes, scoring.failures) if each]
    for at, shape in enumerate(row):
        for span in shape.doubts:
            tests = [spanned(symbol, [span, Span(n, n)]) for symbol, n in conditions]
            if not scoring.successes or _doubts(tests):
                doubts.append(_kept_total(scoring, [*every[:at], span, *every[at + 1 :]], span))
    bounds, likely, doubt = (
        _kept_total(scoring, every),
        _kept_total(scoring, likelies),
        _doubts(doubts),
    )
    grain = 1 if scoring.successes else lcm(*(shape.grain for shape in row))
    combinations = 2 ** min(sum(log2(shape.terms) for shape in row), 60)
    terms = min(combinations, _most_terms(bounds, likely, doubt, grain))
    bits = sum(shape.bits for shape in row)
    sizes = [(shape.terms, count) for shape, count in kinds]
    seconds = ranking_seconds(sizes, places, terms, bits) * (1 if grain == 1 else 10)
    if not scoring.keeps:
        seconds = sum(shape.terms for shape in row) * terms * product_seconds(bits, bits / len(row))
    seconds += sum(shape.seconds for shape, _ in kinds)
    return Shape(bounds, likely, doubt, terms, bits, seconds, grain, 0, scoring, row)
