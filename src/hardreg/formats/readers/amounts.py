"""Text that is numbers with a currency or a unit, such as R$ 30.00 or 30 kg, and not names."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from hardreg.runtime.deadline import paced

_AMOUNT = re.compile(
    r"(?P<sign>[-+\N{MINUS SIGN}]?)(?P<before>\D*?)\s*"
    r"(?P<number>[-+\N{MINUS SIGN}]?(?:(?<![^\W\d])[.,])?\d(?:\d|[.,]\d|[\s'’]\d{3})*"  # noqa: RUF001
    r"(?:[eE][-+]?\d+)?)\s*(?P<after>.*)",
    re.DOTALL,
)
_DECIMALS = re.compile(r"\D?\d*(?:[^\d.]\d{3})*[.,]\d+(?:[eE][-+]?\d+)?|.*,\d+")
_FORTRAN_EXPONENT = re.compile(r"[dD][-+]\d+")
_ABBREVIATION = re.compile(r"[^\W\d_]{2,3}\.?")
_CURRENCY_CODE = re.compile(r"[A-Z]{3}\s")
_LONGEST = 100


def are_amounts(texts: Collection[str]) -> bool:
    """Whether most of these distinct texts may be amounts, unlike Q1, Group 2, 2nd and 18-24."""
    found = [m for text in paced(texts) if len(text) < _LONGEST and (m := _AMOUNT.fullmatch(text))]
    if 2 * len(found) <= len(texts):
        return False
    if 2 * sum(map(_is_surely_a_quantity, paced(found))) >= len(found):
        return True
    units = {(m["before"], m["after"]) for m in found}
    if len(units) > 1 or len(found) < 2:
        return False
    ((before, after),) = units
    if before != "#" and not any(map(str.isalpha, before)):
        return bool(before or after)
    numbers = [m["number"] for m in found]
    if not all(map(str.isdecimal, numbers)):
        return any(map(_DECIMALS.fullmatch, numbers)) or bool(_ABBREVIATION.fullmatch(before))
    # Currencies are abbreviated, and names are numbered: 1, 2, 3, or 01, 07.
    whole = list(map(int, numbers))
    are_serial = max(whole) - min(whole) < len(whole) or any(re.match(r"0\d", n) for n in numbers)
    return bool(_ABBREVIATION.fullmatch(before)) and not are_serial


def without_unit(cells: Iterable[str]) -> list[str]:
    """Each cell that has the first one's unit loses it. Any other is left, to be refused."""
    bare, unit = [], None
    for cell in paced(cells):
        found = _AMOUNT.fullmatch(cell) if len(cell) < _LONGEST else None
        if found and _is_unit(own := (found["before"], found["after"])):
            unit = unit or own
            bare.append(found["sign"] + found["number"] if own == unit else cell)
        else:
            bare.append(cell)
    return bare


def _is_unit(around: tuple[str, str]) -> bool:
    """Not a bound, an accountant's minus, an exponent or a date, which change the value."""
    return any(around) and not re.search(r"[<>≤≥()]|^[-+dD:/.,]+\d|-$", " ".join(around).strip())


def _is_surely_a_quantity(amount: re.Match[str]) -> bool:
    before, after = amount["before"], amount["after"]
    has_symbol = any(c in "%‰°" or unicodedata.category(c) == "Sc" for c in before + after)
    if any(map(str.isalpha, before)):
        return (has_symbol and len(before) <= 4) or bool(
            _CURRENCY_CODE.match(amount[0].lstrip("-"))
        )
    is_spaced = amount.end("number") < amount.start("after") and after.isalpha()
    return bool(
        has_symbol
        or is_spaced
        or _DECIMALS.fullmatch(amount["number"])
        or _FORTRAN_EXPONENT.fullmatch(after)
    )
