"""Games as data: the odds of generated games, mistakes in a file, and its limits."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from pyrules import InputError, games
from pyrules.core import LimitError
from pyrules.core.dice import TooFewFacesError
from pyrules.core.result import Likelihood
from pyrules.games import custom

GAME = """title = "Trial"
level = "total"
[inputs]
size = { min = 0, max = 3, default = 2 }
[values]
dice = "(size)d4"
total = "dice + 1"
[outcomes]
high = { title = "High", when = "total > 5" }
low = { title = "Low", verdict = "failure" }
"""
PLAIN = "2d3 (size)d3 3d2 2d3>=2 2d3ro1 2dF 2d3min2 (size-2)d3"
CHOSEN = "3d3kh2 2d2xo 2d3u 2d3k>1 3d2dh1dl1 2d3t3f1"
SHAPES = """X+Y X-Y X*Y max(X,Y) min(X,Y,2) (X>Y) X/2+Y if(X>1,Y,d2) abs(X-2) X+d2 size+X
(a+b)*(count(a>=2)+count(b<>2)) (a/2+b+X)*(a-4+b)"""


def generated(rng):
    def pick(words):
        return rng.choice(words.split())

    def formula():
        return pick(SHAPES).replace("X", rng.choice(names)).replace("Y", rng.choice(names))

    values = {"a": pick(PLAIN), "b": pick(CHOSEN)}
    names = [
        "a",
        "b",
        "count(a>=2)",
        "count(a=size)",
        "count(b<>2)",
        "highest(a)",
        "lowest(a)",
        "size",
    ]
    for name in ("x", "y"):
        values[name] = formula()
        names += [name] * 3
    lines = ['title = "Any"', 'level = "y"', "inputs.size = { default = 2 }"]
    lines += [f'values.{name} = "{text}"' for name, text in values.items()]
    for key in ("one", "two"):
        when = pick("X>Y X=2 X X<2&Y>0 not(X)").replace("&", " and ")
        when = when.replace("X", rng.choice(names)).replace("Y", rng.choice(names))
        lines.append(f'outcomes.{key} = {{ title = "{key}", when = "{when}" }}')
    return "\n".join([*lines, 'outcomes.rest = { title = "Rest", verdict = "tie" }'])


@pytest.mark.parametrize("seed", range(25))
def test_odds_are_every_roll_counted(seed):
    action = custom.load(generated(Random(seed))).action("roll", {})
    outcomes, levels, rolls = Counter(), Counter(), [((), Fraction(1))]
    for faces, chance in rolls:
        try:
            outcome = action.resolve(faces)
        except TooFewFacesError as short:
            if len(faces) < 9:  # Only unique dice go on longer.
                rolls += [((*faces, face), chance / len(short.die)) for face in short.die]
        else:
            outcomes[outcome.outcome] += chance
            levels[outcome.level] += chance
    odds = action.odds()
    assert sum(outcomes.values()) > 0.98
    assert sum(odds.outcomes.values()) == sum(odds.levels.values()) == 1
    assert outcomes <= Counter(odds.outcomes)
    assert levels <= Counter(odds.levels)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"Trial"', "Trial", 1, "line 1: Invalid value, at character 9. Put text in quotes"),
        ('"Trial"', "“Trial”", 1, "not in curly ones"),
        ('"Trial"', '"Trial”', 1, "not in curly ones"),
        ("min = 0", "min = −1", 4, "as a plain hyphen"),
        ("min = 0", "required = True", 4, "in small letters"),
        ('"failure" }\n', '"failure', 10, "Unterminated string"),
        ("default = 2", 'options = ["big"], default = "bug"', 4, "Did you mean 'big'?"),
        ("default = 2", 'options = ["big"], default = 2', 4, "not one of the options"),
        ('title = "Trial"', "titel = 'x'", 1, "Did you mean 'title'?"),
        ("dice + 1", "dise + 1", 7, "Did you mean 'dice'?"),
        ("(size)d4", "(total)d4", 6, "'total' can be used only by the values below it"),
        ('+ 1"', '+ luck"\n[counters]\nluck = {}', 7, 'an input that has counter = "luck"'),
        ('+ 1"', '+ wits"\n[traits]\nmind.names = ["Wits"]', 7, 'has traits = ["mind"]'),
        ("dice + 1", "dice // sise", 7, "Did you mean 'size'?"),
        ("total > 5", "total = 5 or 6", 9, "'6' is the same for every roll"),
        ("total > 5", "7-9", 9, "'7 − 9' is the same for every roll"),
        ("total > 5", "1", 9, "'1' is the same for every roll"),
        ("dice + 1", "if(dice = 2 or 3, 0, dice)", 7, "'3' is the same for every roll"),
        ("min = 0", "min = 4", 4, "cannot be over max, which is 3"),
        ("default = 2", 'options = ["d4"]', 4, "'d4' means something else"),
        ("[values]", '[choices]\nmore = { title = "M", cost = 2 }\n[values]', 6, "goes with pay"),
        ("[outcomes]", "[[outcomes]]", 8, "not a list"),
        ('title = "Trial"', 'title: "Trial"', 1, "key = value"),
        ('"Trial"', '"Trial', 1, "needs a closing quote"),
        ('"Trial"', '"The "big" one"', 1, "for one inside it"),
        ('"Trial"', r'"In\Out"', 1, "a backslash twice"),
        ('"(size)d4"', "(size)d4", 6, "Put text in quotes"),
        ('dice = "', 'wild die = "', 6, "A key is one word"),
        ('total = "', 'dice = "', 7, "used twice"),
        ("min = 0", "required = yes", 4, "true or false"),
        ("min = 0,", "min = 0", 4, "as in { min = 1, max = 6 }"),
        ("min = 0,", "min = 0,\n", 4, "on one line"),
        ("min = 0", 'options = ["a" "b"]', 4, "commas between its items"),
        ("dice + 1", "(dice)d6", 7, "cannot depend on dice"),
        ("dice + 1", "count(size > 1)", 7, "only dice"),
        ("dice + 1", "4d6r1", 7, "tools disagree"),
        ("total > 5", "d6 > total", 9, "dice belong under [values]"),
        ("default = 2", "default = 9", 4, "must be from min to max"),
        ("size = {", "play = {}\nsize = {", 4, "'play' is taken"),
        ("size = {", "d6 = {}\nsize = {", 4, "means something else"),
        ("size = {", "__class__ = {}\nsize = {", 4, "a key is a short word"),
        ("min = 0", 'counter = "luck"', 4, "'luck' is not defined"),
        ('total = "', 'Size = "1"\ntotal = "', 7, "name of something else"),
        ('"failure"', '"fail"', 10, "Did you mean 'failure'?"),
        ('"failure"', '"failure", level = 1', 10, "either the game one level"),
        ("[values]", "[counters]\nname = {}\n[values]", 6, "'name' is taken"),
        ('d4"\ntotal = "dice', 'd4!"\ntotal = "count(dice = 1)', 7, "have only a total"),
        (
            '[values]\ndice = "(size',
            '[choices]\nmore.title = "M"\n[values]\ndice = "(more',
            8,
            "cannot change the dice",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_line(old, new, line, cause):
    with pytest.raises(custom.GameError) as refusal:
        custom.load(GAME.replace(old, new))
    assert refusal.value.dump()["line"] == line
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param(GAME + "#\n" * 10_000, "20,000 characters", id="long"),
        pytest.param("a." * 2000 + "b = 1", "2,000 characters on a line", id="wide"),
        pytest.param("a = " + "[\n" * 5000, "nested too deeply", id="deep"),
        pytest.param(
            GAME + "".join(f"o{n}.title = 'O'\n" for n in range(20)), "limit is 20", id="many"
        ),
    ],
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(InputError, match=limit):
        custom.load(text)


def test_values_cannot_grow_without_limit():
    squares = "".join(f'v{n + 1} = "v{n} * v{n}"\n' for n in range(25))
    game = custom.load(GAME.replace('total = "dice + 1"', f'v0 = "dice"\n{squares}total = "v25"'))
    for attempt in (lambda roll: roll.resolve([2, 2]), lambda roll: roll.odds()):
        with pytest.raises(LimitError):
            attempt(game.action("roll", {}))


def test_slow_odds_are_refused_while_the_roll_works():
    text = GAME.replace("(size)d4", "500d100").replace("+ 1", "+ count(dice = 1) * count(dice = 2)")
    roll = custom.load(text).action("roll", {})
    with pytest.raises(LimitError, match="about a second"):
        roll.odds()
    assert roll.resolve(rng=Random(0)).dump()["outcome"] == "high"


@pytest.mark.parametrize(
    ("old", "new"), [('verdict = "failure"', 'when = "total < 5"'), ("dice + 1", "12 / (dice - 1)")]
)
def test_a_roll_has_no_likelihood_if_other_dice_could_not_be_judged(old, new):
    roll, contest = custom.load(GAME.replace(old, new)).actions
    side = roll(size=1)
    for action, faces in (side, [2]), (contest(first=side, second=side), [2, 3]):
        with pytest.raises(InputError):
            action.odds()
        assert action.is_quick()
        assert action.resolve(faces).against_odds == Likelihood()


@pytest.mark.parametrize(
    ("old", "new", "field", "text"),
    [
        ("total > 5", "total > 13", "outcomes.high", "High can never happen."),
        (
            'verdict = "failure"',
            'when = "total < 5"',
            "outcomes",
            "With Size 1, some rolls fit none",
        ),
        ("dice + 1", "dice / size * 2", "values", "With Size 0, this divides by zero."),
    ],
)
def test_problems_are_found(old, new, field, text):
    [problem] = custom.problems(custom.load(GAME.replace(old, new)))
    assert problem.field == field
    assert problem.text.startswith(text)


def test_an_option_alone_is_no_condition():
    text = GAME.replace("[values]", 'edge.options = ["none", "good", "bad"]\n[values]')
    with pytest.raises(custom.GameError, match="'bad' is the same for every roll"):
        custom.load(text.replace("total > 5", "edge = good or bad"))


def test_a_file_with_no_break_spaces_is_the_clean_one():
    pasted = custom.load(GAME.replace(" ", "\xa0")).actions[0]
    assert pasted.definition == custom.load(GAME).actions[0].definition


@pytest.mark.parametrize(
    ("when", "chance"),
    [
        ("dice // size >= 3", Fraction(6, 16)),
        ("dice // max(size, 1) >= 3", Fraction(6, 16)),
        ("dice / 2 > 3", Fraction(3, 16)),
        ("3 < dice / 2", Fraction(3, 16)),
        ("dice / 2 > 3 and size = 2", Fraction(3, 16)),
    ],
)
def test_a_division_means_the_same_wherever_it_stands(when, chance):
    roll = custom.load(GAME.replace("total > 5", when)).action("roll", {})
    assert roll.odds().outcomes["high"] == chance
    assert roll.resolve([3, 4]).outcome == "high"


@pytest.mark.parametrize(
    ("total", "step"),
    [
        (
            "dice > size * 4",
            "Total needs dice to be over 8 (size × 4), but it is 7. So total is 0.",
        ),
        ("d2 + dice > 8", "Total needs 2 + 7 to be over 8, and it is 9. So total is 1."),
        (
            "dice = 2 or dice = 7 and size = 2",
            "Total needs dice (7) = 2 or (dice (7) = 7 and size (2) = 2): yes. So total is 1.",
        ),
        ("count(dice > size)", "Total: the count of faces in dice that are over 2 (size) = 2."),
        ("{d2, 1}kh1", "Keep the highest: that leaves 2."),
    ],
)
def test_a_value_is_explained_with_the_numbers_of_the_roll(total, step):
    roll = custom.load(GAME.replace("dice + 1", total)).action("roll", {})
    *_, last, _high, _low = roll.resolve([3, 4, 2] if "d2" in total else [3, 4]).steps
    assert last.text == step


def test_a_text_gives_one_game_and_an_edited_text_another():
    assert custom.load(GAME) is custom.load(GAME) != custom.load(GAME + "\n#")


def test_any_damage_to_a_file_is_refused_or_plays():
    rng, played = Random(0), 0
    scraps = [
        '"',
        "0",
        "-1",
        "9999",
        "true",
        "[]",
        "{}",
        "d6",
        "pool",
        "/0",
        "1979-05-27",
        "\n",
        "",
    ]
    for _ in range(400):
        words = custom.starter_text(rng.choice(games.STARTERS)).split(" ")
        words[rng.randrange(len(words))] = rng.choice([*scraps, rng.choice(words)])
        try:
            roll = custom.load(" ".join(words)).actions[0]
            outcome = roll.load(roll.start()).resolve(rng=rng)
        except InputError:
            continue
        played += outcome.dump()["outcome"] in roll.definition.outcomes
    assert played > 50


def test_an_option_can_be_the_default():
    text = GAME.replace("min = 0, max = 3, default = 2", 'options = ["a", "b", "c"], default = "C"')
    assert custom.load(text).action("roll", {}).size == "c"


@pytest.mark.parametrize("reroll", ["reroll = true", 'misses_of = "dice"'])
def test_an_outcome_that_follows_a_reroll_can_happen(reroll):
    text = GAME.replace("total > 5", "push > 0").replace(")d4", ")d4>=3")
    assert custom.problems(custom.load(f'{text}[choices.push]\ntitle = "Push"\n{reroll}')) == []


@pytest.mark.parametrize(
    ("counts", "faces", "worst"),
    [
        (">=5", (3, 1, 5), 1),
        ("<=2", (3, 6, 1), 6),
        ("count=3", (1, 5, 4), 1),
        (">=5f=4", (1, 4, 2), 4),
    ],
)
def test_a_reroll_takes_the_worst_miss_in_any_order(counts, faces, worst):
    text = GAME.replace("(size)d4", f"3d6{counts}")
    game = custom.load(f'{text}[choices]\nagain = {{ title = "A", misses_of = "dice", most = 1 }}')
    for order in permutations(faces):
        outcome = game.action("roll", {"taken": ["again"]}).resolve([*order, 6])
        assert [die.face for die in outcome.dice if die.role == "spent"] == [worst]


def test_the_dice_of_a_branch_that_is_ruled_out_are_not_counted():
    text = GAME.replace("dice + 1", "if(size > 0, dice, 1000d1000)")
    assert custom.load(text).action("roll", {"size": 1}).odds().levels[4] == Fraction(1, 4)
