"""Text as rows of cells: CSV, TSV and their relatives. `layout` says what the rows are."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from hardreg.formats.readers.cells import SPREADSHEET_ERROR, is_numeral
from hardreg.formats.readers.sizes import limit_words
from hardreg.problems import BadInput, limits
from hardreg.runtime.deadline import paced

HEAD = 200  # the rows that are looked at to tell what a file is like
COMMENT = re.compile(r"\s*[#%]+(?: +|$)")

# A comma also marks decimals, so on a tie the others win.
_SEPARATORS = ("\t", ";", "|", ",", " ")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows that hold something, with their cells stripped. They may differ in length.

    `comments` are the lines whose # or % stands apart, without that mark. `marked` has the lines
    among `rows` on which it touches the text, as in `#news`. `quotes` counts the quoted cells on
    those of the first lines that start with one.
    """

    rows: list[Row]
    separator: str
    comments: list[Row] = field(default_factory=list)
    marked: frozenset[int] = frozenset()
    quotes: Mapping[int, int] = field(default_factory=dict)


def split_text(text: str) -> Grid:
    """Its lines must have been counted."""
    limits.limit("cells", max(map(text.count, ",;\t|")), limits.ENTRIES)
    lines = list(paced(io.StringIO(text, newline=""), 4096))
    if lines and re.match(r'(?i)"?sep=', lines[0]):  # as Excel allows
        lines[0] = "#\n"
    numbered = paced(enumerate(lines), 4096)
    marked = {at for at, line in numbered if line.lstrip(" ").startswith(("#", "%"))}
    marked -= {at for at in paced(marked) if SPREADSHEET_ERROR.match(lines[at].lstrip(" "))}
    remarks = {}
    for at in paced(sorted(marked)):
        if mark := COMMENT.match(lines[at].rstrip()):
            remarks[at], lines[at] = lines[at][mark.end() :], "\n"
    unmarked = (line for at, line in enumerate(lines) if at not in marked and line.strip())
    head = list(islice(unmarked, HEAD)) or lines[:HEAD]
    limit_words("".join(head))
    if (separator := _separator(head)) == " ":
        limit_words(text)
    rows = list(_rows(lines, separator))
    opening = {row.line: lines[row.line - 1].lstrip() for row in rows[:HEAD]}
    return Grid(
        rows,
        separator,
        [Row(at + 1, _cells(remark, separator)) for at, remark in paced(remarks.items())],
        frozenset(at + 1 for at in marked - remarks.keys()),
        {number: line.count('"') // 2 for number, line in opening.items() if line[0] == '"'},
    )


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    width = len(cells)
    while width and not cells[width - 1]:
        width -= 1
    return width


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in paced(reader):
            # A cell may hold a line break, but not the separators of a whole row as well.
            if reader.line_num > line and any(
                cell.count(separator) >= len(cells) - 1 and re.search("[\r\n]", cell)
                for cell in cells
            ):
                raise BadInput(
                    f'line {line}: a " opens a cell that runs on to line {reader.line_num}; '
                    'close it, or write a lone " as """"'
                )
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"line {line}: {error}") from None


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(_rows([line], separator), Row(0, [])).cells
    except BadInput:
        return []


def _separator(lines: list[str]) -> str:
    regularity = {mark: _regularity(lines, mark) for mark in _SEPARATORS}
    best = max(regularity, key=regularity.__getitem__)
    if not regularity[best][0]:
        return ","
    # Several numbers in one cell: spaces separate too, or the commas are decimal marks.
    rows = (_cells(line, best) for line in lines)
    if 2 * sum(any(map(_is_several_numbers, cells)) for cells in rows) < len(lines):
        return best
    return " " if best == "\t" or all(map(is_numeral, _cells(lines[-1], " ")[1:])) else best


def _regularity(lines: list[str], separator: str) -> tuple[bool, bool, int]:
    """Whether the separator splits most rows or the last ones, and how many into one length."""
    rows = [len(_cells(line, separator)) for line in lines]
    limits.limit("cells on a line", max(rows, default=0), limits.COLUMNS)
    widths = Counter(width for width in rows if width > 1)
    splits = bool(widths) and (2 * widths.total() >= len(rows) or min(rows[-2:]) > 1)
    return splits, splits and separator != " ", max(widths.values(), default=0)


def _is_several_numbers(cell: str) -> bool:
    return " " in cell and not is_numeral(cell) and all(map(is_numeral, cell.split()))
