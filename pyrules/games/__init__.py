"""Finds games: ours by name, and add-ons through the `pyrules.games` entry points."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from pyrules.core.errors import InputError, unknown

if TYPE_CHECKING:
    from collections.abc import Callable

    from pyrules.core import Action, Game

PLAIN = "plain"
BUILT_IN = ("storyteller", "innomine", "nobilis", "armournaut", PLAIN)


@cache
def _add_ons() -> dict[str, Callable[[], Game]]:
    from importlib.metadata import entry_points  # Slower to import than a roll is to make.

    return {point.name: point.load for point in entry_points(group="pyrules.games")}


def names() -> list[str]:
    return [*BUILT_IN, *sorted(_add_ons().keys() - BUILT_IN)]


def find(name: object) -> Game:
    """The game called `name`, in any letter case and with any spaces."""
    key = "".join(name.casefold().split()) if isinstance(name, str) else ""
    if key in BUILT_IN:
        game: Game = import_module(f"pyrules.games.{key}").GAME
        return game
    if key in _add_ons():
        return _add_ons()[key]()
    raise unknown("system", name, names(), "an installed game")


def typed(text: str, game: Game) -> tuple[Game, Action]:
    """What a typed roll means, and in which game: `5@6` is `game`'s, and a formula is plain."""
    shorthand = text.partition("#")[0]
    if "@" not in shorthand:
        plain = find(PLAIN)
        return plain, plain.action("roll", {"formula": text})
    if not game.grid:
        raise InputError("formula", f"{game.title} has no shorthand with @; choose a game first.")
    pool, _, difficulty = (word.strip() for word in shorthand.partition("@"))
    if not (pool.isdecimal() and difficulty.isdecimal() and len(text) <= 200):
        raise InputError("formula", "the shorthand is two whole numbers around an @, as in 5@6.")
    return game, game.grid.at(int(pool), int(difficulty))
