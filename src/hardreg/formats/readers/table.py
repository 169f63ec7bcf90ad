"""A table of data: named columns of cells, from a file, a DataFrame or an array.

Cells become numbers only when their column is asked for, so an excluded column may hold anything.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from hardreg.formats.readers import cells
from hardreg.formats.readers.amounts import are_amounts, without_unit
from hardreg.formats.readers.bulk import Bulk
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.grid import Grid
from hardreg.formats.readers.layout import Rest, grid_of, lay_out, limit_lines
from hardreg.formats.readers.sniffing import TABLE
from hardreg.formats.readers.source import Hints, Source, spans
from hardreg.formats.readers.strays import Strays
from hardreg.problems import BadInput
from hardreg.problems.base import counted, distinct_labels
from hardreg.problems.column import CELLS_WORTH_PACKING, Column
from hardreg.problems.exact import excerpt
from hardreg.runtime.deadline import checkpoint, paced
from hardreg.runtime.signals import holding_signals

_NAMES_LISTED = 8
_BYTES_WORTH_SCANNING = 300_000  # with compiled code, which has to be loaded first


@dataclass(frozen=True)
class Table:
    """`notes` says how the input was understood.

    A file gives `lines`, `separator`, `hints`, `strays` and `corner`, the name of the rows' names.
    `categories` has the levels of the columns that a DataFrame declares as factors. Once rows are
    left out, `origins` has the first places of the rest, counted from 0.
    """

    names: Sequence[str]
    columns: Sequence[Sequence[Any]]
    height: int
    row_names: Sequence[str] | None = None
    notes: tuple[str, ...] = ()
    lines: Sequence[int] = ()
    separator: str = ","
    corner: str = ""
    hints: Hints = field(default_factory=Hints)
    categories: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    origins: Sequence[int] | None = None
    strays: Strays | None = None

    def __post_init__(self) -> None:
        if not self.height or not self.columns:
            raise BadInput("the table has no data")
        distinct_labels("columns", self.names)

    def find(self, name: str) -> int:
        """The column of this name, in any letter case if that leaves no doubt."""
        if name in self.names:
            return self.names.index(name)
        alike = [j for j, other in enumerate(self.names) if other.casefold() == name.casefold()]
        if len(alike) != 1:
            if self._is_corner(name):
                raise BadInput(f"{excerpt(name)} names the rows, unless you give `row_names=False`")
            raise BadInput(
                f"there is no column {excerpt(name)}; the columns are {listed(self.names)}"
            )
        return alike[0]

    def places_of(self, exclude: Iterable[str]) -> set[int]:
        """The columns to leave out. The one that names the rows is out already."""
        return {self.find(name) for name in exclude if not self._is_corner(name)}

    def without_columns(self, exclude: Iterable[str]) -> Self:
        excluded = self.places_of(exclude)
        kept = [j for j in range(len(self.names)) if j not in excluded]
        if not kept:
            raise BadInput("every column is excluded")
        names, columns = [self.names[j] for j in kept], [self.columns[j] for j in kept]
        return replace(self, names=names, columns=columns)

    def with_rows(self, kept: Sequence[int]) -> Self:
        return replace(
            self,
            columns=[
                column.with_rows(kept) if isinstance(column, Bulk) else [column[i] for i in kept]
                for column in paced(self.columns, 1)
            ],
            height=len(kept),
            row_names=self.row_names and [self.row_names[i] for i in kept],
            lines=self.lines and [self.lines[i] for i in kept],
            origins=kept,
        )

    def complete_rows(self) -> Self:
        """Leave out the rows in which a value is missing, and count them."""
        gaps = {i for j in range(len(self.columns)) for i in self.missing(j)}
        if len(gaps) == self.height:
            raise BadInput("a value is missing in every row; `exclude` the emptiest columns")
        if not gaps:
            return replace(self, notes=(*self.notes, "no value is missing"))
        where = spans("row", [i + 1 for i in sorted(gaps)])
        note = f"left out for a missing value: {len(gaps):,} of {counted(self.height, 'row')}"
        table = self.with_rows([i for i in range(self.height) if i not in gaps])
        return replace(table, notes=(*self.notes, f"{note} ({where})"))

    def missing(self, j: int) -> list[int]:
        column = self.columns[j]
        if self.names[j] in self.categories:
            levels = set(self.categories[self.names[j]])
            return [i for i, cell in enumerate(column) if cell not in levels]
        suspects = column.odd_rows() if isinstance(column, Bulk) else range(self.height)
        if 4 * len(suspects) > self.height:
            column = list(column)
        found = [i for i in paced(suspects, 4096) if cells.is_missing(column[i])]
        if found and self.is_text(j):  # among words, "none" is one more
            return [i for i in found if column[i] is None or str(column[i]).lower() != "none"]
        return found

    def is_text(self, j: int) -> bool:
        """Whether the column has words, and not one number."""
        if isinstance(column := self.columns[j], Bulk) and not column.may_have_words:
            return False
        present = (cell for cell in paced(column, 4096) if not cells.is_missing(cell))
        words = (isinstance(cell, str) and not cells.is_value(cell.strip()) for cell in present)
        return next(words, False) and all(words)

    def numbers(self, j: int) -> Column:
        """Column j, exactly. A cell that is missing or no number is an error that says where."""
        checkpoint()
        column = self.columns[j]
        if self.names[j] in self.categories:
            raise BadInput(
                f"the column {excerpt(self.names[j])} is a factor, but numbers are needed"
            )
        if self.lines and not self.hints.decimal and cells.may_be_dates(column):
            raise BadInput(
                f"{self.place(0, j)}: {excerpt(column[0])} may be a date or a fraction; `exclude` "
                "the column, or give `decimal='.'` to read it as numbers"
            )
        is_large = self.height * len(self.columns) >= CELLS_WORTH_PACKING
        if is_large and isinstance(column, Bulk) and (packed := column.packed(self._mark)):
            return packed
        try:
            return cells.exact_column(list(column), self._mark)
        except cells.BadCell as bad:
            cell = str(column[bad.row])
            if (cells.is_missing(cell) or cell.lower() in cells.TRUTH) and (
                gaps := self.missing(j)
            ):
                raise self.lack(gaps[0], j) from None
            message = f"{self.place(bad.row, j)}: {bad.error}{self._advice(bad.row, j)}"
            raise type(bad.error)(message) from None

    def has_amounts(self, j: int) -> bool:
        """Whether the column's text may be numbers with a currency or a unit."""
        return are_amounts({cell for cell in set(self.columns[j]) if not cells.is_missing(cell)})

    def without_units(self) -> Self:
        found = [j for j in range(len(self.names)) if self.is_text(j) and self.has_amounts(j)]
        if not found:
            return self
        columns = [without_unit(c) if j in found else c for j, c in enumerate(self.columns)]
        note = f"the unit was dropped in {listed([self.names[j] for j in found])}"
        return replace(self, columns=columns, notes=(*self.notes, note))

    def lack(self, i: int, j: int) -> BadInput:
        advice = f"; `drop_missing=True` leaves out such rows{self._skip_advice(i)}"
        return BadInput(f"{self.place(i, j)}: the value is missing{advice}")

    def _advice(self, i: int, j: int) -> str:
        if not self.is_text(j):
            return self._skip_advice(i)
        if self.lines and self.hints.units is None and self.has_amounts(j):
            return (
                "; give `units=True` to drop a unit that the column shares, or `units=False` if "
                "these are a factor's levels, or use `exclude`"
            )
        return "; to leave the column out, use `exclude`"

    def _skip_advice(self, i: int) -> str:
        return self.strays.advice(self.lines[i]) if self.strays else ""

    def place(self, i: int, j: int) -> str:
        number = 1 + (self.origins[i] if self.origins else i)
        row = f"row {number} (counted from 1)"
        if self.lines:
            row = f"line {self.lines[i]} (row {number})"
        name = f" {excerpt(self.row_names[i])}" if self.row_names else ""
        return f"{row}{name}, column {excerpt(self.names[j])}"

    @cached_property
    def _mark(self) -> Mark:
        if self.hints.decimal or not self.lines:
            return self.hints.decimal or "."
        telling = (c for c in self.columns if not isinstance(c, Bulk) or c.may_have_a_mark)
        return cells.decimal_mark(telling, self.lines, self.separator)

    def _is_corner(self, name: str) -> bool:
        return bool(name) and name.casefold() == self.corner.casefold() and name not in self.names


@holding_signals()
def read_table(source: Source, exclude: Collection[str] = ()) -> Table:
    """Columns that have no header are named by number, from 1."""
    grid, rest = _split(source, exclude)
    layout = lay_out(source, grid, TABLE, exclude, rest)
    table = Table(
        layout.names or numbered(len(layout.columns)),
        layout.columns,
        len(layout.lines),
        layout.row_names,
        tuple(source.notes),
        layout.lines,
        layout.separator,
        layout.corner,
        source.hints,
        strays=layout.strays,
    )
    return table.without_units() if source.hints.units else table


def _split(source: Source, exclude: Collection[str]) -> tuple[Grid, Rest | None]:
    if len(source.content) > _BYTES_WORTH_SCANNING and source.extension != ".xlsx":
        from hardreg.formats.readers.long_text import split_long

        limit_lines(source)
        if split := split_long(source):
            return split
    return grid_of(source, exclude), None


def numbered(width: int) -> list[str]:
    return [str(j + 1) for j in range(width)]


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_LISTED]) + (", ..." if len(names) > _NAMES_LISTED else "")
