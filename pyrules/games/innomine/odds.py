"""Counts the ways in which the dice can fall, and puts each through `mechanics`."""

from pyrules.core import D10, SUCCESS, Judgement, Odds, counting

from .mechanics import Terms


def odds_of(terms: Terms) -> Odds:
    """The odds of a roll on these terms."""
    good = sum(map(terms.succeeds, D10))
    bad = len(D10) - good
    ways: dict[Judgement, int] = {}
    for hits, weight in counting.showing(good, bad, terms.dice).items():
        judgement = terms.judge(hits, 0)
        if judgement[0] == SUCCESS:
            ways[judgement] = weight
            continue
        # Only a roll that has not succeeded needs its 1s told apart from its other misses.
        misses = terms.dice - hits
        each = weight // bad**misses
        for ones, share in counting.showing(1, bad - 1, misses).items():
            judgement = terms.judge(hits, ones)
            ways[judgement] = ways.get(judgement, 0) + each * share
    return Odds.of(ways, len(D10) ** terms.dice)
