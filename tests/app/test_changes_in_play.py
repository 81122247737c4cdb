"""What a player is shown and told when the GM or another player changes something."""

import pytest

from pyrules.core import InputError, turns
from pyrules.core.extras import Trait
from pyrules.games.storyteller.moves import Roll
from pyrules.table import Clock, Clocks, Table, Terms, dumps
from tests.app.page import Page, downloaded, words


def enter(client, *faces):
    return [client.do("keypad", press="face", face=face) for face in faces][-1]


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize("is_late", [False, True])
def test_the_reason_for_overruling_a_stranger_is_told_only_if_it_is_shown(shown, is_late):
    page = Page()
    phone = page.join("Vera")
    page.do("direct", who=page.id_of("Night"), to="name")
    page.select("Night")
    page.enter(9, 9, 9, 2)
    roll = page.table.history.count
    if is_late:
        page.enter(9, 9, 9, 2)
    page.do("overrule", entry=roll, verdict="failure", reason="He slips", shown=shown)
    assert phone.view["result"]["meaning"] == ("The GM's word: He slips." if shown else "")


def test_the_players_are_not_told_the_name_of_a_group_off_stage():
    page = Page()
    screen = page.join()
    page.do("direct", who=page.id_of("Night"), to="off_stage", group="Traitors")
    assert "Traitors" not in downloaded(screen.do("export_public_table")) + words(screen.received)


@pytest.mark.parametrize("later", [[], [Trait(name="Loyalty", id="#Treason")]])
def test_the_players_copy_has_no_name_that_a_row_lost_in_hiding(later):
    table = Table.new("storyteller")
    spy = table.add(table.game.sheet(name="Spy", extras=[Trait(name="Treason")]), hidden=True)
    table.save(spy.but(extras=later))
    table.hide(spy.id, hidden=False)
    for clock in (Clock(name="Treason", secret=True), Clock(name="Dusk", id="#Treason")):
        table.save(Clocks(clocks=[clock]))
    assert "Treason" not in dumps(table, for_players=True)


@pytest.mark.parametrize("is_attack", [False, True])
def test_a_pilot_has_her_dice_and_choices_in_a_vehicle_that_is_shown_by_name(is_attack):
    page = Page("armournaut")
    page.do(
        "edit_sheet", who=page.id_of("Raider"), path=["gear", "#Rangefinder", "tests"], value="all"
    )
    page.tap("Get in a vehicle", vehicle=page.id_of("Raider"))
    page.do("direct", who=page.id_of("Raider"), to="name")
    phone = page.join("Juno")
    if is_attack:
        phone.tap("Attack")
        phone.set("Target", page.id_of("Pell"))
    phone.set("Skill", "Gunnery")
    assert "7 dice" not in words(phone.view["go"])
    phone.enter(6, 6, 4, 4, 4, 4, 4, 4)
    assert len(phone.view["result"]["pools"][0]["dice"]) == 8
    phone.tap("Bank")
    assert page.table.sheet(page.id_of("Juno")).banked == 2


@pytest.mark.parametrize("entered", [[9], [9, 9, 9]])
def test_real_dice_start_again_if_the_roll_changes(entered):
    page = Page()
    phone = page.join("Vera")
    phone.tap("Enter my own dice")
    enter(phone, *entered)
    page.select("Vera")
    page.set("Health", 3)
    assert "The roll has changed" in enter(phone, 9)["notice"]
    enter(phone, 8, 2)
    assert [die["face"] for die in phone.view["result"]["pools"][0]["dice"]] == [8, 2]


def test_each_real_die_is_judged_once(monkeypatch):
    page, tries, play = Page(), [], Table.play
    page.select("Night")
    page.tap("Enter my own dice")
    monkeypatch.setattr(Table, "play", lambda *a, **more: tries.append(a[2]) or play(*a, **more))
    enter(page, 7, 8, 9, 2)
    assert tries == [[7], [7, 8], [7, 8, 9], [7, 8, 9, 2]]


def test_a_die_that_is_taken_back_does_not_complete_a_roll_that_has_shrunk():
    page = Page()
    phone = page.join("Vera")
    phone.tap("Enter my own dice")
    enter(phone, 9, 9, 1)
    page.select("Vera")
    page.set("Health", 5)
    phone.tap("Take one back")
    enter(phone, 8)
    assert [die["face"] for die in phone.view["result"]["pools"][0]["dice"]] == [9, 9, 8]


def test_a_player_is_told_which_step_keeps_them_from_undoing():
    page = Page("nobilis")
    tobiah, marisol = page.join("Tobiah"), page.join("Marisol")
    page.select("The Pale")
    page.set("Affects directly", [page.id_of("Tobiah"), page.id_of("Marisol")])
    page.tap("Work")
    marisol.tap("Marisol Vane opposes with a miracle of Aspect", level=2)
    tobiah.tap("Tobiah Rook makes no")
    assert "Tobiah Rook makes no defence" in words(marisol.ask("undo")["error"])


def test_a_turn_order_or_a_clock_that_the_table_lacks_is_refused_by_name():
    table = Table.new("storyteller")
    roll, typo = Roll(who=table.add_samples()[0].id), Terms(clock="Typo")
    with pytest.raises(InputError, match="has a turn order of its own"):
        table.do(turns.NextTurn())
    with pytest.raises(InputError, match="'Typo' is not a clock"):
        table.play(roll, terms=typo)
    with pytest.raises(InputError, match="'Typo' is not a clock"):
        table.play_each({roll.who: roll}, terms=typo)


def test_a_clock_is_revealed_lengthened_and_removed():
    page = Page()
    screen = page.join()
    page.tap("Add a clock", name="Doom", most=4, secret=True)
    page.set("Doom", 3)
    assert "Doom" not in screen.shown
    page.tap("Change Doom")
    page.tap("Show it to the players")
    page.tap("Change Doom", value=8)
    assert [(c.value, c.most, c.secret) for c in page.table.clocks] == [(3, 8, False)]
    assert "Doom" in words(screen.view["stage"])
    page.tap("Change Doom")
    page.tap("Remove")
    assert not page.table.clocks
