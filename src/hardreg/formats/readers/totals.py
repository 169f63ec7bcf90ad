"""Rows of totals, found by their arithmetic.

A row near the end is compared with the sum and the mean of those above it, and the first row with
those below. Small numbers agree by accident, as 1, 2, 3 do. So each column that agrees has a chance
of doing so by accident, and a row is reported only if the product of these is tiny.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hardreg.formats.readers.bulk import Bulk
from hardreg.formats.readers.cells import Mark, as_float, last_place
from hardreg.formats.readers.sniffing import Cells
from hardreg.runtime.deadline import paced

_LAST_ROWS = 8  # a total may be followed by a mean, a deviation and the like
_SAMPLE = 50
# After so many columns that disagree, or that agree to no purpose, only a large cell is tried.
_MISSES, _IDLE = 2, 10
_FLOAT_ROUNDING = 1e-6  # of a sum in single precision
_MOST_DRIFT = 0.02  # small whole numbers are counts or scores, and were not rounded
_NO_SURPRISE = 0.25  # columns depend on each other, so many weak agreements prove nothing
_IF_ALL_AGREE, _IF_SOME_AGREE = 1e-4, 1e-7
# It tips the scales where a table is too small for arithmetic alone.
_LABEL = re.compile(r"(?i)((grand )?totals?|sum|mean|average|all):?")
# A median or a weighted mean looks like any other row, so only its label can tell.
_CENTRE = re.compile(r"(?i)(weighted )?(mean|average|median):?")
_GROUPS_TRIED = 3


class _Agreement(NamedTuple):
    chance: float
    has_subtotals: bool


class _Column:
    def __init__(self, cells: Cells, mark: Mark) -> None:
        self.cells, self.mark = cells, mark

    def at(self, row: int) -> float:
        return as_float(self.cells[row], self.mark)

    @cached_property
    def values(self) -> np.ndarray:
        """NaN where there is no number."""
        if isinstance(self.cells, Bulk) and (quick := self.cells.floats(self.mark)) is not None:
            return np.asarray(quick)
        return np.array([as_float(cell, self.mark) for cell in paced(self.cells, 4096)])

    def stands_out(self, row: int, others: slice) -> bool:
        size = abs(self.at(row))
        return not any(abs(self.at(i)) >= size for i in range(others.start, others.stop)[:_SAMPLE])

    def place(self, rows: slice) -> float:
        """The finest digit that is printed in the first of these rows."""
        sample = self.cells[rows.start : min(rows.stop, rows.start + _SAMPLE)]
        return min(last_place(cell, self.mark) for cell in sample)

    def agreement(self, row: int, others: slice) -> _Agreement | None:
        """Whether the cell sums up the others, as far as the rounding of each can tell."""
        value, rest = self.values[row], self.values[others]
        if not math.isfinite(total := rest.sum()):
            rest = rest[np.isfinite(rest)]
            total = rest.sum()
        if not (n := len(rest)):
            return None
        own, theirs = last_place(self.cells[row], self.mark), self.place(others)
        drift = min(theirs * min(n / 2, math.sqrt(n)), _MOST_DRIFT * abs(rest).sum())
        drift += _FLOAT_ROUNDING * abs(total)
        # A grand total is half of what stands above it, if that includes subtotals.
        error, parts = min((abs(value - total / parts), parts) for parts in (1, n, 2))
        if not error <= own / 2 + drift / parts:
            return None
        has_subtotals = parts == 2 < n
        if (abs(rest - total / parts) <= error).any():  # an ordinary cell does as well
            return _Agreement(1, has_subtotals)
        step = _common_step([value, *rest[:_SAMPLE]])
        near = (2 * error + step) / (2 * np.append(rest, value).std())
        far_out = max(1, abs(value - total / n) / max(rest.std(), step)) ** -2  # by Chebyshev
        return _Agreement(near * far_out if near * far_out < _NO_SURPRISE else 1, has_subtotals)


def rows_of_totals(columns: Sequence[Cells], mark: Mark) -> list[int]:
    """Their places, with any subtotals, and whatever follows a total near the end."""
    height, table = len(columns[0]), [_Column(column, mark) for column in columns]
    found: list[int] = []
    with np.errstate(all="ignore"):
        if subtotals := _subtotals_to_the_end(table, height - 1):
            return subtotals
        for row in range(height - 1, 0, -1)[:_LAST_ROWS]:
            agreeing = _agreeing(table, row, slice(0, row))
            if agreeing or (row == height - 1 and _is_labelled(table, row)):
                found = list(range(row, height))
                halved = [column for column, how in agreeing.items() if how.has_subtotals]
                if 2 * len(halved) > len(agreeing):
                    return _subtotals(halved, row) + found
        is_first = not found and height > 2 and _agreeing(table, 0, slice(1, height))
    return [0] if is_first else found


def _agreeing(table: list[_Column], row: int, others: slice) -> dict[_Column, _Agreement]:
    """The columns in which the row sums up the others, unless that may well be an accident."""
    agreeing, misses, idle, by_label = {}, 0, 0, 1.0
    for column in paced(table, 1):
        if not math.isfinite(column.at(row)):
            by_label = _IF_ALL_AGREE if _LABEL.fullmatch(column.cells[row]) else by_label
            continue
        is_tried = (misses < _MISSES and idle < _IDLE) or column.stands_out(row, others)
        if is_tried and (found := column.agreement(row, others)):
            agreeing[column], idle = found, idle + (found.chance == 1)
        else:
            misses += 1
    chances = [by_label, *(found.chance for found in agreeing.values())]
    ways = math.comb(len(agreeing) + misses, misses)  # in which so many columns could agree
    odds = sum(math.log(max(chance, 1e-300)) for chance in chances) + math.log(ways)
    return agreeing if odds <= math.log(_IF_SOME_AGREE if misses else _IF_ALL_AGREE) else {}


def _is_labelled(table: list[_Column], row: int) -> bool:
    """As a centre, unlike any other row; or as a total, and it outweighs the rows in each column,
    which were then changed after it was worked out."""
    numeric = [column for column in paced(table) if math.isfinite(column.at(row))]
    for cells in (column.cells for column in paced(table) if numeric):
        if _CENTRE.fullmatch(label := cells[row]) and label not in cells[:row]:
            return True
        if _LABEL.fullmatch(label) and all(c.stands_out(row, slice(0, row)) for c in numeric):
            return True
    return False


def _subtotals_to_the_end(table: list[_Column], last: int) -> list[int]:
    """Where each group of rows ends in its sum, and there is no grand total."""
    column = next((column for column in paced(table) if math.isfinite(column.at(last))), None)
    if column is None or last < 2:
        return []
    above = np.nan_to_num(column.values[:last])[::-1].cumsum()
    slack = column.place(slice(0, last)) * np.sqrt(np.arange(1, last + 1))
    is_sum = abs(above - column.at(last)) < slack + _FLOAT_ROUNDING * abs(above)
    for size in (np.flatnonzero(is_sum[1:]) + 2)[:_GROUPS_TRIED].tolist():
        if agreeing := _agreeing(table, last, slice(last - size, last)):
            found = _subtotals(list(agreeing), last + 1)
            if found[-2:] == [last - size - 1, last]:
                return found
    return []


def _subtotals(columns: list[_Column], stop: int) -> list[int]:
    """The rows that are the sum of those since the last such row."""
    values = np.nan_to_num(np.column_stack([column.values[:stop] for column in columns]))
    places = np.array([column.place(slice(0, stop)) for column in columns])
    found, start, total = [], 0, values[0] * 0
    for row, cells in paced(enumerate(values)):
        slack = places * math.sqrt(row - start) + _FLOAT_ROUNDING * abs(total)
        if row > start and (abs(cells - total) < slack).all():
            found.append(row)
            start, total = row + 1, total * 0
        else:
            total = total + cells
    return found


def _common_step(values: Sequence[float]) -> float:
    """The largest number that divides them all: 0.5 for 1 and 2.5, and 50 for 100 and 150."""
    exact = [Fraction(f"{value:.12g}") for value in values]
    return math.gcd(*(x.numerator for x in exact)) / math.lcm(*(x.denominator for x in exact))
