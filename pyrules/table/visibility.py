"""Decides what the players may see. Every view, export, print and link starts from `seen_by`."""

from collections.abc import Set
from functools import reduce
from typing import cast

from pyrules.core.forms.fields import Person
from pyrules.core.result import OutcomeData
from pyrules.core.words import capital, listing
from pyrules.table.log import Entry
from pyrules.table.records import CAST, FAVOURITES, Clocks, Record, texts
from pyrules.table.roles import GM, Role
from pyrules.table.state import State


def seen_by(table: State, role: Role, *, revealing: str | None = None) -> State:
    """The table as `role` may see it. `revealing` is a character who is shown even if hidden."""
    return table if role == GM else _PlayersView(table, revealing)


def is_public(entry: Entry, concealed: Set[str | None]) -> bool:
    return not entry.get("secret") and concealed.isdisjoint(entry["who"])


def is_safe(set_up: Record, secrets: Set[str | None]) -> bool:
    """Whether a set-up or named roll is neither secret nor aimed at one of a table's `secrets`."""
    named = texts([set_up.get("inputs"), set_up.get("terms")])
    return not set_up.get("secret") and secrets.isdisjoint(named)


class _PlayersView(State):
    """A table to read, with no hidden sheet and no secret named roll, clock or entry in it."""

    def __init__(self, table: State, revealing: str | None) -> None:
        self._hidden, self._concealed = table.hidden - {revealing}, table.concealed - {revealing}
        secrets = table.secrets - {revealing}
        records = {**table.records, "table": table.head.but(hidden=(), name_only=()).dump()}
        links = [name for name, f in table.game.sheet.fields.items() if isinstance(f, Person)]
        for key, record in table.records.items():
            if key.startswith((CAST, FAVOURITES)) and key.partition("/")[2] in self._concealed:
                del records[key]
            elif key.startswith(FAVOURITES):
                kept = cast("list[Record]", record.get("rolls", []))
                records[key] = {"rolls": [each for each in kept if is_safe(each, secrets)]}
            elif cut := {n: "" for n in links if str(record.get(n)) in self._hidden}:
                records[key] = record | cut  # As for a pilot whose vehicle is hidden.
        unseen = (place.who for place in table.places if place.who in self._hidden)
        records["tracker"] = reduce(table.game.tracker.without, unseen, table.tracker).dump()
        records["clocks"] = Clocks(clocks=[c for c in table.clocks if not c.secret]).dump()
        super().__init__(records, table.log)
        self.forms = table.forms | self.forms
        self.edition, self._whole = table.edition, table
        name_only = self._concealed - self._hidden
        self.strangers = {who: name for who, name in table.names.items() if who in name_only}

    def is_down(self, who: str) -> bool:
        return self._whole.is_down(who) if who in self.strangers else super().is_down(who)

    def entry(self, number: int) -> Entry:
        """A secret entry keeps only what it changed in plain view, such as a cost that was paid."""
        if is_public(entry := self.log[number], self._concealed):
            return entry
        made = [] if entry.get("undone") else entry.get("changes", [])
        seen = [change for change in made if change[0][0] in self.records]
        if "shown" in entry and self._may_show(entry):
            return {**_frame(entry), **entry["shown"], "changes": seen}
        if is_public(entry, self._hidden) and entry["kind"] in ("roll", "choice", "deed", "note"):
            return {**self._in_outline(entry), "changes": seen}
        return Entry(n=number, kind="hidden", time="", title="", who=[], changes=seen)

    def _may_show(self, entry: Entry) -> bool:
        """Whether nobody in the players' part of an entry has been concealed since."""
        named, numbered = entry.get("strangers", ()), entry["shown"]["who"]
        return self._hidden.isdisjoint(named) and self._concealed.isdisjoint(numbered)

    def _in_outline(self, entry: Entry) -> Entry:
        """Who acted and what happened, with nothing from which a stranger's numbers follow."""
        outline = _frame(entry)
        if outcome := entry.get("outcome"):
            if entry["kind"] != "deed" or "about" in entry:
                outline["title"] = self._without_numbers(entry)
            outline["outcome"] = OutcomeData(
                verdict=outcome["verdict"],
                level=None,
                title=verdict_in_words(outcome["verdict"]),
                meaning="",
                faces=[],
                dice=[],
                tracks=[],
                steps=[],
                likelihood="",
            )
        return outline

    def _without_numbers(self, entry: Entry) -> str:
        """A title for a roll, as in "Ann: Attack, with Ghoul"."""
        names = entry.get("strangers", {}) | self.names | self.strangers
        first, *others = (names.get(who, "Someone") for who in entry["who"])
        what = "Overruled"
        if "roll" in entry and "overruling" not in (asked := entry["roll"]):
            kind = asked["move"]["kind"] if "move" in asked else ""
            what = next((move.title for move in self.game.moves if move.key() == kind), "Roll")
        return f"{first}: {what}, with {listing(others)}" if others else f"{first}: {what}"


def verdict_in_words(verdict: str | None) -> str:
    """All that the players learn of the result of someone who is shown by name only."""
    return capital(verdict or "it is settled")


def _frame(entry: Entry) -> Entry:
    frame = Entry(
        n=entry["n"], kind=entry["kind"], time=entry["time"], title=entry["title"], who=entry["who"]
    )
    if "sequel" in entry:  # These two let the log gather a chain on one card.
        frame["sequel"] = entry["sequel"]
    if "about" in entry:
        frame["about"] = entry["about"]
    return {**frame, "undone": True} if entry.get("undone") else frame
