"""Games made in the page: the editor, sharing, and play at a table that keeps its game."""

import subprocess
import sys

import pytest

from pyrules import games
from pyrules.games import custom
from pyrules.table import loads
from tests.app.page import Page, downloaded, widgets

HEIST = """title = "Heist"
level = "hits"
[traits]
skills = { names = ["Sneak", "Sleight of Hand"], min = 1, max = 6, default = 3 }
[counters]
luck = { max = 3, default = 2 }
[inputs]
pool = { min = 1, max = 12, default = 3, traits = ["skills"] }
[values]
hits = "(pool)d6>=5"
[outcomes]
clean = { title = "Clean", when = "hits >= 1" }
caught = { title = "Caught", verdict = "failure" }
[choices]
retry = { title = "Try your luck", pay = "luck", reroll = true }
[rules.job]
title = "The job"
says = "Each 5 or 6 is a hit."
cited_by = ["hits"]
"""


def editor(text, page=None):
    page = page or Page(cast=False)
    page.do("open_editor")
    page.do("type_game", value=text)
    return page


def box(page):
    return next(each for each in widgets(page.view) if each["type"] == "code")


def at_table(text=HEIST):
    page = editor(text)
    page.tap("Start a table with it")
    page.do("add_character", name="Mo")
    page.do("go", tab="play")
    return page


def test_the_sample_and_its_odds_follow_the_text_and_the_inputs():
    page = Page(cast=False)
    page.menu()
    page.tap("Make a game")
    assert box(page)["value"] == custom.starter_text("apocalypse")
    page.do("type_game", value=HEIST)
    assert "Clean 70%" in page.shown
    assert "3d6" in page.shown
    [[pool]] = (node["pools"] for node in widgets(page.view) if node["type"] == "dice")
    assert [die["die"] for die in pool["dice"]] == ["d6"] * 3
    page.set("Pool", 1)
    assert "Clean 33%" in page.shown
    page.do("type_game", value=HEIST.replace(">=5", ">=4"))
    assert "Clean 50%" in page.shown
    page.tap("Roll again")
    assert page.table.history.count == 0


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("hits >= 1", "hit >= 1", 12, "Did you mean 'hits'?"),
        ('level = "hits"', 'level = "hits', 2, "Line 2."),
        ("hits >= 1", "hits >= 13", 12, "Clean can never happen."),
        ('verdict = "failure"', 'when = "hits = 9"', 11, "fit none of the game's outcomes"),
        ("[traits]", "#\n" * 10_000, 1, "the limit is 20,000 characters"),
    ],
)
def test_a_mistake_is_marked_on_its_line_and_the_text_survives_a_reload(old, new, line, said):
    page = editor(text := HEIST.replace(old, new))
    assert box(page)["marked"] == [line]
    assert said in page.shown
    page.restart()
    assert box(page)["value"] == text


def test_starting_again_asks_before_typed_text_is_lost():
    page = editor(HEIST)
    page.tap("Fate")
    assert box(page)["value"] == HEIST
    page.tap("Start again")
    page.tap("Iron")
    assert box(page)["value"] == custom.starter_text("iron")


def test_players_never_see_the_editor():
    page = editor(HEIST)
    page.player_view()
    assert "Heist" not in page.shown
    assert "GM" in page.refusal("open_editor")


@pytest.mark.parametrize("by", ["link", "file"])
def test_a_shared_game_is_previewed_and_starts_a_table(by):
    maker, friend = editor(HEIST), Page(cast=False)
    maker.tap("Share")
    if by == "link":
        friend.do("preview", link=maker.link)
    else:
        text = downloaded(maker.tap("Save as a file"))
        assert text == HEIST
        friend.offer("\ufeff" + text.replace("\n", "\r\n"))
    assert friend.dialog["title"] == "A game: Heist"
    friend.tap("Start a table with it")
    assert friend.table.game.source == HEIST
    assert friend.view["header"]["game"] == "Heist"


def test_a_file_with_a_mistake_is_refused_with_its_line():
    answer = Page(cast=False).choose_file(HEIST.replace("hits >= 1", "hit >= 1"))
    assert "Line 12" in answer["error"]["text"]


def test_a_made_game_is_played_on_every_tab_and_after_a_restart():
    page = at_table()
    page.restart()
    page.enter(1, 2, 3)
    assert page.view["result"]["title"] == "Caught"
    page.tap("Try your luck")
    for face in "561":
        page.tap(face)
    assert page.sheet.luck == 1
    page.worked(page.send(page.find("Luck", "counter")["send"] | {"value": 3}))
    assert page.sheet.luck == 3
    page.do("show_rule", rule="made.job")
    assert "Each 5 or 6 is a hit." in page.shown
    page.do("show_luck")
    assert "Mo" in str(page.dialog)
    for tab in page.view["header"]["tabs"]:
        page.do("go", tab=tab)
    player = page.join("Mo")
    player.tap("Roll")
    assert player.view["result"]["title"] in ("Clean", "Caught")


def test_both_exports_and_a_new_table_carry_the_game():
    page = at_table()
    page.tap("Roll")
    for file in page.backup(), downloaded(page.do("export_public_table")):
        assert loads(file)[0].game.source == HEIST
    page.menu()
    page.tap("New table", name="Second")
    assert (page.table.head.name, page.table.game.source) == ("Second", HEIST)


def test_a_character_link_brings_its_game_to_another_device():
    page, friend = at_table(), at_table(HEIST.replace("Heist", "Caper"))
    page.do("share_character")
    friend.do("preview", link=page.link)
    assert "for a Heist table" in friend.refusal("accept")
    friend.tap("Start a Heist table")
    friend.tap("Import")
    assert (friend.table.game.title, friend.names) == ("Heist", ["Mo"])


def test_a_set_up_link_works_at_another_table_of_the_same_game():
    page, friend = at_table(), at_table()
    page.do("share_set_up")
    friend.do("preview", link=page.link)
    friend.tap("Set it up")
    friend.enter(5, 5, 5)
    assert friend.view["result"]["title"] == "Clean"


def test_an_edit_is_one_step_that_leaves_old_entries_and_shows_everywhere():
    page = at_table()
    page.enter(1, 2, 3)
    page.do("go", tab="rules")
    log = dict(page.stored["log"])
    editor(HEIST.replace(">=5", ">=3").replace("Each 5 or 6", "Each 3 or more"), page)
    page.tap("Use it at this table")
    assert page.view["result"]["title"] == "Caught"
    assert not page.has("Try your luck")
    assert page.stored["log"].items() > log.items()
    assert len(page.stored["log"]) == len(log) + 1
    page.do("go", tab="rules")
    assert "Each 3 or more" in page.shown
    page.do("undo")
    assert "Each 5 or 6" in page.shown
    assert page.table.game.source == HEIST


@pytest.mark.parametrize("name", games.STARTERS)
def test_each_starter_has_named_group_and_opposed_rolls_and_a_turn_order(name):
    page = Page(name, cast=False)
    page.tap("Roll")
    page.tap("Add NPC", name="Guard")
    page.do("add_character", name="Mo")
    for tab in "odds", "rules", "cast", "play":
        page.do("go", tab=tab)
    page.tap("Roll")
    page.do("keep_favourite", name="Usual")
    page.tap("★ Usual")
    page.tap("Everyone rolls this")
    page.worked(page.send(page.find("Roll for each")["send"] | {"cast": [*page.table.names]}))
    page.tap("Take this as the turn order")
    assert [row["in_order"] for row in page.view["cast"]] == [True, True]
    page.select("Mo")  # The turn order may have put the guard in hand.
    page.do("pick", kind="oppose")
    page.set("Against", page.id_of("Guard"))
    page.tap("Roll both")
    assert len(page.table.entry(page.table.history.count)["luck"]) == 2


def test_a_formula_table_has_characters_whose_traits_a_formula_can_name():
    page = Page("plain", cast=False)
    page.do("add_character", name="Mo")
    page.do("edit_sheet", path=["extras"], how="add", value={"name": "Wits", "rating": 3})
    page.do("go", tab="play")
    page.set("Formula", "2d6+Wits")
    page.enter(2, 4)
    assert "9" in page.view["result"]["title"]


def test_neither_a_first_roll_nor_the_menu_loads_a_data_game():
    script = """
import sys
from tests.app.page import Page
page = Page(cast=False)
page.tap("Roll")
assert "tomllib" not in sys.modules and "pyrules.app.views.editor" not in sys.modules
page.menu()
assert "Percentile" in page.shown and "pyrules.games.custom" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("edit", [("Each 5 or 6", "Each 6"), ("rules.job", "rules.task")])
def test_an_old_result_cites_the_rule_as_it_read_then(edit):
    page = at_table()
    page.enter(1, 2, 6)
    for text in (HEIST.replace(*edit), HEIST.replace(*edit).replace("Caught", "Seen")):
        editor(text, page).tap("Use it at this table")
    page.tap("Overrule", verdict="failure")
    page.restart()
    for client in (page, page.join("Mo")):
        shown = str(client.do("show_rule", rule="made.job", cited=True)["dialog"])
        assert "Each 5 or 6 is a hit." in shown
        assert "edited since" in shown
    page.dialog = None
    page.enter(1, 2, 6)
    assert "Seen" in str(page.do("show_rule", rule="made.the-outcomes", cited=True)["dialog"])
    assert "edited since" not in page.shown


@pytest.mark.parametrize(("game", "has_strip"), [("d20", False), ("hunger", False), ("fate", True)])
def test_an_opposed_roll_has_a_strip_only_if_that_changes_the_chance(game, has_strip):
    page = Page(game, cast=False)
    for name in ("Mo", "Jo"):
        page.do("add_character", name=name)
    page.do("go", tab="play")
    page.tap("Opposed")
    page.set("Against", page.id_of("Mo"))
    assert any(each["type"] == "strip" for each in widgets(page.view["go"])) == has_strip


def test_the_players_copy_cites_the_rule_as_it_read_then():
    page, friend = at_table(), Page(cast=False)
    page.do("add_note", words="Plans", shown=False)
    page.enter(1, 2, 6)
    editor(HEIST.replace("Each 5 or 6", "Each 6"), page).tap("Use it at this table")
    for is_overruled in (False, True):
        if is_overruled:
            page.tap("Overrule", verdict="failure")
        friend.offer(downloaded(page.do("export_public_table")))
        friend.tap("Import")
        assert "Each 5 or 6" in str(friend.do("show_rule", rule="made.job", cited=True)["dialog"])


def with_a_costly_roll():
    page = at_table()
    page.do("edit_sheet", path=["luck"], value=3)
    page.do("keep_favourite", name="Pick", pays="luck", then="1d4 + Luck", marks="Luck")
    return page


@pytest.mark.parametrize(
    "names", [["fate = {"], ['luck = { title = "Fate",'], ["karma = {", "fate = {"]]
)
def test_a_renamed_counter_keeps_its_value_and_its_named_rolls(names):
    page = with_a_costly_roll()
    for name in names:
        text = HEIST.replace("luck = {", name).replace('pay = "luck"', f'pay = "{name.split()[0]}"')
        editor(text, page).tap("Use it at this table")
    assert (page.sheet.counter("Fate").value, page.sheet.extras, page.sheet.counters) == (3, (), ())
    page.enter(6, 6, 6)
    page.tap("★ Pick")
    assert "Costs 1 Fate. Then 1d4 + Luck, as damage to Fate." in page.shown
    page.enter(6, 6, 6)
    page.tap("Roll 1d4")
    assert page.table.entry(page.table.history.count)["outcome"]["level"] >= 2
    page.tap("Mo loses 1 Fate")
    assert page.sheet.counter("Fate").value == 0
    while page.table.game.source != HEIST:
        page.do("undo")
    assert (page.sheet.luck, page.sheet.old_names) == (3, ())


def test_a_named_roll_pays_from_a_counter_that_left_the_game_until_that_is_removed():
    page = with_a_costly_roll()
    text = HEIST.replace("luck = { max = 3", "heat = { max = 9").replace('"luck"', '"heat"')
    editor(text, page).tap("Use it at this table")
    page.enter(6, 6, 6)
    assert (page.sheet.counter("Luck").value, page.sheet.heat) == (2, 2)
    page.do("edit_sheet", path=["counters", "luck"], how="remove")
    page.tap("★ Pick")
    page.enter(6, 6, 6)
    assert (page.sheet.counters, page.sheet.heat) == ((), 2)
