"""What the GM and the players' own devices are shown of each other: calls, and their answers."""

from pyrules.app import calls
from pyrules.app.protocol import widgets
from pyrules.app.protocol.commands.asking import (
    AskForRoll,
    Defend,
    RollForGmOnly,
    RollForPlayer,
    SetUpAsked,
    StopAsking,
)
from pyrules.app.protocol.widgets import Group, Widget
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Picks
from pyrules.app.views.build import button, group, table, text
from pyrules.app.views.controls import asker, offer_buttons
from pyrules.core import Button
from pyrules.table import entries
from pyrules.table.log import Entry


def call(seat: Seat) -> Group | None:
    """What one player is to do now."""
    who = seat.role.who
    if not who or not seat.controls(who):
        return None
    attack, ways = seat.memo("defences", seat.table.history, lambda: calls.defences(seat))
    places = seat.table.tracker.places()
    is_up = any(place.current and place.who == who for place in places)
    items = [
        text("It is your turn.") if is_up else None,
        text("You are attacked. Defend, or tell the GM that you do not.") if attack else None,
        *map(_defence, ways),
        *(_asked(seat) if who in calls.awaited(seat) else ()),
    ]
    return group("call", items) if any(items) else None


def _defence(way: Button) -> Group:
    """It carries none of the deed's other inputs, which may be a concealed attacker's numbers."""
    asked = {name: value for name, value in way.deed.dump().items() if name in way.ask}
    return offer_buttons(way, Defend(way=way.label, inputs=asked))


def _asked(seat: Seat) -> list[Widget | None]:
    is_ready = seat.place.tab == "play" and Picks(seat, seat.who).terms.words == calls.ANSWERS
    if is_ready:
        return [text("The GM asks you for this roll.")]
    return [text("The GM asks you for a roll."), button("Set it up", SetUpAsked())]


def option(seat: Seat) -> Widget | None:
    """Below a set-up: a player can keep it for the GM's eyes, and the GM can ask for it."""
    if seat.role.kind == "player" and seat.controls(seat.who):
        return widgets.Flag(
            type="flag",
            label=RollForGmOnly.fields["value"].label,
            value=seat.place.secret,
            send=RollForGmOnly().sent(),
        )
    known = seat.table.names if seat.is_gm and seat.seats.players else ()
    cast = [who for who in known if who in seat.seats.players - seat.table.concealed]
    if not cast or not (picks := Picks(seat, seat.who)).suits_a_group:
        return None
    ask = AskForRoll(who=picks.who, kind=picks.kind, cast=cast)
    return asker("Ask players to roll this", ask, ["cast", "secret"], "quiet")


def answers(seat: Seat) -> Group | None:
    """The answers so far, as far as this seat may see them."""
    asked, names = calls.request(seat), seat.table.names
    if not asked.cast or (asked.secret and not seat.is_gm):
        return None
    given = calls.answers(seat.table, asked)
    cast = [who for who in asked.cast if who in names]
    rows = [(names[who], *_answer(given.get(who))) for who in cast]
    shown = table([("Who", "Roll", "Result"), *rows], "The GM asked for a roll")
    late = (button(f"Roll for {names[w]}", RollForPlayer(who=w)) for w in cast if w not in given)
    tools = group("row", [*late, button("Put the answers away", StopAsking(), "quiet")])
    return group("card answers", [shown, tools if seat.is_gm else None], "Answers")


def _answer(entry: Entry | None) -> tuple[str, str]:
    if not entry:
        return "", "Waiting"
    roll = entry["title"].rpartition(f"{calls.ANSWERS}: ")[2]
    return ", ".join([roll, *entries.marks(entry)]), entry["outcome"]["title"]
