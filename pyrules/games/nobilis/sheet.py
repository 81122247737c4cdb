"""A Nobilis character, and the deeds that change one."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pyrules import core
from pyrules.core import Button, Step, Track, number, one_of, same, text
from pyrules.core.rules import prefixed
from pyrules.core.sheet import Meter, Resource
from pyrules.core.words import folded, listing, many

from . import explain, rulebook
from .actions import KINDS, MOST_MP, Miracle, Wound
from .glossary import GLOSSARY
from .mechanics import MOST_RATING, WORD_OF_COMMAND, Wounds, auctoritas_of

NATURES = {kind: kind.title() for kind in ("noble", "imperator", "excrucian", "mortal")}
QUICK_MP = 20


def _attribute(label: str, *, default: int) -> Any:
    rule = rulebook.ATTRIBUTES
    return number(label, 0, MOST_RATING, default=default, group="Attributes", trait=True, rule=rule)


def _mp(label: str, *, default: int) -> Any:
    return number(label, 0, MOST_MP, default=default, group="Miracle Points", rule=rulebook.MP)


class Character(core.Sheet):
    glossary = GLOSSARY
    npc_fields = ("kind",)
    has_wounds = True

    kind: str = one_of("Kind", NATURES, default="noble", group="Nature", rule=rulebook.AUCTORITAS)
    estate: str = text("Estate", default="", group="Nature", rule=rulebook.ATTRIBUTES)
    chancel: str = text("Chancel", default="", group="Nature")
    aspect: int = _attribute("Aspect", default=2)
    domain: int = _attribute("Domain", default=2)
    realm: int = _attribute("Realm", default=2)
    spirit: int = _attribute("Spirit", default=2)
    aspect_mp: int = _mp("Aspect MP", default=5)
    domain_mp: int = _mp("Domain MP", default=5)
    realm_mp: int = _mp("Realm MP", default=5)
    spirit_mp: int = _mp("Spirit MP", default=5)
    taken: int = same(Wound, "taken", default=0, group="Wounds")

    @classmethod
    def quick(cls) -> Self:
        return super().quick().but(**{f"{name}_mp": QUICK_MP for name in cls.traits()})

    def check(self) -> None:
        Wound(aspect=self.aspect, taken=self.taken)  # Refuses more wounds than there are levels.

    @property
    def auctoritas(self) -> int:
        return auctoritas_of(self.kind, self.spirit)

    @property
    def wounds(self) -> Wounds:
        return Wounds(self.aspect, self.taken)

    def mp(self, attribute: str) -> int:
        return int(getattr(self, f"{attribute}_mp"))

    def gaining(self, attribute: str, mp: int) -> Self:
        return self.but(**{f"{attribute}_mp": self.mp(attribute) + mp})

    @classmethod
    def holds(cls, kind: type[core.Action], inputs: Mapping[str, object]) -> Mapping[str, str]:
        attribute = folded(str(inputs.get("kind", Miracle.kind)))
        if kind is Miracle and attribute in KINDS:
            return {"mp": f"{attribute}_mp"}
        return {"aspect": "aspect", "taken": "taken"} if kind is Wound else {}

    def pay(self, outcome: core.Outcome) -> Self:
        if isinstance(action := outcome.action, Wound):
            return self.struck(action.damage) if outcome.verdict in (None, core.SUCCESS) else self
        if isinstance(action, Miracle):
            return self.paying(action.kind, action.working.owed(outcome.verdict, outcome.level))
        return self

    def paying(self, attribute: str, lump: int) -> Self:
        """This sheet after a lump of MP is paid, as far as its MP go."""
        paid = self.gaining(attribute, -min(lump, self.mp(attribute)))
        return paid.struck("deadly") if lump == WORD_OF_COMMAND else paid

    def fresh(self) -> Self:
        return super().fresh().but(taken=0)

    def struck(self, damage: str) -> Self:
        return self.but(taken=self.wounds.after(damage).taken)

    def facts(self) -> list[Step]:
        auctoritas = f"Auctoritas {self.auctoritas}" if self.auctoritas else "No Auctoritas"
        places = (("Estate", self.estate), ("Chancel", self.chancel))
        named = (Step(rulebook.ATTRIBUTES, f"{label}: {name}") for label, name in places if name)
        return [Step(rulebook.AUCTORITAS, auctoritas), *named]

    def warnings(self) -> list[str]:
        return [] if self.wounds.left else [f"The wound {explain.EMPTY_TRACK}"]

    def tracks(self) -> list[Track]:
        mp = [Track.of(f"{label} MP", self.mp(name)) for name, label in self.traits().items()]
        return mp + explain.wound_tracks(self.wounds)

    def meters(self) -> list[Meter]:
        wounds = Meter("Wound levels", len(self.wounds.left), len(self.wounds.levels))
        counters = (Meter(each.name, each.value, each.most) for each in self.counters[:1])
        return [wounds, Meter("MP", sum(map(self.mp, self.traits()))), *counters]

    def resources(self) -> list[Resource]:
        left, most = len(self.wounds.left), len(self.wounds.levels)
        wounds = Resource("Wound levels", left, most, singular="Wound level")
        mp = (Resource(f"{label} MP", self.mp(name)) for name, label in self.traits().items())
        return [wounds, *mp, *map(Resource.of, self.counters)]

    def setbacks(self) -> list[str]:
        lost = [f"has lost {many(count + 1, 'wound level')}" for count in range(self.taken)]
        empty = [] if self.wounds.left else ["has no wound level left"]
        return [*super().setbacks(), *lost, *empty]

    def buttons(self) -> list[Button]:
        gain = Button("Gain MP", Gain(who=self.id), ask=("attribute", "amount", "source"))
        heal = [Button("Heal a level", Heal(who=self.id))] if self.taken else []
        return [gain, *heal, *super().buttons()]


class Gain(core.PersonalDeed):
    attribute: str = one_of("Attribute", Character.traits(), default="domain", rule=rulebook.MP)
    amount: int = number("MP", 1, MOST_MP, default=1)
    source: str = one_of("From", {"rite": "A rite", "imperator": "The Imperator"}, default="rite")

    def apply(self, scene: core.Scene) -> str:
        sheet = scene.sheet(self.who, Character)
        scene.save(sheet.gaining(self.attribute, self.amount))
        source = "a rite" if self.source == "rite" else "the Imperator"
        return f"{sheet.name} gains {self.attribute.title()} MP from {source}"


class Heal(core.PersonalDeed):
    def apply(self, scene: core.Scene) -> str:
        sheet = scene.sheet(self.who, Character)
        if not sheet.taken:
            cause = f"{sheet.name} has no wound to heal."
            raise core.ForbiddenError("who", rulebook.HEALING, cause)
        severity = sheet.wounds.lost[-1].title()
        scene.say(rulebook.HEALING, f"The last level lost comes back first: a {severity} one.")
        scene.save(sheet.but(taken=sheet.taken - 1))
        if scene.conceals(self.who):  # Which level it is would tell the players of the track.
            return f"{sheet.name} heals a level"
        return f"{sheet.name} heals a {severity} level"


class Strike(core.Deed):
    """Deal a blow to each of the targets."""

    targets: Sequence[str] = core.several(
        "Who is struck", core.person("Target"), 1, core.MOST_ROLLS
    )
    damage: str = same(Wound, "damage", default="surface")

    def label(self, scene: core.Scene) -> str:
        return f"{self.damage.title()} blow to {listing([*map(scene.name_of, self.targets)])}"

    def apply(self, scene: core.Scene) -> str:
        return ". ".join(self._strike(scene, who) for who in dict.fromkeys(self.targets))

    def _strike(self, scene: core.Scene, who: str) -> str:
        sheet = scene.sheet(who, Character)
        explain.blow(sheet.wounds, self.damage, prefixed(sheet.name, scene.say))
        scene.save(struck := sheet.struck(self.damage))
        empty = "" if struck.wounds.left else ", and has no level left"
        if scene.conceals(who):  # Which level is lost would tell the players of the track.
            return f"{sheet.name} takes a {self.damage.title()} blow{empty}"
        if not (lost := sheet.wounds.lost_to(self.damage)):
            return f"{sheet.name} loses no level to a {self.damage.title()} blow"
        return f"{sheet.name} takes a {lost.title()} wound{empty}"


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
