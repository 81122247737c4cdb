"""Commands that set up a roll, make it and act on its result."""

from collections.abc import Sequence

from pyrules.app.protocol.commands.base import (
    EVERYONE,
    GM,
    SHARED,
    Command,
    Edit,
    ForCharacter,
    ForSetUp,
    keys,
)
from pyrules.core import flag, number, one_of, person, same, several, text
from pyrules.core.forms.typed import typed
from pyrules.table.records import Terms

MOST_IN_A_GROUP = 100


class Pick(ForSetUp, seats=EVERYONE):
    """Change to another kind of roll."""


class EditSetUp(ForSetUp, Edit, seats=EVERYONE):
    part: str = one_of("Part", keys("inputs", "rulings", "terms"), default="inputs")


class FollowTip(ForSetUp, seats=EVERYONE):
    changes: dict[str, object] = typed(dict[str, object])


class Conceal(Command, seats=GM):
    value: bool = flag("Secret roll", default=False)


class Roll(ForSetUp, seats=EVERYONE):
    repeatable = True

    opening: int = number("Main button", 0, 100, default=0)
    offer: str = text("What that button offered", default="")  # See `Picks.roll`.
    own: bool = flag("With real dice", default=False)


class AskWhoRolls(ForSetUp, seats=SHARED):
    """Open the form for `roll_each`."""


class RollEach(ForSetUp, seats=SHARED):
    """Several characters roll what `who` has set up, each from their own sheet."""

    cast: Sequence[str] = several("Who rolls", person("Who"), 0, MOST_IN_A_GROUP, default=())
    secret: bool = flag("In secret", default=False)
    own: bool = flag("With real dice", default=False)


class Annotate(ForCharacter, seats=EVERYONE):
    roll: str = text("Roll")  # The stamp of the character's open roll.
    words: str = same(Terms, "words", default="")


class Choose(ForCharacter, seats=EVERYONE):
    roll: str = text("Roll")  # The stamp of the open roll that offered the choice.
    index: int = number("Choice", 0, 1000)


class Do(ForCharacter, seats=EVERYONE):
    """Carry out a deed. It is refused unless the seat is offered it just now."""

    deed: str = text("Deed")
    inputs: dict[str, object] = typed(dict[str, object])
    own: bool = flag("With real dice", default=False)
    roll: str = text("Roll", default="")  # For a step, the stamp of the roll that offered it.


class Keypad(Command, seats=EVERYONE):
    repeatable = True

    press: str = one_of("Key", keys("face", "back", "rest", "cancel"))
    face: int = number("Face", -1, 1000, default=1)


class ShowAdvice(ForSetUp, seats=EVERYONE):
    index: int = number("Advice", 0, 100)


class ShowOdds(ForSetUp, seats=EVERYONE):
    """Count odds that are too slow to show unasked."""


class KeepFavourite(ForSetUp, seats=EVERYONE):
    name: str = text("Name", default="")
    pays: str = same(Terms, "pays", default="")
    amount: str = same(Terms, "amount", default="")
    then: str = same(Terms, "then", default="")
    marks: str = same(Terms, "marks", default="")
    replace: bool = flag("Replace", default=False)


class RecallFavourite(ForCharacter, seats=EVERYONE):
    name: str = text("Name")


class ChangeFavourite(ForCharacter, seats=EVERYONE):
    name: str = text("Name")
    to: str = text("Name", default="")
    up: bool = flag("Move up, and keep the name", default=False)


class DropFavourite(ForCharacter, seats=EVERYONE):
    name: str = text("Name")
