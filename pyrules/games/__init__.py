"""Finds games: ours, add-ons from the `pyrules.games` entry points, starters and made games."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from pyrules.core import Action, Game
from pyrules.core.errors import InputError, unknown
from pyrules.games.made import starter_text

PLAIN = "plain"
BUILT_IN = ("storyteller", "innomine", "nobilis", "armournaut", PLAIN)
STARTERS = ("apocalypse", "forged", "iron", "hunger", "percentile", "d20", "fate", "wild")
_SHORTHAND = r"\s*([-+]?\d{1,99})\s*@\s*([-+]?\d{1,99})\s*"


class Cover(NamedTuple):
    """What a menu shows of a game."""

    title: str
    summary: str
    hue: int


@cache
def _add_ons() -> dict[str, Callable[[], Game]]:
    from importlib.metadata import entry_points  # Slower to import than a roll is to make.

    return {point.name: point.load for point in entry_points(group="pyrules.games")}


def names() -> list[str]:
    """The name of every game: built in, then add-ons, then starters."""
    return list(dict.fromkeys([*BUILT_IN, *sorted(_add_ons()), *STARTERS]))


def is_starter(name: str) -> bool:
    """Whether this name is a starter game that no add-on has replaced."""
    return name in STARTERS and name not in _add_ons()


@cache
def cover(name: str) -> Cover:
    """A game's title, summary and hue. Of a starter, only the top of the file is read."""
    if not is_starter(name):
        game = find(name)
        return Cover(game.title, game.summary, game.hue)
    import tomllib  # The first roll does not pay for this.

    top = tomllib.loads(starter_text(name).partition("\n[")[0])
    return Cover(top["title"], top["summary"], top["hue"])


def find(name: object) -> Game:
    """The game called `name`, in any letter case and with any spaces.

    `{"text": ...}` in place of a name gives the game that this text defines.
    """
    match name:
        case {"text": str(source), **others} if not others:
            from pyrules.games.custom import load  # No roll in another game pays for it.

            return load(source)
    key = "".join(name.casefold().split()) if isinstance(name, str) else ""
    if key in BUILT_IN:
        game: Game = import_module(f"pyrules.games.{key}").GAME
        return game
    if key in _add_ons():
        return _add_ons()[key]()
    if key in STARTERS:
        from pyrules.games.custom import starter  # No roll in another game pays for it.

        return starter(key)
    raise unknown("system", name, names(), "an installed game")


def formula(text: str, names: Mapping[str, int]) -> Action:
    """The roll of a formula, which may use these names."""
    from pyrules.games.plain import Roll  # The first roll in another game does not pay for this.

    return Roll.using(text, names)


def evaluate(text: str, names: Mapping[str, int]) -> int:
    """The value of a formula that has no dice."""
    if text.isascii() and text.isdigit() and len(text) < 7:
        return int(text)  # Most costs are plain numbers, and need not wait for the import.
    from pyrules.games import plain

    return plain.evaluate(text, names)


def is_shorthand(text: str) -> bool:
    """Whether a typed roll has an @ that is not in a note or a label, nor the start of a name."""
    return "@" in text and bool(re.match(r"[^#\[]*@(?![^\W\d]|\{)", text))


def typed(text: str, game: Game, names: Mapping[str, int] | None = None) -> tuple[Game, Action]:
    """What a typed roll means, and in which game: `5@6` is `game`'s, and a formula is plain."""
    if not is_shorthand(text):
        return find(PLAIN), formula(text, names or {})
    if not game.grid:
        raise InputError("formula", f"{game.title} has no shorthand with @; choose a game first.")
    numbers = re.fullmatch(_SHORTHAND, text.partition("#")[0].replace("−", "-"))
    if not numbers:
        raise InputError("formula", "the shorthand is two whole numbers around an @, as in 5@6.")
    return game, game.grid.at(int(numbers[1]), int(numbers[2]))
