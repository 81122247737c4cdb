"""Counts the ways in which the dice can fall, and puts each through `mechanics`."""

from fractions import Fraction
from functools import lru_cache

from pyrules.core import D6, IMPOSSIBLE, Odds, counting

from .mechanics import WORTH, Terms, is_complication

DIE = counting.die(WORTH.values())
_COMPLICATION = Fraction(sum(map(is_complication, D6)), len(D6))


@lru_cache(maxsize=64)  # The grid asks for the same scores at every DS.
def _scores(pool: int, dice: int, keep: int) -> counting.Tallies:
    """The `keep` best of `dice` dice, with the rest of the pool as 6s."""
    best = counting.highest(DIE, dice, keep)
    sixes = WORTH[6] * (pool - keep)
    return best.map(lambda score: score + sixes) if sixes else best


def odds_of(terms: Terms) -> Odds:
    """The odds with every 6 kept, and banked dice in place of the lowest dice."""
    if not (pool := terms.pool):
        return Odds({IMPOSSIBLE: {0: 1}})
    rolled = pool - terms.placeable
    odds = Odds.judged(_scores(pool, pool, rolled), terms.judge)
    odds.flags["complication"] = _COMPLICATION
    if terms.kind == "attack":
        # A chronicle 6 is worth what a banked die is, so it is one more die that is not rolled.
        scores = _scores(pool, pool - 1, max(rolled - 1, 0))
        hits = (n for s, n in scores.ways.items() if terms.is_critical(6, terms.judge(s)[0]))
        odds.flags["critical"] = Fraction(sum(hits), scores.total * len(D6))
    return odds
