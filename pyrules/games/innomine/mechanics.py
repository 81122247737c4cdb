"""The rules of In Nomine, in the order of its rules page."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.core import BOTCH, FAILURE, IMPOSSIBLE, SUCCESS, Rule

from . import rulebook
from .rulebook import Rulings

INCAPABLE = -3
MOST_AT_START = 8
GENIUS = 5
REALMS = {
    "Corporeal": ("strength", "stamina", "agility"),
    "Ethereal": ("intelligence", "wits", "precision"),
    "Celestial": ("charisma", "willpower", "perception"),
}
RESONATES_ON = {
    "angel": "perception",
    "kyriotate": "charisma",
    "demon": "charisma",
    "djinn": "perception",
    "lilim": "perception",
}


class Attempt(NamedTuple):
    """What a character brings to a test, before any ruling."""

    attribute: int
    skill: int
    difficulty: int
    essence: int

    @property
    def pool(self) -> int:
        return self.attribute + self.essence

    @property
    def target(self) -> int:
        return self.difficulty - self.skill


class Terms(NamedTuple):
    """What the table's rulings make of an attempt, before any roll."""

    dice: int
    target: int  # As rolled against.
    kept: int  # The dice after the ten-dice cap, and before any trade.
    real_target: int  # After the cap; it may be over 10 or under 2.
    surcharge: int = 0  # Successes to give up.
    offer: int = 0  # Successes to be had without a roll.
    offered_by: Rule | None = None
    stopped_by: Rule | None = None  # The rule that allows no roll.

    @property
    def over(self) -> int:
        return max(self.real_target - 10, 0)

    @property
    def stopped(self) -> str | None:
        """The verdict, where a rule allows no roll."""
        verdict = FAILURE if self.stopped_by is rulebook.INCAPABLE else IMPOSSIBLE
        return verdict if self.stopped_by else None

    @property
    def good_faces(self) -> range:
        return range(self.target, 11)

    def succeeds(self, face: int) -> bool:
        return face in self.good_faces

    def judge(self, successes: int, ones: int) -> tuple[str, int]:
        """The verdict and the level of a roll."""
        if (left := successes - self.surcharge) > 0:
            return SUCCESS, left
        return BOTCH if ones else FAILURE, -ones


def spendable(held: int, *, aware: bool) -> Sequence[int]:
    """The amounts of Essence that a character may spend."""
    return range(held + 1) if aware or not held else (0, held)


def essence_spent(attempt: Attempt, verdict: str | None) -> int:
    return 0 if verdict == IMPOSSIBLE else attempt.essence


def terms_of(attempt: Attempt, rulings: Rulings) -> Terms:
    """Apply the rulings, in their order."""
    dice, target = attempt.pool, attempt.target
    if not dice:
        return Terms(dice, target, dice, target, stopped_by=rulebook.ORDER)
    if rulings.incapable_fails and attempt.skill <= INCAPABLE:
        return Terms(dice, target, dice, target, stopped_by=rulebook.INCAPABLE)
    if rulings.ten_dice and dice > 10:
        dice, target = 10, target - (dice - 10)
    if target > 10:
        terms = _high_target(dice, target, rulings)
    elif target < 2:
        terms = Terms(dice, 2, dice, target)
    else:
        terms = Terms(dice, target, dice, target)
    may_offer = rulings.automatic != "none" or target < 2
    return _best_offer(terms, rulings) if may_offer and not terms.stopped_by else terms


def _high_target(dice: int, target: int, rulings: Rulings) -> Terms:
    over = target - 10
    if rulings.high_target == "forbid":
        return Terms(dice, target, dice, target, stopped_by=rulebook.HIGH_TARGET)
    if dice <= over:
        return Terms(dice, 10, dice, target, stopped_by=rulebook.IMPOSSIBLE)
    if rulings.high_target == "trade":
        return Terms(dice - over, 10, dice, target)
    return Terms(dice, 10, dice, target, surcharge=over)


def _best_offer(terms: Terms, rulings: Rulings) -> Terms:
    margin = max(terms.kept - max(terms.real_target, 2), 0)
    offer = {"none": 0, "one": min(margin, 1), "margin": margin}[rulings.automatic]
    if terms.real_target < 2 and rulings.low_target == "automatic" and offer <= 1:
        return terms._replace(offer=1, offered_by=rulebook.LOW_TARGET)
    return terms._replace(offer=offer, offered_by=rulebook.AUTOMATIC) if offer else terms


def forces(attributes: Sequence[int]) -> int:
    return sum(attributes) // 4
