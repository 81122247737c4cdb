"""What a game can ask of named dice beside their total: counts, the highest and the lowest."""

from collections.abc import Sequence
from math import comb, prod
from typing import NamedTuple

from pyrules.core.odds import polynomials
from pyrules.core.odds.polynomials import Polynomial, add_to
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


class Survey:
    """Counts the answers to several queries together, without going through the rolls.

    Each count is one digit of a long number, and the total is what stands above them. A die is
    worth such a number, so counting sums of dice counts all the answers at once.
    """

    def __init__(self, handful: Handful, queries: Sequence[Query], values: Values) -> None:
        self.handful, self.queries = handful, queries
        self.kinds = [query.kind for query in queries]
        self.base = handful.dice * (2 if handful.explosion else 1) + 1
        self.tests = [
            (COMPARISONS[symbol], number(wanted, values))
            for kind, symbol, wanted in queries
            if kind == "count"
        ]

    def worth(self, value: int) -> int:
        scoring = self.handful.scoring
        if scoring.only and not scoring.allows(value):
            return 0
        packed = int(scoring.worth(value)) if "total" in self.kinds else 0
        for holds, wanted in self.tests:
            packed = packed * self.base + holds(value, wanted)
        return packed

    def columns(self) -> tuple[list[Sequence[Number]], list[int], int]:
        """The answers to each query in every case, the ways to each case, and all the ways."""
        ends: dict[str, Sequence[int]] = {}
        if any(end in self.kinds for end in ENDS):
            ways, total = self._with_ends()
            packed, ends["lowest"], ends["highest"] = map(list, zip(*ways, strict=True))
            weights = list(ways.values())
        else:
            sums, total, _, _ = pools.tallies(self.handful, worth=self.worth)
            packed, weights = list(sums), list(sums.values())
        counts = []
        for _ in self.tests:
            counts.append([each % self.base for each in packed])
            packed = [each // self.base for each in packed]
        found = ends | {"total": packed}
        return [counts.pop() if k == "count" else found[k] for k in self.kinds], weights, total

    def _with_ends(self) -> tuple[dict[tuple[int, int, int], int], int]:
        """The highest is h in the rolls that stay within h, less those that stay below it."""
        dice, throws = self.handful.dice, pools.throws_of(self.handful)
        if not dice:
            return {(0, 0, 0): 1}, 1
        faces = sorted(throws.stops)
        worths = [(self.worth(face), throws.stops[face]) for face in faces]
        highest, lowest = "highest" in self.kinds, "lowest" in self.kinds
        within: dict[tuple[int, int], Polynomial] = {}
        for low in range(len(faces) if lowest else 1):
            one: Polynomial = {}
            for high, (worth, ways) in enumerate(worths[low:], low):
                one[worth] = one.get(worth, 0) + ways
                if highest or high == len(faces) - 1:
                    within[low, high] = polynomials.power(one, dice, sum(one.values()) ** dice)
        found: dict[tuple[int, int, int], int] = {}
        for (low, high), every in within.items():
            sums = dict(every)
            for raised, lowered, sign in (0, 1, -1), (1, 0, -1), (1, 1, 1):
                if narrower := within.get((low + raised, high - lowered)):
                    add_to(sums, narrower, sign, 0)
            for worth, ways in sums.items():
                if ways:
                    found[worth, faces[low], faces[high]] = ways
        return found, throws.total**dice

    def size(self) -> int:
        """A rough bound on the work, for dice that are thrown once and all kept; otherwise 0."""
        dice, die = self.handful[:2]
        if self.handful.explosion or self.handful.unique or self.handful.scoring.keeps:
            return 0
        _, _, successes, failures = self.handful.scoring
        total = dice * (1 if successes else len(die)) * (2 if failures else 1) + 1
        sizes = {"count": self.base, "total": total}
        return len(die) + prod(sizes.get(kind, len(die)) for kind in self.kinds)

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
