"""A game's formulas in words, with the numbers of one roll."""

from collections.abc import Iterator, Mapping

from pyrules.core.words import capital
from pyrules.games.plain.arithmetic import COMPARISONS, Number
from pyrules.games.plain.evaluator import number
from pyrules.games.plain.explain import GOALS, amount, written
from pyrules.games.plain.tree import Name, Node, Operation, has_dice, walk

from .program import Program
from .queries import Query

_YES_OR_NO = (*COMPARISONS, "and", "or", "not")


class Wording:
    """Words the steps of one roll. `values` may go on filling up while it is used."""

    def __init__(
        self, program: Program, values: Mapping[str, Number], inputs: Mapping[str, int | str]
    ) -> None:
        self._values = values
        # The number of an option would mean nothing to a player.
        self._options = {option: option for option in program.options}
        self._options |= {key: each for key, each in inputs.items() if isinstance(each, str)}
        self._queries = {
            answer: (dice, query)
            for dice, asked in program.queries.items()
            for answer, query in asked.items()
        }

    def worked_out(self, name: str, formula: Node, found: Node) -> str:
        """As in "Total: 2d6 + stat = 7 + 1 = 8." `found` is the formula with numbers put in."""
        words = name.replace("_", " ")
        if type(formula) is Operation and formula.symbol in _YES_OR_NO:
            tested = self.tested(capital(words), found if has_dice(formula) else formula)
            return f"{tested} So {words} is {amount(self._values[name])}."
        forms = [found if _branches(formula) else formula, found, self._values[name]]
        told = " = ".join(dict.fromkeys(map(self._written, forms)))
        return f"{capital(words)}: {told}."

    def tested(self, title: str, condition: Node) -> str:
        """As in "Strong hit needs total to be at least 10, but it is 8." """
        if condition == 1:
            return f"That leaves: {title}."
        return f"{title} needs {' It also needs '.join(map(self._need, all_of(condition)))}"

    def _need(self, condition: Node) -> str:
        holds = number(condition, self._values)
        if not (type(condition) is Operation and condition.symbol in COMPARISONS):
            return f"{self._written(condition, with_values=True)}: {'yes' if holds else 'no'}."
        symbol, (subject, target) = condition
        wanted = self._target(target)
        goal = wanted if symbol == "=" else f"{GOALS[symbol]} {wanted}"
        needs = f"{self._written(subject)} to be {goal}"
        if holds and symbol == "=":
            return f"{needs}, and it is."
        return f"{needs}, {'and' if holds else 'but'} it is {self._value(subject)}."

    def _target(self, node: Node) -> str:
        """As in "8 (target + 4)"."""
        value, formula = self._value(node), self._written(node)
        return value if formula == value or _branches(node) else f"{value} ({formula})"

    def _query(self, dice: str, query: Query) -> str:
        """As in "the count of 6s in hunger dice" and "the highest of dice"."""
        if query.kind != "count":
            return f"the {query.kind} of {dice}"
        if query.symbol == "=" and isinstance(query.number, int):
            return f"the count of {amount(query.number)}s in {dice}"
        goal = f"{GOALS[query.symbol]} {self._target(query.number)}"
        return f"the count of faces in {dice} that are {goal}"

    def _value(self, node: Node) -> str:
        if type(node) is Name and node.name in self._options:
            return self._options[node.name].replace("_", " ")
        return amount(number(node, self._values))

    def _written(self, node: Node, *, with_values: bool = False) -> str:
        def worded(part: Node) -> Node:
            if type(part) is Operation:
                return Operation(part.symbol, tuple(map(worded, part.operands)))
            if type(part) is not Name:
                return part
            asked = self._queries.get(part.name)
            name = self._query(*asked) if asked else part.name
            has_value = with_values and self._options.get(name) != name
            return Name(f"{name} ({self._value(part)})" if has_value else name)

        return written(worded(node)).replace("_", " ")


def all_of(condition: Node) -> Iterator[Node]:
    """The conditions that are joined by `and`; or else the one condition."""
    if type(condition) is Operation and condition.symbol == "and":
        for each in condition.operands:
            yield from all_of(each)
    else:
        yield condition


def _branches(formula: Node) -> bool:
    return any(type(part) is Operation and part.symbol == "if" for part in walk(formula))
