"""What came of an action, as data: dice, verdict, reasons, and what the player may do next."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pyrules.core.dice import die_name
from pyrules.core.words import figure

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from pyrules.core.action import Action
    from pyrules.core.errors import Json
    from pyrules.core.rules import Step

Role = Literal["plain", "hit", "double", "miss", "bad", "cancelled", "spent", "swapped"]


class Die(NamedTuple):
    """One die in the tray. It says all that there is to draw."""

    shape: range
    face: int
    worth: int
    role: Role = "plain"
    note: str = ""  # The role in the game's own words.
    special: str = ""  # The name of a die that stands apart from its pool.
    after: int | None = None  # For a reroll, the position of the die that earned it.
    group: str = ""  # Whose it is, when several pools share the tray.

    def dump(self) -> Json:
        data = {"die": die_name(self.shape), "face": self.face, "worth": self.worth}
        extras = zip(self._fields[3:], self[3:], strict=True)
        return data | {name: value for name, value in extras if value not in ("", None)}


class Cell(NamedTuple):
    text: str = ""
    state: Literal["plain", "on", "off", "bad"] = "plain"
    note: str = ""


class Track(NamedTuple):
    """A labelled row of boxes: a resource, a price list, or levels to cross off."""

    label: str
    cells: Sequence[Cell]

    @classmethod
    def of(cls, label: str, held: int) -> Track:
        """A count, with a token for each one held while they are few enough to take in."""
        return cls(f"{label} {held}", [Cell(state="on")] * held if held <= 12 else [])

    def dump(self) -> Json:
        return {"label": self.label, "cells": [cell._asdict() for cell in self.cells]}


class Choice(NamedTuple):
    """Something that the player may do next, and what would come of it."""

    label: str
    changes: Mapping[str, object]  # To the action's inputs.
    result: str = ""
    fresh: bool = False  # A new attempt with new dice. Otherwise the dice thrown so far stand.
    loses: bool = False  # It would turn a success into a failure.
    chosen: bool = False
    confirm: str = ""  # A question to put first.


class Tip(NamedTuple):
    text: str
    changes: Mapping[str, object] | None = None  # The inputs that would follow the tip.


class Advice(NamedTuple):
    title: str
    tips: Iterable[Tip]  # Best first. A long list is lazy, so that a page can take its start.

    def dump(self) -> Json:
        return {"title": self.title, "tips": [tip._asdict() for tip in self.tips]}


class Result(NamedTuple):
    """What an action's own rules decide."""

    verdict: str | None
    level: int | None
    title: str
    meaning: str = ""
    values: Mapping[str, Any] = {}
    dice: Sequence[Die] = ()
    tracks: Sequence[Track] = ()


class Outcome(NamedTuple):
    """A `Result` with its reasons, and the action and faces that led to it."""

    verdict: str | None
    level: int | None
    title: str
    meaning: str
    values: Mapping[str, Any]
    dice: Sequence[Die]
    tracks: Sequence[Track]
    steps: Sequence[Step]
    faces: Sequence[int]
    action: Action

    @property
    def choices(self) -> list[Choice]:
        return self.action.choices(self)

    @property
    def advice(self) -> list[Advice]:
        return self.action.review(self)

    @property
    def likelihood(self) -> str:
        """One line on how likely such a result was; empty if that is slow to count."""
        if not self.faces or not self.action.is_quick():
            return ""
        return self.action.likelihood(self, self.action.odds())

    def dump(self) -> Json:
        return {
            "verdict": self.verdict,
            "level": self.level,
            "title": self.title,
            "meaning": self.meaning,
            "values": dict(self.values),
            "faces": list(self.faces),
            "dice": [die.dump() for die in self.dice],
            "tracks": [track.dump() for track in self.tracks],
            "steps": [step.dump() for step in self.steps],
            "likelihood": self.likelihood,
        }

    def __str__(self) -> str:
        lines = thrown(die.dump() for die in self.dice)
        lines.append(f"{self.title}. {self.meaning}".strip())
        lines += [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        return "\n".join(filter(None, [*lines, self.likelihood]))


def thrown(dice: Iterable[Json]) -> list[str]:
    """A line for each pool, as in "Dice: 3 10 ↻7"."""
    pools: dict[str, list[str]] = {}
    for die in dice:
        face = "↻" * ("after" in die) + figure(die["face"])
        pools.setdefault(die.get("group", "Dice"), []).append(face)
    return [f"{name}: {' '.join(faces)}" for name, faces in pools.items()]


def gathered(results: Iterable[tuple[str, Result]]) -> list[Die]:
    """The dice of several named rolls, in one tray."""
    tray: list[Die] = []
    for group, result in results:
        start = len(tray)
        for die in result.dice:
            after = None if die.after is None else start + die.after
            tray.append(die._replace(group=group, after=after))
    return tray
