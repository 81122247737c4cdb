"""Miracles, conflicts and wounds in words, and as rows of boxes."""

from collections.abc import Sequence

from pyrules.core import FAILURE, SUCCESS, TIE, Cell, Say, Track
from pyrules.core.words import capital, listing, many

from . import rulebook
from .mechanics import BASE_WOUND_LEVELS, FAILS, LEVELS, SEVERITIES, Clash, Working, Wounds

EMPTY_TRACK = "track is empty. What that means is for the GM to say."
MOST_BOXES = 30  # Only the GM's word gives a level above this.


def feat(working: Working) -> str:
    """What a miracle of this level can do."""
    ladder = rulebook.ASPECT_LADDER if working.kind == "aspect" else rulebook.DOMAIN_LADDER
    return ladder[working.level]


def rating(working: Working) -> str:
    return f"{working.trait or working.kind.title()} {working.attribute}"


def price(working: Working) -> str:
    """As in "free", "2 MP" and "needs 4 MP"."""
    if working.obstacle:
        return f"needs {working.price} MP" if working.obstacle == "mp" else "out of reach"
    if working.wounds:
        return f"{working.cost} MP and a wound"
    return f"{working.cost} MP" if working.cost else "free"


def miracle(working: Working, who: str, target: str, say: Say) -> None:
    level, penetration, does = working.level, working.penetration, feat(working)
    rule = rulebook.GREATER if "Preservation" in does or "Change" in does else rulebook.LADDER
    say(rule, f"Level {level} of {working.kind.title()}: {does}.")
    if working.trait:
        mp = f"any MP are {working.kind.title()}'s"
        say(rulebook.OWN_TRAITS, f"{rating(working)} is the attribute, and {mp}.")
    if penetration:
        raised = f"{level} + {penetration} = {working.total}"
        say(rulebook.PENETRATION, f"Penetration {penetration} raises the level: {raised}.")
    if working.obstacle == "cap":
        say(rulebook.CAP, "At this table Penetration may not lift the level over 9.")
        return
    if working.total not in LEVELS and not working.obstacle:
        say(rulebook.CAP, "At this table Penetration may lift the level over 9.")
    _payment(working, who, say)
    if working.auctoritas and not working.obstacle:
        _auctoritas(working, target, say)


def _payment(working: Working, who: str, say: Say) -> None:
    if not working.cost and not working.obstacle:
        say(rulebook.PRICE, f"{rating(working)} covers level {working.total}, so it is free.")
        return
    say(rulebook.PRICE, f"Level {working.total} is {working.gap} over {rating(working)}.")
    paid = f"{working.cost} MP ({rulebook.PRICES[working.cost]})"
    if working.obstacle == "gap":
        say(rulebook.LUMPS, f"No lump covers a gap of {working.gap}, and lumps do not combine.")
    elif working.obstacle == "mp":
        held = working.mp or "none"
        say(rulebook.LUMPS, f"That takes a lump of {working.price} MP, with {held} held.")
    elif working.cost == working.gap:
        say(rulebook.PRICE, f"That takes a lump of {paid}.")
    else:
        say(rulebook.PRICE, f"MP come in lumps of 1, 2, 4 or 8, so that takes {paid}.")
    if working.wounds:
        say(rulebook.PRICE, f"Paying 8 MP deals {who or 'whoever pays'} a Deadly wound.")


def _auctoritas(working: Working, target: str, say: Say) -> None:
    whose = f"{target}'s " if target else ""
    ours, against = f"Penetration {working.penetration}", f"{whose}Auctoritas {working.auctoritas}"
    if working.verdict == SUCCESS:
        say(rulebook.AUCTORITAS, f"{ours} gets through {against}.")
        return
    short = f"{ours} is short of" if working.penetration else "It has no Penetration against"
    say(rulebook.AUCTORITAS, f"{short} {against}: it fails.")
    if working.cost:
        say(rulebook.STOPPED, f"It still costs {price(working)}.")


def targets(own: int, others: Sequence[int], say: Say) -> None:
    """From the Auctoritas of each target; `own` is the worker's, if they are one."""
    if own:
        say(rulebook.TARGETS, "One's own Auctoritas is no obstacle.")
    if sum(map(bool, others)) > 1:
        say(rulebook.TARGETS, "Among several targets, only the highest Auctoritas counts.")


def miracle_headline(working: Working) -> tuple[str, str]:
    """The title and the meaning of a miracle's result."""
    if working.obstacle:
        return "Impossible", "Nothing is paid."
    costs = f"It costs {price(working) if working.cost else 'nothing'}."
    if working.verdict == FAILURE:
        return "Stopped by Auctoritas", f"The miracle fails. {costs}"
    raised = f" ({working.total} with Penetration)" if working.penetration else ""
    return f"Level {working.level} miracle{raised}", f"{capital(feat(working))}. {costs}"


def miracle_tracks(working: Working) -> list[Track]:
    """The price of each level, and what was paid."""
    cells = []
    for rung in working.ladder():
        note = "–" if rung.price is None else f"{rung.price} MP" if rung.price else "free"
        if rung == working:
            cells.append(Cell(str(rung.level), "bad" if rung.obstacle else "on", note))
        else:
            cells.append(Cell(str(rung.level), "off" if rung.obstacle else "plain", note))
    pierces = f", with Penetration {working.penetration}" if working.penetration else ""
    ladder = Track(rating(working) + pierces, cells)
    return [ladder, Track.of("MP paid:", working.cost)] if working.cost else [ladder]


def caption(working: Working, target: str) -> str:
    return f"A miracle of {working.trait or working.kind.title()}" + (
        f" on {target}" if target else ""
    )


def in_brief(name: str, side: Working, affects: Sequence[str]) -> str:
    """One side of a conflict, in a line."""
    level = f"level {side.level}, Penetration {side.penetration}"
    on = f"on {listing(affects)}" if affects else "no target"
    stopped = f"; stopped by Auctoritas {side.auctoritas}" if side.verdict == FAILURE else ""
    return f"{name}: {rating(side)}, {level}, {on}, {price(side)}{stopped}"


def conflict(clash: Clash, names: Sequence[str], say: Say) -> None:
    winner, loser = names if clash.verdict == SUCCESS else reversed(names)
    ours, theirs = map(clash.strength, clash.sides)
    if ours == theirs == FAILS:
        say(rulebook.TIES, "Both miracles fail: a tie.")
        return
    if FAILS in (ours, theirs):
        say(rulebook.TIES, f"{loser}'s miracle fails, so it loses to {winner}'s, which works.")
        return
    if not clash.penetration_counts and any(side.penetration for side in clash.sides):
        say(rulebook.PENETRATION_COUNTS, "The levels are compared without their Penetration.")
    elif clash.verdict != clash._replace(penetration_counts=False).verdict:
        say(rulebook.PENETRATION_COUNTS, "The levels are compared with their Penetration.")
    if clash.verdict == TIE:
        say(rulebook.TIES, f"Level {ours} against level {theirs}: a tie.")
    else:
        say(rulebook.CONFLICT, f"Level {ours} against level {theirs}: {winner}'s is the greater.")


def conflict_headline(clash: Clash, names: Sequence[str]) -> tuple[str, str]:
    if clash.verdict == TIE:
        return "A tie", "The GM decides what comes of it."
    winner, loser = names if clash.verdict == SUCCESS else reversed(names)
    return f"{winner} prevails", f"{loser}'s miracle gives way."


def conflict_tracks(clash: Clash, names: Sequence[str]) -> list[Track]:
    """A box for each level that a side brings, so that the longer row is the winner."""
    tracks = []
    for name, side in zip(names, clash.sides, strict=True):
        strength = clash.strength(side)
        brings = "fails" if strength == FAILS else f"level {strength}"
        cells = [Cell(str(level), "on") for level in range(1, min(strength, MOST_BOXES) + 1)]
        tracks.append(Track(f"{name}: {brings}, {price(side)}", cells))
    return tracks


def _counted(levels: list[str]) -> str:
    return listing(f"{levels.count(each)} {each.title()}" for each in SEVERITIES if each in levels)


def blow(wounds: Wounds, damage: str, say: Say) -> None:
    levels, left, lost = wounds.levels, wounds.left, wounds.lost_to(damage)
    gives = f"Aspect {wounds.aspect} + {BASE_WOUND_LEVELS} gives {len(levels)} wound levels"
    say(rulebook.WOUND_LEVELS, f"{gives}: {_counted(levels)}.")
    if wounds.taken and left:
        say(rulebook.BLOWS, f"With {wounds.taken} already lost, that leaves {_counted(left)}.")
    name = f"A {damage.title()} blow"
    if lost == damage:
        say(rulebook.BLOWS, f"{name} crosses off a {damage.title()} level.")
    elif lost:
        say(rulebook.WORST_LEFT, f"{name} takes the worst kind left: a {lost.title()} level.")
    elif left:
        say(rulebook.WORST_LEFT, f"{name} does nothing while a {left[0].title()} level is left.")
    if not wounds.after(damage).left:
        say(rulebook.EMPTY, f"All {len(levels)} levels are lost: the track is empty.")


def blow_headline(lost: str | None, left: list[str]) -> tuple[str, str]:
    title = f"{lost.title()} wound" if lost else "No level lost"
    if not left:
        return title, f"The {EMPTY_TRACK}"
    return title, f"{many(len(left), 'level')} left: {_counted(left)}."


def word_of_command(wounds: Wounds, who: str, say: Say) -> None:
    """What the wound for 8 MP does to a character's track."""
    if lost := wounds.lost_to("deadly"):
        rule = rulebook.PRICE if lost == "deadly" else rulebook.WORST_LEFT
        say(rule, f"The wound takes one of {who}'s {lost.title()} levels.")
    if not wounds.after("deadly").left:
        say(rulebook.EMPTY, f"{who}'s wound track is empty.")


def wound_tracks(wounds: Wounds) -> list[Track]:
    tracks = []
    for severity in reversed(SEVERITIES):
        left, lost = wounds.left.count(severity), wounds.lost.count(severity)
        cells = [Cell(state="on")] * left + [Cell(state="bad")] * lost
        tracks.append(Track(severity.title(), cells, left))
    return tracks
