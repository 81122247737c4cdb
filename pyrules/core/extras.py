"""The rows that a user adds to a sheet in any game: traits, counters and conditions."""

from collections.abc import Sequence
from typing import Self

from pyrules.core.errors import InputError
from pyrules.core.forms.fields import flag, number, text
from pyrules.core.forms.rows import Named, rows

MOST_COUNTED = 1_000_000


class Trait(Named):
    """A rated trait in a section of the user's own. It can stand in for one of the game's."""

    rating: int = number("Rating", -50, 100, default=1)
    section: str = text("Section", default="")
    specialty: str = text("Specialty", default="", rare=True)
    note: str = text("Note", 2000, default="", rare=True)


class Level(Named):
    """A named state of a counter. Only the worst one that has been reached counts."""

    at: int = number("When this many are left", 0, MOST_COUNTED, default=0)
    penalty: int = number("Penalty to rolls", 0, 30, default=0)
    down: bool = flag("The character is down", default=False)


DOWN = Level(name="Down", down=True)


class Counter(Named):
    """Something that is spent and restored. `value` is what is left; or, if it `rises`, marked."""

    value: int = number("Left", 0, MOST_COUNTED, default=0, help="or marked, if it counts up")
    most: int | None = number("Maximum", 0, MOST_COUNTED, default=None)
    rises: bool = flag("Counts up: costs and damage add to it", default=False)
    boxes: bool = flag("Show as boxes", default=True, rare=True)
    refills: bool = flag("Refills when the session ends", default=False)
    levels: Sequence[Level] = rows("Levels", "Level", Level, 20, rare=True)

    def check(self) -> None:
        if self.most is not None and self.value > self.most:
            raise InputError("value", f"{self.value} is more than the maximum of {self.most}.")

    @property
    def left(self) -> int:
        """How much more can be spent or marked."""
        if not self.rises:
            return self.value
        return (MOST_COUNTED if self.most is None else self.most) - self.value

    @property
    def level(self) -> Level | None:
        reached = (level for level in self.levels if self.left <= level.at)
        return min(reached, key=lambda level: level.at, default=None)

    def used(self, amount: int) -> Self:
        """This counter after a cost or damage, as far as it goes."""
        amount = min(amount, self.left)
        return self.but(value=self.value + (amount if self.rises else -amount))

    def restored(self) -> Self:
        """This counter with nothing used. One that counts down needs a maximum for that."""
        if self.rises:
            return self.but(value=0)
        return self.but(value=self.most) if self.most else self


class OldName(Named):
    """What a row was called before it was renamed or removed."""

    name: str = text("Name", 400)
    row: str = text("Row", 400)  # Its id.


class Condition(Named):
    """A named state of a character. It lasts for some turns, for the scene, or until cleared."""

    turns: int | None = number("Lasts this many turns", 1, 1000, default=None)
    scene: bool = flag("Ends with the scene", default=False)

    def __str__(self) -> str:
        if self.turns:
            return f"{self.name} ({self.turns})"
        return f"{self.name} (scene)" if self.scene else self.name
