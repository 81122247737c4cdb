"""The exact chances of an action's verdicts and levels."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Self, TypeVar

from pyrules.core.odds.counting import Tallies

SUCCESS, FAILURE, BOTCH, IMPOSSIBLE, TIE = "success", "failure", "botch", "impossible", "tie"

Key = TypeVar("Key")

_FEW_KEYS = 8  # Up to this many, sharing fractions would cost more than it saves.
_new = Fraction.__new__  # A little faster than calling the class.

Judgement = tuple[str | None, int | None]
"""A verdict and a level. Either is None where the action has none."""

Verdicts = dict[str | None, dict[int | None, int]]
"""For each verdict, the ways to each level."""


class Odds:
    """How many of `total` equally likely ways end in each verdict and level."""

    open_below = False  # The lowest level stands for all below it too.
    parts: "tuple[Odds, ...]" = ()
    named: Mapping[str, int] = {}  # The ways to each outcome, in a game that names its own.
    titles: Mapping[str, str] = {}  # What each of those outcomes is called.
    _levels: dict[int | str, Fraction] | None = None

    def __init__(
        self,
        by_verdict: Verdicts,
        total: int = 1,
        open_ended: bool = False,
        exact: bool = True,
    ) -> None:
        self.by_verdict = by_verdict
        self.total = total
        self.open_ended = open_ended  # The highest level stands for all above it too.
        self.cut_off = not exact  # Chances are then right to within one in a billion.
        self.flags: dict[str, Fraction] = {}

    @classmethod
    def judged(cls, tallies: Tallies, judge: Callable[[int], Judgement]) -> Self:
        """Put each tally through the same `judge` that a real roll meets."""
        ways, total, open_ended, exact = tallies
        by_verdict: Verdicts = {}
        for tally in sorted(ways):
            verdict, level = judge(tally)
            if verdict not in by_verdict:
                by_verdict[verdict] = {}
            levels = by_verdict[verdict]
            levels[level] = levels[level] + ways[tally] if level in levels else ways[tally]
        return cls(by_verdict, total, open_ended, exact)

    @classmethod
    def of(
        cls, ways: dict[Judgement, int], total: int, open_ended: bool = False, exact: bool = True
    ) -> Self:
        """From the ways to each pair of a verdict and a level."""
        by_verdict: Verdicts = {}
        for (verdict, level), weight in ways.items():
            if verdict in by_verdict:
                by_verdict[verdict][level] = weight
            else:
                by_verdict[verdict] = {level: weight}
        return cls(by_verdict, total, open_ended, exact)

    @property
    def exact(self) -> bool:
        """Whether each listed chance is exactly that of its key."""
        return not (self.cut_off or self.open_below)

    @property
    def ways(self) -> dict[Judgement, int]:
        """The ways to each pair of a verdict and a level."""
        groups = self.by_verdict.items()
        return {(verdict, level): n for verdict, levels in groups for level, n in levels.items()}

    def chance(self, verdict: str = SUCCESS) -> Fraction:
        """The chance of one verdict, which may be 0."""
        return Fraction(sum(self.by_verdict.get(verdict, {}).values()), self.total)

    def chance_of_level(self, wanted: Callable[[int], bool]) -> Fraction:
        """The chance of a level for which `wanted` is true."""
        return Fraction(sum(w for level, w in self.by_level().items() if wanted(level)), self.total)

    def against(self, level: int) -> tuple[Fraction, Fraction, Fraction]:
        """The chances of a level that is better than `level`, the same, and worse."""
        better = self.chance_of_level(lambda other: other > level)
        worse = self.chance_of_level(lambda other: other < level)
        return better, 1 - better - worse, worse

    def by_level(self) -> dict[int, int]:
        """The number of ways to each level, whatever its verdict."""
        ways: dict[Any, int] = {}
        listed = 0
        for levels in self.by_verdict.values():
            ways |= levels
            listed += len(levels)
        if len(ways) < listed:  # Some level comes with two verdicts.
            ways = dict.fromkeys(ways, 0)
            for levels in self.by_verdict.values():
                for level, weight in levels.items():
                    ways[level] += weight
        if None in ways:
            del ways[None]
        return ways

    def tallies(self) -> Tallies:
        """The levels, ready to be added to those of other rolls."""
        return Tallies(self.by_level(), self.total, self.open_ended, self.exact)

    @property
    def verdicts(self) -> dict[str, Fraction]:
        found = {}
        for verdict, levels in self.by_verdict.items():
            if verdict:
                found[verdict] = _new(Fraction, sum(levels.values()), self.total)
        return found

    @property
    def outcomes(self) -> dict[str, Fraction]:
        return self._chances([*self.named], self.named)

    @property
    def levels(self) -> dict[int | str, Fraction]:
        """From the lowest level up. Where there is no highest, the last key is like "17+"."""
        if self._levels is None:
            ways: dict[Any, int] = self.by_level()
            self._levels = self._chances(sorted(ways), ways)
            if self.open_ended:
                last, rest = self._levels.popitem()
                self._levels[f"{last}+"] = rest
        return self._levels

    def _chances(self, keys: list[Key], ways: Mapping[Key, int]) -> dict[Key, Fraction]:
        """The `ways` of each key as a fraction. This takes longer than most counts do."""
        found, total = {}, self.total
        if len(keys) > _FEW_KEYS and ways[keys[0]] == ways[keys[-1]]:
            made = {}  # As in 3d6, whose two halves can share their fractions.
            for key in keys:
                if (weight := ways[key]) not in made:
                    made[weight] = _new(Fraction, weight, total)
                found[key] = made[weight]
            return found
        for key in keys:
            found[key] = _new(Fraction, ways[key], total)
        return found

    def dump(self) -> dict[str, object]:
        data: dict[str, object] = {
            "verdicts": {verdict: str(chance) for verdict, chance in self.verdicts.items()},
            "levels": {str(level): str(chance) for level, chance in self.levels.items()},
            "flags": {name: str(chance) for name, chance in self.flags.items()},
            "exact": self.exact,
        }
        if self.named:
            data["outcomes"] = {key: str(chance) for key, chance in self.outcomes.items()}
            data["titles"] = {key: self.titles.get(key, key) for key in self.outcomes}
        if self.cut_off:
            data["note"] = "Rerolls have no end, so these may be off by up to one in a billion."
        elif self.open_below:
            data["open_below"] = True
            data["note"] = "The lowest total listed holds all below it too. Every chance is exact."
        if self.parts:
            data["parts"] = [part.dump() for part in self.parts]
        return data

    def __repr__(self) -> str:
        return f"Odds(verdicts={self.verdicts}, levels={self.levels})"
