"""Storyteller's rules, in the order of the rules page. The turn order is in `turn_order`."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from pyrules.core import BOTCH, D10, FAILURE, IMPOSSIBLE, MOST_DICE, SUCCESS, Die

from .rulebook import LEVELS, Rulings

AVERAGE = 6
MOST_RETRIES = 30
SPECIALTY_FROM = 4
LEAST_SHARE = 2


class Attempt(NamedTuple):
    """One test, before its dice are thrown."""

    pool: int
    difficulty: int
    rulings: Rulings
    untrained: bool = False
    retries: int = 0
    specialty: bool = False
    kind: str = "action"
    willpower: bool = False
    who: str = ""
    traits: str = ""
    penalty: str = ""  # In words. Its dice are out of the pool already.
    drained: bool = False  # There is no Willpower left to spend.
    attack: bool = False

    @property
    def full_difficulty(self) -> int:
        """Being untrained adds 1, and so does each failed try."""
        return self.difficulty + self.untrained + self.retries

    @property
    def target(self) -> int:
        """Over 10, dice are read against 10."""
        return full if (full := self.full_difficulty) <= 10 else 10

    def worths(self, *, rerolled: bool = False) -> list[int]:
        """What each face from 1 to 10 adds to the net."""
        one = -1 if self.kind == "action" and not rerolled else 0
        ten, target = 2 if self.doubles else 1, self.target
        return [one] + [0] * (target - 2) + [1] * (10 - target) + [ten]

    @property
    def may_spend_willpower(self) -> bool:
        return self.kind == "action" and self.pool > 0

    def net(self, of_dice: int) -> int:
        """Willpower buys one success that no 1 can take."""
        return max(of_dice, 0) + 1 if self.willpower else of_dice

    @property
    def over(self) -> int:
        """Each point of difficulty over 10 demands one more success."""
        return full - 10 if (full := self.full_difficulty) > 10 else 0

    @property
    def possible(self) -> bool:
        """Whether the dice can give as many successes as are demanded."""
        most = self.pool * 2 if self.specialty else self.pool
        return self.net(most) > self.over or (self.endless and self.pool > 0)

    @property
    def thrown(self) -> int:
        """An impossible test throws no dice."""
        return self.pool if self.possible else 0

    @property
    def endless(self) -> bool:
        """Whether a rerolled 10 is rolled again."""
        return self.rerolls and self.rulings.rerolls == "repeat"

    @property
    def doubles(self) -> bool:
        """Whether a 10 is two successes, in place of its reroll."""
        return self.specialty and self.rulings.specialty_tens == "double"

    @property
    def rerolls(self) -> bool:
        """Whether a 10 of the first throw is rolled again."""
        return self.specialty and not self.doubles

    def rerolls_after(self, throws: Sequence[Sequence[int]]) -> int:
        """How many dice are thrown next: in a specialty, one for each 10 of the last throw."""
        return throws[-1].count(10) if self.endless or (self.rerolls and len(throws) == 1) else 0

    def judging(self, *, any_success: bool = True) -> Callable[[int], tuple[str, int]]:
        """What gives the verdict and the level, from the net of the dice."""
        over, custom = self.over, self.rulings.botch
        # If a net under 0 is not a botch, it is a failure.
        botches = custom == "net" or (custom == "no_successes" and not any_success)

        def judge(of_dice: int) -> tuple[str, int]:
            if (net := self.net(of_dice)) > over:
                return SUCCESS, net - over
            return (BOTCH, net) if net < 0 and botches else (FAILURE, 0)

        return judge


class Roll(NamedTuple):
    """One test, after its dice are thrown."""

    attempt: Attempt
    verdict: str
    level: int
    net: int = 0
    of_dice: int = 0  # The net before Willpower.
    successes: int = 0
    ones: int = 0  # Those that take a success away.
    dice: Sequence[Die] = ()
    rerolls: Sequence[Sequence[Die]] = ()  # Wave by wave.

    @property
    def all_dice(self) -> list[Die]:
        return [die for throw in (self.dice, *self.rerolls) for die in throw]


def roll(attempt: Attempt, throws: Sequence[Sequence[int]]) -> Roll:
    """Count the successes, and let each 1 take one away."""
    if not attempt.possible:
        return Roll(attempt, IMPOSSIBLE, 0)
    first, again = attempt.worths(), attempt.worths(rerolled=True)
    tens = (at for at, face in enumerate(chain(*throws)) if face == 10)
    dice = [Die(D10, face, first[face - 1]) for face in throws[0]]
    rerolls = [[Die(D10, n, again[n - 1], after=next(tens)) for n in wave] for wave in throws[1:]]
    worths = [die.worth for throw in (dice, *rerolls) for die in throw]
    of_dice, ones = sum(worths), worths.count(-1)
    successes = of_dice + ones
    judged = attempt.judging(any_success=successes > 0)(of_dice)
    return Roll(attempt, *judged, attempt.net(of_dice), of_dice, successes, ones, dice, rerolls)


def named_level(level: int) -> int:
    """Levels 2 and 4 take the name below them."""
    return max(named for named in LEVELS if named <= level)


def in_contest(level: int) -> int:
    """A botch counts 0."""
    is_botch = level < 0
    return 0 if is_botch else level


def judge_contest(margin: int, *, attacker_botched: bool) -> tuple[str, int]:
    """The attacker must come out ahead: a draw is the defender's."""
    return BOTCH if attacker_botched else SUCCESS if margin > 0 else FAILURE, margin


def contest(attack: Roll, defence: Roll) -> tuple[str, int]:
    margin = in_contest(attack.level) - in_contest(defence.level)
    return judge_contest(margin, attacker_botched=attack.verdict == BOTCH)


def damage_dice(weapon: int, margin: int) -> int:
    """Each success after the first adds a die to the weapon's."""
    return min(weapon + margin - 1, MOST_DICE)


def wound(damage: int, soak: int) -> int:
    """Each damage success that is not soaked marks one level."""
    return max(damage - soak, 0)


def in_team(level: int, rulings: Rulings) -> int:
    """A botch adds nothing, unless the table rules that it subtracts."""
    return level if rulings.team_botch == "subtracts" else max(level, 0)


def judge_team(total: int) -> tuple[str, int]:
    """The verdict and the level, once the successes are added."""
    return SUCCESS if total > 0 else BOTCH if total < 0 else FAILURE, total


def shared_pool(attempts: Sequence[Attempt]) -> int:
    """A split shares out the lowest of its pools."""
    return min(attempt.pool for attempt in attempts)


def dice_for_split(parts: int) -> int:
    """Each part needs at least two dice."""
    return parts * LEAST_SHARE


def even_shares(pool: int, parts: int) -> tuple[int, ...]:
    each, spare = divmod(pool, parts)
    return (each + 1,) * spare + (each,) * (parts - spare)


def reflexes(dexterity: int, wits: int) -> int:
    """What is added to the initiative die. It also settles ties."""
    return dexterity + wits


def initiative(dexterity: int, wits: int, faces: Sequence[int]) -> int:
    """A second throw stands even when it is worse."""
    return reflexes(dexterity, wits) + faces[-1]
