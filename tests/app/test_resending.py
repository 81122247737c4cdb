"""A reply holds only what has changed, and the page ends up with the whole view."""

from random import Random

import pytest

from tests.app.page import GAMES_WITH_A_CAST, Page
from tests.app.wanderer import wander


def test_a_tap_on_a_sheet_sends_only_the_row_that_it_changed():
    page = Page()
    page.select("Vera")
    page.do("go", tab="cast")
    reply = page.set("Dodge", 3)
    assert "page" not in reply.get("view", {})
    assert [part["value"]["label"] for part in reply["parts"]] == ["Dodge"]


@pytest.mark.parametrize("game", GAMES_WITH_A_CAST)
def test_a_view_that_came_in_parts_is_the_view_that_is_drawn_afresh(game):
    page, rng = Page(game), Random(5)
    for step in range(120):
        wander(page, rng)
        if step % 6 == 5:
            pieced = page.view
            page.reopen()
            assert page.view == pieced
