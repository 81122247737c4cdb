"""What every command has. A control adds its `value` to its command."""

import re
from typing import ClassVar, NewType

from pyrules.core import Form, number, one_of, person, text
from pyrules.core.errors import unknown
from pyrules.core.forms.typed import checked, typed
from pyrules.table.changes import Path
from pyrules.table.roles import Kind

Sent = NewType("Sent", dict[str, object])
"""A command as JSON: its `op` and its fields."""

Seats = tuple[Kind, ...]
GM: Seats = ("gm",)
SHARED: Seats = ("gm", "players")
EVERYONE: Seats = ("gm", "players", "player")

COMMANDS: dict[str, type["Command"]] = {}


def keys(*names: str) -> dict[str, str]:
    """Options for `one_of` that need no labels."""
    return dict.fromkeys(names, "")


class Command(Form):
    seats: ClassVar[Seats]
    op: ClassVar[str]
    # It only adds to the table, so it may be run again after another tab has changed the table.
    repeatable: ClassVar[bool] = False

    table: str = text("Table", default="")  # The page adds the id of the table that it showed.

    def __init_subclass__(cls, seats: Seats = ()) -> None:
        super().__init_subclass__()
        cls.seats, cls.op = seats, re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()
        if seats:
            COMMANDS[cls.op] = cls

    @staticmethod
    def read(message: object) -> "Command":
        """The command that `message` stands for. Raises `InputError` if it is not a valid one."""
        fields = dict(checked(dict[str, object], message))
        if not (kind := COMMANDS.get(str(op := fields.pop("op", None)))):
            raise unknown("op", op, COMMANDS, "a command")
        return kind.load(fields)

    def sent(self) -> Sent:
        given = ((name, field) for name, field in self.fields.items() if self.is_given(name))
        return Sent({"op": self.op} | {name: f.dump(getattr(self, name)) for name, f in given})


class ForCharacter(Command):
    """Refused unless the seat can see and control this character."""

    who: str = person("Who", hidden=True)


class ForSetUp(ForCharacter):
    """With a `revision`, it is refused if the GM has since changed the set-up from their seat."""

    kind: str = text("Kind", hidden=True)
    revision: int | None = number("Revision", 0, 10**9, default=None, hidden=True)


class Edit(Command):
    """Set the field at `path`, add a row to the list there, or remove the row there."""

    path: Path = typed(Path)
    how: str = one_of("How", keys("set", "add", "remove"), default="set")
    value: object = typed(object, default=None)
    was: object = typed(object, default=None)  # What the control showed, if seats share its field.
