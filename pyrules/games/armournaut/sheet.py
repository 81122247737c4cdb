"""An Armournaut character or vehicle, and the deeds that change one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from pyrules import core
from pyrules.core import (
    MOST_DICE,
    Button,
    Scene,
    Step,
    extras,
    flag,
    number,
    one_of,
    rows,
    same,
    stand_ins,
    text,
)
from pyrules.core.deeds import Afflict as AnyAfflict
from pyrules.core.forms.rows import ID_MARK, find, named, put
from pyrules.core.hindered import HinderedSheet
from pyrules.core.sheet import QUICK
from pyrules.core.words import folded

from . import rulebook
from .actions import Test
from .glossary import GLOSSARY
from .mechanics import ATTRIBUTES, SKILLS

UNSET = ""
LABELS = {UNSET: "Not picked"} | {name: name.title() for name in ATTRIBUTES}
_JOINED = r"[/&]|\band\b"


class Skill(core.Named):
    rating: int = number("Rating", 0, 50, default=1)
    attribute: str = one_of("Attribute", LABELS, default=UNSET, rule=rulebook.TRAITS)


CUSTOMARY = [Skill(name=name, rating=0, attribute=attribute) for name, attribute in SKILLS.items()]


class Factor(core.Named):
    """Something on a sheet that bears on some tests."""

    tests: str = text(
        "Applies to", 200, default="", help="skills, attributes, attacks or all, with commas"
    )

    def listed(self, known: Mapping[str, str]) -> list[str]:
        """The tests that it names, by `Character.test_names`."""
        names: list[str] = []
        for name in map(str.strip, re.split("[,;]", folded(self.tests))):
            # "and" may join two names, or belong to one.
            names += [name] if name in known else map(str.strip, re.split(_JOINED, name))
        return [known.get(name, name) for name in names if name]

    def renaming(self, new: Mapping[str, str]) -> Self:
        """This with other names in `tests`. The keys of `new` are the old ones, in lower case."""
        old = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
        whole = re.compile(rf"(?i)((?:^|[,;]|{_JOINED}) ?)({old})(?= ?(?:$|[,;]|{_JOINED}))")
        return self.but(tests=whole.sub(lambda m: m[1] + new.get(m[2].lower(), m[2]), self.tests))


class Gear(Factor):
    dice: int = number("Dice", 0, 50, default=1, rule=rulebook.POOL)
    destroyed: bool = flag("Destroyed", default=False, rare=True, rule=rulebook.CRITICAL)


class Condition(Factor, extras.Condition):
    severity: int = number("Severity", 1, core.MOST_DIFFICULTY, default=1, rule=rulebook.MODIFIERS)


def _attribute(label: str, *, default: int) -> Any:
    rule = rulebook.TRAITS
    return number(label, 0, 50, default=default, group="Attributes", trait=True, rule=rule)


class Character(HinderedSheet):
    glossary = GLOSSARY
    npc_fields = ("defense", "vehicle")

    grit: int = _attribute("Grit", default=3)
    technique: int = _attribute("Technique", default=3)
    reason: int = _attribute("Reason", default=3)
    cunning: int = _attribute("Cunning", default=3)
    diligence: int = _attribute("Diligence", default=3)
    defense: int = number(
        "Defense", 0, core.MOST_DIFFICULTY, default=3, group="In play", rule=rulebook.DS
    )
    banked: int = same(Test, "banked", default=0, group="In play", rare=False)
    vehicle: bool = flag("Vehicle", default=False, group="In play", rule=rulebook.CRITICAL)
    aboard: str = core.person("In the vehicle", default="", hidden=True)
    skills: Sequence[Skill] = rows("Skills", "Skill", Skill, 200)
    gear: Sequence[Gear] = rows("Gear", "Item", Gear, 100)
    conditions: Sequence[Condition] = rows("Conditions", "Condition", Condition, 100)
    pool: int | None = number(
        "Flat pool", 0, MOST_DICE, default=None, group="As an NPC", help="rolled in place of traits"
    )

    def but(self, /, **changes: object) -> Self:
        """A changed copy. A renamed skill or own trait is renamed in gear and conditions too."""
        sheet = super().but(**changes)
        # A name with a comma cannot be listed, so there the old one stays.
        rated = (*sheet.extras, *sheet.skills)
        now = {(type(row), row.id): row.name for row in rated if not re.search("[,;]", row.name)}
        pairs = [(r.name, now.get((type(r), r.id), r.name)) for r in (*self.extras, *self.skills)]
        if all(old == new for old, new in pairs):
            return sheet
        names = {old.lower(): new for old, new in pairs}
        gear = [item.renaming(names) for item in sheet.gear]
        return sheet.but(gear=gear, conditions=[each.renaming(names) for each in sheet.conditions])

    @classmethod
    def holds(cls, kind: type[core.Action], inputs: Mapping[str, object]) -> Mapping[str, str]:
        return {name: name for name in ("banked", "penalty", "hindrance")} if kind is Test else {}

    def pay(self, outcome: core.Outcome) -> Self:
        """An overruling may have changed the bank since the test was set up."""
        assert isinstance(outcome.action, Test)
        banked = self.banked + outcome.values["banked"] - outcome.action.banked
        is_off = outcome.verdict == core.IMPOSSIBLE
        return self if is_off else self.but(banked=min(max(banked, 0), MOST_DICE))

    def fresh(self) -> Self:
        gear = [item.but(destroyed=False) for item in self.gear]
        return super().fresh().but(gear=gear, banked=0, aboard="")

    def after_session(self) -> Self:
        return self.but(banked=0)

    @cached_property
    def all_skills(self) -> list[Skill]:
        """The sheet's own skills, and then the game's other skills at 0."""
        return [*self.skills, *(s for s in CUSTOMARY if not find(self.skills, s.name))]

    @cached_property
    def rollable(self) -> list[Skill | extras.Trait]:
        """All that can be rolled as a skill test."""
        return [*self.all_skills, *stand_ins.beside(self.skills, self)]

    @cached_property
    def _found(self) -> dict[str, Skill | extras.Trait | None]:
        return {}

    def rolled_as(self, wanted: str) -> Skill | extras.Trait | None:
        """The one of `rollable` with this id or name. One tap asks for it many times."""
        if wanted not in self._found:
            self._found[wanted] = find(self.rollable, wanted)
        return self._found[wanted]

    @cached_property
    def test_names(self) -> dict[str, str]:
        """What gear and conditions may call a test, and what it is called now; in lower case."""
        rated = (*self.extras, *self.skills)
        first = {folded(row.id).removeprefix(ID_MARK): row.folded for row in rated}
        names = "all", "attack", "attacks", *ATTRIBUTES, *(row.folded for row in self.rollable)
        return first | {name: name for name in names}

    def attribute_of(self, skill: Skill) -> str:
        return skill.attribute or (named(CUSTOMARY, skill.name) or skill).attribute

    def working_gear(self) -> list[Gear]:
        return [item for item in self.gear if not item.destroyed]

    def learn(self, name: str, rating: int) -> Self:
        skill = named([*self.skills, *CUSTOMARY], name) or Skill(name=name)
        return self.but(skills=put(self.skills, skill.but(rating=rating)))

    def facts(self) -> list[Step]:
        defense = "Vehicle, defense" if self.vehicle else "Defense"
        facts = [Step(rulebook.DS, f"{defense} {self.defense}")]
        if self.aboard:
            facts.append(Step(rulebook.PILOTS, "In a vehicle"))
        for each in self.conditions:
            scope = f"to {each.tests}" if each.tests else "when switched on"
            facts.append(Step(rulebook.MODIFIERS, f"{each.name}: +{each.severity} DS {scope}"))
        facts += [Step(rulebook.CRITICAL, f"{g.name}: destroyed") for g in self.gear if g.destroyed]
        if self.banked:
            facts.append(Step(rulebook.LOCK, "No Boost or Bank while dice are banked"))
        return facts

    def warnings(self) -> list[str]:
        gear = () if self.vehicle else self.gear  # A vehicle's gear may name a pilot's skills.
        return [
            f"{factor.name} applies to “{name}”, but no test has that name."
            for factor in (*gear, *self.conditions)
            for name in factor.listed(self.test_names)
            if name not in self.test_names
        ]

    def tracks(self) -> list[core.Track]:
        return [core.Track.of("Banked dice", self.banked)]

    def buttons(self) -> list[Button]:
        buttons = [self.affliction().button(), *super().buttons()]
        if self.aboard:
            return [*buttons, Button("Leave the vehicle", Alight(who=self.id))]
        board = Button("Get in a vehicle", Board(who=self.id), ask=("vehicle",))
        return buttons if self.vehicle or self.id == QUICK else [*buttons, board]

    def affliction(self) -> "Afflict":
        return Afflict(who=self.id)


def vehicle_of(scene: Scene, pilot: Character) -> Character | None:
    """The vehicle that a character is in, unless it is down or is not at the table as seen."""
    if pilot.aboard:
        with suppress(core.InputError):
            found = scene.peek(pilot.aboard)
            if isinstance(found, Character) and found.vehicle and not found.is_down:
                return found
    return None


class Afflict(AnyAfflict):
    severity: int = same(Condition, "severity", default=1)
    tests: str = same(Condition, "tests", default="")

    def button(self, label: str = "Add a condition") -> Button:
        return Button(label, self, ask=("name", "severity", "tests", "turns", "scene"))


class Board(core.PersonalDeed):
    """Put a pilot in a vehicle."""

    vehicle: str = core.person("Vehicle", default="", rule=rulebook.PILOTS)

    def apply(self, scene: Scene) -> str:
        if not self.vehicle:
            raise core.InputError("vehicle", "pick one.")
        pilot, vehicle = scene.sheet(self.who, Character), scene.sheet(self.vehicle, Character)
        if pilot.vehicle:
            raise core.InputError("who", f"{pilot.name} is a vehicle, and cannot be a pilot.")
        if not vehicle.vehicle:
            raise core.InputError("vehicle", f"{vehicle.name} is not a vehicle.")
        if scene.would_tell(pilot.id):
            cause = f"{vehicle.name} is hidden, and would hide {pilot.name}'s rolls. Show it first."
            raise core.InputError("vehicle", cause)
        scene.save(pilot.but(aboard=vehicle.id))
        return f"{pilot.name} gets into {vehicle.name}"


class Alight(core.PersonalDeed):
    """Take a pilot out of their vehicle."""

    def apply(self, scene: Scene) -> str:
        if not (pilot := scene.sheet(self.who, Character)).aboard:
            raise core.InputError("who", f"{pilot.name} is not in a vehicle.")
        scene.save(pilot.but(aboard=""))
        return f"{pilot.name} leaves the vehicle"


class Destroy(core.PersonalDeed):
    name: str = text("Equipment", default="")

    def apply(self, scene: Scene) -> str:
        sheet = scene.sheet(self.who, Character)
        item = named(sheet.gear, self.name) or Gear(name=self.name, dice=0)
        scene.save(sheet.but(gear=put(sheet.gear, item.but(destroyed=True))))
        return f"{sheet.name} loses equipment: {item.name}"


class Complicate(core.PersonalDeed):
    note: str = text("What happens", 500, default="", rule=rulebook.COMPLICATION)

    def step_key(self) -> str:
        """Each side of an opposed roll may have one."""
        return f"{self.key()}/{self.who}"

    def apply(self, scene: Scene) -> str:
        if not self.note:
            raise core.InputError("note", "say what turn the scene takes.")
        return f"A complication for {scene.sheet(self.who, Character).name}: {self.note}"


def samples() -> list[Character]:
    return [
        Character(
            name="Juno Tarrow",
            grit=4,
            diligence=4,
            reason=2,
            defense=4,
            skills=[
                Skill(name="Gunnery", rating=3, attribute="diligence"),
                Skill(name="Detect", rating=2, attribute="reason"),
                Skill(name="Athletics", rating=2, attribute="grit"),
            ],
            gear=[Gear(name="Binoculars", dice=2, tests="Detect")],
        ),
        Character(
            name="Pell Maddox",
            grit=2,
            technique=4,
            cunning=4,
            skills=[
                Skill(name="Engineering", rating=3, attribute="technique"),
                Skill(name="Stealth", rating=2, attribute="technique"),
                Skill(name="Persuasion", rating=2, attribute="cunning"),
            ],
            conditions=[Condition(name="Sprained wrist", tests="Engineering, attacks")],
        ),
        Character(
            name="Raider walker",
            vehicle=True,
            pool=5,
            defense=4,
            gear=[Gear(name="Rangefinder", dice=1, tests="attacks")],
        ),
    ]
