"""The saved format: tables, a character or a roll's set-up, as JSON text. See docs/format.md."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from pyrules import games
from pyrules.core import Game, InputError, LimitError, Sheet
from pyrules.core.errors import quoted

from . import entries
from .records import CAST, FAVOURITES, Favourite, Favourites, History, SetUp, Tray, new_id
from .table import MOST_CHARACTERS, Table

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from pyrules.core.errors import Json

VERSION = 1
LARGEST = 100_000_000  # Bytes.

_STAMP = {"format": "pyrules", "version": VERSION}


class SavedCharacter(NamedTuple):
    game: Game
    sheet: Sheet
    favourites: Sequence[Favourite] = ()
    hidden: bool = False

    @classmethod
    def at(cls, table: Table, who: str, *, for_players: bool = False) -> SavedCharacter:
        kept = [f for f in table.favourites(who) if not for_players or table.is_safe(f)]
        return cls(table.game, table.sheet(who), kept, who in table.hidden)

    def dump(self) -> Json:
        return _STAMP | {
            "game": self.game.name,
            "character": self.sheet.dump(),
            "favourites": [favourite.dump() for favourite in self.favourites],
            "hidden": self.hidden,
        }


class SavedRoll(NamedTuple):
    game: Game
    set_up: SetUp

    def dump(self) -> Json:
        return _STAMP | {"game": self.game.name, "roll": self.set_up.dump()}


Saved = list[Table] | SavedCharacter | SavedRoll


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def dumps(saved: Table | SavedCharacter | SavedRoll, *, for_players: bool = False) -> str:
    """The text of a file. With `for_players`, a table leaves out all that is hidden."""
    if isinstance(saved, Table):
        log = (saved.log[number] for number in sorted(saved.log))
        return table_text(saved, log, for_players=for_players)
    return json.dumps(saved.dump(), ensure_ascii=False, indent=2) + "\n"


def table_text(table: Table, log: Iterable[Json], *, for_players: bool) -> str:
    """A table's file, with one record or entry on each line."""
    records = table.records
    if for_players:
        public = filter(table.is_public, log)
        # Without their changes and their old numbers, entries hint at nothing between them.
        private = ("changes", "roll", "below", "above")
        log = [
            {key: value for key, value in entry.items() if key not in private} | {"n": number}
            for number, entry in enumerate(public, 1)
        ]
        records = _public_records(table) | {"history": History(count=len(log)).dump()}
    lines = ",\n".join(f"{compact(key)}:{compact(records[key])}" for key in sorted(records))
    told = ",\n".join(map(compact, log))
    return f'{compact(_STAMP)[:-1]},"tables":[{{"records":{{\n{lines}\n}},"log":[\n{told}\n]}}]}}\n'


def _public_records(table: Table) -> dict[str, Json]:
    unseen = {prefix + who for who in table.hidden for prefix in (CAST, FAVOURITES)}
    records = {key: record for key, record in table.records.items() if key not in unseen}
    for key in records:
        if key.startswith(FAVOURITES):
            safe = filter(table.is_safe, table.favourites(key.removeprefix(FAVOURITES)))
            records[key] = Favourites(rolls=list(safe)).dump()
    if tracker := table.public_tracker:
        records["tracker"] = tracker.dump()
    # It has an id of its own, so that it is never taken for the GM's whole table.
    return records | {"table": table.head.but(id=new_id(), hidden=()).dump(), "tray": Tray().dump()}


def loads(text: str) -> Saved:
    """Read a file, and check all of it. Nothing in it is run."""
    if len(text) > LARGEST or len(text.encode(errors="replace")) > LARGEST:
        raise LimitError("file", f"it is over the limit of {LARGEST // 10**6} MB.")
    if not (text := text.strip("\ufeff \t\r\n")):
        raise InputError("file", "it is empty.")
    try:
        data = json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise InputError("file", "it is not a pyrules file, which is JSON in UTF-8.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError("file", f"it is cut short or damaged at {where}.") from None
    except (RecursionError, ValueError):
        raise InputError("file", "it is nested too deeply, or has a number too long.") from None
    if not isinstance(data, dict) or data.get("format") != "pyrules":
        raise InputError("file", "it is JSON, but not a pyrules file.")
    check_version(data.get("version"))
    return _read(data)


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise InputError("version", f"must be a format version, not {quoted(version)}.")
    if version > VERSION:
        cause = f"this comes from a newer pyrules (format {quoted(version)}; we read {VERSION})."
        raise InputError("version", f"{cause} Update the app to open it.")


def _read(data: Json) -> Saved:
    match data:
        case {"tables": [_, *_] as tables}:
            return [_table(table) for table in tables]
        case {"game": game, "character": sheet}:
            found, hidden = games.find(game), data.get("hidden", False)
            if not isinstance(hidden, bool):
                raise InputError("hidden", f"must be true or false, not {quoted(hidden)}.")
            favourites = Favourites(rolls=data.get("favourites", [])).rolls
            return SavedCharacter(found, found.sheet.load(sheet), favourites, hidden)
        case {"game": game, "roll": roll}:
            found, set_up = games.find(game), SetUp.load(roll)
            found.action(set_up.kind, set_up.inputs, set_up.rulings)
            return SavedRoll(found, set_up)
    raise InputError("file", "it holds no table, character or roll.")


def _table(data: object) -> Table:
    match data:
        case {"records": {"table": _} as records, "log": list() as log}:
            table = Table.opened(dict(records))
        case _:
            raise InputError(
                "tables", 'each needs "records", with a "table" among them, and "log".'
            )
    for key, record in table.records.items():
        table.check(key, record or {})
    if len(table.names) > MOST_CHARACTERS:
        raise LimitError("cast", f"the limit is {MOST_CHARACTERS:,} characters at a table.")
    for number, entry in enumerate(log, 1):
        try:
            entries.check(entry)
            if entry["n"] != number:
                raise InputError("n", f"is {quoted(entry['n'])}: an entry is missing or repeated.")
        except InputError as error:
            raise error.within(f"log entry {number}") from None
        table.log[number] = entry
    if table.history.count != len(log):
        cause = f"it has {len(log):,} entries, but should have {table.history.count:,}."
        raise InputError("log", cause)
    return table
