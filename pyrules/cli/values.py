"""Turns typed words into a form's inputs, and back, by the form's description."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from pyrules.cli.arguments import key, option
from pyrules.core.errors import InputError, Json, quoted, unknown

if TYPE_CHECKING:
    from pyrules.cli.arguments import Options

_TRUTHS = {"": True, "true": True, "yes": True, "false": False, "no": False}


def by_name(fields: list[Json]) -> dict[str, Json]:
    return {field["name"]: field for field in fields}


def inputs(fields: list[Json], options: Options, grid: Json | None) -> Json:
    """The inputs that `options` give. Whether they are allowed is for the game to say."""
    known = by_name(fields)
    found: Json = {}
    for name, words in options:
        if name not in known:
            raise unknown(name, name, known, "a known name here")
        if name in found and known[name]["type"] != "list":
            raise InputError(name, "is given twice.")
        try:
            value = _value(known[name], words, grid)
        except InputError as error:
            raise error.within(name) from None
        found[name] = [*found[name], *value] if name in found else value
    return found


def settings(fields: list[Json], words: list[str], grid: Json | None) -> Options:
    """The options that words such as `4@6`, `pool=4` and `specialty` stand for."""
    known = by_name(fields)
    required = [field for field in fields if field["required"]]
    if words and [field["type"] for field in required] == ["text"]:
        return [(required[0]["name"], words)]
    options: Options = []
    for word in _split(words):
        name, equals, value = word.partition("=")
        if "@" in name and grid and {grid["down"], grid["across"]} <= known.keys():
            down, _, across = word.partition("@")
            options += [(grid["down"], [down]), (grid["across"], [across])]
        elif equals or key(name) in known:
            options.append((key(name), [value] if equals else []))
        else:
            raise InputError("", f"{quoted(word)} is not understood. Write name=value.")
    return options


def _split(words: list[str]) -> list[str]:
    # A comma parts two settings, unless it is within a list of numbers.
    text = re.sub(r"\s*([=@])\s*", r"\1", " ".join(words))
    return re.sub(r",(?!\d+(?:[,\s]|$))", " ", text).split()


def _value(field: Json, words: list[str], grid: Json | None) -> Any:
    text = " ".join(words).strip()
    match field["type"]:
        case "flag":
            return _TRUTHS.get(text.lower(), text)
        case _ if not words:
            raise InputError("", "needs a value.")
        case "form" | "list" if text.startswith("{" if field["type"] == "form" else "["):
            return _json(text)
        case "form":
            return inputs(field["fields"], settings(field["fields"], words, grid), grid)
        case "list":
            return [_value(field["item"], item, grid) for item in _items(field["item"], words)]
        case "number":
            return number(text)
        case _:
            return text


def _items(item: Json, words: list[str]) -> list[list[str]]:
    """The words of each item of a list. Among forms, each shorthand starts another."""
    if item["type"] == "text":
        return [[word] for word in words]
    if item["type"] != "form":
        return [[word] for word in " ".join(words).replace(",", " ").split()]
    if words[0].startswith("{"):
        return [words]
    items: list[list[str]] = []
    for word in _split(words):
        if "@" in word or not items:
            items.append([])
        items[-1].append(word)
    return items


def number(text: str) -> int | str:
    """Text that is no number goes on as it is, to be refused by the field that it was for."""
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        return text


def _json(text: str) -> object:
    import json

    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("", f"is not valid JSON: {error}.") from None


def command(request: Json) -> list[str]:
    """The words of the command that makes `request`."""
    words = ["pyrules", request["system"], request["action"]]
    for name, value in (request["inputs"] | request["rulings"]).items():
        forms = isinstance(value, list) and any(isinstance(item, dict) for item in value)
        for item in value if forms else [value]:
            words += [option(name)] if item is True else [option(name), _written(item)]
    if request.get("faces"):
        words += ["--faces", _written(request["faces"]), "--roll-rest"]
    return words


def _written(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case list():
            return ",".join(map(_written, value))
        case dict():
            return " ".join(f"{name}={_written(part)}" for name, part in value.items())
        case _:
            return str(value)
