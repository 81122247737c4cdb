"""The wider notation: arithmetic, groups, rerolls, dialects, names and stored formulas."""

from itertools import product
from random import Random

import pytest

from pyrules import InputError
from pyrules.core.dice import TooFewFacesError
from pyrules.games.plain import AmbiguousError, Roll, evaluate, names_in
from pyrules.games.plain.upgrade import upgraded

VERA = {"Wits": 3, "Animal Ken": 2, "Animal": 9, "Self-Control": 4, "Dex": 1, "Glock 17": 6}


@pytest.mark.parametrize(
    ("formula", "faces", "level"),
    [
        ("(2d6+3)*2", [2, 5], 20),
        ("2+3*d4", [2], 8),
        ("2d6×10÷4", [2, 5], 17),
        ("d6/2+d6/2", [3, 3], 3),
        ("-d6/2", [3], -2),
        ("d6*1.5", [3], 4),
        ("d6*.1*10", [3], 3),
        ("floor(d6/2)+ceil(d6/2)*10", [3, 3], 21),
        ("round(d6/2)", [5], 3),
        ("abs(d6-d6)", [1, 5], 4),
        ("max(d4-2, 1)+min(d6, d8, 5)", [1, 6, 7], 6),
        ("d20//3 + d20%3", [11, 11], 5),
        ("-d4**2^2", [2], -16),
        ("(1d4)d6", [2, 6, 5], 11),
        ("2d(1d4*2)", [3, 6, 5], 11),
        ("(1+2)d(2*3)kh(1+1)", [1, 6, 4], 10),
        ("(d4-1)d6", [1], 0),
        ("(1-1)d6!", [], 0),
        ("(d20+5>=15)*2d6", [10, 3, 4], 7),
        ("if(d20+5>=15, 2d6, 1)", [9], 1),
        ("d66", [3, 5], 35),
        ("1d66", [60], 60),
        ("2d66", [60, 61], 121),
        ("{2d6, d8+1}kh1", [2, 3, 5], 6),
        ("(d4+1, 3, 2d6kl1)kh1", [1, 2, 5], 3),
        ("{d6, d6, d6}dl1", [4, 1, 2], 6),
        ("{d20+5, d20+2}>=15", [10, 12], 1),
        ("{d20, d20, d20}>10f1", [10, 1, 12], 1),
        ("{d20, d20}cs>10", [10, 12], 1),
        ("{2d6+2d8}kh2", [6, 1, 2, 7], 13),
        ("{3d20+5}>21", [16, 15, 20], 2),
        ("{2d6!!}>8", [6, 5, 2], 1),
        ("(1, 2, d4)", [4], 7),
        ("2d6[fire] + 1d4 [cold] + 2[Str]", [1, 2, 3], 8),
        ("/roll [[2d6]] /* hit */ // a note", [1, 2], 3),
        ("4d6k3", [3, 1, 6, 3], 12),
        ("4d6d1", [3, 1, 6, 3], 12),
        ("4d6pl1", [3, 1, 6, 3], 12),
        ("4d6dh1dl1", [3, 1, 6, 4], 7),
        ("4d6k>3", [3, 1, 6, 4], 10),
        ("4d6p1", [1, 1, 6, 4], 10),
        ("3d10>=8!>=9", [9, 2, 3, 8], 2),
        ("3d10!>=9>=8", [9, 2, 3, 8], 2),
        ("2d6!!kh1", [6, 2, 4], 10),
        ("d6!!max8", [6, 4], 8),
        ("d6!!min3", [6, 1], 7),
        ("2d6!!min3max8", [6, 1, 6, 1], 11),
        ("2d6kh1!", [6, 2, 4], 6),
        ("2d6!p", [6, 1, 6, 4], 15),
        ("2d6!!pkh1", [6, 1, 6, 4], 14),
        ("2d6!5", [5, 6, 2], 13),
        ("2d6x", [6, 1, 6, 2], 15),
        ("2d6x>4", [5, 4, 2], 11),
        ("2d6xo", [6, 1, 6], 13),
        ("2d6e6", [6, 1, 6, 2], 15),
        ("2d6ra6", [6, 6, 6], 18),
        ("2d6 ie5", [6, 1, 5, 2], 14),
        ("3d10 e9 t8", [10, 1, 2, 9], 2),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6ro<=2", [2, 1, 3, 1], 4),
        ("2d6rr<3", [2, 3, 1, 4], 7),
        ("2d6 ir2", [1, 3, 2, 4], 7),
        ("2d6rr1!", [6, 1, 1, 3, 2], 11),
        ("2d6r1x", [1, 4, 1], 5),
        ("2d6r1!", [1, 4, 1, 2], 6),
        ("2d10r<2>7", [2, 7, 1, 8], 2),
        ("2d10 r2 t7", [1, 7, 2], 1),
        ("3d6min3", [1, 2, 5], 11),
        ("3d6mi2ma5", [1, 6, 3], 10),
        ("3d6u", [2, 2, 2, 5, 5, 1], 8),
        ("3d6uo", [2, 2, 2, 5, 5], 12),
        ("3d6sd", [2, 5, 3], 10),
        ("d20cs>19cf<2+5", [19], 24),
        ("d20cs", [20], 20),
        ("4d10 f1 t8", [1, 8, 9, 2], 1),
        ("4d10f1>=8", [1, 8, 9, 2], 1),
        ("3x 2d6kh1", [1, 2, 3, 4, 6, 5], 12),
        ("2 4d6 k3", [1, 2, 3, 4, 6, 6, 6, 6], 27),
        ("3x d20+5>=15", [10, 9, 20], 2),
    ],
)
def test_level(formula, faces, level):
    roll = Roll(formula=formula)
    outcome = roll.resolve(faces)
    assert (outcome.verdict, outcome.level, type(outcome.level)) == (None, level, int)
    assert roll.odds().levels[level] > 0


@pytest.mark.parametrize(
    ("formula", "faces", "verdict", "level"),
    [
        ("(2d6)>=6", [3, 3], "success", 6),
        ("(2d6)>6", [3, 3], "failure", 6),
        ("2d6*2<>8", [1, 3], "failure", 8),
        ("2d6>=7+1", [3, 4], "failure", 7),
        ("d20>d20", [7, 7], "failure", 7),
        ("d20>=(1d6+3)", [7, 4], "success", 7),
        ("3d6!>=12", [6, 1, 2, 3], "success", 12),
        ("2d6!!kh1>=8", [6, 2, 4], "success", 10),
        ("d6/2>1", [3], "failure", 1),
    ],
)
def test_verdict(formula, faces, verdict, level):
    outcome = Roll(formula=formula).resolve(faces)
    assert (outcome.verdict, outcome.level) == (verdict, level)


@pytest.mark.parametrize(
    ("formula", "readings"),
    [
        ("4d6r1", ["4d6rr1", "4d6ro1"]),
        ("4d6r1 + d8r1 # both", ["4d6rr1 + d8rr1 # both", "4d6ro1 + d8ro1 # both"]),
        ("4d6 r2", ["4d6 rr2", "4d6 ro2", "4d6 ro<=2"]),
        ("2d6ro<3", ["2d6ro<=3", "2d6ro<=2"]),
        ("3d6!>4", ["3d6!>=4", "3d6!>=5"]),
        ("3d6 e6", ["3d6 !6", "3d6 xo>=6"]),
        ("1d20cs>19+5", ["1d20crit>=19+5", "1d20count>=20+5"]),
        ("5d10cs>=6cf1", ["5d10crit>=6fumble1", "5d10count>=6df1"]),
    ],
)
def test_where_tools_disagree_each_reading_is_offered(formula, readings):
    with pytest.raises(AmbiguousError, match="tools disagree") as refusal:
        Roll(formula=formula)
    offered = refusal.value.dump()["readings"]
    assert [reading["formula"] for reading in offered] == readings
    for reading in offered:
        assert Roll(formula=reading["formula"]).prompt().preview == reading["meaning"]


@pytest.mark.parametrize(
    ("formula", "meaning"),
    [
        ("(2d6+3)/2", "Roll 2d6 and add them up. Work out (2d6 + 3) ÷ 2, and round down."),
        ("2d6ro<=2", "Roll 2d6, reroll each die that shows 2 or less once and add them up."),
        ("2d6+1>7", "Roll 2d6 and add them up. Add 1. The total must be over 7."),
        ("6x d6[luck]", "Roll 1d6 [luck]. Do this 6 times."),
        (
            "(d4)d6!",
            "Roll 1d4. Roll (1d4)d6 and roll another die for each that shows its highest face.",
        ),
        ("{d6,4}kh", "Roll 1d6. Of 1d6 and 4, keep the highest and add them up."),
    ],
)
def test_the_meaning_is_given_before_the_roll(formula, meaning):
    assert Roll(formula=formula).prompt().preview == meaning


def test_rerolls_and_explosions_share_each_wave():
    outcome = Roll(formula="(3d6rr1!!kh2+1)/2").resolve([6, 1, 3, 1, 4, 2])
    assert [step.text for step in outcome.steps] == [
        "3d6 gives 6, 1 and 3.",
        "One 1 is rerolled, giving 4.",
        "One 6 explodes, giving 1.",
        "One 1 is rerolled, giving 2.",
        "Each die is added to its explosions: 8, 4 and 3.",
        "Keep the highest 2: that leaves 8 and 4.",
        "8 + 4 = 12.",
        "In all: (12 + 1) ÷ 2 = 6.5.",
        "Rounded down, that is 6.",
    ]
    assert [(die.worth, die.note, die.after) for die in outcome.dice] == [
        (6, "", None),
        (0, "rerolled", None),
        (0, "dropped", None),
        (0, "rerolled", 0),
        (4, "", 1),
        (2, "", 3),
    ]


def test_sorting_moves_the_tray_and_not_the_faces():
    outcome = Roll(formula="3d6!s").resolve([6, 4, 2, 1])
    assert outcome.faces == (6, 4, 2, 1)
    assert [(d.face, d.after) for d in outcome.dice] == [(2, None), (4, None), (6, None), (1, 2)]


def test_labels_and_marks_show_in_the_tray():
    dice = Roll(formula="d20crit>=19[hit] + d6[fire]").resolve([19, 2]).dice
    assert [(die.group, die.note) for die in dice] == [("hit", "critical"), ("fire", "")]


@pytest.mark.parametrize("formula", ["7 (2d6)", "10 (2d6 + 3)", "3 (1d8 − 1)", "28 (8D6)"])
def test_an_average_before_its_dice_is_not_taken_for_repeats(formula):
    with pytest.raises(InputError, match="may be just the average"):
        Roll(formula=formula)
    assert Roll(formula="2 (1d6 + 3)").resolve([1, 2]).level == 9


def test_repeats_give_each_total():
    outcome = Roll(formula="3x d6+1").resolve([1, 5, 2])
    assert (outcome.title, outcome.values) == ("Totals 2, 6 and 3", {"totals": [2, 6, 3]})


@pytest.mark.parametrize(("formula", "needed"), [("3d6rr1", 3), ("3d6u+d4", 4), ("2d6!1", 2)])
def test_missing_real_dice_are_not_rerolled(formula, needed):
    with pytest.raises(TooFewFacesError) as short:
        Roll(formula=formula).resolve([])
    assert short.value.count == needed


def test_a_division_by_zero_is_refused_only_where_it_happens():
    roll = Roll(formula="6/(d6-1)")
    assert roll.resolve([3]).dump()["level"] == 3
    assert roll.resolve([3]).likelihood == ""
    for attempt in (lambda: roll.resolve([1]), roll.odds, lambda: Roll(formula="d6/0")):
        with pytest.raises(InputError, match="divides by zero"):
            attempt()


@pytest.mark.parametrize(
    ("formula", "faces", "level", "names"),
    [
        ("2d6+Wits", [1, 2], 6, ["Wits"]),
        ("2d6 + animal  KEN - dex", [1, 2], 4, ["Animal Ken", "Dex"]),
        ("Self-Control-Glock 17", [], -2, ["Self-Control", "Glock 17"]),
        ("(Dex+Animal Ken)d10>=6", [6, 5, 9], 2, ["Dex", "Animal Ken"]),
        ("Wits d6kh(Dex)", [1, 5, 2], 5, ["Wits", "Dex"]),
        ("2d6>=Animal", [6, 6], 0, ["Animal"]),
        ("d20//(Wits)", [11], 3, ["Wits"]),
        ("max(d20 // Wits, 1)", [11], 3, ["Wits"]),
        ("d20 // Wits check", [11], 11, []),
    ],
)
def test_a_roll_keeps_the_named_values_that_it_uses(formula, faces, level, names):
    roll = Roll.using(formula, VERA)
    assert [each.name for each in roll.names] == list(names_in(formula, VERA)) == names
    assert Roll.load(roll.dump()).resolve(faces).level == level
    assert roll.odds().levels[level] > 0


def test_names_are_explained_and_mistakes_in_them_are_placed():
    roll = Roll.using("d6+Wits", VERA)
    assert roll.prompt().preview == "Roll 1d6. Add Wits. Wits is 3."
    assert roll.resolve([2]).steps[0].text == "Wits is 3."
    with pytest.raises(InputError, match=r"character 4.*'Wit' is not a known name"):
        Roll.using("d6+Wit", VERA)


@pytest.mark.parametrize("formula", ["d20//Wits", "d20 // wits + 1 # aim", "d20 // Wits // Dex"])
def test_a_note_that_could_be_a_divisor_is_refused(formula):
    with pytest.raises(InputError, match="could divide here, or start a note"):
        Roll.using(formula, VERA)


def test_names_are_found_without_a_sheet():
    assert names_in('Animal Ken d6 + max(Wits, "Self-Control")') == (
        "Animal Ken",
        "Wits",
        "Self-Control",
    )


def test_arithmetic_on_names_needs_no_dice():
    assert evaluate("Wits/2 + Animal Ken", VERA) == 3
    assert evaluate("Wits > 2", VERA) == 1
    with pytest.raises(InputError, match="no dice"):
        evaluate("Wits + d6", VERA)


@pytest.mark.parametrize(
    ("stored", "now", "faces", "level"),
    [
        ("d66", "1d66", [60], 60),
        ("2 + D 66 # d66", "2 + 1d66 # d66", [60], 62),
        ("2d6>=7", "2d6count>=7", [5, 4], 0),
        ("3d6<12+1", "3d6count<=12+1", [5, 4, 1], 4),
        ("1d20cs>19+5", "1d20count>=20+5", [20], 6),
        ("2d66 − 5d10>6f1", "2d66 − 5d10>6f1", [9, 9, 6, 6, 6, 6, 1], 15),
    ],
)
def test_a_stored_formula_keeps_its_meaning(stored, now, faces, level):
    assert upgraded(stored) == now
    assert Roll(formula=now).resolve(faces).level == level


def test_a_stored_formula_of_the_greatest_length_still_fits():
    assert Roll(formula=upgraded("d66 #".ljust(200, "x"))).resolve([60]).level == 60


def test_the_usual_formulas_are_read_as_the_parser_reads_them():
    modifiers = ["", "!", "kh1", "!kl1", ">=2", ">=2f1", ">=2!", ">=10", ">=10f1!"]
    parts = ["1", "4", "100"], ["d2", "d10", "d66", "d100"], modifiers, ["", "+0", "-5"]
    for text in [*map("".join, product(*parts)), "4d6dl1", "2d6!dh1+2", "d20+5", "d66+1", "d660"]:
        assert Roll(formula=text).parsed == Roll(formula=f"{text} #").parsed


PIECES = """d6 2d4 3d3 d% dF d66 (d2)d d 0 1 2 3 .5 99 + - * / // % ^ ( ) { } , [a] # > < = >= <>
! !! !p x xo e r ro rr ra u uo k kh kl dl dh p t f cs cf df s mi max min( floor( if(
not and Wits " \u0131 2x"""


def test_any_row_of_pieces_is_rolled_or_refused():
    rng, rolled, known = Random(0), 0, PIECES.split()
    for _ in range(4000):
        pieces = rng.choices(known[:7]) + rng.choices([*known, " "], k=rng.randint(1, 5))
        text = "".join(pieces[rng.randint(0, 1) * rng.randint(0, 1) :])
        try:
            roll = Roll.using(text, {"Wits": 2})
            outcome = roll.resolve(rng=rng)
        except InputError as error:
            refusal = error
        else:
            rolled += 1
            assert roll.prompt().preview, text
            assert roll.resolve(outcome.faces).dump() == outcome.dump(), text
            continue
        assert refusal.field == "formula", text
    assert rolled > 200
