"""The rules of Nobilis, in the order of its rules page."""

from typing import Literal, NamedTuple

from pyrules.core import FAILURE, IMPOSSIBLE, SUCCESS, TIE

from .rulebook import PRICES

MOST_RATING = 20
LEVELS = range(10)
WORD_OF_COMMAND = 8
FAILS = -1  # The strength of a miracle that fails: under that of any that works.
BASE_WOUND_LEVELS = 4
SEVERITIES = ("surface", "serious", "deadly")  # From the least to the worst.


def auctoritas_of(kind: str, spirit: int) -> int:
    return 0 if kind == "mortal" else spirit


class Working(NamedTuple):
    """One miracle, as it is worked."""

    kind: str
    attribute: int
    level: int
    penetration: int
    auctoritas: int  # The target's.
    mp: int | None  # Held, or None for no limit.
    cap_at_nine: bool
    trait: str = ""  # The name of an own trait that is the attribute.
    is_allowed: bool = False  # By the GM's word, whatever stands in its way.

    @property
    def total(self) -> int:
        return self.level + self.penetration

    @property
    def gap(self) -> int:
        return self.total - self.attribute

    @property
    def price(self) -> int | None:
        """The smallest lump of MP that is enough, if one is."""
        return next((mp for mp in PRICES if mp >= self.gap), None)

    @property
    def obstacle(self) -> Literal["cap", "gap", "mp"] | None:
        """What makes the miracle impossible, if anything does."""
        if self.is_allowed:
            return None
        if self.cap_at_nine and self.total > LEVELS[-1]:
            return "cap"
        if self.price is None:
            return "gap"
        return "mp" if self.mp is not None and self.price > self.mp else None

    @property
    def cost(self) -> int:
        """What is paid. An impossible miracle costs nothing, but a stopped one does."""
        if self.obstacle:
            return 0
        return WORD_OF_COMMAND if self.price is None else self.price

    @property
    def wounds(self) -> bool:
        """Whether paying for it deals a Deadly wound."""
        return self.cost == WORD_OF_COMMAND

    @property
    def verdict(self) -> str:
        if self.obstacle:
            return IMPOSSIBLE
        return SUCCESS if self.is_allowed or self.penetration >= self.auctoritas else FAILURE

    def allowed(self, total: int | None = None) -> "Working":
        """This miracle as the GM allows it; with a `total`, at that level with Penetration."""
        total = self.total if total is None else max(total, 0)
        penetration = min(self.penetration, total)
        return self._replace(level=total - penetration, penetration=penetration, is_allowed=True)

    def owed(self, verdict: str | None, total: int | None = None) -> int:
        """The lump that is due if the GM gives this verdict, or this level with Penetration."""
        if verdict == IMPOSSIBLE:
            return 0
        return self.allowed(total if verdict == SUCCESS else None).cost

    def ladder(self) -> list["Working"]:
        """This miracle at every level."""
        return [self._replace(level=level) for level in LEVELS]


class Clash(NamedTuple):
    """Two opposed miracles."""

    sides: tuple[Working, Working]
    penetration_counts: bool

    def strength(self, side: Working) -> int:
        """The level that is compared."""
        if side.verdict != SUCCESS:
            return FAILS
        return side.total if self.penetration_counts else side.level

    @property
    def verdict(self) -> str:
        """For the first side."""
        ours, theirs = map(self.strength, self.sides)
        return SUCCESS if ours > theirs else FAILURE if ours < theirs else TIE


class Wounds(NamedTuple):
    """A wound track, with `taken` of its levels lost."""

    aspect: int
    taken: int

    @property
    def levels(self) -> list[str]:
        """The severity of each level, in the order in which they are lost."""
        each, spare = divmod(self.aspect + BASE_WOUND_LEVELS, 3)
        surface, serious, deadly = each + (spare > 0), each + (spare > 1), each
        return ["deadly"] * deadly + ["serious"] * serious + ["surface"] * surface

    @property
    def left(self) -> list[str]:
        return self.levels[self.taken :]

    @property
    def lost(self) -> list[str]:
        """Healing returns the last of these first."""
        return self.levels[: self.taken]

    def lost_to(self, blow: str) -> str | None:
        """The level that a blow takes: the worst one left, unless the blow is weaker than that."""
        if self.left and SEVERITIES.index(blow) >= SEVERITIES.index(self.left[0]):
            return self.left[0]
        return None

    def after(self, blow: str) -> "Wounds":
        return Wounds(self.aspect, self.taken + 1) if self.lost_to(blow) else self
