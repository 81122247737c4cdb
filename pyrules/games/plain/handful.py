"""Dice of one kind with their modifiers, and the rules that a roll and its odds share."""

from typing import Literal, NamedTuple

from .arithmetic import COMPARISONS, Number

NO_FACES: frozenset[int] = frozenset()
PARITIES = ("even", "odd")
_TESTS = COMPARISONS | {"even": lambda n, _: n % 2 == 0, "odd": lambda n, _: n % 2 == 1}


class Condition(NamedTuple):
    """As in "at least 6"."""

    symbol: str  # One of COMPARISONS or PARITIES.
    number: Number

    def met(self, value: Number) -> bool:
        return _TESTS[self.symbol](value, self.number)


class Keep(NamedTuple):
    """Keep or drop the `number` highest or lowest."""

    drops: bool
    highest: bool
    number: int


class Scoring(NamedTuple):
    """How several dice, or the rolls in a group, become one number."""

    keeps: tuple[Keep, ...] = ()  # Each chooses among what the one before it left.
    only: tuple[Condition, ...] = ()  # Whatever fails one of these is dropped.
    successes: Condition | None = None  # With none, the values are added up.
    failures: Condition | None = None  # Each takes away a success, or else its own value.

    def allows(self, value: Number) -> bool:
        return all(condition.met(value) for condition in self.only)

    def worth(self, value: Number) -> Number:
        """What a value adds to the total, if it is in a place that is kept."""
        if self.only and not self.allows(value):
            return 0
        _, _, successes, failures = self
        if not successes:
            return -value if failures and failures.met(value) else value
        failed = COMPARISONS[failures[0]](value, failures[1]) if failures else 0
        return _TESTS[successes[0]](value, successes[1]) - failed

    def kept(self, thrown: int) -> range:
        """Which of `thrown` values count, as places in a row that starts with the lowest."""
        places = range(thrown)
        for drops, highest, number in self.keeps:
            keeping = max(len(places) - number, 0) if drops else min(number, len(places))
            places = places[len(places) - keeping :] if highest != drops else places[:keeping]
        return places

    def only_drops(self) -> bool:
        """Whether there is no most to the number of values that count."""
        return all(keep.drops for keep in self.keeps)

    def adds_values(self) -> bool:
        """Whether each kept value is worth itself."""
        return not (self.only or self.successes or self.failures)


class Reroll(NamedTuple):
    """A die that shows one of `faces` is replaced."""

    faces: frozenset[int]
    once: bool


class Explosion(NamedTuple):
    """A die that shows one of `faces` stays, and brings in another."""

    faces: frozenset[int]
    extent: Literal["endless", "once", "one die"] = "endless"
    compounds: bool = False  # The new die is added to the old one, and they count as one die.
    penetrates: bool = False  # Each new die is worth 1 less.


SUMMED = Scoring()


class Handful(NamedTuple):
    """Dice of one kind whose numbers are all known, such as `4d6kh3`."""

    dice: int
    die: range
    scoring: Scoring = SUMMED
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    unique: Reroll | None = None  # Only for a face that an earlier die shows.
    least: int | None = None
    most: int | None = None
    criticals: frozenset[int] = NO_FACES
    fumbles: frozenset[int] = NO_FACES
    order: Literal["", "ascending", "descending"] = ""

    def limited(self, value: int) -> int:
        """A die's value, brought within its least and its greatest."""
        if self.least is not None:
            value = max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def has_limits(self) -> bool:
        return self.least is not None or self.most is not None

    def value(self, face: int, *, extra: bool = False) -> int:
        """What a face stands for. An `extra` die is one that an explosion brought in.

        A compounding die is `limited` only once its faces have been added up.
        """
        if not (explosion := self.explosion):
            return self.limited(face)
        value = face if explosion.compounds else self.limited(face)
        return value - 1 if extra and explosion.penetrates else value

    def is_endless(self) -> bool:
        return self.explosion is not None and self.explosion.extent == "endless"

    def is_ordinary(self) -> bool:
        """Whether each die is thrown once and stands for its face."""
        changed = self.reroll or self.explosion or self.unique
        return not changed and self.least is None and self.most is None
