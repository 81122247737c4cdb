"""What every game shares. These names are all that a game needs to import."""

from pyrules.core.action import MOST_DICE, MOST_DIFFICULTY, MOST_ROLLS, Action, Option
from pyrules.core.dice import D6, D10, Dice
from pyrules.core.errors import ForbiddenError, InputError, LimitError
from pyrules.core.fields import flag, house, number, one_of, part, person, same, several, text
from pyrules.core.form import Form
from pyrules.core.game import Game
from pyrules.core.grid import Grid
from pyrules.core.odds import BOTCH, FAILURE, IMPOSSIBLE, SUCCESS, TIE, Judgement, Odds
from pyrules.core.outcome import Advice, Cell, Choice, Die, Outcome, Result, Tip, Track
from pyrules.core.rules import Rule, Rulebook, Say, Step, quiet
from pyrules.core.sheet import Button, Deed, Move, Named, Place, Scene, Sheet, Tracker

__all__ = [
    "BOTCH", "D6", "D10", "FAILURE", "IMPOSSIBLE", "MOST_DICE", "MOST_DIFFICULTY", "MOST_ROLLS",
    "SUCCESS", "TIE", "Action", "Advice", "Button", "Cell", "Choice", "Deed", "Dice", "Die",
    "ForbiddenError", "Form", "Game", "Grid", "InputError", "Judgement", "LimitError", "Move",
    "Named", "Odds", "Option", "Outcome", "Place", "Result", "Rule", "Rulebook", "Say", "Scene",
    "Sheet", "Step", "Tip", "Track", "Tracker", "flag", "house", "number", "one_of", "part",
    "person", "quiet", "same", "several", "text",
]  # fmt: skip
