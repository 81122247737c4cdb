"""A form checks its values, stays frozen, and describes itself."""

import pytest

from pyrules.core import (
    Form,
    InputError,
    LimitError,
    flag,
    number,
    one_of,
    part,
    same,
    several,
    text,
)


class Hand(Form):
    dice: int = number("Dice", 1, 10, start=3)
    lucky: bool = flag("Lucky", default=False)
    grip: str = one_of("Grip", {"left": "Left", "right": "Right"}, default="left")
    name: str = text("Name", 8, default="")


class Crew(Form):
    leader: Hand = part("Leader", Hand)
    others: tuple[Hand, ...] = several("Others", part("Hand", Hand), 0, 2, default=())
    spare: int = same(Hand, "dice", default=1)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({}, "dice: is required."),
        ({"dice": "3"}, "dice: must be a whole number, not '3'."),
        ({"dice": True}, "dice: must be a whole number, not true."),
        ({"dice": 3.0}, "dice: must be a whole number, not 3.0."),
        ({"dice": 0}, "dice: must be at least 1, not 0."),
        ({"dice": 10**5000}, "dice: the limit is 10; a number that long is over it."),
        ({"dice": 1, "lucky": 1}, "lucky: must be true or false, not 1."),
        ({"dice": 1, "grip": "rigt"}, "grip: 'rigt' is not one of the options. Did you mean"),
        ({"dice": 1, "grip": None}, "grip: nothing is not one of the options. Choose from: left,"),
        ({"dice": 1, "name": "x" * 9}, "name: the limit is 8 characters; this has 9."),
        ({"dcie": 1}, "dcie: 'dcie' is not a known name here. Did you mean 'dice'?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_field_and_the_cause(inputs, message):
    with pytest.raises(InputError) as refusal:
        Hand(**inputs)
    assert str(refusal.value).startswith(message)


def test_an_error_inside_names_the_way_to_it():
    with pytest.raises(LimitError) as refusal:
        Crew(leader={"dice": 1}, others=[{"dice": 1}, {"dice": 11}])
    assert refusal.value.field == "others.1.dice"


def test_a_borrowed_field_keeps_its_limits():
    with pytest.raises(LimitError, match="spare: the limit is 10"):
        Crew(leader={"dice": 1}, spare=11)


def test_case_and_spacing_are_forgiven():
    typed = Hand.load({" Dice": 2, "GRIP": " Right ", "name": " Al  Bo "})
    assert typed == Hand(dice=2, grip="right", name="Al Bo")


def test_one_name_in_two_cases_is_refused():
    with pytest.raises(InputError, match="twice"):
        Hand.load({"dice": 2, "Dice": 3})


def test_a_form_is_frozen_and_a_copy_is_checked():
    hand = Hand(dice=2)
    with pytest.raises(AttributeError):
        hand.dice = 3
    with pytest.raises(InputError):
        hand.but(dice=0)
    assert {hand, hand.but(dice=3), Hand(dice=2)} == {Hand(dice=2), Hand(dice=3)}


def test_a_form_comes_back_from_its_json():
    crew = Crew(leader=Hand(dice=2, lucky=True), others=[Hand(dice=5)])
    assert Crew.load(crew.dump()) == crew
    assert Crew.load(Crew.start()).leader == Hand(dice=3)


def test_a_description_has_what_a_control_needs():
    about = {"type": "number", "label": "Dice", "min": 1, "max": 10, "required": True, "start": 3}
    assert Hand.describe()[0] == {"name": "dice", **about}
