"""A roll by several characters is ranked truly, sets a true order, and gives no secret away."""

import pytest

from pyrules.core import InputError
from pyrules.games.innomine.moves import Roll
from pyrules.table import Terms
from tests.app.page import Page, words


class Trio:
    """Ann, Bo and Cy roll 1d6-4 at a table of plain dice."""

    def __init__(self):
        self.gm = Page("plain")
        for name in ("Ann", "Bo", "Cy"):
            self.gm.do("add_character", name=name)
        self.gm.do("go", tab="play")
        self.gm.set("Formula", "1d6-4")
        self.ids = {name: who for who, name in self.gm.table.names.items()}
        self.screen = self.gm.join()

    def roll(self, *faces):
        self.gm.do("roll_each", cast=[self.ids[name] for name in ("Ann", "Bo", "Cy")], own=True)
        for face in faces:
            self.gm.do("keypad", press="face", face=face)

    def direct(self, name, to):
        self.gm.do("direct", who=self.ids[name], to=to, group="Away")

    def overrule(self, name, level):
        self.gm.do("overrule", entry=self.gm.table.history.count, whose=self.ids[name], level=level)

    def order(self):
        self.gm.tap("Take this as the turn order")
        names = self.gm.table.names
        return [(names[each.who], each.rank, each.current) for each in self.gm.table.places]


def title(client):
    return client.view["result"]["title"]


@pytest.mark.parametrize(
    ("faces", "told"), [((4, 5, 1), "Bo is highest"), ((5, 5, 1), "Ann and Bo tie for highest")]
)
def test_the_title_names_all_who_are_highest(faces, told):
    trio = Trio()
    trio.roll(*faces)
    assert title(trio.gm) == title(trio.screen) == told


def test_an_overruled_row_moves_in_the_table_and_in_the_order():
    trio = Trio()
    trio.roll(6, 1, 2)
    trio.overrule("Bo", 9)
    assert title(trio.gm) == title(trio.screen) == "Bo is highest"
    assert [row[0] for row in trio.gm.view["result"]["rows"][1:]] == ["Bo", "Ann", "Cy"]
    assert trio.order() == [("Bo", "9", True), ("Ann", "2", False), ("Cy", "−2", False)]


def test_an_order_leaves_out_those_off_stage_and_starts_with_someone_who_is_up():
    trio = Trio()
    trio.roll(6, 5, 4)
    trio.direct("Ann", "off_stage")
    trio.direct("Bo", "down")
    assert trio.order() == [("Bo", "1", False), ("Cy", "0", True)]


@pytest.mark.parametrize("is_overruled", [False, True])
def test_a_strangers_total_is_listed_without_its_number(is_overruled):
    trio = Trio()
    trio.direct("Cy", "name")
    trio.roll(1, 2, 6)
    if is_overruled:
        trio.overrule("Ann", 0)
    assert title(trio.screen) == "Everyone has rolled"
    assert trio.screen.view["result"]["rows"][-1] == ["Cy", "", "The GM has the result"]


@pytest.mark.parametrize("shown", ["name", "whole"])
def test_nobody_is_called_highest_once_a_hidden_roller_is_known(shown):
    trio = Trio()
    trio.direct("Cy", "hidden")
    trio.roll(1, 2, 6)
    assert title(trio.screen) == "Bo is highest"
    trio.direct("Cy", shown)
    assert title(trio.screen) == "Everyone has rolled"


def test_an_overruled_group_roll_is_not_put_down_to_its_first_roller():
    trio = Trio()
    trio.roll(1, 2, 6)
    trio.overrule("Cy", 9)
    trio.direct("Cy", "name")
    assert trio.screen.view["result"]["caption"] == "Overruled: Each rolls"


@pytest.mark.parametrize("is_group", [False, True])
def test_a_hidden_characters_roll_fills_only_a_hidden_clock(is_group):
    page = Page("innomine")
    page.tap("Add a clock", name="Alarm", most=6)
    page.tap("Add a clock", name="Doom", most=6, secret=True)
    assert "Alarm added to Clocks, at 0 of 6" in words(page.view["recent"])
    table, imp = page.table, page.id_of("Doorman")
    table.hide(imp)

    def roll(clock):
        if is_group:
            table.play_each({imp: Roll(who=imp)}, [9, 9, 2], terms=Terms(clock=clock.id))
        else:
            table.play(Roll(who=imp), [9, 9, 2], terms=Terms(clock=clock.id))

    with pytest.raises(InputError, match="Alarm would show the players"):
        roll(table.clocks[0])
    roll(table.clocks[1])
    assert [clock.value for clock in table.clocks] == [0, 2]


def test_a_refusal_names_the_one_who_cannot_roll_once():
    page = Page("innomine")
    page.tap("Resonance")
    assert page.refusal("roll_each", cast=[page.id_of("Nell")]).startswith("Nell Okafor is human")
