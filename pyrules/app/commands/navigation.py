"""Changing the tab, the selected character or a filter; and undo and redo."""

from pyrules.app.commands.handlers import Handlers
from pyrules.app.protocol.commands.navigation import Go, Redo, Select, Undo
from pyrules.app.protocol.commands.story import Filter
from pyrules.app.seat import LISTED, Seat
from pyrules.app.set_ups import Picks, use
from pyrules.core import InputError
from pyrules.table import SetUp, Table, history
from pyrules.table.log import Entry, owner
from pyrules.table.visibility import is_safe

HANDLERS = Handlers()


@HANDLERS.add
def go(table: Table, seat: Seat, command: Go) -> None:
    seat.move(tab=command.tab, listed=LISTED)


@HANDLERS.add
def select(table: Table, seat: Seat, command: Select) -> None:
    to_sheet = (command.sheet or seat.place.tab == "cast") and command.who in table.names
    seat.move(who=command.who, entering=None, tab="cast" if to_sheet else "play")


@HANDLERS.add
def set_filter(table: Table, seat: Seat, command: Filter) -> None:
    seat.move(**{command.box: command.value}, listed=LISTED)


@HANDLERS.add
def undo(table: Table, seat: Seat, command: Undo) -> None:
    if seat.is_gm and command.last not in (0, table.history.undo):
        raise InputError("", "that is no longer the last step.")
    entry = table.undo_chain() if command.chain and seat.is_gm else history.undo(table)
    _restore_set_up(seat, entry)


@HANDLERS.add
def redo(table: Table, seat: Seat, command: Redo) -> None:
    if picks := _restore_set_up(seat, history.redo(table)):
        picks.save_after_roll()


def _restore_set_up(seat: Seat, entry: Entry) -> Picks | None:
    seat.move(entering=None)
    who = owner(entry) if entry["who"] else seat.who
    try:
        set_up = SetUp.load(entry.get("set_up"))
        set_up = set_up.but(secret=set_up.secret or entry.get("secret", False))
        return use(seat, who, set_up) if seat.controls(who) else None
    except InputError:
        return None  # The entry has no set-up, or one that this table cannot show.


def hand_over(gm: Seat, players: Seat) -> None:
    """As the GM passes the tablet, the players get the roll that is set up, unless it is secret."""
    set_up = Picks(gm, gm.who).set_up
    if (
        not gm.place.secret
        and players.controls(gm.who)
        and is_safe(set_up.dump(), gm.table.secrets)
    ):
        use(players, gm.who, set_up)
        players.move(who=gm.who, tab="play" if gm.place.tab == "make" else gm.place.tab)
