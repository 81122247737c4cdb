"""Does ahead of time the work that the first use of a screen would otherwise wait for."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from typing import cast

from pyrules import games
from pyrules.app import door
from pyrules.app.host import Host
from pyrules.app.protocol.commands.navigation import TABS
from pyrules.app.protocol.requests import Answer
from pyrules.app.storage import stored
from pyrules.table import Table

PACKAGES = ("pyrules.core", "pyrules.games", "pyrules.table", "pyrules.app")


def imports() -> Iterator[str]:
    """Import all that the page can need, in short steps. Yields each module's or game's name."""
    for package in map(import_module, PACKAGES):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
            yield module.name
    for name in games.names():
        with suppress(Exception):  # A faulty add-on is reported when it is used.
            games.cover(name)
        yield name


def rehearse() -> list[Answer]:
    """Play a little, to build the checks and patterns that are made on first use.

    Returns the answers. The page's own host is not touched.
    """
    names = [*games.BUILT_IN, games.STARTERS[0]]
    return [answer for name in names if games.find(name).moves for answer in _play(name)]


def _play(game: str) -> list[Answer]:
    host, answers = Host(), []

    def ask(op: str, **fields: object) -> None:
        answers.append(door.answer(op, fields, host))

    ask("new", game=game)
    table = cast("Table", host.table)
    ask("add_character", name="Extra")
    ask("roll", who=next(iter(table.names)), kind=table.game.moves[0].key())
    for tab in reversed(TABS):
        ask("go", tab=tab)
    saved = stored(table, table.records, table.log)
    ask("open", version=saved["version"], records=saved["records"], places={})
    ask("supply", entries={str(number): text for number, text in saved["entries"]})
    ask("show_menu")
    ask("supply")
    return answers
