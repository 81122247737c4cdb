"""The part of a sheet that is the same in every game: the rows that its user adds."""

from collections.abc import Sequence
from typing import Self

from pyrules.core.errors import InputError
from pyrules.core.extras import Condition, Counter, Level, Trait
from pyrules.core.forms.fields import Field, Lines, Number, flag, text
from pyrules.core.forms.form import Part
from pyrules.core.forms.rows import ID_MARK, Named, Rows, find, put, rows


class OpenSheet(Named):
    notes: str = text("Notes", 10_000, Lines, default="", group="Notes")
    extras: Sequence[Trait] = rows("Own traits", "Trait", Trait, 300)
    counters: Sequence[Counter] = rows("Counters", "Counter", Counter, 50)
    conditions: Sequence[Condition] = rows("Conditions", "Condition", Condition, 100)
    down: bool = flag("Down", default=False, hidden=True)
    off_stage: str = text("Off stage, in the group", default="", hidden=True)

    def numbers(self) -> dict[str, int]:
        """What each name stands for in a formula. A row also goes by the name that it first had."""
        own = ((f.label, getattr(self, n)) for n, f in self.fields.items() if isinstance(f, Number))
        lists = (getattr(self, name) for name, f in self.fields.items() if isinstance(f, Rows))
        rated = [(row, row.rating) for each in lists for row in each if "rating" in row.fields]
        rated += [(counter, counter.value) for counter in self.counters]
        pairs = [(row.id.removeprefix(ID_MARK), value) for row, value in rated]
        pairs += [*((row.name, value) for row, value in rated), *own]
        latest = {name.casefold(): (name, value) for name, value in pairs if value is not None}
        return dict(latest.values())

    def sections(self) -> dict[str, list[Trait]]:
        """The user's own traits by section, in order. Letter case does not divide a section."""
        sections: dict[str, list[Trait]] = {}
        titles: dict[str, str] = {}
        for trait in self.extras:
            title = trait.section or self.fields["extras"].label
            sections.setdefault(titles.setdefault(title.casefold(), title), []).append(trait)
        return sections

    def layout(self, name: str) -> Self:
        """A new character with this one's rated rows, each at 0, and counters, each full."""
        rated = {
            key: [_unrated(row) for row in getattr(self, key)]
            for key, field in self.fields.items()
            if is_rated_list(field)
        }
        counters = [each.but(value=each.most or 0) for each in self.counters]
        return self.load({"name": name, "counters": counters} | rated)

    def spendable(self) -> Sequence[Counter]:
        """The counters that a roll can be paid from or marked on."""
        return self.counters

    def counter(self, wanted: str) -> Counter:
        """The counter with this id or name. Raises `InputError` if there is none."""
        if not (counter := find(self.spendable(), wanted)):
            raise InputError("", f"{self.name} has no counter {wanted.removeprefix(ID_MARK)!r}.")
        return counter

    def spending(self, wanted: str, amount: int) -> Self:
        """This sheet with less on a counter. Raises `InputError` if it has too little."""
        if amount > (counter := self.counter(wanted)).value:
            raise InputError("", f"{self.name} has {counter.value} {counter.name}, not {amount}.")
        return self.but(counters=put(self.counters, counter.but(value=counter.value - amount)))

    def penalties(self) -> list[Level]:
        """The level of each counter that makes rolls harder just now."""
        return [level for each in self.counters if (level := each.level) and level.penalty]

    @property
    def is_down(self) -> bool:
        return self.down or any((level := each.level) and level.down for each in self.counters)


def is_rated_list(field: Field) -> bool:
    """Whether a sheet's field is a list of rows that have ratings, such as skills."""
    item = field.item if isinstance(field, Rows) else None
    return isinstance(item, Part) and "rating" in item.form.fields


def _unrated(row: Named) -> Named:
    personal = {name: "" for name in ("specialty", "note") if name in row.fields}
    return row.but(rating=0, **personal)
