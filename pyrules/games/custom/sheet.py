"""The character sheet of a game that is defined as data: its traits and its counters."""

import re
from collections.abc import Mapping
from itertools import product
from typing import ClassVar, Self, cast

from pyrules.core import Action, InputError, Named, Outcome, Sheet, Track, number
from pyrules.core.extras import DOWN, Counter, OldName, Trait
from pyrules.core.forms.fields import Number
from pyrules.core.forms.rows import named, put
from pyrules.core.open_sheet import MOST_OLD_NAMES, OpenSheet
from pyrules.core.sheet import Meter, Resource
from pyrules.core.words import capital

from .actions import MadeRoll, costs, held_in
from .definition import Definition, Ranged, refuse_taken, title_of

MOST_OWN = cast("Number", Trait.fields["rating"]).high
FORMER = "No longer in the game"
SAMPLES = ("Ada Marsh", "Corin Vale", "Wren Oakes")
STRENGTHS = (2, 0, 1, -1, 0)  # Of a sample character's traits, in quarters of their range.


class MadeSheet(Sheet):
    """Each game has its own subclass, with its traits and counters as fields."""

    roll: ClassVar[type[MadeRoll]]
    definition: ClassVar[Definition]

    @classmethod
    def load(cls, data: object) -> Self:
        """A number that an edit took out of the game is kept among the character's own."""
        if not isinstance(data, dict):
            return super().load(data)
        former = {
            key: value
            for key, value in data.items()
            if type(value) is int and str(key).strip().lower() not in cls.fields
        }
        sheet = super().load({key: value for key, value in data.items() if key not in former})
        if not former:
            return sheet
        traits, counters = list[object](sheet.extras), list[object](sheet.counters)
        taken = {row.name.casefold() for row in (*sheet.extras, *sheet.counters)}
        for key, value in former.items():
            name = capital(str(key).replace("_", " "))
            name = f"{name} (former)" if name.casefold() in taken else name
            if value > MOST_OWN:
                counters.append({"name": name, "value": value, "boxes": False})
            else:
                traits.append({"name": name, "rating": value, "section": FORMER})
        return sheet.but(extras=traits, counters=counters)

    def _numbered(self) -> list[tuple[Named, int]]:
        """The game's counters are among them, since an edit of the game can rename one."""
        games = (Named(name=title, id=key) for key, title in _titles(self.definition).items())
        return [*super()._numbered(), *((row, getattr(self, row.id)) for row in games)]

    def replacing(self, old: OpenSheet) -> Self:
        """After an edit of the game, a renamed counter keeps its value and answers to its old name.

        One that was taken out becomes the character's own.
        """
        if not isinstance(old, MadeSheet) or _titles(old.definition) == _titles(self.definition):
            return super().replacing(old)
        keys = _new_keys(old.definition, self.definition)
        record = {keys.get(key, key): value for key, value in old.dump().items()}
        own, names = list(old.counters), old.old_names
        for key, title in _titles(old.definition).items():
            if key not in keys and not (old.definition.counters[key].min or named(own, title)):
                own.append(old.counter(key).but(levels=()))
                del record[key]
            if _titles(self.definition).get(key) != title:
                names = put(put(names, OldName(name=key, row=key)), OldName(name=title, row=key))
        names = [each.but(row=keys.get(each.row, each.row)) for each in names[-MOST_OLD_NAMES:]]
        return self.load(record | {"counters": own, "old_names": names})

    @classmethod
    def npc(cls, name: str, pool: int, **more: object) -> Self:
        """Each trait is as near to `pool` as its range allows."""
        rated = {
            key_of(trait): each.nearest(pool)
            for each in cls.definition.traits.values()
            for trait in each.names
        }
        return cls.load({"name": name} | rated | more)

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
        """A counter that starts empty or full does so again. Any other is the character's own."""
        counters = self.definition.counters.items()
        again = {
            key: each.default for key, each in counters if each.default in (each.min, each.max)
        }
        return super().fresh().but(**again)

    def after_session(self) -> Self:
        refilled = {
            key: (min if each.rises else max)(getattr(self, key), each.default)
            for key, each in self.definition.counters.items()
            if each.refills
        }
        return self.but(**refilled)


def _titles(definition: Definition) -> dict[str, str]:
    return {key: title_of(key, each) for key, each in definition.counters.items()}


def _new_keys(before: Definition, after: Definition) -> dict[str, str]:
    """The key of each counter that outlasts an edit. A renamed one differs only in its names."""
    keys = {key: key for key in before.counters if key in after.counters}
    for (old, was), (new, now) in product(before.counters.items(), after.counters.items()):
        is_free = old not in keys and new not in keys.values()
        if is_free and was.dump() | {"title": now.title} == now.dump():
            keys[old] = new
    return keys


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
    fields: dict[str, object] = {"roll": roll, "definition": definition}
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
    return type("Character", (MadeSheet,), fields)
