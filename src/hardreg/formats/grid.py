"""Rows of cells, as spreadsheets and people save them: CSV, TSV and their relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hardreg.problems import BadInput

# A comma also marks decimals, so on a tie the others win.
_SEPARATORS = ("\t", ";", "|", ",", " ")
_SAMPLE_ROWS = 200
_NO_COMMENT = re.compile(r"#|#N/A|#[A-Z/0]+[!?]")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    rows: list[Row]
    separator: str


def read_grid(text: str) -> Grid:
    """The rows that hold something, with their cells stripped and empty outer columns dropped.

    Rows may differ in length. A title or comment above the table is still among them: see
    `without_titles`.
    """
    separator = max(_SEPARATORS, key=lambda candidate: _regularity(text, candidate))
    if not _regularity(text, separator)[0]:
        separator = ","
    rows = list(_rows(text, separator))
    if rows and rows[0].cells[0].lower().startswith("sep="):
        del rows[0]
    while rows and not any(row.cells[0] for row in rows):
        for row in rows:
            del row.cells[0]
    width = max((_filled_width(row.cells) for row in rows), default=0)
    for row in rows:
        del row.cells[width:]
    return Grid(rows, separator)


def without_titles(rows: list[Row]) -> list[Row]:
    """Drop what stands above a table of several columns: `#` comments, and lone cells of text."""
    if all(_filled_width(row.cells) <= 1 for row in rows):
        return rows
    start = 0
    while start < len(rows) - 1 and _is_title(rows[start].cells):
        start += 1
    return rows[start:]


def _is_title(cells: list[str]) -> bool:
    lone_text = _filled_width(cells) == 1 and any(map(str.isalpha, cells[0]))
    # A spreadsheet's error value starts with # too, and marks a row of data.
    return lone_text or (cells[0].startswith("#") and not _NO_COMMENT.fullmatch(cells[0]))


def _filled_width(cells: list[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1]:
        width -= 1
    return width


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(reader.line_num, stripped)
    except csv.Error as error:
        raise BadInput(f"line {reader.line_num}: {error}") from None


def _regularity(text: str, separator: str) -> tuple[bool, bool, int]:
    """Whether the separator splits most rows, and into how many of one length."""
    try:
        sample = list(islice(_rows(text[:1_000_000], separator), _SAMPLE_ROWS))
    except BadInput:
        return False, False, 0
    widths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
    splits = bool(widths) and 2 * widths.total() >= len(sample)
    return splits, splits and separator != " ", max(widths.values(), default=0)
