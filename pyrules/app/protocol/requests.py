"""What the page that holds the tables asks of the host, and the answers. No seat can send these."""

from typing import NotRequired, TypedDict

from pyrules import games
from pyrules.app.protocol.commands.base import Sent
from pyrules.app.protocol.replies import Problem, Reply, Stored
from pyrules.core import Form, flag, number, person, text
from pyrules.core.forms.typed import typed
from pyrules.table.roles import Kind


class Label(TypedDict):
    """A stored table, as the menu lists it."""

    slot: int
    id: str
    name: str
    game: str
    opened: float  # When it was last used, in milliseconds since 1970.
    current: NotRequired[bool]
    deleted: NotRequired[bool]
    broken: NotRequired[bool]


class New(Form):
    name: str = text("Name", default="")
    game: str = text("Game", default=games.BUILT_IN[0])


class Open(Form):
    version: int = number("Version", 1, 10**9)
    records: dict[str, str] = typed(dict[str, str])
    places: dict[str, str] = typed(dict[str, str])


class Connect(Form):
    """Give a connection a seat, or another seat.

    It keeps that seat when another table opens. But one player's seat is at one table only, and
    waits while another is open.
    """

    connection: str = text("Connection")
    seat: Kind = typed(Kind)
    who: str = person("Character", default="")  # For one player's seat.
    table: str = text("Table", default="")  # Of that character, if it is not the open one.
    screen: bool = flag("Shared screen", default=False)  # It watches, and can send nothing.
    patient: bool = flag("Patient", default=False)  # What others do reaches it by `Draw`.


class Draw(Form):
    """Draw one connection that is `behind`. So no tap waits for the views of other devices."""


class Disconnect(Form):
    connection: str = text("Connection")


class Send(Form):
    connection: str = text("Connection")
    command: Sent = typed(object)


class Supply(Form):
    """What the last answer `needs`. Entries are by number; one that is left out is missing."""

    entries: dict[str, str] = typed(dict[str, str], default={})
    shelf: list[Label] = typed(list[Label], default=[])


class Read(Form):
    """The next piece of a file that the GM has picked. After the `last`, send `preview`."""

    piece: str = typed(str, default="")
    first: bool = flag("First", default=False)
    last: bool = flag("Last", default=False)


class Migrate(Form):
    """Some of a table that was stored in format 1. Nothing is kept or opened."""

    records: dict[str, str] = typed(dict[str, str], default={})
    places: dict[str, str] = typed(dict[str, str], default={})
    entries: list[str] = typed(list[str], default=[])


class Rescue(Form):
    """Ask for all that the host still holds of the open table, after storage has lost it."""


REQUESTS = {
    kind.key(): kind
    for kind in (New, Open, Connect, Disconnect, Send, Draw, Supply, Read, Migrate, Rescue)
}


class Needs(TypedDict, total=False):
    entries: list[int]  # The first and the last number.
    shelf: bool


class Migrated(TypedDict):
    """The same in today's format. The records and places replace all the old ones."""

    records: dict[str, str]
    places: dict[str, str]
    entries: list[str]
    players: bool  # The table was left in the player view.


class Answer(TypedDict, total=False):
    """Store `table` and `places` first. Then supply the `needs`, or pass on the `replies`."""

    table: Stored
    repeatable: bool  # If another tab has changed the table, the request may be made again.
    places: dict[str, str]
    needs: Needs
    replies: dict[str, Reply]  # By connection.
    behind: bool  # Some patient connections have yet to be drawn.
    error: Problem  # The request itself was refused.
    checked: list[int | str]  # Entries to keep until the file is accepted: see `Intake.take`.
    migrated: Migrated
    rescued: Stored  # A whole, valid table. Its log is only the entries that were held.
