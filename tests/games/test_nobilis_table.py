"""Nobilis at a table: paying for miracles, targets, conflicts, wounds and healing."""

import pytest

from pyrules.core import InputError
from pyrules.core.sheet import QUICK
from pyrules.games.nobilis import Character, Conflict, Gain, Heal, Miracle, Wound, moves
from pyrules.table import Table
from pyrules.table.draft import Draft
from tests.games.checks import labelled, logged, refused, seated


def test_a_miracle_is_paid_from_its_own_attribute():
    table, marisol, *_ = seated("nobilis")
    table.play(moves.Work(who=marisol, kind="aspect", level=4))
    assert (table.sheet(marisol).aspect_mp, table.sheet(marisol).domain_mp) == (1, 5)
    assert table.play(moves.Work(who=marisol, kind="aspect", level=3)).verdict == "impossible"
    assert table.sheet(marisol).aspect_mp == 1


def test_penetration_defaults_to_what_the_hardest_target_needs():
    table, marisol, tobiah, auditor = seated("nobilis")
    outcome = table.play(moves.Work(who=marisol, level=2, targets=[tobiah, auditor]))
    assert (outcome.verdict, outcome.level, outcome.values["cost"]) == ("success", 5, 1)
    assert "gets through The Pale Auditor's Auctoritas 3" in logged(table)
    assert "only the highest" in logged(table)


def test_neither_oneself_nor_a_mortal_is_an_obstacle():
    table, marisol, *_ = seated("nobilis")
    mortal = table.add(Character(name="Porter", kind="mortal", spirit=4)).id
    work = moves.Work(who=marisol, targets=[marisol, mortal], penetration=0)
    assert table.play(work).verdict == "success"
    assert "no obstacle" in logged(table)


def test_a_stopped_word_of_command_still_takes_its_mp_and_its_wound():
    table, _, tobiah, auditor = seated("nobilis")
    work = moves.Work(who=tobiah, level=9, targets=[auditor], penetration=0)
    assert table.play(work).verdict == "failure"
    assert (table.sheet(tobiah).domain_mp, table.sheet(tobiah).taken) == (0, 1)
    table.undo()
    assert (table.sheet(tobiah).domain_mp, table.sheet(tobiah).taken) == (8, 0)


def test_a_word_of_command_on_an_empty_track_is_reported():
    table, _, tobiah, _ = seated("nobilis")
    table.save(table.sheet(tobiah).but(taken=8))
    table.play(moves.Work(who=tobiah, level=9))
    assert table.sheet(tobiah).taken == 8
    assert "track is empty" in logged(table)
    assert table.sheet(tobiah).warnings()


def test_both_sides_of_a_conflict_pay():
    table, marisol, tobiah, _ = seated("nobilis")
    ours, theirs = moves.Work(who=marisol, level=6), moves.Work(who=tobiah, kind="aspect", level=5)
    outcome = table.play(moves.Oppose(who=marisol, first=ours, second=theirs))
    assert outcome.title == "Marisol Vane prevails"
    assert (table.sheet(marisol).domain_mp, table.sheet(tobiah).aspect_mp) == (3, 4)
    with refused("second", "two characters"):
        table.play(moves.Oppose(who=marisol, first=ours, second=ours))


def test_a_hidden_target_keeps_the_miracle_from_the_players():
    table, marisol, _, auditor = seated("nobilis")
    table.hide(auditor)
    table.play(moves.Work(who=marisol, targets=[auditor]))
    assert not table.is_public(table.last.entry)


def test_wounds_heal_in_the_reverse_order():
    table, marisol, *_ = seated("nobilis")
    for damage in ("serious", "deadly", "surface", "serious"):
        table.play(moves.Suffer(who=marisol), opening={"damage": damage})
    labels = [f"{track.label} {track.held}" for track in table.sheet(marisol).tracks()[4:]]
    assert labels == ["Deadly 0", "Serious 1", "Surface 2"]
    for kind in ("Serious", "Deadly"):
        table.do(labelled(table.sheet(marisol).buttons(), "Heal").deed)
        assert kind in logged(table)
    with refused("who", "no wound"):
        table.do(Heal(who=marisol))


def test_mp_come_from_rites_and_the_imperator():
    table, marisol, *_ = seated("nobilis")
    table.do(Gain(who=marisol, attribute="spirit", amount=3, source="imperator"))
    assert table.sheet(marisol).spirit_mp == 8
    title = table.entry(table.history.count)["title"]
    assert title == "Marisol Vane gains Spirit MP from the Imperator"


def test_a_sheet_cannot_lose_more_levels_than_it_has():
    with refused("taken", "4 wound levels"):
        Character(name="A", aspect=0, taken=5)


def test_a_conflict_shows_the_penetration_and_the_targets_of_each_side():
    table, marisol, tobiah, auditor = seated("nobilis")
    table.play(moves.Work(who=tobiah, targets=[marisol], penetration=4))
    ours = moves.Work(who=marisol, targets=[tobiah, auditor])
    oppose = moves.Oppose(who=marisol, first=ours, second=moves.Work(who=tobiah))
    assert oppose.action(Draft(table)).prompt().preview.splitlines() == [
        "Marisol Vane: Domain 4, level 2, Penetration 3, on Tobiah Rook and The Pale Auditor, 1 MP",
        "Tobiah Rook: Domain 2, level 2, Penetration 0, no target, free",
    ]


def test_a_word_of_command_in_a_conflict_wounds_only_its_side():
    table, marisol, tobiah, _ = seated("nobilis")
    ours, theirs = moves.Work(who=marisol), moves.Work(who=tobiah, level=9)
    table.play(moves.Oppose(who=marisol, first=ours, second=theirs))
    assert [table.sheet(who).taken for who in (marisol, tobiah)] == [0, 1]
    assert "The wound takes one of Tobiah Rook's Deadly levels." in logged(table)


def test_quick_roll_keeps_its_mp_and_its_wounds():
    table = Table.new("nobilis")
    table.play(Miracle(kind="realm", attribute=0, level=8), who=QUICK)
    sheet = table.sheet(QUICK)
    assert (sheet.aspect_mp, sheet.domain_mp, sheet.realm_mp, sheet.taken) == (20, 20, 12, 1)
    blow = table.play(Wound(aspect=9, damage="deadly"), who=QUICK)
    assert (blow.action.aspect, blow.values["deadly"], table.sheet(QUICK).taken) == (2, 0, 2)
    assert table.play(Miracle(attribute=0, level=1), who=QUICK).action.mp == 20
    assert table.sheet(QUICK).domain_mp == 19


def test_a_bare_conflict_pays_nothing():
    table, word = Table.new("nobilis"), Miracle(attribute=0, level=8)
    sheet = table.sheet(QUICK)
    assert sheet.pay(table.play(Conflict(first=word, second=word), who=QUICK)) == sheet
    assert table.sheet(QUICK) == sheet


def test_errors_read_well_to_a_player():
    table, marisol, *_ = seated("nobilis")
    work = moves.Work(who=marisol)
    for do, what, words in [
        (table.do, Gain(who=marisol, amount=999), "Domain MP: the limit is 999; 1004 is over it."),
        (table.do, Heal(who=marisol), "Marisol Vane has no wound to heal. (Rule: Healing.)"),
        (
            table.play,
            moves.Oppose(who=marisol, first=work, second=work),
            "Against: a conflict takes two characters.",
        ),
    ]:
        with pytest.raises(InputError) as refusal:
            do(what)
        assert refusal.value.in_words() == words


def opposed_by(table, label, level):
    """The verdict on the last miracle once a target has opposed it."""
    offer = next(each for each in table.last.sequels if label in each.label and each.ask)
    table.do(offer.deed.but(level=level))
    return table.entry(table.history.count)["outcome"]["verdict"]


@pytest.mark.parametrize(
    ("asked", "ruled", "opposing", "verdict"),
    [(7, None, 0, "success"), (2, 6, 5, "success"), (7, 2, 3, "failure"), (2, 10**6, 5, "success")],
)
def test_a_target_opposes_the_miracle_as_the_gm_has_ruled_it(asked, ruled, opposing, verdict):
    table = Table.new("nobilis")
    marisol, _, auditor = (each.id for each in table.add_samples())
    table.play(moves.Work(who=marisol, level=asked, targets=[auditor], penetration=0))
    table.overrule("success", level=ruled)
    assert opposed_by(table, "Aspect", opposing) == verdict


@pytest.mark.parametrize(
    ("level", "title", "mp"), [(None, "Success (9)", 0), (5, "Success (5)", 4)]
)
def test_an_impossible_miracle_that_is_allowed_has_the_level_that_is_paid_for(level, title, mp):
    table = Table.new("nobilis")
    marisol = table.add_samples()[0].id
    table.play(moves.Work(who=marisol, level=9))
    table.overrule("success", level=level)
    assert (table.last.outcome.title, table.sheet(marisol).domain_mp) == (title, mp)


@pytest.mark.parametrize("secret", [False, True])
def test_a_miracle_goes_on_against_the_targets_who_are_left(secret):
    table = Table.new("nobilis")
    marisol, tobiah, auditor = (each.id for each in table.add_samples())
    table.play(moves.Work(who=marisol, targets=[tobiah, auditor]), secret=secret)
    table.remove(auditor)
    table.do(next(e.deed for e in table.last.sequels if e.label == "Deadly blow to Tobiah Rook"))
    assert table.sheet(tobiah).taken == 1
