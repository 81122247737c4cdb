"""The JSON door answers every request, and says what is wrong with a bad one."""

import json
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pyrules import games
from pyrules.api import handle

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
SYSTEMS = handle({"op": "describe"})["systems"]
ACTIONS = [(game, action) for game in SYSTEMS for action in game["actions"]]
TEST = {"op": "resolve", "system": "storyteller", "action": "test", "inputs": {"pool": 2}}

JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from([10**400, "\ud800", "5@6", "2d6", "test"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def values(field):
    """Values that a field's description allows, small ones most often."""
    match field["type"]:
        case "number":
            low, high = field["min"], field["max"]
            return st.integers(max(low, -2), min(high, 8)) | st.sampled_from([low, 4, high])
        case "flag":
            return st.booleans()
        case "choice":
            return st.sampled_from([option["value"] for option in field["options"]])
        case "form":
            return forms(field["fields"])
        case "list":
            return st.lists(values(field["item"]), min_size=field["min"], max_size=3)
        case _:
            return st.sampled_from(["Vera", "2d6+1", "4d6!kh3", "\ud800"])


def forms(fields):
    return st.fixed_dictionaries(
        {field["name"]: values(field) for field in fields if field["required"]},
        optional={field["name"]: values(field) for field in fields if not field["required"]},
    )


def answered(request):
    answer = handle(request)
    json.dumps(answer, allow_nan=False)
    if "error" in answer:
        assert "internal" not in answer["error"], answer
        assert answer["error"]["message"]
    return answer


@pytest.mark.parametrize(("game", "action"), ACTIONS, ids=lambda about: about["name"])
@QUICK
@given(st.data())
def test_what_the_description_allows_is_judged_or_refused(game, action, data):
    request = {
        "system": game["name"],
        "action": action["name"],
        "inputs": data.draw(forms(action["inputs"])),
        "rulings": data.draw(forms(game["rulings"])),
    }
    for choice in answered({"op": "resolve", "seed": 1, **request}).get("choices", []):
        assert "error" not in answered(choice["request"] | {"seed": 2})
    answered({"op": "advice", **request})
    odds = answered({"op": "odds", **request})
    for chances in odds.get("verdicts"), odds.get("levels"):
        assert not chances or sum(map(Fraction, chances.values())) == 1


@settings(QUICK, max_examples=500)
@given(st.data())
def test_junk_anywhere_in_a_request_is_refused_by_name(data):
    game, action = data.draw(st.sampled_from(ACTIONS))
    op = data.draw(st.sampled_from(["resolve", "odds", "advice", "grid", "search", "describe"]))
    inputs = {field["name"]: field["start"] for field in action["inputs"]}
    request = {"op": op, "system": game["name"]}
    if op in ("resolve", "odds", "advice"):
        request |= {"action": action["name"], "inputs": inputs, "rulings": {}}
    others = ["faces", "typed_faces", "seed", "roll_rest", "text", "query", "inputs", 1]
    places = [(request, key) for key in [*request, *others]] + [(inputs, key) for key in inputs]
    holder, key = data.draw(st.sampled_from(range(len(places))).map(places.__getitem__))
    holder[key] = data.draw(JUNK)
    answered(request)


@QUICK
@given(JUNK)
def test_junk_for_a_request_is_refused(request_):
    assert answered(request_)["error"]["field"] in ("request", "op")


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"op": "resolv"}, "op", "Did you mean 'resolve'?"),
        ({"system": "chess"}, "system", "not an installed game"),
        ({"action": "tset"}, "action", "Did you mean 'test'?"),
        ({"input": {}}, "input", "Did you mean 'inputs'?"),
        ({"inputs": []}, "inputs", "must be an object"),
        ({"inputs": {"pool": "2"}}, "pool", "must be a whole number"),
        ({"rulings": {"rerolls": "twice"}}, "rerolls", "not one of the options"),
        ({"faces": [1, 2, 3]}, "faces", "too many"),
        ({"faces": [1, 2], "seed": 1}, "seed", "nothing to roll"),
        ({"faces": [1, 2], "typed_faces": "1 2"}, "faces", "either"),
        ({"text": "2d6"}, "text", "in place of action"),
    ],
)
def test_an_error_names_the_field_and_the_cause(change, field, cause):
    error = answered(TEST | change)["error"]
    assert error["field"] == field
    assert cause in error["message"]


def test_too_few_faces_say_what_is_needed_unless_the_rest_is_rolled():
    error = handle(TEST | {"faces": [7]})["error"]
    assert (error["needed"], error["die"]) == (1, "d10")
    faces = handle(TEST | {"faces": [7], "roll_rest": True})["faces"]
    assert (len(faces), faces[0]) == (2, 7)


def test_typed_text_is_a_formula_or_the_games_shorthand():
    typed = {"op": "resolve", "system": "storyteller", "faces": [6, 1]}
    assert handle(typed | {"text": "2@6"}) == handle(TEST | {"faces": [6, 1]})
    assert handle(typed | {"text": "2d6"})["level"] == 7


@pytest.mark.parametrize("text", ["-1@15", "−1 @ +15", "-1@15 # at the gate"])
def test_a_shorthand_takes_signs(text):
    asked = {"op": "resolve", "system": "d20", "faces": [16]}
    assert handle(asked | {"text": text})["level"] == 15


@pytest.mark.parametrize("system", ["plain", "storyteller"])
def test_an_at_sign_before_a_name_or_in_a_label_is_no_shorthand(system):
    asked = {"op": "resolve", "system": system, "faces": [4]}
    for text in ("/r 1d20+@abilities.str.mod", "!r 1d20+@{strength}"):
        assert "but found '@'" in handle(asked | {"text": text})["error"]["message"]
    assert handle(asked | {"text": "1d20[fire @ 30 ft]"})["level"] == 4


def test_a_faulty_game_gives_an_error_instead_of_raising(monkeypatch):
    monkeypatch.setattr(games, "find", lambda name: 1 / 0)
    assert handle(TEST)["error"]["internal"]


@pytest.mark.parametrize("system", ["storyteller", "innomine", "armournaut"])
@settings(QUICK, max_examples=25)
@given(st.data())
def test_a_grid_is_the_odds_of_each_cell(system, data):
    [game] = handle({"op": "describe", "system": system})["systems"]
    grid = games.find(game["name"]).grid
    fields = [f for f in grid.action.describe() if not f.get("hidden")]
    inputs = data.draw(forms([f for f in fields if f["name"] not in (grid.down, grid.across)]))
    request = {"system": game["name"], "rulings": data.draw(forms(game["rulings"]))}
    table = answered({"op": "grid", "inputs": inputs, **request})
    assume("error" not in table)
    for row, chances in zip(table["rows"], table["chances"], strict=True):
        column = row % len(chances)
        cell = inputs | {grid.down: row, grid.across: table["columns"][column]}
        odds = handle({"op": "odds", "action": grid.action.key(), "inputs": cell, **request})
        assert odds["verdicts"].get("success", "0") == chances[column]
