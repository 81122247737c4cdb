"""What a formula is made of, once it has been read."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from .arithmetic import WHOLE, Number
from .handful import Handful


class Name(NamedTuple):
    """A trait, a counter or an input, as its owner spells it."""

    name: str


class Operation(NamedTuple):
    symbol: str  # One of OPERATIONS.
    operands: "tuple[Node, ...]"


class Labelled(NamedTuple):
    node: "Node"
    label: str


class Modifier(NamedTuple):
    """One modifier, in the spelling that means the same in every dialect."""

    word: str
    symbol: str = "="  # One of COMPARISONS.
    number: "Node | None" = None
    at: int = 0  # Its place in the text.


class Pool(NamedTuple):
    """Dice with a number that is worked out at the roll, such as `(Wits)d10` or `(1d4)d6`."""

    dice: "Node"
    sides: "Node | range"
    modifiers: tuple[Modifier, ...]


class Group(NamedTuple):
    """Rolls that are kept, dropped or counted as if each were a die."""

    items: "tuple[Node, ...]"
    modifiers: tuple[Modifier, ...]
    mingled: bool = False  # The items are dice, and each die is kept or dropped alone.


Node: TypeAlias = Number | Name | Operation | Labelled | Handful | Pool | Group


class Formula(NamedTuple):
    total: Node
    goal: tuple[str, Node] | None = None  # A comparison for the total, and its other side.
    repeats: int = 1
    note: str = ""
    names: tuple[str, ...] = ()
    is_sum: bool = False  # It only adds and subtracts whole numbers and `Handful`s.


def parts(node: Node) -> tuple[Node, ...]:
    """The nodes that `node` is directly made of."""
    match node:
        case Operation():
            return node.operands
        case Labelled():
            return (node.node,)
        case Pool():
            sides = () if isinstance(node.sides, range) else (node.sides,)
            return (node.dice, *sides, *_numbers(node.modifiers))
        case Group():
            return (*node.items, *_numbers(node.modifiers))
    return ()


def _numbers(modifiers: tuple[Modifier, ...]) -> list[Node]:
    return [modifier.number for modifier in modifiers if modifier.number is not None]


def walk(node: Node) -> Iterator[Node]:
    """Every node in `node`, from left to right, each after its parts."""
    for part in parts(node):
        yield from walk(part)
    yield node


def has_dice(node: Node) -> bool:
    return any(isinstance(part, Handful | Pool) for part in walk(node))


def explodes_without_end(node: Node) -> bool:
    """Whether `node` is itself dice that do."""
    if type(node) is Pool:
        return any(modifier.word[0] == "!" for modifier in node.modifiers)
    return type(node) is Handful and node.is_endless()


def may_be_fraction(node: Node) -> bool:
    """Whether the value of a formula could be other than a whole number."""
    if type(node) is Operation and node.symbol in ("/", "**", *WHOLE):
        return node.symbol not in WHOLE
    if not isinstance(node, tuple):  # Far quicker than asking whether it is a `Fraction`.
        return node.denominator != 1
    return type(node) not in (Handful, Pool) and any(map(may_be_fraction, parts(node)))


def terms(node: Node) -> tuple[Node, ...]:
    """The terms of a sum, or else `node` alone."""
    return node.operands if type(node) is Operation and node.symbol == "+" else (node,)


def negated(node: Node) -> Node:
    return Operation("negative", (node,)) if isinstance(node, tuple) else -node


def unsigned(node: Node) -> tuple[bool, Node]:
    """Whether `node` has a minus sign, and `node` without it."""
    if type(node) is Operation and node.symbol == "negative":
        return True, node.operands[0]
    return (True, -node) if isinstance(node, Number) and node < 0 else (False, node)
