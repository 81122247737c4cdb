"""Checks a command against its seat and runs it. The modules here say what each one does."""

from pyrules.app.commands import (
    asking,
    cast,
    directing,
    importing,
    log,
    making,
    named_rolls,
    navigation,
    picking,
    results,
    rolling,
    sharing,
    sheets,
    story,
    tables,
)
from pyrules.app.commands.handlers import Handler
from pyrules.app.protocol.commands.base import Command, ForCharacter, ForSetUp
from pyrules.app.protocol.replies import Reply
from pyrules.app.seat import Seat
from pyrules.app.set_ups import set_ups_of
from pyrules.core import InputError
from pyrules.table import Table
from pyrules.table.roles import GM

_SUBJECTS = (
    asking,
    cast,
    directing,
    importing,
    log,
    making,
    named_rolls,
    navigation,
    picking,
    results,
    rolling,
    sharing,
    sheets,
    story,
    tables,
)
HANDLERS: dict[type[Command], Handler] = {
    kind: handler for subject in _SUBJECTS for kind, handler in subject.HANDLERS.items()
}


def admitted(seat: Seat, message: object) -> Command:
    """The command in `message`. Raises `InputError` unless this seat may send it just now."""
    command = Command.read(message)
    if seat.role.kind not in command.seats:
        raise InputError("", "that is for the GM.")
    if command.table != seat.table.head.id:
        raise InputError("", "that was meant for another table, and was not done.")
    if isinstance(command, ForCharacter) and not seat.controls(command.who):
        whose = "yours" if seat.table.has(command.who) else "at this table"
        raise InputError("", f"that character is not {whose}.")
    if isinstance(command, ForSetUp):
        revision = set_ups_of(seat, command.who).revision
        if command.revision not in (None, revision):
            raise InputError("", "the GM has just changed your roll. Look at it again first.")
    return command


def run(table: Table, seat: Seat, command: Command) -> Reply:
    table.actor = seat.role
    try:
        return HANDLERS[type(command)](table, seat, command) or Reply()
    finally:
        table.actor = GM
