"""The order of a fight: who acts when, and what each has left this turn."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Self

from pyrules.core import ForbiddenError, Form, InputError, flag, number, part, person, several

from . import rules
from .initiative import Initiative

if TYPE_CHECKING:
    from collections.abc import Sequence

    from .sheet import Character


def initiative_of(sheet: Character) -> Initiative:
    return Initiative(
        who=sheet.name, dexterity=sheet.dexterity, wits=sheet.wits, nerves=sheet.nerves
    )


class Fighter(Form):
    who: str = person("Who")
    reflexes: int = number("Dexterity + Wits", 0, 100)
    initiative: int = number("Initiative", 0, 200)
    may_reroll: bool = flag("May reroll", default=False)
    actions: int = number("Actions this turn", 1, 20, default=1)
    spent: int = number("Actions spent", 0, 20, default=0)
    parts: int = number("Parts of a split left", 0, 20, default=0)
    casting: int = number("Turns of casting left", 0, 99, default=0)

    @classmethod
    def of(cls, sheet: Character, initiative: int, *, rerolled: bool = False) -> Self:
        return cls(
            who=sheet.id,
            reflexes=sheet.dexterity + sheet.wits,
            initiative=initiative,
            may_reroll=sheet.nerves and not rerolled,
            actions=1 + sheet.extra_actions,
        )

    @property
    def rank(self) -> tuple[int, int]:
        """Tied initiatives go by Dexterity + Wits."""
        return self.initiative, self.reflexes

    @property
    def ready(self) -> bool:
        return self.spent < self.actions

    @property
    def fresh(self) -> bool:
        """Whether the whole turn is still ahead."""
        return not (self.spent or self.parts)

    def in_next_turn(self, sheet: Character) -> Self:
        actions, casting = 1 + sheet.extra_actions, max(self.casting - 1, 0)
        spent = actions if casting else 0
        return self.but(actions=actions, spent=spent, parts=0, casting=casting, may_reroll=False)


class Order(Form):
    turn: int = number("Turn", 1, 1_000_000, default=1)
    fighters: Sequence[Fighter] = several("Fighters", part("Fighter", Fighter), 0, 1000, default=())

    @property
    def current(self) -> Fighter | None:
        """Everyone's first action comes before anyone's second."""
        return min((f for f in self.fighters if f.ready), key=lambda f: f.spent, default=None)

    @property
    def tied(self) -> set[int]:
        initiatives = Counter(fighter.initiative for fighter in self.fighters)
        return {initiative for initiative, times in initiatives.items() if times > 1}

    def find(self, who: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.who == who), None)

    def fighter(self, who: str) -> Fighter:
        if not (fighter := self.find(who)):
            raise InputError("who", "that character is not in the fight.")
        return fighter

    def having(self, changed: Fighter) -> Self:
        return self.but(fighters=[changed if f.who == changed.who else f for f in self.fighters])

    def without(self, who: str) -> Self:
        others = [fighter for fighter in self.fighters if fighter.who != who]
        return self.but(fighters=others, turn=self.turn if others else 1)

    def joined(self, sheet: Character, initiative: int, *, rerolled: bool = False) -> Self:
        """With this character at `initiative`. One who is in already keeps what they have spent."""
        fighter = Fighter.of(sheet, initiative, rerolled=rerolled)
        if known := self.find(sheet.id):
            fighter = known.but(
                reflexes=fighter.reflexes, initiative=initiative, may_reroll=fighter.may_reroll
            )
        others = [other for other in self.fighters if other is not known]
        place = next((at for at, f in enumerate(others) if f.rank < fighter.rank), len(others))
        others.insert(place, fighter)
        return self.but(fighters=others)

    def refuse_split_of_extra_action(self, who: str) -> None:
        fighter = self.find(who)
        if fighter and fighter.spent and fighter.ready:
            raise ForbiddenError("actions", rules.SPLIT, "an extra action cannot be split.")
