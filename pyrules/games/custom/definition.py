"""The file that defines a game: its sections, their limits, and where a mistake in it is."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Self

from pyrules.core import (
    BOTCH,
    FAILURE,
    SUCCESS,
    TIE,
    Form,
    InputError,
    LimitError,
    flag,
    number,
    one_of,
    part,
    several,
    text,
)
from pyrules.core.errors import quoted, unknown
from pyrules.core.forms.fields import Field
from pyrules.core.game import BINDINGS
from pyrules.core.words import capital, folded
from pyrules.games.plain.parser import MOST_CHARACTERS

MOST_RATING = 1000

_KEY = re.compile(r"[a-z][a-z0-9_]{0,29}")
_NAME = re.compile(r"[^\W\d][\w' ]{0,39}")
_VERDICTS = {verdict: verdict for verdict in (SUCCESS, FAILURE, BOTCH, TIE)}


class GameError(InputError):
    """A mistake in a game's file. `field` is the path to it, and `line` counts from 1."""

    def __init__(self, field: str, line: int, cause: str) -> None:
        super().__init__(field, cause)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}{', ' if self.field else ': '}{super().__str__()}"

    def in_words(self) -> str:
        return f"Line {self.line}. {InputError.__str__(self)}"

    def dump(self) -> dict[str, object]:
        return super().dump() | {"line": self.line}

    @classmethod
    def of(cls, error: InputError, source: str) -> Self:
        return cls(error.field, line_of(error.field, source), error.cause)


class Section(Field):
    """Entries by key, in the order in which they are written."""

    item: Field
    most: int
    keys: re.Pattern[str]

    def clean(self, value: object) -> dict[str, object]:
        if not isinstance(value, dict):
            raise InputError("", f"must be a section of keys and values, not {quoted(value)}.")
        if len(value) > self.most:
            raise LimitError("", f"the limit is {self.most}; this has {len(value)}.")
        entries = {}
        for key, entry in value.items():
            try:
                if not self.keys.fullmatch(key):
                    letters = "a to z" if self.keys is _KEY else "letters, spaces"
                    raise InputError("", f"a key is a short word of {letters}, digits and _.")
                entries[key] = self.item.clean(entry)
            except InputError as error:
                raise error.within(key[:40]) from None
        return entries


def section(item: Field, most: int, keys: re.Pattern[str] = _KEY) -> Any:
    """A field of at most `most` entries, whose keys fit `keys`."""
    field = Section("", {})
    field.item, field.most, field.keys = item, most, keys
    return field


def words(most: int) -> Any:
    """A field that is a list of at most `most` short names."""
    return several("", text("", 40), 0, most, default=())


class Ranged(Form):
    """A whole number."""

    title: str = text("Title", 40, default="")
    min: int = number("Least", -MOST_RATING, MOST_RATING, default=0)
    max: int = number("Most", -MOST_RATING, MOST_RATING, default=20)
    default: int = number("Default", -MOST_RATING, MOST_RATING, default=0)

    def check(self) -> None:
        if self.min > self.max:
            raise InputError("min", f"cannot be over max, which is {self.max}.")
        if not self.is_given("default"):
            self.derive("default", self.nearest(0))
        if not self.min <= self.default <= self.max:
            raise InputError("default", f"must be from min to max, {self.min} to {self.max}.")

    def nearest(self, value: int) -> int:
        """The number in this range that is closest to `value`."""
        return max(self.min, min(self.max, value))


class Traits(Ranged):
    names: Sequence[str] = several("Names", text("", 40), 1, 60)


class Counter(Ranged):
    refills: bool = flag("Goes back to its default when a session ends", default=False)
    rises: bool = flag("Counts up: costs and damage add to it", default=False)
    down: bool = flag("The character is down when it is used up", default=False)

    def check(self) -> None:
        super().check()
        if self.down:  # It is used up in the direction in which damage moves it.
            self.derive("rises", self.damage_adds)

    @property
    def damage_adds(self) -> bool:
        """Unless the file says otherwise, damage adds to a counter that starts empty."""
        return self.rises if self.is_given("rises") else self.default == self.min

    def after_paying(self, value: int, cost: int) -> int:
        return value + cost if self.rises else value - cost


class Input(Ranged):
    required: bool = flag("Required", default=False)
    options: Sequence[str] = words(12)  # A choice among these, in place of a number.
    traits: Sequence[str] = words(3)  # On a sheet, the sum of one trait from each of these lists.
    counter: str = text("Counter", default="")  # On a sheet, this counter.
    penalised: bool = flag("The penalty of a counter's level comes off it", default=False)

    @classmethod
    def load(cls, data: object) -> Self:
        """The `default` among options is written as its word, and is held as its place."""
        if isinstance(data, dict) and data.get("options") and "default" in data:
            others = {name: value for name, value in data.items() if name != "default"}
            options, word = super().load(others).options, data["default"]
            if not (isinstance(word, str) and folded(word) in options):
                raise unknown("default", word, options, "one of the options")
            data = others | {"default": options.index(folded(word))}
        return super().load(data)

    def check(self) -> None:
        super().check()
        if sum(map(bool, (self.options, self.traits, self.counter))) > 1:
            raise InputError("", "can have only one of options, traits and counter.")
        if self.options and self.penalised:
            raise InputError("penalised", "is for a number, not for options.")
        for option in self.options:
            if not _KEY.fullmatch(option):
                raise InputError("options", f"{option!r} must be one word of a to z, digits and _.")


class NamedOutcome(Form):
    title: str = text("Title", 60)
    when: str = text("When", MOST_CHARACTERS, default="")
    verdict: str = one_of("Verdict", _VERDICTS, default=SUCCESS)
    meaning: str = text("Meaning", 400, default="")
    level: int | None = number("Level", -MOST_RATING, MOST_RATING, default=None)


class LaterChoice(Form):
    """A choice after the roll."""

    title: str = text("Title", 60)
    after: Sequence[str] = words(20)  # The outcomes that offer it. With none, all do.
    pay: str = text("Counter", default="")
    cost: int = number("Cost", 1, MOST_RATING, default=1)
    reroll: bool = flag("Reroll", default=False)
    times: int = number("Times", 1, 5, default=1)
    misses_of: str = text("Value", 40, default="")  # Reroll only this value's dice that missed.
    most: int = number("Most dice", 1, MOST_RATING, default=MOST_RATING)

    def check(self) -> None:
        if self.misses_of:
            if self.is_given("reroll") and not self.reroll:
                raise InputError("misses_of", "is a reroll, so it cannot go with reroll = false.")
            self.derive("reroll", True)
        if self.is_given("most") and not self.misses_of:
            raise InputError("most", "goes with misses_of.")
        if self.is_given("cost") and not self.pay:
            raise InputError("cost", "goes with pay, the counter that it comes from.")


class RuleText(Form):
    title: str = text("Title", 60)
    says: str = text("Text", 2000)
    cited_by: Sequence[str] = words(40)


class Axis(Form):
    input: str = text("Input")
    min: int = number("From", -MOST_RATING, MOST_RATING)
    max: int = number("To", -MOST_RATING, MOST_RATING)

    def check(self) -> None:
        if not 0 <= self.max - self.min < 30:
            raise InputError("max", "a grid has 1 to 30 rows, and as many columns.")


class Definition(Form):
    title: str = text("Title", 40)
    summary: str = text("Summary", 120, default="")
    hue: int = number("Hue", 0, 360, default=210)
    binding: str = one_of("Binding", {each: each for each in BINDINGS}, default="plain")
    level: str = text("Level", MOST_CHARACTERS, default="")
    counts_successes: bool = flag("The level is a number of successes", default=False)
    grid: Sequence[Axis] = several("Grid", part("", Axis), 2, 2, default=())
    traits: Mapping[str, Traits] = section(part("", Traits), 6)
    counters: Mapping[str, Counter] = section(part("", Counter), 12)
    inputs: Mapping[str, Input] = section(part("", Input), 12)
    values: Mapping[str, str] = section(text("", MOST_CHARACTERS), 30, _NAME)
    outcomes: Mapping[str, NamedOutcome] = section(part("", NamedOutcome), 20)
    choices: Mapping[str, LaterChoice] = section(part("", LaterChoice), 6)
    rules: Mapping[str, RuleText] = section(part("", RuleText), 40)

    def check(self) -> None:
        if not self.outcomes:
            raise InputError("outcomes", "a game needs at least one.")
        for key, outcome in self.outcomes.items():
            if bool(self.level) == (outcome.level is not None):
                cause = "give either the game one level, or each outcome its own."
                raise InputError(f"outcomes.{key}.level", cause)
        for path, wanted, known, kind in self._references():
            for name in wanted:
                if name and name not in known:
                    raise unknown(path, name, known, f"defined as {kind}")
        self._check_grid()

    def _check_grid(self) -> None:
        if len({axis.input for axis in self.grid}) < len(self.grid):
            raise InputError("grid", "needs two different inputs.")
        for axis in self.grid:
            if axis.min < self.inputs[axis.input].min or axis.max > self.inputs[axis.input].max:
                raise InputError("grid", f"goes past the min or max of {axis.input}.")
        for axis in self.grid[1:]:  # A set-up shows the chance for each of its values.
            if (each := self.inputs[axis.input]).penalised and not (each.traits or each.counter):
                raise InputError("grid", f"{axis.input} is penalised, so put it first.")

    def _references(self) -> Iterator[tuple[str, Sequence[str], Collection[str], str]]:
        """Each place that names entries, the names there, those it may use, and their kind."""
        numbers = [key for key, each in self.inputs.items() if not each.options]
        yield "grid", [axis.input for axis in self.grid], numbers, "an input that is a number"
        for key, each in self.inputs.items():
            yield f"inputs.{key}.traits", each.traits, self.traits, "a list of traits"
            yield f"inputs.{key}.counter", [each.counter], self.counters, "a counter"
        for key, choice in self.choices.items():
            yield f"choices.{key}.after", choice.after, self.outcomes, "an outcome"
            yield f"choices.{key}.misses_of", [choice.misses_of], self.values, "a value"
            yield f"choices.{key}.pay", [choice.pay], self.counters, "a counter"
        citing = [*self.inputs, *self.values, *self.outcomes, *self.choices]
        for key, rule in self.rules.items():
            yield f"rules.{key}.cited_by", rule.cited_by, citing, "something that has steps"


def line_of(field: str, source: str) -> int:
    """The number of the line that comes nearest to a path such as `outcomes.weak.when`."""
    wanted, heading, best = field.split("."), list[str](), (0, 1)
    for at, line in enumerate(source.split("\n"), 1):
        if not (found := re.match(r"\s*(\[*)([^=\[\]#]+)[=\]]", line)):
            continue
        path = [word.strip(" \t\"'") for word in found[2].split(".")]
        heading, path = (path, path) if found[1] else (heading, heading + path)
        depth = min(len(path), len(wanted))
        if path[:depth] == wanted[:depth] and depth > best[0]:
            best = depth, at
    return best[1]


def title_of(key: str, entry: Ranged) -> str:
    """An entry's own title, or else its key in words."""
    return entry.title or capital(key.replace("_", " "))


def refuse_taken(path: str, key: str, *owners: object) -> None:
    """Raises `InputError` if `key` is an attribute of a class, or is in a collection."""
    if any(key in each if isinstance(each, Collection) else hasattr(each, key) for each in owners):
        raise InputError(path, f"{key!r} is taken; choose another name.")
