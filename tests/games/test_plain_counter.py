"""The counter agrees with every roll put through the evaluator, for generated formulas."""

from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

from pyrules import InputError
from pyrules.core import Dice, LimitError, quiet
from pyrules.core.dice import TooFewFacesError
from pyrules.games.plain import Roll

BILLIONTH = Fraction(1, 10**9)
AGAIN = (
    "! !>=3 !2 !1 !! !!2 !p !!p !p<=2 xo xo>=2 ra2 ro1 ro>=2 rr1 rr2 ro1! rr1!! ro3xo u uo u>1 uo<3"
)
KEEP = "kh1 kl1 kh2 dl1 dh1 dh1dl1 kh2kl1 k>1 p2"
COUNT = "t2 t3f1 count<=1df3 count=2df=3 count>=4"
SHAPES = """A+B A-B A*B A/2+B A//2 A%3 A**2 -A abs(A-3) round(A/3) ceil(A/B) min(A,B) max(A,B,2)
if(A>2,B,1) (A>=B) {A,B}kh1 {A,B,2}dh1dl1 {A,B}>=3f<1 (A,B,3)kl2>2 {A,B}k>2 {2d2+d3}kh2+A
(abs(A))d2 (abs(A))d3kh2 B%(abs(A)+1)"""


def pick(rng, words, chance=1):
    return rng.choice(words.split()) if rng.random() < chance else ""


def dice(rng):
    chances = (AGAIN, 0.6), ("min2 max2 min5 max6", 0.15), (KEEP, 0.5), (COUNT, 0.3)
    modifiers = "".join(pick(rng, words, chance) for words, chance in chances)
    return f"{pick(rng, '1 2 2 3 (d2)')}d{pick(rng, '2 3 3 4 4 F (d2+2)')}{modifiers}"


def expression(rng, depth):
    if not depth:
        return pick(rng, "2 -3 1.5 d2 d3 d3!", 0.5) or dice(rng)
    parts = {"A": f"({expression(rng, rng.randrange(depth))})", "B": f"({expression(rng, 0)})"}
    return "".join(parts.get(letter, letter) for letter in pick(rng, SHAPES))


def enumerated(roll, most_rolls):
    """The chance of each judgement, from the shortest rolls up."""
    found, rolls = Counter(), [((), Fraction(1))]
    for faces, chance in rolls:
        source = Dice(faces)
        try:
            result = roll.play(source, quiet)
        except InputError:
            if len(source.faces) == len(faces):
                raise
        try:
            source.refuse_too_few()
            found[result.verdict, result.level] += chance
        except TooFewFacesError as short:
            if len(rolls) < most_rolls:
                rolls += [((*faces, face), chance / len(short.die)) for face in short.die]
    return found


def agrees(formula, most_rolls=250):
    """Whether all rolls were gone through. Fails if the odds cannot be those of the rolls."""
    try:
        roll = Roll(formula=formula)
        odds = roll.odds() if roll.effort() < 0.05 else None
    except InputError:
        odds = None
    if not odds:
        return False
    found, last = Counter(), max(odds.by_level())
    for (verdict, rolled), chance in enumerated(roll, most_rolls).items():
        level = max(rolled, min(odds.by_level())) if odds.open_below else rolled
        found[verdict, min(level, last) if odds.open_ended else level] += chance
    assert sum(odds.ways.values()) == odds.total, formula
    slack = BILLIONTH if odds.cut_off else 0
    for judgement, chance in found.items():
        assert chance <= Fraction(odds.ways.get(judgement, 0), odds.total) + slack, formula
    return sum(found.values()) > 0.9


def formula(rng, depth):
    goal = rng.choice(["", "", ">=4", "<d3", "=2"])
    return f"({expression(rng, depth)}){goal}" if depth else dice(rng)


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_odds_are_the_rolls_counted(depth):
    rng = Random(depth)
    assert sum(agrees(formula(rng, depth)) for _ in range(50)) > 8


def deep(sides, depth=60):
    return icepool.d(sides).explode(depth=depth)


@pytest.mark.parametrize(
    ("formula", "oracle"),
    [
        ("2d6!!kh1", lambda: deep(6).highest(2, 1)),
        ("2d6!!min3", lambda: 2 @ deep(6).clip(3, None)),
        ("3d6!!min9kh2", lambda: deep(6).clip(9, None).highest(3, 2)),
        ("2d6!!max8+d4!", lambda: 2 @ deep(6).clip(None, 8) + deep(4)),
        ("3d6!!max14kh2+d4!", lambda: deep(6).clip(None, 14).highest(3, 2) + deep(4)),
        ("d6!!max500", lambda: deep(6)),
        ("4d10!!kh2", lambda: deep(10, 35).highest(4, 2)),
        ("3d6!!kl1", lambda: deep(6).lowest(3, 1)),
        ("max(d8!, d6!)+1", lambda: icepool.highest(deep(8), deep(6)) + 1),
        ("{d8!, d6!}kh1", lambda: icepool.highest(deep(8), deep(6))),
        ("d6!*d4", lambda: deep(6) * icepool.d4),
        ("2d6!/2-d20", lambda: (2 @ deep(6)) // 2 - icepool.d20),
        ("2d6!>=5", lambda: 2 @ icepool.d6.explode([5, 6], depth=60)),
        ("d6!p", lambda: icepool.d6.map({6: 6 + (icepool.d6 - 1).explode(depth=60)})),
        ("(d4)d6!", lambda: icepool.d4 @ deep(6, 40)),
    ],
)
def test_endless_dice_are_exact_below_an_open_end(formula, oracle):
    odds, die = Roll(formula=formula).odds(), oracle()
    last, rest = odds.levels.popitem()
    assert odds.exact
    assert odds.levels == {level: die.probability(level) for level in odds.levels}
    assert rest == die.probability(">=", int(last.removesuffix("+"))) < BILLIONTH


@pytest.mark.parametrize(
    ("formula", "level", "chance"),
    [
        ("min(d6!, 8)", 8, Fraction(5, 36)),
        ("2d6>=8!!", 2, Fraction(5, 36) ** 2),
        ("(d6!>=200)*5", 5, Fraction(1, 6**33) * Fraction(5, 6)),
    ],
)
def test_endless_dice_with_few_results_are_exact(formula, level, chance):
    odds = Roll(formula=formula).odds()
    assert (odds.exact, odds.open_ended, odds.levels[level]) == (True, False, chance)


def test_a_far_target_has_its_exact_chance():
    odds = Roll(formula="d6!>=200").odds()
    assert (odds.exact, odds.chance()) == (True, Fraction(5, 6**34))


@pytest.mark.parametrize(
    "formula",
    [
        "100d100*100d100",
        "(d1000)d1000",
        "100d100!!kh50",
        "100d1000!>=2",
        "500d1000u",
        "50d20!pkh25",
        "{100d100,100d99,100d98,100d97}dl1",
        "(d1000/d999)*(d998/d997)",
    ],
)
def test_slow_odds_are_refused_before_the_work(formula):
    with pytest.raises(LimitError, match="about a second"):
        Roll(formula=formula).odds()


@pytest.mark.parametrize(
    ("formula", "faces", "level"),
    [
        ("3d5even", [2, 5, 4], 2),
        ("3d5 even + 1", [2, 5, 4], 3),
        ("3dFodd", [-1, 0, 1], 2),
        ("2d4ro1odd", [1, 3, 2], 1),
        ("2d5min2even", [1, 3], 1),
        ("3d4uodd", [1, 2, 3], 2),
        ("(d2)d(d2+2)even", [2, 1, 2, 3], 1),
        ("3d4ms>10", [1, 2, 4], -3),
        ("2*3d4kh2ms<=10", [1, 2, 4], 8),
        ("2d6ms7>=0", [3, 5], 1),
    ],
)
def test_even_odd_and_margins(formula, faces, level):
    assert Roll(formula=formula).resolve(faces).level == level
    assert agrees(formula, most_rolls=3000)


@pytest.mark.parametrize(
    "formula", ["4d6!even", "4d6xodd", "4d6oddkh2", "4d6k>2even", "{d6,d8}even"]
)
def test_even_and_odd_are_for_dice_that_are_all_kept(formula):
    with pytest.raises(InputError, match=r"all kept|is for dice"):
        Roll(formula=formula)
