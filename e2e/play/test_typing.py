"""What is being typed is never lost, and is saved only where it was typed."""

import json
import re

import pytest
from playwright.sync_api import expect

from e2e.play import stored


@pytest.fixture
def gm(sit):
    gm = sit("Storyteller")
    gm.go("Cast")
    return gm


def notes(player):
    return player.find("textbox", "Notes")


def is_stored(player, text):
    player.wait()
    return any(text in record for record in stored.read(player, "records"))


def test_a_note_and_a_number_outlast_a_reload_and_a_closed_tab(gm, sit):
    notes(gm).press_sequentially("Owes the abbot")
    gm.reload()
    expect(notes(gm)).to_have_value("Owes the abbot")
    assert is_stored(gm, "Owes the abbot")

    gm.number("Stealth").fill("5")
    gm.page.close()
    again = sit(beside=gm)
    expect(again.number("Stealth")).to_have_value("5")
    assert len(stored.log(again)) == 3
    again.reload()
    assert len(stored.log(again)) == 3


def test_a_note_is_saved_only_at_its_own_table_and_seat(gm, sit):
    other = sit(beside=gm)
    other.menu("Nobilis")
    notes(gm).fill("The butler did it")
    gm.page.close()
    other.tap("Player view")
    other.reload()
    other.tap("Player view", "I am the GM")
    assert not is_stored(other, "butler")
    other.menu("Storyteller")
    assert is_stored(other, "butler")

    notes(other).fill("The cook did it")
    screen = sit(beside=other, url=other.page.url + "licences.txt", ready=False)
    screen.page.wait_for_load_state()
    screen.page.evaluate("() => { localStorage['pyrules-players'] = 'yes'; }")
    other.page.close()
    screen = sit(beside=screen)
    screen.go("Cast")
    screen.select("Vera Quill")
    expect(notes(screen)).to_have_value("The butler did it")
    assert not is_stored(screen, "cook")
    screen.tap("Player view", "I am the GM")
    assert is_stored(screen, "cook")


def test_a_note_over_the_limit_stays_with_its_cause(gm):
    long = "word " * 2001 + "end"
    gm.fill("Notes", long)
    gm.select("Night watchman")
    expect(notes(gm)).to_have_value("")
    gm.select("Vera Quill")
    gm.reload()
    expect(notes(gm)).to_have_value(long)
    expect(gm.main.locator(".problem")).to_contain_text(re.compile("limit is 10,?000"))

    gm.fill("Notes", long[100:])
    expect(gm.main.locator(".problem")).to_have_count(0)
    assert is_stored(gm, json.dumps(long[100:]))


def test_a_refused_number_goes_back_to_what_it_was(gm):
    gm.fill("Stealth", 999)
    expect(gm.alert).to_be_visible()
    expect(gm.number("Stealth")).to_have_value("4")


def test_a_dialog_outlasts_a_reload_until_it_is_sent_or_closed(gm):
    gm.go("Log")
    gm.tap("Add a note")
    gm.dialog.get_by_role("textbox").fill("The abbot lies")
    gm.switch("Show")
    gm.reload()
    gm.reload()
    expect(gm.dialog.get_by_role("textbox")).to_have_value("The abbot lies")
    expect(gm.dialog.get_by_role("switch")).to_be_checked()
    gm.tap("Add a note")
    gm.reload()
    expect(gm.dialog).to_have_count(0)
    gm.tap("Start a scene")
    gm.dialog.get_by_role("textbox").fill("The crypt")
    gm.tap("Close")
    gm.reload()
    expect(gm.dialog).to_have_count(0)
    gm.tap("Player view")
    gm.go("Log")
    expect(gm.entries.first).to_contain_text("The abbot lies")


def test_the_gms_dialog_does_not_come_back_in_the_player_view(gm):
    gm.go("Log")
    gm.tap("Add a note")
    gm.dialog.get_by_role("textbox").fill("The abbot lies")
    gm.page.evaluate("() => { localStorage['pyrules-players'] = 'yes'; }")
    gm.reload()
    expect(gm.dialog).to_have_count(0)
    gm.tap("Player view", "I am the GM")
    expect(gm.dialog.get_by_role("textbox")).to_have_value("The abbot lies")


def leave_a_note_in_a_closed_tab(sit, gm):
    other = sit(beside=gm)
    other.go("Log")
    other.tap("Add a note")
    other.dialog.get_by_role("textbox").fill("The abbot lies")
    other.page.close()
    assert "The abbot lies" in gm.page.evaluate("() => JSON.stringify(localStorage)")


def test_a_dialog_does_not_come_back_at_the_table_that_replaces_its_own(sit, gm):
    gm.menu()
    file = gm.download("Export this table")
    leave_a_note_in_a_closed_tab(sit, gm)
    gm.upload(file)
    gm.tap("Replace mine")
    gm.reload()
    expect(gm.dialog).to_have_count(0)


def test_a_dialog_is_erased_with_its_table(sit, gm):
    leave_a_note_in_a_closed_tab(sit, gm)
    gm.menu("Delete this table")
    gm.menu()
    gm.unfold("Deleted tables")
    gm.tap("Erase Storyteller", "Erase it")
    gm.page.wait_for_function("() => !JSON.stringify(localStorage).includes('The abbot lies')")


def test_the_gm_sees_a_contest_that_the_players_ask_for(gm):
    gm.go("Play")
    gm.options("Night watchman")
    gm.tap("Name only")
    gm.tap("Player view")
    gm.select("Vera Quill")
    gm.tap("Contest", "Against someone else", "Night watchman")
    gm.tap("Player view", "I am the GM", "Set it up for Vera Quill")
    assert "Night watchman" in gm.roll()


def test_a_note_keeps_what_was_added_elsewhere_while_it_was_being_typed(gm, sit):
    other = sit(beside=gm)
    notes(gm).fill("Owes the abbot")
    notes(other).fill("Is cursed")
    notes(other).blur()
    assert is_stored(other, "Is cursed")
    gm.go("Log")
    assert is_stored(gm, r"Owes the abbot\nIs cursed")
