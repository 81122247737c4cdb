"""Finds the games that installed packages offer through their entry points."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from io import FileIO

from pyrules.core import Game

_GROUP = "pyrules.games"


@cache
def installed() -> dict[str, Callable[[], Game]]:
    """What loads each add-on, by its name."""
    from importlib.metadata import entry_points  # Slower to import than a roll is to make.

    return {point.name: point.load for point in entry_points(group=_GROUP)}


@cache
def may_exist() -> bool:
    """False only if nothing is `installed`. It takes a small part of that function's time."""
    finders = [finder for finder in sys.meta_path if hasattr(finder, "find_distributions")]
    return finders != [PathFinder] or any(map(_may_offer, sys.path))


def _may_offer(place: str) -> bool:
    """False only if `place` is missing, or is a folder whose packages never name the group."""
    try:
        with os.scandir(place or ".") as entries:
            about = [entry.path for entry in entries if entry.name.lower().endswith("-info")]
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    for folder in about:
        with suppress(OSError), FileIO(f"{folder}/entry_points.txt") as file:
            if _GROUP.encode() in file.read():
                return True
    return False
