"""Works out all of a formula that needs no dice."""

from collections.abc import Mapping
from typing import cast

from pyrules.core import InputError

from .arithmetic import Number, applied
from .modifiers import handful_of, scoring_of
from .tree import Group, Labelled, Modifier, Name, Node, Operation, Pool

Values = Mapping[str, Number]


def reduced(node: Node, values: Values) -> Node:
    """`node` without names and labels, and with every part that has no dice as a number.

    Raises `InputError` for a part that has no value, such as a division by zero.
    """
    if type(node) is Name:
        return values[node.name]
    if type(node) is Operation:
        return _operation(node, values)
    if type(node) is Pool:
        dice, modifiers = reduced(node.dice, values), known(node.modifiers, values)
        sides = node.sides if isinstance(node.sides, range) else reduced(node.sides, values)
        if not isinstance(dice, tuple) and not isinstance(sides, tuple):
            return handful_of(dice, sides, modifiers)
        return Pool(dice, sides, modifiers)
    if type(node) is Group:
        return _group(node, values)
    return reduced(node.node, values) if type(node) is Labelled else node


def number(node: Node, values: Values) -> Number:
    """The exact value of `node`. Raises `InputError` if it has dice."""
    result = reduced(node, values)
    if type(result) is not int and isinstance(result, tuple):
        raise InputError("formula", "this must be a number, with no dice in it.")
    return result


def known(modifiers: tuple[Modifier, ...], values: Values) -> tuple[Modifier, ...]:
    """The modifiers with their numbers worked out."""
    found = []
    for each in modifiers:
        if isinstance(each.number, tuple):
            each = each._replace(number=number(each.number, values))
        found.append(each)
    return tuple(found)


def _operation(node: Operation, values: Values) -> Node:
    symbol, operands = node
    if symbol == "if":
        condition = reduced(operands[0], values)
        if not isinstance(condition, tuple):
            return reduced(operands[1 if condition else 2], values)
        return Operation(symbol, (condition, *(reduced(each, values) for each in operands[1:])))
    found, has_dice = [], False
    for operand in operands:
        found.append(result := operand if type(operand) is int else reduced(operand, values))
        has_dice = has_dice or (type(result) is not int and isinstance(result, tuple))
    if not has_dice:
        return applied(symbol, cast("list[Number]", found))
    if symbol in ("/", "//", "%") and found[1] == 0:
        applied(symbol, [1, 0])  # No roll could succeed, so refuse it now.
    return Operation(symbol, tuple(found))


def _group(group: Group, values: Values) -> Node:
    items = [reduced(item, values) for item in group.items]
    modifiers, numbers = (
        known(group.modifiers, values),
        sorted(n for n in items if not isinstance(n, tuple)),
    )
    scoring = scoring_of(modifiers)
    if len(numbers) < len(items):
        if len(items) > 1 and scoring.only and not (scoring.successes or group.mingled):
            each = (_group(Group((item,), modifiers), values) for item in items)
            return Operation("+", tuple(each))  # Each is kept or dropped by itself.
        return Group(tuple(items), modifiers, group.mingled)
    return applied("+", [0, *(scoring.worth(numbers[at]) for at in scoring.kept(len(numbers)))])
