"""Files and links of format version 1 must always open. The samples are never made again."""

from pathlib import Path

import pytest

from pyrules.table import links, loads
from tests.screen.page import AWKWARD, Page

SAMPLES = Path(__file__).parent / "version1"
# For each game: the character, the last result, and a number with its value before and after it.
SCENES = {
    "storyteller": ("Vera Quill", "Average success (3)", "dexterity", 4, 4),
    "innomine": ("Ithriel", "Remarkable success (3)", "essence", 5, 3),
    "nobilis": ("Marisol Vane", "Level 2 miracle (5 with Penetration)", "domain_mp", 5, 4),
    "armournaut": ("Juno Tarrow", "Critical hit (4)", "banked", 0, 2),
    "plain": ("Ann", "Total 14", "notes", AWKWARD, AWKWARD),
}
pytestmark = pytest.mark.parametrize("game", SCENES)


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def test_a_table_opens_where_it_was_left_and_can_be_undone_to_its_start(game):
    name, result, field, before, after = SCENES[game]
    page = Page()
    page.offer(sample(f"{game}.table.json"))
    page.tap("Import")
    page.select(name)
    assert (page.view["result"]["title"], getattr(page.sheet, field)) == (result, after)
    assert page.table.last, "the roll in the tray can be gone on with"
    for tab in ("cast", "odds", "rules", "log"):
        page.do("go", tab=tab)
    assert result in page.shown
    page.do("undo")
    assert getattr(page.sheet, field) == before
    while page.view["bar"]["undo"]:
        page.do("undo")
    assert page.names == []


def test_a_character_opens_from_a_file_and_from_a_link(game):
    name, _, field, _, after = SCENES[game]
    saved = loads(sample(f"{game}.character.json"))
    assert (saved.sheet.name, saved.sheet.notes) == (name, AWKWARD)
    assert getattr(saved.sheet, field) == after
    assert [favourite.name for favourite in saved.favourites] == ["Usual"]
    assert links.unpack(sample(f"{game}.links.txt").split()[0]) == saved


def test_a_set_up_opens_from_a_link(game):
    page = Page(game)
    page.do("preview", shelf=[], inputs={"link": sample(f"{game}.links.txt").split()[1]})
    page.tap("Set it up")
    assert page.do("roll", opening=0)["thrown"]
