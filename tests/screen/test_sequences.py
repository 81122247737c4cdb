"""What one roll leaves behind for the next: on sheets, in set-ups and in the tray."""

import pytest

from pyrules import InputError
from pyrules.games import innomine, storyteller
from pyrules.games.storyteller import fight, moves
from pyrules.table import Table, paste
from tests.screen.page import Page


def test_a_shorthand_is_not_the_characters_since_their_sheet_does_not_pay():
    page = Page("nobilis")
    page.tap("Type a roll")
    page.set("Formula", "4@6")
    assert "no sheet is used" in page.shown
    page.tap("Work the miracle")
    assert page.view["result"]["caption"] == "A miracle of Domain"


def test_a_criticals_effect_leaves_every_choice_that_keeps_the_hit():
    page = Page("armournaut")
    page.tap("Attack")
    page.set("Target", page.id_of("Raider"))
    page.enter(6, 4, 4, 4, 4, 2, 2)
    page.tap("Destroy Rangefinder")
    page.tap("Bank one 6")
    assert page.sheet.banked == 1
    assert page.table.sheet(page.id_of("Raider")).gear[0].destroyed


def test_a_criticals_effect_rules_out_a_choice_that_would_miss():
    page = Page("armournaut")
    page.tap("Attack")
    page.set("Target", page.id_of("Raider"))
    page.enter(6, 4, 4, 2, 2, 2, 2)
    assert page.has("Boost one")
    page.tap("Destroy Rangefinder")
    assert not page.has("Boost one")
    assert "Choices that would lose the test are closed" in page.shown


def test_a_quick_roll_keeps_the_bank_that_it_announces():
    page = Page("armournaut", cast=False)
    page.enter(4, 6, 6, 5, 5, 4)
    page.tap("Bank two 6s")
    assert page.find("Banked dice held")["value"] == 2
    page.enter(2, 2, 2, 2, 2, 2)
    page.tap("Place a banked die")
    assert page.find("Banked dice held")["value"] == 1


def test_undo_and_the_end_of_a_session_reach_a_quick_rolls_bank():
    page = Page("armournaut", cast=False)
    page.enter(4, 6, 6, 5, 5, 4)
    page.tap("Bank two 6s")
    page.enter(2, 2, 2, 2, 2, 2)
    page.tap("Place a banked die")
    page.do("end_session")
    page.restart()
    held = []
    for op in ["undo"] * 4 + ["redo"] * 4:
        page.do(op)
        held.append(page.find("Banked dice held")["value"])
    assert held == [1, 2, 2, 0, 2, 2, 1, 0]


def test_rare_inputs_last_for_a_repeat_but_not_for_other_traits():
    page = Page()
    page.set("Kind of roll", "damage")
    page.set("Extra dice", 1)
    page.set("Ability", "Firearms")
    for _ in range(2):
        page.tap("Roll 7 dice for damage")
    page.set("Extra dice", 2)
    page.set("Attribute", "strength")
    assert (page.find("Kind of roll")["value"], page.find("Extra dice")["value"]) == ("action", 2)
    page.set("Kind of roll", "damage")
    page.set("Ability", "Dodge")
    assert page.has("Roll 6 dice for damage")


@pytest.mark.parametrize("then", ["undo", "set again"])
def test_a_rare_input_that_is_still_wanted_does_not_lapse(then):
    page = Page()
    page.set("Extra dice", 2)
    page.tap("Roll")
    if then == "undo":
        page.do("undo")
    else:
        page.set("Extra dice", 0)
        page.set("Extra dice", 2)
    page.set("Attribute", "wits")
    assert page.has("Roll 5 dice")


def test_rare_inputs_lapse_in_each_part_of_a_split():
    page = Page()
    page.tap("Split")
    where = {"what": "set_up", "who": page.sheet.id, "kind": "divide"}
    for part in (0, 1):
        page.do("edit", **where, path=["actions", part, "extra"], value=2)
    page.tap("Roll")
    page.do("edit", **where, path=["actions", 0, "ability"], value="Dodge")
    assert "Dodge 2, difficulty 6\\nPart 2: Dexterity 4, +2 from the GM" in page.shown


def test_switches_add_up_and_one_that_has_left_the_sheet_can_be_cleared():
    page = Page("armournaut")
    page.tap("Add a condition", name="Dazed", severity=2)
    page.tap("Add a condition", name="Cold")
    before = page.find("Conditions")
    for option in before["options"]:  # Both taps come before either is answered.
        page.send(before["send"] | {"value": option["value"]})
    assert "+2 for Dazed, +1 for Cold: 7" in page.shown
    page.tap("Clear Dazed")
    assert "'Dazed' is not in" in page.shown
    page.set("Conditions", "Dazed")
    assert "DS 4, +1 for Cold: 5" in page.shown


def test_picking_a_skills_attribute_does_not_turn_a_switch_round():
    page = Page("armournaut")
    page.tap("Add a condition", name="Dazed", tests="grit")
    page.set("Skill or attribute", "Aid")
    page.set("Conditions", "Dazed")
    page.set("Attribute", "grit")
    assert "+1 for Dazed" in page.shown


def test_a_quick_bank_outlasts_a_shorthand_and_a_change_of_character():
    page = Page("armournaut")
    page.do("select", who="")
    page.enter(4, 6, 6, 5, 5, 4)
    page.select("Pell")
    page.tap("Bank two 6s")
    page.do("select", who="")
    page.tap("Type a roll")
    page.set("Formula", "3@2")
    page.tap("Roll")
    page.tap("Test")
    assert page.find("Banked dice held")["value"] == 2


def test_the_keypad_counts_each_pool_of_a_contest():
    page = Page()
    page.set("Ability", "Dodge")
    page.tap("Contest")
    page.set("Against", page.id_of("Night"))
    page.enter(7)
    assert "Vera Quill's pool: 5 dice to go, and then 4 more." in page.shown
    for face in (2, 2, 2, 2, 2, 8, 3, 3, 3):
        page.tap(str(face))
    page.do("go", tab="log")
    assert "Vera Quill: 7 2 2 2 2 2 · Night watchman: 8 3 3 3" in page.shown


def test_a_target_is_asked_for_ahead_of_the_ds_that_it_sets():
    page = Page("armournaut")
    page.tap("Attack")
    labels = [control.get("label") for control in page.controls()]
    assert labels.index("Target") < labels.index("DS")


def test_a_conflict_tells_beforehand_that_auctoritas_will_stop_a_miracle():
    page = Page("nobilis")
    page.set("Affects directly", [page.id_of("The Pale")])
    page.set("Penetration", 1)
    page.tap("Conflict")
    page.set("Against", page.id_of("Tobiah"))
    assert "Penetration 1 on The Pale Auditor, free; stopped by Auctoritas 3" in page.shown


def test_a_condition_says_what_it_applies_to_and_is_never_overwritten():
    page = Page("armournaut")
    page.tap("Add a condition", name="Arm", severity=3, tests="Gunnery and Flying")
    page.set("Skill or attribute", "Gunnery")
    assert "+3 for Arm" in page.shown
    assert "“flying”, but no test has that name" in page.shown
    again = {"who": page.sheet.id, "name": "arm"}
    assert "already" in page.refusal("do", deed="afflict", inputs=again)


def test_a_favourite_contest_keeps_the_characters_own_part():
    page = Page()
    page.set("Ability", "Stealth")
    page.tap("Contest")
    page.set("Against", page.id_of("Night"))
    page.tap("Save as a favourite", name="Sneak past")
    page.tap("Test")
    page.set("Ability", "")
    page.tap("★ Sneak past")
    assert page.has("Roll 8 against 4")


def test_a_contest_names_an_unusual_roll_on_the_other_side():
    page = Page()
    page.select("Night")
    page.set("Kind of roll", "soak")
    page.select("Vera")
    page.tap("Contest")
    page.set("Against", page.id_of("Night"))
    assert "difficulty 6, a soak roll" in page.shown


def test_failed_tries_are_counted_and_cleared_in_rolls_with_others():
    table = Table.new("storyteller")
    vera, _, guard = table.add_samples()
    own, theirs = moves.Roll(who=vera.id, again=True), moves.Roll(who=guard.id)
    for tries in (1, 2):
        table.play(moves.Cooperate(who=vera.id, leader=own, helpers=[theirs]), [2] * 8)
        assert table.sheet(vera.id).failed("Dexterity") == tries
    table.play(moves.Oppose(who=vera.id, attacker=own, defender=theirs), [9] * 4 + [2] * 4)
    assert table.sheet(vera.id).failed("Dexterity") == 0


def test_holding_a_part_does_not_let_an_extra_action_be_split():
    table = Table.new("storyteller")
    who = table.add(storyteller.Character(name="Quick", dexterity=4, extra_actions=1)).id
    for deed in (fight.Start(), fight.Declare(who=who), fight.Advance(hold=True)):
        table.do(deed)
    with pytest.raises(InputError, match="extra action"):
        table.play(moves.Divide(who=who, actions=[moves.Roll(who=who)] * 2))


def test_initiative_for_everyone_takes_real_dice():
    page = Page()
    page.tap("The same, with real dice")
    assert "Dr Osric Penn's initiative" in page.shown
    for face in (1, 10, 2):
        page.do("face", face=face)
    assert [place.rank for place in page.table.tracker.places()] == ["14", "9", "6"]
    assert "dice entered by hand" in page.view["result"]["caption"]


def test_an_actions_own_rulings_win_even_when_they_are_the_defaults():
    table = Table.new("innomine")
    table.save(innomine.Rulings(high_target="forbid"))
    test = innomine.Test(attribute=3, difficulty=11)
    assert table.play(test).verdict == "impossible"
    assert table.play(test.but(rulings=innomine.Rulings()), [10, 10, 2]).level == 1


def test_pasted_forces_do_not_become_skills():
    pasted = paste(innomine.Character(name="Ith"), "Corporeal 3, Ethereal Forces 2")
    assert (pasted.sheet.skills, len(pasted.unread)) == ((), 2)


def test_even_shares_follow_a_change_of_pool():
    split = storyteller.Split(actions=[storyteller.Test(pool=5)] * 2)
    assert split.but(actions=[storyteller.Test(pool=6)] * 2).shares == (3, 3)
