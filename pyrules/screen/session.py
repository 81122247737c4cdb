"""What the page has open: a table, and the user's place at it."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from pyrules.core import Form, InputError, flag, number, one_of, text
from pyrules.core.errors import Json
from pyrules.table import entries
from pyrules.table.files import VERSION, compact
from pyrules.table.records import unchecked

if TYPE_CHECKING:
    from pyrules.table import Table

T = TypeVar("T")
F = TypeVar("F", bound=Form)

Reading = Generator[list[int], list[str], T]
"""Work that needs the stored log. It yields entry numbers, and is sent those entries as JSON."""

TABS = {"play": "Play", "cast": "Cast", "log": "Log", "odds": "Odds", "rules": "Rules"}
RECENT = 6
BATCH = 500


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


class Session:
    def __init__(self, table: Table, places: Json | None = None) -> None:
        self.table = table
        self.places = places or {}  # The seat and the set-ups, as JSON by key.
        self.unsaved_places: set[str] = set()
        self.seat = self.place("seat", Seat)
        self.sent: Json = {}  # The sections that the page has now.
        self._memos: dict[str, tuple[object, object]] = {}

    def place(self, key: str, kind: type[F]) -> F:
        # A place holds nothing of value, so one that no longer fits is simply started afresh.
        with suppress(InputError):
            return kind.load(self.places.get(key, {}))
        return kind()

    def keep(self, key: str, form: Form) -> None:
        if self.places.get(key) != (dumped := form.dump()):
            self.places[key] = dumped
            self.unsaved_places.add(key)

    def sit(self, **changes: object) -> None:
        self.seat = self.seat.but(**changes)
        self.keep("seat", self.seat)

    def sees(self, who: str) -> bool:
        return who in self.table.names and not (self.seat.players and who in self.table.hidden)

    def shows(self, entry: Json) -> bool:
        return not self.seat.players or self.table.is_public(entry)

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
            for entry in map(_parsed, (yield missing)):
                self.table.log[entry["n"]] = entry

    def in_view(self) -> list[int]:
        """The entries that the Play tab shows."""
        count = self.table.history.count
        return [self.table.tray.entry, *range(count, max(count - RECENT, 0), -1)]

    def scan(self, take: Callable[[Json], bool | None], containing: str = "") -> Reading[None]:
        """Pass the entries that may be seen to `take`, newest first, until it returns True."""
        wanted, size = compact(containing)[1:-1], BATCH // 10
        end = self.table.history.count
        while end > 0:
            batch = yield list(range(max(end - size, 0) + 1, end + 1))
            end, size = end - size, BATCH
            # Most entries can be passed over without being parsed.
            likely = (each for each in reversed(batch) if not wanted or wanted in each.casefold())
            if any(take(entry) for entry in map(json.loads, likely) if self.shows(entry)):
                return

    def writes(self) -> Json:
        """Hand over all that the page has yet to store."""
        table = self.table
        writes = {
            "places": {key: compact(self.places[key]) for key in self.unsaved_places},
            "table": stored(table, table.unsaved_records, table.unsaved_entries),
        }
        for unsaved in (self.unsaved_places, table.unsaved_records, table.unsaved_entries):
            unsaved.clear()
        return {name: part for name, part in writes.items() if part}


def stored(table: Table, keys: Iterable[str], numbers: Iterable[int]) -> Json | None:
    """Some of a table's records and entries, as the page stores them. None is a deleted record."""
    records = {key: compact(table.records[key]) if key in table.records else None for key in keys}
    if not records:
        return None
    head = table.head
    return {
        "label": {"id": head.id, "name": head.name, "game": head.game, "version": VERSION},
        "records": records,
        "entries": [[number, compact(table.log[number])] for number in numbers],
    }


def parsed(texts: Json) -> Json:
    try:
        return {key: json.loads(each) for key, each in texts.items()}
    except (TypeError, ValueError):
        raise InputError("table", "part of what is stored is damaged.") from None


def _parsed(stored_entry: str) -> Json:
    entry: Json = parsed({"entry": stored_entry})["entry"]
    entries.check(entry)
    return entry
