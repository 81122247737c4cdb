"""The five Reputation rows, which the GM fills in once for a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyrules.core import Form, part, same, several, text

from . import rules
from .roll import Test

if TYPE_CHECKING:
    from collections.abc import Sequence

LEVELS = 5


class Reputation(Form):
    name: str = text("Name", default="")
    modifier: int = same(Test, "modifier", default=0, rare=False)


class Settings(Form):
    reputations: Sequence[Reputation] = several(
        "Reputation levels",
        part("Level", Reputation),
        LEVELS,
        LEVELS,
        default=(Reputation(),) * LEVELS,
        rule=rules.REPUTATION,
    )

    def filled_in(self) -> dict[int, Reputation]:
        """The rows that the GM has filled in, by their level from 1."""
        return {
            level: row.but(name=row.name or f"level {level}")
            for level, row in enumerate(self.reputations, 1)
            if row != Reputation()
        }
