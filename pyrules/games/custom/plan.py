"""Orders the count of a game's odds, once for all inputs.

Each set of dice starts as a table, with a row for each case and a column for each number that the
game reads from it. Tables are joined as late as possible, and columns that nothing needs any more
are dropped, so that equal rows merge and tables stay small. Every number has a slot.
"""

from collections import Counter
from collections.abc import Container, Sequence
from functools import partial, reduce
from typing import NamedTuple, final

from pyrules.games.plain.arithmetic import CHAINS, COMPARISONS
from pyrules.games.plain.counter import simplified
from pyrules.games.plain.tree import (
    Labelled,
    Name,
    Node,
    Operation,
    explodes_without_end,
    has_dice,
    may_be_fraction,
    walk,
)

from .program import Program, names_of
from .queries import Query
from .rewriting import rewritten

FIRST = "first"  # The operation that gives the place of the first of its operands that holds.
QUICK_JOINS = ("+", "min", "max", "%", *COMPARISONS)
_BOUNDED = (*COMPARISONS, "and", "or", "not", "%", FIRST)
_MOST_TERMS = 12  # A value can use another twice, so sums could double in length with each.


class Source(NamedTuple):
    """Dice that start a table. The table's number is the first of `slots`."""

    node: Node
    queries: tuple[Query, ...]  # With none, the one slot is the node's value.
    slots: tuple[int, ...]


@final
class Apply(NamedTuple):
    """Add a column to a table."""

    slot: int
    symbol: str
    operands: tuple[int, ...]
    table: int = -1  # It stays so if all the operands are constants.


class Merge(NamedTuple):
    """A table with only these columns, and its equal rows merged."""

    table: int
    slots: tuple[int, ...]


class Join(NamedTuple):
    """Make the left table hold every pair of rows, with the columns that each keeps.

    With `using`, the pairs are not listed: each operation combines a last column of each table.
    There are several only if they all add whole numbers.
    """

    left: Merge
    right: Merge
    using: tuple[Apply, ...] = ()


Terms = tuple[tuple[int, int], ...]  # Slots, each with the sign that it has in a sum.


class Plan:
    """Each of the `shared` sums of endless rolls is worked out once, before all that uses it."""

    def __init__(self, program: Program, shared: Container[Terms] = ()) -> None:
        self.program, self.shared = program, shared
        self.endless: set[int] = set()  # The slots that may have no greatest or no least value.
        self.sums: dict[int, Terms] = {}
        self.uses = Counter[Terms]()
        self.constants: dict[Node, int] = {}
        self.sources: list[Source] = []
        self.applies: dict[tuple[str, tuple[int, ...]], Apply] = {}
        self.named: dict[str, int] = {}
        self.fractions: set[int] = set()  # The slots that might not be whole.
        self.count = 0
        for name, node in program.values.items():
            if name in program.queries:
                self._survey(name, node)
            elif name in program.rolled:
                self.named[name] = self._rewritten(node)
        self.level = self._rewritten(program.level)
        holds = [self._rewritten(_as_truth(condition)) for condition in program.conditions.values()]
        self.outcome = self._apply(FIRST, (*holds, self._slot(1)))
        self.steps: list[Apply | Join] = []
        self.tables: dict[int, int] = {}  # Where each slot is. Constants are nowhere.
        self._order()
        outcomes = program.definition.outcomes.items()
        self.outcomes = [(at, key, o.verdict, o.level) for at, (key, o) in enumerate(outcomes)]
        self.titles = {key: outcome.title for key, outcome in outcomes}
        self.last_table = self.tables.get(self.outcome, self.tables.get(self.level, -1))
        self.row_cost = (len(self.steps) + 10) * (30 if self.fractions else 1)  # In simple steps.
        self.numbers = {slot: n for n, slot in self.constants.items() if not isinstance(n, tuple)}
        self.formulas = {slot: n for n, slot in self.constants.items() if isinstance(n, tuple)}

    def _new(self) -> int:
        self.count += 1
        return self.count - 1

    def _survey(self, name: str, node: Node) -> None:
        asked = dict(self.program.queries[name])
        if name in self.program.used:
            asked[name] = Query("total")
        self.named |= {each: self._new() for each in asked}
        self.sources.append(
            Source(node, tuple(asked.values()), tuple(map(self.named.__getitem__, asked)))
        )

    def _rewritten(self, node: Node) -> int:
        return self._slot(rewritten(node) if self.endless else node)

    def _slot(self, node: Node) -> int:
        slot = self._found(node)
        if may_be_fraction(node):
            self.fractions.add(slot)
        return slot

    def _found(self, node: Node) -> int:
        if names_of(node) & self.program.rolled:
            return self._dependent(node)
        if (
            type(node) is Operation
            and node.symbol not in ("if", "%")
            and sum(map(has_dice, node.operands)) == 1
        ):
            return self._dependent(node)  # The dice alone are simpler to size up and to count.
        if has_dice(node):
            return self._source(node)
        if node not in self.constants:
            self.constants[node] = self._new()
        return self.constants[node]

    def _source(self, node: Node) -> int:
        self.sources.append(Source(node, (), (slot := self._new(),)))
        if any(map(explodes_without_end, walk(node))):
            self.endless.add(slot)
        return slot

    def _dependent(self, node: Node) -> int:
        if type(node) is Name:
            return self.named[node.name]
        if type(node) is Labelled:
            return self._slot(node.node)
        assert type(node) is Operation, "the program refuses dice that depend on other dice"
        symbol, operands = simplified(node)
        if symbol == "if" and self._is_constant(operands[0]):
            operands = self._only_if_taken(*operands)
        first, *others = map(
            self._slot, map(_as_truth, operands) if symbol in ("and", "or") else operands
        )
        if symbol == "%" and first in self.endless and others[0] in self.constants.values():
            others = [self._source(operands[1])]  # Only a join can be completed.
        if symbol not in (*CHAINS, *COMPARISONS):
            return self._apply(symbol, (first, *others))
        return reduce(partial(self._pair, symbol), others, first)

    def _is_constant(self, node: Node) -> bool:
        return not (has_dice(node) or names_of(node) & self.program.rolled)

    def _only_if_taken(self, condition: Node, then: Node, otherwise: Node) -> tuple[Node, ...]:
        """The operands of an `if`, where a branch's own dice become 0 unless it is taken."""
        if has_dice(then) and not names_of(then) & self.program.rolled:
            then = Operation("if", (condition, then, 0))
        if has_dice(otherwise) and not names_of(otherwise) & self.program.rolled:
            otherwise = Operation("if", (condition, 0, otherwise))
        return condition, then, otherwise

    def _pair(self, symbol: str, left: int, right: int) -> int:
        """So that `a - b` and `a > b + 4` need only one join, where a and b are endless."""
        if symbol in ("min", "max") or not self.endless.issuperset((left, right)):
            return self._apply(symbol, (left, right))
        terms = self._terms(left, 1) + self._terms(right, 1 if symbol == "+" else -1)
        endless = sorted(term for term in terms if term[0] in self.endless)
        sign = endless[0][1]
        self.uses[core := tuple((slot, own * sign) for slot, own in endless)] += 1
        if core not in self.shared:
            return self._apply(symbol, (left, right))
        total = self._sum([(self._sum(core), sign), *(t for t in terms if t not in endless)])
        return total if symbol == "+" else self._apply(symbol, (total, self._slot(0)))

    def _terms(self, slot: int, sign: int) -> Terms:
        return tuple((each, own * sign) for each, own in self.sums.get(slot, [(slot, 1)]))

    def _sum(self, terms: Sequence[tuple[int, int]]) -> int:
        slots = (slot if sign > 0 else self._apply("negative", (slot,)) for slot, sign in terms)
        return reduce(lambda *pair: self._apply("+", pair), slots)

    def _apply(self, symbol: str, operands: tuple[int, ...]) -> int:
        if (symbol, operands) not in self.applies:
            self.applies[symbol, operands] = Apply(slot := self._new(), symbol, operands)
            if symbol not in _BOUNDED and not self.endless.isdisjoint(operands):
                self.endless.add(slot)
            if symbol in (*CHAINS, "negative") and not self.fractions.isdisjoint(operands):
                self.fractions.add(slot)
            if symbol in ("+", "negative"):
                sign = 1 if symbol == "+" else -1
                terms = tuple(term for each in operands for term in self._terms(each, sign))
                self.sums |= {slot: terms} if len(terms) <= _MOST_TERMS else {}
        return self.applies[symbol, operands].slot

    def _order(self) -> None:
        needed, waiting = {self.level, self.outcome}, list[Apply]()
        for step in reversed(self.applies.values()):
            if step.slot in needed:
                needed.update(step.operands)
                waiting.insert(0, step)
        self.sources = [source for source in self.sources if needed.intersection(source.slots)]
        self.tables = {slot: source.slots[0] for source in self.sources for slot in source.slots}
        known = {*self.constants.values(), *self.tables}
        while waiting:
            ready = [step for step in waiting if known.issuperset(step.operands)]
            step = min(ready, key=self._lateness)
            homes = self._homes(step.operands)
            using = self._joining(step, ready) if len(homes) == 2 else ()
            waiting = [each for each in waiting if each not in (step, *using)]
            live = {self.level, self.outcome}.union(*(each.operands for each in waiting))
            self._join(homes, live if using else live.union(step.operands), using)
            if not using:
                self.steps.append(step._replace(table=homes[0]) if homes else step)
            for done in using or (step,):
                known.add(done.slot)
                self.tables |= dict.fromkeys([done.slot], homes[0]) if homes else {}
        self._join(self._homes([self.level, self.outcome]), {self.level, self.outcome})

    def _lateness(self, step: Apply) -> int:
        """Steps within a table come first. Endless rolls can be completed only while apart."""
        if len(self._homes(step.operands)) < 2:
            return 0
        if step.symbol != "%" and not self.endless.issuperset(step.operands):
            return 3
        signs = {sign for _, sign in self.sums.get(step.slot, ())}
        return 1 if step.symbol in ("%", *COMPARISONS) or len(signs) > 1 else 2

    def _joining(self, step: Apply, ready: list[Apply]) -> tuple[Apply, ...]:
        """The operations that can be done while the two tables of `step` are joined."""
        if step.symbol not in QUICK_JOINS:
            return ()
        homes = self._homes(step.operands)
        sums = [
            each
            for each in ready
            if each.symbol == "+"
            and self._homes(each.operands) == homes
            and self.fractions.isdisjoint(each.operands)
            and not self.endless.issuperset(each.operands)
        ]
        return tuple(sums) if step in sums else (step,)

    def _homes(self, slots: Sequence[int]) -> list[int]:
        return list(dict.fromkeys(self.tables[slot] for slot in slots if slot in self.tables))

    def _kept(self, table: int, live: set[int]) -> Merge:
        slots = (slot for slot, home in self.tables.items() if home == table and slot in live)
        return Merge(table, tuple(slots))

    def _join(self, homes: list[int], live: set[int], using: tuple[Apply, ...] = ()) -> None:
        for other in homes[1:]:
            self.steps.append(Join(self._kept(homes[0], live), self._kept(other, live), using))
            self.tables = {n: homes[0] if at == other else at for n, at in self.tables.items()}


def plan_of(program: Program) -> Plan:
    plan = Plan(program)
    shared = [core for core, uses in plan.uses.items() if uses > 1]
    return Plan(program, shared) if shared else plan


def _as_truth(node: Node) -> Node:
    """`node` as 1 or 0."""
    is_truth = type(node) is Operation and node.symbol in (*COMPARISONS, "and", "or", "not")
    return node if is_truth or node == 1 else Operation("<>", (node, 0))
