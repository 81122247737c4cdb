"""In Nomine's rolls, as made from a sheet."""

from pyrules.core import (
    ForbiddenError,
    Move,
    Option,
    Scene,
    number,
    opposed,
    part,
    same,
    stand_ins,
    text,
)
from pyrules.core.extras import Trait
from pyrules.core.forms.rows import ID_MARK, find
from pyrules.core.words import figure, folded

from . import rulebook
from .actions import Contest, Test
from .advice import essence_options
from .mechanics import RESONATES_ON
from .sheet import Character

ATTRIBUTES = Character.traits()
UNLEARNED = "(unlearned)"
OTHER_SKILLS = Option(UNLEARNED, "Unlearned"), Option("", "None needed")
DEFAULTS = [Option(n, figure(n), rulebook.SKILL_SCALE[n].split(",")[0]) for n in range(0, -5, -1)]


class FromSheet(Move):
    """What every roll from a sheet shares: its dice and its Essence."""

    difficulty: int
    essence: int

    def test(self, sheet: Character, attribute: str) -> Test:
        """The test of one of the nine attributes, of a flat pool, or of an own trait."""
        is_usual, stand_in = folded(attribute) in ATTRIBUTES, ""
        if sheet.pool is not None and (is_usual or not find(sheet.extras, attribute)):
            label, dice = "Pool", sheet.pool
        elif is_usual:
            label, dice = ATTRIBUTES[folded(attribute)], getattr(sheet, folded(attribute))
        else:
            own = stand_ins.own_trait(sheet, attribute, "attribute", ATTRIBUTES)
            label, dice, stand_in = own.name, max(own.rating, 0), f"{own.name} is the attribute"
        return Test(
            who=sheet.name,
            traits=f"{label} {dice}",
            attribute=dice,
            difficulty=self.difficulty,
            essence=self.essence,
            held=sheet.essence,
            aware=sheet.aware,
            stand_ins=stand_in,
            penalty=sheet.penalty,
            hindrance=sheet.hindrance,
        )

    def options(self, name: str, scene: Scene) -> list[Option] | None:
        if name != "essence":
            return None
        sheet = scene.sheet(self.who, Character)
        has_any = sheet.essence or self.essence
        return essence_options(sheet.essence, aware=sheet.aware) if has_any else []


class Roll(FromSheet):
    title = "Test"

    attribute: str = text(
        "Attribute", 400, default="agility", widget="grid", trait=True, rule=rulebook.ATTRIBUTES
    )
    skill: str = text("Skill", 400, default="", widget="grid", trait=True, rule=rulebook.SKILLS)
    default: int = number(
        "Default, by how hard the field is", -4, 0, default=0, rule=rulebook.SKILLS
    )
    difficulty: int = same(Test, "difficulty", default=8)
    essence: int = same(Test, "essence", default=0, once=True)

    def action(self, scene: Scene) -> Test:
        sheet = scene.sheet(self.who, Character)
        test = self.test(sheet, self.attribute)
        if isinstance(skill := find(sheet.as_skills, self.skill), Trait):
            told = "; ".join(filter(None, [test.stand_ins, f"{skill.name} is the skill"]))
            return test.but(own_skill=skill.rating, skill_name=skill.name, stand_ins=told)
        if skill:
            return test.but(skill=skill.rating, skill_name=skill.name)
        if self.skill == UNLEARNED:
            return test.but(skill=self.default, skill_name="an unlearned skill")
        name = f"unlearned {self.skill.removeprefix(ID_MARK)}"
        return test.but(skill=self.default, skill_name=name) if self.skill else test

    def options(self, name: str, scene: Scene) -> list[Option] | None:
        sheet = scene.sheet(self.who, Character)
        match name:
            case "attribute":
                return self._attributes(sheet)
            case "skill":
                return [*self._skills(sheet), *OTHER_SKILLS]
            case "default":
                return DEFAULTS if self.skill and not find(sheet.as_skills, self.skill) else []
        return super().options(name, scene)

    def _attributes(self, sheet: Character) -> list[Option]:
        own = stand_ins.options(sheet.extras, self.attribute)
        if sheet.pool is None:
            return [*sheet.ratings(), *own]
        flat = "agility" if find(sheet.extras, self.attribute) else self.attribute
        return (
            [Option(flat, "Pool", str(sheet.pool)), *own[: len(sheet.extras)]]
            if sheet.extras
            else []
        )

    def _skills(self, sheet: Character) -> list[Option]:
        known = stand_ins.options(sheet.as_skills, self.skill, "unlearned")
        if self.skill in ("", UNLEARNED, *(each.value for each in known)):
            return known
        return [*known, Option(self.skill, self.skill, "unlearned")]


class Resonate(FromSheet):
    title = "Resonance"

    difficulty: int = same(Test, "difficulty", default=8)
    essence: int = same(Test, "essence", default=0, once=True)

    def action(self, scene: Scene) -> Test:
        sheet = scene.sheet(self.who, Character)
        if sheet.kind not in RESONATES_ON:
            cause = f"{sheet.name} is human, and has no resonance."
            raise ForbiddenError("who", rulebook.RESONANCE, cause)
        test = self.test(sheet, RESONATES_ON[sheet.kind])
        return test.but(traits=f"{sheet.kind.title()} resonance, on {test.traits}")


class Oppose(opposed.Oppose):
    contest = Contest

    first: Roll = part("Own roll", Roll)
    second: Roll = part("Against", Roll, another=True, rule=rulebook.OPPOSED)
