"""Makes a `Game` from the text of its file."""

from functools import cache, partial
from weakref import WeakValueDictionary

from pyrules.core import Grid, InputError
from pyrules.games.made import MADE, DataGame, starter_text

from .actions import MadeRoll, action_of
from .contest import contest_of, oppose_of
from .definition import GameError
from .mechanics import Referee
from .moves import attack_of, move_of
from .program import Program
from .reading import read
from .rulebook import rulebook_of
from .sheet import samples_of, sheet_of

_in_use: WeakValueDictionary[str, type[MadeRoll]] = WeakValueDictionary()


def load(source: str) -> DataGame:
    """The game that `source` defines. Raises `GameError`, which has the line of the mistake.

    While a game is in use its text gives that very game, so its sheets fit each table that has it.
    """
    source = source.removeprefix("\ufeff").replace("\r\n", "\n")
    if not (roll := _in_use.get(source)):
        roll = _in_use[source] = _roll(source, MADE)
    return roll.game


@cache
def starter(name: str) -> DataGame:
    return _roll(starter_text(name), name).game


def _roll(source: str, name: str) -> type[MadeRoll]:
    """The game's roll, which holds the `game`."""
    try:
        definition = read(source)
        book, cited = rulebook_of(name, definition)
        roll = action_of(Referee(Program(definition), cited))
        sheet, move = sheet_of(roll), move_of(roll)
    except GameError:
        raise
    except InputError as error:
        raise GameError.of(error, source) from None
    grid = None
    if definition.grid:
        down, across = ((axis.input, range(axis.min, axis.max + 1)) for axis in definition.grid)
        grid = Grid(roll, *down, *across)
    title, summary, hue = definition.title, definition.summary, definition.hue
    contest = contest_of(roll, book)
    actions, moves = (roll, contest), (move, oppose_of(contest, move), attack_of(move))
    roll.game = DataGame(
        title,
        book,
        actions,
        summary,
        hue,
        grid=grid,
        sheet=sheet,
        moves=moves,
        samples=partial(samples_of, sheet),
        binding=definition.binding,
        counts_successes=definition.counts_successes,
    )
    roll.game.source = source
    return roll
