"""Own traits, counters, vehicles, chains and the GM's word in In Nomine, Nobilis and Armournaut."""

import pytest

from pyrules.core import InputError
from pyrules.core.extras import Counter, Level, Trait
from pyrules.core.sheet import Meter
from pyrules.games import armournaut, innomine, nobilis
from pyrules.games.armournaut.damage import with_more_dice
from pyrules.games.armournaut.moves import Attack
from pyrules.table import Terms
from tests.games.checks import offered, seated

LEVELS = [Level(name="Hurt", at=5, penalty=1), Level(name="Maimed", at=2, penalty=2)]
HITS = Counter(name="Hits", value=2, most=8, levels=LEVELS)


def change(table, who, **changes):
    table.save(table.sheet(who).but(**changes))


def gifted(game, rating=6):
    """A table whose first character has the own trait Gift."""
    table, who, *others = seated(game)
    change(table, who, extras=[Trait(name="Gift", rating=rating)])
    return table, who, *others


def cited(outcome):
    return {step.rule.id.partition(".")[2] for step in outcome.steps}


def sequels(table):
    return {each.label: each.deed for each in table.last.sequels}


@pytest.mark.parametrize(
    ("game", "move", "inputs", "read", "had", "gone"),
    [
        ("innomine", innomine.moves.Roll, {"attribute": "#Gift"}, "pool", 6, 0),
        ("innomine", innomine.moves.Roll, {"skill": "#Gift"}, "target", 2, 8),
        ("nobilis", nobilis.moves.Work, {"trait": "#Gift"}, "attribute", 6, 0),
        ("armournaut", armournaut.moves.Roll, {"trait": "#Gift"}, "pool", 6, 0),
        ("armournaut", armournaut.moves.Roll, {"plus": "#Gift"}, "pool", 10, 4),
        ("armournaut", Attack, {"plus": "#Gift", "ds": 3}, "pool", 13, 7),
    ],
)
def test_an_own_trait_stands_in_and_may_be_renamed_or_removed(game, move, inputs, read, had, gone):
    table, who, *_ = gifted(game)
    roll, field = move(who=who, **inputs), next(iter(inputs))

    def number():
        action = table.play(roll).action
        return getattr(getattr(action, "attempt", action), read)

    assert "own_traits" in cited(table.play(roll))
    assert number() == had
    change(table, who, extras=[table.sheet(who).extras[0].but(name="Boon")])
    assert number() == had
    assert "Boon" in offered(table, roll, field)
    change(table, who, extras=[])
    assert number() == gone
    assert "Gift" in offered(table, roll, field)


@pytest.mark.parametrize(
    ("game", "move", "field"),
    [
        ("innomine", innomine.moves.Roll, "attribute"),
        ("nobilis", nobilis.moves.Work, "trait"),
        ("armournaut", armournaut.moves.Roll, "trait"),
        ("armournaut", armournaut.moves.Roll, "plus"),
    ],
)
def test_a_misspelt_own_trait_is_refused_and_a_negative_one_is_no_fault(game, move, field):
    table, who, *_ = gifted(game, -9)
    with pytest.raises(InputError, match="Did you mean 'gift'") as refusal:
        table.play(move(who=who, **{field: "Gifts"}))
    assert refusal.value.field == field
    action = table.play(move(who=who, **{field: "gift"})).action
    assert (action.pool if game == "armournaut" else action.attribute) == 0


def test_an_own_trait_does_not_take_the_place_of_a_skill_of_its_name():
    table, ithriel, *_ = seated("innomine")
    change(table, ithriel, extras=[Trait(name="Fencing", rating=6)])
    assert table.play(innomine.moves.Roll(who=ithriel, skill="#Fencing")).action.skill == 3


def test_a_removed_skill_is_rolled_on_the_attribute_that_is_picked():
    table, juno, *_ = seated("armournaut")
    roll = armournaut.moves.Roll(who=juno, trait="#Lore")
    assert "Reason" in offered(table, roll, "attribute")
    assert table.play(roll.but(attribute="reason")).action.traits == "Reason 2 + Lore 0"
    assert len(table.sheet(juno).skills) == 3


def test_gear_can_name_an_own_trait_and_follows_its_new_name():
    table, juno, *_ = gifted("armournaut")
    change(table, juno, gear=[armournaut.Gear(name="Charm", tests="Gift")])
    change(table, juno, extras=[table.sheet(juno).extras[0].but(name="Boon")])
    test = table.play(armournaut.moves.Roll(who=juno, trait="Boon")).action
    assert (test.traits, table.sheet(juno).gear[0].tests) == ("Boon 6 + Charm 1", "Boon")


@pytest.mark.parametrize(
    ("game", "bare", "harder"),
    [
        (innomine, innomine.Test(attribute=5), {"difficulty": 10}),
        (armournaut, armournaut.Test(pool=4, ds=4, kind="attribute"), {"ds": 6}),
    ],
)
def test_the_worst_level_of_a_counter_makes_every_roll_harder(game, bare, harder):
    table, who, other, *_ = seated(game.GAME.name)
    change(table, who, counters=[HITS])
    roll, levels = game.moves.Roll(who=who), bare.but(**harder).odds().ways
    for outcome in (table.play(roll), table.play(bare, who=who)):
        assert outcome.action.odds().ways == levels
        assert any("+2 for Maimed" in step.text for step in outcome.steps)
        assert "penalties" in cited(outcome)
    oppose = game.moves.Oppose(who=other, first=game.moves.Roll(who=other), second=roll)
    hindered = table.play(oppose).action.odds().chance()
    change(table, who, counters=[])
    assert table.play(oppose).action.odds().chance() < hindered


def test_the_cast_list_shows_wounds_and_what_is_spent():
    angel, noble = (
        innomine.Character(name="A", counters=[HITS]),
        nobilis.Character(name="N", taken=6),
    )
    assert angel.meters() == [Meter("Hits", 2, 8), Meter("Essence", 0)]
    assert noble.meters() == [Meter("Wound levels", 0, 6), Meter("MP", 20)]
    assert not noble.is_down  # The rules leave an empty track to the GM.


@pytest.mark.parametrize("game", ["innomine", "nobilis", "armournaut"])
def test_a_condition_can_be_given_and_cleared(game):
    table, who, *_ = seated(game)
    table.do(table.sheet(who).affliction().but(name="Dazed", turns=2))
    assert list(map(str, table.sheet(who).conditions)) == ["Dazed (2)"]
    table.do(next(b.deed for b in table.sheet(who).buttons() if b.label == "Clear Dazed"))
    assert not table.sheet(who).conditions


@pytest.fixture
def crewed():
    """Juno is in the walker, which has defense 7 and a Rangefinder."""
    table, juno, pell, walker = seated("armournaut")
    change(table, walker, defense=7)
    table.do(armournaut.Board(who=juno, vehicle=walker))
    return table, juno, pell, walker


def test_a_pilot_has_the_gear_and_the_defense_of_the_vehicle(crewed):
    table, juno, pell, _ = crewed
    shot = table.play(Attack(who=juno, target=pell))
    assert shot.action.traits == "Diligence 4 + Gunnery 3 + Rangefinder 1"
    assert "pilots" in cited(shot)
    assert table.play(Attack(who=juno, target=pell, gear="-Rangefinder")).action.pool == 7
    assert table.play(Attack(who=pell, target=juno)).action.ds == 7


@pytest.mark.parametrize("how", ["left", "deleted", "down"])
def test_a_vehicle_that_is_gone_gives_nothing(crewed, how):
    table, juno, pell, walker = crewed
    if how == "left":
        table.do(armournaut.Alight(who=juno))
    else:
        (table.remove if how == "deleted" else table.mark_down)(walker)
    assert table.play(Attack(who=juno, target=pell)).action.pool == 7
    assert table.play(Attack(who=pell, target=juno)).action.ds == 4


def test_a_critical_on_a_pilot_has_one_effect(crewed):
    table, juno, pell, walker = crewed
    table.play(Attack(who=pell, target=juno, extra=1), [6, 6, 6, 6])
    assert "Give Juno Tarrow a condition" in sequels(table)
    table.do(sequels(table)["Destroy Rangefinder"])
    assert (table.sheet(walker).working_gear(), sequels(table)) == ([], {})


def test_only_a_vehicle_that_is_shown_can_be_boarded():
    table, juno, pell, walker = seated("armournaut")
    table.hide(walker)
    for who, vehicle, cause in [
        (juno, "", "pick one"),
        (juno, pell, "is not a vehicle"),
        (walker, walker, "cannot be a pilot"),
        (juno, walker, "Show it first"),
    ]:
        with pytest.raises(InputError, match=cause):
            table.do(armournaut.Board(who=who, vehicle=vehicle))


@pytest.mark.parametrize(
    ("formula", "boosted"),
    [
        ("3d6", "5d6"),
        ("d8+2 # d6", "3d8+2 # d6"),
        ("Grit + 2D10kh1", "Grit + 4D10kh1"),
        ("2 * Grit d6>=4", "2 * (Grit + 2)d6>=4"),
        ("max(Grit, 2)d6", "(max(Grit, 2) + 2)d6"),
        ("(1d4)d6", "((1d4) + 2)d6"),
        ("(2d6+1)*2", "(4d6+1)*2"),
        ("Speed # fast", "Speed + 2d6 # fast"),
    ],
)
def test_extra_dd_join_the_first_dice(formula, boosted):
    assert (with_more_dice(formula, 2), with_more_dice(formula, 0)) == (boosted, formula)


def test_a_boosted_weapon_rolls_more_damage_and_marks_its_target():
    table, juno, pell, walker = seated("armournaut")
    for who in (pell, walker):
        change(table, who, counters=[HITS.but(value=8)])
    terms = Terms(then="2d6", marks="Hits")
    table.play(Attack(who=juno, target=pell), [4, 4, 4, 6, 2, 2, 2], terms=terms)
    table.choose(next(each for each in table.last.choices if each.label.startswith("Boost")))
    table.do(sequels(table)["Roll 3d6"], [1, 2, 2])
    assert [each.label for each in table.last.choices] == ["Boost one 6"]
    [mark] = sequels(table).values()
    table.do(mark)
    assert [table.sheet(who).counter("Hits").value for who in (pell, walker)] == [3, 8]


def test_a_critical_and_a_boost_follow_the_gms_verdict():
    table, juno, pell, _ = seated("armournaut")
    shot, terms = Attack(who=juno, target=pell), Terms(then="2d6")
    table.play(shot, [6, 4, 2, 2, 2, 2, 2], terms=terms, opening={"sixes": "boost"})
    assert sequels(table) == {}
    table.overrule("success")
    assert list(sequels(table)) == ["Give Pell Maddox a condition", "Roll 3d6"]
    table.play(shot, [6] * 7, terms=terms)
    table.overrule("failure")
    assert sequels(table) == {}


def test_essence_follows_the_gms_verdict():
    table, ithriel, *_ = seated("innomine")
    table.play(innomine.moves.Roll(who=ithriel, difficulty=30, essence=2))
    for verdict, left in [("success", 3), ("impossible", 5)]:
        table.overrule(verdict)
        assert table.sheet(ithriel).essence == left


@pytest.mark.parametrize(
    ("level", "verdict", "overruled", "mp", "taken"),
    [
        (6, "impossible", None, 5, 0),
        (6, "failure", None, 3, 0),
        (6, "", 7, 1, 0),
        (6, "", 4, 5, 0),
        (9, "success", None, 0, 1),
    ],
)
def test_a_miracles_price_follows_the_gms_word(level, verdict, overruled, mp, taken):
    table, marisol, *_ = seated("nobilis")
    table.play(nobilis.moves.Work(who=marisol, level=level))
    table.overrule(verdict, level=overruled)
    assert (table.sheet(marisol).domain_mp, table.sheet(marisol).taken) == (mp, taken)


def test_a_blow_that_the_gm_calls_a_failure_takes_no_level():
    table, marisol, *_ = seated("nobilis")
    table.play(nobilis.moves.Suffer(who=marisol, damage="deadly"))
    assert table.sheet(marisol).taken == 1
    table.overrule("failure")
    assert table.sheet(marisol).taken == 0


@pytest.mark.parametrize(
    ("blow", "note", "taken"), [("Surface", ": does nothing", 0), ("Deadly", "", 1)]
)
def test_a_miracle_that_gets_through_leads_to_its_wound(blow, note, taken):
    table, marisol, _, auditor = seated("nobilis")
    table.play(nobilis.moves.Work(who=marisol, targets=[auditor], penetration=0))
    assert sequels(table) == {}
    table.overrule("success")
    table.do(sequels(table)[f"{blow} blow to The Pale Auditor{note}"])
    assert (table.sheet(auditor).taken, sequels(table)) == (taken, {})


def test_the_winner_of_a_conflict_deals_the_blow():
    table, marisol, tobiah, _ = seated("nobilis")
    first = nobilis.moves.Work(who=marisol, targets=[tobiah], level=0)
    second = nobilis.moves.Work(who=tobiah, targets=[marisol], kind="aspect", level=3)
    table.play(nobilis.moves.Oppose(who=marisol, first=first, second=second))
    assert "Deadly blow to Marisol Vane" in sequels(table)
    table.overrule("success")
    assert "Deadly blow to Tobiah Rook" in sequels(table)
