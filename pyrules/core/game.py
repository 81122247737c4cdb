"""A game is one declaration. Nothing outside its folder knows more of it than this."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypedDict, TypeVar

from pyrules.core.action import Action
from pyrules.core.deeds import Deed
from pyrules.core.errors import InputError, unknown
from pyrules.core.forms.form import Form
from pyrules.core.grid import Grid
from pyrules.core.moves import Move
from pyrules.core.rules import Rulebook
from pyrules.core.sheet import Sheet
from pyrules.core.turns import GmOrder, Tracker
from pyrules.core.words import folded

F = TypeVar("F", bound=Form)

BINDINGS = ("plain", "gothic", "gilt", "garden", "steel")
"""The looks that the page can give a game: its type, its paper and the frame of its tray."""


class ActionData(TypedDict):
    """The JSON from which an action can be built again."""

    system: str
    action: str
    inputs: dict[str, object]
    rulings: dict[str, object]


class Rulings(Form):
    """The rulings of a game that has none."""


class Game(NamedTuple):
    title: str
    rules: Rulebook
    actions: Sequence[type[Action]]
    summary: str = ""
    hue: int = 210  # Of the page's accent colour, in degrees.
    rulings: type[Form] = Rulings
    grid: Grid | None = None
    sheet: type[Sheet] = Sheet
    moves: Sequence[type[Move]] = ()
    deeds: Sequence[type[Deed]] = ()
    settings: type[Form] | None = None  # What else the GM fills in once for a table.
    tracker: type[Tracker] = GmOrder
    samples: Callable[[], Sequence[Sheet]] = tuple
    binding: str = "plain"  # One of `BINDINGS`.
    counts_successes: bool = True  # Whether a level is a number of successes, for a clock.

    @property
    def name(self) -> str:
        return self.rules.game

    def action(self, name: object, inputs: object, rulings: object = None) -> Action:
        """Build an action from JSON."""
        action = _load("inputs", inputs, named("action", name, self.actions))
        return action.under(self.house(rulings))

    def request(self, action: Action) -> ActionData:
        inputs = action.dump()
        rulings = inputs.pop("rulings", {})
        return ActionData(system=self.name, action=action.key(), inputs=inputs, rulings=rulings)

    def house(self, rulings: object) -> Form:
        """Build rulings from JSON."""
        return _load("rulings", {} if rulings is None else rulings, self.rulings)

    def describe(self) -> dict[str, object]:
        return {
            "name": self.name,
            "title": self.title,
            "summary": self.summary,
            "actions": [
                {"name": kind.key(), "summary": kind.__doc__ or "", "inputs": kind.describe()}
                for kind in self.actions
            ],
            "rulings": self.rulings.describe(),
            "sheet": self.sheet.describe(),
            "rules": [rule.dump() for rule in self.rules.search()],
            "grid": self.grid and self.grid.describe(),
        }


def _load(field: str, data: object, kind: type[F]) -> F:
    try:
        return kind.load(data)
    except InputError as error:
        raise (error if error.field else error.within(field)) from None


def named(field: str, name: object, kinds: Iterable[type[F]]) -> type[F]:
    """The one of `kinds` whose key is `name`. Raises `InputError` if there is none."""
    known = {kind.key(): kind for kind in kinds}
    if isinstance(name, str) and folded(name) in known:
        return known[folded(name)]
    raise unknown(field, name, known, f"a known {field} in this game")
