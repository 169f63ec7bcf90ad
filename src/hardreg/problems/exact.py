"""Exact numbers. A decimal in text is that decimal; a Python float is its binary value."""

import operator
import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from math import lcm, log10
from typing import Any

from hardreg.problems import limits
from hardreg.runtime.errors import BadInput

Exact = int | Fraction
Number = Exact | float | Decimal | str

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
        limits.limit("digits in a number", abs(int(Decimal(match[1]))), limits.UNPAID_DIGITS)
    # Decimal converts text of any length, where `int` and `str` obey a process-wide limit.
    above, _, below = text.partition("/")
    numerator, denominator = Decimal(above).as_integer_ratio()
    if below and not (denominator := int(Decimal(below))):
        raise BadInput(f"{excerpt(text)} divides by zero")
    most = limits.UNPAID_DIGITS if match[1] else limits.DIGITS
    limits.limit("digits in a number", _digits(max(abs(numerator), denominator)), most)
    return ratio(numerator, denominator)


def to_text(value: Exact) -> str:
    """The form that files store: an integer, or a fraction in lowest terms."""
    above, below = int(value.numerator), int(value.denominator)
    limits.limit("digits in a number", _digits(max(abs(above), below)), limits.DIGITS)
    return str(Decimal(above)) if below == 1 else f"{Decimal(above)}/{Decimal(below)}"


def for_people(value: Exact) -> str:
    """The exact value if it is short, else ten digits of it, marked as rounded."""
    if max(abs(value.numerator), value.denominator) < 10**12:
        return str(value)
    return f"about {Context(prec=10).divide(value.numerator, value.denominator):g}"


def common_denominator(denominators: Iterable[int], paid: int = 0) -> int:
    """Many short denominators can have a vast multiple. It may be longer by `paid` digits."""
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        limits.limit("digits in a common denominator", _digits(common), limits.UNPAID_DIGITS + paid)
    return common


def as_integers(values: Sequence[Exact]) -> tuple[list[int], int]:
    """The values' numerators over their least common denominator, and that denominator."""
    denominators = [value.denominator for value in values if value]
    # The entries of a least-squares fit share one long denominator, but they are few.
    paid = min(_digits(max(denominators, default=1)), limits.DENSE_CELLS // (len(denominators) + 1))
    common = common_denominator(denominators, paid)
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


def _digits(number: int) -> int:
    """Those of a positive number. One within rounding of a power of 10 may be out by one."""
    return int(log10(number)) + 1
