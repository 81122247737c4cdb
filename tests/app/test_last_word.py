"""Overruling a result after play has gone on: its costs, its clock and what followed from it."""

import pytest

from pyrules.core import InputError
from pyrules.core.deeds import Mark
from pyrules.core.extras import Counter
from pyrules.games import nobilis, storyteller
from pyrules.games.storyteller import deeds
from pyrules.games.storyteller.blow import Attack
from pyrules.games.storyteller.moves import Roll
from pyrules.table import Table, Terms, dumps, loads
from pyrules.table.records import Clock, Clocks
from tests.app.page import Page, widgets


@pytest.fixture
def table():
    table = Table.new("storyteller")
    for name in ("Ann", "Bo"):
        ammo = Counter(name="Ammo", value=6, most=6)
        sheet = storyteller.Character(name=name, id=name.lower())
        table.add(sheet.but(counters=[*sheet.counters, ammo]))
    table.save(Clocks(clocks=[Clock(name="Vault", most=10)]))
    return table


def newest(table):
    return table.entry(table.history.count)


def left(table, who, counter):
    return table.sheet(who).counter(counter).value


def strike(table):
    """A whole blow that marks 3 levels on Bo. Returns the attack's entry and the defence's."""
    table.play(Attack(who="ann", target="bo"), [7, 7], terms=Terms(pays="Ammo"))
    attack = newest(table)
    table.do(table.last.sequels[0].deed, [2, 2])
    defence = newest(table)
    for faces in ([7, 7, 7], [2, 2], []):
        table.do(table.last.sequels[0].deed, faces)
    assert left(table, "bo", "Health") == 4
    return attack, defence


def test_costs_and_clocks_move_by_the_difference_however_often_the_gm_speaks(table):
    terms = Terms(pays="Ammo", amount="2", clock="Vault")
    table.play(Roll(who="ann", willpower=True), [7, 7], terms=terms)
    first = newest(table)
    table.play(Roll(who="ann"), [7, 2], terms=terms)
    table.save(table.sheet("ann").but(counters=table.sheet("ann").counters[::-1]))
    (table,) = loads(dumps(table))

    def standing():
        return left(table, "ann", "Ammo"), left(table, "ann", "Willpower"), table.clocks[0].value

    assert standing() == (2, 4, 4)
    for verdict, level, expected in [
        ("failure", None, (2, 4, 1)),
        ("impossible", None, (4, 5, 1)),
        ("success", 5, (2, 4, 6)),
    ]:
        table.overrule(verdict, level=level, entry=first)
        assert standing() == expected
    table.undo()
    assert standing() == (4, 5, 1)


def test_a_cost_that_comes_back_stops_at_the_maximum(table):
    table.play(Roll(who="ann"), [7, 7], terms=Terms(pays="Ammo", amount="3"))
    sheet = table.sheet("ann")
    table.save(sheet.but(counters=[sheet.counter("Ammo").but(value=5)]))
    table.overrule("impossible")
    assert left(table, "ann", "Ammo") == 6


def test_a_miracle_that_is_called_off_later_gives_back_its_mp_and_its_blow():
    table = Table.new("nobilis")
    marisol, tobiah, _ = table.add_samples()
    table.play(nobilis.moves.Work(who=marisol.id, level=4, targets=[tobiah.id]))
    miracle = newest(table)
    table.do(table.last.sequels[2].deed)
    table.do(nobilis.Gain(who=marisol.id, amount=3))
    assert (table.sheet(marisol.id).domain_mp, table.sheet(tobiah.id).taken) == (6, 1)
    table.overrule("impossible", entry=miracle)
    assert (table.sheet(marisol.id).domain_mp, table.sheet(tobiah.id).taken) == (8, 0)


def test_overruling_an_attack_takes_back_its_wound_and_offers_the_steps_again(table):
    table.do(deeds.Start(), [9, 1])
    attack, defence = strike(table)
    table.do(deeds.Advance())
    table.do(Mark(who="bo", counter="Health"))
    table.overrule(level=4, entry=attack)
    assert (left(table, "bo", "Health"), left(table, "ann", "Ammo")) == (6, 5)
    assert table.last.sequels[-1].label == "No defence: roll 5 dice for damage"
    with pytest.raises(InputError, match="taken back"):
        table.overrule("failure", entry=defence)
    table.undo()
    assert left(table, "bo", "Health") == 3


def test_a_wound_is_taken_back_once_and_the_recap_has_the_overruled_defence(table):
    attack, defence = strike(table)
    table.overrule("failure", reason="the door is in the way", entry=defence)
    assert (left(table, "bo", "Health"), table.last.sequels) == (7, [])
    recap = table.recap()
    assert "defence: Failure. The GM's word: the door is in the way." in recap.markdown()
    assert recap.spent == [("Ann", "1 Ammo")]
    table.do(Mark(who="bo", counter="Health", amount=4))
    table.overrule("failure", entry=attack)
    assert left(table, "bo", "Health") == 3


@pytest.mark.parametrize("box", ["search", "about"])
def test_a_filtered_log_keeps_a_chain_on_one_card(box):
    page = Page()
    page.select("Vera")
    page.tap("Attack")
    page.set("Target", night := page.id_of("Night"))
    page.enter(7, 7, 7, 7)
    page.tap("No defence")
    page.tap("Add words", words="through the door")
    page.do("go", tab="log")

    def cards():
        return [each for each in widgets(page.view) if each.get("style") == "logged logged-roll"]

    (whole,) = cards()
    page.do("filter", box=box, value=night if box == "about" else "door")
    assert cards() == [whole]
    assert page.shown.count('Vera Quill: Damage",') == 1


def test_a_group_roll_that_the_gm_fails_fills_no_clock(table):
    each = {who: Roll(who=who) for who in table.names}
    table.play_each(each, [7] * 4, terms=Terms(pays="Ammo", clock="Vault"))
    for verdict, expected in [("failure", (0, 5)), ("impossible", (0, 6)), ("success", (4, 5))]:
        table.overrule(verdict)
        assert (table.clocks[0].value, left(table, "bo", "Ammo")) == expected


def test_one_row_of_a_group_roll_is_overruled(table):
    each = {who: Roll(who=who) for who in table.names}
    table.play_each(each, [7, 7, 2, 2], terms=Terms(pays="Ammo", clock="Vault"))
    table.overrule("success", level=3, reason="he knows this lock", who="bo")
    outcome = newest(table)["outcome"]
    assert (outcome["title"], outcome["rows"][1][2]) == ("2 of 2 succeed", "Success (3)")
    assert outcome["meaning"].endswith("he knows this lock. The dice said: Failure.")
    assert table.clocks[0].value == 5
    table.overrule("impossible", who="ann")
    assert [left(table, who, "Ammo") for who in table.names] == [6, 5]
    assert (newest(table)["outcome"]["title"], table.clocks[0].value) == ("1 of 2 succeed", 3)
    with pytest.raises(InputError, match="no part in this result"):
        table.overrule("failure", who="nobody")


@pytest.mark.parametrize("is_late", [False, True])
def test_an_overruling_with_no_dice_tells_what_the_rules_said(is_late):
    table = Table.new("nobilis")
    work = table.game.moves[0](who=table.add_samples()[0].id)
    table.play(work)
    first = next(table.newest_first())
    if is_late:
        table.play(work)
    table.overrule("failure", entry=first)
    assert "The GM's word. The rules said: " in next(table.newest_first())["outcome"]["meaning"]


def test_a_cost_is_given_back_to_a_counter_that_now_counts_up(table):
    table.play(Roll(who="ann"), [7, 7], terms=Terms(pays="Ammo", amount="2"))
    roll, ann = newest(table), table.sheet("ann")
    table.save(ann.with_counter(ann.counter("Ammo").but(rises=True, value=3)))
    table.overrule("impossible", entry=roll)
    assert left(table, "ann", "Ammo") == 1


def test_an_overruling_that_moves_a_clock_which_is_now_hidden_is_secret(table):
    table.play(Roll(who="ann"), [7, 7], terms=Terms(clock="Vault"))
    roll = newest(table)
    table.save(Clocks(clocks=[table.clocks[0].but(secret=True, value=9)]))
    table.overrule("failure", entry=roll)
    assert table.clocks[0].value < 9
    assert not table.is_public(newest(table))
