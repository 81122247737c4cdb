"""Counts what the kept places in a sorted row of dice are worth, for dice of any kinds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import comb, inf, prod
from typing import Generic, NamedTuple

from pyrules.core.odds.polynomials import N, add_to

Left = tuple[int, ...]


class Kind(NamedTuple, Generic[N]):
    """Dice that are alike.

    An endless kind is all the dice that go on exploding in several runs. Its ways are the terms of
    scale / (sides − ways)^runs, so the usual powers hold for it if `dice` is minus the runs.
    """

    ways: Mapping[N, int]  # For one of them to have each value.
    dice: int
    distinct: bool = False  # No two show the same value, and their order is not told apart.
    sides: int = 0  # For an endless kind: all the ways to throw one die.
    scale: int = 1  # For an endless kind: makes its ways whole.

    def total(self) -> int:
        return self.fillings(sum(self.ways.values()), self.dice)

    def fillings(self, ways: int, dice: int) -> int:
        """The ways to throw `dice` of these, if one alone can be thrown in `ways` ways."""
        if self.sides:
            return int(self.scale // (self.sides - ways) ** -dice)
        return comb(ways, dice) if self.distinct else int(ways**dice)

    def showings(self, ways: int, dice: int, most: int) -> list[int]:
        """The ways for none of `dice` to show a value that has `ways`, for one, and so on."""
        if self.sides:
            return [1] + [comb(n - dice - 1, n) * ways**n for n in range(1, most + 1) if dice]
        if self.distinct:
            return [1] * (min(dice, most, 1) + 1)
        return [comb(dice, n) * ways**n for n in range(min(dice, most) + 1)]


def ranked(
    kinds: Sequence[Kind[N]], places: range, worth: Callable[[N], N], below: float = inf
) -> dict[N, int]:
    """The ways to each sum of the `worth` of the dice in `places`, counted from the lowest die.

    If no worth is negative, `below` leaves out every sum that reaches it.
    """
    places, downwards = from_nearer_end(places, sum(kind.dice for kind in kinds))
    if places == range(1) and len(kinds) == 1:
        return _first(kinds[0], worth, below, downwards=downwards)
    return Deal(kinds, places, downwards, below).sums(worth)


def from_nearer_end(places: range, thrown: int) -> tuple[range, bool]:
    """`places` as counted from the end that finishes sooner, and whether that is the highest."""
    downwards = thrown - places.start <= places.stop
    return range(thrown - places.stop, thrown - places.start) if downwards else places, downwards


def _first(
    kind: Kind[N], worth: Callable[[N], N], below: float, *, downwards: bool
) -> dict[N, int]:
    """A value comes first in the rolls that have none before it, less those that lack it too."""
    found: dict[N, int] = {}
    left, rolls = sum(kind.ways.values()), kind.total()
    for value in sorted(kind.ways, reverse=downwards):
        left -= kind.ways[value]
        lacking = kind.fillings(left, kind.dice)
        if rolls > lacking and (gain := worth(value)) < below:
            found[gain] = found.get(gain, 0) + rolls - lacking
        rolls = lacking
    return found


class Deal(Generic[N]):
    """Deals the values out in order, and follows how many dice of each kind still have none."""

    def __init__(
        self, kinds: Sequence[Kind[N]], places: range, downwards: bool, below: float = inf
    ) -> None:
        self.kinds: Sequence[Kind[N]] = kinds
        self.downwards, self.below = downwards, below
        self.places, self.thrown = places, sum(kind.dice for kind in kinds)
        self.undealt: list[dict[N, int]] = [dict(kind.ways if kind.dice else {}) for kind in kinds]
        self.totals = [sum(ways.values()) for ways in self.undealt]
        # By the dice of each kind that have no value yet: the ways to each sum so far.
        self.states: dict[Left, dict[N, int]] = {tuple(kind.dice for kind in kinds): {0: 1}}
        self.finished: dict[N, int] = {}

    def sums(self, worth: Callable[[N], N]) -> dict[N, int]:
        """The ways to each sum in the places, for the rolls that have enough dice to fill them."""
        if not self.places:
            return {0: prod(kind.total() for kind in self.kinds)}
        for value, at in self.values():
            self.give(at, value, worth(value))
        return self.finished

    def values(self) -> Iterator[tuple[N, int]]:
        """Each value to `give` next, with the place of its kind."""
        values = [(value, at) for at, ways in enumerate(self.undealt) for value in ways]
        for value, at in sorted(values, reverse=self.downwards):
            self._merge_twin(at)
            if value in self.undealt[at]:
                yield value, at

    def unfinished(self) -> Iterator[tuple[int, int, list[Kind[N]]]]:
        """For each case so far: its ways, the number of dice with a value, and the others."""
        undealt = list(map(dict, self.undealt))
        for left, sums in self.states.items():
            rest = zip(self.kinds, undealt, left, strict=True)
            kinds = [kind._replace(ways=ways, dice=dice) for kind, ways, dice in rest]
            yield sum(sums.values()), self.thrown - sum(left), kinds

    def _merge_twin(self, at: int) -> None:
        """Once a d8 is known to be under 7 it is a d6, and need not be followed apart."""
        for twin, ways in enumerate(self.undealt):
            if twin == at or not ways or ways != self.undealt[at]:
                continue
            if not any(kind.distinct or kind.sides for kind in (self.kinds[at], self.kinds[twin])):
                old, self.states, self.undealt[at] = self.states, {}, {}
                for left, sums in old.items():
                    after = _less(_less(left, at, left[at]), twin, -left[at])
                    add_to(self.states.setdefault(after, {}), sums, 1, 0)

    def give(self, at: int, value: N, gain: N) -> None:
        """Let each number of the dice of one kind show `value`."""
        kind, places, states, totals = self.kinds[at], self.places, self.states, self.totals
        each = self.undealt[at].pop(value)
        for left in sorted(states, key=sum):
            placed, sums = self.thrown - sum(left), states[left]
            first = max(placed, places.start)
            if not (finishing := kind.fillings(totals[at], left[at])):
                del states[left]  # Too few values are left for these dice to differ.
                continue
            for showing, ways in enumerate(kind.showings(each, left[at], places.stop - placed - 1)):
                finishing -= ways * kind.fillings(totals[at] - each, left[at] - showing)
                if showing:
                    bonus = gain * max(placed + showing - first, 0)
                    self._add(states.setdefault(_less(left, at, showing), {}), sums, ways, bonus)
            for other, other_kind in enumerate(self.kinds):
                if finishing and other != at:
                    finishing *= other_kind.fillings(totals[other], left[other])
            if finishing and places:
                self._add(self.finished, sums, finishing, gain * (places.stop - first))
        totals[at] -= each

    def _add(self, into: dict[N, int], sums: dict[N, int], times: int, bonus: N) -> None:
        if self.below < inf:
            room = self.below - bonus
            sums = {value: ways for value, ways in sums.items() if value < room}
        add_to(into, sums, times, bonus)


def _less(left: Left, at: int, dice: int) -> Left:
    return (*left[:at], left[at] - dice, *left[at + 1 :])
