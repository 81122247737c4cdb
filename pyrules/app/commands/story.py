"""Notes, scenes and house rules."""

from pyrules.app.commands.handlers import Handlers
from pyrules.app.protocol.commands.navigation import ShowRule
from pyrules.app.protocol.commands.story import AddNote, AskHouseRule, SetHouseRule, StartScene
from pyrules.app.protocol.replies import Reply
from pyrules.app.seat import Seat
from pyrules.app.views import rules
from pyrules.table import Table
from pyrules.table.open_rolls import last_result

HANDLERS = Handlers()


@HANDLERS.add
def add_note(table: Table, seat: Seat, command: AddNote) -> None:
    table.note(command.words, secret=not command.shown)


@HANDLERS.add
def start_scene(table: Table, seat: Seat, command: StartScene) -> Reply | None:
    """The entry is for the players too, so the GM hears here of a hidden character's conditions."""
    lapsed = table.start_scene(command.name)
    return Reply(notice=f"{'. '.join(lapsed)}.") if lapsed else None


@HANDLERS.add
def show_rule(table: Table, seat: Seat, command: ShowRule) -> Reply:
    entry = last_result(seat.table) if command.cited else None
    game = table.game_at(entry) if entry else table.game
    return Reply(dialog=rules.rule_dialog(command.rule, seat, game))


@HANDLERS.add
def ask_house_rule(table: Table, seat: Seat, command: AskHouseRule) -> Reply:
    return Reply(dialog=rules.house_rule_dialog(command.rule, seat))


@HANDLERS.add
def set_house_rule(table: Table, seat: Seat, command: SetHouseRule) -> None:
    table.set_house_rule(command.rule, command.words)
