"""The cast, the log and undo, from Python."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.core import InputError, LimitError
from pyrules.games import armournaut, storyteller
from pyrules.games.storyteller import deeds
from pyrules.table import Favourite, Table, changes, dumps, loads, luck
from pyrules.table.files.saved import compact
from pyrules.table.records import MOST_CHARACTERS
from tests.games.checks import seated

JSON = st.recursive(
    st.integers(0, 2), lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("ab"), inner)
)


def last_entry(table):
    return table.log[table.history.count]


@settings(derandomize=True, deadline=None, database=None)
@given(JSON, JSON)
def test_recorded_changes_lead_both_ways(before, after):
    recorded, value = list(changes.differences(["key"], before, after)), before
    for change in recorded:
        value = changes.applied(value, change)
    assert value == after
    for change in changes.backwards(recorded):
        value = changes.applied(value, change)
    assert value == before


def test_undo_and_redo_leave_a_trace():
    table, vera, *_ = seated("storyteller")
    table.save(table.sheet(vera).but(wits=5))
    table.undo()
    assert table.log[2]["undone"]
    assert last_entry(table)["notes"] == ["Vera Quill: Wits 5 → 3"]
    table.redo()
    assert last_entry(table)["title"] == "Redone: Vera Quill's sheet changed"
    assert (table.sheet(vera).wits, table.log[2]["undone"]) == (5, False)


def test_a_new_change_ends_what_could_be_redone():
    table, *_ = seated("storyteller")
    table.undo()
    table.rename("Friday")
    with pytest.raises(InputError, match="nothing to redo"):
        table.redo()


def test_undo_does_not_overwrite_what_was_edited_in_the_file():
    table, vera, *_ = seated("storyteller")
    table.save(table.sheet(vera).but(wits=5))
    (edited,) = loads(dumps(table).replace('"wits":5', '"wits":6'))
    with pytest.raises(InputError, match="does not match"):
        edited.undo()
    assert edited.sheet(vera).wits == 6


def test_notes_tell_a_changed_row_from_a_new_one():
    table, vera, *_ = seated("storyteller")
    table.save(table.sheet(vera).learn("Dodge", 3).learn("Lore", 1))
    assert last_entry(table)["notes"] == [
        "Vera Quill: Dodge 2 → 3",
        "Vera Quill: Lore added to Abilities, at 1",
    ]
    *others, lore = table.sheet(vera).abilities
    table.save(table.sheet(vera).but(abilities=[*others, lore.but(name="Law")]))
    assert last_entry(table)["notes"] == ["Vera Quill: Name (Lore): Lore → Law"]


def test_a_sheet_that_left_out_its_defaults_notes_only_what_changed():
    table = Table.new("storyteller")
    table = Table(table.records | {"cast/a": {"id": "a", "name": "Ann"}})
    table.save(table.sheet("a").but(wits=3))
    assert last_entry(table)["notes"] == ["Ann: Wits 2 → 3"]


def test_a_favourite_keeps_its_set_up():
    table, vera, *_ = seated("storyteller")
    table.keep_favourite(vera, Favourite(name="Sneak", kind="roll", inputs={"difficulty": 7}))
    assert loads(dumps(table))[0].favourites(vera)[0].inputs == {"difficulty": 7}


def critical_on(table, attacker, target):
    attack = armournaut.moves.Attack(who=attacker, target=target)
    table.play(attack, [6] * 7)


def test_one_sequel_settles_its_alternatives():
    table, juno, _, walker = seated("armournaut")
    critical_on(table, juno, walker)
    table.do(table.last.sequels[0].deed)
    assert table.last.sequels == []


def test_a_deed_for_someone_else_is_not_taken_for_the_sequel():
    table, juno, pell, _ = seated("armournaut")
    table.hide(pell)
    critical_on(table, juno, pell)
    table.do(armournaut.Afflict(who=juno, name="Winded"))
    assert table.is_public(last_entry(table))
    assert len(table.last.sequels) == 1


def test_luck_sets_results_beside_the_odds():
    table = Table.new("storyteller")
    for face in (10, 10, 2):
        table.play(storyteller.Test(pool=1, difficulty=6), [face])
    (totals,) = luck(table.log.values()).values()
    assert (totals.rolls, totals.successes, totals.expected) == (3, 2, 1.5)
    assert totals.rank == pytest.approx((0.75 + 0.75 + 0.3) / 3)


@pytest.fixture(scope="module")
def crowd():
    table = Table.new("storyteller")
    for number in range(MOST_CHARACTERS - 1):
        table.add(storyteller.Character(name=f"Extra {number}"), hidden=True)
    return table


def test_the_cast_cannot_outgrow_what_a_file_may_hold(crowd):
    with pytest.raises(LimitError, match="1,000 characters"):
        crowd.add_samples()


def test_an_entry_does_not_grow_with_the_lists_that_it_changes(crowd):
    assert len(compact(crowd.log[999])) < 1.1 * len(compact(crowd.log[2]))
    crowd.do(deeds.Start())
    crowd.do(deeds.Leave(who=crowd.tracker.places()[500].who))
    assert len(compact(last_entry(crowd))) < 500
