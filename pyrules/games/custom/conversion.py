"""Carries sheets and set-ups over from one text of a game to another."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import product
from typing import NamedTuple, cast

from pyrules.core import Game, InputError, Sheet
from pyrules.core.extras import Counter, OldName, Trait
from pyrules.core.forms.fields import Field, Number
from pyrules.core.forms.rows import ID_MARK, named, put
from pyrules.core.open_sheet import MOST_OLD_NAMES, OpenSheet
from pyrules.core.words import figure

from . import definition
from .definition import Definition, Ranged
from .sheet import MadeSheet, key_of

MOST_OWN = cast("Number", Trait.fields["rating"]).high
FORMER = "No longer in the game"


class Converted(NamedTuple):
    sheet: Sheet
    notes: list[str]  # What moved. They name no character.
    misfits: list[str]  # Why a number had to be set aside, as a "(former)" row.


class Conversion:
    def __init__(self, before: Game, after: Game) -> None:
        self.before, self.after = (cast("type[MadeSheet]", each.sheet) for each in (before, after))
        old, new = self.before, self.after
        were, are = _neighbours(old.definition), _neighbours(new.definition)
        keys = _pairs(
            old.range_of,
            new.range_of,
            lambda was, now: bool(_names(old, was) & _names(new, now)),
            partial(_is_renamed, old.definition.counters, new.definition.counters),
            lambda was, now: was in were and were[was] == are.get(now),
        )
        self.sources = {now: was for was, now in keys.items()}
        self._fields = _move_fields(old.definition, new.definition)

    def sheet(self, old: Sheet) -> Converted:
        """Raises `InputError` only if the sheet has no room for what leaves the game."""
        old = cast("MadeSheet", old)
        made = _NewSheet(self, old)
        sheet = made.finished()
        if old.when_unhurt:
            sheet = sheet.with_unhurt(_NewSheet(self, old.fresh()).finished())
        return Converted(sheet, made.notes, made.misfits)

    def inputs(self, picked: Mapping[str, object]) -> dict[str, object]:
        """The inputs of a set-up, under their new names. Each side of a contest has its own."""
        return {
            self._fields.get(name, name): self.inputs(value) if isinstance(value, dict) else value
            for name, value in picked.items()
        }

    def misfits(self, picked: Mapping[str, object]) -> Iterator[str]:
        """Why the new game would refuse any of the `inputs` of a set-up."""
        for name, value in picked.items():
            if isinstance(value, dict):
                yield from self.misfits(value)
            elif name in self.after.definition.inputs:
                yield from filter(None, [_misfit(self.after.roll.fields[name], value)])


class _NewSheet:
    """Each of the game's numbers comes from its old self, or else from the character's own."""

    def __init__(self, conversion: Conversion, old: MadeSheet) -> None:
        self.old, self.kind = old, conversion.after
        self.own: list[Trait | Counter] = [*old.extras, *old.counters]
        self.values: dict[str, int] = {}
        self.moved: list[tuple[str, str, str]] = []  # An old id and name, and the new id.
        self.remarks: list[str] = []  # For the sheet's notes.
        self.notes: list[str] = []
        self.misfits: list[str] = []
        used = {self._fill(key, conversion.sources.get(key, "")) for key in self.kind.range_of}
        for key in old.range_of:
            if key not in used:
                name = self._keep(row := _as_own(old, key))
                self.notes.append(f"{row.name} leaves the game, and stays on the sheet as {name}")

    def _fill(self, key: str, source: str) -> str:
        """Returns the key of the old number that was used, or ""."""
        title, now = self.kind.fields[key].label, self.kind.range_of[key]
        names = _names(self.kind, key) - (_names(type(self.old), source) if source else set())
        found = [row for row in self.own if names and names & {row.id, key_of(row.name)}]
        is_counter = isinstance(now, definition.Counter)
        own = max(found, key=lambda row: isinstance(row, Counter) == is_counter, default=None)
        if own and source == key:
            self.own.remove(own)
            self._set_aside(own, f"{title}: the sheet has its own {own.name} too.")
        elif own:
            self._take_own(key, own)
            return ""
        if source:
            self._take(key, source)
        else:
            self.notes.append(f"{title} is new, at {figure(now.default)}")
        return source

    def _take(self, key: str, source: str) -> None:
        was, now = self.old.range_of[source], self.kind.range_of[key]
        old_title, title = self.old.fields[source].label, self.kind.fields[key].label
        had = getattr(self.old, source)
        value = self._turned(key, had, was)
        is_at_limit = isinstance(was, definition.Counter) and had in (was.min, was.max)
        if is_at_limit and value != now.nearest(value):
            value = now.nearest(value)
            self.notes.append(f"{title} follows its limit, to {figure(value)}")
        if old_title != title:
            self.notes.append(f"{old_title} is now {title}")
        if (source, old_title) != (key, title):
            self.moved.append((source, old_title, key))
        if cause := self._set(key, value):
            self._set_aside(_as_own(self.old, source), cause)

    def _take_own(self, key: str, row: Trait | Counter) -> None:
        self.own.remove(row)
        if isinstance(row, Trait):
            value, remarks = row.rating, [row.specialty, row.note]
        else:
            value, remarks = row.value, [level.in_words() for level in row.levels]
            if row.most and (row.rises or row.value):  # Else nothing shows which way it counts.
                value = self._turned(key, value, _as_games(row))
        if cause := self._set(key, value):
            self._set_aside(row, cause)
            return
        self.moved.append((row.id, row.name, key))
        self.notes.append(f"The sheet's own {row.name} is now the game's")
        if said := "; ".join(filter(None, remarks)):
            self.remarks.append(f"{row.name}: {said}")
            self.notes.append(f"The rest of {row.name} goes to the sheet's notes")

    def _turned(self, key: str, value: int, was: Ranged) -> int:
        """A counter that now counts the other way keeps what is left of it."""
        now = self.kind.range_of[key]
        if not (isinstance(was, definition.Counter) and isinstance(now, definition.Counter)):
            return value
        are_unused = all(c.default == (c.min if c.rises else c.max) for c in (was, now))
        if was.damage_adds == now.damage_adds or not (now.down or are_unused):
            return value
        title, way = self.kind.fields[key].label, "up" if now.damage_adds else "down"
        self.notes.append(f"{title} now counts {way}, and keeps what was left")
        return now.max - (value - was.min) if now.damage_adds else now.min + (was.max - value)

    def _set(self, key: str, value: int) -> str:
        """Set the nearest value that fits. Returns why `value` does not, or ""."""
        self.values[key] = self.kind.range_of[key].nearest(value)
        return _misfit(self.kind.fields[key], value)

    def _set_aside(self, row: Trait | Counter, cause: str) -> None:
        own_id = row.id if row.id.startswith(ID_MARK) else ""
        name = self._keep(row.but(name=f"{row.name[:60]} (former)", id=own_id))
        self.misfits.append(cause)
        self.notes.append(f"{cause} The old number is kept as {name}")

    def _keep(self, row: Trait | Counter) -> str:
        """Add a row to the character's own, and return the free name that it gets."""
        name, count = row.name, 1
        while named(self.own, name):
            name = f"{row.name} ({(count := count + 1)})"
        self.own.append(row.but(name=name))
        return name

    def finished(self) -> MadeSheet:
        ids = {old_id: new_id for old_id, _, new_id in self.moved}
        names = tuple(each.but(row=ids.get(each.row, each.row)) for each in self.old.old_names)
        for old_id, name, new_id in self.moved:
            for each in (old_id.removeprefix(ID_MARK), name):
                names = put(names, OldName(name=each, row=new_id))
        own = {
            "extras": [row for row in self.own if isinstance(row, Trait)],
            "counters": [row for row in self.own if isinstance(row, Counter)],
            "old_names": names[-MOST_OLD_NAMES:],
            "notes": "\n".join(filter(None, [self.old.notes, *self.remarks])),
        }
        common = {name: getattr(self.old, name) for name in OpenSheet.fields}
        return self.kind.load(common | own | self.values)


def _misfit(field: Field, value: object) -> str:
    """Why a field refuses a value, or ""."""
    try:
        field.clean(value)
    except InputError as error:
        return f"{field.label}: {error.cause}"
    return ""


def _as_own(sheet: MadeSheet, key: str) -> Trait | Counter:
    """One of the game's numbers as a row of the character's own. Its key is the row's id."""
    name, value, was = sheet.fields[key].label, getattr(sheet, key), sheet.range_of[key]
    if isinstance(was, definition.Counter) and value >= 0:
        return Counter(
            name=name, id=key, value=value, most=was.max, rises=was.rises, refills=was.refills
        )
    if value > MOST_OWN:
        return Counter(name=name, id=key, value=value, boxes=False)
    return Trait(name=name, id=key, rating=value, section=FORMER)


def _as_games(row: Counter) -> definition.Counter:
    most = min(row.most or 0, definition.MOST_RATING)
    return definition.Counter(max=most, default=0 if row.rises else most, rises=row.rises)


def _names(kind: type[MadeSheet], key: str) -> set[str]:
    return {key, key_of(kind.fields[key].label)}


def _neighbours(game: Definition) -> dict[str, tuple[str, str]]:
    """What stands on each side of each trait. A new name between the same two is a renaming."""
    found: dict[str, tuple[str, str]] = {}
    for group, traits in game.traits.items():
        keys = [f"[{group}", *map(key_of, traits.names), f"{group}]"]
        found |= {keys[at]: (keys[at - 1], keys[at + 1]) for at in range(1, len(keys) - 1)}
    return found


def _pairs(
    before: Collection[str], after: Collection[str], *tests: Callable[[str, str], bool]
) -> dict[str, str]:
    """The new key for each old one that has one: the same key, or else the first to pass a test."""
    pairs = {key: key for key in before if key in after}
    gone, come = ([key for key in keys if key not in pairs] for keys in (before, after))
    for test, was, now in product(tests, gone, come):
        if was not in pairs and test(was, now) and now not in pairs.values():
            pairs[was] = now
    return pairs


def _is_renamed(
    before: Mapping[str, Ranged], after: Mapping[str, Ranged], was: str, now: str
) -> bool:
    """Whether two entries differ only in their names."""
    return was in before and now in after and before[was].but(title=after[now].title) == after[now]


def _move_fields(before: Definition, after: Definition) -> dict[str, str]:
    """The new name of each field of a roll. They are named after its inputs and lists of traits."""
    old, new = before.inputs, after.inputs
    keys = _pairs(
        old,
        new,
        partial(_is_renamed, old, new),
        lambda was, now: bool(old[was].traits and new[now].traits),
    )
    fields = dict(keys)
    for was, now in keys.items():
        groups = _pairs(old[was].traits, new[now].traits, lambda *_: True) | {"bonus": "bonus"}
        fields |= {f"{was}_{one}": f"{now}_{other}" for one, other in groups.items()}
    return fields
