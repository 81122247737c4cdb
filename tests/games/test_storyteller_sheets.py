"""Storyteller's open sheet: own traits, Health and Willpower."""

import pytest

from pyrules.core import InputError
from pyrules.core.deeds import Mark
from pyrules.core.extras import Counter, Level, Trait
from pyrules.games.storyteller import Character, Test, moves
from pyrules.table import paste
from pyrules.table.draft import Draft
from tests.games.checks import cited, labelled, logged, offered, refused, seated, tips

OWN = [Trait(name="Potence", rating=3, specialty="Doors"), Trait(name="Courage", rating=2)]


def change(table, who, **changes):
    table.save(table.sheet(who).but(**changes))


def hurt(table, who, levels):
    table.do(Mark(who=who, counter="Health", amount=levels))


def willpower(table, who):
    return table.sheet(who).counter("Willpower").value


def made(table, move):
    return move.action(Draft(table))


@pytest.mark.parametrize(
    ("attribute", "ability", "traits", "pool"),
    [
        ("Potence", "", "Potence 3", 3),
        ("Strength", "potence", "Strength 2 + Potence 3", 5),
        ("#Potence", "Dodge", "Potence 3 + Dodge 2", 5),
        ("#Courage", "#Potence", "Courage 2 + Potence 3", 5),
        ("#Potence", "#Potence", "Potence 3", 3),
        ("Willpower", "Dodge", "Willpower 5", 5),
    ],
)
def test_an_own_trait_is_dice_alone_or_with_another(attribute, ability, traits, pool):
    table, vera, *_ = seated("storyteller")
    change(table, vera, extras=OWN)
    test = made(table, moves.Roll(who=vera, attribute=attribute, ability=ability))
    assert (test.traits, test.pool, test.untrained) == (traits, pool, False)


def test_an_own_trait_has_its_specialty_and_outlasts_a_new_name():
    table, vera, _, watchman = seated("storyteller")
    change(table, vera, extras=OWN)
    roll = moves.Roll(who=vera, attribute="#Potence", specialty=True)
    assert offered(table, roll, "specialty") == ["Specialty: Doors"]
    change(table, vera, extras=[table.sheet(vera).extras[0].but(name="Might")])
    assert table.play(roll, [10, 2, 2, 7]).level == 2
    assert logged(table).startswith("Might 3: 3 dice.")
    change(table, watchman, extras=OWN)
    assert made(table, moves.Roll(who=watchman, ability="Potence")).traits == "Pool 4 + Potence 3"


def test_a_trait_that_the_sheet_lacks_is_refused_by_name():
    table, vera, *_ = seated("storyteller")
    with refused("attribute", "dexterity"):
        table.play(moves.Roll(who=vera, attribute="dexterty"))


@pytest.mark.parametrize(("marked", "lost"), list(enumerate([0, 0, 1, 1, 2, 2, 5])))
def test_the_worst_level_takes_dice_from_action_rolls_only(marked, lost):
    table, vera, *_ = seated("storyteller")
    hurt(table, vera, marked)
    roll = moves.Roll(who=vera, ability="Stealth")
    outcome = table.play(roll)
    assert outcome.action.pool == 8 - lost
    assert outcome.action.odds().ways == Test(pool=8 - lost).odds().ways
    assert ("health" in cited(outcome)) == bool(lost)
    assert [made(table, roll.but(kind=kind)).pool for kind in ("damage", "soak")] == [8, 8]
    assert not table.sheet(vera).is_down


def test_at_the_seventh_level_a_character_is_down_and_can_only_soak():
    table, vera, *_ = seated("storyteller")
    hurt(table, vera, 7)
    assert table.sheet(vera).is_down
    with refused("", "Vera Quill is down"):
        table.play(moves.Roll(who=vera))
    assert made(table, moves.Roll(who=vera, attribute="stamina", kind="soak")).pool == 2


def test_the_penalties_of_several_counters_are_added():
    table, vera, *_ = seated("storyteller")
    food = Counter(name="Food", levels=[Level(name="Hungry", penalty=2)])
    change(table, vera, counters=[*table.sheet(vera).counters, food])
    hurt(table, vera, 2)
    assert table.play(moves.Roll(who=vera)).action.pool == 1
    assert "The penalty for Hurt and Hungry is 3 dice." in logged(table)


def test_a_penalty_holds_in_contests_and_teams_and_once_in_a_split():
    table, vera, _, watchman = seated("storyteller")
    hurt(table, vera, 4)
    hurt(table, watchman, 2)
    ours, theirs = moves.Roll(who=vera, ability="Stealth"), moves.Roll(who=watchman)
    contest = made(table, moves.Oppose(who=vera, attacker=ours, defender=theirs))
    team = made(table, moves.Cooperate(who=vera, leader=ours, helpers=[theirs]))
    assert [each.pool for each in (*contest.attempts, *team.attempts)] == [6, 3, 6, 3]
    split = table.play(moves.Divide(who=vera, actions=[ours, ours]))
    assert split.action.shares == (3, 3)
    assert logged(table).count("The penalty for Wounded is 2 dice") == 1


def test_armour_adds_to_soak_only():
    table, vera, *_ = seated("storyteller")
    change(table, vera, armour=3)
    roll = moves.Roll(who=vera, attribute="stamina")
    assert [made(table, roll.but(kind=kind)).pool for kind in ("action", "soak")] == [2, 5]


def test_willpower_is_spent_from_the_sheet_until_there_is_none():
    table, vera, *_ = seated("storyteller")
    roll = moves.Roll(who=vera, willpower=True)
    for left in reversed(range(5)):
        assert table.play(roll, [1, 1, 2, 2]).level == 1
        assert willpower(table, vera) == left
    with refused("", "Vera Quill has no Willpower left"):
        table.play(roll)
    plain = made(table, roll.but(willpower=False))
    assert offered(table, roll.but(willpower=False), "willpower") == []
    assert not plain.prompt().openings[0].result
    assert not any(tip.changes for tip in tips(plain.advice()))
    assert made(table, moves.Roll(who=vera, attribute="#Willpower")).pool == 5
    table.undo()
    assert willpower(table, vera) == 1


def test_willpower_is_kept_when_no_dice_are_thrown_and_is_not_spent_again_by_a_retry():
    table, vera, *_ = seated("storyteller")
    roll = moves.Roll(who=vera, willpower=True, difficulty=20)
    assert table.play(roll).verdict == "impossible"
    assert willpower(table, vera) == 5
    table.play(roll.but(difficulty=11), [2] * 4)
    table.choose(labelled(table.last.choices, "Try again"), [2] * 4)
    table.overrule("success")
    assert willpower(table, vera) == 4


def test_each_roller_pays_their_own_willpower():
    table, vera, penn, _ = seated("storyteller")
    ours, theirs = (moves.Roll(who=who, willpower=True) for who in (vera, penn))
    table.play(moves.Oppose(who=vera, attacker=ours, defender=theirs))
    table.play(moves.Cooperate(who=vera, leader=ours, helpers=[theirs.but(willpower=False)]))
    table.play(split := moves.Divide(who=vera, actions=[ours, ours]))
    assert (willpower(table, vera), willpower(table, penn)) == (1, 4)
    with pytest.raises(InputError, match="only 1 Willpower left"):
        made(table, split)


def test_the_main_button_says_what_willpower_would_buy():
    table, vera, _, watchman = seated("storyteller")
    ours, theirs = moves.Roll(who=vera), moves.Roll(who=watchman)
    contest = moves.Oppose(who=vera, attacker=ours, defender=theirs)

    def note(move):
        return made(table, move).prompt().openings[0].result

    def chance(move):
        return f"with Willpower: {float(made(table, move).odds().chance()):.0%}"

    assert note(ours) == "with Willpower: 100%, and one more success"
    assert note(ours.but(difficulty=11)) == chance(ours.but(difficulty=11, willpower=True))
    assert note(contest) == chance(contest.but(attacker=ours.but(willpower=True)))
    assert note(ours.but(willpower=True)) == note(ours.but(kind="soak")) == ""


def test_a_sheet_stored_without_counters_has_health_and_willpower():
    sheet = Character.load({"name": "Old", "abilities": [{"name": "Dodge", "rating": 2}]})
    assert [(each.id, each.value) for each in sheet.counters] == [("#Health", 7), ("#Willpower", 5)]


def test_a_pasted_sheet_fills_in_willpower_and_armour():
    sheet = paste(Character(name="A"), "Willpower 3\nArmor 2\nHealth 7").sheet
    assert [(each.value, each.most) for each in sheet.counters] == [(7, 7), (3, 3)]
    assert sheet.armour == 2
