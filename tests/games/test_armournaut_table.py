"""Armournaut at a table: pools from a sheet, the bank, Reputation, and what follows a roll."""

import pytest

from pyrules.games.armournaut import Gear, Reputation, Settings, moves
from pyrules.table.draft import Draft
from tests.games.checks import labelled, logged, offered, refused, seated


def test_an_attribute_alone_is_an_attribute_test():
    table, juno, *_ = seated("armournaut")
    test = table.play(moves.Roll(who=juno, trait="grit")).action
    assert (test.kind, test.pool, test.traits) == ("attribute", 4, "Grit 4")


@pytest.mark.parametrize(
    ("trait", "gear", "traits"),
    [
        ("Detect", "", "Reason 2 + Detect 2 + Binoculars 2"),
        ("Detect", "Binoculars", "Reason 2 + Detect 2"),
        ("Detect", moves.NONE, "Reason 2 + Detect 2"),
        ("Stealth", "", "Technique 3 + Stealth 0"),
        ("Gunnery", "Binoculars", "Diligence 4 + Gunnery 3 + Binoculars 2"),
    ],
)
def test_gear_applies_where_it_matches_and_can_be_switched(trait, gear, traits):
    table, juno, *_ = seated("armournaut")
    test = table.play(moves.Roll(who=juno, trait=trait, gear=gear)).action
    assert (test.kind, test.traits) == ("skill", traits)
    assert test.pool == sum(int(word) for word in traits.split() if word.isdigit())


def test_any_number_of_items_can_be_switched_for_one_roll():
    table, juno, *_ = seated("armournaut")
    sheet = table.sheet(juno)
    table.save(sheet.but(gear=[*sheet.gear, Gear(name="Map, torn"), Gear(name="Rope", dice=3)]))
    for gear, on, pool in [
        ("rope", ["Binoculars", "Rope"], 9),
        ("Rope\nMap, torn", ["Binoculars", "Map, torn", "Rope"], 10),
        ("Rope\n\nBinoculars", ["Rope"], 7),
        (f"{moves.NONE}\nRope", ["Rope"], 7),
    ]:
        roll = moves.Roll(who=juno, trait="Detect", gear=gear)
        assert [each.label for each in roll.options("gear", Draft(table)) if each.on] == on
        assert table.play(roll).action.pool == pool


def test_the_story_a_condition_and_reputation_change_the_ds():
    table, _, pell, _ = seated("armournaut")
    roll = moves.Roll(who=pell, trait="Engineering", story=3, reputation=2)
    assert offered(table, roll.but(reputation=0), "reputation") == []
    with refused("reputation", "not filled in"):
        table.play(roll)
    rows = [Reputation(), Reputation(name="Known", modifier=-2), *[Reputation()] * 3]
    table.save(Settings(reputations=rows))
    assert offered(table, roll, "reputation") == ["Not social", "Known"]
    table.play(roll)
    assert "DS 4, +3 for the story, +1 for Sprained wrist, −2 for Reputation (Known): 6." in logged(
        table
    )


def test_a_skill_with_no_attribute_asks_for_one_once():
    table, juno, *_ = seated("armournaut")
    roll = moves.Roll(who=juno, trait="Aid")
    assert len(offered(table, roll, "attribute")) == 5
    with refused("attribute", "Aid"):
        table.play(roll)
    table.play(roll.but(attribute="cunning"))
    assert offered(table, roll, "attribute") == []
    assert table.play(roll).action.traits == "Cunning 3 + Aid 0"


def test_a_pasted_skill_knows_its_customary_attribute():
    table, juno, *_ = seated("armournaut")
    assert table.sheet(juno).learn("stealth", 2).skills[-1].attribute == "technique"


def test_the_bank_follows_each_choice_and_empties_with_the_game_session():
    table, juno, *_ = seated("armournaut")
    roll = moves.Roll(who=juno, trait="Stealth")
    table.play(roll, [6, 6, 2])
    for label, banked in (("Bank", 2), ("Boost", 0), ("Bank", 2)):
        table.choose(labelled(table.last.choices, label))
        assert table.sheet(juno).banked == banked
    table.play(roll, [6, 2, 2])
    assert table.choose(labelled(table.last.choices, "Place a banked die on a 2")).level == 4
    assert table.sheet(juno).banked == 1
    table.end_session()
    assert table.sheet(juno).banked == 0


def test_an_attack_takes_the_defense_of_its_target_unless_the_gm_sets_the_ds():
    table, juno, pell, _ = seated("armournaut")
    attack = moves.Attack(who=juno, target=pell)
    table.play(attack)
    assert "Pell Maddox's defense is DS 3" in logged(table)
    assert table.play(attack.but(ds=9)).action.ds == 9


def test_a_critical_offers_a_condition():
    table, _, pell, walker = seated("armournaut")
    table.play(moves.Attack(who=walker, target=pell), [6, 4, 1, 1, 1, 1])
    [button] = table.last.sequels
    table.do(button.deed.but(name="Dazed", severity=2, tests="all"))
    assert table.last.sequels == []
    assert table.play(moves.Roll(who=pell)).action.modifier == 2
    table.do(labelled(table.sheet(pell).buttons(), "Clear Dazed").deed)
    assert table.play(moves.Roll(who=pell)).action.modifier == 0


def test_a_critical_on_a_vehicle_destroys_equipment():
    table, juno, _, walker = seated("armournaut")
    table.play(moves.Attack(who=juno, target=walker), [6] * 7)
    table.do(labelled(table.last.sequels, "Destroy Rangefinder").deed)
    assert "Rangefinder: destroyed" in map(str, table.sheet(walker).facts())
    assert table.play(moves.Attack(who=walker, target=juno)).action.pool == 5


def test_a_complication_is_noted_in_the_log_and_leaves_the_choices_open():
    table, juno, *_ = seated("armournaut")
    table.play(moves.Roll(who=juno, trait="Stealth"), [1, 6, 6])
    [button] = table.last.sequels
    with refused("note"):
        table.do(button.deed)
    table.do(button.deed.but(note="A dog barks"))
    assert table.entry(table.history.count)["title"].endswith("Juno Tarrow: A dog barks")
    assert len(table.last.choices) == 3


@pytest.mark.parametrize(
    ("move", "inputs", "field"),
    [
        (moves.Roll, {"trait": "Steelth"}, "trait"),
        (moves.Roll, {"gear": "Rope"}, "gear"),
        (moves.Attack, {}, "target"),
        (moves.Attack, {"trait": "grit", "ds": 3}, "trait"),
    ],
)
def test_bad_input_names_its_field(move, inputs, field):
    table, juno, *_ = seated("armournaut")
    with refused(field):
        table.play(move(who=juno, **inputs))
