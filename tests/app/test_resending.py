"""A reply holds only what has changed, and the page ends up with the whole view."""

from random import Random

import pytest

from tests.app.page import GAMES_WITH_A_CAST, Page
from tests.app.wanderer import wander


def new_in(items):
    sent = [each for each in items if not isinstance(each, int)]
    return [n for e in sent for n in (new_in(e["items"]) if e["type"] == "patch" else [e])]


def test_a_tap_on_a_sheet_sends_only_the_row_that_it_changed():
    page = Page()
    page.select("Vera")
    page.do("go", tab="cast")
    reply = page.set("Dodge", 3)
    assert "page" not in reply.get("view", {})
    assert [node["label"] for node in new_in(reply["patches"]["page"])] == ["Dodge"]


def test_a_list_that_has_moved_down_sends_only_its_new_item():
    page = Page()
    for hour in range(7):
        page.do("add_note", words=f"Hour {hour}")
    first, *others = page.do("add_note", words="Dawn")["patches"]["recent"]
    assert (first["title"], others) == ("Dawn", [0, 1, 2, 3, 4])


@pytest.mark.parametrize("game", GAMES_WITH_A_CAST)
def test_a_view_that_came_in_patches_is_the_view_that_is_drawn_afresh(game):
    page, rng = Page(game), Random(5)
    for step in range(120):
        wander(page, rng)
        if step % 6 == 5:
            pieced = page.view
            page.reopen()
            assert page.view == pieced
