"""A long table whose lines, after the first few hundred, are regular: their cells stay bytes.

The head is split as any text is, and `layout` judges the whole by its one policy. A file with a
comment, a blank line or an odd quote further down is left to `grid` altogether.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from hardreg.formats.readers.bulk import Bulk
from hardreg.formats.readers.cells import Mark, as_float
from hardreg.formats.readers.grid import HEAD, Grid
from hardreg.formats.readers.layout import Rest, grid_of
from hardreg.formats.readers.scanning import Bytes, Spans, find_cells, read_decimals
from hardreg.formats.readers.sniffing import Cells
from hardreg.formats.readers.source import Source
from hardreg.problems import BadInput, limits
from hardreg.problems.column import Column
from hardreg.problems.packing import pack_decimals
from hardreg.runtime.deadline import checkpoint, paced

_ROWS_JUDGED = 2 * HEAD + 2  # titles, a header, and the rows that it is compared with
_LINES_IN_THE_HEAD = _ROWS_JUDGED + 40  # that are not empty
_HEAD = re.compile(rb"(?:\n*+[^\n]++\n){%d}\n*+([^\n]++\n)" % (_LINES_IN_THE_HEAD - 1))
_MOST_PLACES = 330  # past the range of a double
_POWERS_OF_TEN = np.array([float(f"1e{n}") for n in range(-_MOST_PLACES, _MOST_PLACES)])


@dataclass(frozen=True, eq=False)
class _Text(Bulk):
    content: bytes
    spans: Spans
    may_have_a_mark: bool = True

    def __len__(self) -> int:
        return len(self.spans)

    def cells(self, rows: slice) -> list[Any]:
        content, (starts, stops) = self.content, self.spans[rows].T.tolist()
        spans = paced(zip(starts, stops, strict=True), 4096)
        return [content[a:b].decode().strip() for a, b in spans]

    def with_rows(self, kept: Sequence[int]) -> Self:
        return replace(self, spans=self.spans[kept])

    def odd_rows(self) -> list[int]:
        signs = [self._decimals(mark)[0] for mark in ".,"]
        return list(np.flatnonzero(~np.logical_or(*signs)).tolist())

    def packed(self, mark: Mark) -> Column | None:
        signs, digits, powers = self._decimals(mark)
        return pack_decimals(signs, digits, powers) if signs.all() else None

    def floats(self, mark: Mark) -> Any:
        signs, digits, powers = self._decimals(mark)
        values = signs * digits * _POWERS_OF_TEN.take(powers + _MOST_PLACES, mode="clip")
        for row in paced(np.flatnonzero(signs == 0).tolist()):
            a, b = self.spans[row]
            values[row] = as_float(self.content[a:b].decode().strip(), mark)
        return values

    def _decimals(self, mark: str) -> Any:
        checkpoint()
        return read_decimals(_as_array(self.content), self.spans, ord(mark))


def split_long(source: Source) -> tuple[Grid, Rest] | None:
    """The head and the rest of the file, if it is long and regular."""
    content = source.content
    if not content.endswith(b"\n") or content.endswith((b"\n\n", b"\n\r\n")):
        content = content.rstrip(b"\r\n") + b"\n"
    if not (head := _HEAD.match(content)) or not (grid := _head_grid(source, head[0])):
        return None
    # The scan takes in the head's last line, to make sure that the two read it alike.
    last, start = grid.rows[-1], head.start(1)
    width, height = len(last.cells), content.count(b"\n", start)
    lines: Sequence[int] = range(last.line + 1, last.line + height)
    if any(last.line < run.start < last.line + height for run in source.hints.skip.runs):
        lines = source.hints.skip.others(range(last.line + 1, last.line + height))
        content = content[:start] + re.sub(rb"\n\n+", b"\n", content[start:])
        if (height := content.count(b"\n", start)) != len(lines) + 1:
            return None
    if (width - 1) * (height + _LINES_IN_THE_HEAD) > limits.ENTRIES or height < 2:
        return None
    spans, marked = np.empty((width, height, 2), np.int32), np.zeros(width, bool)
    checkpoint()
    if not find_cells(_as_array(content), start, ord(grid.separator), spans, marked):
        return None
    if not (content.isascii() or source.text) or list(_Text(content, spans[:, 0])) != last.cells:
        return None
    under = partial(_under, content, spans[:, 1:], marked.tolist())
    return grid, Rest(lines, under)


def _head_grid(source: Source, head: bytes) -> Grid | None:
    """It must be enough to judge by, and end in a row that has both its first and its last cell."""
    try:
        grid = grid_of(Source(head, source.extension, source.hints))
    except BadInput:  # perhaps only because it was cut off
        return None
    if len(grid.rows) - len(grid.marked) < _ROWS_JUDGED or head.count(b"\r") > head.count(b"\r\n"):
        return None
    line, cells = grid.rows[-1]
    return grid if line == head.count(b"\n") and cells[0] and cells[-1] else None


def _under(content: bytes, spans: Spans, marked: list[bool], heads: list[Cells]) -> list[Cells]:
    cells = [cell.encode() for head in heads for cell in head]
    edges = np.cumsum([len(content), *map(len, cells)], dtype=np.int32)
    above = np.column_stack([edges[:-1], edges[1:]]).reshape(len(heads), -1, 2)
    content = b"".join([content, *cells])
    return [
        _Text(content, np.vstack([top, below]), mark or bool(re.search("[.,]", "".join(head))))
        for head, top, below, mark in zip(heads, above, spans, marked, strict=True)
    ]


def _as_array(content: bytes) -> Bytes:
    return np.frombuffer(content, np.uint8)
