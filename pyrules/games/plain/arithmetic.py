"""What each operator and function of a formula does. Numbers stay exact."""

import operator
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from typing import NoReturn

from pyrules.core import InputError, LimitError

Number = int | Fraction
Ways = dict[Number, int]

LARGEST = 10**15  # JavaScript holds whole numbers exactly up to about here.
MOST_POWER = 50

COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


def _limited(number: Number) -> Number:
    if type(number) is int and -LARGEST <= number <= LARGEST:
        return number
    top, bottom = number.as_integer_ratio()
    if abs(top) > LARGEST or bottom > LARGEST:
        raise LimitError("formula", "the limit for a result is 15 digits.")
    return top if bottom == 1 else number


def _refuse_zero() -> NoReturn:
    raise InputError("formula", "this divides by zero.")


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise InputError("formula", "a power must be a whole number.")
    if abs(exponent.numerator) > MOST_POWER:
        raise LimitError("formula", f"the limit for a power is {MOST_POWER}.")
    if exponent < 0 and not base:
        _refuse_zero()
    return _limited(Fraction(base) ** int(exponent))


# A comparison is worth 1 if it holds and 0 if not. Any number but 0 counts as "yes".
OPERATIONS: dict[str, Callable[..., Number]] = {
    **COMPARISONS,
    "+": operator.add,
    "negative": operator.neg,
    "*": lambda left, right: _limited(left * right),
    "/": lambda left, right: _limited(Fraction(left, right or _refuse_zero())),
    "//": lambda left, right: left // (right or _refuse_zero()),
    "%": lambda left, right: left % (right or _refuse_zero()),
    "**": _power,
    "floor": floor,
    "ceil": ceil,
    "round": lambda number: (2 * number + 1) // 2,
    "abs": abs,
    "min": min,
    "max": max,
    "and": lambda left, right: 1 if left and right else 0,
    "or": lambda left, right: 1 if left or right else 0,
    "not": lambda number: 0 if number else 1,
    "if": lambda condition, then, otherwise: then if condition else otherwise,
}
WHOLE = (*COMPARISONS, "//", "floor", "ceil", "round", "and", "or", "not")  # So is each result.
CHAINS = ("+", "min", "max")  # These take any number of operands, two at a time.


def for_many(
    symbol: str, left: Collection[Number], right: Collection[Number]
) -> Callable[..., Number]:
    """The operation for pairs of these operands, without checks that none of them can fail."""
    if symbol == "*" and type(sum(left) + sum(right)) is int:
        if max(max(left), -min(left)) * max(max(right), -min(right)) <= LARGEST:
            return operator.mul
    elif symbol == "//" and 0 not in right:
        return operator.floordiv
    return OPERATIONS[symbol]


def applied(symbol: str, operands: Sequence[Number]) -> Number:
    """The result of one operation. Raises `InputError` if it has none, as for a division by 0."""
    operation, is_chain = OPERATIONS[symbol], len(operands) != 2 and symbol in CHAINS
    result = reduce(operation, operands) if is_chain else operation(*operands)
    return result if type(result) is int or result.denominator != 1 else +result.numerator
