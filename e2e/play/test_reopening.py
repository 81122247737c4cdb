"""Closing, reloading, turning and fumbling the tablet lose nothing, and do nothing twice."""

from playwright.sync_api import expect

from e2e.play import stored

TWICE = "(button) => { button.click(); button.click(); }"


def test_a_tab_killed_between_a_roll_and_its_choice_comes_back_to_the_same_dice(sit):
    juno = sit("Armournaut", cached=True)
    juno.tap("Gunnery")
    juno.unfold("More")
    juno.fill("Extra dice", 93)
    shown, faces = juno.roll(), juno.faces()
    juno.crash()

    again = sit(beside=juno)
    expect(again.status).to_have_text(shown)
    again.tap("Bank", within=again.result)
    assert again.faces() == faces
    again.go("Cast")
    expect(again.number("Banked dice held")).to_have_value(str(faces.count(6)))


def test_reopening_restores_the_one_status_region_and_the_set_up(sit):
    player = sit(cached=True)
    player.fill("Pool", 9)
    shown, tree = player.roll(), player.status.aria_snapshot()
    player.page.close()

    again = sit(beside=player)
    expect(again.status).to_have_count(1)
    assert (again.status.text_content(), again.status.aria_snapshot()) == (shown, tree)
    expect(again.button("Roll 9 dice")).to_be_visible()

    again.enter(7, 8)
    again.reload()
    expect(again.launcher).to_contain_text("7 dice to go")
    assert len(stored.log(again)) == 1


def test_a_reload_in_mid_write_keeps_all_of_a_roll_or_none_of_it(sit):
    player = sit("In Nomine", cached=True)
    player.pick("Essence spent", "2")
    before = stored.tables(player)
    player.page.evaluate(f"() => {stored.HOLD_WRITES}")
    player.button("Roll").tap()
    player.page.wait_for_function("() => window.holding")
    expect(player.verdict).to_have_count(0)

    player.reload()
    assert stored.tables(player) == before
    player.roll()
    assert len(stored.log(player)) == 2
    expect(player.result).to_contain_text("Essence 5 → 3")


def test_a_bounced_tap_counts_once(sit):
    player = sit()
    player.button("Roll").evaluate(TWICE)
    player.wait()
    assert len(stored.log(player)) == 1
    player.button("Roll").dblclick()
    player.wait()
    assert len(stored.log(player)) == 2

    player.tap("Add character")
    player.fill("Name", "Echo")
    player.button("Add character").evaluate(TWICE)
    player.wait()
    expect(player.cast.get_by_role("listitem").filter(has_text="Echo")).to_have_count(1)

    player.menu("Nobilis")
    player.menu()
    player.button("Delete this table").evaluate(TWICE)
    player.wait()
    expect(player.cast).to_contain_text("Echo")


def test_turning_the_tablet_in_mid_roll_keeps_the_dice(sit):
    player = sit(reduced_motion="no-preference")
    player.button("Roll").tap()
    player.page.set_viewport_size({"width": 820, "height": 1180})
    expect(player.verdict).to_be_in_viewport()
    [entry] = stored.log(player)
    assert player.faces() == [die["face"] for die in entry["outcome"]["dice"]]

    player.enter(1, 2)
    player.page.set_viewport_size({"width": 1180, "height": 820})
    player.key(3, 4, 5)
    assert player.faces() == [1, 2, 3, 4, 5]


def test_back_closes_a_dialog_and_then_returns_to_play(sit):
    player = sit()
    shown = player.roll()
    player.go("Log")
    player.tap("Luck")
    player.page.go_back()
    expect(player.dialog).to_have_count(0)
    expect(player.entries).to_have_count(1)
    player.page.go_back()
    expect(player.status).to_have_text(shown)
