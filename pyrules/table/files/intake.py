"""Reads a long file a piece at a time, without ever holding its log.

A log entry on a line of its own is checked at once and handed back to the caller to keep, and a
small stub takes its place. What is left is read like any other file.
"""

import re

from pyrules.core import InputError
from pyrules.table.files import reading, saved, strict_json
from pyrules.table.log import Entry
from pyrules.table.records import new_id

_START = re.compile(r'\W*"format":"pyrules","version":(\d{1,9}),')


class Intake:
    def __init__(self) -> None:
        self._left: list[str] = []  # The file so far, with stubs for entries.
        self._line: list[str] = []  # The pieces of a line that has yet to end.
        self._held = 0  # The length of both, without the stubs.
        self._version = 0  # Stays 0 unless the first line gives it.
        self._handed = self._found = 0
        self._mark = new_id()  # The name in each stub, which no file can have guessed.

    def take(self, piece: str) -> list[int | str]:
        """Read on. Returns more entries to keep, in today's format. Tickets count up from 0.

        A number stands for that line of `piece`, from 0, up to its last "}".
        """
        self._held += len(piece)
        ended, newline, rest = piece.rpartition("\n")
        kept: list[int | str] = []
        if newline:
            lines, self._line = "".join([*self._line, ended]).split("\n"), []
            if not self._left and (start := _START.match(lines[0])):
                self._version = reading.check_version(int(start[1]))
            stubbed = (self._stubbed(line, index, kept) for index, line in enumerate(lines))
            self._left.append("\n".join([*stubbed, ""]))
        self._line.append(rest)
        reading.refuse_too_big(self._held)
        return kept

    def _stubbed(self, line: str, index: int, kept: list[int | str]) -> str:
        if not (self._version and line.startswith(saved.ENTRY_START)):
            return line
        text = line.rstrip("\r").removesuffix(",")
        try:
            entry = reading.checked_entry(strict_json.parsed(text), self._version)
        except InputError:
            return line  # Any fault is found again in `finish`, which can say where it is.
        # A search looks for words in the stored text, so escapes that we do not write must go.
        has_escape = "\\" in text and ("\\u" in text or "\\/" in text)  # The first is far quicker.
        is_ours = self._version == saved.VERSION and not has_escape
        # The first line may have begun in an earlier piece.
        kept.append((index or text) if is_ours else saved.compact(entry))
        stub = f'{{"{self._mark}":[{entry["n"]},{entry.get("above", 0)},{self._handed}]}}'
        self._handed += 1
        self._held -= len(line) + 1
        return stub + line[len(text) :]

    def finish(self) -> saved.Saved:
        """What the file holds. Entries that were handed back are stubs, with a `ticket`."""
        text, self._left, self._line = "".join([*self._left, *self._line]), [], []
        found = reading.read(text, self._entry)
        if self._found != self._handed:
            raise InputError("file", "it has a log entry outside any log.")
        return found

    def _entry(self, value: object, version: int) -> Entry:
        if not (isinstance(value, dict) and self._mark in value):
            return reading.checked_entry(value, version)
        self._found += 1
        n, above, ticket = value[self._mark]
        return Entry(n=n, kind="hidden", time="", title="", who=[], above=above, about=ticket)

    def ticket(self, entry: Entry) -> int | None:
        """A stub's place among the entries that were handed back; or None for a whole entry."""
        return entry["about"] if entry["kind"] == "hidden" else None
