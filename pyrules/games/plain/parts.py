"""Plans a completed step for rolls that come in parts, because something else about them counts."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import cast

from pyrules.core.odds.tails import Ends, NoTailError

from .arithmetic import Number
from .reach import independent, operated
from .shape import Shape
from .spans import Span
from .tails import ends_of


def edges(doubts: Sequence[Span]) -> Span | None:
    """Where the doubts below and above begin; or None unless each is about one end."""
    low = [high for low, high in doubts if low == -inf and high < inf]
    high = [low for low, high in doubts if high == inf and low > -inf]
    ends = Span(max(low, default=-inf), min(high, default=inf))
    return ends if len(low + high) == len(doubts) and ends.low < ends.high else None


def likely_edges(shape: Shape) -> Span | None:
    """The `edges`, drawn in to just beyond the likely results."""
    if not (ends := edges(shape.doubts)):
        return None
    low, high = shape.likely
    return Span(low - 1 if ends.low > -inf else -inf, high + 1 if ends.high < inf else inf)


def past(shape: Shape, ends: Span | None) -> Shape:
    """The shape of any part of a roll that holds all from each of `ends` outwards, or none."""
    with suppress(NoTailError):
        if ends:
            pairs = zip(ends_of(shape), (ends.high, -ends.low), strict=True)
            tails = (tail.past(cast("Number", end)) if end < inf else tail for tail, end in pairs)
            return shape._replace(source=Ends(*tails))
    return shape._replace(source=None)


def gathered(shape: Shape, ends: Span) -> Shape:
    """The shape of a roll whose values have each been moved to the nearest within `ends`."""
    beyond = Span(-inf, ends.low), Span(ends.high, inf)
    return shape._replace(doubts=tuple(s for s in beyond if s.low < s.high), source=None)


def in_parts(symbol: str, operands: list[Shape], which: tuple[bool, bool], margin: int) -> Shape:
    """`independent`, where `which` operands have many parts with an end. Those are only cut."""
    shape = independent(symbol, operands, margin)
    if not shape.completion:
        return shape
    doubts = shape.doubts
    for place, operand in enumerate(operands):
        if which[place] and operand.doubts:
            up, down = ends_of(operand)
            finite = operand._replace(bounds=Span(-down.start, up.start), doubts=())
            doubts += operated(symbol, [*operands[:place], finite, *operands[place + 1 :]]).doubts
    return shape._replace(doubts=doubts, completion=shape.completion._replace(in_parts=which))
