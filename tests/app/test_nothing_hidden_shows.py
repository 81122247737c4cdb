"""Two tables that differ only in what is hidden show a player the same things."""

import re

import pytest

from pyrules.core.deeds import Afflict
from pyrules.core.extras import Counter
from pyrules.games.storyteller import Character, deeds
from pyrules.games.storyteller.moves import Roll
from pyrules.table import Table, Terms, dumps
from tests.app.page import Page, words


def pair(shown=("whole", "whole")):
    """Two tables with Ann and Bo. The second has a hidden Spy too."""
    for has_spy in (False, True):
        table = Table.new("storyteller")
        for name, how in zip(("Ann", "Bo"), shown, strict=True):
            table.add(
                Character(name=name, id=name.lower(), counters=[Counter(name="Ammo", value=3)])
            )
            table.show([name.lower()], how)
        if has_spy:
            table.add(table.sheet("bo").but(name="Spy", id="spy"), hidden=True)
        yield table, has_spy


def on_show(table):
    """What the players are sent on the Play and Log tabs, less the time and the table's id."""
    page = Page(cast=False)
    page.offer(dumps(table))
    page.tap("Import")
    players = page.join()
    views = []
    for tab in ("play", "log"):
        players.do("go", tab=tab)
        views.append(words(players.view).replace(players.view["header"]["id"], ""))
    return re.sub(r'"time": "[^"]*"', "", "".join(views))


SIGHTS = [("whole", "whole"), ("whole", "name"), ("name", "name")]


@pytest.mark.parametrize("shown", SIGHTS)
def test_initiative_and_a_turn(shown):
    views = []
    for table, has_spy in pair(shown):
        table.do(deeds.Start(), [4, 4, 9][: 2 + has_spy])
        for who in table.names:
            table.do(Afflict(who=who, name="Fear", turns=1))
        for _ in table.names:
            table.do(deeds.Advance())
        views.append(on_show(table))
    assert views[0] == views[1]
    assert "Turn 2 begins" in views[0]


@pytest.mark.parametrize("shown", SIGHTS)
def test_a_group_roll_that_has_a_cost(shown):
    views = []
    for table, _ in pair(shown):
        each = {who: Roll(who=who) for who in table.names}
        table.play_each(each, [7, 2] * len(each), terms=Terms(pays="#Ammo"))
        assert table.sheet("bo").counter("Ammo").value == 2
        views.append(on_show(table))
    assert views[0] == views[1]
    assert "2 of 2 succeed" in views[0]
