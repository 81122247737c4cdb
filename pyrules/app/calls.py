"""What a player is called on to do: answer the GM's request for a roll, or defend.

It reads the whole table. A view shows a player only their own part of what it returns.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from pyrules.app.seat import Seat
from pyrules.core import Button, Form, flag, number, person, several
from pyrules.core.forms.typed import typed
from pyrules.table import visibility
from pyrules.table.log import Entry, owner, stands
from pyrules.table.open_rolls import OpenRoll, open_roll
from pyrules.table.records import MOST_CHARACTERS, MOST_ENTRIES, Record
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


def defences(seat: Seat) -> tuple[OpenRoll | None, list[Button]]:
    """A recent attack that this player knows of, and their ways to meet it.

    A defence is a sequel whose deed has their character as its `target`.
    """
    table, who = seat.seats[GM].table, seat.role.who
    for entry in _seen(seat.table.recent_steps(), STEPS_TO_DEFEND):
        is_aimed = entry["kind"] == "roll" and who in entry["who"][1:]
        roll = open_roll(table, owner(entry)) if is_aimed else None
        ways = [w for w in roll.sequels if getattr(w.deed, "target", "") == who] if roll else []
        if roll and ways and visibility.is_public(roll.entry, table.hidden):
            return roll, ways
    return None, []
