"""Armournaut's test: its rules, odds, choices and advice."""

from itertools import combinations, product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.core.dice import TooFewFacesError
from pyrules.games.armournaut import GAME, Rulings, Test
from tests.games.checks import (
    assert_grid_matches,
    assert_odds_match,
    assert_reads_well,
    chances,
    cited,
    every_roll,
    labelled,
    peer_chances,
    refused,
    seeded,
    seeds,
    tips,
)

KINDS = ("skill", "attribute", "attack")
PARTIAL = Rulings(partial_sixes=True)

tests = st.builds(
    Test,
    pool=st.integers(0, 8),
    ds=st.integers(0, 9),
    modifier=st.integers(-4, 3),
    kind=st.sampled_from(KINDS),
    banked=st.integers(0, 3),
    rulings=st.sampled_from([Rulings(), PARTIAL]),
)


def taking(outcome, label):
    return outcome.action.but(**labelled(outcome.choices, label).changes).resolve(outcome.faces)


@seeded
@given(tests, seeds)
def test_any_run_of_choices_is_legal_and_does_what_it_says(test, seed):
    rng = Random(seed)
    first = outcome = test.resolve(rng=rng)
    for _ in range(5):
        assert_reads_well(outcome, GAME)
        assert sum(die.worth for die in outcome.dice) == outcome.level
        assert [die.face for die in outcome.dice] == list(first.faces)
        assert outcome.values["complication"] == (list(first.faces[:1]) == [1])
        roles = [die.role for die in outcome.dice]
        saved = roles.count("spent") * (outcome.action.sixes == "bank")
        assert outcome.values["banked"] == test.banked - roles.count("swapped") + saved
        if not outcome.choices:
            break
        choice = rng.choice(outcome.choices)
        outcome = outcome.action.but(**choice.changes).resolve(first.faces)
        assert f" with {outcome.level}" in choice.result
        assert not (choice.loses and outcome.verdict == "success")


@seeded
@given(tests.filter(lambda test: test.kind != "attribute" and test.banked), seeds)
def test_the_rescue_takes_the_fewest_banked_dice(test, seed):
    outcome = test.resolve(rng=Random(seed))
    placings = (c for n in range(test.banked + 1) for c in combinations(range(test.pool), n))
    wins = [
        len(c) for c in placings if test.but(replace=c).resolve(outcome.faces).verdict == "success"
    ]
    advice = " ".join(tip.text for tip in tips(outcome.advice))
    if outcome.verdict != "failure":
        assert not advice
    elif wins:
        assert advice.startswith(f"{min(wins)} banked")
    else:
        assert "not enough" in advice


@pytest.mark.parametrize(("kind", "banked"), list(product(KINDS, range(5))))
def test_odds_equal_every_roll_with_banked_dice_on_the_lowest(kind, banked):
    def placed(outcome):
        lowest = sorted(range(len(outcome.faces)), key=outcome.faces.__getitem__)
        replace = [] if kind == "attribute" else lowest[:banked]
        return outcome.action.but(replace=replace).resolve(outcome.faces)

    for pool, ds in ((0, 0), (1, 2), (2, 0), (3, 5)):
        test = Test(pool=pool, ds=ds + 1, modifier=-1, kind=kind, banked=banked)
        rolls = [(placed(outcome), chance) for outcome, chance in every_roll(test)]
        assert_odds_match(test.odds(), rolls)
        for flag in ("critical", "complication"):
            raised = chances(rolls, lambda outcome, flag=flag: outcome.values[flag])
            assert test.odds().flags.get(flag, 0) == raised.get(True, 0)


@pytest.mark.parametrize(("pool", "banked"), [(8, 0), (30, 0), (100, 0), (15, 4), (30, 11)])
def test_odds_agree_with_icepool(pool, banked):
    scores = icepool.Die([0, 0, 0, 1, 1, 2]).highest(pool, pool - banked) + 2 * banked
    assert Test(pool=pool, ds=9, banked=banked).odds().levels == peer_chances(scores)


@pytest.mark.parametrize("inputs", [{}, {"modifier": -5}, {"modifier": 30}, {"banked": 2}])
def test_the_grid_equals_the_odds_of_each_cell(inputs):
    assert_grid_matches(GAME.grid, Test(pool=1, ds=3, **inputs))


def test_odds_keep_the_sixes_whatever_was_chosen():
    test = Test(pool=5, ds=4, banked=1, rulings=PARTIAL)
    assert test.but(replace=[3], sixes="boost", count=1).odds().dump() == test.odds().dump()


def test_keep_boost_and_bank_stand_side_by_side_and_stay_on_offer():
    outcome = Test(pool=4, ds=3, kind="attack").resolve([6, 6, 4, 2])
    assert [(c.label, c.result, c.chosen, c.loses) for c in outcome.choices] == [
        ("Keep the 6s", "Critical hit with 5", True, False),
        ("Boost two 6s", "Miss with 1; nothing gained", False, True),
        ("Bank two 6s", "Miss with 1; 2 banked", False, True),
    ]
    assert [choice.chosen for choice in taking(outcome, "Bank").choices] == [False, False, True]
    assert taking(taking(outcome, "Bank"), "Keep") == outcome
    assert "can spare 1 of its two 6s, but" in tips(outcome.advice)[0].text


def test_each_count_is_offered_where_the_table_allows_it():
    outcome = Test(pool=4, ds=3, kind="attack", rulings=PARTIAL).resolve([6, 6, 4, 2])
    assert [choice.loses for choice in outcome.choices] == [False, False, True, False, True]
    boosted = taking(outcome, "Boost one")
    assert (boosted.level, boosted.values["boost"], boosted.values["critical"]) == (3, 1, True)
    assert "partial_sixes" in cited(boosted)
    assert "partial_sixes" not in cited(taking(outcome, "Boost two"))


def test_banked_dice_lock_the_sixes_until_the_last_is_placed():
    outcome = Test(pool=4, ds=6, banked=2).resolve([2, 6, 2, 4])
    assert [choice.label for choice in outcome.choices] == [
        "Rescue it with 2 banked dice",
        *(f"Place a banked die on a {face}" for face in (2, 4, 6)),
    ]
    rescued = taking(outcome, "Rescue")
    assert (rescued.verdict, rescued.level) == ("success", 7)
    assert taking(rescued, "Bank one").values["banked"] == 1
    assert taking(rescued, "Take back") == outcome


def test_an_attribute_test_has_no_choices_and_keeps_the_bank():
    outcome = Test(pool=2, ds=9, kind="attribute", banked=2).resolve([6, 2])
    assert (outcome.choices, outcome.advice, outcome.values["banked"]) == ([], [], 2)


def test_a_replaced_chronicle_six_is_still_a_critical():
    outcome = Test(pool=2, ds=2, kind="attack", banked=1, replace=[0]).resolve([6, 2])
    assert outcome.values["critical"]
    assert outcome.dice[0][1:6] == (6, 2, "swapped", "replaced by a banked 6", "chronicle die")


def test_a_boosted_critical_in_words():
    test = Test(pool=4, ds=2, modifier=1, kind="attack", banked=1, replace=[3], sixes="boost")
    assert [step.text for step in test.resolve([6, 4, 5, 1]).steps] == [
        "The pool is 4 dice.",
        "DS 2, +1 in modifiers: 3.",
        "Two dice at 4 or 5 score 2, and one 6 scores 2: 4 in all.",
        "A banked die replaces a 1, as a 6: 4 + 2 = 6.",
        "With no banked die left, the roll's own 6s may be given up.",
        "Boost gives up one 6: 6 − 2 = 4.",
        "A score of 4 reaches DS 3: a hit.",
        "The Boost gives +1 DD.",
        "The chronicle die fell as a 6, though it was Boosted: a critical hit.",
    ]


def test_advice_weighs_the_banked_dice():
    assert [tip.text for tip in tips(Test(pool=2, ds=4, banked=3).advice())] == [
        "Placing none: 3%.",
        "Placing 1: 31%.",
        "Placing 2: 100%.",
    ]


@pytest.mark.parametrize("sixes", ["keep", "boost", "bank"])
def test_a_count_of_all_the_sixes_changes_nothing(sixes):
    test = Test(pool=3, ds=1, sixes=sixes)
    assert test.but(count=2).resolve([6, 6, 4]).dump() == test.resolve([6, 6, 4]).dump()


@pytest.mark.parametrize(
    ("inputs", "field", "cause"),
    [
        ({"replace": [0]}, "replace", "with 0 held"),
        ({"banked": 2, "replace": [3]}, "replace", "has no 3"),
        ({"banked": 2, "replace": [1, 1]}, "replace", "twice"),
        ({"banked": 1, "replace": [-1]}, "replace.0", "at least 0"),
        ({"banked": 1, "replace": [0], "kind": "attribute"}, "replace", "attribute test"),
        ({"banked": 1, "sixes": "bank"}, "sixes", "while holding 1 banked die"),
        ({"banked": 2, "replace": [0, 1], "sixes": "boost"}, "sixes", "not replaced"),
        ({"count": 1}, "count", "kept"),
        ({"sixes": "boost", "count": 1}, "count", "takes all 2"),
        ({"sixes": "boost", "count": 3, "rulings": PARTIAL}, "count", "cannot be 3"),
        ({"sixes": "boost", "count": 0, "rulings": PARTIAL}, "count", "cannot be 0"),
        ({"ds": 31}, "ds", "limit"),
    ],
)
def test_bad_input_names_its_field(inputs, field, cause):
    with refused(field, cause):
        Test(**{"pool": 3, "ds": 3} | inputs).resolve([6, 6, 2])


def test_missing_faces_are_asked_for_before_a_boost_is_refused():
    with refused("faces", "2 more dice"):
        Test(pool=3, ds=3, sixes="boost").resolve([2])


@pytest.mark.parametrize(
    ("faces", "purpose", "for_it"), [([], "the chronicle die", 1), ([6], "the rest of the pool", 5)]
)
def test_real_dice_are_asked_for_with_the_chronicle_die_first(faces, purpose, for_it):
    with pytest.raises(TooFewFacesError) as short:
        Test(pool=6, ds=4).resolve(faces)
    due = short.value
    assert (due.purpose, due.for_it, due.count) == (purpose, for_it, 6 - len(faces))
