"""The odds of a formula are those of its rolls, for formulas that Hypothesis writes."""

from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pyrules import InputError
from pyrules.core import LimitError
from pyrules.core.dice import TooFewFacesError
from pyrules.games.plain import AmbiguousError, Roll

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
BILLIONTH = Fraction(1, 10**9)


@st.composite
def handfuls(draw, *, most_dice, sides, explodes):
    dice, die = draw(st.integers(1, most_dice)), draw(st.sampled_from(sides))
    keeps = [f"k{end}{n}" for end in "hl" for n in range(1, dice + 1)]
    keeps += [f"d{end}{n}" for end in "hl" for n in range(1, dice)]
    keep = draw(st.just("") | st.sampled_from(keeps))
    count = draw(st.just("") | st.sampled_from(["t2", "t3f1", "count<=1", "cs=1df>=3", "cs=2df=1"]))
    bang = "!" if explodes and draw(st.booleans()) else ""
    return f"{dice}d{die}{bang}{keep}{count}"


def formulas(most_terms, **shape):
    term = st.tuples(st.sampled_from("++-"), handfuls(**shape)).map("".join)
    terms = st.lists(term, min_size=1, max_size=most_terms).map("".join)
    return st.tuples(terms, st.sampled_from(["", "+2", "-5"])).map("".join)


def enumerated(roll, most_dice):
    """The chance of each level, over every roll that takes no more than `most_dice`."""
    levels, rolls = Counter(), [((), Fraction(1))]
    for faces, chance in rolls:
        try:
            levels[roll.resolve(faces).level] += chance
        except TooFewFacesError as short:
            if len(faces) + short.count <= most_dice:
                rolls += [((*faces, face), chance / len(short.die)) for face in short.die]
    return levels


@QUICK
@given(formulas(2, most_dice=3, sides=[1, 2, 3, "F"], explodes=False))
def test_odds_are_every_roll_counted(formula):
    roll = Roll(formula=formula)
    assert roll.odds().levels == enumerated(roll, 6)


@settings(QUICK, max_examples=40)
@given(formulas(1, most_dice=2, sides=[2, 3], explodes=True))
def test_exploding_odds_hold_every_roll_that_is_not_too_long(formula):
    roll = Roll(formula=formula)
    levels, found = roll.odds().levels, enumerated(roll, 10)
    assert sum(found.values()) > 0.98
    assert all(levels[level] >= chance for level, chance in found.items())
    assert sum(levels.values()) == 1


def deep(dice, sides, depth=70):
    return dice @ icepool.d(sides).explode(depth=depth)


@pytest.mark.parametrize(
    ("formula", "oracle"),
    [
        ("3d6!+2", lambda: deep(3, 6) + 2),
        ("d6!+d4!", lambda: deep(1, 6) + deep(1, 4)),
        ("d2!-3d20", lambda: deep(1, 2, 150) - 3 @ icepool.d20),
        ("2d4!+4d6kh3", lambda: deep(2, 4) + icepool.d6.highest(4, 3)),
    ],
)
def test_added_explosions_are_exact_below_an_open_end(formula, oracle):
    odds, die = Roll(formula=formula).odds(), oracle()
    last, rest = odds.levels.popitem()
    assert odds.exact
    assert odds.levels == {level: die.probability(level) for level in odds.levels}
    assert rest == die.probability(">=", int(last.removesuffix("+"))) < BILLIONTH


def test_subtracted_explosions_gather_the_rest_in_the_lowest_level():
    odds, die = Roll(formula="10-d6!").odds(), 10 - deep(1, 6)
    lowest = min(odds.levels)
    assert (odds.cut_off, odds.open_ended, odds.dump()["open_below"]) == (False, False, True)
    assert odds.dump()["exact"] is False  # The lowest key holds more than its own total.
    assert odds.levels.pop(lowest) == die.probability("<=", lowest) < BILLIONTH
    assert odds.levels == {level: die.probability(level) for level in odds.levels}


def test_a_difference_too_costly_to_be_exact_is_within_a_billionth_and_says_so():
    odds, die = Roll(formula="d6!*500-d4!").odds(), deep(1, 6) * 500 - deep(1, 4)
    assert "one in a billion" in odds.dump()["note"]
    assert sum(abs(odds.levels.get(n, 0) - die.probability(n)) for n in die) < BILLIONTH


def test_keeping_from_exploding_dice_has_a_highest_level():
    # Two dice keep a 6 unless neither shows one at the first throw.
    assert Roll(formula="2d6!kh1").odds().levels[6] == 1 - Fraction(5, 6) ** 2


@pytest.mark.parametrize(
    ("formula", "level", "chance"),
    [
        # A die's run shows no 6 in (4/6) / (1 − 1/6) of its rolls.
        ("2d6!>=5kh1", 6, 1 - Fraction(4, 5) ** 2),
        # A run ends on a face from 1 to 4, and only its last die can be a 1.
        ("3d6!>=5kl1", 1, 1 - Fraction(3, 4) ** 3),
        # Only a first die can be worth 6.
        ("2d6!p>=5kh1", 6, 1 - Fraction(5, 6) ** 2),
        # The 6 is dropped unless 1s, of any number, came before it.
        ("(1)d6!1dl1>=6", 1, Fraction(1, 6) * Fraction(1, 5)),
        # With too few dice to keep two, the one is kept.
        ("(1)d4!>=3kh2", 2, Fraction(1, 4)),
    ],
)
def test_what_is_kept_of_endless_explosions_is_exact(formula, level, chance):
    odds = Roll(formula=formula).odds()
    assert (odds.exact, odds.levels[level]) == (True, chance)


@pytest.mark.parametrize("dice", ["(2)d4!>=3", "(1)d4!p>=3", "(2)d3ro1!2", "(1)d3!p"])
@pytest.mark.parametrize("drops", ["dl1", "dh1", "dl1dh1"])
def test_dropping_from_endless_explosions_is_exact_below_an_open_end(dice, drops):
    roll = Roll(formula=dice + drops)
    odds, found = roll.odds(), enumerated(roll, 10 if "ro" in dice else 6)
    assert (odds.exact, odds.open_ended) == (True, True)
    # Each explosion adds 2 or more, so the lowest totals come only from rolls that short.
    lowest = [level for level in range(4) if found[level]]
    assert [odds.levels[level] for level in lowest] == [found[level] for level in lowest] != []


@pytest.mark.parametrize("formula", ["3d4uo>2", "3d3uo=1kh2", "4d3uo<3dl1"])
def test_some_faces_are_rerolled_once_if_they_repeat(formula):
    roll = Roll(formula=formula)
    assert roll.odds().levels == enumerated(roll, 8)


def test_some_faces_never_repeat():
    assert Roll(formula="4d6u>=5").resolve([2, 2, 5, 5, 5, 6]).level == 15
    # After a first 2 the second die must end on 1; after a first 1 it stands.
    assert Roll(formula="2d2u=2").odds().levels == {2: Fraction(1, 4), 3: Fraction(3, 4)}
    assert Roll(formula="3d6u>=10").resolve([1, 4, 5]).verdict == "success"


def test_words_after_a_formula_are_offered_as_a_comment():
    with pytest.raises(AmbiguousError, match="found 'fire'") as caught:
        Roll(formula="2d6 + 3 fire damage")
    [reading] = caught.value.readings
    assert Roll(formula=reading.formula).resolve([1, 2]).meaning == "fire damage"


@QUICK
@given(formulas(3, most_dice=12, sides=[2, 6, 10, 20], explodes=True), st.integers(0, 99))
def test_a_roll_has_a_chance_and_its_tray_adds_up(formula, seed):
    roll = Roll(formula=formula)
    outcome = roll.resolve(rng=Random(seed))
    worths = (-die.worth if "−" in die.group else die.worth for die in outcome.dice)
    if len({die.group for die in outcome.dice}) > 1:
        assert sum(worths) + {"+2": 2, "-5": -5}.get(formula[-2:], 0) == outcome.level
    assert roll.resolve(outcome.faces) == outcome
    assume(roll.is_quick())
    assert roll.odds().levels[outcome.level] > 0
    assert sum(roll.odds().levels.values()) == 1


@settings(QUICK, max_examples=400)
@given(st.text("0123456789ddd%Ff!khlcst<>=+-−≥ #²x", max_size=10) | st.text(max_size=5))
def test_any_text_is_rolled_or_refused(text):
    try:
        outcome, field = Roll(formula=text).resolve(rng=Random(0)), "formula"
    except InputError as error:
        outcome, field = None, error.field
    assert field == "formula"
    assert outcome is None or outcome.steps


@pytest.mark.parametrize("formula", ["1000d1000", "1000d1000!", "1000d100kh500", "d2!+999d1000"])
def test_slow_odds_are_refused_while_the_roll_works(formula):
    roll = Roll(formula=formula)
    with pytest.raises(LimitError, match="about a second"):
        roll.odds()
    outcome = roll.resolve(rng=Random(1))
    assert outcome.level >= 500
    assert not outcome.likelihood


def test_compounding_that_adds_nothing_lists_only_totals_that_can_come():
    assert all(Roll(formula="2d6!!p1kh1").odds().ways.values())
