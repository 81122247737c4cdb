"""What a player is called on to do: answer the GM's request for a roll, or defend.

It reads the whole table. A view shows a player only their own part of what it returns.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from pyrules.app.offers import Offers, after_roll_of
from pyrules.app.seat import Seat
from pyrules.app.set_ups import Picks
from pyrules.core import Form, flag, number, person, several
from pyrules.core.forms.fields import Field, Flag, Switches
from pyrules.core.forms.typed import typed
from pyrules.table.log import Entry, owner, stands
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


def request(seat: Seat) -> Request:
    """The request that stands. One lapses when play has moved on."""
    gm = seat.seats[GM]
    asked = gm.recall("request", Request)
    if not asked.cast or asked.since > gm.table.history.count:
        return NO_REQUEST
    seen = seat.seats[PLAYERS].table
    since = takewhile(lambda each: each["n"] > asked.since, seen.newest_first())
    has_lapsed = seen.memo(f"lapsed/{asked.since}", lambda: len(_seen(since, RECENT)) == RECENT)
    return NO_REQUEST if has_lapsed else asked


def _seen(entries: Iterable[Entry], most: int) -> list[Entry]:
    """The first few that are not hidden. Counting hidden ones would tell that there are some."""
    return list(islice((each for each in entries if each["kind"] != "hidden"), most))


def answers(table: State, asked: Request) -> dict[str, Entry]:
    """Each answer as it now stands, after any choices, by the id of its character."""
    found: dict[str, Entry] = {}
    steps = filter(stands, table.newest_first()) if asked.cast else ()
    for entry in takewhile(lambda each: each["n"] > asked.since, steps):
        if "roll" in entry and entry["roll"].get("terms", {}).get("words") == ANSWERS:
            found.setdefault(owner(entry), entry)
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
    fixed = (name for name, field in asked.form.fields.items() if not _is_the_players(field))
    is_same = (picks.kind, picks.rulings) == (asked.kind, asked.rulings)
    return is_same and all(picks.values[name] == asked.values[name] for name in fixed)


def _is_the_players(field: Field) -> bool:
    """What is spent or switched on, and a pick that only completes a trait."""
    return field.once or isinstance(field, Flag | Switches) or bool(field.follows and field.trait)


def attack_on(seat: Seat) -> Offers | None:
    """A recent roll of another's that this player knows of, if a step of it is theirs to take."""
    steps = _seen(seat.table.recent_steps(), STEPS_TO_DEFEND)
    for roller in dict.fromkeys(owner(e) for e in steps if seat.role.who in e["who"][1:]):
        if (offers := after_roll_of(seat, roller)) and offers.steps():
            return offers
    return None
