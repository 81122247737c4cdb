"""Finds where endless rolls are subtracted or compared, which no cut can count exactly."""

from collections.abc import Iterator

from .arithmetic import COMPARISONS
from .handful import Handful
from .pools import rising_opposite
from .reach import shape_of
from .spans import spanned
from .tails import NoTailError, tail_of
from .tree import Difference, Group, Node, Operation

Term = tuple[int, Node]  # What a roll is multiplied by, and the roll.


def paired(node: Node) -> Node:
    """A tree with the same odds, and a `Difference` wherever one is needed and can be made."""
    return _sum(list(_terms(node, 1)))


def _within(node: Node) -> Node:
    """`paired` for a node that is not a sum."""
    match node:
        case Operation(symbol, operands) if symbol in COMPARISONS:
            left, right = (list(_terms(operand, 1)) for operand in operands)
            found = _difference(left + [(-times, roll) for times, roll in right])
            return Operation(symbol, (found, 0) if found else (_sum(left), _sum(right)))
        case Operation(symbol, operands):
            return Operation(symbol, tuple(map(paired, operands)))
        case Group():
            return node._replace(items=tuple(map(paired, node.items)))
    return node


def _terms(node: Node, times: int) -> Iterator[Term]:
    """`node` times a number, multiplied out."""
    match node:
        case Operation("+", operands):
            for operand in operands:
                yield from _terms(operand, times)
        case Operation("negative", (operand,)):
            yield from _terms(operand, -times)
        case Operation("*", (int(more), operand) | (operand, int(more))) if more:
            yield from _terms(operand, times * more)
        case Handful() if opposite := rising_opposite(node):
            yield -times, opposite
        case _:
            yield times, _within(node)


def _sum(terms: list[Term]) -> Node:
    return _difference(terms) or _added(terms)


def _added(terms: list[Term]) -> Node:
    rolls = [roll if times == 1 else Operation("*", (roll, times)) for times, roll in terms]
    return Operation("+", tuple(rolls)) if len(rolls) > 1 else rolls[0]


def _difference(terms: list[Term]) -> Node | None:
    """The sum with its endless terms as one `Difference`, or None if that cannot be done."""
    if len({times > 0 for times, _ in terms}) == 1:
        return None
    added, subtracted, others = list[Term](), list[Term](), list[Term]()
    for times, roll in terms:
        if shape_of(roll, 0).doubts:
            (added if times > 0 else subtracted).append((abs(times), roll))
        else:
            others.append((times, roll))
    if not (added and subtracted):
        return None
    first, second = _added(added), _added(subtracted)
    try:
        tails = tail_of(first), tail_of(second)
    except NoTailError:
        return None
    margin, likelies = 0, []
    for roll, tail in zip((first, second), tails, strict=True):
        shape = shape_of(roll, 0)
        # A cut moves by at least as much as the margin does.
        margin = max([margin, *(int(tail.last_needed() + 1 - low) for low, _ in shape.doubts)])
        likelies.append(shape.likely)
    low, high = spanned("+", [likelies[0], spanned("negative", likelies[1:])])
    difference = Difference((first, second), tails, margin, range(int(low), int(high) + 1))
    return _added([(1, difference), *others])
