"""Adding words to a result, and overruling it."""

from pyrules.app.commands.handlers import Handlers
from pyrules.app.offers import after_roll_of
from pyrules.app.protocol.commands.play import Annotate
from pyrules.app.protocol.commands.story import AddWords, Overrule
from pyrules.app.seat import Seat
from pyrules.core import InputError
from pyrules.table import Table
from pyrules.table.log import Entry

HANDLERS = Handlers()


@HANDLERS.add
def annotate(table: Table, seat: Seat, command: Annotate) -> None:
    last = after_roll_of(seat, command.who)
    if not last or last.roll_stamp != command.roll:
        raise InputError("", "that roll is no longer the last.")
    table.note(command.words, about=last.roll)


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
    table.overrule(
        command.verdict,
        level=command.level,
        reason=command.reason,
        private=not command.shown,
        entry=entry,
        who=command.whose,
    )
