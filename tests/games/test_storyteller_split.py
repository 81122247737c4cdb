"""A split in which some parts are opposed."""

from fractions import Fraction
from itertools import product

import pytest

from pyrules import InputError
from pyrules.games.storyteller import Contest, Opponent, Split, Test

PARTS = [Test(pool=5), Test(pool=6, difficulty=8)]
GUARD = Opponent(pool=2, who="Guard", against=2)


def test_an_opposed_part_is_a_contest():
    split = Split(actions=PARTS, shares=[2, 3], opponents=[GUARD])
    held = split.resolve([7, 7, 8, 8, 2, 6, 6])
    assert held.title == "1 of 2 parts succeeds"
    assert held.meaning.endswith("Part 2: stopped by Guard.")
    assert held.values["parts"] == ["success", "failure"]
    assert split.resolve([7, 7, 8, 8, 2, 6, 2]).meaning.endswith("Part 2: beats Guard by 1.")


def test_its_odds_and_advice_count_the_opponent():
    split = Split(actions=PARTS, shares=[3, 2], opponents=[GUARD.but(pool=1)])
    throws = (split.resolve([7, 7, 7, *faces]) for faces in product(range(1, 11), repeat=3))
    won = Fraction(sum(each.values["parts"][1] == "success" for each in throws), 1000)
    contest = Contest(attacker=PARTS[1].but(pool=2), defender=Test(pool=1))
    assert split.odds().parts[1].chance() == won == contest.odds().chance()
    (tip,) = (each for each in split.advice()[0].tips if each.changes["shares"] == [3, 2])
    assert f"and {round(won * 100)}%;" in tip.text


@pytest.mark.parametrize("opponents", [[GUARD, GUARD], [GUARD.but(against=3)]])
def test_each_opponent_needs_a_part_of_their_own(opponents):
    with pytest.raises(InputError, match="part of their own, from 1 to 2"):
        Split(actions=PARTS, opponents=opponents)
