"""Storyteller: pools of d10s, in its Mythos variant."""

from pyrules.core import Game, Grid

from . import blow, deeds, moves
from .actions import Contest, Initiative, Opponent, Split, Teamwork, Test
from .rulebook import BOOK, Rulings
from .sheet import Ability, Character, samples

__all__ = [
    "GAME", "Ability", "Character", "Contest", "Initiative", "Opponent", "Rulings", "Split",
    "Teamwork", "Test", "blow", "deeds", "moves",
]  # fmt: skip

GAME = Game(
    title="Storyteller",
    summary="Pools of d10s, where 1s take successes away",
    hue=20,
    binding="gothic",
    rules=BOOK,
    rulings=Rulings,
    actions=(Test, Contest, Teamwork, Split, Initiative),
    grid=Grid(Test, "pool", range(1, 21), "difficulty", range(2, 11), column=Test.column),
    sheet=Character,
    moves=(moves.Roll, blow.Attack, moves.Oppose, moves.Cooperate, moves.Divide, moves.Join),
    deeds=(*deeds.DEEDS, *blow.DEEDS),
    tracker=deeds.Fight,
    samples=samples,
)
