"""Help and rules for a terminal, written from the games' descriptions."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

from pyrules.cli.arguments import GENERAL, option
from pyrules.cli.showing import columns
from pyrules.core.rules import SOURCES

if TYPE_CHECKING:
    from collections.abc import Iterable

    from pyrules.core.errors import Json

_WIDTH = 100
_ROLLING = ("faces", "roll_rest", "seed", "odds", "advice", "json")


def overview(games: list[Json]) -> str:
    usage = [
        ("pyrules GAME ACTION [options]", "roll or judge an action"),
        ("pyrules roll FORMULA [options]", "roll a formula such as 2d6+3"),
        ("pyrules GAME table [options]", "chances by pool and difficulty, as CSV"),
        ("pyrules GAME rules [WORD...]", "a game's rules, or those with these words"),
        ("pyrules GAME [ACTION] --help", "what a game or an action takes"),
    ]
    return _page(
        "A rules referee for tabletop role-playing games: verdicts, reasons and exact odds.",
        _section("usage", usage),
        _section("games", [(game["name"], game["summary"]) for game in games]),
        _general(GENERAL),
    )


def game(about: Json) -> str:
    others = [("rules [WORD...]", "The rules, or those with these words.")]
    if grid := about["grid"]:
        what = f"{grid['title']}, by {grid['down']} and {grid['across']}, as CSV."
        others.append(("table", f"{what} Takes the other options of {grid['action']}."))
    actions = [(action["name"], action["summary"]) for action in about["actions"]]
    return _page(
        f"usage: pyrules {about['name']} ACTION [options]",
        ": ".join(filter(None, [about["title"], about["summary"]])),
        _section("actions", actions + others),
        _section("house rulings", [_option(field) for field in about["rulings"]]),
        f"For an action's options: pyrules {about['name']} {actions[0][0]} --help",
    )


def action(about: Json, described: Json) -> str:
    fields, grid = described["inputs"], about["grid"]
    short = f" [{_shorthand(grid)}]" if grid and grid["action"] == described["name"] else ""
    forms = [form for field in fields if (form := field.get("item", field).get("fields"))]
    return _page(
        f"usage: pyrules {about['name']} {described['name']}{short} [options]",
        described["summary"],
        _section("inputs", [_option(field) for field in fields]),
        *dict.fromkeys(_settings(form, grid) for form in forms),
        _section("house rulings", [_option(field) for field in about["rulings"]]),
        _general(_ROLLING),
    )


def typed(plain: Json) -> str:
    tables = [rule["table"] for rule in plain["rules"] if rule["table"]]
    notation = [
        (text, meaning if heading == "To roll" else f"{heading} {meaning}")
        for (_, heading), *rows in tables
        for text, meaning in rows
    ]
    return _page(
        "usage: pyrules roll FORMULA [options]",
        "Put the formula in quotes: a shell has its own uses for > ! and #.",
        _section("formulas", notation),
        _general((*_ROLLING, "game")),
    )


def rules(found: list[Json]) -> str:
    parts = []
    for rule in found:
        source = f" [{SOURCES[rule['source']]}]" if SOURCES[rule["source"]] else ""
        text = fill(rule["text"], _WIDTH, initial_indent="  ", subsequent_indent="  ")
        parts += [f"{rule['title']}{source}\n{text}", columns(rule["table"], indent="    ")]
    return _page(*parts) or "No rule has all of those words."


def _page(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _section(title: str, rows: list[tuple[str, str]]) -> str:
    if not rows:
        return ""
    width = max(len(name) for name, _ in rows)
    hang = " " * (width + 4)
    lines = (
        fill(f"  {name:<{width}}  {text}", _WIDTH, subsequent_indent=hang) for name, text in rows
    )
    return "\n".join([f"{title}:", *lines])


def _general(names: Iterable[str]) -> str:
    return _section("options", [(f"{option(n)} {GENERAL[n][0]}", GENERAL[n][1]) for n in names])


def _shorthand(grid: Json) -> str:
    return f"{grid['down']}@{grid['across']}".upper()


def _settings(fields: list[Json], grid: Json | None) -> str:
    rows = [(f"{f['name']}={_placeholder(f)}".rstrip("="), _meaning(f)) for f in fields]
    if grid and {grid["down"], grid["across"]} <= {field["name"] for field in fields}:
        rows.insert(0, (_shorthand(grid), "Both at once, as in 4@6."))
    return _section("a SETTING is one of", rows)


def _option(field: Json) -> tuple[str, str]:
    return f"{option(field['name'])} {_placeholder(field)}", _meaning(field)


def _placeholder(field: Json) -> str:
    if field["type"] == "list":
        return _placeholder(field["item"]).rstrip(".") + "..."
    kinds = {"number": "N", "flag": "", "choice": "NAME", "form": "SETTING..."}
    return kinds.get(field["type"], "TEXT")


def _meaning(field: Json) -> str:
    notes = [field.get("help", "").rstrip(".")]
    match field["type"]:
        case "number":
            notes.append(f"{field['min']} to {field['max']}")
        case "choice":
            notes.append(", ".join(choice["value"] for choice in field["options"]))
        case "list":
            notes.append(f"up to {field['max']}, together or by repeating the option")
    if field["required"]:
        notes.append("required")
    elif field["default"] is True:
        notes.append("on, unless followed by no")
    elif field["default"] or type(field["default"]) is int:
        notes.append(f"default {field['default']}")
    said = "; ".join(filter(None, notes))
    return f"{field['label']}: {said}." if said else f"{field['label']}."
