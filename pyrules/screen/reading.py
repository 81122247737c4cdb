"""Going through the stored log, newest first: all of it, or a slice at a time in a search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import InputError
from pyrules.core.words import folded
from pyrules.table import entries
from pyrules.table.files import compact

from .session import stored_entry

if TYPE_CHECKING:
    from collections.abc import Callable

    from pyrules.core.errors import Json

    from .session import Reading, Session

BATCH = 500
SLICE = 120  # About as many as can be looked through within a frame.
# Words that an entry is found by, though they are not in its stored text.
_MARK_WORDS = " ".join(entries.MARKS.values())


def _batch(newest: int, size: int) -> Reading[list[str]]:
    numbers = list(range(max(newest - size, 0) + 1, newest + 1))
    if len(texts := (yield {"wants": numbers})) != len(numbers):
        raise InputError("log", "part of the stored log is missing.")
    return texts[::-1]


def read(session: Session, take: Callable[[str], object]) -> Reading[None]:
    """Pass every entry to `take`, as it is stored."""
    for newest in range(session.table.history.count, 0, -BATCH):
        for text in (yield from _batch(newest, BATCH)):
            take(text)


def scan(session: Session, take: Callable[[Json], object]) -> Reading[None]:
    """Pass every entry that may be seen to `take`."""
    return read(session, lambda text: session.shows(entry := stored_entry(text)) and take(entry))


class Search:
    """The entries that the seat's search and filter match, as far as the log has been read."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.query = session.seat.search
        self.about = session.seat.about if session.sees(session.seat.about) else ""
        self.found: list[Json] = []
        self.unread = session.table.history.count
        words = (word for word in folded(self.query).split() if word not in _MARK_WORDS)
        self._clues = [compact(word)[1:-1].casefold() for word in (*words, self.about) if word]

    def look(self, text: str) -> None:
        self.unread -= 1
        # Most entries can be passed over without being parsed.
        if self._clues and not all(map(text.casefold().__contains__, self._clues)):
            return
        entry = stored_entry(text)
        if self.session.shows(entry) and entries.matches(entry, self.query, self.about):
            self.found.append(entry)

    def go_on(self, enough: int) -> Reading[None]:
        """Read one more slice, unless there are `enough` entries already."""
        if not self.unread or (short := enough - len(self.found)) <= 0:
            return
        choosy = self.query or self.about or self.session.seat.players
        for text in (yield from _batch(self.unread, SLICE if choosy else min(short, SLICE))):
            if len(self.found) < enough:
                self.look(text)
