"""A character's sheet: what each game adds to the user's own rows."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Self

from pyrules.core.action import Action, Outcome
from pyrules.core.deeds import Afflict, Button, Recover
from pyrules.core.errors import InputError
from pyrules.core.glossary import Glossary
from pyrules.core.open_sheet import OpenSheet
from pyrules.core.result import Option, Track
from pyrules.core.rules import Step

QUICK = ""
"""The id of Quick roll: a character that every table has, and that is no part of its cast."""


class Meter(NamedTuple):
    name: str
    value: int
    most: int | None = None


class Sheet(OpenSheet):
    """A character. A game adds its traits and resources as fields."""

    glossary: ClassVar[Glossary] = Glossary()
    npc_fields: ClassVar[tuple[str, ...]] = ()  # What is asked of an NPC, beside a name and a pool.

    @classmethod
    def quick(cls) -> Self:
        """Quick roll's sheet at a new table."""
        return cls.load(cls.start() | {"name": "Quick roll"})

    @classmethod
    def npc(cls, name: str, pool: int, **more: object) -> Self:
        """A character with one number for everything: the flat `pool`, or else each trait."""
        rated = ["pool"] if "pool" in cls.fields else cls.traits()
        return cls.load({"name": name} | dict.fromkeys(rated, pool) | more)

    @classmethod
    def traits(cls) -> dict[str, str]:
        """The label of each field that is a trait, by its name."""
        return {name: f.label for name, f in cls.fields.items() if f.trait}

    def ratings(self) -> list[Option]:
        """The traits as options, each with this character's rating."""
        return [Option(n, label, str(getattr(self, n))) for n, label in self.traits().items()]

    def meters(self) -> list[Meter]:
        """How the character stands, in brief, for their row in the cast."""
        counters = [Meter(each.name, each.value, each.most) for each in self.counters]
        tracks = [Meter(each.label, each.held) for each in self.tracks() if each.held]
        return [*counters, *tracks][:2]

    def learn(self, name: str, rating: int) -> Self:
        """This sheet with a rating for something that is not one of its fields."""
        raise InputError("", f"this sheet has no {name!r}.")

    def specialise(self, name: str, specialty: str) -> Self:
        """This sheet with a specialty for a skill that it has. Raises `InputError` if it cannot."""
        raise InputError("", "this game's skills have no specialties.")

    def facts(self) -> list[Step]:
        """What follows from the numbers, each with its rule."""
        return []

    def warnings(self) -> list[str]:
        """What is allowed, but worth pointing out."""
        return []

    def tracks(self) -> list[Track]:
        """The resources to keep in view during play."""
        return []

    def buttons(self) -> list[Button]:
        """What is on offer during play. A subclass adds its own to these."""
        clear = (Recover(who=self.id, name=each.name) for each in self.conditions)
        return [Button(f"Clear {deed.name}", deed) for deed in clear]

    def affliction(self) -> Afflict:
        """The deed that gives this character a condition."""
        return Afflict(who=self.id)

    @classmethod
    def holds(cls, kind: type[Action], inputs: Mapping[str, object]) -> Mapping[str, str]:
        """The inputs of an action that are a character's state, each with the field that has it."""
        return {}

    def pay(self, outcome: Outcome) -> Self:
        """This sheet after an action that took inputs from it, by `holds`."""
        return self

    def after_session(self) -> Self:
        """This sheet once the game session has ended. The table refills its counters."""
        return self
