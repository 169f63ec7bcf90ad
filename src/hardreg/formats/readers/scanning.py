"""Compiled loops over the bytes of a long table. They take only the plainest spellings."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardreg.runtime.compiled import compiled

Bytes = NDArray[np.uint8]
Spans = NDArray[np.int32]  # where each cell starts and stops, on the last axis

_NEWLINE, _RETURN, _SPACE, _QUOTE, _HASH, _PERCENT, _TAB = b'\n\r "#%\t'
_PLUS, _MINUS, _POINT, _COMMA, _ZERO, _NINE, _SMALL_E, _CAPITAL_E = b"+-.,09eE"
_LONGEST_CELL, _MOST_DIGITS, _LARGEST_EXPONENT = 1_000, 19, 999


@compiled
def find_cells(text: Bytes, at: int, separator: int, spans: Spans, marked: NDArray[Any]) -> bool:
    """Fill spans[column, row], and mark each column that has a point or a comma.

    Return False unless each line has a cell for each column, one of which has a digit, and quotes
    only enclose whole cells. A line that may be a comment, and a control character, are refused.
    """
    width, height = spans.shape[:2]
    for row in range(height):
        if text[at] == _HASH or text[at] == _PERCENT or text[at] == _SPACE:
            return False
        has_digit = False
        for column in range(width):
            is_quoted = text[at] == _QUOTE
            start = at = at + is_quoted
            has_mark = False
            while True:
                byte = text[at]
                if _ZERO <= byte <= _NINE:
                    has_digit = True
                elif byte in (separator, _QUOTE) or byte < _SPACE:
                    if not (is_quoted and byte == separator and byte != _TAB):
                        break
                else:
                    has_mark |= byte in (_POINT, _COMMA)
                at += 1
            if at - start > _LONGEST_CELL or is_quoted != (byte == _QUOTE):
                return False
            if separator == _SPACE and at == start:
                return False
            spans[column, row, 0], spans[column, row, 1] = start, at
            marked[column] |= has_mark or is_quoted
            at += is_quoted
            if column == width - 1:
                at += text[at] == _RETURN
            if text[at] != (_NEWLINE if column == width - 1 else separator):
                return False
            at += 1
        if not has_digit:
            return False
    return True


@compiled
def read_decimals(
    text: Bytes, spans: Spans, mark: int
) -> tuple[NDArray[np.float64], NDArray[np.uint64], NDArray[np.int64]]:
    """Each cell as sign * digits * 10^power. The sign is 0 unless it is like 12, -0.5 or 1e-03."""
    signs, powers = np.zeros(len(spans)), np.zeros(len(spans), np.int64)
    all_digits, ten = np.zeros(len(spans), np.uint64), np.uint64(10)
    for row in range(len(spans)):
        at, stop = np.int64(spans[row, 0]), np.int64(spans[row, 1])
        is_negative = at < stop and text[at] == _MINUS
        first = at = at + is_negative
        digits, length, point = np.uint64(0), 0, -1
        while at < stop:
            if _ZERO <= text[at] <= _NINE:
                length += length > 0 or text[at] != _ZERO
                digits = digits * ten + np.uint64(text[at] - _ZERO)
            elif text[at] == mark and point < 0 and at > first:
                point = int(at)
            else:
                break
            at += 1
        if at == first or length > _MOST_DIGITS:
            continue
        power = point + 1 - at if point >= 0 else 0
        if at < stop:
            exponent = _exponent(text[at:stop])
            if abs(exponent) > _LARGEST_EXPONENT:
                continue
            power += exponent
        signs[row] = -1 if is_negative else 1
        all_digits[row], powers[row] = digits, power if digits else 0
    return signs, all_digits, powers


@compiled
def _exponent(text: Bytes) -> int:
    """That of e7 or E-03. For anything else, a number above the largest."""
    first = 2 if len(text) > 1 and text[1] in (_PLUS, _MINUS) else 1
    if text[0] not in (_SMALL_E, _CAPITAL_E) or not first < len(text) <= first + 3:
        return _LARGEST_EXPONENT + 1
    exponent = 0
    for byte in text[first:]:
        if not _ZERO <= byte <= _NINE:
            return _LARGEST_EXPONENT + 1
        exponent = 10 * exponent + byte - _ZERO
    return -exponent if text[1] == _MINUS else exponent
