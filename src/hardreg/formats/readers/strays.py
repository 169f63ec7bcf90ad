"""The lines around a table that a message offers to skip: a preamble, units, a footer.

Nothing is read by this guess. It only completes an error that is raised anyway.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from hardreg.formats.readers.grid import Row, filled_width
from hardreg.formats.readers.lines import Lines
from hardreg.formats.readers.sniffing import Cells, Kind

_CELLS_JUDGED = 50
_ROWS_IN_A_RUN = 3


@dataclass(frozen=True)
class Strays:
    """`rows` are the first and the last rows of a file, of which `skipped` lines are gone."""

    rows: Sequence[Row]
    kind: Kind
    skipped: Lines

    def advice(self, *blamed: int) -> str:
        """The end of a message about these lines. It is empty if they seem to be data."""
        runs = self._runs()
        headers = [run.stop for run in runs if run.start == 1]  # under a preamble, it seems data
        is_blamed = any(line in run for run in [*runs, headers] for line in blamed)
        return self.skipped.advice(*runs) if is_blamed else ""

    def _runs(self) -> list[range]:
        rows = self.rows
        shapes = Counter((len(row.cells), self._values(row.cells)) for row in rows)
        width, values = max(shapes, key=lambda shape: shapes[shape] * len(shape[1]) ** 2)

        def is_data(cells: Cells) -> bool:
            if len(cells) != width or not values:
                return len(cells) == width
            words = sum(self.kind.is_name(cells[j]) for j in values)
            numbers = sum(self.kind.is_value(cells[j]) for j in values)
            is_full = not words and all(cells[:-1]) and len(values) == 1
            return is_full or (2 * words < len(values) <= 2 * numbers)

        fits = [is_data(row.cells) for row in rows]
        runs = [list(run) for fit, run in groupby(range(len(rows)), fits.__getitem__) if fit]
        first = max(runs, key=lambda run: min(len(run), _ROWS_IN_A_RUN))[0]
        if 2 * sum(fits[:first]) >= first - 1:  # what is above is data too, with a fault in it
            first = runs[0][0]
        top, last = self._header(first, width), runs[-1][-1]
        found = [range(row.line, row.line + 1) for row in rows[top + 1 : first]]
        found += [
            range(row.line, row.line + 1)
            for row in rows[first:last]
            if values and not (self._values(row.cells) or is_data(row.cells))
        ]
        if top:
            found.append(range(1, rows[top].line))
        if rows[last + 1 :]:
            found.append(range(rows[last + 1].line, rows[-1].line + 1))
        return found

    def _header(self, first: int, width: int) -> int:
        """The place of the header above the first row of data, and above a row of units."""
        top = first
        for at in range(first - 1, max(first - 4, -1), -1):
            line, cells = self.rows[at]
            if len(cells) not in (width - 1, width):
                break
            if top < first and line + 1 < self.rows[at + 1].line:
                break
            if filled_width(cells) >= max(2, width - 1) and all(cells[1 : width - 1]):
                if top < first and self._values(cells):
                    break
                top = at
        return top

    def _values(self, cells: Cells) -> tuple[int, ...]:
        return tuple(j for j, cell in enumerate(cells[:_CELLS_JUDGED]) if self.kind.is_value(cell))
