"""The recap of one game session: notes, turning points, what was spent and how everyone stands."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from pyrules.core import BOTCH, InputError, Sheet
from pyrules.core.sheet import QUICK, Meter
from pyrules.core.words import percent
from pyrules.table import changes
from pyrules.table.chains import Chains, standing_steps
from pyrules.table.entries import escaped, is_overruling, local_time
from pyrules.table.log import Entry, LuckData, stands
from pyrules.table.records import CAST, Record, texts
from pyrules.table.state import State

LONG_SHOT = 0.2
SURE_THING = 0.95


class Line(NamedTuple):
    text: str
    secret: bool = False  # The players' recap does not have it in full.


class Scene(NamedTuple):
    name: str  # Empty before the session's first scene.
    notes: list[Line]
    turning_points: list[Line]


class Recap(NamedTuple):
    table: str
    ended: str  # The day, or nothing while the session goes on.
    scenes: list[Scene]
    spent: list[tuple[str, str]]  # A name, and what that character spent or lost.
    standing: list[tuple[str, str]]

    @property
    def when(self) -> str:
        return f"The session that ended on {self.ended}" if self.ended else "This session so far"

    def markdown(self) -> str:
        return "\n\n".join(filter(None, self._blocks())) + "\n"

    def _blocks(self) -> Iterator[str]:
        yield f"# Recap of {escaped(self.table)}"
        yield f"*{escaped(self.when)}*"
        for name, notes, turning_points in self.scenes:
            yield f"## {escaped(name)}" if name else ""
            yield from map(_marked, notes)
            yield "**Turning points**" if turning_points else ""
            yield "\n".join(f"- {_marked(line)}" for line in turning_points)
        for title, rows in (("Spent and lost", self.spent), ("How they stand", self.standing)):
            yield f"## {title}" if rows else ""
            yield "\n".join(f"- {escaped(f'{name}: {words}')}" for name, words in rows)


def _marked(line: Line) -> str:
    return escaped(line.text) + (" *(secret)*" if line.secret else "")


class RecapBuilder:
    """Makes the recap of the session `back` sessions ago. Add entries of `seen`, newest first.

    It reverses each entry's changes, so that an old recap has the sheets as they were then.
    """

    def __init__(self, seen: State, back: int) -> None:
        self.is_done = False
        self._seen, self._back, self._ended = seen, back, ""
        self._records: dict[str, Record | None] = {w: seen.records[CAST + w] for w in seen.names}
        self._at_the_end = {} if back else dict(self._records)
        self._loaded: dict[str, tuple[Record, Sheet]] = {}
        self._concealed = set(seen.concealed)  # At any time from the session's end until now.
        self._took_part: set[str] = set()
        self._chains, self._scenes = Chains(), [Scene("", [], [])]
        self._spent: dict[tuple[str, str], Counter[str]] = {}  # By id and name.

    def add(self, entry: Entry) -> None:
        if self.is_done:
            return
        if entry["kind"] == "session" and stands(entry):
            self._add_session_end(entry)
        elif self._back or entry["kind"] == "hidden":
            self._reverse(entry)
            self._chains.add(entry)
        else:
            self._add_step(entry)

    def _add_session_end(self, entry: Entry) -> None:
        chains = self._chains.add(entry)
        if not self._back:
            self.is_done = True
            for chain in chains[:-1]:
                self._add_chain(chain)
            return
        self._back -= 1
        self._at_the_end, self._ended = dict(self._records), local_time(entry)[:10]
        self._reverse(entry)

    def _reverse(self, entry: Entry) -> None:
        for change in changes.backwards(entry.get("changes", []) if stands(entry) else []):
            key, who = change[0][0], change[0][0].removeprefix(CAST)
            if key == "table" and self._back:
                self._concealed.update(texts(change[2]))
            elif key.startswith(CAST) and who != QUICK:
                try:
                    self._records[who] = changes.applied(self._records.get(who), change)
                except InputError:
                    self._records[who] = None  # It is hidden, or its record was edited by hand.

    def _sheet(self, who: str, record: Record | None) -> Sheet | None:
        if not record:
            return None
        if who not in self._loaded or self._loaded[who][0] is not record:
            self._loaded.pop(who, None)
            with suppress(InputError):  # An old sheet may not fit today's rules.
                self._loaded[who] = record, self._seen.game.sheet.load(record)
        return self._loaded[who][1] if who in self._loaded else None

    def _add_step(self, entry: Entry) -> None:
        keys = changes.keys(entry.get("changes", []) if stands(entry) else [])
        changed = (who for who in entry["who"] if CAST + who in keys)
        afters = {who: self._sheet(who, self._records.get(who)) for who in changed}
        self._reverse(entry)
        for who, after in afters.items():
            if after and (before := self._sheet(who, self._records.get(who))):
                self._count_losses(before, after, entry)
        if stands(entry) and entry["kind"] != "edit":
            self._took_part.update(entry["who"])
        for chain in self._chains.add(entry):
            self._add_chain(chain)

    def _count_losses(self, before: Sheet, after: Sheet, entry: Entry) -> None:
        had = _meters(before)
        for name, meter in _meters(after).items():
            less = had[name].value - meter.value if name in had else 0
            # A choice or an overruling can take a cost back.
            if less > 0 or (less and (entry["kind"] == "choice" or is_overruling(entry))):
                self._spent.setdefault((after.id, after.name), Counter())[name] += less
                self._took_part.add(after.id)
        if after.is_down and not before.is_down:
            self._scenes[-1].turning_points.append(self._line(f"{after.name} goes down.", entry))

    def _line(self, text: str, entry: Entry) -> Line:
        is_concealed = not self._seen.concealed.isdisjoint(entry["who"])
        return Line(text, is_concealed or entry.get("secret", False))

    def _add_chain(self, chain: list[Entry]) -> None:
        first, scene = chain[0], self._scenes[-1]
        if not stands(first):
            return
        if first["kind"] == "scene":
            self._scenes[-1:] = [scene._replace(name=first["title"]), Scene("", [], [])]
        elif first["kind"] == "note":
            scene.notes.append(self._line(first["title"], first))
        elif "outcome" in first and (told := _turning_point(chain)):
            scene.turning_points.append(self._line(told, first))

    def finish(self) -> Recap:
        """Raises `InputError` if the log has no such session."""
        if self._back:
            raise InputError("", "that session is not in the log.")
        scenes = [
            Scene(name, notes[::-1], turning_points[::-1])
            for name, notes, turning_points in reversed(self._scenes)
            if name or notes or turning_points
        ]
        spent = []
        for (_, name), amounts in self._spent.items():
            if lost := [
                f"{amount} {what}" for what, amount in sorted(amounts.items()) if amount > 0
            ]:
                spent.append((name, ", ".join(lost)))
        standing = [
            (sheet.name, _standing(sheet))
            for who, record in self._at_the_end.items()
            if record and (who in self._took_part or self._is_in_view(who, record))
            if (sheet := self._sheet(who, record))
        ]
        return Recap(self._seen.head.name, self._ended, scenes, sorted(spent), sorted(standing))

    def _is_in_view(self, who: str, record: Record) -> bool:
        return who not in self._concealed and not record.get("off_stage")


def _turning_point(chain: list[Entry]) -> str:
    """A line on a roll that botched, beat the odds, was overruled or was given words; or none."""
    first, ((*_, last), *sequels) = chain[0], standing_steps(chain)
    outcome, words = last["outcome"], [each["title"] for each in chain if each["kind"] == "note"]
    remarks = [outcome["meaning"]] if is_overruling(last) else []
    for sequel, *_, said in (step for step in sequels if len(step) > 1):
        remarks += [f"{sequel['title']}: {said['outcome']['title']}.", said["outcome"]["meaning"]]
    pools = first.get("luck", [])
    if last is first and outcome["verdict"] and pools and _is_surprise(pools[0]):
        remarks.append(f"The chance of success was {percent(Fraction(pools[0]['chance']))}.")
    has_words = words or ("roll" in first and first["roll"].get("terms", {}).get("words"))
    if not (remarks or has_words or outcome["verdict"] == BOTCH):
        return ""
    about = f" ({'; '.join(words)})" if words else ""
    return " ".join([f"{first['title']}{about}. {outcome['title']}.", *remarks])


def _is_surprise(pool: LuckData) -> bool:
    """Whether a long shot succeeded, or a sure thing failed."""
    return pool["chance"] <= LONG_SHOT if pool["succeeded"] else pool["chance"] >= SURE_THING


def _meters(sheet: Sheet) -> dict[str, Meter]:
    counters = (Meter(each.name, each.value, each.most) for each in sheet.counters)
    tracks = (Meter(each.label, each.held) for each in sheet.tracks() if each.held is not None)
    return {meter.name: meter for meter in (*counters, *tracks, *sheet.meters())}


def _standing(sheet: Sheet) -> str:
    levels = {each.name: f" ({each.level.name})" for each in sheet.counters if each.level}
    told = [
        f"{name} {value}{'' if most is None else f' of {most}'}{levels.get(name, '')}"
        for name, value, most in _meters(sheet).values()
    ]
    told += [each.name for each in sheet.conditions]
    return ", ".join(["Down", *told] if sheet.is_down else told) or "Nothing to report"
