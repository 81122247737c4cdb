"""What a saved file can hold, and how it is written as JSON. See docs/format.md."""

import json
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple, Self

from pyrules.core import Form, Game, Named, Sheet
from pyrules.core.extras import OldName
from pyrules.core.forms.rows import ID_MARK, Rows
from pyrules.games.made import reference
from pyrules.table import log
from pyrules.table.log import Entry
from pyrules.table.records import (
    CAST,
    CLOCKS,
    GAME,
    TRACKER,
    Clocks,
    Favourite,
    History,
    Record,
    SetUp,
    new_id,
    texts,
)
from pyrules.table.roles import GM, PLAYERS
from pyrules.table.state import State
from pyrules.table.story import rules_of
from pyrules.table.table import Table
from pyrules.table.visibility import seen_by

VERSION = 2
ENTRY_START = '{"n":'
LAYOUT = {
    "file": '{"format":"pyrules","version":$version,"tables":[$tables]}\n',
    "table": '{"records":{\n$records\n},"log":[\n$log\n]}',
    "between": ",\n",
}
_STAMP = {"format": "pyrules", "version": VERSION}


class SavedCharacter(NamedTuple):
    game: Game
    sheet: Sheet
    favourites: Sequence[Favourite] = ()
    hidden: bool = False

    @classmethod
    def at(cls, table: State, who: str, *, for_players: bool = True) -> Self:
        """A character, with only the favourites that players may see unless told otherwise."""
        seen = seen_by(table, PLAYERS if for_players else GM, revealing=who)
        return cls(table.game, seen.sheet(who), seen.favourites(who), who in table.concealed)

    def dump(self) -> dict[str, object]:
        kept = {"favourites": [each.dump() for each in self.favourites], "hidden": self.hidden}
        return _STAMP | {"game": reference(self.game), "character": self.sheet.dump(), **kept}


class SavedRoll(NamedTuple):
    game: Game
    set_up: SetUp

    def dump(self) -> dict[str, object]:
        return _STAMP | {"game": reference(self.game), "roll": self.set_up.dump()}


class SavedRules(NamedTuple):
    """A table's rulings, and the GM's words beside its rules. `Table.adopt(*saved)` takes them."""

    game: Game
    rulings: Form
    house_rules: Mapping[str, str]

    @classmethod
    def at(cls, table: State) -> Self:
        known = rules_of(table.game)
        house = {rule: words for rule, words in table.house_rules.items() if rule in known}
        return cls(table.game, table.rulings, house)

    def dump(self) -> dict[str, object]:
        rules = {"rulings": self.rulings.dump(), "house_rules": dict(self.house_rules)}
        return _STAMP | {"game": reference(self.game), **rules}


class SavedGame(NamedTuple):
    """A made game. Its file is its text, and a link holds this."""

    game: Game

    def dump(self) -> dict[str, object]:
        return _STAMP | {"game": reference(self.game)}


SavedPart = SavedCharacter | SavedRoll | SavedRules | SavedGame
Saved = list[Table] | SavedPart


class PublicCopy:
    """The file of a table as its players see it. Add each entry of `seen`, oldest first."""

    def __init__(self, seen: State) -> None:
        # An emptied list of favourites would tell that there are secret ones.
        self._records = {key: each for key, each in seen.records.items() if each != {"rolls": []}}
        self._records["table"] = seen.head.but(id=new_id()).dump()  # Never taken for the GM's.
        blank, rolls = seen.game.sheet.quick(), {who: seen.favourites(who) for who in seen.names}
        for who, own in rolls.items():
            self._records[CAST + who] = _under_todays_names(seen.sheet(who), own, blank)
        every = [*seen.favourites(), *(roll for own in rolls.values() for roll in own)]
        self._records[CLOCKS] = _under_todays_names(Clocks(clocks=seen.clocks), every, Clocks())
        order = reduce(seen.game.tracker.without, seen.strangers, seen.tracker)
        self._records[TRACKER] = order.dump()
        self._log: list[str] = []
        self._numbers: dict[int, int] = {}  # Each entry's number here, by its number in `seen`.

    def add(self, entry: Entry) -> None:
        """It keeps what `Table.game_at` needs: edits of the game, and what an entry is about."""
        if entry["kind"] == "hidden":
            return
        self._numbers[entry["n"]] = len(self._log) + 1
        copy = log.detached(entry, len(self._log) + 1)
        if entry.get("about") in self._numbers:
            copy["about"] = self._numbers[entry["about"]]
        edits = [change for change in entry.get("changes", []) if change[0][0] == GAME]
        if edits and log.stands(entry):
            copy["changes"] = edits
        self._log.append(compact(copy))

    def parts(self) -> list[str]:
        """The text of the file, in pieces to be joined."""
        return _parts(self._records | {"history": History(count=len(self._log)).dump()}, self._log)


def _under_todays_names(form: Form, rolls: Sequence[Favourite], blank: Form) -> Record:
    """A row may have been renamed or removed in secret, so this leaves out its earlier names.

    Those stay that one of the named `rolls` uses, or that a `blank` form of the same kind has.
    """
    used = " ".join(texts([blank.dump(), *(each.dump() for each in rolls)])).casefold()

    def is_former(row_id: str) -> bool:
        return row_id.startswith(ID_MARK) and row_id.removeprefix(ID_MARK).casefold() not in used

    renamed: dict[str, list[Named]] = {}
    for name, field in form.fields.items():
        if isinstance(field, Rows):
            renamed[name] = [
                row.but(id="") if is_former(row.id) else row
                for row in getattr(form, name)
                if not isinstance(row, OldName) or row.folded in used
            ]
    return form.but(**renamed).dump()


def _parts(records: Mapping[str, object], entries: Sequence[str]) -> list[str]:
    file = LAYOUT["file"].replace("$version", str(VERSION)).replace("$tables", LAYOUT["table"])
    start, end = file.split("$log")
    between = LAYOUT["between"]
    lines = between.join(f"{compact(key)}:{compact(records[key])}" for key in sorted(records))
    spaced = [part for entry in entries for part in (between, entry)]
    return [start.replace("$records", lines), *spaced[1:], end]


def compact(value: object, indent: int | None = None) -> str:
    """JSON text. Half of a surrogate pair stays an escape, since UTF-8 cannot hold it."""
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    return text.encode(errors="backslashreplace").decode()


def dumps(saved: Table | SavedPart, *, for_players: bool = False) -> str:
    """The text of a file. With `for_players`, a table leaves out all that is hidden."""
    if not isinstance(saved, Table):
        return compact(saved.dump(), indent=2) + "\n"
    numbers = range(1, saved.history.count + 1)
    if not for_players:
        return "".join(_parts(saved.records, [compact(saved.entry(n)) for n in numbers]))
    seen = seen_by(saved, PLAYERS)
    copy = PublicCopy(seen)
    for number in numbers:
        copy.add(seen.entry(number))
    return "".join(copy.parts())
