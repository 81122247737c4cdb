"""Counts the ways in which the dice can fall, and puts each through `mechanics`."""

from collections import defaultdict

from pyrules.core import D10, SUCCESS, Odds, counting
from pyrules.core.odds.odds import Verdicts

from .mechanics import Terms


def odds_of(terms: Terms) -> Odds:
    """The odds of a roll on these terms."""
    good = sum(map(terms.succeeds, D10))
    bad = len(D10) - good
    by_verdict: Verdicts = defaultdict(dict)
    for hits, weight in counting.showing(good, bad, terms.dice).items():
        verdict, level = terms.judge(hits, 0)
        if verdict == SUCCESS:
            by_verdict[verdict][level] = weight
            continue
        # Only a roll that has not succeeded needs its 1s told apart from its other misses.
        misses = terms.dice - hits
        each = weight // bad**misses
        for ones, share in counting.showing(1, bad - 1, misses).items():
            verdict, level = terms.judge(hits, ones)
            levels = by_verdict[verdict]
            levels[level] = levels[level] + each * share if level in levels else each * share
    return Odds(by_verdict, len(D10) ** terms.dice)
