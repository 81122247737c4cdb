"""What the page has open: a table, and the user's place at it."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pyrules.core import Form, InputError, flag, number, one_of, text
from pyrules.core.errors import Json
from pyrules.table import entries
from pyrules.table.files import VERSION, compact
from pyrules.table.records import unchecked
from pyrules.table.shapes import conform

if TYPE_CHECKING:
    from pyrules.table import Table
    from pyrules.table.files import Saved
    from pyrules.table.intake import Intake

T = TypeVar("T")
F = TypeVar("F", bound=Form)

Reading = Generator[Json, list[str], T]
"""Work that needs text which the page holds. It yields a reply that asks, and is sent the text."""

TABS = {"play": "Play", "cast": "Cast", "log": "Log", "odds": "Odds", "rules": "Rules"}
RECENT = 6
_ENTERING = {"faces": [int], "die": [int], "count": int, "purpose": str, "for_it?": int}


class Seat(Form):
    """Where the user is. It is stored, but it is not part of the table, and is never undone."""

    tab: str = one_of("Tab", TABS, default="play")
    who: str = text("Character", default="")
    players: bool = flag("Player view", default=False)
    secret: bool = flag("Secret", default=False)
    entering: Json = unchecked("Real dice entered so far")
    search: str = text("Search the log", 200, default="")
    about: str = text("Character", default="")
    listed: int = number("Entries listed", 0, 10**9, default=30)
    look_up: str = text("Search the rules", 200, default="")

    def check(self) -> None:
        match self.entering:
            case {"for": {"opening": int()} | {"entry": int(), "index": int()}}:
                conform(self.entering, _ENTERING)
            case {"for": {"deed": str(), "inputs": dict()}}:
                conform(self.entering, _ENTERING)
            case other if other:
                raise InputError("entering", "must say what the dice are for.")


class Offer(NamedTuple):
    """The file or link that is being previewed, and what read it."""

    saved: Saved
    intake: Intake


class Session:
    def __init__(self, table: Table, places: Json | None = None) -> None:
        self.table = table
        self._places = places or {}  # The seat and the set-ups, as JSON by key.
        self._moved: Json = {}  # The places that this request has changed.
        self.seat = self.place("seat", Seat)
        self.sent: Json = {}  # The sections that the page has now.
        self.offered: Offer | None = None
        self.unfinished = False  # Drawing the view again would show more of it.
        self._memos: dict[str, tuple[object, object]] = {}

    def place(self, key: str, kind: type[F]) -> F:
        # A place holds nothing of value, so one that no longer fits is simply started afresh.
        with suppress(InputError):
            return kind.load(self._moved.get(key, self._places.get(key, {})))
        return kind()

    def keep(self, key: str, form: Form) -> None:
        self._moved[key] = form.dump()

    def set_ups(self) -> Json:
        """Every character's set-ups as they are now, to tell whether any has changed."""
        return {k: v for k, v in (self._places | self._moved).items() if k.startswith("hand/")}

    def go_back(self) -> None:
        """Leave the places as they were before this request."""
        self._moved = {}
        self.seat = self.place("seat", Seat)

    def sit(self, **changes: object) -> None:
        self.seat = self.seat.but(**changes)
        self.keep("seat", self.seat)

    def sees(self, who: str) -> bool:
        return who in self.table.names and not (self.seat.players and who in self.table.hidden)

    def shows(self, entry: Json) -> bool:
        return not self.seat.players or self.table.is_public(entry)

    @property
    def secret(self) -> bool:
        """Whether rolls are secret. The GM's setting waits while the players have the page."""
        return self.seat.secret and not self.seat.players

    @property
    def who(self) -> str:
        """The character in hand, or "" for quick rolls."""
        return self.seat.who if self.sees(self.seat.who) else ""

    def memo(self, name: str, key: object, make: Callable[[], T]) -> T:
        """`make()`, or what it gave last time if `key` is the same."""
        if name not in self._memos or self._memos[name][0] != key:
            self._memos[name] = key, make()
        return self._memos[name][1]  # type: ignore[return-value]

    def fetch(self, numbers: Iterable[int]) -> Reading[None]:
        """Have these entries at hand."""
        if missing := sorted({n for n in numbers if n > 0 and n not in self.table.log}):
            for entry in map(stored_entry, (yield {"wants": missing})):
                self.table.log[entry["n"]] = entry

    def in_view(self) -> list[int]:
        """The entries that the Play tab shows."""
        count = self.table.history.count
        return [self.table.tray.entry, *range(count, max(count - RECENT, 0), -1)]

    def forget(self) -> None:
        """The page keeps the log. Only what is on show stays here, so memory stays level."""
        log, kept = self.table.log, {*self.in_view(), *self.table.unsaved_entries}
        self.table.log = {number: log[number] for number in kept if number in log}

    def writes(self, *, finished: bool) -> Json:
        """Hand over what the page has yet to store. Places wait until the request is `finished`."""
        table, writes = self.table, {}
        if table.unsaved_records:
            writes["table"] = stored(table, table.unsaved_records, sorted(table.unsaved_entries))
            table.unsaved_records, table.unsaved_entries = set(), set()
        if finished:
            moved = {key: new for key, new in self._moved.items() if new != self._places.get(key)}
            self._places.update(moved)
            self._moved = {}
            if moved:
                writes["places"] = {key: compact(place) for key, place in moved.items()}
        return writes


def stored(
    table: Table,
    keys: Iterable[str],
    numbers: Iterable[int],
    text_of: Callable[[Json], object] = compact,
) -> Json:
    """Some of a table's records and entries, as the page stores them. None is a deleted record."""
    records = {key: compact(table.records[key]) if key in table.records else None for key in keys}
    head = table.head
    return {
        "label": {"id": head.id, "name": head.name, "game": table.game.name, "version": VERSION},
        "records": records,
        "entries": [[number, text_of(table.log[number])] for number in numbers],
    }


def parsed(texts: Json) -> Json:
    try:
        return {key: json.loads(each) for key, each in texts.items()}
    except (TypeError, ValueError, RecursionError):
        raise InputError("table", "part of what is stored is damaged.") from None


def stored_entry(text: str) -> Json:
    entry: Json = parsed({"entry": text})["entry"]
    entries.check(entry)
    return entry
