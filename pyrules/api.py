"""The one JSON door, for the page and the command line."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from pyrules import games
from pyrules.core.dice import SECURE, Dice, TypedDice
from pyrules.core.errors import InputError, Json, quoted, unknown
from pyrules.core.grid import chance_cell
from pyrules.core.words import folded

if TYPE_CHECKING:
    from collections.abc import Callable

    from pyrules.core import Action, Choice, Game, Outcome

_ACTION = ("system", "action", "inputs", "rulings", "text")


def handle(request: object) -> Json:
    """Answer a request. Whatever is wrong with it comes back as `{"error": ...}`."""
    try:
        return _answer(request)
    except InputError as error:
        return {"error": error.dump()}
    except Exception as error:  # The promise not to raise covers a faulty add-on too.
        message = f"pyrules could not do that: {type(error).__name__}: {error}"
        return {"error": {"field": "", "message": message, "internal": True}}


def _answer(request: object) -> Json:
    if not isinstance(request, dict):
        raise InputError("request", f"must be an object, not {quoted(request)}.")
    op = request.get("op")
    name = folded(op) if isinstance(op, str) else ""
    if name not in _OPERATIONS:
        from pyrules import screen  # The command line never pays for the page.

        if name not in screen.OPERATIONS:
            raise unknown("op", op, _OPERATIONS, "an operation")
        return screen.answer(name, request)
    operation, keys = _OPERATIONS[name]
    for key in request:
        if key != "op" and key not in keys:
            raise unknown(str(key)[:40], key, keys, f"part of a {name} request")
    return operation(request)


def _describe(request: Json) -> Json:
    names = [request["system"]] if "system" in request else games.names()
    return {"systems": [game.describe() | {"grid": _axes(game)} for game in map(games.find, names)]}


def _axes(game: Game) -> Json | None:
    """The two inputs that a game's table of odds runs through, and that `5@6` stands for."""
    if not (grid := game.grid):
        return None
    return {
        "title": grid.title,
        "action": grid.action.key(),
        "down": grid.down,
        "across": grid.across,
    }


def _search(request: Json) -> Json:
    game, query = games.find(request.get("system")), request.get("query", "")
    if not isinstance(query, str):
        raise InputError("query", f"must be text, not {quoted(query)}.")
    return {"rules": [rule.dump() for rule in game.rules.search(query)]}


def _action(request: Json) -> tuple[Game, Action]:
    if "text" not in request:
        game = games.find(request.get("system"))
        inputs, rulings = request.get("inputs", {}), request.get("rulings")
        return game, game.action(request.get("action"), inputs, rulings)
    if not isinstance(request["text"], str) or request.keys() & {"action", "inputs"}:
        raise InputError("text", "must be a typed roll, in place of action and inputs.")
    in_hand = games.find(request.get("system", "plain"))
    game, action = games.typed(request["text"], in_hand)
    return game, action.under(in_hand.house(request.get("rulings")))


def _dice(request: Json) -> Dice:
    faces, seed, rest = request.get("faces"), request.get("seed"), request.get("roll_rest", False)
    if seed is not None and type(seed) is not int:
        raise InputError("seed", f"must be a whole number, not {quoted(seed)}.")
    if not isinstance(rest, bool):
        raise InputError("roll_rest", f"must be true or false, not {quoted(rest)}.")
    if faces is not None and "typed_faces" in request:
        raise InputError("faces", "give either faces or typed_faces.")
    rng = SECURE if seed is None else Random(seed)
    if faces is None and "typed_faces" not in request:
        return Dice((), rng)
    if seed is not None and not rest:
        raise InputError("seed", "there is nothing to roll when the faces are given.")
    if faces is None:
        return TypedDice(request["typed_faces"], rng if rest else None)
    return Dice(faces, rng if rest else None)


def _resolve(request: Json) -> Json:
    game, action = _action(request)
    outcome = action.resolve_with(_dice(request))
    return outcome.dump() | {
        "choices": [_choice(game, outcome, choice) for choice in outcome.choices],
        "advice": [advice.dump() for advice in outcome.advice],
        "text": str(outcome),
    }


def _choice(game: Game, outcome: Outcome, choice: Choice) -> Json:
    """A choice, with the request that takes it."""
    request = {"op": "resolve", **game.request(outcome.action.but(**choice.changes))}
    if not choice.fresh:
        request |= {"faces": list(outcome.faces), "roll_rest": True}
    return choice._asdict() | {"request": request}


def _odds(request: Json) -> Json:
    return _action(request)[1].odds().dump()


def _advice(request: Json) -> Json:
    action = _action(request)[1]
    return {"meaning": action.preview(), "advice": [advice.dump() for advice in action.advice()]}


def _grid(request: Json) -> Json:
    game = games.find(request.get("system"))
    if not (grid := game.grid):
        raise InputError("system", f"{game.title} has no table of odds.")
    inputs = request.get("inputs", {})
    corner = {grid.down: grid.rows[0], grid.across: grid.columns[0]}
    if isinstance(inputs, dict) and (fixed := inputs.keys() & corner):
        raise InputError(min(fixed), "the table runs through every value of this.")
    inputs = corner | inputs if isinstance(inputs, dict) else inputs
    base = game.action(grid.action.key(), inputs, request.get("rulings"))
    table: Json = {
        "title": grid.title,
        "down": grid.down,
        "rows": list(grid.rows),
        "across": grid.across,
        "columns": list(grid.columns),
    }
    if grid.cell is chance_cell:
        return table | {"chances": [list(map(str, row)) for row in grid.chances(base)]}
    return table | {"cells": [[text for text, _ in row] for row in grid.cells(base)]}


_OPERATIONS: dict[str, tuple[Callable[[Json], Json], tuple[str, ...]]] = {
    "describe": (_describe, ("system",)),
    "search": (_search, ("system", "query")),
    "resolve": (_resolve, (*_ACTION, "faces", "typed_faces", "roll_rest", "seed")),
    "odds": (_odds, _ACTION),
    "advice": (_advice, _ACTION),
    "grid": (_grid, ("system", "inputs", "rulings")),
}
