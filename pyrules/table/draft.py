"""Changes in the making. A table takes all of a draft or none of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from pyrules.core import Dice, Form, InputError, Sheet
from pyrules.core.rules import Step

from . import changes
from .records import CAST, shared_forms

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pyrules.core import Rule
    from pyrules.core.errors import Json

    from .state import State

F = TypeVar("F", bound=Form)
S = TypeVar("S", bound=Sheet)


class Draft:
    """The `Scene` that moves and deeds are given."""

    def __init__(
        self,
        state: State,
        dice: Dice | None = None,
        rulings: Json | None = None,
        *,
        secret: bool = False,
    ) -> None:
        self.state = state
        self.dice = dice or Dice()
        self.secret = secret
        self.rulings = state.rulings.but(**rulings) if rulings else state.rulings
        self.records: dict[str, Json | None] = {}
        self.involved: dict[str, None] = {}  # Each character who was looked at, in order.
        self.steps: list[Step] = []

    def cast(self) -> list[str]:
        return list(self.state.names)

    def sheet(self, who: str, kind: type[S]) -> S:
        if self.record(CAST + who) is None:
            raise InputError("who", "that character is not at this table.")
        self.involved[who] = None
        return self.form(CAST + who, kind)

    def shared(self, kind: type[F]) -> F:
        key = self._key_of(kind)
        if key == "rulings" and isinstance(self.rulings, kind):
            return self.rulings
        return self.form(key, kind)

    def save(self, form: Form) -> None:
        if isinstance(form, Sheet):
            if not isinstance(form, self.state.game.sheet):
                raise InputError("sheet", f"this is not a {self.state.game.title} character.")
            self.involved[form.id] = None
            self.records[CAST + form.id] = form.dump()
        else:
            self.records[self._key_of(type(form))] = form.dump()

    def say(self, rule: Rule, text: str) -> None:
        self.steps.append(Step(rule, text))

    def _key_of(self, kind: type[Form]) -> str:
        for key, form in shared_forms(self.state.game).items():
            if form is kind:
                return key
        raise InputError(kind.key(), f"does not belong to a {self.state.game.title} table.")

    def record(self, key: str) -> Json | None:
        return self.records[key] if key in self.records else self.state.records.get(key)

    def form(self, key: str, kind: type[F]) -> F:
        if key in self.records:
            return kind.load(self.records[key] or {})
        return self.state.form(key, kind)

    def apply(self, recorded: Sequence[changes.Change]) -> None:
        """Make recorded changes again. No rule runs."""
        for (key, *path), before, after in recorded:
            if changes.at(self.record(key), path) != before:
                raise InputError("log", "that entry does not match the table as it is now.")
            self.records[key] = changes.replaced(self.record(key), path, after)

    def changes(self, since: dict[str, Json | None] | None = None) -> list[changes.Change]:
        """What differs from the table, or from this draft's records at an earlier moment."""
        earlier = since or {}
        return [
            change
            for key, after in self.records.items()
            for change in changes.differences(
                [key], earlier.get(key, self.state.records.get(key)), after
            )
        ]

    def notes(self) -> Iterator[str]:
        """The changes that players care about, in words."""
        for key, after in self.records.items():
            before = self.state.records.get(key)
            if before and after and key.startswith(CAST):
                words = changes.in_words(self.state.game.sheet, before, after)
                yield from (f"{before['name']}: {change}" for change in words)
            elif before and after and key in ("table", "rulings", "settings"):
                yield from changes.in_words(shared_forms(self.state.game)[key], before, after)
