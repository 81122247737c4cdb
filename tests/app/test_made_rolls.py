"""The rolls and sheets of a game that is defined as data behave as a built-in game's do."""

import pytest

from pyrules.games import custom
from tests.app.page import Page, downloaded


@pytest.fixture
def page():
    """Mo has Strength 3, and the named roll Sword in hand."""
    page = Page("d20", cast=False)
    page.do("add_character", name="Mo")
    page.do("edit_sheet", path=["strength"], value=3)
    page.do("go", tab="play")
    page.set("Add to Bonus", 2)
    page.do("keep_favourite", name="Sword", then="1d8")
    return page


def rolled(client):
    client.enter(19)
    return client.view["result"]["caption"].partition(" · ")[0]


def edit(page, old, new):
    page.do("open_editor")
    page.do("type_game", value=custom.starter_text("d20").replace(old, new))
    page.tap("Use it at this table")


def test_a_roll_from_before_an_edit_keeps_its_house_rule_and_its_next_step(page):
    page.do("set_house_rule", rule="d20.check", words="A 20 always hits")
    rolled(page)
    edit(page, "Roll a d20", "Throw a d20")
    assert page.has("Roll 1d8")
    assert "A 20 always hits" in str(page.view["after"])
    assert "A 20 always hits" in downloaded(page.do("export_log", to="markdown"))
    page.do("show_rule", rule="d20.check", cited=True)
    assert "A 20 always hits" in str(page.dialog)
    assert "Roll a d20" in str(page.dialog)


def test_a_roll_that_is_called_off_after_an_edit_gives_back_its_cost(page):
    page.do("edit_sheet", path=["inspiration"], value=1)
    page.enter(1)
    page.tap("Reroll with inspiration")
    page.tap("2")
    edit(page, "Roll a d20", "Throw a d20")
    page.tap("Overrule", verdict="impossible")
    assert page.sheet.inspiration == 1


def test_a_named_roll_has_its_bonus_each_time_and_another_trait_ends_it(page):
    assert rolled(page) == rolled(page) == "Mo: Sword (Strength 3 +2)"
    page.set("Abilities", "Wisdom")
    assert rolled(page) == "Mo: Wisdom 0"
    assert not page.has("Roll 1d8")


@pytest.mark.parametrize("first", ['"Luck", "Strength"', '"Might"'])
def test_a_named_roll_keeps_its_trait_when_the_game_is_edited(page, first):
    edit(page, '"Strength"', first)
    page.tap("★ Sword")
    assert rolled(page) == "Mo: Sword (Strength 3 +2)"


def test_an_opposed_roll_starts_from_the_trait_in_hand(page):
    page.set("Abilities", "Wisdom")
    page.tap("Opposed")
    assert page.find("Abilities")["value"] == "wisdom"


def test_a_player_may_add_their_own_bonus_to_a_roll_that_the_gm_asks_for(page):
    player = page.join("Mo")
    page.set("Abilities", "Wisdom")
    page.do("ask_for_roll", cast=[page.id_of("Mo")])
    player.set("Add to Bonus", 1)
    assert rolled(player) == "Mo answers the GM: Wisdom 0 +1"


def test_an_npcs_row_shows_the_counter_that_puts_them_down():
    page = Page("hunger", cast=False)
    page.tap("Add NPC", name="Ghoul", wounds=4)
    assert [meter["name"] for meter in page.view["cast"][0]["meters"]] == ["Hits", "Hunger"]


def test_a_percentile_character_can_roll_a_skill_of_their_own():
    page = Page("percentile", cast=False)
    page.do("add_character", name="Mo")
    page.do("edit_sheet", path=["extras"], how="add", value={"name": "Swim", "rating": 65})
    page.do("go", tab="play")
    page.set("Skills", "Swim")
    assert page.has("Roll · 65%")
