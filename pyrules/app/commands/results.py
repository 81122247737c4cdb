"""Adding words to a result, and overruling it."""

from pyrules.app.commands.handlers import Handlers
from pyrules.app.protocol.commands.play import Annotate
from pyrules.app.protocol.commands.story import AddWords, Overrule
from pyrules.app.seat import Seat
from pyrules.app.views.tray import stamp
from pyrules.core import InputError
from pyrules.table import Table
from pyrules.table.log import Entry
from pyrules.table.open_rolls import open_roll

HANDLERS = Handlers()


@HANDLERS.add
def annotate(table: Table, seat: Seat, command: Annotate) -> None:
    roll = open_roll(seat.table, command.who)
    if not roll or stamp(roll.entry) != command.roll:
        raise InputError("", "that roll is no longer the last.")
    table.note(command.words, about=roll)


def _result(table: Table, number: int) -> Entry:
    if number > table.history.count or "outcome" not in (entry := table.entry(number)):
        raise InputError("", "there is no such result.")
    return entry


@HANDLERS.add
def add_words(table: Table, seat: Seat, command: AddWords) -> None:
    table.note(command.words, about=_result(table, command.entry))


@HANDLERS.add
def overrule(table: Table, seat: Seat, command: Overrule) -> None:
    entry = _result(table, command.entry)
    level, reason = command.level, command.reason
    table.overrule(command.verdict, level=level, reason=reason, entry=entry, who=command.whose)
