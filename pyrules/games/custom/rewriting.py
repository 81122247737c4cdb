"""Rewrites a game's formula so that it reads each rolled value once, where algebra can.

The odds of endless rolls are exact only where the two sides of an operation are independent.
"""

from collections.abc import Iterator, Sequence

from pyrules.games.plain.arithmetic import COMPARISONS
from pyrules.games.plain.tree import Node, Operation, has_dice, negated

Sum = dict[Node, int]  # How many times each term is added. A whole number is that many 1s.

_TURNED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def rewritten(node: Node) -> Node:
    """A formula with the same value as `node` on every roll."""
    if type(node) is not Operation:
        return node
    node = Operation(node.symbol, tuple(map(rewritten, node.operands)))
    if has_dice(node):  # Dice that look the same are different rolls.
        return node
    if node.symbol == "if":
        return _as_extreme(*node.operands) or node
    if node.symbol in ("and", "or"):
        return _against_extreme(node.symbol, node.operands) or node
    if node.symbol == "+":
        return _gathered(node) or node
    if node.symbol in COMPARISONS and (gap := _gathered(_less(*node.operands))):
        return Operation(node.symbol, (gap, 0))
    return node


def _less(left: Node, right: Node) -> Node:
    return Operation("+", (left, negated(right)))


def _terms(node: Node, times: int = 1) -> Iterator[tuple[Node, int]]:
    match node:
        case int():
            yield 1, node * times
        case Operation("+", operands):
            for each in operands:
                yield from _terms(each, times)
        case Operation("negative", (term,)):
            yield from _terms(term, -times)
        case Operation("*", (int(factor), term)) | Operation("*", (term, int(factor))):
            yield from _terms(term, times * factor)
        case _:
            yield node, times


def _sum(node: Node) -> Sum:
    found: Sum = {}
    for term, times in _terms(node):
        found[term] = found.get(term, 0) + times
    return {term: times for term, times in found.items() if times}


def _gathered(node: Node) -> Node | None:
    """`a + a - b` as `2*a - b`; or None if no term comes twice."""
    terms = [term for term, _ in _terms(node) if isinstance(term, tuple)]
    if len(set(terms)) == len(terms):
        return None
    return Operation("+", (0, *(Operation("*", each) for each in _sum(node).items())))


def _as_extreme(condition: Node, then: Node, otherwise: Node) -> Node | None:
    """`if(a > b, a, b)` as `max(a, b)`, and `if(a > b, a - b, 0)` as `max(a - b, 0)`."""
    if type(condition) is Operation and condition.symbol in _TURNED:
        left, right = condition.operands
        lead = _sum(_less(left, right) if ">" in condition.symbol else _less(right, left))
        for symbol, gap in ("max", _less(then, otherwise)), ("min", _less(otherwise, then)):
            if _sum(gap) == lead:
                return Operation(symbol, (then, otherwise))
    return None


def _against_extreme(word: str, conditions: Sequence[Node]) -> Node | None:
    """`a > b and a > c` as `a > max(b, c)`; or None if the two have no side in common."""
    for side, symbol, other in _readings(conditions[0]):
        for same_side, same_symbol, another in _readings(conditions[1]):
            if (side, symbol) == (same_side, same_symbol) and isinstance(side, tuple):
                extreme = "max" if (">" in symbol) == (word == "and") else "min"
                return Operation(symbol, (side, Operation(extreme, (other, another))))
    return None


def _readings(node: Node) -> Iterator[tuple[Node, str, Node]]:
    """`a > b`, and the same as `b < a`."""
    if type(node) is Operation and node.symbol in _TURNED:
        left, right = node.operands
        yield left, node.symbol, right
        yield right, _TURNED[node.symbol], left
