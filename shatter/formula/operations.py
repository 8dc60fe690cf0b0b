"""What each operation of the language does to exact values. Truth values are 0 and 1."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key
from typing import Any

from shatter.formula import reals
from shatter.formula.numbers import MAX_DIGITS, is_vast, ratio
from shatter.formula.reals import Real, Undecided, Undefined, Value, compare

COMPARISONS = ("<", "<=", "==", "!=")
TRANSCENDENTAL = ("sin", "cos", "exp", "log", "tanh", "sigmoid")
_ORDER = cmp_to_key(compare)


def power(base: Value, exponent: Value) -> Value:
    """A negative base needs a whole exponent, and 0^0 is 1."""
    if isinstance(exponent, Real) and not compare(exponent, nearest := reals.floor(exponent)):
        exponent = nearest
    if isinstance(exponent, Real) or exponent.denominator != 1:
        return _fractional_power(base, exponent)
    if exponent < 0:
        return reals.inverse(power(base, -exponent))
    if isinstance(base, Real):
        if exponent < 2:
            return base if exponent else 1
        if exponent > 2**32:
            raise Undecided("an exponent is too large")
        half = power(base, exponent // 2)
        return half * half * power(base, exponent % 2)
    if (max(abs(base.numerator), base.denominator).bit_length() - 1) * exponent > 3 * MAX_DIGITS:
        raise Undecided(f"a power has more than {MAX_DIGITS:,} digits")
    result: Value = base**exponent.numerator
    return result


def _fractional_power(base: Value, exponent: Value) -> Value:
    if not reals.sign(base) and reals.sign(exponent) > 0:
        return 0
    if isinstance(exponent, Fraction):
        if exponent.denominator == 2:
            return power(reals.sqrt(base), exponent.numerator)
        if not isinstance(base, Real) and base > 0:
            ends = (integer_root(end, exponent.denominator) for end in (base.numerator, base.denominator))
            root = ratio(*ends)
            if root**exponent.denominator == base:
                return power(root, exponent.numerator)
    return reals.exp(reals.log(base) * exponent)


def integer_root(number: int, degree: int) -> int:
    """The largest integer whose power of that degree is at most `number`, by Newton's method."""
    if number.bit_length() <= degree:
        return min(number, 1)
    root = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root


def _product(total: Any, *factors: Any) -> Any:
    for factor in factors:
        total = total * factor
        if is_vast(total):
            raise Undecided(f"a product has far more than {MAX_DIGITS:,} digits")
    return total


def _divide(left: Value, right: Value) -> Value:
    return left * reals.inverse(right)


def _modulo(left: Value, right: Value) -> Value:
    if isinstance(left, Real) or isinstance(right, Real) or not right:
        return left + right * -reals.floor(_divide(left, right))
    return left % right


def position(index: Value, count: int) -> int:
    """The place that `index` picks among `count` entries."""
    place = reals.floor(index)
    if compare(index, place) or not 0 <= place < count:
        raise Undefined("an index is out of range")
    return place


# These need every operand. The others (`and`, `or`, `if`, `pick`) skip what they do not need.
STRICT: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: sum(terms[1:], terms[0]),
    "*": _product,
    "/": _divide,
    "%": _modulo,
    "^": power,
    "min": lambda *values: min(values, key=_ORDER),
    "max": lambda *values: max(values, key=_ORDER),
    "abs": lambda value: value * reals.sign(value),
    "sign": reals.sign,
    "floor": reals.floor,
    "pi": lambda: reals.PI,
    "<": lambda left, right: compare(left, right) < 0,
    "<=": lambda left, right: compare(left, right) <= 0,
    "==": lambda left, right: compare(left, right) == 0,
    "!=": lambda left, right: compare(left, right) != 0,
    "integer": lambda value: not compare(value, reals.floor(value)),
    "not": lambda truth: not truth,
    **{name: getattr(reals, name) for name in ("sqrt", *TRANSCENDENTAL)},
}
TESTS = (*COMPARISONS, "integer")  # false where an operand is undefined
