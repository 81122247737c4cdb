"""A test in words and in the tray. Every number here comes from the test's own methods."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from pyrules.core import D6, SUCCESS, Die, Say
from pyrules.core.words import capital, figure, listing, many, pooled, signed, spelt

from . import rules
from .rules import SCALE, WORTH

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from .roll import Test

GIVEN_UP = {"boost": "Boosted", "bank": "Banked"}


def set_up(test: Test, say: Say) -> None:
    pool = many(test.pool, "die")
    ds = f"{test.target}'s defense is DS {test.ds}" if test.target else f"DS {test.ds}"
    if not (test.traits or test.target or test.modifier):
        say(rules.POOL, f"{pool} against {ds}.")
        return
    say(rules.POOL, pooled(test.traits, test.pool))
    if not (test.modifier or test.reasons):
        say(rules.DS, f"{ds}." if test.target else f"The DS is {test.ds}.")
        return
    reasons = test.reasons or f"{signed(test.modifier)} in modifiers"
    if test.full_ds not in SCALE:
        say(rules.OFF_SCALE, f"{ds}, {reasons}: {figure(test.full_ds)}, off the scale of 3 to 15.")
    else:
        say(rules.MODIFIERS, f"{ds}, {reasons}: {figure(test.full_ds)}.")


def scoring(test: Test, faces: Sequence[int], say: Say) -> None:
    """From the dice as they fell to the score that is judged."""
    fell = test.plain().score(faces)
    say(rules.SCORE, _as_they_fell(faces, fell))

    placed = test.but(sixes="keep", count=None).score(faces)
    if test.replace:
        one = len(test.replace) == 1
        dice = "A banked die replaces" if one else "Banked dice replace"
        replaced = dice_at(test.replace, faces)
        lost = sum(WORTH[faces[at]] for at in test.replace)
        gain = f"{fell}{f' − {lost}' if lost else ''} + {placed - fell + lost} = {placed}"
        say(rules.BANK, f"{dice} {replaced}, as {'a 6' if one else '6s'}: {gain}.")

    verdict, score = test.judge(test.score(faces))
    if given_up := len(test.given_up(faces)):
        if test.replace:
            say(rules.PLACING, "With no banked die left, the roll's own 6s may be given up.")
        rule = rules.BOOST if test.sixes == "boost" else rules.BANK
        some = given_up < len(test.own_sixes(faces))
        sixes = f"{given_up} of the 6s" if some else spelt(given_up, "6")
        gives_up = f"{test.sixes.title()} gives up {sixes}: {placed} − {placed - score} = {score}."
        say(rules.PARTIAL if some else rule, gives_up)

    meets = "reaches" if verdict == SUCCESS else "is short of"
    name = verdict_name(test, verdict).lower()
    say(rules.SCORE, f"A score of {score} {meets} DS {figure(test.full_ds)}: a {name}.")


def _as_they_fell(faces: Sequence[int], score: int) -> str:
    singles, sixes = sum(WORTH[face] == 1 for face in faces), faces.count(6)
    parts = []
    if singles:
        parts.append(f"{spelt(singles, 'die')} at 4 or 5 score{'s' * (singles == 1)} {singles}")
    if sixes:
        parts.append(f"{spelt(sixes, '6')} score{'s' * (sixes == 1)} {score - singles}")
    if not parts:
        return "No die reached 4, so none scores."
    total = f": {score} in all" * (len(parts) > 1)
    return f"{capital(', and '.join(parts))}{total}."


def effects(test: Test, faces: Sequence[int], verdict: str, say: Say) -> None:
    """What the 6s given up and the chronicle die bring."""
    given_up = test.given_up(faces)
    if test.sixes == "boost" and verdict == SUCCESS:
        say(rules.BOOST, f"The Boost gives {boon(test, len(given_up))}.")
    elif test.sixes == "boost":
        say(rules.GIVING_UP, f"On a {verdict_name(test, verdict).lower()}, a Boost gives nothing.")
    elif test.sixes == "bank" and verdict != SUCCESS:
        say(rules.GIVING_UP, "What was Banked is kept, though the test is lost.")

    chronicle, changed = faces[0], "replaced" if 0 in test.replace else ""
    if 0 in given_up:
        changed = GIVEN_UP[test.sixes]
    fell = f"The chronicle die fell as a {chronicle}" + f", though it was {changed}" * bool(changed)
    if test.is_complication(chronicle):
        say(rules.COMPLICATION, f"{fell}: a complication.")
    elif test.is_critical(chronicle, verdict):
        say(rules.CHRONICLE if changed else rules.CRITICAL, f"{fell}: a critical hit.")
    elif test.is_critical(chronicle, SUCCESS):
        say(rules.CHRONICLE, "The chronicle die fell as a 6, but a critical needs a hit.")
    elif changed == "replaced" and test.is_critical(6, verdict):
        say(rules.CHRONICLE, f"The chronicle die fell as a {chronicle}: a banked 6 is no critical.")


def dice_at(positions: Sequence[int], faces: Sequence[int]) -> str:
    """As in "a 1 and two 3s"."""
    shown = Counter(sorted(faces[at] for at in positions))
    return listing(spelt(n, str(face)) if n > 1 else f"a {face}" for face, n in shown.items())


def verdict_name(test: Test, verdict: str, *, critical: bool = False) -> str:
    if critical:
        return "Critical hit"
    if test.kind == "attack":
        return "Hit" if verdict == SUCCESS else "Miss"
    return verdict.title()


def boon(test: Test, boosted: int) -> str:
    """What a Boost gives when the test is won."""
    if test.kind == "attack":
        return f"+{boosted} DD"
    return many(boosted, "greater effect")


def headline(test: Test, verdict: str, score: int, values: Mapping[str, int]) -> tuple[str, str]:
    """The title and the meaning of a result."""
    name = verdict_name(test, verdict, critical=bool(values["critical"]))
    if test.kind == "attack":
        meaning = "The attack lands" if verdict == SUCCESS else "The attack misses"
    else:
        meaning = "It works" if verdict == SUCCESS else "It does not work"
    meaning += f", with {boon(test, values['boost'])}." if values["boost"] else "."
    if values["critical"]:
        meaning += " The target takes a condition, or loses equipment if it is a vehicle."
    if test.sixes == "bank":
        meaning += f" The bank now holds {many(values['banked'], 'die')}."
    if values["complication"]:
        meaning += " Propose a turn in the scene that is not purely good for you; the GM decides."
    return f"{name} ({score})" + ", with a complication" * values["complication"], meaning


def tray(test: Test, faces: Sequence[int]) -> list[Die]:
    given_up, dice = test.given_up(faces), []
    for at, face in enumerate(faces):
        if at in test.replace:
            die = Die(D6, face, WORTH[6], "swapped", "replaced by a banked 6")
        elif at in given_up:
            die = Die(D6, face, 0, "spent", GIVEN_UP[test.sixes])
        elif face == 6:
            die = Die(D6, face, WORTH[face], "double", "scores two")
        elif WORTH[face]:
            die = Die(D6, face, WORTH[face], "hit", "scores one")
        elif at == 0 and test.is_complication(face):
            die = Die(D6, face, 0, "bad", "complication")
        else:
            die = Die(D6, face, 0, "miss", "miss")
        dice.append(die if at else die._replace(special="chronicle die"))
    return dice
