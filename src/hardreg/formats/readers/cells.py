"""What a cell holds, and the exact numbers in a column of cells.

Numbers are taken as spreadsheets write them: with a decimal point or comma, and perhaps marks
between thousands.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import gcd, inf, nan
from numbers import Rational
from typing import Any, Literal

from hardreg.problems import BadInput
from hardreg.problems.column import Column
from hardreg.problems.conversion import column_of_ratios, plain_column
from hardreg.problems.exact import exact, excerpt, parse
from hardreg.runtime.deadline import paced

Mark = Literal[".", ","]

TRUTH = {"false": 0, "true": 1}
SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")

_MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "nat", ".", "?", "-"))
_SIGN = "[-+\N{MINUS SIGN}]?"
_SPACERS = (
    " '\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{RIGHT SINGLE QUOTATION MARK}"
)
_GROUPERS: dict[Mark, str] = {".": "," + _SPACERS, ",": "." + _SPACERS}
_WRITTEN_WITH = {
    mark: re.compile(
        rf"{_SIGN}(?=[{mark}]?\d)(?:[1-9]\d?\d?(?:[{groupers}]\d\d\d)+|\d*)(?:[{mark}]\d*)?"
        rf"(?:[eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, groupers in _GROUPERS.items()
}
_TO_PLAIN = {mark: str.maketrans(mark, ".", groupers) for mark, groupers in _GROUPERS.items()}
_PLAIN = {mark: re.compile(rf"(-?\d{{1,30}})(?:[{mark}](\d{{1,30}}))?", re.ASCII) for mark in ".,"}
_FRACTION = re.compile(rf"{_SIGN}\d+/\d+", re.ASCII)
_YEAR = re.compile(r"(18|19|20|21)\d\d")


class BadCell(Exception):
    """Only the caller knows where the row is in its file."""

    def __init__(self, row: int, error: BadInput) -> None:
        self.row, self.error = row, error


def is_numeral(cell: str) -> bool:
    return any(form.fullmatch(cell) for form in (*_WRITTEN_WITH.values(), _FRACTION))


def is_value(cell: str) -> bool:
    return is_numeral(cell) or cell.lower() in TRUTH


def is_missing(cell: object) -> bool:
    return not isinstance(cell, Rational) and str(cell).casefold() in _MISSING


def is_year(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether it starts as a name does, and not as a number or an amount."""
    return bool(re.match(r"[#@\[(<'\"]*[^\W\d]|[#@]", cell))


def as_float(cell: str, mark: Mark) -> float:
    """The number to a double's precision, or NaN."""
    if _WRITTEN_WITH[mark].fullmatch(cell):
        return float(cell.translate(_TO_PLAIN[mark]).replace("\N{MINUS SIGN}", "-"))
    return TRUTH.get(cell.lower(), nan)


def last_place(cell: str, mark: Mark) -> float:
    """What the last printed digit is worth: 0.01 for 2.50. It is infinite for what is no number."""
    if not _WRITTEN_WITH[mark].fullmatch(cell):
        return 1 if cell.lower() in TRUTH else inf
    digits, _, exponent = cell.lower().partition("e")
    return float(f"0.{'0' * len(digits.partition(mark)[2])}1e{exponent or 0}") * 10


def refuse_twins(names: Iterable[str]) -> None:
    """Distinct names may be one that is spelt in two ways, as Ana and ANA, or 1 and 1.0."""
    seen: dict[str, str] = {}
    for name in paced(names):
        plain = unicodedata.normalize("NFKC", name).rstrip(".\0")
        if re.fullmatch(r"\d+\.0+|\d(\.\d+)?[eE]\+\d\d", plain):
            plain = f"{float(plain):.15g}"
        # Short names such as a and A, or Aa and AA, are often meant to differ.
        if (twin := seen.setdefault(plain.casefold() if len(plain) > 2 else plain, name)) != name:
            raise BadInput(
                f"{excerpt(twin)} and {excerpt(name)} may be one name or two; spell them alike, "
                "or give `exact_names=True`"
            )


def may_be_dates(cells: Sequence[str]) -> bool:
    """Whether fractions such as 1/2020 or 02/12 could as well be dates."""
    if not all(map(re.compile(r"\d{1,4}/\d{1,4}", re.ASCII).fullmatch, cells)):
        return False
    pairs = [cell.split("/") for cell in set(cells)]
    days = all(1 <= int(part) <= 31 for pair in pairs for part in pair)
    unreduced = any(gcd(int(a), int(b)) > 1 or "0" in (a[0], b[0]) or b == "1" for a, b in pairs)
    return (days and unreduced) or all(any(map(is_year, pair)) for pair in pairs)


def decimal_mark(columns: Iterable[Sequence[str]], lines: Sequence[int], separator: str) -> Mark:
    """The mark that the first telling cell uses. It is a doubt if that matters, and none tells."""
    unclear = None
    for column in columns:
        # Programs that separate by commas or spaces write 1.200 for 1.2, but then 950.000 too.
        grouped = separator not in ", " or (separator == " " and any(map(str.isdecimal, column)))
        for line, cell in paced(zip(lines, column, strict=True), 4096):
            if "," in cell or "." in cell:
                marks = [mark for mark, form in _WRITTEN_WITH.items() if form.fullmatch(cell)]
                if len(marks) == 1:
                    return marks[0]
                if marks and not unclear and ("," in cell or grouped):
                    unclear = f"line {line}: {excerpt(cell)}"
    if unclear:
        raise BadInput(
            f"{unclear} may hold decimals or thousands; give `decimal='.'` or `decimal=','`"
        )
    return "."


def exact_column(cells: Sequence[Any], mark: Mark) -> Column:
    """The cells, text or not, as integers over one denominator. It raises `BadCell`."""
    if column := plain_column(cells):
        return column
    if all(isinstance(cell, str) and cell.lower() in TRUTH for cell in cells):
        return Column.of([TRUTH[cell.lower()] for cell in cells])
    ratios: list[tuple[int, int]] = []
    try:
        for cell in paced(cells, 1024):
            is_text = isinstance(cell, str)
            ratios.append(_ratio(cell, mark) if is_text else exact(cell).as_integer_ratio())
    except BadInput as error:
        raise BadCell(len(ratios), error) from None
    return column_of_ratios(ratios)


def _ratio(cell: str, mark: Mark) -> tuple[int, int]:
    if plain := _PLAIN[mark].fullmatch(cell):  # several times faster than making a fraction
        whole, decimals = plain.groups("")
        return int(whole + decimals), 10 ** len(decimals)
    if _WRITTEN_WITH[mark].fullmatch(cell):
        cell = cell.translate(_TO_PLAIN[mark])
    elif is_numeral(cell) and not _FRACTION.fullmatch(cell):
        raise BadInput(f"{excerpt(cell)} does not use this table's decimal mark, {mark!r}")
    return parse(cell).as_integer_ratio()
