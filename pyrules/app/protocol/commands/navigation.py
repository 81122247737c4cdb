"""Commands that change what a seat is looking at, or retrace its steps."""

from pyrules.app.protocol.commands.base import EVERYONE, SHARED, Command, Edit, ForCharacter
from pyrules.core import flag, number, one_of, text

TABS = {"play": "Play", "cast": "Cast", "log": "Log", "odds": "Odds", "rules": "Rules"}


class Go(Command, seats=EVERYONE):
    tab: str = one_of("Tab", TABS)


class Select(ForCharacter, seats=EVERYONE):
    """Take a character in hand."""

    sheet: bool = flag("Open their sheet", default=False)


class Continue(Command, seats=EVERYONE):
    """Go on with work that the last reply left `unfinished`."""


class Undo(Command, seats=EVERYONE):
    """Undo the seat's last step, and bring back its set-up."""

    chain: bool = flag("A roll with all its sequels", default=False)  # For the GM.
    last: int = number("The entry that must be the last step", 0, 10**9, default=0)  # The same.


class Redo(Command, seats=EVERYONE):
    """Redo what the seat undid last."""


class ShowRule(Command, seats=EVERYONE):
    rule: str = text("Rule", 200)
    cited: bool = flag("As it read for the result in the tray", default=False)


class EditPlan(Edit, seats=EVERYONE):
    """Change the Odds tab. A path that starts with "a" or "b" leads into that set-up."""


class UseCell(Command, seats=SHARED):
    row: int = number("Row", -1000, 1000, default=0)
    column: int = number("Column", -1000, 1000, default=0)
