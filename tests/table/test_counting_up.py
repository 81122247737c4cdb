"""Costs and damage move each counter its own way, and the log says only what happened."""

import pytest

from pyrules.core import InputError
from pyrules.core.deeds import Mark
from pyrules.core.extras import Counter, Level
from pyrules.games import custom
from pyrules.table import Table, Terms

DEADLY = custom.starter_text("apocalypse")
TEXT = DEADLY.replace(", down = true", "")
STRESS = Counter(name="Stress", most=4, rises=True, levels=[Level(name="Shaken", at=1, penalty=1)])


def table_of(text=TEXT, **raider):
    table = Table.new(custom.load(text))
    table.add(table.game.sheet(name="Mo", id="mo", counters=[STRESS]))
    table.add(table.game.sheet(name="Raider", id="raider", **raider))
    return table


def roll(table, **terms):
    table.play(table.game.moves[0](who="mo"), [6, 6], terms=Terms(**terms))


def damage(table, counter):
    """The buttons that a follow-on roll of 3 offers, by label."""
    roll(table, then="1d3", marks=counter)
    table.do(table.last.sequels[0].deed, [3])
    return {each.label: each.deed for each in table.last.sequels}


def told(table):
    return next(table.newest_first())["title"]


@pytest.mark.parametrize("text", [TEXT, TEXT.replace(", rises = true", "")])
def test_damage_adds_to_a_games_counter_that_starts_empty(text):
    table = table_of(text, harm=1)
    table.do(damage(table, "Harm")["Raider takes 3 Harm"])
    assert (table.sheet("raider").harm, told(table)) == (4, "Raider takes 3 Harm")
    table.do(damage(table, "Harm")["Raider takes 2 Harm"])
    assert table.sheet("raider").harm == 6
    assert told(table) == "Raider takes 2 Harm, and can take no more"
    assert list(damage(table, "Harm")) == ["Mo takes 3 Harm"]


@pytest.mark.parametrize("text", [DEADLY, DEADLY.replace(", rises = true", "")])
def test_a_games_counter_that_is_full_can_put_a_character_down(text):
    table = table_of(text, harm=4)
    assert not table.is_down("mo")
    table.do(damage(table, "Harm")["Raider takes 2 Harm"])
    assert told(table) == "Raider takes 2 Harm, and is down"


def test_damage_adds_to_an_own_counter_and_reaches_its_levels():
    table = table_of()
    table.do(damage(table, "Stress")["Mo takes 3 Stress"])
    mo = table.sheet("mo")
    assert (mo.counter("Stress").value, told(table)) == (3, "Mo takes 3 Stress, and is Shaken")
    assert [level.penalty for level in mo.penalties()] == [1]
    assert [each.counter("Stress").value for each in (mo.fresh(), mo.layout("Al"))] == [0, 0]


def test_a_mark_tells_only_what_it_changed():
    table = table_of(harm=6, counters=[Counter(name="Body", value=2)])
    table.do(damage(table, "Body")["Raider loses 2 Body"])
    assert told(table) == "Raider loses 2 Body, and has none left"
    before = table.sheet("raider")
    table.do(damage(table, "Body")["Raider has no Body left to lose"])
    assert told(table) == "Raider has no Body left to lose"
    table.do(Mark(who="raider", counter="Harm"))
    assert (table.sheet("raider"), told(table)) == (before, "Raider has no room for more Harm")


@pytest.mark.parametrize(("counter", "room"), [("Harm", 3), ("Stress", 1)])
def test_a_cost_adds_to_a_counter_that_counts_up(counter, room):
    table = table_of()
    roll(table, pays=counter, amount="3")
    assert table.sheet("mo").counter(counter).value == 3
    with pytest.raises(InputError, match=f"Mo has room for {room} more {counter}, not 4"):
        roll(table, pays=counter, amount="4")


@pytest.mark.parametrize("text", [TEXT, TEXT.replace(", rises = false", "")])
def test_a_cost_comes_off_what_was_earned(text):
    table = table_of(text)
    table.save(table.sheet("mo").but(experience=3))
    roll(table, pays="Experience", amount="2")
    assert table.sheet("mo").experience == 1


def test_a_choice_adds_to_a_counter_that_counts_up_until_it_is_full():
    push = '[choices]\npush = { title = "Push", pay = "harm", cost = 4, reroll = true, times = 5 }'
    table = table_of(TEXT.replace("rises = true", "rises = true, refills = true") + push)
    roll(table)
    table.choose(table.last.choices[0], [5, 5])
    assert (table.sheet("mo").harm, table.last.choices) == (4, [])
    table.end_session()
    assert table.sheet("mo").harm == 0
