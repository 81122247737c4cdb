"""The rules of Armournaut, in the order of its rules page."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.core import FAILURE, SUCCESS

ATTRIBUTES = ("grit", "technique", "reason", "cunning", "diligence")
SKILLS = {"Stealth": "technique", "Persuasion": "cunning", "Gunnery": "diligence"}
SKILLS |= dict.fromkeys(("Aid", "Athletics", "Detect", "Engineering"), "")  # The GM picks.
SCALE = range(3, 16)
WORTH = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}


class Terms(NamedTuple):
    """A test, before the roll."""

    kind: str
    pool: int
    base_ds: int
    modifier: int
    banked: int
    partial_sixes: bool

    @property
    def ds(self) -> int:
        return self.base_ds + self.modifier

    def judge(self, score: int) -> tuple[str, int]:
        return SUCCESS if score >= self.ds else FAILURE, score

    def is_critical(self, chronicle: int, verdict: str) -> bool:
        return chronicle == 6 and self.kind == "attack" and verdict == SUCCESS

    @property
    def allows_choices(self) -> bool:
        """Whether there may be a Boost, a Bank or banked dice."""
        return self.kind != "attribute"

    @property
    def placeable(self) -> int:
        return min(self.banked, self.pool) if self.banked and self.allows_choices else 0


def is_complication(chronicle: int) -> bool:
    return chronicle == 1


class Throw(NamedTuple):
    """The dice as they fell, and what the player did with them. The chronicle die is the first."""

    terms: Terms
    faces: Sequence[int]
    replaced: Sequence[int] = ()  # The positions of the dice that banked dice replace.
    use: str = "keep"  # Of the 6s: "keep", "boost" or "bank".
    given_up: int = 0  # How many 6s are Boosted or Banked.

    @property
    def score(self) -> int:
        shown = (6 if at in self.replaced else face for at, face in enumerate(self.faces))
        return sum(WORTH[face] for face in shown) - WORTH[6] * self.given_up

    @property
    def verdict(self) -> str:
        return self.terms.judge(self.score)[0]

    @property
    def succeeds(self) -> bool:
        return self.verdict == SUCCESS

    @property
    def critical(self) -> bool:
        return bool(self.faces) and self.terms.is_critical(self.faces[0], self.verdict)

    @property
    def complication(self) -> bool:
        return is_complication(self.faces[0])

    @property
    def boost(self) -> int:
        """The extra DD, or greater effects."""
        return self.given_up if self.use == "boost" and self.succeeds else 0

    @property
    def held(self) -> int:
        """The banked dice still in hand. While there are any, the 6s must be kept."""
        return self.terms.banked - len(self.replaced)

    @property
    def bank(self) -> int:
        """The banked dice after the test."""
        return self.given_up if self.use == "bank" else self.held

    @property
    def sixes(self) -> list[int]:
        """The positions of the 6s that may be given up: those rolled and not replaced."""
        return [at for at, face in enumerate(self.faces) if face == 6 and at not in self.replaced]

    @property
    def counts(self) -> range:
        """How many 6s a Boost or a Bank may take."""
        some = range(1, len(self.sixes) + 1)
        return some if self.terms.partial_sixes else some[-1:]

    def using(self, use: str, given_up: int = 0) -> "Throw":
        return self._replace(use=use, given_up=given_up)

    def placing(self, positions: Sequence[int]) -> "Throw":
        """With more banked dice placed, and the 6s kept."""
        return Throw(self.terms, self.faces, [*self.replaced, *positions])

    def as_it_fell(self) -> "Throw":
        return Throw(self.terms, self.faces)
