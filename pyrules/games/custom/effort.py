"""Works out how far to follow a game's explosions, and how long its odds will take."""

from functools import partial
from math import prod

from pyrules.games.plain.odds import faces_in
from pyrules.games.plain.reach import Reach, operated, planned, shape_of
from pyrules.games.plain.shape import Shape, product_seconds
from pyrules.games.plain.spans import Span

from .odds import Start
from .plan import FIRST, Apply, Join, Merge
from .queries import Survey

# Up to these sizes, the odds take little longer than an estimate would.
_FEW_ROWS, _FEW_CELLS = 400, 150_000
_AT_ONCE = Reach()


def reach_of(start: Start) -> Reach:
    """How far the count must follow explosions, and about how long it will take."""
    sizes = [dice.size() if isinstance(dice, Survey) else faces_in(dice) for dice in start.dice]
    cells = prod(sizes) * (len(start.plan.steps) + 10) * (30 if start.plan.fractions else 1)
    if 0 < cells <= _FEW_CELLS and max(sizes, default=0) <= _FEW_ROWS:
        return _AT_ONCE
    return planned(partial(_shapes, start))


def _shapes(start: Start, margin: int) -> tuple[Shape, Shape]:
    estimate = _Estimate(start, margin)
    for step in start.plan.steps:
        if type(step) is Apply:
            estimate.apply(step)
        elif type(step) is Join:
            estimate.join(step)
    outcome = estimate.shapes[start.plan.outcome]
    whole = outcome._replace(bits=estimate.bits, seconds=estimate.seconds)
    return estimate.shapes[start.plan.level], whole


class _Estimate:
    """Follows a plan with the shape of each column and the length of each table."""

    def __init__(self, start: Start, margin: int) -> None:
        self.plan = start.plan
        self.shapes = {slot: shape_of(value, 0) for slot, value in start.constants.items()}
        self.rows: dict[int, float] = {}
        self.bits = self.seconds = 0.0
        for source, dice in zip(self.plan.sources, start.dice, strict=True):
            if isinstance(dice, Survey):
                shapes, together = dice.shapes()
            else:
                shapes = [together := shape_of(dice, margin)]
            self.shapes |= dict(zip(source.slots, map(_free, shapes), strict=True))
            self.rows[source.slots[0]] = together.terms
            self.bits, self.seconds = self.bits + together.bits, self.seconds + together.seconds

    def _shape(self, step: Apply) -> Shape:
        operands = [self.shapes[slot] for slot in step.operands]
        if step.symbol != FIRST:
            return _free(operated(step.symbol, operands))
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
        return min(self.rows[kept.table], prod(self.shapes[slot].terms for slot in kept.slots))

    def join(self, step: Join) -> None:
        left, right, using = step
        work = self.rows[left.table] * self.rows[right.table]
        rows = self.merged(left) * self.merged(right)
        if using:
            self.shapes |= {each.slot: self._shape(each) for each in using}
            symbol, operands = using[0].symbol, [self.shapes[slot] for slot in using[0].operands]
            if symbol != "+":
                work = min(work, rows * sum(operand.terms for operand in operands))
            whole = all(operand.grain == 1 for operand in operands)
            self.seconds += min(rows, work) * 5e-6 + (0 if whole else work * 4e-6)
            rows = min(rows * prod(self.shapes[each.slot].terms for each in using), work)
        self.seconds += (work if using else 3 * rows) * product_seconds(
            self.bits / 2, self.bits / 2
        )
        self.rows[left.table] = min(rows, 1e18)


def _free(shape: Shape) -> Shape:
    """A column's cost is counted with its table, and not again each time that it is used."""
    return Shape(*shape[:4], grain=shape.grain)
