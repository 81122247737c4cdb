"""Made games have exact odds where endless rolls are subtracted, compared or opposed."""

from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from pyrules.core import FAILURE, SUCCESS, TIE
from pyrules.games import custom
from pyrules.games.custom.actions import odds_of
from pyrules.games.custom.rewriting import rewritten
from pyrules.games.plain.evaluator import number
from pyrules.games.plain.language import parse
from pyrules.games.plain.names import Names
from pyrules.games.plain.parser import Vocabulary
from pyrules.games.plain.reach import Reach
from tests.games.test_plain_counter import deep, pick
from tests.games.test_plain_endless import TINY, assert_close

DICE = "d4! d6!+1 2d4! d4!p 10-d4! d4!+d3 2d4!!kh1 d4!-d5!"
LEVELS = "a-b a b 1 a+b b-a+2 a%3 max(a,b) a/2-b a+e-b if(e>1,a,0)-b a*e-b abs(a-b) 2*a a+a-b"
CONDITIONS = """a>b a=b a>=b+4 a-b<-2 a>=7 a=2_and_b=2 a>=6_or_b>=6 a%2=0 e=1 a+e>b a>b_and_e=2 b<=3
min(a,9)>b a>150 (a>4)+(b>4)=1"""


def roll_of(values, level, *conditions):
    lines = ['title = "Duel"', f'level = "{level}"', "[values]"]
    lines += [f'{name} = "{formula}"' for name, formula in values.items()]
    for place, condition in enumerate(conditions):
        lines += [f"[outcomes.o{place}]", f'title = "O{place}"', f'when = "{condition}"']
    lines += [f"[outcomes.o{len(conditions)}]", 'title = "Rest"', 'verdict = "failure"']
    return custom.load("\n".join(lines)).actions[0]()


def generated(rng):
    values = {"a": pick(rng, DICE), "b": pick(rng, DICE), "e": "d2"}
    conditions = [pick(rng, CONDITIONS).replace("_", " ") for _ in range(rng.randint(1, 3))]
    return values, pick(rng, LEVELS), *conditions


def assert_agrees_with_a_far_deeper_cut(roll):
    odds, deeper = roll.odds(), odds_of(roll.prepared._replace(reach=Reach(margin=160), joins={}))
    assert_close(odds, {key: Fraction(n, deeper.total) for key, n in deeper.ways.items()})
    assert all(abs(odds.outcomes[key] - chance) < TINY for key, chance in deeper.outcomes.items())


@pytest.mark.parametrize("level", ["a - b", "a", "b", "1", "max(a, b)"])
def test_two_endless_rolls_tie_one_time_in_seven(level):
    odds = roll_of({"a": "d6! + 1", "b": "d6! + 1"}, level, "a > b", "a = b").odds()
    assert not odds.cut_off
    assert list(odds.outcomes.values()) == [Fraction(3, 7), Fraction(1, 7), Fraction(3, 7)]


def test_a_roll_can_also_be_read_alone():
    # Both explode once in 36, and then neither is ahead of the other.
    odds = roll_of({"a": "d6!", "b": "d6!"}, "a - b", "a > 6 and b > 6", "a > b").odds()
    assert list(odds.outcomes.values())[:2] == [Fraction(1, 36), Fraction(35, 36) * Fraction(3, 7)]


@pytest.mark.parametrize(
    ("level", "condition", "chance"),
    [
        ("a + a", "a + b > b + c", Fraction(3, 7)),
        ("if(a > b, a, b)", "a = b", Fraction(1, 7)),
        ("if(a < b, 0, a - b)", "a > b", Fraction(3, 7)),
        # Of 216 throws, a is ahead of both in 55, goes on with one in 10, and with both in 1.
        ("a", "a > b and c < a", (55 + 10 * Fraction(3, 7)) / 215),
    ],
)
def test_an_endless_value_can_be_read_twice(level, condition, chance):
    odds = roll_of(dict.fromkeys("abc", "d6!"), level, condition).odds()
    assert (odds.cut_off, odds.chance()) == (False, chance)


def test_a_rewritten_formula_has_the_same_value():
    rng, changed = Random(0), 0
    for _ in range(300):
        sides = [pick(rng, "a b c 0 a+a a-b b-a+2 2*a a*-1 a/2 -(a-c) max(a,b)") for _ in range(3)]
        parts = {"X": sides[0], "Y": sides[1], "Z": sides[2]}
        shape = pick(rng, "X+Y-Z X?Y if(X?Y,X,Y) if(X?Y,Y,X) if(X?Y,X-Y,Z) X?Y&X?Z Y?X&X?Z X?Z&Y?Z")
        words = {"?": "> < >= <= =", "&": "_and_ _or_"}
        text = "".join(
            pick(rng, words[n]) if n in words else f"({parts[n]})" if n in parts else n
            for n in shape
        )
        old = parse(f"0 + ({text.replace('_', ' ')})", Vocabulary(Names("abc"))).total
        new = rewritten(old)
        changed += new != old
        for values in (
            dict(zip("abc", each, strict=True)) for each in product((-2, 1, 2), repeat=3)
        ):
            assert number(new, values) == number(old, values), text
    assert changed > 100


def test_a_remainder_of_an_endless_roll():
    odds = roll_of({"a": "d6!"}, "a", "a % 2 = 0").odds()
    assert (odds.exact, odds.chance()) == (True, Fraction(2, 5))


@pytest.mark.parametrize("seed", range(12))
def test_generated_games_agree_with_a_far_deeper_cut(seed):
    rng = Random(seed)
    while not (roll := roll_of(*generated(rng))).prepared.joins or roll.effort() > 0.03:
        continue
    assert_agrees_with_a_far_deeper_cut(roll)


def test_opposed_endless_rolls_agree_with_icepool():
    contest = custom.starter("wild").actions[1](first={"die": 8, "modifier": 1}, second={"die": 4})
    die = icepool.highest(deep(8, 30), deep(6, 35)) + 1 - icepool.highest(deep(4, 45), deep(6, 35))
    odds, verdicts = contest.odds(), (TIE, SUCCESS, FAILURE)
    assert (odds.cut_off, odds.open_ended, odds.open_below) == (False, True, True)
    assert_close(odds, {(verdicts[(n > 0) - (n < 0)], n): die.probability(n) for n in die})
    assert contest.is_quick()
