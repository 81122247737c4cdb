"""Nobilis's miracles, conflicts and wounds, and the advice on them."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.games.nobilis import GAME, Conflict, Miracle, Rulings, Wound
from tests.games.checks import assert_reads_well, cited, every_ruling, refused, seeded, tips

rulings = st.sampled_from(every_ruling(Rulings))
miracles = st.builds(
    Miracle,
    kind=st.sampled_from(["aspect", "domain", "realm"]),
    attribute=st.integers(0, 6),
    level=st.integers(0, 9),
    penetration=st.integers(0, 4),
    auctoritas=st.integers(0, 3),
    mp=st.none() | st.integers(0, 9),
)
conflicts = st.builds(Conflict, first=miracles, second=miracles, rulings=rulings)


def variants(miracle):
    return [miracle.but(level=n, penetration=p) for n, p in product(range(10), range(8))]


def workings(miracle):
    return [each.working for each in variants(miracle)]


@seeded
@given(miracles, rulings)
def test_the_price_is_the_smallest_lump_that_is_enough(miracle, house):
    outcome = miracle.under(house).resolve()
    assert_reads_well(outcome, GAME)
    total = miracle.level + miracle.penetration
    held = 8 if miracle.mp is None else miracle.mp
    enough = [mp for mp in (0, 1, 2, 4, 8) if miracle.attribute + mp >= total and mp <= held]
    if not enough or (house.cap_at_nine and total > 9):
        assert (outcome.verdict, outcome.level) == ("impossible", 0)
        tried = miracle.level + miracle.penetration
        assert outcome.values == {"cost": 0, "deadly_wound": False, "level_tried": tried}
    else:
        through = miracle.penetration >= miracle.auctoritas
        assert (outcome.verdict, outcome.level) == ("success" if through else "failure", total)
        assert outcome.values == {"cost": enough[0], "deadly_wound": enough[0] == 8}
    assert miracle.under(house).odds().verdicts == {outcome.verdict: 1}


@seeded
@given(miracles, rulings)
def test_advice_on_the_same_price_spends_it_to_the_full(miracle, house):
    miracle = miracle.but(auctoritas=0).under(house)
    suggested = [miracle.but(**tip.changes).working for tip in tips(miracle.advice())]
    working = miracle.working
    alike = [m for m in workings(miracle) if not m.obstacle and m.cost == working.cost]
    assert all(not m.obstacle and m.cost == working.cost for m in suggested)
    if not working.obstacle:
        highest = max(m.level for m in alike if m.penetration == miracle.penetration)
        assert max(m.level for m in [miracle, *suggested]) == highest


@seeded
@given(miracles.filter(lambda miracle: miracle.auctoritas), rulings)
def test_advice_finds_the_cheapest_way_through(miracle, house):
    miracle = miracle.under(house)
    through = [m.cost for m in workings(miracle) if m.verdict == "success"]
    changes = list(miracle.advice()[0].tips)[-1].changes
    if through:
        cheapest = miracle.but(**changes).working
        assert (cheapest.verdict, cheapest.cost) == ("success", min(through))
    else:
        assert changes is None


def test_the_ladder_is_priced_for_the_attribute_in_hand():
    miracle = Miracle(kind="aspect", attribute=3, level=5, mp=5)
    ladder = miracle.prompt().options["level"]
    prices = ["free"] * 4 + ["1 MP", "2 MP", "4 MP", "4 MP", "needs 8 MP", "needs 8 MP"]
    assert [rung.note for rung in ladder] == prices
    assert [rung.allowed for rung in ladder] == [True] * 8 + [False] * 2
    assert ladder[2].label == "A world-class human"
    rungs, paid = miracle.resolve().tracks
    assert [cell.state for cell in rungs.cells] == [
        *["plain"] * 5, "on", "plain", "plain", "off", "off",
    ]  # fmt: skip
    assert len(paid.cells) == 2


def test_the_grid_gives_prices():
    rows = GAME.grid.actions(Miracle(attribute=0, level=0))
    assert [GAME.grid.cell(miracle)[0] for miracle in rows[0]] == list("012448888–")


def test_only_a_word_of_command_asks_first():
    deep, word = Miracle(attribute=3, level=7), Miracle(attribute=3, level=8)
    assert not deep.prompt().openings[0].confirm
    assert "Deadly wound" in word.prompt().openings[0].confirm
    assert Conflict(first=deep, second=word).prompt().openings[0].confirm


def test_whoever_takes_the_wound_is_named_where_they_have_a_name():
    word = Miracle(attribute=3, level=8)
    for miracle, name in ((word, "whoever pays"), (word.but(who="Ada"), "Ada")):
        assert f"deals {name} a Deadly wound" in miracle.prompt().openings[0].confirm
        assert f"deals {name} a Deadly wound" in str(miracle.resolve())
    both = Conflict(first=word.but(who="Ada"), second=word.but(who="Bo"))
    assert "deals Ada and Bo a Deadly wound" in both.prompt().openings[0].confirm
    assert GAME.rules.search("payer") == []


@seeded
@given(conflicts)
def test_a_conflict_is_the_same_from_both_sides(conflict):
    outcome = conflict.resolve()
    assert_reads_well(outcome, GAME)
    mirrored = conflict.but(first=conflict.second, second=conflict.first).resolve()
    assert {outcome.verdict, mirrored.verdict} in ({"success", "failure"}, {"tie"})
    assert outcome.level is None
    assert outcome.values["costs"] == mirrored.values["costs"][::-1]


@seeded
@given(conflicts.filter(lambda conflict: conflict.clash.sides[1].verdict == "success"))
def test_advice_finds_the_cheapest_miracle_that_prevails(conflict):
    rivals = [conflict.but(first=first).clash for first in variants(conflict.first)]
    costs = [clash.sides[0].cost for clash in rivals if clash.verdict == "success"]
    to_win = tips(conflict.advice())[0]
    assert bool(to_win.changes) == bool(costs)
    if costs:
        outcome = conflict.but(**to_win.changes).resolve()
        assert (outcome.verdict, outcome.values["costs"][0]) == ("success", min(costs))


def test_a_miracle_that_fails_loses_to_any_that_works():
    least, stopped = Miracle(attribute=0, level=0), Miracle(attribute=9, level=9, auctoritas=1)
    impossible = Miracle(attribute=0, level=9)
    assert Conflict(first=least, second=stopped).resolve().verdict == "success"
    assert Conflict(first=impossible, second=least).resolve().verdict == "failure"
    assert Conflict(first=stopped, second=impossible).resolve().verdict == "tie"


@pytest.mark.parametrize(("level", "decides"), [(5, True), (1, False)])
def test_the_ruling_on_penetration_is_cited_when_it_decides(level, decides):
    first, second = Miracle(attribute=5, level=4, penetration=2), Miracle(attribute=5, level=level)
    outcome = Conflict(first=first, second=second).resolve()
    assert ("penetration_counts" in cited(outcome)) == decides


@pytest.mark.parametrize(
    ("aspect", "levels"), [(0, (2, 1, 1)), (1, (2, 2, 1)), (2, (2, 2, 2)), (5, (3, 3, 3))]
)
def test_spare_wound_levels_are_surface_and_then_serious(aspect, levels):
    values = Wound(aspect=aspect).resolve().values
    assert (values["surface"], values["serious"], values["deadly"]) == levels


def test_every_blow_on_every_state_of_a_track():
    order = ["deadly", "serious", "serious", "surface", "surface", None]
    takes = {"surface": {"surface"}, "serious": {"surface", "serious"}, "deadly": set(order)}
    for (taken, worst), damage in product(enumerate(order), takes):
        outcome = Wound(aspect=1, taken=taken, damage=damage).resolve()
        assert_reads_well(outcome, GAME)
        assert outcome.values["lost"] == (worst if worst in takes[damage] else None)
        left = sum(outcome.values[kind] for kind in takes)
        assert left == 5 - taken - bool(outcome.values["lost"])
        assert ("empty" in cited(outcome)) == (left == 0)
        assert (outcome.verdict, outcome.level) == (None, None)


def test_each_kind_of_blow_is_an_opening():
    assert [(o.label, o.result) for o in Wound(aspect=0, taken=1).prompt().openings] == [
        ("Surface blow", "does nothing"),
        ("Serious blow", "takes a Serious level"),
        ("Deadly blow", "takes a Serious level"),
    ]


@pytest.mark.parametrize(
    ("action", "inputs", "field"),
    [
        ("miracle", {"attribute": 3, "level": 10}, "level"),
        ("miracle", {"attribute": 3, "level": 1, "mp": -1}, "mp"),
        ("miracle", {"attribute": 3, "level": 1, "kind": "spirit"}, "kind"),
        ("conflict", {"first": {"attribute": 3, "level": 1}, "second": {}}, "second.attribute"),
        ("wound", {"aspect": 0, "taken": 5}, "taken"),
        ("wound", {"aspect": 0, "damage": "mortal"}, "damage"),
    ],
)
def test_bad_input_names_its_field(action, inputs, field):
    with refused(field):
        GAME.action(action, inputs)


def test_a_miracle_takes_no_faces():
    with refused("faces", "too many"):
        Miracle(attribute=3, level=1).resolve([4])
