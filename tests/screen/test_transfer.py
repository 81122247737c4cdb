"""Tables, characters and set-ups go out as files and links, and come back the same."""

import pytest

from pyrules import games
from pyrules.table import dumps
from tests.screen.page import AWKWARD, GAMES_WITH_A_CAST, Page


def paste_link(page, link):
    page.menu()
    page.tap("Paste a link", link=f"https://example.org/{link}")


@pytest.mark.parametrize("game", games.BUILT_IN)
def test_a_table_moves_to_another_device_with_its_undo(game):
    mine, yours = Page(game), Page()
    mine.do("roll", opening=0)
    yours.offer(mine.do("export_table")["download"]["text"])
    yours.tap("Import")
    assert dumps(yours.table) == dumps(mine.table)
    assert yours.view["result"] == mine.view["result"]
    yours.do("undo")
    assert yours.view["result"]["title"] == ""


@pytest.mark.parametrize(("way", "left"), [("Keep both", ["A", "A (copy)"]), ("Replace", ["A"])])
def test_a_table_that_is_here_already_is_copied_or_replaced(way, left):
    page = Page()
    page.do("rename_table", inputs={"name": "A"})
    page.offer(page.backup())
    page.tap(way)
    assert [label["name"] for label in page.labels if not label.get("deleted")] == left
    while page.view["bar"]["undo"]:
        page.do("undo")
    assert page.names == []


@pytest.mark.parametrize("game", GAMES_WITH_A_CAST)
@pytest.mark.parametrize("by_link", [False, True])
def test_a_character_moves_with_their_favourites(game, by_link):
    mine, yours = Page(game), Page("plain")
    mine.tap("Save as a favourite", name=AWKWARD)
    mine.do("go", tab="cast")
    mine.tap("Rename", name=AWKWARD)
    mine.tap("Share")
    if by_link:
        paste_link(yours, mine.link)
    else:
        yours.offer(mine.tap("Save as a file")["download"]["text"])
    assert "table" in yours.refusal("accept")
    yours.tap("Go to a")
    yours.tap("Import")
    assert yours.sheet == mine.sheet
    assert yours.has(f"★ {AWKWARD}")
    assert "nothing waiting" in yours.refusal("accept")


def test_a_character_who_is_here_already_is_copied_or_replaced():
    page = Page()
    page.tap("Save as a favourite", name="Old")
    file, vera = page.do("export_character")["download"]["text"], page.sheet
    page.tap("Save as a favourite", name="New")
    page.do("edit", what="sheet", who=vera.id, path=["wits"], value=9)
    page.offer(file)
    page.tap("Replace Vera Quill")
    assert page.sheet == vera
    assert [each.name for each in page.table.favourites(vera.id)] == ["Old", "New"]
    page.offer(file)
    page.tap("Keep both")
    assert page.sheet.name == "Vera Quill (copy)"


@pytest.mark.parametrize("game", games.BUILT_IN)
@pytest.mark.parametrize("from_a_sheet", [False, True])
def test_every_kind_of_set_up_moves_with_its_odds(game, from_a_sheet):
    mine = Page(game, cast=from_a_sheet)
    for tab in mine.view["kinds"]["items"] or [{"send": {"op": "go", "tab": "play"}}]:
        mine.send(tab["send"])
        for control in mine.controls():
            if control["is"] == "people":
                mine.send(control["send"] | {"value": mine.view["people"][1]["id"]})
            elif control.get("label") == "Formula":
                mine.set("Formula", "4d6kh3")
        mine.tap("Share this set-up")
        yours = Page(game)
        paste_link(yours, mine.link)
        yours.tap("Set it up")
        assert yours.view["go"] == mine.view["go"]


def test_a_set_up_brings_its_rulings_for_one_roll():
    mine, yours = Page("innomine"), Page("innomine")
    mine.set("A target over 10", "forbid")
    mine.tap("Share this set-up")
    paste_link(yours, mine.link)
    yours.tap("Set it up")
    assert yours.find("A target over 10")["value"] == "forbid"
    assert yours.table.rulings.high_target == "surcharge"


def test_a_character_too_long_for_a_link_is_offered_as_a_file():
    page = Page()
    for number in range(70):
        page.do("pick", kind="typed")
        page.set("Formula", "1+" * 499 + "1")
        page.tap("Save as a favourite", name=f"Sum {number}")
    page.do("share", what="character")
    assert "too long for a link" in page.shown
    assert page.tap("Save as a file")["download"]["name"] == "Vera Quill.pyrules.json"


def test_an_export_too_big_to_come_back_says_so(monkeypatch):
    monkeypatch.setattr("pyrules.table.files.LARGEST", 1000)
    reply = Page().ask({"op": "export_table"})
    assert "too big to be imported" in reply["notice"]["text"]
    assert reply["download"]["text"]
