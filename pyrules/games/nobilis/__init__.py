"""Nobilis, second edition: miracles, and no dice."""

from pyrules.core import Game, Grid

from . import moves
from .actions import Conflict, Miracle, Wound, price_cell
from .rulebook import BOOK, Rulings
from .sheet import Character, Gain, Heal, Strike, samples

__all__ = [
    "GAME",
    "Character",
    "Conflict",
    "Gain",
    "Heal",
    "Miracle",
    "Rulings",
    "Strike",
    "Wound",
    "moves",
]

GAME = Game(
    title="Nobilis",
    summary="Miracles at a price, and no dice",
    hue=318,
    counts_successes=False,
    binding="garden",
    rules=BOOK,
    rulings=Rulings,
    actions=(Miracle, Conflict, Wound),
    grid=Grid(Miracle, "attribute", range(6), "level", range(10), "Price in MP", price_cell),
    sheet=Character,
    moves=(moves.Work, moves.Oppose, moves.Suffer),
    deeds=(Gain, Heal, Strike, moves.Defence),
    samples=samples,
)
