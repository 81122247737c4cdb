"""The rows that a user adds to a sheet in any game: traits, counters and conditions."""

from collections.abc import Sequence

from pyrules.core.errors import InputError
from pyrules.core.forms.fields import flag, number, text
from pyrules.core.forms.rows import Named, rows

MOST_COUNTED = 1_000_000


class Trait(Named):
    """A rated trait in a section of the user's own. It can stand in for one of the game's."""

    rating: int = number("Rating", -50, 50, default=1)
    section: str = text("Section", default="")
    specialty: str = text("Specialty", default="", rare=True)
    note: str = text("Note", 2000, default="", rare=True)


class Level(Named):
    """A named state of a counter. Only the worst one that has been reached counts."""

    at: int = number("When this many are left", 0, MOST_COUNTED, default=0)
    penalty: int = number("Penalty to rolls", 0, 30, default=0)
    down: bool = flag("The character is down", default=False)


class Counter(Named):
    """Something that is spent and restored. `value` is how much is left."""

    value: int = number("Left", 0, MOST_COUNTED, default=0)
    most: int | None = number("Maximum", 0, MOST_COUNTED, default=None)
    boxes: bool = flag("Show as boxes", default=True, rare=True)
    refills: bool = flag("Refills when the session ends", default=False)
    levels: Sequence[Level] = rows("Levels", "Level", Level, 20, rare=True)

    def check(self) -> None:
        if self.most is not None and self.value > self.most:
            raise InputError("value", f"{self.value} is more than the maximum of {self.most}.")

    @property
    def level(self) -> Level | None:
        reached = (level for level in self.levels if self.value <= level.at)
        return min(reached, key=lambda level: level.at, default=None)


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
