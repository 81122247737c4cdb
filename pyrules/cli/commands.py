"""Finds the command in a command line, makes its request and returns the text to print."""

from argparse import Namespace
from collections.abc import Sequence

from pyrules import api, games
from pyrules.cli import output, values
from pyrules.cli.parser import GENERAL, Parser
from pyrules.cli.values import fields_of, key, option
from pyrules.core import Game
from pyrules.core.errors import InputError, LimitError, unknown
from pyrules.core.forms.fields import Json
from pyrules.games.made import MOST_TEXT, reference

_SUMMARY = "A rules referee for tabletop role-playing games: verdicts, reasons and exact odds."
_ROLL = "Roll a formula such as 2d6+3. Quote it: a shell has its own uses for > ! and #."
_DICE = ("faces", "seed", "roll_rest")


def run(words: Sequence[str]) -> str:
    """Return what a command prints, or raise `InputError`."""
    # The first words name the game and the action. Only then are the other options known.
    options, rest = Parser().scan(words)
    first, second = ("" if word.startswith("--") else key(word) for word in [*rest, "", ""][:2])
    if "version" in options:
        from importlib.metadata import version  # Slower to import than a roll is to make.

        return f"pyrules {version('pyrules')}"
    if first == "roll":
        return _roll(_game(getattr(options, "game", games.PLAIN)), words)
    if first and second:
        return _command(_game(rest[0]), second, words)
    understood = int(bool(first)) + int("json" in options)
    if "help" not in options and len(words) > understood:
        raise InputError("action" if first else "game", "is required before the options.")
    if "json" in options:
        only = {"system": reference(_game(rest[0]))} if first else {}
        return output.as_json(_ask(op="describe", **only))
    if not first:
        menu = [(name, games.cover(name).summary) for name in games.names()]
        return Parser("GAME ACTION", _SUMMARY).help(output.columns([*menu, ("roll", _ROLL)]))
    game = _game(rest[0])
    parser = Parser(f"{game.name} ACTION", f"{game.title}: {game.summary}", game.rulings.fields)
    return parser.help(output.columns(list(_summaries(game).items())))


def _game(word: str) -> Game:
    """Return the game with this name, or the one in this `.toml` file."""
    if not word.lower().endswith(".toml"):
        return games.find(key(word))
    from pathlib import Path  # Only a game's file pays for this import.

    try:
        with Path(word).open(encoding="utf-8-sig") as file:
            text = file.read(MOST_TEXT + 1)
    except OSError as error:
        raise InputError(word, f"it cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(word, "it is not text in UTF-8.") from None
    if len(text) > MOST_TEXT:
        raise LimitError(word, f"the limit is {MOST_TEXT:,} characters.")
    return games.find({"text": text})


def _summaries(game: Game) -> dict[str, str]:
    """Return what each of a game's commands does."""
    summaries = {"rules": "Print the rules, or those with the words that follow."}
    if grid := game.grid:
        summaries["table"] = f"{grid.title}, by {grid.down} and {grid.across}, as CSV."
    return summaries | {action.key(): action.__doc__ or "" for action in game.actions}


def _roll(game: Game, words: Sequence[str]) -> str:
    parser = Parser("roll FORMULA", _ROLL, game.rulings.fields)
    options, rest, given = parser.parse(words)
    if "help" in options:
        return parser.help(*(output.columns(rule.table) for rule in game.rules.search()))
    text, rulings = " ".join(rest[1:]), values.read(parser.fields, given, None)
    if games.is_shorthand(text) and not game.grid:
        raise InputError("--game", "a shorthand with @ needs a game that has one.")
    file = getattr(options, "game", "")
    return _judge(options, file, "game", system=reference(game), text=text, rulings=rulings)


def _command(game: Game, name: str, words: Sequence[str]) -> str:
    summaries, grid = _summaries(game), game.grid
    if name not in summaries:
        raise unknown("action", name, summaries, f"an action in {game.title}")
    actions = {action.key(): action for action in game.actions}
    action = actions.get(name, grid.action if grid and name == "table" else None)
    own = fields_of(action) if action else {}
    fields = own | game.rulings.fields | own if action else {}
    short = f" [{grid.down}@{grid.across}]".upper() if grid and name == grid.action.key() else ""
    parser = Parser(f"{game.name} {name}{short}", summaries[name], fields)
    options, rest, given = parser.parse(words)
    if "help" in options:
        return parser.help()
    if not action:
        _allow(options, "the rules")
        answer = _ask(op="search", system=reference(game), query=" ".join(rest[2:]))
        return output.as_json(answer) if "json" in options else output.rules(answer)
    rulings = values.read(fields, values.settings(own, rest[2:], grid) + given, grid)
    inputs = {field: rulings.pop(field) for field in own if field in rulings}
    if name in actions:
        return _judge(
            options, rest[0], system=reference(game), action=name, inputs=inputs, rulings=rulings
        )
    _allow(options, "a table")
    answer = _ask(op="grid", system=reference(game), inputs=inputs, rulings=rulings)
    return output.as_json(answer) if "json" in options else output.table(answer)


def _judge(options: Namespace, file: str, *allowed: str, **request: object) -> str:
    """`file` is the game as it was typed, for the commands that take a choice."""
    if "odds" in options or ("advice" in options and not any(name in options for name in _DICE)):
        _allow(options, "--odds", "odds", "advice", *allowed)
        answer = _ask(op="odds", **request) if "odds" in options else {}
        answer |= _ask(op="advice", **request) if "advice" in options else {}
    else:
        _allow(options, "a roll", *_DICE, "advice", *allowed)
        if "faces" in options:
            request["typed_faces"] = " ".join(options.faces)
        if "seed" in options:
            request["seed"] = options.seed
        answer = _ask(op="resolve", roll_rest="roll_rest" in options, **request)
    if "json" in options:
        return output.as_json(answer)
    return output.roll(answer, "advice" in options, file)


def _allow(options: Namespace, command: str, *names: str) -> None:
    """Raise `InputError` for any general option but --json and `names`."""
    for name in GENERAL:
        if name in options and name not in (*names, "json"):
            raise InputError(option(name), f"does not go with {command}.")


def _ask(**request: object) -> Json:
    if "error" in (answer := api.handle(request)):
        raise InputError("", answer["error"]["message"])
    return answer
