"""Throws handfuls of dice into a tray, and keeps, drops and counts them, step by step."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.core import Dice, Die, LimitError, Say
from pyrules.core.dice import MOST_FACES
from pyrules.core.result import Role
from pyrules.core.words import capital, figure, many

from . import explain, rulebook
from .arithmetic import Number
from .handful import NO_FACES, Condition, Handful, Scoring

_COUNTED: dict[Number, tuple[Role, str]] = {
    1: ("hit", "success"),
    0: ("miss", "miss"),
    -1: ("bad", "takes a success away"),
}


class Member(NamedTuple):
    """One value to keep, drop or count: a die, a compounded die, or a roll in a group."""

    value: Number
    places: Sequence[int]  # Of its dice in the tray.


class Throw(NamedTuple):
    """A die that has just been thrown."""

    place: int
    extra: bool = False  # An explosion brought it in.
    rerolled: bool = False  # It replaces another.


class Tray:
    def __init__(self, source: Dice, say: Say) -> None:
        self.source = source
        self.say = say
        self.dice: list[Die] = []

    def throw(self, handful: Handful, name: str) -> list[Member]:
        """Throw the dice with their rerolls and explosions, and return those that stay."""
        start, faces = len(self.dice), self.source.roll(handful.dice, handful.die, name)
        self.say(rulebook.DICE, f"{name} gives {explain.shown(faces)}.")
        self.dice += [Die(handful.die, face, handful.value(face)) for face in faces]
        if handful.reroll or handful.explosion or handful.unique:
            self._waves(handful, [Throw(place) for place in range(start, len(self.dice))])
        staying = [at for at in range(start, len(self.dice)) if self.dice[at].role != "spent"]
        self._tell_changes(handful, [self.dice[at] for at in staying])
        if handful.explosion and handful.explosion.compounds:
            return [self._limited(handful, member) for member in self._compounded(start)]
        return [Member(self.dice[at].worth, [at]) for at in staying]

    def _waves(self, handful: Handful, wave: list[Throw]) -> None:
        source = self.source
        standing: set[int] = set()
        # Once real dice run short, the faces are stand-ins that could be rerolled for ever.
        while wave and (source.rng or len(source.faces) <= len(source.given)):
            replaced = [throw for throw in wave if self._is_replaced(handful, throw, standing)]
            exploding = self._exploding(handful, wave)
            wave = self._wave(handful, replaced, exploding) if replaced or exploding else []

    def _is_replaced(self, handful: Handful, throw: Throw, standing: set[int]) -> bool:
        die = self.dice[throw.place]
        faces, once = handful.unique or handful.reroll or (NO_FACES, False)
        hit = die.face in faces and (die.face in standing or not handful.unique)
        standing.add(die.face)
        if hit := hit and not (once and throw.rerolled):
            self.dice[throw.place] = die._replace(worth=0, role="spent", note="rerolled")
        return hit

    def _exploding(self, handful: Handful, wave: list[Throw]) -> list[Throw]:
        if not (explosion := handful.explosion):
            return []
        found = [
            throw
            for throw in wave
            if self.dice[throw.place].face in explosion.faces
            and self.dice[throw.place].role != "spent"
            and (explosion.extent == "endless" or not throw.extra)
        ]
        return found[:1] if explosion.extent == "one die" else found

    def _wave(self, handful: Handful, replaced: list[Throw], exploding: list[Throw]) -> list[Throw]:
        earners = sorted(replaced + exploding)
        if len(self.source.faces) + len(earners) > MOST_FACES:
            cause = f"the limit is {MOST_FACES:,} dice, with rerolls and explosions."
            raise LimitError("formula", cause)
        purpose = "an explosion"
        if replaced:
            purpose = "this wave" if exploding else "a reroll"
        faces = dict(
            zip(earners, self.source.roll(len(earners), handful.die, purpose), strict=True)
        )
        rerolling = rulebook.UNIQUE if handful.unique else rulebook.REROLLS
        for rule, throws in (rerolling, replaced), (rulebook.EXPLODING, exploding):
            if throws:
                old, new = [self.dice[t.place].face for t in throws], [faces[t] for t in throws]
                self.say(rule, explain.thrown_again(old, new, explode=throws is exploding))
        wave = []
        for earner, face in faces.items():
            rerolled = self.dice[earner.place].role == "spent"
            extra = earner.extra or not rerolled
            wave.append(Throw(len(self.dice), extra, rerolled))
            worth = handful.value(face, extra=extra)
            self.dice.append(Die(handful.die, face, worth, after=earner.place))
        return wave

    def _tell_changes(self, handful: Handful, dice: list[Die]) -> None:
        for face in sorted({die.face for die in dice if handful.value(die.face) != die.face}):
            self.say(rulebook.LIMITS, f"Each {figure(face)} counts as {handful.value(face)}.")
        if lessened := [die.worth for die in dice if die.worth != handful.value(die.face)]:
            text = f"Each new die is worth 1 less: {explain.shown(lessened)}."
            self.say(rulebook.EXPLODING, text)

    def _chains(self, start: int) -> list[list[int]]:
        """From `start` on, the places of each first die with the dice that it brought in."""
        chains: dict[int, list[int]] = {}
        firsts: dict[int, int] = {}
        for at, die in enumerate(self.dice[start:], start):
            firsts[at] = at if die.after is None else firsts[die.after]
            chains.setdefault(firsts[at], []).append(at)
        return list(chains.values())

    def _compounded(self, start: int) -> list[Member]:
        chains = [[at for at in c if self.dice[at].role != "spent"] for c in self._chains(start)]
        members = [Member(sum(self.dice[at].worth for at in chain), chain) for chain in chains]
        if any(len(chain) > 1 for chain in chains):
            totals = explain.shown([member.value for member in members])
            self.say(rulebook.EXPLODING, f"Each die is added to its explosions: {totals}.")
        return members

    def _limited(self, handful: Handful, member: Member) -> Member:
        """A compounded die within its limits, with its dice worth that much together."""
        value = left = handful.limited(int(member.value))
        if value != member.value:
            self.say(rulebook.LIMITS, f"The {explain.amount(member.value)} counts as {value}.")
            for at in member.places:
                worth = left if at == member.places[-1] else min(left, self.dice[at].worth)
                self.dice[at], left = self.dice[at]._replace(worth=worth), left - worth
        return Member(value, member.places)

    def keep(self, members: list[Member], scoring: Scoring, die: range | None) -> list[Member]:
        """The members that are kept. The dice of the others are marked as dropped."""
        if not (scoring.keeps or scoring.only):
            return members
        row = sorted(range(len(members)), key=lambda at: members[at].value)
        places = {row[at] for at in scoring.kept(len(row))}
        kept = []
        for place, member in enumerate(members):
            if place in places and scoring.allows(member.value):
                kept.append(member)
            else:
                for at in member.places:
                    self.dice[at] = self.dice[at]._replace(worth=0, role="spent", note="dropped")
        rules = [explain.keeping(keep) for keep in scoring.keeps]
        rules += [f"keep {explain.condition(each, die)}" for each in scoring.only]
        left = explain.shown([member.value for member in kept])
        self.say(rulebook.KEEP, f"{capital(', then '.join(rules))}: that leaves {left}.")
        return kept

    def score(self, kept: list[Member], scoring: Scoring, die: range | None, noun: str) -> Number:
        """The sum of the members, or their successes less their failures."""
        worths = [scoring.worth(member.value) for member in kept]
        if not scoring.successes:
            if scoring.failures:
                self._subtract(kept, scoring.failures, die)
            if len(worths) > 1:
                self.say(rulebook.SUMS, explain.summed(worths))
            return sum(worths)
        for member, worth in zip(kept, worths, strict=True):
            role, note = _COUNTED[worth]
            live = [at for at in member.places if self.dice[at].role != "spent"]
            for at in live:
                share = int(worth) if at == live[0] else 0
                self.dice[at] = self.dice[at]._replace(worth=share, role=role, note=note)
        hits, misses = worths.count(1), worths.count(-1)
        self.say(rulebook.SUCCESSES, explain.counted(hits, scoring.successes, die, noun, "success"))
        if misses and scoring.failures:
            failed = explain.counted(misses, scoring.failures, die, noun, "failure")
            self.say(rulebook.FAILURES, f"{failed} {explain.addition([hits, -misses])}.")
        return hits - misses

    def _subtract(self, kept: list[Member], failures: Condition, die: range | None) -> None:
        failed = [member for member in kept if failures.met(member.value)]
        for at in (at for member in failed for at in member.places):
            worth = -self.dice[at].worth
            self.dice[at] = self.dice[at]._replace(worth=worth, role="bad", note="subtracted")
        if failed:
            shown = explain.shown([member.value for member in failed])
            text = f"Each die that shows {explain.condition(failures, die)} is subtracted: {shown}."
            self.say(rulebook.FAILURES, text)

    def mark(self, handful: Handful, kept: list[Member]) -> None:
        """Mark the criticals and fumbles among the dice that count."""
        marks: list[tuple[frozenset[int], Role, str]]
        marks = [(handful.criticals, "hit", "critical"), (handful.fumbles, "bad", "fumble")]
        for faces, role, note in marks:
            places = [at for member in kept for at in member.places if self.dice[at].face in faces]
            for at in places:
                die = self.dice[at]
                self.dice[at] = die._replace(
                    role=role if die.role == "plain" else die.role, note=note
                )
            if places:
                shown = explain.shown([self.dice[at].face for at in places])
                self.say(rulebook.MARKS, f"{many(len(places), note)}: the {shown}.")

    def sort(self, start: int, *, descending: bool) -> None:
        """Put the dice from `start` on in the order of their faces. Rerolls follow their die."""
        chains = self._chains(start)
        chains.sort(key=lambda chain: self.dice[chain[0]].face, reverse=descending)
        places = [at for chain in chains for at in chain]
        moved: dict[int | None, int] = {old: new for new, old in enumerate(places, start)}
        self.dice[start:] = [
            self.dice[at]._replace(after=moved.get(self.dice[at].after)) for at in places
        ]
