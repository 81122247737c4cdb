"""What every game shares. These names are all that a game needs to import."""

from pyrules.core.action import MOST_DICE, MOST_DIFFICULTY, MOST_ROLLS, Action, Outcome
from pyrules.core.deeds import Button, Deed, PersonalDeed
from pyrules.core.dice import D6, D10, Dice
from pyrules.core.errors import ForbiddenError, InputError, LimitError
from pyrules.core.forms.fields import flag, number, one_of, person, several, text
from pyrules.core.forms.form import Form, house, part, same
from pyrules.core.forms.rows import Named, rows
from pyrules.core.game import Game
from pyrules.core.grid import Grid
from pyrules.core.moves import Move
from pyrules.core.odds import counting
from pyrules.core.odds.odds import BOTCH, FAILURE, IMPOSSIBLE, SUCCESS, TIE, Judgement, Odds
from pyrules.core.result import Advice, Cell, Choice, Die, Option, Prompt, Result, Tip, Track
from pyrules.core.rules import Rule, Rulebook, Say, Step, quiet
from pyrules.core.scene import Scene
from pyrules.core.sheet import Sheet
from pyrules.core.turns import Place, Tracker

__all__ = [
    "BOTCH", "D6", "D10", "FAILURE", "IMPOSSIBLE", "MOST_DICE", "MOST_DIFFICULTY", "MOST_ROLLS",
    "SUCCESS", "TIE", "Action", "Advice", "Button", "Cell", "Choice", "Deed", "Dice", "Die",
    "ForbiddenError", "Form", "Game", "Grid", "InputError", "Judgement", "LimitError", "Move",
    "Named", "Odds", "Option", "Outcome", "PersonalDeed", "Place", "Prompt", "Result", "Rule",
    "Rulebook", "Say", "Scene", "Sheet", "Step", "Tip", "Track", "Tracker", "counting", "flag",
    "house", "number", "one_of", "part", "person", "quiet", "rows", "same", "several", "text",
]  # fmt: skip
