"""Counts the ways in which the dice can fall, and puts each through `mechanics`."""

from pyrules.core import D10, SUCCESS, Odds, counting
from pyrules.core.odds.odds import Verdicts
from pyrules.core.odds.polynomials import add_to

from .mechanics import Terms


def odds_of(terms: Terms) -> Odds:
    """The odds of a roll on these terms."""
    dice, good = terms.dice, len(terms.good_faces)
    bad = len(D10) - good
    successes: dict[int | None, int] = {}
    by_ones = counting.showing(1, bad - 1, dice)  # Only a roll that fails needs its 1s counted.
    for hits, weight in counting.showing(good, bad, dice).items():
        verdict, level = terms.judge(hits, 0)
        if verdict == SUCCESS:
            successes[level] = weight
        elif hits:
            misses = dice - hits
            add_to(by_ones, counting.showing(1, bad - 1, misses), weight // bad**misses, 0)
    by_verdict: Verdicts = {SUCCESS: successes}
    for ones, weight in by_ones.items():
        verdict, level = terms.judge(0, ones)
        if verdict in by_verdict:
            by_verdict[verdict][level] = weight
        else:
            by_verdict[verdict] = {level: weight}
    return Odds(by_verdict, len(D10) ** dice)
