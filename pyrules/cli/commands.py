"""Turns a command line into requests, and picks how their answers are shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules import api
from pyrules.cli import showing, values
from pyrules.cli.arguments import GENERAL, Arguments, Options, key, option
from pyrules.core.errors import InputError, Json, unknown

if TYPE_CHECKING:
    from collections.abc import Sequence

_DICE = ("faces", "seed", "roll_rest")


class RefusalError(Exception):
    """The error that a request came back with."""


def run(words: Sequence[str]) -> str:
    arguments = Arguments(words)
    if "version" in arguments.general:
        from importlib.metadata import version

        return f"pyrules {version('pyrules')}"
    name = _next_word(arguments)
    if name == "help":
        arguments.general["help"] = ""
        name = _next_word(arguments)
    if not name:
        return _help(arguments, _ask({"op": "describe"}))
    if name == "roll":
        return _typed(arguments)
    game = _game(name)
    name = _next_word(arguments)
    actions = values.by_name(game["actions"])
    if name in actions:
        return _action(game, actions[name], arguments)
    others = {"rules": _rules} | ({"table": _table} if game["grid"] else {})
    if name in others and "help" not in arguments.general:
        return others[name](game, arguments)
    if name and name not in others:
        raise unknown("action", name, actions | others, f"an action in {game['title']}")
    return _help(arguments, game)


def _next_word(arguments: Arguments) -> str:
    return key(arguments.words.pop(0)) if arguments.words else ""


def _ask(request: Json) -> Json:
    answer = api.handle(request)
    if "error" in answer:
        raise RefusalError(answer["error"]["message"])
    return answer


def _game(name: str) -> Json:
    game: Json = _ask({"op": "describe", "system": name})["systems"][0]
    return game


def _help(arguments: Arguments, subject: Json) -> str:
    """Help on all games or on one."""
    from pyrules.cli import manual

    if "help" not in arguments.general and (
        arguments.options or arguments.general.keys() - {"json"}
    ):
        missing = "game" if "systems" in subject else "action"
        raise InputError(missing, "is required before the options. Try --help.")
    if "json" in arguments.general:
        return showing.as_json(subject)
    return manual.overview(subject["systems"]) if "systems" in subject else manual.game(subject)


def _typed(arguments: Arguments) -> str:
    game = _game(arguments.general.pop("game", "plain"))
    if "help" in arguments.general:
        from pyrules.cli import manual

        return manual.typed(_game("plain"))
    text = " ".join(arguments.words)
    if "@" in text.partition("#")[0] and not game["grid"]:
        raise InputError("--game", "a shorthand with @ needs a game that has one.")
    return _judge(_request(game, [], arguments.options) | {"text": text}, arguments)


def _action(game: Json, action: Json, arguments: Arguments) -> str:
    if "help" in arguments.general:
        from pyrules.cli import manual

        return manual.action(game, action)
    options = values.settings(action["inputs"], arguments.words, game["grid"]) + arguments.options
    return _judge(_request(game, action["inputs"], options) | {"action": action["name"]}, arguments)


def _request(game: Json, fields: list[Json], options: Options) -> Json:
    """The part of a request that a game's options give: its inputs and its rulings."""
    own, house = values.by_name(fields), values.by_name(game["rulings"])
    for name, _ in options:
        if name not in own | house:
            raise unknown("", option(name), map(option, own | house | GENERAL), "an option here")
    inputs = values.inputs(fields, [o for o in options if o[0] in own], game["grid"])
    rulings = values.inputs(game["rulings"], [o for o in options if o[0] not in own], None)
    return {"system": game["name"], "rulings": rulings} | ({"inputs": inputs} if inputs else {})


def _judge(request: Json, arguments: Arguments) -> str:
    general = arguments.general
    if "odds" not in general and ("advice" not in general or general.keys() & _DICE):
        _allow(arguments, "a roll", *_DICE, "advice")
        answer = _ask({"op": "resolve"} | request | _dice(general))
    else:
        _allow(arguments, "--odds", "odds", "advice")
        answer = {}
        for op in ("odds", "advice"):
            answer |= _ask({"op": op} | request) if op in general else {}
    if "json" in general:
        return showing.as_json(answer)
    parts = showing.outcome(answer) if "steps" in answer else [answer.get("meaning", "")]
    parts += showing.odds(answer) if "odds" in general else []
    parts += showing.advice(answer) if "advice" in general else []
    return "\n\n".join(filter(None, parts))


def _dice(general: dict[str, str]) -> Json:
    dice: Json = {"roll_rest": "roll_rest" in general}
    if "faces" in general:
        dice["typed_faces"] = general["faces"]
    if "seed" in general:
        dice["seed"] = values.number(general["seed"])
    return dice


def _table(game: Json, arguments: Arguments) -> str:
    _allow(arguments, "a table")
    fields = values.by_name(game["actions"])[game["grid"]["action"]]["inputs"]
    options = values.settings(fields, arguments.words, game["grid"]) + arguments.options
    answer = _ask({"op": "grid"} | _request(game, fields, options))
    return showing.as_json(answer) if "json" in arguments.general else showing.table(answer)


def _rules(game: Json, arguments: Arguments) -> str:
    from pyrules.cli import manual

    _allow(arguments, "the rules")
    if arguments.options:
        raise InputError(option(arguments.options[0][0]), "does not go with the rules.")
    answer = _ask({"op": "search", "system": game["name"], "query": " ".join(arguments.words)})
    return showing.as_json(answer) if "json" in arguments.general else manual.rules(answer["rules"])


def _allow(arguments: Arguments, command: str, *names: str) -> None:
    for name in arguments.general:
        if name not in (*names, "json"):
            raise InputError(option(name), f"does not go with {command}.")
