"""What a seat is called on to do: answer a request for a roll, or defend.

It reads the whole table. A view shows a player only their own part of what it returns.
"""

from collections.abc import Sequence
from itertools import takewhile

from pyrules.app.offers import Offers, after_roll_of
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Picks
from pyrules.core import Form, flag, number, part, person, several
from pyrules.core.forms.fields import Flag, Switches
from pyrules.core.forms.form import Part
from pyrules.core.forms.typed import typed
from pyrules.table.chains import Chains, standing_steps
from pyrules.table.log import Entry, first_seen, owner, stands
from pyrules.table.records import MOST_CHARACTERS, MOST_ENTRIES, Record, SetUp
from pyrules.table.roles import GM, PLAYERS
from pyrules.table.state import RECENT, State

ANSWERS = "answers the GM"  # A roll's words in the log, which mark it as an answer.
STEPS_TO_DEFEND = 8


class Request(Form):
    """The roll that the GM asked for. It is kept with the GM's place, and is not logged."""

    cast: Sequence[str] = several("Who", person("Who"), 0, MOST_CHARACTERS, default=())
    set_up: Record = typed(Record, default={})
    secret: bool = flag("For the GM's eyes only", default=False)
    since: int = number("Entries before it", 0, MOST_ENTRIES, default=0)


NO_REQUEST = Request()


class Challenge(Form):
    """A player's side of a contest with a stranger, whose side only the GM can set up."""

    who: str = person("Who")
    against: str = person("Against")
    set_up: SetUp = part("Set-up", SetUp)


class Challenges(Form):
    """Those that wait for the GM. They are kept with the GM's place, and are not logged."""

    waiting: Sequence[Challenge] = several(
        "Challenges", part("Challenge", Challenge), 0, MOST_CHARACTERS, default=()
    )


def challenges(seat: Seat) -> list[Challenge]:
    """Those whose two characters are still at the table."""
    gm = seat.seats[GM]
    waiting = gm.recall("challenges", Challenges).waiting
    return [each for each in waiting if {each.who, each.against} <= gm.table.names.keys()]


def opposing_field(picks: Picks) -> str | None:
    """In a contest, the name of the field that holds the other character's side."""
    fields = picks.form.fields.items()
    return next((name for name, f in fields if f.another and isinstance(f, Part)), None)


def request(seat: Seat) -> Request:
    """The request that stands. One lapses when play has moved on, or the session has ended."""
    gm = seat.seats[GM]
    asked = gm.recall("request", Request)
    if not asked.cast or asked.since > gm.table.history.count:
        return NO_REQUEST
    seen = seat.seats[PLAYERS].table
    later = takewhile(lambda each: each["n"] > asked.since, seen.newest_first())
    since = seen.memo(f"since/{asked.since}", lambda: [*first_seen(later, RECENT)])
    has_ended = any(each["kind"] == "session" and stands(each) for each in since)
    return NO_REQUEST if has_ended or len(since) == RECENT else asked


def answers(table: State, asked: Request) -> dict[str, Entry]:
    """Each answer by the id of its character, with its outcome after any choice or overruling."""
    found: dict[str, Entry] = {}
    steps = filter(stands, table.newest_first()) if asked.cast else ()
    chains = Chains()
    for entry in takewhile(lambda each: each["n"] > asked.since, steps):
        for chain in chains.add(entry):
            if "roll" in chain[0] and chain[0]["roll"].get("terms", {}).get("words") == ANSWERS:
                first, last = chain[0], standing_steps(chain)[0][-1]
                found.setdefault(owner(first), {**first, "outcome": last["outcome"]})
    return found


def awaited(seat: Seat) -> list[str]:
    """The ids of those who have yet to answer."""
    table, asked = seat.seats[GM].table, request(seat)
    answered = answers(table, asked)
    return [who for who in asked.cast if who not in answered and table.has(who)]


def as_asked(seat: Seat, who: str) -> Picks:
    """The roll that the GM asked for, fitted to this character."""
    return Picks.of(seat, who, SetUp.load(request(seat).set_up))


def is_answer(picks: Picks) -> bool:
    """Whether a set-up is the roll that was asked for, apart from what is the player's to add."""
    if picks.terms.words != ANSWERS or picks.who not in request(picks.seat).cast:
        return False
    asked = as_asked(picks.seat, picks.who)
    fixed = (name for name in asked.form.fields if not _is_the_players(asked.form, name))
    is_same = (picks.kind, picks.rulings) == (asked.kind, asked.rulings)
    return is_same and all(picks.values[name] == asked.values[name] for name in fixed)


def _is_the_players(form: type[Form], name: str) -> bool:
    """What is spent or switched on, and a pick that only completes a trait."""
    field = form.fields[name]
    leader = form.fields.get(field.follows)
    return field.once or isinstance(field, Flag | Switches) or bool(leader and leader.trait)


def attack_on(seat: Seat) -> Offers | None:
    """A recent roll of another's that this player knows of, if a step of it is theirs to take."""
    steps = first_seen(seat.table.recent_steps(), STEPS_TO_DEFEND)
    for roller in dict.fromkeys(owner(e) for e in steps if seat.role.who in e["who"][1:]):
        if (offers := after_roll_of(seat, roller)) and offers.steps():
            return offers
    return None
