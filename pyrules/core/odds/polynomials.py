"""Fast, exact arithmetic on polynomials: adding dice up is multiplying their polynomials.

A polynomial maps each power to its coefficient. To pack one is to write its coefficients side by
side in one long integer, so that Python multiplies them all at once (Kronecker substitution).
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import compress, count, islice
from typing import NamedTuple, TypeVar

Polynomial = dict[int, int]
N = TypeVar("N", int, int | Fraction)

_MOST_PACKED_BITS = 8000  # Of a power. Past this, `series` is faster.
FEW_PRODUCTS = 200  # Up to this many, choosing a method would cost more than it saves.


class Size(NamedTuple):
    """Enough about a polynomial to tell how long work on it will take."""

    terms: float
    bits: float  # Of its longest coefficient.


def add_to(into: dict[N, int], sums: Mapping[N, int], times: int, bonus: N) -> None:
    """Add the ways of `sums` to `into`, each `times` over and raised by `bonus`."""
    for value, ways in sums.items():
        value += bonus
        into[value] = into[value] + ways * times if value in into else ways * times


def power(base: Polynomial, exponent: int, total: int) -> Polynomial:
    """`base` to a power, whose coefficients are known to add up to `total`."""
    order = sorted(base)
    low, high = order[0], order[-1]
    if low == high:
        return {low * exponent: total}
    if high - low <= 2:
        return _short_power(base, low, high, exponent)
    powers = range(low * exponent, high * exponent + 1)
    width = total.bit_length()
    if len(powers) * width <= _MOST_PACKED_BITS:
        packed, mask, result = pack(base, low, width) ** exponent, (1 << width) - 1, {}
        for at in powers:
            if weight := packed & mask:
                result[at] = weight
            packed >>= width
        return result
    top = {at - low: weight for at, weight in base.items()}
    weights: Iterable[int] = series(top, {0: 1}, exponent, top[0] ** exponent)
    if all(top.get(high - low - at) == weight for at, weight in top.items()):  # A palindrome.
        half = list(islice(weights, (len(powers) + 1) // 2))
        weights = half + half[: len(powers) // 2][::-1]
    return {at: weight for at, weight in zip(powers, weights, strict=False) if weight}


def _short_power(base: Polynomial, low: int, high: int, exponent: int) -> Polynomial:
    """The recurrence of `_raised` for three terms in a row, as in dice that count successes."""
    first, second, third = base[low], base.get(low + 1, 0), base.get(low + 2, 0)
    near, far, divisor = second * exponent, third * (2 * exponent + 1), first
    before, weight = 0, first**exponent
    result = {low * exponent: weight}
    for at in range(low * exponent + 1, high * exponent + 1):
        before, weight = weight, (near * weight + far * before) // divisor
        if weight:
            result[at] = weight
        near -= second
        far -= third
        divisor += first
    return result


def pack(polynomial: Polynomial, low: int, width: int) -> int:
    """All the weights in one integer, `width` bits each, starting from the power `low`."""
    packed = 0
    for at, weight in polynomial.items():
        packed += weight << (at - low) * width
    return packed


def series(top: Polynomial, bottom: Polynomial, exponent: int, first: int) -> Iterator[int]:
    """The coefficients of (top / bottom)^exponent, scaled to start with `first`."""
    if exponent == 1:
        return quotient(top, bottom, first * bottom[0] // top[0])
    return _raised(top, bottom, exponent, first)


def quotient(top: Polynomial, bottom: Polynomial, scale: int) -> Iterator[int]:
    """The coefficients of scale × top / bottom, by long division."""
    rest = {at: weight * scale for at, weight in top.items()}
    lead, others = bottom[0], [(at, weight) for at, weight in bottom.items() if at]
    for k in count():
        yield (weight := rest.pop(k, 0) // lead)
        for at, below in others:
            rest[k + at] = rest.get(k + at, 0) - weight * below


def _raised(top: Polynomial, bottom: Polynomial, exponent: int, first: int) -> Iterator[int]:
    """Returns what `series` does, for any exponent.

    The power's derivative is a multiple of the power itself, so each coefficient follows from a
    few before it (J. C. P. Miller's recurrence).
    """
    if len(top) > 4:
        # Times 1 − x, a run of equal coefficients leaves only its two ends.
        top, bottom = (long_times(each, {0: 1, 1: -1}) for each in (top, bottom))
    factors: dict[int, tuple[int, int]] = {}
    for i, above in top.items():
        for j, below in bottom.items():
            if product := above * below:
                steady, fading = factors.get(-i - j, (0, 0))
                factors[-i - j] = steady + product * (exponent * (i - j) + i + j), fading + product
    _, lead = factors.pop(0)
    terms = [(back, one, other) for back, (one, other) in factors.items() if one or other]
    found = [0] * (max(top) + max(bottom)) + [first]
    one_back, one_steady, one_fading = terms.pop() if terms else (-1, 0, 0)
    yield first
    for k in count(1):
        weighed = (one_steady - k * one_fading) * found[one_back]
        for back, steady, fading in terms:
            weighed += (steady - k * fading) * found[back]
        found.append(weighed := weighed // (k * lead))
        yield weighed


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    """The product of two polynomials with no coefficient below zero."""
    if len(first) * len(second) <= FEW_PRODUCTS:
        return long_times(first, second)
    sizes = _size(first), _size(second)
    low, span = min(first) + min(second), int(sizes[0].terms + sizes[1].terms)
    if span > len(first) * len(second):
        return long_times(first, second)
    counts = Size(len(first), sizes[0].bits), Size(len(second), sizes[1].bits)
    if _packed_seconds(*sizes) < _long_seconds(*counts):
        weights = _packed_times(first, second, int(sizes[0].bits + sizes[1].bits) // 8 + 1)
    else:
        weights = [0] * span
        for shift, left in second.items():
            shift -= low
            for at, right in first.items():
                weights[at + shift] += left * right
    return dict(compress(enumerate(weights, low), weights))


def long_times(first: Polynomial, second: Polynomial) -> Polynomial:
    """The product of any two polynomials, term by term."""
    product: Polynomial = {}
    for i, left in first.items():
        add_to(product, second, left, i)
    return product


def _packed_times(first: Polynomial, second: Polynomial, width: int) -> list[int]:
    """Packed by whole bytes, since shifting a very long integer again and again is slow."""
    packed = 1
    for factor in first, second:
        powers = range(min(factor), max(factor) + 1)
        packed *= int.from_bytes(b"".join(factor.get(at, 0).to_bytes(width) for at in powers))
    data = packed.to_bytes((max(first) - min(first) + max(second) - min(second) + 1) * width)
    return [int.from_bytes(data[at : at + width]) for at in range(0, len(data), width)]


def _size(polynomial: Polynomial) -> Size:
    return Size(max(polynomial) - min(polynomial) + 1, sum(polynomial.values()).bit_length())


# The constants below are seconds, fitted to CPython 3.11; benchmarks/effort.py checks them.


def _long_seconds(first: Size, second: Size) -> float:
    each = 8e-8 + 1e-10 * (first.bits + second.bits) + 2e-12 * first.bits * second.bits
    return first.terms * second.terms * each


def _packed_seconds(first: Size, second: Size) -> float:
    fewer, more = sorted((first.terms, second.terms))
    width = first.bits + second.bits + 8
    karatsuba: float = 4e-11 * (fewer * width) ** 1.585
    return karatsuba * more / fewer + (fewer + more) * (4e-7 + 1e-9 * width)


def effort(sizes: Iterable[Size]) -> float:
    """About how many seconds it takes to multiply these, and to write out the result's chances."""
    seconds, product = 0.0, Size(0, 0)
    for size in sizes:
        if product.terms:
            seconds += min(_long_seconds(product, size), _packed_seconds(product, size))
        product = Size(product.terms + size.terms, product.bits + size.bits)
    return seconds + product.terms * (2e-6 + 6e-9 * product.bits + 4e-12 * product.bits**2)
