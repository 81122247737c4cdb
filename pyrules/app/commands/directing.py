"""The GM directs the cast: who is shown, who is down, and who is on stage."""

from pyrules.app.commands.handlers import Handlers
from pyrules.app.protocol.commands.cast import AddNpc, Direct, DirectAll, ShowOptions
from pyrules.app.protocol.replies import Reply
from pyrules.app.seat import Seat
from pyrules.app.views import cast
from pyrules.core import InputError
from pyrules.core.words import unnumbered
from pyrules.table import Table

HANDLERS = Handlers()


@HANDLERS.add
def add_npc(table: Table, seat: Seat, command: AddNpc) -> None:
    kind = table.game.sheet
    own = {name: value for name, value in command.inputs.items() if name in kind.npc_fields}
    npc = cast.Npc.load({n: value for n, value in command.inputs.items() if n not in own})
    sheet = kind.npc(npc.name, npc.pool, **own)
    if npc.wounds:
        sheet = sheet.with_wounds(npc.counter or cast.Npc.counter, npc.wounds)
    first, *_ = table.add_alike(sheet, npc.count, hidden=npc.hidden, join=npc.join)
    if not npc.join:  # In a fight, whoever is acting stays in hand.
        seat.move(who=first.id, entering=None)


@HANDLERS.add
def show_options(table: Table, seat: Seat, command: ShowOptions) -> Reply:
    return Reply(dialog=cast.options(seat.table, command.who))


@HANDLERS.add
def direct(table: Table, seat: Seat, command: Direct) -> None:
    match to := command.to:
        case "hidden" | "name" | "whole":
            table.show([command.who], to)
        case "down" | "up":
            table.mark_down(command.who, down=to == "down")
        case "duplicate":
            table.duplicate(command.who, join=any(p.who == command.who for p in table.places))
        case _:
            if not command.group:
                raise InputError("group", "give it a name.")
            stem = unnumbered(table.sheet(command.who).name)
            alike = [who for who, name in table.names.items() if unnumbered(name) == stem]
            table.stage(alike if command.alike else [command.who], command.group)


@HANDLERS.add
def direct_all(table: Table, seat: Seat, command: DirectAll) -> None:
    if command.to == "show_names":
        table.show([p.who for p in table.places if p.who in table.hidden], "name")
    elif command.to == "clear_fallen":
        fallen = (each.id for each in table.cast if each.is_down and not each.off_stage)
        table.remove(*(who for who in fallen if who in table.concealed))
    else:
        waiting = cast.off_stage(table).get(command.group, [])
        table.stage(waiting, join=bool(table.places))
