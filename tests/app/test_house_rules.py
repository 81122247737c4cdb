"""House rules: written beside a rule, shown wherever it is cited, and shared alone."""

import json

import pytest

from pyrules.core import InputError
from pyrules.table import Table, dumps, loads
from pyrules.table.files.saved import SavedRules
from tests.app.page import Page, downloaded, widgets, words

OURS = "We *never* <b>round</b> down"


@pytest.fixture
def page():
    """The first rule that a roll cited has a house rule."""
    page = Page()
    page.select("Vera")
    page.tap("Roll")
    page.rule = page.table.log[page.table.history.count]["outcome"]["steps"][0]["rule"]
    page.do("show_rule", rule=page.rule)
    page.tap("Add a house rule")
    page.worked(page.send(page.find("Save", "ask")["send"] | {"words": OURS}))
    return page


def test_a_house_rule_shows_wherever_its_rule_is_cited(page):
    player = page.join("Vera")
    for client in (page, player):
        assert OURS in words(client.view["after"])
        assert OURS in words(client.do("show_rule", rule=page.rule)["dialog"])
        for tab in ("log", "rules"):
            client.do("go", tab=tab)
            assert OURS in client.shown
        assert OURS in words(client.do("export_log", to="print", audience="players")["print"])
        markdown = downloaded(client.do("export_log", to="markdown", audience="players"))
        assert markdown.count(r"**House rule:** We \*never\* \<b\>round\</b\> down") == 1
    assert not player.has("Add a house rule")
    assert player.refusal("set_house_rule", rule=page.rule, words="") == "That is for the GM."


def test_a_house_rule_is_found_removed_and_brought_back(page):
    page.do("go", tab="rules")
    page.set("Search the rules", "<b>round")
    assert sum(each.get("style") == "rule" for each in widgets(page.view)) == 1
    page.tap("Change the house rule")
    page.tap("Remove the house rule")
    assert "No rule has all of those words" in page.shown
    page.do("undo")
    assert page.table.house_rules == {page.rule: OURS}
    assert "not a rule of Storyteller" in page.refusal("set_house_rule", rule="x.y", words="z")


def test_a_custom_is_not_passed_off_as_the_books_rule(page):
    for rule in page.table.game.rules.search():
        shown = words(page.do("show_rule", rule=rule.id)["dialog"])
        assert ("It is not a rule of the book" in shown) == (rule.source == "custom")


@pytest.mark.parametrize("game", ["storyteller", "forged"], ids=["rulings", "no rulings"])
def test_sharing_comes_ahead_of_the_rulebook(game):
    page = Page(game)
    page.do("go", tab="rules")
    shown = words(page.view["page"])
    assert shown.index("Share rulings") < shown.index("Search the rules")


@pytest.mark.parametrize("way", ["link", "file"])
def test_rules_are_shared_alone_and_taken_as_one_step(page, way):
    page.do("edit_table", record="rulings", path=["rerolls"], value="once")
    page.do("go", tab="rules")
    page.tap("Share rulings and house rules")
    link, file = page.link, downloaded(page.tap("Save as a file"))
    assert json.loads(file).keys() == {"format", "version", "game", "rulings", "house_rules"}
    other, stranger = Page(), Page("nobilis")
    other.do("set_house_rule", rule=page.rule, words="Mine")
    before = other.table
    for each in (other, stranger):
        each.do("preview", link=link) if way == "link" else each.offer(file)
    assert OURS in words(other.dialog)
    assert "It replaces yours: Mine" in words(other.dialog)
    other.tap("Take them")
    assert SavedRules.at(other.table) == SavedRules.at(page.table)
    other.do("undo")
    assert SavedRules.at(other.table) == SavedRules.at(before)
    assert not stranger.has("Take them")
    assert "for Storyteller, and this table plays Nobilis" in stranger.refusal("accept")


def test_house_rules_travel_with_a_table_and_keep_ours_on_other_rules():
    ours, theirs = Table.new("nobilis"), Table.new("nobilis")
    first, second, *_ = ours.game.rules.rules
    ours.set_house_rule(first, "Ours")
    theirs.set_house_rule(second, "Theirs")
    ours.adopt(*loads(dumps(SavedRules.at(theirs))))
    (copy,) = loads(dumps(ours, for_players=True))
    assert copy.house_rules == {first: "Ours", second: "Theirs"}


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ({"house_rules": {"nobilis.nothing": "x"}}, "not a rule of Nobilis"),
        ({"house_rules": ["x"]}, "house_rules"),
        ({"house_rules": {"nobilis.x": 3}}, "house_rules"),
        ({"rulings": {"nothing": 1}}, "nothing"),
        ({"rulings": {}, "house": {}}, "house"),
    ],
)
def test_a_bad_file_of_rules_is_refused_with_the_cause(part, cause):
    with pytest.raises(InputError, match=cause):
        loads(json.dumps({"format": "pyrules", "version": 2, "game": "nobilis", **part}))
