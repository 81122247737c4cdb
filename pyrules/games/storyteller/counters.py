"""Health and Willpower: the counters that every sheet starts with."""

from pyrules.core.extras import Counter, Level

from .rulebook import HEALTH_LEVELS

HEALTH, WILLPOWER = "#Health", "#Willpower"

_LEVELS = [
    Level(name=name, at=len(HEALTH_LEVELS) - marked, penalty=dice or 0, down=dice is None)
    for marked, (name, dice) in enumerate(HEALTH_LEVELS.items(), 1)
]

STARTING = (
    Counter(name="Health", id=HEALTH, value=len(_LEVELS), most=len(_LEVELS), levels=_LEVELS),
    Counter(name="Willpower", id=WILLPOWER, value=5, most=5),
)


def until_down(counter: Counter) -> int | None:
    """How much more can be taken before the character is down, or None if it never comes to it."""
    highest = max((level.at for level in counter.levels if level.down), default=None)
    return None if highest is None else max(counter.left - highest, 0)
