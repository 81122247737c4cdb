"""The fast counts agree with going through every roll, and with icepool where that is too many."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.core import FAILURE, SUCCESS, counting
from pyrules.core.grid import pool_chances
from pyrules.core.odds import polynomials

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
WORTHS = st.lists(st.integers(-3, 4), min_size=1, max_size=5)


def chances(tallies):
    assert sum(tallies.ways.values()) == tallies.total
    return {tally: Fraction(ways, tallies.total) for tally, ways in tallies.ways.items()}


def icepool_chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@QUICK
@given(WORTHS, st.integers(0, 4))
def test_a_pool_counts_every_roll(worths, dice):
    every = Counter(map(sum, product(worths, repeat=dice)))
    assert counting.pool(counting.die(worths), dice) == (every, every.total(), False, True)


@pytest.mark.parametrize(
    ("worths", "dice"),
    [
        (range(1, 7), 60),
        (range(1, 31), 12),
        ([-1, 0, 0, 1], 90),
        ([0, 2, 2, 6, 7], 40),
        ([3, 3], 7000),
    ],
)
def test_a_large_pool_agrees_with_icepool(worths, dice):
    die = icepool.Die(worths).simplify()
    expected = icepool_chances(dice @ die) if len(die) > 1 else {worths[0] * dice: 1}
    assert chances(counting.pool(counting.die(worths), dice)) == expected


@QUICK
@given(
    WORTHS | st.sampled_from([range(1, 6), range(4, 0, -1), range(-1, 2), range(1, 2)]), st.data()
)
def test_the_best_dice_count_every_roll(worths, data):
    dice = data.draw(st.integers(1, 5))
    keep = data.draw(st.integers(0, dice))
    rolls = product(range(len(worths)), repeat=dice)
    every = Counter(sum(worths[rank] for rank in sorted(roll)[dice - keep :]) for roll in rolls)
    assert counting.ranked(worths, dice, keep).ways == every


@pytest.mark.parametrize("worths", [range(1, 9), [2, 0, 0, 1, 0, 1]])
def test_the_highest_of_many_agree_with_icepool(worths):
    expected = icepool_chances(icepool.Die(worths).highest(25, 9))
    assert chances(counting.highest(counting.die(worths), 25, 9)) == expected


def test_showing_counts_every_roll():
    every = Counter(sum(face < 3 for face in roll) for roll in product(range(10), repeat=3))
    assert counting.showing(3, 7, 3) == every
    assert counting.showing(2, 0, 3) == {3: 8}
    assert counting.showing(0, 2, 3) == {0: 8}


@pytest.mark.parametrize(("first", "second"), [(2, 3), (30, 30), (200, 1)])
def test_adding_two_pools_is_one_larger_pool(first, second):
    die = counting.die([-2, 0, 0, 1, 3, 4])
    both = counting.added(counting.pool(die, first), counting.pool(die, second))
    assert both == counting.pool(die, first + second)


def test_a_long_product_with_gaps_has_no_empty_terms():
    evens = dict.fromkeys(range(-200, 200, 2), 255)
    expected = Counter(a + b for a in evens for b in evens)
    assert polynomials.times(evens, evens) == {at: n * 255**2 for at, n in expected.items()}


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ([0, 4, 3, 1], [2, 0, 5, 1]),
        ([0] * 9 + [1], [0] * 9 + [1]),
        ([-1, 0, 0, 1, 1], [0, 0, 0, 1, 1]),
        ([1, 1, 1, 1], [1, 1, 1, 1]),
    ],
)
@pytest.mark.parametrize("dice", [1, 3])
def test_endless_rerolls_are_exact_below_the_open_end(first, again, dice):
    ours = chances(counting.endless(first, again, dice))
    last = max(ours)
    reroll = icepool.Die(again)
    for _ in range(last // first[-1] + dice):  # Deep enough to cut off nothing below `last`.
        reroll = icepool.Die([*again[:-1], reroll + again[-1]])
    deep = dice @ icepool.Die([*first[:-1], reroll + first[-1]])
    assert ours == icepool_chances(deep.clip(None, last))
    assert 0 < ours[last] < Fraction(1, 10**9)


def test_endless_rerolls_can_stop_just_past_a_tally():
    worths = [-1, 0, 0, 1, 1]
    short = chances(counting.endless(worths, worths, 4, reach=2, rarest=1))
    assert short == chances(counting.endless(worths, worths, 4).map(lambda tally: min(tally, 3)))


def test_adding_to_an_open_end_is_marked_as_inexact():
    endless = counting.endless([0, 0, 1, 1], [0, 0, 1, 1], 1)
    assert endless.exact
    assert not counting.added(endless, counting.die([0, 1])).exact


def test_only_a_long_sum_with_an_open_end_is_rounded():
    endless, plain = (
        counting.endless([0, 0, 1, 1], [0, 0, 1, 1], 1),
        counting.pool(counting.die([0, 1, 1]), 1300),
    )
    assert counting.summed([plain, counting.die([0, 1])]).exact
    assert counting.summed([endless, endless]) == counting.added(endless, endless)
    rounded, whole = counting.summed([endless, plain]), counting.added(endless, plain)
    assert rounded.total < whole.total
    assert rounded.ways.keys() == whole.ways.keys()
    ours, exact = chances(rounded), chances(whole)
    assert all(abs(ours[tally] - exact[tally]) < 1e-13 for tally in exact)


@QUICK
@given(WORTHS, st.integers(-20, 9), st.sampled_from([range(1, 7), range(2, 9, 3)]))
def test_a_column_of_chances_is_each_pool_in_turn(worths, least, pools):
    def judge(tally):
        return SUCCESS if tally >= least else FAILURE, tally

    die = counting.die(worths)
    each = [chances(counting.pool(die, dice)) for dice in pools]
    expected = [sum(chance for tally, chance in pool.items() if tally >= least) for pool in each]
    assert pool_chances(die, judge, pools) == expected


@pytest.mark.parametrize("dice", [0, 1, 2, 61, 62])
@pytest.mark.parametrize("worths", [[3], [0, 2], [-1, 0, 0, 1], [1, 2, 3, 4], [0, 0, 1, 3, 4, 4]])
def test_short_dice_and_palindromes_add_up_as_any_others(worths, dice):
    one, expected = counting.die(worths), counting.die([0])
    for _ in range(dice):
        expected = counting.added(expected, one)
    assert counting.pool(one, dice) == expected
