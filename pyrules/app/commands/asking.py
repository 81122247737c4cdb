"""The GM asks players for a roll, and a player asks the GM for a contest."""

from pyrules.app import calls
from pyrules.app.commands.handlers import Handlers
from pyrules.app.protocol.commands.asking import (
    AnswerContest,
    AskForContest,
    AskForRoll,
    RollForGmOnly,
    RollForPlayer,
    SetUpAsked,
    StopAsking,
)
from pyrules.app.protocol.replies import Reply
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Picks, revise, use
from pyrules.core import InputError
from pyrules.core.dice import SECURE
from pyrules.table import SetUp, Table
from pyrules.table.roles import GM, Role

HANDLERS = Handlers()


@HANDLERS.add
def ask_for_roll(table: Table, seat: Seat, command: AskForRoll) -> Reply:
    picks, cast = Picks(seat, command.who, command.kind), list(dict.fromkeys(command.cast))
    if not picks.suits_a_group:
        raise InputError("", "that kind of roll cannot be asked of a player.")
    if not cast:
        raise InputError("", "pick at least one character.")
    for who in cast:
        if who not in table.names or who in table.concealed:
            raise InputError("", "only a character whom the players see whole can be asked.")
        picks.for_another(who)
    if (clock := picks.terms.clock) and (command.secret or clock in table.secrets):
        raise InputError("", "an asked roll fills a clock only if the players see both.")
    terms = picks.cost.but(words=calls.ANSWERS, clock=clock)
    set_up = picks.with_values(picks.for_others).but(terms=terms, secret=False)
    since = table.history.count
    _withdraw(seat)
    seat.keep(
        "request",
        calls.Request(cast=cast, set_up=set_up.dump(), secret=command.secret, since=since),
    )
    for player in (_player(seat, who) for who in cast):
        player.move(secret=command.secret)
        if not player.place.entering:  # Real dice that are half entered are not thrown away.
            _set_up(player)
            revise(player, player.role.who)
    picks.save(picks.set_up.but(rulings={}))
    return Reply()


@HANDLERS.add
def set_up_asked(table: Table, seat: Seat, command: SetUpAsked) -> None:
    _refuse_unless_awaited(seat, seat.role.who)
    _set_up(seat)


@HANDLERS.add
def roll_for_player(table: Table, seat: Seat, command: RollForPlayer) -> Reply:
    _refuse_unless_awaited(seat, command.who)
    asked, picks = calls.request(seat), calls.as_asked(seat, command.who)
    table.play(
        picks.built,
        rng=SECURE,
        rulings=picks.rulings,
        secret=asked.secret,
        who=command.who,
        terms=picks.terms,
    )
    _release(_player(seat, command.who), asked)
    return Reply(thrown=True)


@HANDLERS.add
def stop_asking(table: Table, seat: Seat, command: StopAsking) -> None:
    _withdraw(seat)


@HANDLERS.add
def roll_for_gm_only(table: Table, seat: Seat, command: RollForGmOnly) -> None:
    if _owes_a_secret_roll(seat):
        raise InputError("", "the GM has asked for a roll that only they see.")
    seat.move(secret=command.value)


@HANDLERS.add
def ask_for_contest(table: Table, seat: Seat, command: AskForContest) -> Reply:
    picks, who, against = Picks(seat, command.who, command.kind), command.who, command.against
    if not ((field := calls.opposing_field(picks)) and against in seat.table.strangers):
        raise InputError("", "that is not on offer now.")
    set_up = picks.with_values(picks.values | {field: against}).but(secret=seat.place.secret)
    _replace_challenge(seat, who, calls.Challenge(who=who, against=against, set_up=set_up))
    seat.move(secret=_owes_a_secret_roll(seat))
    picks.save_after_roll()
    return Reply(notice=f"The GM has your side, and will roll it against {table.names[against]}.")


@HANDLERS.add
def answer_contest(table: Table, seat: Seat, command: AnswerContest) -> None:
    if not (asked := next((c for c in calls.challenges(seat) if c.who == command.who), None)):
        raise InputError("", "that roll is no longer asked for.")
    _replace_challenge(seat, asked.who)
    if command.take:
        use(seat, asked.who, asked.set_up)
        seat.move(who=asked.who, tab="play", secret=seat.place.secret or asked.set_up.secret)


def _replace_challenge(seat: Seat, who: str, *new: calls.Challenge) -> None:
    others = (each for each in calls.challenges(seat) if each.who != who)
    seat.seats[GM].keep("challenges", calls.Challenges(waiting=[*others, *new]))


def after_secret_roll(seat: Seat) -> Reply:
    """Tell a player that the dice fell out of their sight. Their next roll is in the open."""
    seat.move(secret=_owes_a_secret_roll(seat))
    return Reply(notice="Rolled. Only the GM sees the result.")


def _player(seat: Seat, who: str) -> Seat:
    return seat.seats[Role("player", who)]


def _owes_a_secret_roll(seat: Seat) -> bool:
    return calls.request(seat).secret and seat.role.who in calls.awaited(seat)


def _refuse_unless_awaited(seat: Seat, who: str) -> None:
    if who not in calls.awaited(seat):
        raise InputError("", "that roll is no longer asked for.")


def _set_up(player: Seat) -> None:
    use(player, player.role.who, SetUp.load(calls.request(player).set_up))
    player.move(tab="play")


def _withdraw(gm: Seat) -> None:
    asked = calls.request(gm)
    for who in calls.awaited(gm):
        _release(_player(gm, who), asked)
    gm.keep("request", calls.NO_REQUEST)


def _release(player: Seat, asked: calls.Request) -> None:
    """Take back from a player's set-up what the request put there for one roll."""
    if asked.secret:
        player.move(secret=False)
    if player.controls(player.role.who):
        picks = Picks(player, player.role.who)
        if picks.terms.words == calls.ANSWERS:
            picks.save_after_roll(was_asked=True)
            revise(player, picks.who)
