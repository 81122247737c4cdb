"""Files and links coming in. Each is previewed, and then accepted."""

from collections.abc import Container

from pyrules.app.commands.handlers import Handlers
from pyrules.app.protocol.commands.tables import Accept, Preview
from pyrules.app.protocol.replies import Reply, Task
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Typed, use
from pyrules.app.storage import stored
from pyrules.app.views import previews
from pyrules.core import Form, InputError
from pyrules.core.sheet import QUICK
from pyrules.core.words import an
from pyrules.table import SavedCharacter, SavedRoll, SetUp, Table, links
from pyrules.table.files.saved import Saved, SavedGame, SavedRules, compact
from pyrules.table.log import Entry
from pyrules.table.records import new_id

HANDLERS = Handlers()


def _incoming(seat: Seat) -> Saved:
    if not seat.device.incoming:
        raise InputError("", "there is nothing waiting to be imported.")
    return seat.device.incoming


@HANDLERS.add
def preview(table: Table, seat: Seat, command: Preview) -> Reply:
    if command.is_given("link"):
        seat.device.incoming = None
        seat.device.incoming = links.unpack(command.link)
    return Reply(dialog=previews.preview(seat, _incoming(seat)))


@HANDLERS.add
def accept(table: Table, seat: Seat, command: Accept) -> Reply:
    saved, reply = _incoming(seat), Reply()
    if isinstance(saved, SavedCharacter):
        saved, _ = previews.as_here(table, saved)
    if isinstance(saved, list):
        reply["task"] = _store(seat, saved, replace=command.replace)
    elif isinstance(saved, SavedRules):
        table.adopt(*saved)
        seat.move(tab="rules", entering=None)
    elif isinstance(saved, SavedGame) or not previews.belongs_at(table, saved):
        raise InputError("", f"this is for {an(saved.game.title)} table.")
    elif isinstance(saved, SavedRoll):
        _set_up(seat, saved)
    else:
        who = _add_character(table, saved, replace=command.replace)
        seat.move(who=who, tab="cast", entering=None)
    seat.device.incoming = None  # A second tap imports nothing, and a big file is let go.
    return reply


def _store(seat: Seat, tables: list[Table], *, replace: bool) -> Task:
    held = seat.device.table_ids()
    names = {label["name"] for label in seat.device.shelf}

    def text_of(entry: Entry) -> int | str:
        ticket = seat.device.intake.ticket(entry)
        return compact(entry) if ticket is None else ticket

    def as_copy(table: Table) -> Table:
        copy = Table(table.records | {"table": table.head.but(id=new_id()).dump()}, table.log)
        copy.rename(_name_for_copy(table.head.name, names))
        return copy

    kept = [as_copy(each) if each.head.id in held and not replace else each for each in tables]
    return Task(task="store", tables=[stored(t, t.records, t.log, text_of) for t in kept])


def _name_for_copy(name: str, taken: Container[str]) -> str:
    """The first free name among "Ann (copy)", "Ann (copy 2)" and so on."""
    stem = name[:68]  # A name has at most 80 characters.
    copy, number = f"{stem} (copy)", 1
    while copy in taken:
        number += 1
        copy = f"{stem} (copy {number})"
    return copy


def _add_character(table: Table, saved: SavedCharacter, *, replace: bool) -> str:
    sheet, old = saved.sheet, previews.same_character(table, saved.sheet)
    if old and replace:
        table.save(sheet.but(id=old.id), hidden=saved.hidden, favourites=saved.favourites)
        return old.id
    if old and old.name == sheet.name:
        sheet = sheet.but(name=_name_for_copy(sheet.name, table.names.values()))
    # A second copy of a hidden character would give the first away.
    hidden = saved.hidden or bool(old and old.id in table.concealed)
    return table.add(sheet, hidden=hidden, favourites=saved.favourites).id


def _set_up(seat: Seat, saved: SavedRoll) -> None:
    game, set_up = seat.table.game, saved.set_up
    inputs = Form.dump(saved.game.action(set_up.kind, set_up.inputs))
    if saved.game.name == game.name:
        rulings = game.house(set_up.rulings).dump()
        use(seat, QUICK, SetUp(kind=set_up.kind, inputs=inputs, rulings=rulings))
    else:
        use(seat, QUICK, SetUp(kind=Typed.key(), inputs=inputs))
    seat.move(who=QUICK, tab="play")
