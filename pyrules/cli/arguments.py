"""Sorts the words of a command line into plain words, general options and a game's options."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Sequence

# The options that are no game's own: what follows each, and what it is for.
GENERAL = {
    "faces": ("FACE...", "judge real dice, in the order rolled; 0 on a d10 is 10"),
    "roll_rest": ("", "roll the dice that --faces leaves out"),
    "seed": ("N", "roll the same dice every time"),
    "odds": ("", "give the exact odds, and do not roll"),
    "advice": ("", "weigh the choices before the roll; with --faces or --seed, those after it"),
    "game": ("GAME", "for `pyrules roll`: the game that a shorthand such as 5@6 is in"),
    "json": ("", "answer in JSON"),
    "help": ("", "explain a game or an action"),
    "version": ("", "give the version of pyrules"),
}

Options = list[tuple[str, list[str]]]


def option(name: str) -> str:
    return "--" + name.replace("_", "-")


def key(name: str) -> str:
    return name.strip().lower().replace("-", "_")


class Arguments:
    """Only `--` starts an option, so a formula or a number may start with a minus."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words: list[str] = []
        self.general: dict[str, str] = {}
        self.options: Options = []
        for name, values in _grouped(words):
            if not name:
                self.words += values
            elif name in self.general:
                raise InputError(option(name), "is given twice.")
            elif name in GENERAL:
                taken = _taken(name, values)
                self.general[name] = " ".join(values[:taken])
                self.words += values[taken:]
            else:
                self.options.append((name, values))


def _grouped(words: Sequence[str]) -> Options:
    """Each option, with the words between it and the next."""
    groups: Options = [("", [])]
    for word in words:
        if word.lower() == "-h":
            groups.append(("help", []))
        elif word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            groups.append((key(name), [value] if equals else []))
        else:
            groups[-1][1].append(word)
    return groups


def _taken(name: str, values: list[str]) -> int:
    """How many of the words after a general option belong to it."""
    follows = GENERAL[name][0]
    if not follows:
        return 0
    if not values:
        raise InputError(option(name), "needs a value.")
    taken = 1
    while follows.endswith("...") and taken < len(values) and not _is_roll(values[taken]):
        taken += 1
    return taken


def _is_roll(word: str) -> bool:
    return "d" in word.lower() or "@" in word
