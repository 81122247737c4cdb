"""In Nomine's test: a pool of d10s against a target."""

from fractions import Fraction

from pyrules import core
from pyrules.core import (
    D10,
    MOST_DICE,
    SUCCESS,
    Odds,
    Result,
    counting,
    flag,
    house,
    number,
    opposed,
    part,
    text,
)
from pyrules.core.extras import MOST_COUNTED, Trait
from pyrules.core.grid import pool_chances

from . import advice, explain, rulebook
from .mechanics import Attempt, Terms, essence_spent, spendable, terms_of
from .odds import odds_of
from .rulebook import Rulings


class Test(core.Action):
    """Roll an attribute in d10s against the difficulty less the skill."""

    attribute: int = number("Attribute", 0, MOST_DICE, start=4, rule=rulebook.ATTRIBUTE_SCALE)
    skill: int = number("Skill", -4, 5, default=0, rule=rulebook.SKILLS)
    difficulty: int = number("Difficulty", 0, core.MOST_DIFFICULTY, default=8, rule=rulebook.TARGET)
    essence: int = number("Essence spent", 0, MOST_DICE, default=0, rule=rulebook.ESSENCE)
    held: int | None = number("Essence held", 0, MOST_DICE, default=None, rare=True)
    aware: bool = flag("Aware of the Symphony", default=True, rare=True, rule=rulebook.ESSENCE)
    roll_anyway: bool = flag(
        "Roll anyway", default=False, hidden=True, help="turn down an automatic success"
    )
    skill_name: str = text("Name of the skill", 100, default=explain.NO_SKILL, hidden=True)
    own_skill: int | None = core.same(
        Trait, "rating", default=None, hidden=True, help="of an own trait, in place of the skill"
    )
    stand_ins: str = text("Own traits", 200, default="", hidden=True, help="for the explanation")
    penalty: int = number(
        "Penalty",
        0,
        MOST_COUNTED,
        default=0,
        hidden=True,
        help="from counters; added to the difficulty",
    )
    hindrance: str = text(
        "Hindrance", 5000, default="", hidden=True, help="what the penalty is for"
    )
    rulings: Rulings = house(default=Rulings())

    def check(self) -> None:
        if not self.essence:
            return
        if (pool := self.attempt.pool) > MOST_DICE:
            raise core.LimitError("essence", f"the limit is {MOST_DICE} dice; this makes {pool}.")
        if self.held is not None and self.essence not in spendable(self.held, aware=self.aware):
            cause = f"a character unaware of the Symphony spends all {self.held}, or none."
            if self.essence > self.held:
                cause = f"{self.essence} is more than the {self.held} held."
            raise core.ForbiddenError("essence", rulebook.ESSENCE, cause)

    @property
    def attempt(self) -> Attempt:
        skill = self.skill if self.own_skill is None else self.own_skill
        return Attempt(self.attribute, skill, self.difficulty + self.penalty, self.essence)

    @property
    def terms(self) -> Terms:
        return terms_of(self.attempt, self.rulings)

    @property
    def takes_offer(self) -> bool:
        return bool(self.terms.offer) and not self.roll_anyway

    def play(self, dice: core.Dice, say: core.Say) -> Result:
        attempt, terms = self.attempt, self.terms
        if self.stand_ins:
            say(rulebook.OWN_TRAITS, f"{self.stand_ins}.")
        explain.pool(attempt, self.traits, self.who, say, aware=self.aware)
        if self.penalty:
            say(rulebook.PENALTIES, f"{self._hindered()}.")
        explain.target(attempt, self.traits, self.skill_name, say)
        explain.rulings(attempt, terms, self.rulings, say)
        if terms.stopped or self.takes_offer:
            faces, verdict, level = [], terms.stopped or SUCCESS, terms.offer
            explain.without_a_roll(attempt, terms, say)
        else:
            faces = dice.roll(terms.dice, D10)
            verdict, level = terms.judge(sum(map(terms.succeeds, faces)), faces.count(1))
            explain.roll(attempt, terms, faces, level, say)
        values = {"dice": terms.dice, "target": terms.target, "automatic": terms.offer}
        values["essence_spent"] = essence_spent(attempt, verdict)
        tray = explain.tray(terms, faces, level)
        return Result(verdict, level, *explain.headline(verdict, level), values, tray)

    def _hindered(self) -> str:
        penalty = f"+{self.penalty} for {self.hindrance or 'a penalty'}"
        return f"Difficulty {self.difficulty}, {penalty}: {self.attempt.difficulty}"

    def count_odds(self) -> Odds:
        terms = self.terms
        if terms.stopped_by or (terms.offer and self.takes_offer):
            return Odds({terms.stopped or SUCCESS: {terms.offer: 1}})
        return odds_of(terms)

    def column(self, attributes: range) -> list[Fraction] | None:
        """The chance of success with each of `attributes`, where all are rolled on like terms."""
        pools = range(attributes.start + self.essence, attributes.stop + self.essence)
        most = self.but(attribute=attributes[-1]).terms
        if most.stopped or most.offer or most.dice != pools[-1]:
            return None
        one = counting.die(map(most.succeeds, D10))
        return pool_chances(one, lambda hits: most.judge(hits, 0), pools)

    def prompt(self) -> core.Prompt:
        caption = explain.caption(self.attempt, self.traits, self.skill_name)
        listed = None if self.held is None else advice.essence_options(self.held, aware=self.aware)
        options = {"essence": listed} if listed else {}
        lines = caption if self.traits else "", self._hindered() if self.penalty else ""
        preview = "\n".join(filter(None, lines))
        return core.Prompt(caption, preview, advice.openings(self.terms), options)

    def choices(self, outcome: core.Outcome) -> list[core.Choice]:
        return [advice.gamble(self.terms, " instead")] if self.takes_offer else []

    def advice(self) -> list[core.Advice]:
        essence = advice.on_essence(self.attempt, self.rulings, self.held, aware=self.aware)
        return advice.on_offer(self.terms) + essence


class Contest(opposed.Contest):
    """Set two tests against each other, and compare their levels."""

    rule = rulebook.OPPOSED

    first: Test = part("First roll", Test, rule=rulebook.OPPOSED)
    second: Test = part("Opposing roll", Test)
    rulings: Rulings = house(default=Rulings())

    def sides(self) -> list[core.Action]:
        return [side.but(roll_anyway=True) for side in super().sides()]
