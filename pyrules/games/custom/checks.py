"""Tries a game with many inputs, to find outcomes that never happen and rolls that fit none."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

from pyrules.core import Game, InputError

from .actions import MadeRoll, NoOutcomeError, odds_of

MOST_TRIES = 300
MOST_SECONDS = 1.0  # By the estimates, so that a check gives the same answer everywhere.


class Problem(NamedTuple):
    field: str  # The path to it in the game's file.
    text: str


def problems(game: Game) -> list[Problem]:
    """What is wrong with a game that `load` made, though its file can be read."""
    *_, found = checking(game)
    return found or []


def checking(game: Game) -> Iterator[list[Problem] | None]:
    """Yields None before each try, and at last the problems."""
    roll = game.actions[0]
    assert issubclass(roll, MadeRoll)
    outcomes, found = roll.definition.outcomes, dict[str, Problem]()
    unseen, seconds, counted = dict(outcomes), 0.0, 0
    for inputs in _inputs(roll):
        yield None
        action = roll.load(inputs)
        where = f"With {action.prompt().caption}" if inputs else "As it is"
        try:
            effort = action.prepared.reach.seconds
            if seconds + effort > MOST_SECONDS or effort > MOST_SECONDS / 20:
                continue
            seconds += max(effort, MOST_SECONDS / MOST_TRIES / 2)
            chances = odds_of(action.prepared).outcomes
        except InputError as error:
            field = "outcomes" if isinstance(error, NoOutcomeError) else "values"
            found.setdefault(field, Problem(field, f"{where}, {error.cause}"))
        else:
            counted += 1
            unseen = {key: outcome for key, outcome in unseen.items() if not chances[key]}
    if not (counted or found):
        found[""] = Problem(
            "values", "The odds are too slow to count, so nothing could be checked."
        )
    is_sure = counted == prod(map(len, _ranges(roll).values()))
    never = (
        "can never happen" if is_sure else f"never happens with {counted} inputs that were tried"
    )
    missing = [Problem(f"outcomes.{key}", f"{each.title} {never}.") for key, each in unseen.items()]
    # The rolls that could not be counted may hold the missing outcomes.
    yield list(found.values()) or missing


def _ranges(roll: type[MadeRoll]) -> dict[str, Sequence[object]]:
    """The values of each input, and of the choices that are taken."""
    inputs, choices = roll.definition.inputs, roll.definition.choices
    ranges: dict[str, Sequence[object]] = {
        key: each.options or range(each.min, each.max + 1) for key, each in inputs.items()
    }
    used = roll.referee.program.used  # A choice that no formula names changes no odds.
    times = (range(each.times + 1 if key in used else 1) for key, each in choices.items())
    takings = [
        [k for k, n in zip(choices, ns, strict=True) for _ in range(n)] for ns in product(*times)
    ]
    return ranges | {"taken": takings} if choices else ranges


def _inputs(roll: type[MadeRoll]) -> Iterator[dict[str, object]]:
    """All inputs if they are few. Otherwise the usual ones, with some changed at random."""
    ranges = _ranges(roll)
    if prod(map(len, ranges.values())) <= MOST_TRIES:
        yield from (dict(zip(ranges, each, strict=True)) for each in product(*ranges.values()))
        return
    usual, rng = {key: roll.fields[key].start() for key in ranges}, Random(0)
    yield usual
    for _ in range(MOST_TRIES - 1):
        options = {
            key: (usual[key], each[0], each[-1], rng.choice(each)) for key, each in ranges.items()
        }
        yield {key: rng.choices(each, (4, 1, 1, 4))[0] for key, each in options.items()}
