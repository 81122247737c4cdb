"""What Nobilis can judge: a miracle, a conflict and a wound."""

from collections.abc import Sequence
from fractions import Fraction

from pyrules import core
from pyrules.core import Action, Advice, Prompt, Result, house, number, one_of, part, several, text
from pyrules.core.result import TRIED
from pyrules.core.rules import prefixed

from . import advice, explain, rulebook
from .mechanics import BASE_WOUND_LEVELS, LEVELS, MOST_RATING, SEVERITIES, Clash, Working, Wounds
from .rulebook import MP, Rulings

MOST_MP = 999
KINDS = {"aspect": "Aspect", "domain": "Domain", "realm": "Realm"}


class Miracle(Action):
    """Price a miracle, and see whether it gets through."""

    kind: str = one_of("Miracle of", KINDS, default="domain", rule=rulebook.ATTRIBUTES)
    attribute: int = number("Attribute", 0, MOST_RATING, start=3, rule=rulebook.PRICE)
    level: int = number("Level", 0, LEVELS[-1], start=4, widget="ladder", rule=rulebook.LADDER)
    auctoritas: int = number(
        "Target's Auctoritas", 0, MOST_RATING, default=0, rule=rulebook.AUCTORITAS
    )
    penetration: int = number("Penetration", 0, MOST_RATING, default=0, rule=rulebook.PENETRATION)
    mp: int | None = number(
        "MP held", 0, MOST_MP, default=None, rare=True, rule=MP, help="no limit, if left out"
    )
    target: str = text("Target", default="", hidden=True, help="whose Auctoritas it is")
    affects: Sequence[str] = several(
        "Affects", text("Name"), 0, core.MOST_ROLLS, default=(), hidden=True, help="every target"
    )
    trait: str = text("Own trait", default="", hidden=True, help="the attribute's name, if other")
    rulings: Rulings = house(default=Rulings())

    @property
    def working(self) -> Working:
        numbers = self.attribute, self.level, self.penetration, self.auctoritas, self.mp
        return Working(self.kind, *numbers, self.rulings.cap_at_nine, self.trait)

    def play(self, dice: core.Dice, say: core.Say) -> Result:
        working = self.working
        explain.miracle(working, self.who, self.target, say)
        level = 0 if working.obstacle else working.total
        values = {"cost": working.cost, "deadly_wound": working.wounds}
        values |= {TRIED: working.total} if working.obstacle else {}
        headline, tracks = explain.miracle_headline(working), explain.miracle_tracks(working)
        return Result(working.verdict, level, *headline, values, (), tracks)

    def prompt(self) -> Prompt:
        working = self.working
        caption, levels = explain.caption(working, self.target), advice.ladder(working)
        return Prompt(caption, "", [advice.work(working, self.who)], {"level": levels})

    def advice(self) -> list[Advice]:
        return advice.on_miracle(self.working)


def price_cell(miracle: Action) -> tuple[str, Fraction]:
    """A miracle's price for the grid, where cheaper is better."""
    assert isinstance(miracle, Miracle)
    working, prices = miracle.working, list(rulebook.PRICES)
    if working.obstacle:
        return "–", Fraction(0)
    return str(working.cost), 1 - Fraction(prices.index(working.cost), len(prices))


class Conflict(Action):
    """Set one miracle against another."""

    first: Miracle = part("First miracle", Miracle, rule=rulebook.CONFLICT)
    second: Miracle = part("Opposing miracle", Miracle)
    rulings: Rulings = house(default=Rulings())

    @property
    def miracles(self) -> tuple[Miracle, Miracle]:
        return self.first.under(self.rulings), self.second.under(self.rulings)

    @property
    def clash(self) -> Clash:
        first, second = self.miracles
        return Clash((first.working, second.working), self.rulings.penetration_counts)

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.first.who or "First", self.second.who or "Second"
        return (first, second) if first != second else (f"{first} (1)", f"{second} (2)")

    def play(self, dice: core.Dice, say: core.Say) -> Result:
        clash, names = self.clash, self.names
        sides = zip(names, self.miracles, strict=True)
        results = [miracle.play(dice, prefixed(name, say)) for name, miracle in sides]
        explain.conflict(clash, names, say)
        values = {
            "verdicts": [result.verdict for result in results],
            "levels": [result.level for result in results],
            "costs": [side.cost for side in clash.sides],
            "deadly_wounds": [side.wounds for side in clash.sides],
        }
        headline = explain.conflict_headline(clash, names)
        tracks = explain.conflict_tracks(clash, names)
        return Result(clash.verdict, None, *headline, values, (), tracks)

    def prompt(self) -> Prompt:
        targets = (side.affects or [*filter(None, [side.target])] for side in self.miracles)
        preview = "\n".join(map(explain.in_brief, self.names, self.clash.sides, targets))
        return Prompt(self.traits, preview, [advice.settle(self.clash, self.names)])

    def advice(self) -> list[Advice]:
        return advice.on_conflict(self.clash, self.first.dump())


class Wound(Action):
    """See what a blow does to a Noble."""

    aspect: int = number("Aspect", 0, MOST_RATING, start=2, rule=rulebook.WOUND_LEVELS)
    taken: int = number(
        "Wound levels lost", 0, MOST_RATING + BASE_WOUND_LEVELS, default=0, rule=rulebook.BLOWS
    )
    damage: str = one_of("Blow", {s: s.title() for s in SEVERITIES}, default="surface", hidden=True)

    @property
    def wounds(self) -> Wounds:
        return Wounds(self.aspect, self.taken)

    def check(self) -> None:
        if self.taken > (most := len(self.wounds.levels)):
            cause = f"Aspect {self.aspect} gives {most} wound levels"
            cause += f", so {self.taken} cannot be lost."
            raise core.ForbiddenError("taken", rulebook.WOUND_LEVELS, cause)

    def play(self, dice: core.Dice, say: core.Say) -> Result:
        explain.blow(self.wounds, self.damage, say)
        lost, after = self.wounds.lost_to(self.damage), self.wounds.after(self.damage)
        values = {"lost": lost} | {each: after.left.count(each) for each in SEVERITIES}
        headline = explain.blow_headline(lost, after.left)
        return Result(None, None, *headline, values, (), explain.wound_tracks(after))

    def prompt(self) -> Prompt:
        return Prompt(self.traits, self.traits, advice.blows(self.wounds))
