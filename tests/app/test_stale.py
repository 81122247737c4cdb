"""Commands that come late, from a screen that has since changed, or with a wrong value."""

from random import Random

import pytest

from tests.app.page import GAMES_WITH_A_CAST, INPUTS, Page, widgets

VALUES = [None, "", "x", 0, 3, -1, 2.5, True, [], ["x"], [[]], {}, {"who": []}]
NOT_PLAY = ("manage", "show_odds")


def wander(game, seed, steps):
    chance, page = Random(seed), Page(game)
    page.select(page.names[0])
    clients, seen = [page, page.join(), page.join(page.names[0])], []
    ids = [each["id"] for each in page.view["people"]]
    for _ in range(steps):
        client = chance.choice(clients)
        shown = [w for w in widgets([client.view, client.dialog]) if "send" in w]
        tabs = [w for w in shown if w["send"]["op"] == "pick" or w["type"] == "people"]
        seen += shown
        control = chance.choice(chance.choice([seen, shown, tabs]) or seen)
        options = [each["value"] for each in control.get("options", ())]
        if control["type"] == "people":
            options = [[who] if control["several"] else who for who in ids] + [[]]
        command = dict(control["send"])
        if control["type"] not in ("button", "ask"):
            command["value"] = chance.choice(
                options if chance.random() < 0.8 and options else VALUES
            )
        if chance.random() < 0.1:
            command = chance.choice([{"op": "undo"}, {"op": "redo"}])
        if command["op"] not in NOT_PLAY:
            assert "could not be shown" not in client.send(command).get("notice", ""), command
    return page


@pytest.mark.parametrize("game", GAMES_WITH_A_CAST)
def test_a_late_or_wrong_command_is_done_or_refused(game):
    assert wander(game, 1, 150).table.history.count > 1


@pytest.mark.parametrize("kind", ["Contest", "Team"])
def test_an_edit_to_the_part_of_someone_who_has_left_is_refused(kind):
    page = Page()
    page.select("Vera")
    page.tap(kind)
    control = next(w for w in widgets(page.view) if w["type"] == "people")
    other = page.id_of("Night watchman")
    page.send(control["send"] | {"value": [other] if control["several"] else other})
    edits = [w["send"] for w in page.controls() if w["type"] == "number"]
    late = next(each for each in edits if each["path"][0] == control["send"]["path"][0])
    page.do("delete_character", who=other)
    assert "error" in page.send(late | {"value": 7})


def test_a_late_edit_does_not_land_on_the_next_helper():
    page = Page()
    page.select("Vera")
    page.tap("Team")
    others = [each["id"] for each in page.view["people"] if each["id"] != page.id_of("Vera")]
    page.set("With", others[:2])
    edits = [w["send"] for w in page.controls() if w["type"] == "number"]
    late = next(each for each in edits if each["path"][1] == others[0])
    page.set("With", others[1:2])
    assert "not there any more" in page.send(late | {"value": 7})["error"]["text"]


def test_a_wound_that_the_gm_and_the_player_both_tap_is_marked_once(hit):
    page, phone = hit
    page.tap("No defence: roll")
    late = page.find("No soak")["send"]
    phone.tap("No soak")
    assert page.send(late)["error"]["text"] == "That is not on offer now."
    assert phone.sheet.counter("Health").value == 7 - late["inputs"]["amount"]


def test_the_keypad_closes_if_the_player_defends_first(hit):
    page, phone = hit
    page.tap("The same, with real dice")
    phone.tap("Vera Quill defends")
    assert "can no longer be made" in page.do("keypad", press="rest")["notice"]
    assert not page.has("Take one back")
    assert sum("sequel" in entry for entry in page.table.log.values()) == 1


def refused(client, command):
    return client.send(command)["error"]["text"]


def test_a_fight_is_started_once_and_ended_once():
    page = Page()
    for label in ("Initiative for everyone", "End the fight"):
        late = page.find(label)["send"]
        page.worked(page.send(late))
        assert refused(page, late) == "That is not on offer now."


def test_a_part_is_not_held_for_whoever_acts_next():
    page = Page()
    page.tap("Initiative for everyone")
    first, second, _ = (place.who for place in page.table.places)
    for who in (first, second):
        page.do("do", deed="declare", inputs={"who": who, "parts": 2})
    page.do("show_options", who=first)
    late = page.find("Act, and hold")["send"]
    page.worked(page.send(late))
    assert refused(page, late) == "That is not on offer now."
    assert [place.who for place in page.table.places if place.current] == [second]


@pytest.mark.parametrize("to", ["down", "off_stage"])
def test_a_direction_that_is_given_twice_is_one_step(to):
    page = Page()
    count = page.table.history.count
    for _ in range(2):
        page.do("direct", to=to, group="Later")
    assert page.table.history.count == count + 1


def test_a_session_ends_once():
    page = Page()
    page.do("end_session")
    assert "ended already" in page.refusal("end_session")


def test_a_named_roll_is_not_saved_from_the_roll_that_the_gm_has_just_asked_for():
    page = Page()
    phone = page.join("Vera")
    late = phone.find("Save as a named roll")["opens"]["items"][0]["send"] | {"name": "Sneak"}
    page.do("ask_for_roll", cast=[page.id_of("Vera")])
    assert "GM has just changed your roll" in refused(phone, late)
    phone.tap("Save as a named roll", name="Sneak")


def test_a_choice_is_not_taken_for_the_one_that_now_stands_in_its_place():
    page = Page("armournaut")
    phone = page.join("Juno")
    phone.enter(6, 6, 2, 2)
    choices = [each for each in phone.controls() if each.get("send", {}).get("op") == "choose"]
    page.tap("Overrule", verdict="Failure")
    for late in choices:
        now = [each["label"] for each in phone.controls() if each.get("send") == late["send"]]
        assert now in ([], [late["label"]])


def edit(client, label, value):
    """What a control would send now, with what it shows."""
    control = client.find(label, *INPUTS)
    return control["send"] | {"value": value, "was": control["value"]}


def test_lowering_a_counter_does_not_cancel_what_another_seat_has_just_spent():
    page = Page()
    phone = page.join("Vera")
    page.select("Vera")
    late = edit(phone, "Willpower", 4)
    page.worked(page.send(edit(page, "Willpower", 2)))
    assert "was changed just before you did" in refused(phone, late)
    assert page.sheet.counter("Willpower").value == 2


def test_notes_that_two_seats_type_at_once_keep_the_words_of_both():
    page = Page()
    phone = page.join("Vera")
    page.select("Vera")
    for client in (page, phone):
        client.do("go", tab="cast")
    page.set("Notes", "A lamp\n\nOwes Bo\nA key")
    late = edit(phone, "Notes", "A lamp\n\nOwes Bo\nSaw a ghost")
    page.set("Notes", "A lamp\n\nA key\nIs cursed")
    for _ in range(2):
        phone.worked(phone.send(late))
        assert page.sheet.notes == "A lamp\n\nSaw a ghost\nIs cursed"


def test_the_sheet_of_someone_off_stage_is_opened_from_the_menu():
    page = Page()
    page.do("direct", who=page.id_of("Night"), to="off_stage", group="Ambush")
    page.menu()
    page.tap("Night watchman")
    page.set("Notes", "Asleep")
    assert (page.sheet.notes, page.sheet.off_stage) == ("Asleep", "Ambush")


def test_a_step_of_an_attack_that_was_undone_is_not_taken_for_the_next(hit):
    (page, phone), label = hit, "Vera Quill defends"
    late = {client: client.find(label)["send"] for client in hit}
    page.do("undo")
    page.enter(7, 7, 2, 2)
    for client, command in late.items():
        assert refused(client, command) == "That is not on offer now."
    phone.tap(label)


def test_undo_it_all_undoes_one_roll_however_often_it_is_sent(hit):
    page, _ = hit
    page.tap("No defence: roll")
    page.enter(8, 8, 8, 8)
    page.tap("No defence: roll")
    late = page.find("Undo it all")["send"]
    page.worked(page.send(late))
    assert refused(page, late) == "That is no longer the last step."


def test_the_tray_strikes_out_the_steps_that_an_overruling_took_back(hit):
    page, _ = hit
    attack = page.table.history.count
    page.tap("No defence: roll")
    page.tap("No soak")
    page.do("overrule", entry=attack, verdict="Failure")
    card = next(w for w in widgets(page.view["after"]) if w.get("style") == "card chain")
    assert [each["undone"] for each in card["items"]] == [False, True, True, False]


@pytest.mark.parametrize("op", ["ask_for_roll", "roll_for_player", "stop_asking"])
def test_a_players_roll_is_refused_once_the_gm_has_changed_or_made_it(op):
    page = Page()
    phone, vera = page.join("Vera"), page.id_of("Vera")
    page.select("Vera")
    page.do("ask_for_roll", cast=[vera])
    late = phone.find("Roll 4 dice")["send"]
    page.do(op, **({"cast": [vera]} if op == "ask_for_roll" else {}))
    assert "GM has just changed your roll" in refused(phone, late)
    phone.tap("Roll 4 dice")


def test_a_deadly_price_is_not_paid_by_a_button_that_did_not_ask():
    page = Page("nobilis")
    late = page.find("Work the miracle")["send"]
    page.do("edit_set_up", path=["level"], value=9)
    page.do("edit_sheet", path=[page.find("Miracle of")["value"]], value=1)
    page.do("edit_sheet", path=[page.find("Miracle of")["value"] + "_mp"], value=9)
    assert "a price to agree to first" in refused(page, late)
