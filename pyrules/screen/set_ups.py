"""Each character's rolls as they are set, and how one becomes an action."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from types import NoneType
from typing import TYPE_CHECKING, Any

from pyrules import games
from pyrules.core import Action, Form, InputError, Move, text
from pyrules.core.fields import Field, Number, Part, Person, Several, Text
from pyrules.core.words import capital
from pyrules.table import SetUp
from pyrules.table.draft import Draft
from pyrules.table.records import unchecked
from pyrules.table.rolls import action_of

if TYPE_CHECKING:
    from pyrules.core.errors import Json

    from .session import Session


class Typed(Form):
    formula: str = text("Formula", 1000, default="", help="such as 2d6+3, 4d6kh3 or 5@6")


class Hand(Form):
    """One character's set-ups by kind, and the kind in use."""

    kind: str = text("Kind", default="")
    set_ups: Json = unchecked("Set-ups")


def kinds(session: Session, who: str) -> dict[str, type[Form]]:
    game = session.table.game
    forms: list[type[Form]] = [*((game.moves if who else ()) or game.actions)]
    return {form.key(): form for form in forms + [Typed] * (game.name != games.PLAIN)}


def title(form: type[Form]) -> str:
    if issubclass(form, Move):
        return form.title
    return "Type a roll" if form is Typed else capital(form.key())


class Ready:
    """One roll, as it is set for one character (or for nobody)."""

    def __init__(self, session: Session, who: str, kind: str = "") -> None:
        if who and not session.sees(who):
            raise InputError("who", "that character is not at this table.")
        self.session = session
        self.who = who
        self._hand = session.place(f"hand/{who}", Hand)
        known = kinds(session, who)
        if kind and kind not in known:
            raise InputError("kind", "there is no such kind of roll here.")
        self.kind = kind or (self._hand.kind if self._hand.kind in known else next(iter(known)))
        self.form = known[self.kind]
        self.set_up = self._recalled()
        borrowed = {n: _nobody(f) for n, f in self.form.fields.items() if "whose" in f.look}
        self.values: Json = self.form.start() | borrowed | self.set_up.inputs

    def _recalled(self) -> SetUp:
        stored = SetUp.load(self._hand.set_ups.get(self.kind, {"kind": self.kind}))
        secret = not self.session.table.is_safe(stored)
        if secret and self.session.seat.players:
            return SetUp(kind=self.kind)
        inputs = self._fitting(self.form, stored.inputs)
        rulings = self._fitting(self.session.table.game.rulings, stored.rulings)
        return SetUp(kind=self.kind, inputs=inputs, rulings=rulings, secret=secret)

    def _fitting(self, form: type[Form], values: Json) -> Json:
        """What `form` can show of `values`, which may come from a file or name the deleted."""
        names = values.keys() & form.start() if values else ()
        return {name: self._fitted(form.fields[name], values[name]) for name in sorted(names)}

    def _fitted(self, field: Field, value: Any) -> object:
        item = field.item if isinstance(field, Several) else field
        if isinstance(item, Person) or "whose" in field.look:
            ids = value if isinstance(value, list) else [value]
            here = [who for who in ids if isinstance(who, str) and self.session.sees(who)]
            return "".join(here[:1]) if item is field else here
        if isinstance(field, Several) and isinstance(value, list):
            return [self._fitted(item, row) for row in value[: field.most]]
        if isinstance(field, Part) and isinstance(value, dict):
            return field.form.start() | self._fitting(field.form, value)
        # A box keeps what was typed in it, even if that is out of range.
        typed_number = isinstance(field, Number) and type(value) in (int, float, NoneType)
        if typed_number or (isinstance(field, Text) and value == ""):
            return value
        with suppress(InputError):
            return field.dump(field.clean(value))
        return field.start()

    def keep(self, *, current: bool = False, **changes: object) -> None:
        """Store the set-up with some changes, and perhaps make it the kind in use."""
        set_up = self.set_up.but(**changes)
        self.store(set_up.but(secret=True) if self.session.secret else set_up, current=current)

    def store(self, set_up: SetUp, *, current: bool = False) -> None:
        hand = self.session.place(f"hand/{self.who}", Hand)
        hand = hand.but(set_ups=hand.set_ups | {self.kind: set_up.dump()})
        self.session.keep(f"hand/{self.who}", hand.but(kind=self.kind) if current else hand)

    def borrowed(self, name: str) -> list[Ready]:
        """The rolls that the field `name` takes from their own set-ups."""
        field, value = self.form.fields[name], self.values[name]
        item = field.item if isinstance(field, Several) else field
        if not isinstance(item, Part) or "whose" not in field.look:
            return []
        ids = value if isinstance(field, Several) else [value]
        whose = [self.who] if field.look["whose"] == "own" else filter(None, ids)
        parts = [Ready(self.session, who, item.form.key()) for who in whose]
        if self.set_up.secret or self.who in self.session.table.hidden:
            for part in parts:  # A part that is tuned to a hidden number would give it away.
                part.set_up = part.set_up.but(secret=True)
        return parts

    @cached_property
    def built(self) -> Action | Move:
        values = {name: self._assembled(name) for name in self.values}
        built = self.form.load(values | ({"who": self.who} if issubclass(self.form, Move) else {}))
        if isinstance(built, Action | Move):
            return built
        if not self.values["formula"]:
            raise InputError("", "type a formula, and its meaning will show here.")
        return games.typed(self.values["formula"], self.session.table.game)[1]

    def _assembled(self, name: str) -> Any:
        field, value = self.form.fields[name], self.values[name]
        if "whose" in field.look:
            if not (rolls := [ready.built for ready in self.borrowed(name)]):
                raise InputError("", f"pick a character under “{field.label}”.")
            return rolls if isinstance(field, Several) else rolls[0]
        if isinstance(field, Several) and _is_move(field.item):
            return [row | {"who": self.who} for row in value]
        return value | {"who": self.who} if _is_move(field) else value

    @property
    def is_theirs(self) -> bool:
        """Whether a bare action is the character's. One that their sheet should pay for is not."""
        game = self.session.table.game
        bypasses_sheet = game.moves and type(self.built) in game.actions
        return isinstance(self.built, Action) and not bypasses_sheet

    def draft(self) -> Draft:
        secret = self.session.secret
        return Draft(self.session.table, rulings=self.set_up.rulings, secret=secret)

    def action(self) -> Action:
        return action_of(self.built, self.draft())


def _nobody(field: Field) -> object:
    return [] if isinstance(field, Several) else ""


def _is_move(field: Field) -> bool:
    return isinstance(field, Part) and issubclass(field.form, Move)
