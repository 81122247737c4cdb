"""Armournaut: pools of d6s, with a chronicle die and 6s to Boost or Bank."""

from pyrules.core import Game, Grid
from pyrules.core.deeds import Recover

from . import moves
from .actions import Contest, Test
from .mechanics import SCALE
from .rulebook import BOOK, Reputation, Rulings, Settings
from .sheet import (
    Afflict,
    Alight,
    Board,
    Character,
    Complicate,
    Condition,
    Destroy,
    Gear,
    Skill,
    samples,
)

__all__ = [
    "GAME", "Afflict", "Alight", "Board", "Character", "Complicate", "Condition", "Contest",
    "Destroy", "Gear", "Recover", "Reputation", "Rulings", "Settings", "Skill", "Test", "moves",
]  # fmt: skip

GAME = Game(
    title="Armournaut",
    summary="Pools of d6s, with 6s to Boost or Bank",
    hue=205,
    binding="steel",
    rules=BOOK,
    rulings=Rulings,
    actions=(Test, Contest),
    grid=Grid(Test, "pool", range(1, 21), "ds", SCALE, column=Test.column),
    sheet=Character,
    moves=(moves.Roll, moves.Attack, moves.Oppose),
    deeds=(Afflict, Destroy, Complicate, Board, Alight),
    settings=Settings,
    samples=samples,
)
