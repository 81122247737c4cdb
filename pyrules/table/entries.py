"""Reading the log: what an entry must hold, searching it, and writing it as Markdown."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from pyrules.core import InputError
from pyrules.core.errors import quoted
from pyrules.core.rules import SOURCES
from pyrules.core.words import figure, folded

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from pyrules.core.errors import Json

MARKS = {"entered": "dice entered by hand", "secret": "secret", "undone": "undone"}
_SOURCE_MARKS = {source: f" ({words})" for source, words in SOURCES.items() if words}

# A shape is a type, a list of one shape, or an object of shapes whose optional keys end in "?".
_STEP = {"text": str, "rule": str, "source": str}
_DIE = {"die": str, "face": int, "worth": int, "role": str}
_DIE |= {"note?": str, "special?": str, "after?": int, "group?": str}
_TRACK = {"label": str, "cells": [{"text": str, "state": str, "note": str}]}
_OUTCOME = {"verdict": str | None, "level": int | None, "title": str, "meaning": str}
_ROLL = {"system": str, "action": str, "inputs": dict, "rulings": dict}
_ENTRY = {
    "n": int,
    "time": str,
    "title": str,
    "who": [str],
    "secret?": bool,
    "entered?": bool,
    "undone?": bool,
    "below?": int,
    "above?": int,
    "notes?": [str],
    "steps?": [_STEP],
    "changes?": [list],
    "luck?": {"chance": float | int | None, "rank": float | int},
    "roll?": {**_ROLL, "move?": {"kind": str, "inputs": dict}, "paid?": [list]},
    "outcome?": {
        **_OUTCOME,
        "faces": [int],
        "dice": [_DIE],
        "tracks": [_TRACK],
        "steps": [_STEP],
        "likelihood": str,
    },
}


def check(entry: Any) -> None:
    """Refuse an entry that could not be shown or undone."""
    _conform(entry, _ENTRY)
    for change in (*entry.get("changes", ()), *entry.get("roll", {}).get("paid", ())):
        match change:
            case [[str(), *path], _, _] if all(type(key) in (str, int) for key in path):
                pass
            case _:
                raise InputError("changes", "each must be a path, a before and an after.")
    if not all(0 <= (share or 0) <= 1 for share in entry.get("luck", {}).values()):
        raise InputError("luck", "must be between 0 and 1.")


def _conform(value: Any, shape: Any) -> None:
    if not isinstance(value, type(shape) if type(shape) in (dict, list) else shape):
        raise InputError("", f"cannot be {quoted(value)}.")
    if type(shape) is list:
        for item in value:
            _conform(item, shape[0])
    elif type(shape) is dict:
        for key, inner in shape.items():
            name = key.rstrip("?")
            if name not in value and name == key:
                raise InputError(name, "is missing.")
            if name in value and type(value[name]) is not inner:
                try:
                    _conform(value[name], inner)
                except InputError as error:
                    raise error.within(name) from None


def steps(entry: Json) -> list[Json]:
    return [*entry.get("outcome", {}).get("steps", ()), *entry.get("steps", ())]


def marks(entry: Json) -> list[str]:
    return [word for key, word in MARKS.items() if entry.get(key)]


def matches(entry: Json, query: str = "", who: str = "") -> bool:
    """Whether an entry is about `who` (if given) and has every word of `query`."""
    if who and who not in entry["who"]:
        return False
    outcome = entry.get("outcome", {})
    lines = [entry["title"], outcome.get("title", ""), outcome.get("meaning", ""), *marks(entry)]
    lines += [*entry.get("notes", ()), *(step["text"] for step in steps(entry))]
    text = " ".join(lines).casefold()
    return all(word in text for word in folded(query).split())


def escaped(text: str) -> str:
    """Text that stays text in Markdown, wherever in a line it stands."""
    text = re.sub(
        r"[\\`*_\[\]<>&|~#$@]|(?<=\w):(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split())
    )
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda m: f"{m[2] or ''}\\{m[1] or m[3]}", text)


def markdown(name: str, log: Iterable[Json]) -> str:
    paragraphs = (paragraph for entry in log for paragraph in _paragraphs(entry) if paragraph)
    return "\n\n".join([f"# Log of {escaped(name)}", *paragraphs]) + "\n"


def _paragraphs(entry: Json) -> Iterator[str]:
    yield f"## {escaped(entry['title'])}"
    when = entry["time"].replace("T", " ").replace("Z", " UTC")
    yield f"*{escaped(', '.join([when, *marks(entry)]))}*"
    if outcome := entry.get("outcome"):
        faces = " ".join(figure(die["face"]) for die in outcome["dice"])
        yield f"Dice: {faces}" if faces else ""
        yield f"**{escaped(outcome['title'])}.** {escaped(outcome['meaning'])}".strip()
    told = (step["text"] + _SOURCE_MARKS.get(step["source"], "") for step in steps(entry))
    yield "\n".join(f"{number}. {escaped(text)}" for number, text in enumerate(told, 1))
    yield "\n".join(f"- {escaped(note)}" for note in entry.get("notes", ()))
