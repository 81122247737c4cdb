"""The deeds that can be done at a table."""

from pyrules.core import Deed, Game, InputError, turns
from pyrules.core.deeds import Afflict, Mark, MarkNew, Recover
from pyrules.core.game import named
from pyrules.core.moves import Waive
from pyrules.table.terms import FollowOn

COMMON_DEEDS = (Afflict, Recover, Mark, MarkNew, FollowOn, Waive, *turns.DEEDS)


def deed_called(game: Game, key: str) -> type[Deed]:
    """One of the game's own deeds, or else one that every table has."""
    deed: type[Deed] = named("deed", key, (*COMMON_DEEDS, *game.deeds))
    if deed in turns.DEEDS and game.tracker is not turns.GmOrder:
        cause = f"{game.title} has a turn order of its own, so use the game's deeds for that."
        raise InputError("", cause)
    return deed
