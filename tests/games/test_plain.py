"""Typed formulas: what each means, how it is rolled and explained, and what is refused."""

from random import Random

import pytest

from pyrules import InputError
from pyrules.core import LimitError
from pyrules.core.dice import TooFewFacesError
from pyrules.games.plain import GAME, Roll

POOL = [6, 7, 1, 10, 3]


@pytest.mark.parametrize(
    ("formula", "faces", "level"),
    [
        ("2d6+3", [2, 5], 10),
        ("d20-1d4", [11, 3], 8),
        ("-d4+10-2", [3], 5),
        ("d%", [100], 100),
        ("4dF", [-1, -1, 0, 1], -1),
        ("7", [], 7),
        ("4d6kh3", [3, 1, 6, 3], 12),
        ("2d20kl1", [17, 4], 4),
        ("2d20kh", [17, 4], 17),
        ("4d6dl1", [3, 1, 6, 3], 12),
        ("4d6dh1", [3, 1, 6, 3], 7),
        ("3d6!", [6, 2, 6, 6, 1, 4], 25),
        ("d6!+d4", [6, 1, 4], 11),
        ("3d6!kh2", [6, 2, 3, 5], 11),
        ("5d10>=6f1", POOL, 2),
        ("5d10>=6f=1", POOL, 2),
        ("5d10>6f1", POOL, 2),
        ("5d10cs>=6df=1", POOL, 2),
        ("5d10 t6 f1", POOL, 2),
        ("5d10cs>6", POOL, 2),
        ("5d10<3", POOL, 2),
        ("5d10cs<3", POOL, 1),
        ("5d10=10", POOL, 1),
        ("5d10>=6f3", POOL, 2),
        ("5d10>=6f<3", POOL, 1),
        ("5d10 t6 f3", POOL, 1),
        ("5d10cs>=6df<3", POOL, 2),
        ("5d10>=6+1", POOL, 4),
        ("5d10kh2>=7", POOL, 2),
        ("5d10>=8!", [*POOL, 9], 2),
        ("5d10cs>=11", POOL, 0),
        ("1d20+-5", [19], 14),
        ("1d20--5", [19], 24),
        ("1d20-+1d4", [19, 2], 17),
        ("1d20cs>=15", [19], 1),
        ("1d10cs>6", [7], 1),
        ("3d10>=6f1", [1, 1, 2], -2),
    ],
)
def test_level(formula, faces, level):
    outcome = Roll(formula=formula).resolve(faces)
    assert (outcome.verdict, outcome.level) == (None, level)


@pytest.mark.parametrize(
    ("formula", "faces", "verdict", "level"),
    [
        ("2d6>=7", [5, 4], "success", 9),
        ("2d6>=7", [2, 4], "failure", 6),
        ("2d6>7", [3, 4], "failure", 7),
        ("2d6=7", [3, 4], "success", 7),
        ("3d6<=12", [6, 5, 1], "success", 12),
        ("3d6<12", [6, 5, 1], "failure", 12),
        ("4dF>=2", [1, 1, 0, 0], "success", 2),
        ("2d6+1>=7", [2, 4], "success", 7),
        ("d20+d4>=15", [11, 4], "success", 15),
        ("4d6kh3>=15", [1, 4, 5, 6], "success", 15),
        ("d6-4>=-1", [2], "failure", -2),
    ],
)
def test_a_comparison_of_the_total_gives_a_verdict(formula, faces, verdict, level):
    outcome = Roll(formula=formula).resolve(faces)
    assert (outcome.verdict, outcome.level) == (verdict, level)
    assert outcome.steps[-1].text.endswith(f"a {verdict}.")


def test_the_odds_of_a_comparison_keep_the_totals():
    odds = Roll(formula="2d6>=7").odds()
    assert odds.dump()["verdicts"] == {"failure": "5/12", "success": "7/12"}
    assert odds.levels == Roll(formula="2d6").odds().levels


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  2 D 6\t+ 3\n", "2d6+3"),
        ("d20 − 1", "d20-1"),
        ("d20–1", "d20-1"),
        ("5D10 ≥ 6 F 1", "5d10>=6f1"),
        ("5d10 > = 6", "5d10>=6"),
        ("5d10≤3", "5d10<=3"),
        ("4D6 KH 3", "4d6kh3"),
        ("4df", "4dF"),
        ("\ufeff2d6\u00a0+\u200b1", "2d6+1"),
        ("2d6 # 3 goblins @ the gate", "2d6"),
        ("+02d06", "2d6"),
    ],
)
def test_a_formula_as_people_type_it_is_the_clean_one(typed, clean):
    assert Roll(formula=typed).prompt().preview == Roll(formula=clean).prompt().preview


@pytest.mark.parametrize(
    ("formula", "place", "cause"),
    [
        ("2d6 3", 5, "expected + or −"),
        ("1 0d6", 3, "at least 1 die"),
        ("1 2d6", 1, "repeated 2 to 20 times"),
        ("2d6 d8", 5, "cannot drop 8 of 2 dice"),
        ("2d6 fire", 5, "found 'fire'"),
        ("2d6+3 damage", 7, "found 'damage'"),
        ("2d6*", 5, "found nothing"),
        ("(2d6+1", 7, "expected an operator or )"),
        ("2d6+Wits", 5, "found 'Wits'"),
        ("flor(d6/2)", 1, "Did you mean 'floor'?"),
        ("max(4d6)", 1, "two or more numbers"),
        ("(1)<(d6)<5", 9, "join two comparisons"),
        ("1.5d6", 1, "must be whole"),
        ("2d6x10", 4, "To multiply, use *."),
        ("3d6 x 5", 5, "could multiply or explode"),
        ("1d10 X10", 6, "could multiply or explode"),
        ("2d4x 4", 4, "could multiply or explode"),
        ("d20 // max(2, 3)", 5, "could divide here, or start a note"),
        ("d6!>=1", 3, "every face would explode for ever"),
        ("d6rr1rr>1", 6, "rerolled for ever"),
        ("7d6u", 4, "cannot all differ"),
        ("4d6u7", 4, "no face shows 7"),
        ("4d6kh(d4)", 6, "cannot be dice"),
        ("{d6,d8}!", 8, "A group can only"),
        ("{d6,d8}kh3", 8, "cannot keep 3 of 2 rolls"),
        ("{4d6+5}kh3", 1, "only plain dice"),
        ("2d6+", 5, "found nothing"),
        ("1d20cs>19+5", 5, "tools disagree about cs>19"),
        ("2d20kh1cs>=19+5", 8, "Roll20"),
        ("1d20cs20", 5, "Roll20"),
        ("2d", 3, "number of sides"),
        ("d6²", 3, "found '²'"),
        ("2d٣", 3, "number of sides"),
        ("# only a note", 1, "expected a number"),
        ("0d6", 1, "at least 1 die"),
        ("d0", 2, "at least 1 side"),
        ("d1!", 3, "for ever"),
        ("4dF!", 4, "do not explode"),
        ("3d6!!!", 6, "already explode"),
        ("5d10!>8", 5, "tools disagree"),
        ("4d6kh3x", 7, "explode before"),
        ("4d6kh5", 4, "cannot keep 5 of 4 dice"),
        ("4d6dl4", 4, "cannot drop 4 of 4 dice"),
        ("4d6kh0", 4, "cannot keep 0"),
        ("5d10f1", 5, "after successes"),
        ("5d10>=", 7, "a face to compare with"),
        ("5d10>=1f1", 8, "both a success and a failure"),
    ],
)
def test_a_refusal_gives_the_place_and_the_cause(formula, place, cause):
    with pytest.raises(InputError, match=rf"^formula: at character {place}\b") as refusal:
        Roll(formula=formula)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("formula", "limit"),
    [
        ("100000000d10", "1,000 dice"),
        ("600d6+401d4", "1,000 dice"),
        ("20x 51d6", "1,000 dice"),
        ("21x d6", "2 to 20 times"),
        ("(" * 11 + "d6" + ")" * 11, "10 brackets"),
        ("(999*999)d6", "1,000 dice"),
        ("9**9**9", "power is 50"),
        ("999999*999999*999999", "15 digits"),
        ("d1001", "1,000 sides"),
        ("d6+1000001", "1,000,000"),
        pytest.param("d6+" * 3333 + "1", "200 characters", id="long"),
    ],
)
def test_a_limit_is_named(formula, limit):
    with pytest.raises(LimitError, match=limit):
        Roll(formula=formula)


def test_a_die_that_always_explodes_meets_a_limit():
    class Loaded(Random):
        def randrange(self, start, stop):
            return stop - 1

    with pytest.raises(LimitError, match="20,000 dice"):
        Roll(formula="500d6!").resolve(rng=Loaded())


def test_real_dice_are_asked_for_wave_by_wave():
    with pytest.raises(TooFewFacesError, match=r"2 more dice are needed.*an explosion"):
        Roll(formula="3d6!").resolve([6, 6, 1])


def test_the_tray_keeps_dropped_dice_and_links_explosions():
    dice = Roll(formula="d4+3d6!kh2").resolve([2, 1, 6, 3, 5]).dice
    assert [(die.group, die.face, die.role, die.after) for die in dice] == [
        ("1d4", 2, "plain", None),
        ("3d6", 1, "spent", None),
        ("3d6", 6, "plain", None),
        ("3d6", 3, "spent", None),
        ("3d6", 5, "plain", 2),
    ]


def test_the_steps_work_the_roll_out():
    outcome = Roll(formula="4d10!dh1>=8f1+2 # Stealth").resolve([10, 1, 8, 4, 9])
    assert (outcome.title, outcome.meaning) == ("3 successes", "Stealth")
    assert [step.text for step in outcome.steps] == [
        "4d10 gives 10, 1, 8 and 4.",
        "One 10 explodes, giving 9.",
        "Drop the highest: that leaves 1, 8, 4 and 9.",
        "Two dice show 8 or more: 2 successes.",
        "One die shows 1: 1 failure. 2 − 1 = 1.",
        "In all: 1 + 2 = 3.",
    ]


@pytest.mark.parametrize(
    ("formula", "meaning"),
    [
        ("4d6kh3-1", "Roll 4d6, keep the highest 3 and add them up. Subtract 1."),
        ("d20-2d4", "Roll 1d20. Then roll 2d4 and subtract their sum."),
        ("5d10>6", "Roll 5d10 and count a success for each die that shows 6 or more."),
        ("5d10cs>6", "Roll 5d10 and count a success for each die that shows 7 or more."),
    ],
)
def test_the_meaning_is_given_before_the_roll(formula, meaning):
    assert Roll(formula=formula).prompt().preview == meaning


def test_a_blank_form_is_ready_to_roll():
    assert Roll.load(Roll.start()).prompt().openings[0].label == "Roll 2d6+3"


def test_the_rulebook_says_what_its_examples_do():
    for rule in (rule for rule in GAME.rules.search() if rule.table):
        (_, heading), *rows = rule.table
        for formula, faces in rows:
            preview = Roll(formula=formula).prompt().preview
            assert heading == "To roll" or preview.endswith(f"shows {faces}.")
