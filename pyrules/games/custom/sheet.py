"""The character sheet of a game that is defined as data: its traits and its counters."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from pyrules.core import Action, InputError, Named, Outcome, Sheet, Track, number, rows
from pyrules.core.extras import DOWN, Counter
from pyrules.core.forms.rows import find
from pyrules.core.sheet import Meter, Resource

from .actions import MadeRoll, costs, held_in
from .definition import Definition, Ranged, refuse_taken, title_of

SAMPLES = ("Ada Marsh", "Corin Vale", "Wren Oakes")
STRENGTHS = (2, 0, 1, -1, 0)  # Of a sample character's traits, in quarters of their range.


class MadeSheet(Sheet):
    """Each game has its own subclass, with its traits and counters as fields."""

    roll: ClassVar[type[MadeRoll]]
    definition: ClassVar[Definition]
    range_of: ClassVar[dict[str, Ranged]]  # Each trait and counter, by its field.

    when_unhurt: Sequence[Counter] = rows("When unhurt", "Counter", Counter, 12, hidden=True)

    def _numbered(self) -> list[tuple[Named, int]]:
        """The game's numbers are among them, since an edit of the game can rename one."""
        games = (Named(name=self.fields[key].label, id=key) for key in self.range_of)
        return [*super()._numbered(), *((row, getattr(self, row.id)) for row in games)]

    def picked_trait(self, wanted: str) -> tuple[str, str, int] | None:
        """The id, name and number of a picked trait, wherever edits of the game have put it."""
        old = find(self.old_names, wanted)
        for each in (wanted, old.row) if old else (wanted,):
            own, key = find(self.extras, each), key_of(each)
            if key in self.range_of and not (own and own.id == each):
                return key, self.fields[key].label, getattr(self, key)
            if own:
                return own.id, own.name, own.rating
            if counter := find(self.counters, each):
                return counter.id, counter.name, counter.value
        return None

    @classmethod
    def npc(cls, name: str, pool: int, **more: object) -> Self:
        """Each trait is as near to `pool` as its range allows."""
        rated = {
            key_of(trait): each.nearest(pool)
            for each in cls.definition.traits.values()
            for trait in each.names
        }
        sheet = cls.load({"name": name} | rated | more)
        return sheet.with_unhurt(sheet)

    def with_unhurt(self, model: "MadeSheet") -> Self:
        """This sheet, with the wound counters of `model` as those that `fresh` goes back to."""
        return self.but(when_unhurt=[model.counter(key).but(name=key) for key in self.npc_fields])

    def tracks(self) -> list[Track]:
        """The counters that cannot be drawn as boxes to tap, since they do not start at 0."""
        others = ((key, each) for key, each in self.definition.counters.items() if each.min)
        return [Track.of(title_of(key, counter), getattr(self, key)) for key, counter in others]

    def meters(self) -> list[Meter]:
        """A counter that can put the character down comes first."""
        wounds = {c.name for c in self.spendable() if any(level.down for level in c.levels)}
        ranked = sorted(self.resources(), key=lambda each: each.name not in wounds)
        return [Meter(each.name, each.value, each.most) for each in ranked[:2]]

    def resources(self) -> list[Resource]:
        games = [
            Resource(title_of(key, each), getattr(self, key), _shown_most(each), each.rises)
            for key, each in self.definition.counters.items()
        ]
        return [*games, *map(Resource.of, self.counters)]

    def spendable(self) -> list[Counter]:
        """The game's counters come first. Each has as much as stands above its least value."""
        games = [
            Counter(
                name=title_of(key, each),
                id=key,
                value=getattr(self, key) - each.min,
                most=each.max - each.min,
                rises=each.rises,
                levels=[DOWN] if each.down else [],
            )
            for key, each in self.definition.counters.items()
        ]
        return [*games, *self.counters]

    def wound_counter(self, wanted: str) -> Counter:
        defined = self.definition.counters.get((counter := self.counter(wanted)).id)
        return counter.but(rises=defined.damage_adds) if defined else counter

    def with_counter(self, counter: Counter) -> Self:
        if not (defined := self.definition.counters.get(counter.id)):
            return super().with_counter(counter)
        return self.but(**{counter.id: defined.min + counter.value})

    @classmethod
    def holds(cls, kind: type[Action], inputs: Mapping[str, object]) -> Mapping[str, str]:
        paid_from = costs(cls.definition, ()) if kind is cls.roll else {}
        return {held_in(counter): counter for counter in paid_from}

    def pay(self, outcome: Outcome) -> Self:
        taken = outcome.action.taken if isinstance(outcome.action, MadeRoll) else ()
        paid = {
            key: self.definition.counters[key].after_paying(getattr(self, key), cost)
            for key, cost in costs(self.definition, taken).items()
        }
        return self.but(**paid)

    def fresh(self) -> Self:
        """A counter that starts empty or full does so again. Any other is the character's own.

        An NPC's wound counter goes back to what they were added with.
        """
        counters = self.definition.counters.items()
        again = {
            key: each.default for key, each in counters if each.default in (each.min, each.max)
        }
        for each in self.when_unhurt:
            if each.id in self.npc_fields:
                again[each.id] = max(
                    self.range_of[each.id].min + each.value, getattr(self, each.id)
                )
        return super().fresh().but(**again)

    def after_session(self) -> Self:
        refilled = {
            key: (min if each.rises else max)(getattr(self, key), each.default)
            for key, each in self.definition.counters.items()
            if each.refills
        }
        return self.but(**refilled)


def _shown_most(counter: Ranged) -> int | None:
    """A large maximum is only a limit, and says nothing of the character."""
    return counter.max if counter.max <= 10 else None


def key_of(trait: str) -> str:
    """The sheet's field for a trait, as in `animal_ken`."""
    return "_".join(re.findall(r"[^\W_]+", trait.lower()))


def samples_of(sheet: type[MadeSheet]) -> list[MadeSheet]:
    """A few characters to try, each good at other traits."""
    cast = []
    for turn, name in enumerate(SAMPLES):
        ratings = {}
        for group in sheet.definition.traits.values():
            quarter = max((group.max - group.min) // 4, 1)
            for at, trait in enumerate(group.names):
                rating = group.default + quarter * STRENGTHS[(at - turn) % len(STRENGTHS)]
                ratings[key_of(trait)] = group.nearest(rating)
        cast.append(sheet.load({"name": name} | ratings))
    return cast


def sheet_of(roll: type[MadeRoll]) -> type[MadeSheet]:
    """Make a game's own subclass of `MadeSheet`."""
    definition = roll.definition
    ranges: dict[str, Ranged] = {}
    fields: dict[str, object] = {"roll": roll, "definition": definition, "range_of": ranges}
    wounds = {key: each for key, each in definition.counters.items() if each.down}
    fields["has_wounds"] = bool(wounds)
    fields["npc_fields"] = tuple(key for key, each in wounds.items() if not each.rises)
    for key, traits in definition.traits.items():
        low, high, default, group = traits.min, traits.max, traits.default, title_of(key, traits)
        for name in traits.names:
            if not key_of(name):
                raise InputError(f"traits.{key}.names", f"{name!r} needs a letter or a digit.")
            refuse_taken(f"traits.{key}.names", key_of(name), MadeSheet, fields)
            fields[key_of(name)] = number(name, low, high, default=default, trait=True, group=group)
            ranges[key_of(name)] = traits
    for key, counter in definition.counters.items():
        refuse_taken(f"counters.{key}", key, MadeSheet, fields)
        title, low, high = title_of(key, counter), counter.min, counter.max
        fields[key] = number(
            title,
            low,
            high,
            default=counter.default,
            group="Counters",
            widget="" if low else "counter",
        )
    fields["top_rating"] = max(
        [Sheet.top_rating, *(each.max for each in definition.traits.values())]
    )
    ranges |= definition.counters
    return type("Character", (MadeSheet,), fields)
