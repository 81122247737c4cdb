"""Rolls, choices and deeds, with thrown dice or with real ones that are entered one by one."""

from random import Random

from pyrules.app import calls
from pyrules.app.commands.handlers import Handlers, on_offer
from pyrules.app.protocol.commands.asking import Defend
from pyrules.app.protocol.commands.base import Command
from pyrules.app.protocol.commands.play import Choose, Do, Keypad, Roll, RollEach
from pyrules.app.protocol.replies import Reply
from pyrules.app.seat import Entering, Seat
from pyrules.app.set_ups import Picks
from pyrules.app.views.tray import stamp
from pyrules.core import Dice, InputError, PersonalDeed
from pyrules.core.dice import SECURE, TooFewFacesError
from pyrules.table import Table
from pyrules.table.draft import Draft
from pyrules.table.open_rolls import is_offered, open_roll
from pyrules.table.state import State

HANDLERS = Handlers()


def throw(table: Table, seat: Seat, command: Roll | RollEach | Do | Defend) -> Reply:
    return _attempt(table, seat, command, [], None if command.own else SECURE)


HANDLERS.update(dict.fromkeys((Roll, RollEach, Do, Defend), throw))


@HANDLERS.add
def choose(table: Table, seat: Seat, command: Choose) -> Reply:
    """A roll that was made with real dice goes on with real dice."""
    last = open_roll(seat.table, command.who)
    return _attempt(
        table, seat, command, [], None if last and last.entry.get("entered") else SECURE
    )


@HANDLERS.add
def keypad(table: Table, seat: Seat, command: Keypad) -> Reply | None:
    if not (entering := seat.place.entering) or command.press == "cancel":
        seat.move(entering=None)
        return None
    faces = entering["faces"]
    faces = {"face": [*faces, command.face], "back": faces[:-1]}.get(command.press, faces)
    rng = SECURE if command.press == "rest" else None
    return _attempt(table, seat, Command.read(entering["command"]), faces, rng)


def _attempt(
    table: Table, seat: Seat, command: Command, faces: list[int], rng: Random | None
) -> Reply:
    """Carry out the command; or, if more real dice are due, ask for the next."""
    try:
        match command:
            case Roll() if seat.controls(command.who):
                thrown = _roll(table, seat, command, faces, rng)
            case RollEach() if all(map(seat.controls, [command.who, *command.cast])):
                thrown = _roll_each(table, seat, command, faces, rng)
            case Choose() if seat.controls(command.who):
                thrown = _choose(table, seat, command, Dice(faces, rng))
            case Do() if seat.controls(command.who):
                thrown = _do(table, seat, command, faces, rng)
            case Defend():
                thrown = _defend(table, seat, command, faces, rng)
            case _:
                raise InputError("", "that character is not at this table.")
    except TooFewFacesError as due:
        entering = Entering(
            command=command.sent(),
            faces=faces,
            die=[due.die.start, due.die.stop],
            purpose=due.purpose,
            count=due.count,
            for_it=due.for_it,
        )
        seat.move(entering=entering, tab="play")
        return Reply()
    seat.move(entering=None)
    return Reply(thrown=thrown)


def _roll(table: Table, seat: Seat, command: Roll, faces: list[int], rng: Random | None) -> bool:
    picks = Picks(seat, command.who, command.kind)
    table.play(
        picks.built,
        faces,
        rng=rng,
        rulings=picks.rulings,
        secret=seat.place.secret,
        opening=on_offer(picks.action().prompt().openings, command.opening).changes,
        who=picks.roller,
        terms=picks.terms,
        set_up=picks.with_values(picks.values),
    )
    picks.save_after_roll()
    return True


def _roll_each(
    table: Table, seat: Seat, command: RollEach, faces: list[int], rng: Random | None
) -> bool:
    picks = Picks(seat, command.who, command.kind)
    if not picks.suits_a_group:
        raise InputError("", "that kind of roll cannot be made by each of several characters.")
    each = {who: picks.for_another(who) for who in command.cast}
    secret = seat.is_gm and (command.secret or seat.place.secret)
    table.play_each(each, faces, rng=rng, rulings=picks.rulings, secret=secret, terms=picks.terms)
    picks.save(picks.set_up.but(rulings={}, terms=picks.terms.but(words="")))
    return True


def _choose(table: Table, seat: Seat, command: Choose, dice: Dice) -> bool:
    last = open_roll(seat.table, command.who)
    if not last or stamp(last.entry) != command.roll:
        raise InputError("", "that is not on offer now.")
    last.choose(table, choice := on_offer(last.choices, command.index), dice)
    return choice.fresh


def _do(table: Table, seat: Seat, command: Do, faces: list[int], rng: Random | None) -> bool:
    deed = table.deed_called(command.deed).load(command.inputs)
    last, acting = open_roll(seat.table, command.who), _acting(seat.table)
    sheet = seat.table.sheet(command.who)
    offers = [*sheet.buttons(), sheet.affliction().button(), *(last.sequels if last else ())]
    if not (seat.is_gm or is_offered(deed, offers)):
        raise InputError("", "that is for the GM.")
    whose = deed.who if isinstance(deed, PersonalDeed) else command.who
    laid_out = _laid_out(table, whose)
    table.do(deed, faces, rng=rng, after=last)
    if seat.controls(whose) and (new := _laid_out(table, whose) - laid_out):
        picks = Picks(seat, whose, min(new))
        picks.save(picks.set_up)
        seat.move(who=whose, tab="play")
    if (now := _acting(seat.table)) and now != acting and seat.controls(now):
        seat.move(who=now)  # The turn passes the tablet to whoever is next.
    return "outcome" in table.entry(table.history.count)


def _defend(
    table: Table, seat: Seat, command: Defend, faces: list[int], rng: Random | None
) -> bool:
    attack, ways = calls.defences(seat)
    if not (way := next((each for each in ways if each.label == command.way), None)):
        raise InputError("", "that is not on offer now.")
    answers = {name: value for name, value in command.inputs.items() if name in way.ask}
    table.do(way.deed.but(**answers), faces, rng=rng, after=attack)
    seat.move(tab="play")
    return True


def _laid_out(table: State, who: str) -> set[str]:
    """The kinds of roll whose parts the table has laid out for this character."""
    return {move.key() for move in table.game.moves if move.row_counts(who, Draft(table))}


def _acting(table: State) -> str:
    return next((place.who for place in table.places if place.current), "")
