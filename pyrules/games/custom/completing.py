"""Plans a game's count again, with the joins completed that no cut can count.

A join takes a table in parts, one for each row of the columns that it keeps. A part has the tail
of the whole only past all that those columns tell apart. The plan at a far smaller margin says
where that is: a column with no doubts there tells nothing apart within any roll's doubts.
"""

from math import prod

from pyrules.games.plain.parts import edges, gathered, in_parts, past
from pyrules.games.plain.spans import EVERYTHING, Span

from .effort import Estimate, free
from .odds import Completed, Start
from .plan import Apply, Join

_EARLIER = 8  # The sum of up to this many endless rolls can still be settled.


class CompletedEstimate(Estimate):
    def __init__(self, start: Start, margin: int) -> None:
        super().__init__(start, margin)
        self.margin = margin
        self.joins: dict[Join, Completed] = {}
        self.earlier = CompletedEstimate(start, margin // _EARLIER).run() if margin else self
        self.rolls = dict.fromkeys(self.rows, 0)  # How many endless rolls vary in each table.
        for slot in self.rows:
            if self.earlier.shapes[slot].doubts:
                self.shapes[slot] = past(self.shapes[slot], self._edges(slot))
                self.rolls[slot] = 1

    def _edges(self, slot: int) -> Span | None:
        return edges(self.earlier.shapes[slot].doubts)

    def _unsettled(self, slots: tuple[int, ...]) -> list[int]:
        return [slot for slot in slots if self.earlier.shapes[slot].doubts]

    def apply(self, step: Apply) -> None:
        super().apply(step)
        unsettled, shape = self._unsettled(step.operands), self.shapes[step.slot]
        if step.symbol == "if" and step.operands[0] not in unsettled:
            self.shapes[step.slot] = past(shape, EVERYTHING)  # Now, and not once for each use.
        elif len(unsettled) > 1:  # The rules for tails are for independent rolls.
            self.shapes[step.slot] = past(shape, None)

    def join(self, step: Join) -> None:
        left, right, using = step
        pairs = prod(min(self.rows[side.table], self.terms(side.slots)) for side in (left, right))
        before = self.seconds
        super().join(step)
        kept = self._unsettled(left.slots + right.slots)
        rolls = self.rolls[left.table], self.rolls[right.table]
        self.rolls[left.table] = sum(rolls) if kept else 1
        if len(using) == 1 and self.margin:
            # With one endless roll in a table, each likely value of a column is a part with an end.
            few = pairs / self.terms(kept) * 2 ** len(kept) if max(rolls) == 1 else pairs
            if seconds := self._complete(step, kept):
                self.seconds = (self.seconds if kept else before) + max(few, 1) * seconds

    def _complete(self, step: Join, kept: list[int]) -> float:
        """Returns the seconds for one pair of endless parts, or 0 if the join stays as it is."""
        left, right, (apply,) = step
        ending = {slot: ends for slot in kept if (ends := self._edges(slot))}
        which = any(map(ending.get, left.slots)), any(map(ending.get, right.slots))
        operands = [self.shapes[slot] for slot in apply.operands]
        shape = in_parts(apply.symbol, operands, which, self.margin)
        if not shape.completion or len(ending) < len(kept):
            return 0
        self.joins[step] = Completed(shape.completion, ending)
        self.shapes[apply.slot] = past(free(shape), self._edges(apply.slot))
        for slot, ends in ending.items():
            self.shapes[slot] = gathered(self.shapes[slot], ends)
        self.bits += shape.bits
        self.rows[left.table] = max(self.rows[left.table], shape.terms)
        return shape.seconds * (1 + self.bits / 500)
