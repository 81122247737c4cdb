"""Deeds: changes to the table that are not a character's roll, and the buttons that offer them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from pyrules.core.errors import InputError
from pyrules.core.extras import MOST_COUNTED, Condition, Counter
from pyrules.core.forms.fields import number, person, text
from pyrules.core.forms.form import Form, same
from pyrules.core.forms.rows import named
from pyrules.core.open_sheet import OpenSheet
from pyrules.core.result import Option, Result
from pyrules.core.scene import Scene


class Deed(Form):
    """A change to the table that is not one character's roll."""

    caption: ClassVar[str] = ""  # For the log, in place of the title of a result.

    def apply(self, scene: Scene) -> str | Result:
        """Make the change. Return a line for the log, or a result for the tray."""
        raise NotImplementedError

    def options(self, name: str, scene: Scene) -> list[Option] | None:
        """The values to offer for a field that is asked. With an empty list it is left out."""
        return None


class Button(NamedTuple):
    label: str
    deed: Deed
    ask: tuple[str, ...] = ()  # The deed's fields that the user fills in first.
    throws: bool = False  # The deed rolls dice, so real ones are offered too.
    options: Mapping[str, Sequence[Option]] = {}  # For the fields in `ask`.

    def with_options(self, scene: Scene) -> "Button":
        """This button with what its deed offers for each field that is asked."""
        offered = {name: self.deed.options(name, scene) for name in self.ask}
        ask = tuple(name for name, each in offered.items() if each != [])
        return self._replace(ask=ask, options={n: each for n, each in offered.items() if each})


class PersonalDeed(Deed):
    """A deed for one character."""

    who: str = person("Who", hidden=True)


class Afflict(PersonalDeed):
    """Give a character a condition. A subclass has a field for each of its game's own."""

    name: str = text("Condition", default="")
    turns: int | None = same(Condition, "turns", default=None)
    scene: bool = same(Condition, "scene", default=False)

    def button(self, label: str = "Add a condition") -> Button:
        return Button(label, self, ask=tuple(name for name in self.fields if name != "who"))

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, OpenSheet)
        if named(sheet.conditions, self.name):
            cause = f"{sheet.name} has {self.name} already. Change it on the sheet, or rename this."
            raise InputError("name", cause)
        condition = {name: value for name, value in self.dump().items() if name != "who"}
        scene.save(sheet.but(conditions=[*sheet.conditions, condition]))
        return f"{sheet.name} takes {self.in_words()}"

    def in_words(self) -> str:
        return f"a condition: {self.name}"


class Recover(PersonalDeed):
    """Clear one of a character's conditions."""

    name: str = text("Condition")

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, OpenSheet)
        if not (cleared := named(sheet.conditions, self.name)):
            raise InputError("name", f"{sheet.name} has no condition called {self.name!r}.")
        scene.save(sheet.but(conditions=[each for each in sheet.conditions if each is not cleared]))
        return f"{sheet.name} is clear of {cleared.name}"


class Mark(PersonalDeed):
    """Take some from a counter, as far as it goes."""

    counter: str = text("Counter", 400)
    amount: int = number("Amount", 0, MOST_COUNTED, default=1)

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, OpenSheet)
        counter = sheet.counter(self.counter)
        scene.save(marked := sheet.spending(counter.id, min(self.amount, counter.value)))
        if scene.conceals(self.who):  # The entry's notes have the numbers, for the GM.
            told = "is down" if marked.is_down else f"loses some {counter.name}"
            return f"{sheet.name} {told}"
        level = marked.counter(counter.id).level
        loss = f"{sheet.name} loses {self.amount} {counter.name}"
        if marked.is_down:
            return f"{loss}, and is down"
        return f"{loss}, and is {level.name}" if level else loss


class MarkNew(Mark):
    """Give a character a counter, and take some from it."""

    most: int = number("How much they have when unhurt", 1, MOST_COUNTED, default=10)

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, OpenSheet)
        counter = Counter(name=self.counter, value=self.most, most=self.most)
        scene.save(sheet.but(counters=[*sheet.counters, counter]))
        return super().apply(scene)
