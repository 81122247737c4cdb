"""Results that endless explosions of any length can give have exact odds."""

from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

from pyrules import InputError
from pyrules.games.plain import Roll, completing
from pyrules.games.plain.odds import odds_of
from pyrules.games.plain.reach import Reach
from tests.games.test_plain_counter import BILLIONTH, deep, pick

TINY = Fraction(1, 10**25)  # A count that is only right to a billionth is off by far more.
ENDLESS = """d4! d6! 2d4! d4!p d5!!p d6!>=5 d4!1 d4ro1! d4!min2 3d4!dl1 2d4!dh1 2d5!2dl1 2d4!pdl1
d4!!min9 2d4!!max7
2d4!!kh1 3d4!!kh2 2d4!!kl1 3d4!!dh1dl1 3d6!t5 2d6!t5f1 2d6!1t5f1 (d2)d4! 2d4!k>1 d4 3
2d4!>=3dl1 2d5!>=4dh1 2d4!!k>2 (d3!)d2 (d3!)d3t2 (d3!-1)d3kh2 (d4!)d(d2+1)kl1"""
SHAPES = """A-B A-B+d4-1 2*A-B A-B-C 2*(A-B)+C abs(A-B) max(A-B,0) (A-B)/2 max(A,C)-B min(A,C)-B
{A,C}kh1-B if(d2=1,A,C)-B (A>B)+(C=B) {A-B,2}kl1 10-A min(A,B) if(d2=1,A,-B) dF*A {A,B,C}dh1dl1
{A,-B,2}kl2 {A,B}k>2 {A,B,3}kl2>2 min(A,4)**2 A%3 A%d3 (A-B)%-4 A%1.5 A/2-B A//-3+B round(A/4)-B
ceil(A/d2)-B A*d2-B abs(A-C)-B {A-B,C}k>2 d4%(A+9) if(A>B,C,0)"""


def assert_close(odds, chances):
    """`chances` has every pair of a verdict and a level, with no end gathered."""
    low, high, gathered = min(odds.by_level()), max(odds.by_level()), Counter()
    for (verdict, level), chance in chances.items():
        gathered[verdict, min(max(level, low), high)] += chance
    assert sum(odds.ways.values()) == odds.total
    assert min(odds.ways.values()) > 0
    for key in gathered.keys() | odds.ways.keys():
        assert abs(Fraction(odds.ways.get(key, 0), odds.total) - gathered[key]) < TINY, key


def highest_of(dice, sides):
    return icepool.Die({face: face**dice - (face - 1) ** dice for face in range(1, sides + 1)})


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
    # A d6! ends on a face from 1 to 5, and its 6s leave no remainder.
    assert Roll(formula="d6!%3").odds().levels == dict(enumerate(Fraction(n, 5) for n in (1, 2, 2)))
    # A total of 2 is one die that shows 2, or two that show 1.
    assert Roll(formula="(d6!)d6").odds().levels[2] == Fraction(1, 36) + Fraction(1, 216)
    assert Roll(formula="(d6!)d6!").odds().levels[2] == Fraction(1, 36) + Fraction(1, 216)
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
        ("d6!%3", lambda: deep(6) % 3),
        ("d6!/2-d4!", lambda: deep(6) // 2 - deep(4)),
        ("(d3!)d2", lambda: deep(3) @ icepool.d2),
        ("(d3!)d(d2)", lambda: icepool.d2.map(lambda sides: deep(3) @ icepool.d(sides))),
        ("(d4!)d3t3", lambda: deep(4, 45) @ icepool.Die([0, 0, 1])),
        ("(d4!)d3kh1", lambda: deep(4, 45).map(lambda dice: highest_of(dice, 3))),
        ("((d4!)%2)d3", lambda: (deep(4) % 2) @ icepool.d3),
        ("max(d8!,d6!)-d10!", lambda: icepool.highest(deep(8), deep(6)) - deep(10, 30)),
    ],
)
def test_odds_agree_with_icepool(formula, oracle):
    odds, die = Roll(formula=formula).odds(), oracle()
    assert not odds.cut_off
    assert_close(odds, {(None, level): die.probability(level) for level in die})


def generated(rng):
    formula = f"({pick(rng, SHAPES)}){pick(rng, '>=2 >B =C <=-B <B-C', 0.5)}"
    return "".join(f"({pick(rng, ENDLESS)})" if part in "ABC" else part for part in formula)


@pytest.mark.parametrize("seed", range(60))
def test_generated_formulas_agree_with_a_far_deeper_cut(seed, monkeypatch):
    rng = Random(seed)
    while not (roll := Roll(formula=generated(rng))).reach.exact or roll.effort() > 0.1:
        continue
    odds = roll.odds()
    monkeypatch.setattr(completing, "operation", lambda symbol, operands, cut, margin: cut)
    deeper = odds_of(roll.parsed.question, Reach(margin=300))
    assert_close(odds, {key: Fraction(n, deeper.total) for key, n in deeper.ways.items()})


@pytest.mark.parametrize(
    "formula",
    [
        *(f"({dice})-d6!" for dice in ENDLESS.split()),
        *(
            s.replace("A", "(d4!)").replace("B", "(d6!)").replace("C", "(d8!)")
            for s in SHAPES.split()
        ),
        "(d6!+2)>=d8!",
        "(10-d6!)<(5-d4!)",
        "6x (d6!)>(d4!)",
        "d6!**2",
        "(d6!-d4!)<-d8!",
        "max(d6!>=5,d8!)-d4!",
        "{d6!,d8!,d4!}kh2-d6!",
        "(d20!)d6kh3",
        "(d4!)d(d2)",
        "(d6!)d6!!t7",
        "(d20-10)/d6!",
        "2d6!%1000",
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
