"""What a game tells a table: its character sheet, and the things that can be done from it."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, Self, TypeVar

from pyrules.core.action import Option
from pyrules.core.errors import InputError
from pyrules.core.fields import person, text
from pyrules.core.form import Form
from pyrules.core.words import folded

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from pyrules.core.action import Action
    from pyrules.core.dice import Dice
    from pyrules.core.outcome import Outcome, Result, Track
    from pyrules.core.rules import Rule, Step

F = TypeVar("F", bound=Form)
S = TypeVar("S", bound="Sheet")
N = TypeVar("N", bound="Named")


class Named(Form):
    """A row on a sheet, such as a skill."""

    name: str = text("Name")

    @property
    def folded(self) -> str:
        return self.name.casefold()  # Its spaces were tidied when it was checked.


def find(rows: Iterable[N], name: str) -> N | None:
    wanted = folded(name)
    return next((row for row in rows if row.folded == wanted), None)


def put(rows: Sequence[N], row: N) -> tuple[N, ...]:
    """`rows` with `row` in place of its namesake, or else at the end."""
    old = find(rows, row.name)
    return tuple(row if each is old else each for each in rows) if old else (*rows, row)


def refuse_repeats(field: str, rows: Iterable[Named]) -> None:
    seen = set()
    for row in rows:
        if row.folded in seen:
            raise InputError(field, f"{row.name!r} is there already.")
        seen.add(row.folded)


class Button(NamedTuple):
    label: str
    deed: Deed
    ask: tuple[str, ...] = ()  # The deed's fields that the user fills in first.
    throws: bool = False  # The deed rolls dice, so real ones are offered too.


class Sheet(Named):
    """A character. A game adds its traits and resources as fields."""

    id: str = text("Id", default="", hidden=True)
    notes: str = text("Notes", 10_000, default="", widget="long", group="Notes")

    @classmethod
    def npc(cls, name: str, pool: int) -> Self:
        """A character with one number for everything: the flat `pool`, or else each trait."""
        rated = ["pool"] if "pool" in cls.fields else cls.traits()
        return cls.load({"name": name} | dict.fromkeys(rated, pool))

    @classmethod
    def traits(cls) -> dict[str, str]:
        """The label of each field that is a trait, by its name."""
        return {name: f.label for name, f in cls.fields.items() if f.look.get("trait")}

    def ratings(self) -> list[Option]:
        """The traits as options, each with this character's rating."""
        return [Option(n, label, str(getattr(self, n))) for n, label in self.traits().items()]

    def learn(self, name: str, rating: int) -> Self:
        """This sheet with a rating for something that is not one of its fields."""
        raise InputError("", f"this sheet has no {name!r}.")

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
        return []

    def after_session(self) -> Self:
        """This sheet once the game session has ended."""
        return self


class Scene(Protocol):
    """The table, as a move or a deed sees it. Changes count only if it ends without error."""

    dice: Dice
    secret: bool  # If so, nothing that the players can see should tell how the roll went.

    def cast(self) -> list[str]:
        """The id of every character."""

    def sheet(self, who: str, kind: type[S]) -> S: ...

    def shared(self, kind: type[F]) -> F:
        """The table's one form of this kind: its rulings, its settings or its tracker."""

    def save(self, form: Form) -> None:
        """Keep a changed sheet or shared form."""

    def say(self, rule: Rule, text: str) -> None:
        """Add a step to the log entry."""

    def would_tell(self, who: str) -> bool:
        """Whether a note on this character's sheet could show players a roll kept from them."""


class Move(Form):
    """A roll as a player picks it from a sheet. It fills in an action, and pays for it."""

    title: ClassVar[str] = "Test"

    who: str = person("Who", hidden=True)

    def action(self, scene: Scene) -> Action:
        raise NotImplementedError

    def options(self, name: str, scene: Scene) -> list[Option] | None:
        """The values to offer for a field; for a flag, one option with its label.

        With an empty list the field is left out. With None, the action's own options apply.
        """
        return None

    def settle(self, scene: Scene, outcome: Outcome) -> None:
        """Pay the costs and record the effects."""

    def sequels(self, scene: Scene, outcome: Outcome) -> list[Button]:
        """What the outcome leaves for the table to do."""
        return []


class Deed(Form):
    """A change to the table that is not one character's roll."""

    caption: ClassVar[str] = ""  # For the log, in place of the title of a result.

    def apply(self, scene: Scene) -> str | Result:
        """Make the change. Return a line for the log, or a result for the tray."""
        raise NotImplementedError


class Place(NamedTuple):
    """One character's row in a turn order."""

    who: str
    rank: str
    note: str
    current: bool


class Tracker(Form):
    """A turn order."""

    def heading(self) -> str:
        raise NotImplementedError

    def places(self) -> list[Place]:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        raise NotImplementedError

    def offers(self, who: str) -> list[Button]:
        """What can be done for one character who has a place."""
        raise NotImplementedError

    def without(self, who: str) -> Self:
        raise NotImplementedError
