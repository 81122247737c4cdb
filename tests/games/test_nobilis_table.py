"""Nobilis at a table: paying for miracles, targets, conflicts, wounds and healing."""

from pyrules.games.nobilis import Character, Gain, Heal, moves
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
    labels = [track.label for track in table.sheet(marisol).tracks()[4:]]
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
    assert title == "Marisol Vane gains 3 Spirit MP from the Imperator"


def test_a_sheet_cannot_lose_more_levels_than_it_has():
    with refused("taken", "4 wound levels"):
        Character(name="A", aspect=0, taken=5)
