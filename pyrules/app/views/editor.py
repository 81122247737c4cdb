"""The editor of a game: its text, beside a sample roll and its odds."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import cast

from pyrules import games
from pyrules.app import game_draft
from pyrules.app.protocol import widgets
from pyrules.app.protocol.commands.making import (
    EditSample,
    OpenEditor,
    RollSample,
    ShareGame,
    StartTable,
    TypeGame,
    UseGame,
)
from pyrules.app.protocol.widgets import Group, Widget
from pyrules.app.seat import Seat
from pyrules.app.views import charts, tray
from pyrules.app.views.build import button, confirmation, fold, group, table, text
from pyrules.app.views.controls import Controls
from pyrules.core import InputError
from pyrules.core.game import BINDINGS
from pyrules.core.words import capital, percent
from pyrules.games.custom import GameError, Problem
from pyrules.games.custom.actions import MadeRoll
from pyrules.games.custom.checks import checking
from pyrules.games.custom.definition import line_of
from pyrules.games.made import DataGame, starter_text

BARS = 14
TRIES_AT_ONCE = 20
SLOWEST_ODDS = 0.1  # Seconds. They are counted again after each pause in typing.
PARTS = (
    ("Part", "What it holds"),
    ("title, summary, hue", "The name, a line about it, and its colour from 0 to 360"),
    ("binding", f"Its look: {', '.join(BINDINGS)}"),
    ("level", "A formula for how well the roll went"),
    ("[traits]", "Lists of names on a sheet, each with min, max and default"),
    ("[counters]", "What is spent or marked: max, default, refills"),
    ("[inputs]", "What is set before a roll: min, max, default; and traits, counter or options"),
    ("[values]", "Formulas, from the top down: 2d6 + stat, (pool)d6>=5, count(dice = 6)"),
    ("[outcomes.KEY]", "title, when, meaning, verdict. The first that fits is the result"),
    ("[choices]", "After a roll: title, after, pay, cost, reroll, times, misses_of, most"),
    ("[rules.KEY]", "title, says, and cited_by: whose steps cite it"),
)


class Check:
    """Finds a game's problems a few tries at a time, so that typing never waits for long."""

    def __init__(self, game: DataGame) -> None:
        self._steps: Iterator[list[Problem] | None] = checking(game)
        self._found: list[Problem] | None = None
        self._begun = False

    def advance(self) -> list[Problem] | None:
        """The problems, or None while there is more to try."""
        if self._begun and self._found is None:
            *_, self._found = islice(self._steps, TRIES_AT_ONCE)
        self._begun = True
        return self._found


def page(seat: Seat) -> Widget:
    source = game_draft.text_of(seat)
    game = seat.memo("made game", source, lambda: _loaded(seat))
    if isinstance(game, GameError):
        marked, messages = [game.line], [text(game.in_words(), "problem")]
        shown = [text("The sample roll and its odds come back once that is mended.", "hint")]
        beside = group("stack", shown)
    else:
        marked, messages = _checked(seat, game)
        key = game, game_draft.draft_of(seat)
        beside = seat.memo("sample", key, lambda: _sample(seat, game))
    box = widgets.Code(
        type="code", label="The game's text", value=source, marked=marked, send=TypeGame().sent()
    )
    writing: list[Widget | None] = [
        _start_buttons(seat, source),
        box,
        group("findings", messages),
        _use_buttons(seat, game if isinstance(game, DataGame) else None),
        fold("What a game can have", [table(PARTS, "The parts of a game's text")]),
    ]
    return group("editor", [group("stack", writing, "Make a game"), beside])


def _loaded(seat: Seat) -> DataGame | GameError:
    try:
        return game_draft.game_of(seat)
    except GameError as error:
        return error


def _checked(seat: Seat, game: DataGame) -> tuple[list[int], list[widgets.Text | None]]:
    """The lines that have a problem, and what to say of them."""
    found = seat.memo("game check", game, lambda: Check(game)).advance()
    if found is None:
        seat.searching = True
        return [], [text("Checking the outcomes…", "hint")]
    lines = [line_of(problem.field, game.source) for problem in found]
    messages = [
        text(f"Line {n}. {each.text}", "warning") for n, each in zip(lines, found, strict=True)
    ]
    return lines, messages or [
        text("Every outcome can happen, and every roll tried fits one.", "hint")
    ]


def _start_buttons(seat: Seat, source: str) -> Group:
    game = seat.table.game
    starts = {name: (games.cover(name).title, starter_text(name)) for name in _starters()}
    if isinstance(game, DataGame) and game.name not in starts:
        starts = {"table": (f"This table's {game.title}", game.source)} | starts
    is_unedited = not source.strip() or any(source == known for _, known in starts.values())
    buttons = []
    for start, (title, known) in starts.items():
        command, question = OpenEditor(base=start), "What you have typed here will be lost."
        asks = confirmation(f"Start from {title}?", question, "Start again", command)
        buttons.append(button(title, command if is_unedited else asks, pressed=source == known))
    return group("chips", buttons, "Start from")


def _starters() -> list[str]:
    return list(filter(games.is_starter, games.STARTERS))


def _use_buttons(seat: Seat, game: DataGame | None) -> Group:
    """The buttons stay in place while the text has a mistake, but do nothing."""
    own, use = seat.table.game, None
    if isinstance(own, DataGame):
        differs = game and game.source != own.source
        use = button("Use it at this table", UseGame() if differs else None)
    start = button("Start a table with it", StartTable() if game else None, "primary")
    return group("row", [start, use, button("Share", ShareGame() if game else None)])


def _sample(seat: Seat, game: DataGame) -> Group:
    kind, values = game.actions[0], game_draft.sample_inputs(seat, game)
    controls = Controls(EditSample(path=[]), live=True).fields(kind, values, [])
    for control in controls:
        if control:
            # A label opens a rule of the table's game, which this one is not.
            cast("widgets.ControlParts", control).pop("rule", None)
    try:
        roll = cast("MadeRoll", kind.load(values))
        result, odds = _result(roll, Random(game_draft.draft_of(seat).seed)), _odds(roll)
    except InputError as error:  # A number that is half typed.
        result, odds = [text(error.in_words(), "problem")], []
    again = button("Roll again", RollSample(), "small", repeats=True)
    sample = group("card sample", [*result, again], "A sample roll")
    return group("stack", [group("card", [group("fields", controls), *odds], "The odds"), sample])


def _result(roll: MadeRoll, rng: Random) -> list[Widget | None]:
    try:
        outcome = roll.resolve(rng=rng)
    except InputError as error:
        return [text(capital(error.cause), "problem")]
    pools = tray.pools([die.dump() for die in outcome.dice])
    return [
        widgets.Dice(type="dice", pools=pools) if pools else None,
        text(f"{outcome.title}. {outcome.meaning}".strip(), f"answer tone-{outcome.verdict}"),
        group("worked", (text(step.text) for step in outcome.steps)),
    ]


def _odds(roll: MadeRoll) -> list[Widget | None]:
    try:
        if roll.effort() > SLOWEST_ODDS:
            return [text("These odds are too slow to count while you type.", "hint")]
        odds = roll.odds()
    except InputError as error:
        return [text(capital(error.cause), "problem")]
    outcomes = roll.definition.outcomes.items()
    chances = (f"{each.title} {percent(odds.outcomes[key])}" for key, each in outcomes)
    return [charts.chart({"Level": odds}, BARS), group("outcomes", map(text, chances))]
