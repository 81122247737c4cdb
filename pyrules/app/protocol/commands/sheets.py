"""Commands that change a character's sheet."""

from pyrules.app.protocol.commands.base import EVERYONE, SHARED, Edit, ForCharacter, keys
from pyrules.core import flag, number, one_of, same, text
from pyrules.core.extras import Counter
from pyrules.core.forms.fields import Lines
from pyrules.core.forms.typed import typed
from pyrules.table.changes import Path
from pyrules.table.files.paste.limits import LONGEST, MOST_ROWS


class EditSheet(ForCharacter, Edit, seats=EVERYONE):
    """Change one field of a sheet."""


class ForRow(ForCharacter):
    path: Path = typed(Path)  # A list's name and a row's id, and so on for a list inside that row.


class ShowRow(ForRow, seats=EVERYONE):
    """Offer to change, move or remove a row."""


class ChangeRow(ForRow, seats=EVERYONE):
    """Set the `values` that differ from those `shown`. Play may have changed the others since."""

    values: dict[str, object] = typed(dict[str, object])
    shown: dict[str, object] = typed(dict[str, object], default={})


class MoveRow(ForRow, seats=EVERYONE):
    up: bool = flag("Up", default=True)


class AddCounter(ForCharacter, seats=EVERYONE):
    """Add a counter that is full; or at 0, if it counts up or has no maximum."""

    name: str = text("Name", default="")
    most: int | None = same(Counter, "most", default=None)
    rises: bool = same(Counter, "rises", default=False)
    boxes: bool = same(Counter, "boxes", default=True)
    refills: bool = same(Counter, "refills", default=False)


class ChangeSection(ForCharacter, seats=EVERYONE):
    section: str = text("Section")
    how: str = one_of("How", keys("rename", "up", "down", "remove"), default="rename")
    name: str = text("Name", default="")


class CopyLayout(ForCharacter, seats=SHARED):
    """Add a character with the rows and the named rolls of this one, and none of the ratings."""

    name: str = text("Name of the new character", default="")


class Paste(ForCharacter, seats=EVERYONE):
    """Read a sheet, and show what it would change."""

    traits: str = text(
        "Traits", LONGEST, Lines, default="", help="a whole sheet or a few lines, as they are"
    )


class PasteCharacter(Paste, seats=SHARED):
    """The same, for a new character."""

    name: str = text("Name", default="", help="unless the sheet has a line such as “Name: Ann”")


class ForPasted(ForCharacter):
    index: int = number("Row", 0, MOST_ROWS)


class ShowPasted(ForPasted, seats=EVERYONE):
    """Offer to correct one of the rows that were read."""


class CorrectPasted(ForPasted, seats=EVERYONE):
    values: dict[str, object] = typed(dict[str, object])


class EndPaste(ForCharacter, seats=EVERYONE):
    take: bool = flag("Take it", default=True)
