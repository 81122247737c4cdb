"""What a player may do once the dice have fallen: place banked dice, and keep, Boost or Bank."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import SUCCESS, Advice, Choice, Tip
from pyrules.core.words import many, spelt

from . import telling

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from .roll import Test

KEEP: Mapping[str, object] = {"sixes": "keep", "count": None}


def choices(test: Test, faces: Sequence[int]) -> list[Choice]:
    if test.kind == "attribute":
        return []
    kept = test.but(**KEEP)
    offered = _placings(kept, faces) if kept.held else _uses_of_sixes(test, faces)
    if test.replace:
        label = f"Take back {many(len(test.replace), 'banked die')}"
        offered.append(_choice(kept, faces, label, {"replace": [], **KEEP}))
    return offered


def _wins(test: Test, faces: Sequence[int]) -> bool:
    return test.judge(test.score(faces))[0] == SUCCESS


def _choice(kept: Test, faces: Sequence[int], label: str, changes: Mapping[str, object]) -> Choice:
    """A change to the test with its 6s kept, and what would come of it."""
    after = kept.but(**changes)
    verdict, score = after.judge(after.score(faces))
    critical = after.is_critical(faces[0], verdict)
    result = f"{telling.verdict_name(after, verdict, critical=critical)} with {score}"
    given_up = len(after.given_up(faces))
    if after.sixes == "bank":
        result += f"; {given_up} banked"
    elif after.sixes == "boost":
        result += f"; {telling.boon(after, given_up) if verdict == SUCCESS else 'nothing gained'}"
    return Choice(label, changes, result, loses=verdict != SUCCESS and _wins(kept, faces))


def _uses_of_sixes(test: Test, faces: Sequence[int]) -> list[Choice]:
    if not (sixes := len(test.own_sixes(faces))):
        return []
    kept, given_up = test.but(**KEEP), len(test.given_up(faces))
    keep = _choice(kept, faces, "Keep the 6" + "s" * (sixes > 1), KEEP)
    offered = [keep._replace(chosen=not given_up)]
    for use in ("boost", "bank"):
        for count in range(1 if test.rulings.partial_sixes else sixes, sixes + 1):
            changes = {"sixes": use, "count": count if count < sixes else None}
            choice = _choice(kept, faces, f"{use.title()} {spelt(count, '6')}", changes)
            offered.append(choice._replace(chosen=(use, count) == (test.sixes, given_up)))
    return offered


def _placings(kept: Test, faces: Sequence[int]) -> list[Choice]:
    offered = []
    if len(saving := rescue(kept, faces)) > 1:
        label = f"Rescue it with {len(saving)} banked dice"
        offered.append(_choice(kept, faces, label, {"replace": [*kept.replace, *saving], **KEEP}))
    for face, at in {faces[at]: at for at in _lowest_first(kept, faces)}.items():
        changes = {"replace": [*kept.replace, at], **KEEP}
        offered.append(_choice(kept, faces, f"Place a banked die on a {face}", changes))
    return offered


def _lowest_first(test: Test, faces: Sequence[int]) -> list[int]:
    """The positions that a banked die could still take."""
    return sorted((at for at in range(len(faces)) if at not in test.replace), key=faces.__getitem__)


def rescue(kept: Test, faces: Sequence[int]) -> list[int]:
    """Where the fewest further banked dice would turn a failure into a success, if any would."""
    lowest = _lowest_first(kept, faces)[: kept.held]
    for count in range(len(lowest) + 1):
        if _wins(kept.but(replace=[*kept.replace, *lowest[:count]]), faces):
            return lowest[:count]
    return []


def review(test: Test, faces: Sequence[int]) -> list[Advice]:
    if test.kind == "attribute" or not faces:
        return []
    kept = test.but(**KEEP)
    if kept.held and not _wins(kept, faces):
        return [Advice("A rescue", [_rescuing(kept, faces)])]
    if not kept.held and kept.own_sixes(faces):
        return [Advice("6s to spare", [Tip(_sparing(kept, faces))])]
    return []


def _rescuing(kept: Test, faces: Sequence[int]) -> Tip:
    if not (saving := rescue(kept, faces)):
        return Tip("The banked dice in hand are not enough to rescue this roll.")
    where = telling.dice_at(saving, faces)
    return Tip(f"{many(len(saving), 'banked die')} would rescue it, on {where}.")


def _sparing(kept: Test, faces: Sequence[int]) -> str:
    if not _wins(kept, faces):
        return "The test is lost either way, so Banking costs nothing."
    sixes = len(kept.own_sixes(faces))
    free = kept.but(sixes="bank", rulings=kept.rulings.but(partial_sixes=True))
    spare = sum(_wins(free.but(count=count), faces) for count in range(1, sixes + 1))
    if spare == sixes:
        return f"The roll succeeds without {'its 6' if sixes == 1 else 'any of its 6s'}."
    if not spare:
        return "The roll cannot spare a 6."
    all_or_none = ", but at this table it is all or none" * (not kept.rulings.partial_sixes)
    return f"The roll can spare {spare} of its {spelt(sixes, '6')}{all_or_none}."
