"""What a game can ask of named dice beside their total: counts, the highest and the lowest."""

from collections.abc import Callable, Collection, Sequence
from itertools import repeat
from math import comb
from operator import floordiv, mod
from typing import NamedTuple, final

from pyrules.core.odds import polynomials
from pyrules.core.odds.polynomials import Polynomial
from pyrules.games.plain import pools
from pyrules.games.plain.arithmetic import COMPARISONS, Number
from pyrules.games.plain.evaluator import Values, number
from pyrules.games.plain.handful import Handful
from pyrules.games.plain.shape import Shape, handful_shape
from pyrules.games.plain.spans import Span
from pyrules.games.plain.tree import Node

ENDS = ("highest", "lowest")


class Query(NamedTuple):
    """A question about the dice that are kept."""

    kind: str  # "total", "count" or one of ENDS.
    symbol: str = "="
    number: Node = 0

    def answer(self, kept: Sequence[Number], values: Values) -> Number:
        if self.kind in ENDS:
            return (max if self.kind == "highest" else min)(kept, default=0)
        wanted = number(self.number, values)
        return sum(COMPARISONS[self.symbol](value, wanted) for value in kept)


@final
class Survey:
    """Counts the answers to several queries together, without going through the rolls.

    Each count is one digit of a long number, and the total is what stands above them. A die is
    worth such a number, so counting sums of dice counts all the answers at once.
    """

    def __init__(self, handful: Handful, queries: Sequence[Query], values: Values) -> None:
        self.handful, self.queries = handful, queries
        self.base = handful.dice * (2 if handful.explosion else 1) + 1
        self.kinds: list[str] = []
        self.tests: list[tuple[Callable[[Number, Number], bool], Number]] = []
        for kind, symbol, wanted in queries:
            self.kinds.append(kind)
            if kind == "count":
                self.tests.append((COMPARISONS[symbol], number(wanted, values)))

    def worth(self, value: int) -> int:
        scoring = self.handful.scoring
        if scoring.only and not scoring.allows(value):
            return 0
        packed = scoring.worth(value) // 1 if "total" in self.kinds else 0
        for holds, wanted in self.tests:
            packed = packed * self.base + holds(value, wanted)
        return packed

    def columns(self) -> tuple[list[Collection[Number]], Collection[int], int]:
        """The answers to each query in every case, the ways to each case, and all the ways."""
        found: dict[str, Collection[int]] = {}
        if "highest" in self.kinds or "lowest" in self.kinds:
            ways, total = self._with_ends()
            found["total"], found["lowest"], found["highest"] = zip(*ways, strict=True)
            weights: Collection[int] = ways.values()
        else:
            sums, total, _, _ = pools.tallies(self.handful, 0, self.worth)
            found["total"], weights = sums, sums.values()
        counts, base = [], repeat(self.base)
        for _ in self.tests:
            counts.append([*map(mod, found["total"], base)])
            found["total"] = [*map(floordiv, found["total"], base)]
        return [counts.pop() if k == "count" else found[k] for k in self.kinds], weights, total

    def _with_ends(self) -> tuple[dict[tuple[int, int, int], int], int]:
        """The highest is h in the rolls that stay within h, less those that stay below it."""
        dice, throws = self.handful.dice, pools.throws_of(self.handful)
        if not dice:
            return {(0, 0, 0): 1}, 1
        faces, highest = sorted(throws.stops), "highest" in self.kinds
        found: dict[tuple[int, int, int], int] = {}
        for place, low in enumerate(faces if "lowest" in self.kinds else faces[:1]):
            one: Polynomial = {}
            below: Polynomial = {}
            sides = 0
            for high in faces[place:]:
                worth, weight = self.worth(high), throws.stops[high]
                one[worth], sides = one.get(worth, 0) + weight, sides + weight
                if highest or high == faces[-1]:
                    within = polynomials.power(one, dice, sides**dice)
                    for worth, every in within.items():
                        if ways := every - below.get(worth, 0):
                            found[worth, low, high] = ways
                            if place:  # These rolls do not reach down to the face before.
                                found[worth, faces[place - 1], high] -= ways
                    below = within
        return {case: ways for case, ways in found.items() if ways}, throws.total**dice

    def size(self) -> int:
        """A rough bound on the work, for dice that are thrown once and all kept; otherwise 0."""
        handful = self.handful
        keeps, _, successes, failures = handful.scoring
        if handful.explosion or handful.unique or keeps:
            return 0
        rows, sides = 1, len(handful.die)
        total = handful.dice * (1 if successes else sides) * (2 if failures else 1) + 1
        for kind in self.kinds:
            rows *= self.base if kind == "count" else total if kind == "total" else sides
        return sides + rows

    def shapes(self) -> tuple[list[Shape], Shape]:
        """The shape of each answer, and one whose terms and cost are those of all together."""
        handful, die = self.handful, self.handful.die
        ends = Span(min(handful.value(die[0]), 0), max(handful.value(die[-1]), 0))
        counts = Span(0, self.base - 1)
        each = {"count": Shape(counts, counts, terms=self.base), "total": handful_shape(handful, 0)}
        shapes = [each.get(kind) or Shape(ends, ends, terms=len(die)) for kind in self.kinds]
        together = handful_shape(handful, 0, self.worth)
        cases = len(die) ** sum(end in self.kinds for end in ENDS)
        kinds = len(set(map(self.worth, pools.throws_of(handful).later_stops)))
        rolls = together.terms if handful.explosion else comb(handful.dice + kinds - 1, kinds - 1)
        terms = min(together.terms, rolls)
        seconds = (together.seconds * kinds / 2 + 1e-5) * cases
        return shapes, together._replace(terms=terms * cases, seconds=seconds)
