"""Odds turn counted ways into exact chances."""

from fractions import Fraction

from pyrules.core import BOTCH, D6, FAILURE, SUCCESS, Odds, counting
from pyrules.games import storyteller


def judge(face):
    return (SUCCESS, face - 4) if face > 4 else (FAILURE, 0)


def test_tallies_are_gathered_by_their_judgement():
    odds = Odds.judged(counting.die(reversed(D6)), judge)
    assert odds.verdicts == {SUCCESS: Fraction(1, 3), FAILURE: Fraction(2, 3)}
    assert list(odds.dump()["levels"].items()) == [("0", "2/3"), ("1", "1/6"), ("2", "1/6")]
    assert odds.chance(BOTCH) == 0
    assert odds.against(1) == (Fraction(1, 6), Fraction(1, 6), Fraction(2, 3))


def test_an_open_end_is_the_last_key():
    odds = Odds({None: {1: 3, 2: 1}}, 4, open_ended=True)
    assert odds.levels == {1: Fraction(3, 4), "2+": Fraction(1, 4)}
    assert odds.verdicts == {}


def test_a_grid_finds_the_difficulty_for_a_chance():
    one_die = storyteller.Test(pool=1)
    assert storyteller.GAME.grid.closest(one_die, Fraction(62, 100)) == (5, Fraction(3, 5))
