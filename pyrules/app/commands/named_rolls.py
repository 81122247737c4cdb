"""Saving, recalling and changing named rolls."""

from pyrules.app.commands.handlers import Handlers
from pyrules.app.fitting import Cast, fitted
from pyrules.app.protocol.commands.play import (
    ChangeFavourite,
    DropFavourite,
    KeepFavourite,
    RecallFavourite,
)
from pyrules.app.protocol.replies import Reply
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Picks, use
from pyrules.app.views import build
from pyrules.core import InputError
from pyrules.table import Favourite, Table, Terms
from pyrules.table.named_rolls import called

HANDLERS = Handlers()


@HANDLERS.add
def keep_favourite(table: Table, seat: Seat, command: KeepFavourite) -> Reply | None:
    picks = Picks(seat, command.who, command.kind)
    picks.check()
    terms = Terms(pays=command.pays, amount=command.amount, then=command.then, marks=command.marks)
    # With a stranger as its target, it would be kept from the player who saves it.
    values = fitted(picks.form, picks.values, picks.who, Cast(seat.table.names))
    kept = picks.with_values(values).but(terms=terms, secret=seat.place.secret)
    # Even a trait that is the default is kept, since an edit to a made game can change the default.
    traits = {name: value for name, value in values.items() if picks.form.fields[name].trait}
    favourite = Favourite.load(kept.dump() | {"name": command.name, "inputs": kept.inputs | traits})
    if not command.replace and (old := called(seat.table.favourites(command.who), favourite.name)):
        question = f"There is a named roll called “{old.name}” already."
        send = command.but(replace=True)
        return Reply(dialog=build.confirmation("Replace it?", question, "Replace it", send))
    table.keep_favourite(command.who, favourite)
    picks.save(picks.set_up.but(terms=terms.but(name=favourite.name, clock=picks.terms.clock)))
    return None


@HANDLERS.add
def recall_favourite(table: Table, seat: Seat, command: RecallFavourite) -> None:
    if not (favourite := called(seat.table.favourites(command.who), command.name)):
        raise InputError("", "there is no such named roll.")
    seat.move(who=command.who, tab="play", secret=seat.place.secret or favourite.secret)
    use(seat, command.who, favourite.but(terms=favourite.terms.but(name=favourite.name)))


@HANDLERS.add
def change_favourite(table: Table, seat: Seat, command: ChangeFavourite) -> None:
    if command.up:
        table.move_favourite_up(command.who, command.name)
    else:
        table.rename_favourite(command.who, command.name, command.to)


@HANDLERS.add
def drop_favourite(table: Table, seat: Seat, command: DropFavourite) -> None:
    table.drop_favourite(command.who, command.name)
