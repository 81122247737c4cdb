"""A Nobilis character."""

from __future__ import annotations

from typing import Any, Self

from pyrules.core import (
    Button,
    Deed,
    ForbiddenError,
    Scene,
    Sheet,
    Step,
    Track,
    number,
    one_of,
    person,
    same,
    text,
)

from . import rules
from .miracle import MOST_MP, MOST_RATING
from .wound import Wound, refuse_too_many, wound_levels, wound_tracks


def _attribute(label: str, *, default: int) -> Any:
    return number(
        label,
        0,
        MOST_RATING,
        default=default,
        group="Attributes",
        trait=True,
        rule=rules.ATTRIBUTES,
    )


def _mp(label: str, *, default: int) -> Any:
    return number(f"{label} MP", 0, MOST_MP, default=default, group="Miracle Points", rule=rules.MP)


class Character(Sheet):
    kind: str = one_of(
        "Kind",
        {"noble": "Noble", "imperator": "Imperator", "excrucian": "Excrucian", "mortal": "Mortal"},
        default="noble",
        group="Nature",
        rule=rules.AUCTORITAS,
    )
    estate: str = text("Estate", default="", group="Nature", rule=rules.ATTRIBUTES)
    chancel: str = text("Chancel", default="", group="Nature")
    aspect: int = _attribute("Aspect", default=2)
    domain: int = _attribute("Domain", default=2)
    realm: int = _attribute("Realm", default=2)
    spirit: int = _attribute("Spirit", default=2)
    aspect_mp: int = _mp("Aspect", default=5)
    domain_mp: int = _mp("Domain", default=5)
    realm_mp: int = _mp("Realm", default=5)
    spirit_mp: int = _mp("Spirit", default=5)
    taken: int = same(Wound, "taken", default=0, group="Wounds")

    def check(self) -> None:
        refuse_too_many(self.aspect, self.taken)

    @property
    def auctoritas(self) -> int:
        return 0 if self.kind == "mortal" else self.spirit

    def mp(self, attribute: str) -> int:
        held: int = getattr(self, f"{attribute}_mp")
        return held

    def having_mp(self, attribute: str, change: int) -> Self:
        return self.but(**{f"{attribute}_mp": self.mp(attribute) + change})

    def struck(self, damage: str) -> Wound:
        return Wound(who=self.name, aspect=self.aspect, taken=self.taken, damage=damage)

    def facts(self) -> list[Step]:
        auctoritas = f"Auctoritas {self.auctoritas}" if self.auctoritas else "No Auctoritas"
        places = (("Estate", self.estate), ("Chancel", self.chancel))
        named = (Step(rules.ATTRIBUTES, f"{label}: {name}") for label, name in places if name)
        return [Step(rules.AUCTORITAS, auctoritas), *named]

    def warnings(self) -> list[str]:
        empty = self.taken == len(wound_levels(self.aspect))
        return ["The wound track is empty. What that means is for the GM to say."] * empty

    def tracks(self) -> list[Track]:
        mp = [Track.of(f"{label} MP", self.mp(name)) for name, label in self.traits().items()]
        return mp + wound_tracks(self.aspect, self.taken)

    def buttons(self) -> list[Button]:
        gain = Button("Gain MP", Gain(who=self.id), ask=("attribute", "amount", "source"))
        return [gain, Button("Heal a level", Heal(who=self.id))] if self.taken else [gain]


class Gain(Deed):
    who: str = person("Who")
    attribute: str = one_of("Attribute", Character.traits(), default="domain", rule=rules.MP)
    amount: int = number("MP", 1, MOST_MP, default=1)
    source: str = one_of("From", {"rite": "A rite", "imperator": "The Imperator"}, default="rite")

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, Character)
        scene.save(sheet.having_mp(self.attribute, self.amount))
        source = "a rite" if self.source == "rite" else "the Imperator"
        return f"{sheet.name} gains {self.amount} {self.attribute.title()} MP from {source}"


class Heal(Deed):
    who: str = person("Who")

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, Character)
        if not sheet.taken:
            raise ForbiddenError("who", rules.HEALING, f"{sheet.name} has no wound to heal.")
        kind = wound_levels(sheet.aspect)[sheet.taken - 1].title()
        scene.say(rules.HEALING, f"The last level lost comes back first: a {kind} one.")
        scene.save(sheet.but(taken=sheet.taken - 1))
        return f"{sheet.name} heals a {kind} level"


def samples() -> list[Character]:
    chancel = "The Winter Terminus"
    return [
        Character(
            name="Marisol Vane", estate="Lanterns", chancel=chancel, aspect=1, domain=4, spirit=1
        ),
        Character(
            name="Tobiah Rook", estate="Thresholds", chancel=chancel, aspect=4, realm=0, domain_mp=8
        ),
        Character(name="The Pale Auditor", kind="excrucian", aspect=3, domain=3, realm=0, spirit=3),
    ]
