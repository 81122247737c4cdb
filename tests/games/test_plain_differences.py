"""Endless explosions that are subtracted or compared have exact odds."""

from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

from pyrules import InputError
from pyrules.games.plain import Roll
from pyrules.games.plain.odds import odds_of
from pyrules.games.plain.reach import Reach
from tests.games.test_plain_counter import BILLIONTH, deep, pick

TINY = Fraction(1, 10**25)  # A count that is only right to a billionth is off by far more.
ENDLESS = """d4! d6! 2d4! d4!p d5!!p d6!>=5 d4!1 d4ro1! d4!min2 3d4!dl1 2d4!dh1 2d5!2dl1 2d4!pdl1
2d4!!kh1 3d4!!kh2 2d4!!kl1 3d4!!dh1dl1 3d6!t5 2d6!t5f1 2d6!1t5f1 (d2)d4! 2d4!k>1 d4 3"""
SHAPES = """A-B A-B+d4-1 2*A-B A-B-C 2*(A-B)+C abs(A-B) max(A-B,0) (A-B)/2 max(A,C)-B min(A,C)-B
{A,C}kh1-B if(d2=1,A,C)-B (A>B)+(C=B) {A-B,2}kl1 10-A min(A,B) if(d2=1,A,-B) dF*A {A,B,C}dh1dl1
{A,-B,2}kl2 {A,B}k>2 {A,B,3}kl2>2 min(A,4)**2"""


def assert_close(odds, chances):
    """`chances` has every pair of a verdict and a level, with no end gathered."""
    low, high, gathered = min(odds.by_level()), max(odds.by_level()), Counter()
    for (verdict, level), chance in chances.items():
        gathered[verdict, min(max(level, low), high)] += chance
    assert sum(odds.ways.values()) == odds.total
    assert min(odds.ways.values()) > 0
    for key in gathered.keys() | odds.ways.keys():
        assert abs(Fraction(odds.ways.get(key, 0), odds.total) - gathered[key]) < TINY, key


def test_geometric_series_summed_by_hand():
    # A d6! shows 6k + r, for r up to 5, once in 6^(k+1). So two tie 5 × (1/36 + 1/36² + ...).
    odds = Roll(formula="d6!-d6!").odds()
    assert (odds.cut_off, odds.levels[0], odds.levels[-6]) == (
        False,
        Fraction(1, 7),
        Fraction(1, 42),
    )
    assert odds.levels[min(odds.by_level())] == odds.levels[f"{max(odds.by_level())}+"] < BILLIONTH
    assert Roll(formula="(d6!)>(d6!)").odds().chance() == Fraction(3, 7)
    assert Roll(formula="(d6!-d6!)=600").odds().chance() == Fraction(1, 7 * 6**100)


@pytest.mark.parametrize(
    ("formula", "oracle"),
    [
        ("d6!-d4!", lambda: deep(6) - deep(4)),
        ("2d6!-d6!+1", lambda: 2 @ deep(6, 40) - deep(6, 40) + 1),
        ("d6!>=5-d8!", lambda: icepool.d6.explode([5, 6], depth=60) - deep(8, 30)),
        (
            "min(3d4!!kh2,3d4!!kh2)-d4!",
            lambda: deep(4, 25).highest(3, 2).lowest(2, 1) - deep(4, 45),
        ),
        ("max(d8!,d6!)-d10!", lambda: icepool.highest(deep(8), deep(6)) - deep(10, 30)),
    ],
)
def test_differences_agree_with_icepool(formula, oracle):
    odds, die = Roll(formula=formula).odds(), oracle()
    assert (odds.cut_off, odds.open_ended, odds.open_below) == (False, True, True)
    assert_close(odds, {(None, level): die.probability(level) for level in die})


def generated(rng):
    formula = f"({pick(rng, SHAPES)}){pick(rng, '>=2 >B =C <=-B <B-C', 0.5)}"
    return "".join(f"({pick(rng, ENDLESS)})" if part in "ABC" else part for part in formula)


@pytest.mark.parametrize("seed", range(40))
def test_generated_formulas_agree_with_a_far_deeper_cut(seed):
    rng = Random(seed)
    while not (roll := Roll(formula=generated(rng))).reach.exact or roll.effort() > 0.1:
        continue
    deeper = odds_of(roll.parsed.question, Reach(margin=300))
    assert_close(roll.odds(), {key: Fraction(n, deeper.total) for key, n in deeper.ways.items()})


@pytest.mark.parametrize(
    "formula",
    [
        *(f"({dice})-d6!" for dice in ENDLESS.split()),
        *(
            s.replace("A", "d4!").replace("B", "(d6!)").replace("C", "(d8!)")
            for s in SHAPES.split()
            if "A>" not in s
        ),
        "(d6!+2)>=d8!",
        "(10-d6!)<(5-d4!)",
        "6x (d6!)>(d4!)",
        "d6!**2",
    ],
)
def test_these_kinds_are_exact(formula):
    assert not Roll(formula=formula).odds().cut_off


def test_exploding_on_successes_and_failures_can_be_irrational():
    # The count is a walk that stops two times in three. It ends on 0 with the chance 1/√2.
    odds = Roll(formula="1d6!>=5count=6df=5").odds()
    assert odds.cut_off
    assert abs(odds.levels[0] - 2**-0.5) < BILLIONTH


def test_a_costly_difference_is_refused_before_the_work():
    with pytest.raises(InputError, match="about a second"):
        Roll(formula="400d100!-400d99!").odds()
