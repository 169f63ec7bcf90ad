"""Exact numbers. A decimal in text is that decimal; a Python float is its binary value."""

import operator
import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from math import lcm
from typing import Any

from hardreg.problems import limits
from hardreg.problems.errors import BadInput, TooLarge

Exact = int | Fraction
Number = Exact | float | Decimal | str

_TOO_LONG = 10**limits.DIGITS
_NUMBER = re.compile(r"[-+]?(?:\d+/\d+|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE]([-+]?\d+))?)", re.ASCII)


def exact(value: Any) -> Exact:
    """The value as an int if it is whole, else as a Fraction."""
    if type(value) is int:
        return value
    if isinstance(value, str | Decimal):
        return parse(str(value))
    try:
        plain = value.item() if hasattr(value, "item") else value  # from a NumPy scalar
        return ratio(*plain.as_integer_ratio())
    except (AttributeError, OverflowError, ValueError):
        raise BadInput(f"{excerpt(value)} is not a finite number") from None


def is_number(value: object) -> bool:
    try:
        exact(value)
    except BadInput:
        return False
    return not isinstance(value, bool)


def ratio(numerator: int, denominator: int) -> Exact:
    whole, remainder = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if remainder else whole


def parse(text: str) -> Exact:
    """Read an integer, a fraction such as -7/3, or a decimal such as 1.5e-3."""
    limits.limit("characters in a number", len(text), 2 * limits.DIGITS + 2)
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    match = _NUMBER.fullmatch(text)
    if not match:
        raise BadInput(f"{excerpt(text)} is not a number")
    limits.limit("digits in a number", max(map(len, text.lstrip("+-").split("/"))), limits.DIGITS)
    if match[1]:
        limits.limit("digits in a number", abs(int(match[1])), limits.DIGITS)
    try:
        value = Fraction(text)
    except ZeroDivisionError:
        raise BadInput(f"{excerpt(text)} divides by zero") from None
    _limit_digits(max(abs(value.numerator), value.denominator))
    return ratio(value.numerator, value.denominator)


def to_text(value: Exact) -> str:
    """The form that files store: an integer, or a fraction in lowest terms."""
    _limit_digits(value.numerator)
    _limit_digits(value.denominator)
    return str(value)


def for_people(value: Exact) -> str:
    """The exact value if it is short, else ten digits of it, marked as rounded."""
    if max(abs(value.numerator), value.denominator) < 10**12:
        return str(value)
    return f"about {Context(prec=10).divide(value.numerator, value.denominator):g}"


def common_denominator(denominators: Iterable[int]) -> int:
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        _limit_digits(common)
    return common


def as_integers(values: Sequence[Exact]) -> tuple[list[int], int]:
    """The values' numerators over their least common denominator, and that denominator."""
    common = common_denominator(value.denominator for value in values)
    return [value.numerator * (common // value.denominator) for value in values], common


def whole_number(name: str, value: Any, *, least: int = 0) -> int:
    """Check an argument that counts something."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadInput(f"{name} must be a whole number, not {excerpt(value)}")
    if value < least:
        raise BadInput(f"{name} must be at least {least}, not {value}")
    return operator.index(value)


def excerpt(value: object) -> str:
    """Quote a user's value on one short line."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _limit_digits(number: int) -> None:
    if abs(number) >= _TOO_LONG:
        raise TooLarge(f"a number needs more digits than the limit of {limits.DIGITS:,}")
