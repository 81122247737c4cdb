"""In Nomine: pools of d10s, by the d10 house rules."""

from pyrules.core import Game, Grid

from . import attack, moves
from .actions import Contest, Test
from .rulebook import BOOK, Rulings
from .sheet import Character, Regain, Skill, samples

__all__ = ["GAME", "Character", "Contest", "Regain", "Rulings", "Skill", "Test", "attack", "moves"]

GAME = Game(
    title="In Nomine",
    summary="Pools of d10s, where skill lowers the target",
    hue=258,
    binding="gilt",
    rules=BOOK,
    rulings=Rulings,
    actions=(Test, Contest),
    grid=Grid(Test, "attribute", range(1, 21), "difficulty", range(4, 15), column=Test.column),
    sheet=Character,
    moves=(moves.Roll, attack.Attack, moves.Resonate, moves.Oppose),
    deeds=(Regain, attack.Defence),
    samples=samples,
)
