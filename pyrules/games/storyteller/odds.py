"""Counts the ways in which the dice can fall, and puts each through `mechanics`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import log2, prod

from pyrules.core import D10, FAILURE, IMPOSSIBLE, SUCCESS, Judgement, Odds, counting
from pyrules.core.grid import pool_chances
from pyrules.core.odds import polynomials
from pyrules.core.odds.counting import Tallies

from . import mechanics
from .mechanics import Attempt
from .rulebook import Rulings


def of_test(attempt: Attempt, rarest: int = counting.RAREST) -> Odds:
    """With endless rerolls, levels that come under once in `rarest` are counted together."""
    if not attempt.possible:
        return Odds({IMPOSSIBLE: {0: 1}})
    if not attempt.specialty:
        nets = counting.pool(counting.die(attempt.worths()), attempt.pool)
    elif attempt.endless:
        first, again = attempt.worths(), attempt.worths(rerolled=True)
        nets = counting.endless(first, again, attempt.pool, attempt.over, rarest)
    else:
        nets = counting.pool(_one_die(attempt), attempt.pool)
    odds = Odds.judged(nets, attempt.judging())
    return _without_successes(attempt, odds) if attempt.rulings.botch == "no_successes" else odds


def _without_successes(attempt: Attempt, odds: Odds) -> Odds:
    """`odds`, with the throws that show only 1s and misses judged again."""
    worths, ways = attempt.worths(), Counter(odds.ways)
    scale = odds.total // len(D10) ** attempt.pool  # Such a throw has no rerolls.
    usual, without = attempt.judging(), attempt.judging(any_success=False)
    for ones, weight in counting.showing(worths.count(-1), worths.count(0), attempt.pool).items():
        ways[usual(-ones)] -= weight * scale
        ways[without(-ones)] += weight * scale
    return Odds.of(+ways, odds.total, odds.open_ended)


def _one_die(attempt: Attempt) -> Tallies:
    """A die with its one reroll, if it can have one."""
    if not attempt.rerolls:
        return counting.die(attempt.worths())
    *stops, ten = attempt.worths()
    return counting.die(stops * len(D10) + [ten + more for more in attempt.worths(rerolled=True)])


def by_pool(attempt: Attempt, pools: range) -> list[Fraction]:
    """The chance of success with each of `pools`."""
    if not attempt.endless:
        return pool_chances(_one_die(attempt), attempt.judging(), pools)
    return [of_test(attempt._replace(pool=pool), rarest=1).chance() for pool in pools]


def of_contest(attack: Odds, defence: Odds) -> Odds:
    against = counting.regrouped(defence.by_level(), lambda level: -mechanics.in_contest(level))
    sides: dict[bool, dict[int, int]] = {False: {}, True: {}}
    for level, weight in attack.by_level().items():
        side, counted = sides[level < 0], mechanics.in_contest(level)
        side[counted] = side.get(counted, 0) + weight
    ways: dict[Judgement, int] = {
        mechanics.judge_contest(margin, attacker_botched=botched): weight
        for botched, side in sides.items()
        for margin, weight in polynomials.times(side, against).items()
    }
    exact = not (attack.open_ended or defence.open_ended)
    return Odds.of(ways, attack.total * defence.total, attack.open_ended, exact)


def of_blow(attack: Odds, weapon: int, soak: int) -> Tallies:
    """The damage less the soak. The levels of `attack` are its margins."""
    pools: Counter[int] = Counter()
    for (verdict, margin), weight in attack.ways.items():
        pools[mechanics.damage_dice(weapon, margin or 0) if verdict == SUCCESS else 0] += weight
    whole = len(D10) ** max(pools)
    damage: Counter[int] = Counter()
    for pool, weight in pools.items():
        hits = _unbotched(pool)
        scale = weight * (whole // hits.total)
        damage.update({level: ways * scale for level, ways in hits.ways.items()})
    soaked = _unbotched(soak)
    left = polynomials.times(dict(damage), {-level: ways for level, ways in soaked.ways.items()})
    exact = attack.exact and not attack.open_ended
    return Tallies(left, attack.total * whole * soaked.total, exact=exact)


def of_wound(blow: Tallies, most: int) -> Odds:
    """The levels that a blow marks, up to `most`."""

    def judge(unsoaked: int) -> Judgement:
        levels = min(max(unsoaked, 0), most)
        return SUCCESS if levels else FAILURE, levels

    return Odds.judged(blow, judge)


@cache
def _unbotched(pool: int) -> Tallies:
    """The successes of a damage or soak roll."""
    return of_test(Attempt(pool, mechanics.AVERAGE, Rulings(), kind="damage")).tallies()


def of_team(members: Iterable[Odds], rulings: Rulings) -> Odds:
    each = [odds.tallies().map(lambda level: mechanics.in_team(level, rulings)) for odds in members]
    return Odds.judged(counting.summed(each), mechanics.judge_team)


def of_split(parts: Sequence[Odds]) -> Odds:
    odds = Odds({})
    odds.parts = tuple(parts)
    odds.flags["all succeed"] = prod((part.chance() for part in parts), start=Fraction(1))
    return odds


def effort_of_team(members: Sequence[Attempt], rulings: Rulings) -> float:
    sizes = [_size(each, botches=mechanics.in_team(-1, rulings) < 0) for each in members]
    return counting.effort_of_sum(sizes, open_ended=any(each.endless for each in members))


def _size(attempt: Attempt, *, botches: bool) -> polynomials.Size:
    """The size of the count of a roll's levels, with or without those below zero."""
    levels, throws = attempt.pool * (1 + botches), attempt.pool
    if attempt.endless:
        levels += 12  # The run of 10s that comes once in a billion.
        throws = 3 * throws + counting.most_rerolls(len(D10), attempt.pool)
    elif attempt.specialty:
        levels, throws = levels + attempt.pool, throws if attempt.doubles else 2 * throws
    return polynomials.Size(levels + 1, throws * log2(len(D10)))
