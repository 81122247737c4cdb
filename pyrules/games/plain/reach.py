"""Plans the count of a formula: how far to follow explosions, and how long it will all take."""

from collections.abc import Callable, Sequence
from functools import reduce
from math import ceil, floor, inf, lcm, log2, prod
from typing import NamedTuple

from pyrules.core import InputError
from pyrules.core.odds import polynomials
from pyrules.core.odds.polynomials import Size

from .arithmetic import CHAINS, COMPARISONS, WHOLE, Number
from .handful import Handful
from .modifiers import MOST_DICE, MOST_SIDES, handful_of, scoring_of
from .pools import rising_opposite
from .shape import MOST_BITS, Shape, handful_shape, product_seconds, ranking_seconds
from .spans import EVERYTHING, Span, hull, spanned
from .tree import Group, Node, Operation, Pool

_MOST_TRIES = 7
_MOST_POOLS = 400  # That dice with a rolled count or rolled sides can turn out to be.
_TOO_SLOW = Shape(EVERYTHING, EVERYTHING, seconds=inf)


class Reach(NamedTuple):
    margin: int = 0  # How far past its likely totals each handful's explosions are followed.
    seconds: float = 0.0
    open_above: bool = False  # The highest level that is listed stands for those above it too.
    open_below: bool = False
    exact: bool = True


def planned(shapes: Callable[[int], tuple[Shape, Shape]]) -> Reach:
    """The least margin that leaves no doubt, or else none.

    `shapes` gives the shapes of the level and of the verdict for a margin. The verdict's seconds
    are those of the whole count.
    """
    margin, reaches = 0, list[Reach]()
    while len(reaches) < _MOST_TRIES:
        level, verdict = shapes(margin)
        seconds = inf
        if verdict.bits <= MOST_BITS and verdict.seconds < inf:
            seconds = verdict.seconds + polynomials.effort([Size(level.terms, verdict.bits)])
        doubt, likely = level.doubt, level.likely
        above = bool(doubt and doubt.high > likely.high)
        below = bool(doubt and doubt.low < likely.low)
        short = min(likely.high - doubt.low, doubt.high - likely.low) + 1 if doubt else 0
        sure = short <= 0 and not verdict.doubt
        reaches.append(Reach(margin, seconds, above, below, sure and not below))
        if sure and seconds < inf:
            return reaches[-1]
        if not short < inf or seconds == inf:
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
        case Operation():
            return operated(node.symbol, [shape_of(each, margin) for each in node.operands])
        case Pool():
            return _pool(node, margin)
        case Group():
            return _group(node, margin)
    assert isinstance(node, Number)
    return Shape(Span(node, node), Span(node, node), grain=node.denominator)


def operated(symbol: str, operands: Sequence[Shape]) -> Shape:
    """The shape of an operation's result."""
    if symbol in CHAINS and len(operands) > 2:
        return reduce(lambda left, right: operated(symbol, [left, right]), operands)
    bounds, likelies, own_doubts, sizes, bits, times, grains, _ = zip(*operands, strict=True)
    if max(times) > 100:
        return _TOO_SLOW
    doubts = [
        spanned(symbol, [*bounds[:at], doubt, *bounds[at + 1 :]])
        for at, doubt in enumerate(own_doubts)
        if doubt
    ]
    likely, grain = spanned(symbol, likelies), _grain(symbol, grains, bounds[-1])
    whole, doubt = likely if bounds == likelies else spanned(symbol, bounds), _doubt(doubts)
    terms = min(rows := prod(sizes), _most_terms(whole, likely, doubt, grain))
    exact = symbol in ("/", "**") or grains.count(1) < len(grains)
    seconds = sum(times) + _seconds(symbol, operands, rows, exact=exact)
    return Shape(whole, likely, doubt, terms, sum(bits), seconds, grain)


def _doubt(spans: list[Span]) -> Span | None:
    """A result that is the same however the explosions went on is in no doubt."""
    doubts = [span for span in spans if not span.is_point()]
    return hull(doubts) if doubts else None


def _most_terms(bounds: Span, likely: Span, doubt: Span | None, grain: int) -> float:
    width = likely.high - likely.low
    if doubt and doubt.low > likely.high:  # The count goes on past the likely totals.
        width = 2 * (doubt.low - likely.low)
    elif doubt or bounds != likely:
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
        return grains[0] * abs(low.numerator) if low == high and isinstance(low, Number) else 0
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


def _pool(pool: Pool, margin: int) -> Shape:
    parts = [shape_of(pool.dice, 0)]
    dice: Sequence[int | range] = [pool.sides] if isinstance(pool.sides, range) else []
    if not isinstance(pool.sides, range):
        parts.append(shape_of(pool.sides, 0))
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
    if not cases:
        return Shape(Span(0, 0), Span(0, 0))
    bounds, likely = hull([each.bounds for each in cases]), hull([each.likely for each in cases])
    doubt = _doubt([each.doubt for each in cases if each.doubt])
    if any(part.doubt for part in parts):
        bounds = doubt = Span(0 if bounds.low >= 0 else -inf, inf)
    # Dice of different sizes need a common denominator.
    bits = max(each.bits for each in cases) * max(1, len(dice) / 3) + sum(p.bits for p in parts)
    seconds = sum(each.seconds + each.terms * product_seconds(bits, bits / 2) for each in cases)
    terms = min(sum(each.terms for each in cases), _most_terms(bounds, likely, doubt, 1))
    return Shape(bounds, likely, doubt, terms, bits, seconds + sum(p.seconds for p in parts))


def members(group: Group) -> dict[Node, int]:
    """What a group keeps, drops or counts, and how many there are of each."""
    found: dict[Node, int] = {}
    for item in group.items:
        count = 1
        if group.mingled and type(item) is Handful:
            item, count = item._replace(dice=1), item.dice
        found[item] = found.get(item, 0) + count
    return found


def _group(group: Group, margin: int) -> Shape:
    scoring = scoring_of(group.modifiers)
    kinds = [(shape_of(item, margin), count) for item, count in members(group).items()]
    if any(shape.seconds > 100 for shape, _ in kinds):
        return _TOO_SLOW
    row = [shape for shape, count in kinds for _ in range(count)]
    places = scoring.kept(len(row))

    def total(spans: list[Span]) -> Span:
        if scoring.successes:
            return Span(-len(places), len(places))
        spans = [hull([span, Span(0, 0)]) for span in spans] if scoring.only else spans
        return Span(*(sum(sorted(e)[places.start : places.stop]) for e in zip(*spans, strict=True)))

    every, doubts = [shape.bounds for shape in row], []
    conditions = [each for each in (*scoring.only, scoring.successes, scoring.failures) if each]
    for at, shape in enumerate(row):
        if doubt := shape.doubt:
            tests = [spanned(symbol, [doubt, Span(n, n)]) for symbol, n in conditions]
            if not scoring.successes or scoring.keeps or _doubt(tests):
                doubts.append(total([*every[:at], doubt, *every[at + 1 :]]))
    bounds, likely, doubt = total(every), total([shape.likely for shape in row]), _doubt(doubts)
    grain = 1 if scoring.successes else lcm(*(shape.grain for shape in row))
    combinations = 2 ** min(sum(log2(shape.terms) for shape in row), 60)
    terms = min(combinations, _most_terms(bounds, likely, doubt, grain))
    bits = sum(shape.bits for shape in row)
    sizes = [(shape.terms, count) for shape, count in kinds]
    seconds = ranking_seconds(sizes, places, terms, bits) * (1 if grain == 1 else 10)
    if not scoring.keeps:
        seconds = sum(shape.terms for shape in row) * terms * product_seconds(bits, bits / len(row))
    return Shape(
        bounds, likely, doubt, terms, bits, seconds + sum(s.seconds for s, _ in kinds), grain
    )
