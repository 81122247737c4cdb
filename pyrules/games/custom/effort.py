"""Works out how far to follow a game's explosions, and how long its odds will take."""

from collections.abc import Iterable
from math import prod
from typing import Self

from pyrules.games.plain.handful import Handful
from pyrules.games.plain.reach import operated, shape_of
from pyrules.games.plain.shape import Shape, handful_shape, product_seconds
from pyrules.games.plain.spans import Span

from .odds import Start
from .plan import FIRST, Apply, Join, Merge
from .queries import Survey


def levelled(start: Start) -> Start:
    """`start` with all exploding dice followed to the same total, which most games need."""
    highs = {
        slots[0]: int(handful_shape(dice, 0).likely.high)
        for slots, dice in start.dice
        if type(dice) is Handful and dice.is_endless()
    }
    return start._replace(leads={table: max(highs.values()) - n for table, n in highs.items()})


class Estimate:
    """Follows a plan with the shape of each column and the length of each table."""

    def __init__(self, start: Start, margin: int) -> None:
        self.plan = start.plan
        self.shapes = {slot: shape_of(value, 0) for slot, value in start.constants.items()}
        self.rows: dict[int, float] = {}
        self.bits = self.seconds = 0.0
        for slots, dice in start.dice:
            if isinstance(dice, Survey):
                shapes, together = dice.shapes()
            else:
                shapes = [together := shape_of(dice, margin + start.leads.get(slots[0], 0))]
            self.shapes |= dict(zip(slots, map(free, shapes), strict=True))
            self.rows[slots[0]] = together.terms
            self.bits, self.seconds = self.bits + together.bits, self.seconds + together.seconds

    def run(self) -> Self:
        """Take the plan's steps."""
        for step in self.plan.steps:
            if type(step) is Apply:
                self.apply(step)
            elif type(step) is Join:
                self.join(step)
        return self

    def results(self) -> tuple[Shape, Shape]:
        """The shapes of the level and of the outcome, for `planned`."""
        whole = self.shapes[self.plan.outcome]._replace(bits=self.bits, seconds=self.seconds)
        return self.shapes[self.plan.level], whole

    def terms(self, slots: Iterable[int]) -> float:
        return prod(self.shapes[slot].terms for slot in slots)

    def _shape(self, step: Apply) -> Shape:
        operands = [self.shapes[slot] for slot in step.operands]
        if step.symbol != FIRST:
            return free(operated(step.symbol, operands))
        # The outcome is in doubt if any condition is.
        places = Span(0, len(operands))
        doubts = (places,) if any(holds.doubts for holds in operands) else ()
        return Shape(places, places, doubts, len(operands))

    def apply(self, step: Apply) -> None:
        self.shapes[step.slot] = self._shape(step)
        whole = all(self.shapes[slot].grain == 1 for slot in (step.slot, *step.operands))
        rows = self.rows.get(step.table, 1)
        usual = 1e-7 if whole else 3e-6  # Seconds for one row.
        self.seconds += rows * (3e-7 if step.symbol in (FIRST, "*") else usual)

    def merged(self, kept: Merge) -> float:
        self.seconds += self.rows[kept.table] * (3e-7 + 1e-10 * self.bits)
        return min(self.rows[kept.table], self.terms(kept.slots))

    def join(self, step: Join) -> None:
        left, right, using = step
        work = self.rows[left.table] * self.rows[right.table]
        rows = self.merged(left) * self.merged(right)
        if using:
            self.shapes |= {each.slot: self._shape(each) for each in using}
            symbol, operands = using[0].symbol, [self.shapes[slot] for slot in using[0].operands]
            if symbol not in ("+", "%"):
                work = min(work, rows * sum(operand.terms for operand in operands))
            whole = all(operand.grain == 1 for operand in operands)
            self.seconds += min(rows, work) * 5e-6 + (0 if whole else work * 4e-6)
            rows = min(rows * self.terms(each.slot for each in using), work)
        self.seconds += (work if using else 3 * rows) * product_seconds(
            self.bits / 2, self.bits / 2
        )
        self.rows[left.table] = min(rows, 1e18)


def free(shape: Shape) -> Shape:
    """A column's cost is counted with its table, and not again each time that it is used."""
    bounds, likely, doubts, terms, _, _, grain, _, source, parts, _ = shape
    return Shape(bounds, likely, doubts, terms, 0, 0, grain, 0, source, parts)
