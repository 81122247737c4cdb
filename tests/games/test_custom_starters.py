"""The starter games, against their rules written out again in Python."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from pyrules import InputError, games
from pyrules.api import handle
from pyrules.games import custom
from pyrules.table import Table

D6, D10, D20 = range(1, 7), range(1, 11), range(1, 21)
VERDICTS = dict.fromkeys(["miss", "bad", "failure"], "failure") | {"tie": "tie"}
VERDICTS |= dict.fromkeys(["bestial", "fumble", "snake_eyes"], "botch")


def first(**outcomes):
    return next(key for key, fits in outcomes.items() if fits)


def apocalypse(faces, stat):
    total = sum(faces) + stat
    return first(strong=total >= 10, weak=total >= 7, miss=True), total


def forged(faces, pool):
    die = max(faces) if pool else min(faces)
    return first(critical=pool and faces.count(6) > 1, full=die == 6, partial=die > 3, bad=1), die


def iron(faces, stat):
    beaten = sum(min(faces[0] + stat, 10) > face for face in faces[1:])
    return ["miss", "weak", "strong"][beaten], beaten


def hunger(faces, pool, hunger, difficulty):
    pairs, hungry = faces.count(10) // 2, faces[:hunger]
    level = sum(face >= 6 for face in faces) + 2 * pairs
    if level >= difficulty:
        return first(messy=pairs and 10 in hungry, critical=pairs, success=True), level
    return first(bestial=1 in hungry, failure=True), level


def percentile(faces, skill):
    [roll] = faces
    key = first(
        critical=roll == 1,
        fumble=roll == 100 or (roll >= 96 and skill < 50),
        extreme=roll * 5 <= skill,
        hard=roll * 2 <= skill,
        regular=roll <= skill,
        failure=True,
    )
    return key, ["fumble", "failure", "regular", "hard", "extreme", "critical"].index(key) - 1


def d20(faces, bonus, dc, edge):
    total = (min if edge == "disadvantage" else max)(faces) + bonus
    return first(success=total >= dc, failure=True), total


def fate(faces, skill, opposition):
    result = sum(faces) + skill - opposition
    return first(style=result >= 3, success=result >= 1, tie=result == 0, failure=True), result


@pytest.mark.parametrize(
    ("rules", "inputs", "dice"),
    [
        (apocalypse, {"stat": -1}, [D6] * 2),
        (forged, {"pool": 0}, [D6] * 2),
        (forged, {"pool": 1}, [D6]),
        (forged, {"pool": 3}, [D6] * 3),
        (iron, {"stat": 5}, [D6, D10, D10]),
        (hunger, {"pool": 3, "hunger": 1, "difficulty": 2}, [D10] * 3),
        (hunger, {"pool": 2, "hunger": 5, "difficulty": 3}, [D10] * 2),
        (hunger, {"pool": 2, "hunger": 0, "difficulty": 1}, [D10] * 2),
        (percentile, {"skill": 49}, [range(1, 101)]),
        (percentile, {"skill": 50}, [range(1, 101)]),
        (percentile, {"skill": 120}, [range(1, 101)]),
        (d20, {"bonus": 3, "dc": 15, "edge": "none"}, [D20]),
        (d20, {"bonus": -1, "dc": 10, "edge": "advantage"}, [D20] * 2),
        (d20, {"bonus": 3, "dc": 15, "edge": "disadvantage"}, [D20] * 2),
        (fate, {"skill": 2, "opposition": 1}, [range(-1, 2)] * 4),
    ],
)
def test_every_roll_and_the_odds_follow_the_rules(rules, inputs, dice):
    action = games.find(rules.__name__).action("roll", inputs)
    rolls, outcomes, levels = list(product(*dice)), Counter(), Counter()
    for faces in rolls:
        key, level = rules(faces, **inputs)
        outcome = action.resolve(faces)
        assert (outcome.outcome, outcome.level) == (key, level)
        assert outcome.verdict == VERDICTS.get(key, "success")
        outcomes[key] += Fraction(1, len(rolls))
        levels[level] += Fraction(1, len(rolls))
    odds = action.odds()
    assert (Counter(odds.outcomes), odds.levels) == (outcomes, levels)


@pytest.mark.parametrize(
    ("faces", "outcome", "level"),
    [
        ([1, 1], "snake_eyes", 4),
        ([8, 8, 1, 2], "raise", 20),
        ([2, 6, 1], "success", 10),
        ([1, 2], "failure", 5),
    ],
)
def test_wild_dice_add_again(faces, outcome, level):
    inputs = {"die": 8, "modifier": 3, "target": 7}
    answer = handle(
        {"op": "resolve", "system": "wild", "action": "roll", "inputs": inputs, "faces": faces}
    )
    assert (answer["outcome"], answer["level"]) == (outcome, level)


@pytest.mark.parametrize("target", [4, 13, 100])
def test_wild_odds_are_exact_however_far_the_target(target):
    def below(sides, number):
        tops, rest = divmod(number - 1, sides)
        return 1 - Fraction(sides - rest, sides ** (tops + 1))

    odds = games.find("wild").action("roll", {"die": 4, "target": target}).odds()
    assert (odds.exact, odds.open_ended, sum(odds.outcomes.values())) == (True, True, 1)
    assert odds.outcomes["snake_eyes"] == Fraction(1, 24)
    assert odds.outcomes["raise"] == 1 - below(4, target + 4) * below(6, target + 4)


def test_a_large_hunger_pool_is_quick_and_exact():
    action = games.find("hunger").action("roll", {"pool": 30, "hunger": 5, "difficulty": 100})
    assert action.is_quick()
    assert action.odds().outcomes["bestial"] == 1 - Fraction(9, 10) ** 5


@pytest.mark.parametrize("name", games.STARTERS)
def test_a_starter_is_short_sound_and_playable(name):
    game, table = games.find(name), Table.new(name)
    assert len(custom.starter_text(name).splitlines()) < 60
    assert custom.problems(game) == []
    sheet = table.add(game.sheet(name="Ada"))
    outcome = table.play(game.moves[0](who=sheet.id), rng=Random(1))
    assert table.last.outcome == outcome
    assert table.last.entry["outcome"]["outcome"] == outcome.outcome
    assert all(step.rule in game.rules.search() for step in outcome.steps)


def test_a_move_takes_traits_and_counters_from_the_sheet():
    game, table = games.find("hunger"), Table.new("hunger")
    sheet = table.add(game.sheet(name="Ada", mind=3, know=2, hunger=4))
    move = game.moves[0](who=sheet.id, pool_attributes="mind", pool_skills="know", pool_bonus=1)
    action = table.play(move, rng=Random(1)).action
    assert (action.pool, action.hunger, action.traits) == (6, 4, "Mind 3 + Know 2 +1")


def test_choices_are_paid_from_a_counter_until_it_is_empty():
    game, table = games.find("fate"), Table.new("fate")
    who = table.add(game.sheet(name="Ada", fate_points=2)).id
    table.play(game.moves[0](who=who), [-1, -1, -1, 0])
    assert table.choose(table.last.choices[0]).level == -1
    outcome = table.choose(table.last.choices[1], [1, 0, 0, 0])
    assert (outcome.level, table.sheet(who).fate_points, table.last.choices) == (3, 0, [])
    assert [die.role for die in outcome.dice] == ["plain"] * 4 + ["spent"] * 4
    table.undo()
    assert table.sheet(who).fate_points == 1
    table.end_session()
    assert table.sheet(who).fate_points == 3
    with pytest.raises(InputError, match="too little Fate points"):
        game.action("roll", {"skill": 1, "taken": ["invoke"], "fate_points_left": 0})


def test_our_games_come_first_and_an_add_on_keeps_its_name(monkeypatch):
    theirs = games.find("plain")
    monkeypatch.setattr(games, "_add_ons", lambda: {"fate": lambda: theirs})
    assert games.find("Fate") is theirs
    assert games.names()[:5] == list(games.BUILT_IN)
    assert games.names().count("fate") == 1


def test_a_roll_in_another_game_imports_none_of_this():
    program = """
import sys
from pyrules.api import handle
from pyrules.table import Table
Table.new("storyteller")
assert "level" in handle({"op": "resolve", "system": "storyteller", "text": "5@6"})
print([name for name in sys.modules if "games.plain" in name or "games.custom" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("game", "inputs", "faces", "told"),
    [
        (
            "percentile",
            {"skill": 50},
            [23],
            [
                "Critical needs result to be 1, but it is 23.",
                "Fumble needs result to be at least 100, but it is 23.",
                "Extreme success needs result to be at most 10 (floor(skill ÷ 5)), but it is 23.",
                "Hard success needs result to be at most 25 (floor(skill ÷ 2)), and it is 23.",
            ],
        ),
        (
            "hunger",
            {"pool": 3, "hunger": 1},
            [1, 2, 7],
            [
                "Success needs successes to be at least 2 (difficulty), but it is 1.",
                "Bestial failure needs the count of 1s in hunger dice to be over 0, and it is 1.",
            ],
        ),
        (
            "wild",
            {"die": 8},
            [1, 1],
            [
                "Snake eyes needs trait die to be 1, and it is. "
                "It also needs wild die to be 1, and it is."
            ],
        ),
    ],
)
def test_outcomes_are_tested_in_words_and_no_reason_is_given_twice(game, inputs, faces, told):
    steps = games.find(game).action("roll", inputs).resolve(faces).steps
    assert [step.text for step in steps if " needs " in step.text] == told
