"""A table from data in memory. It holds copies, so the caller's arrays may change afterwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hardreg.formats.readers.bulk import Bulk
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.table import Table, numbered
from hardreg.problems import BadInput, limits
from hardreg.problems.column import Column
from hardreg.problems.exact import excerpt
from hardreg.problems.packing import holds_numbers, pack, transposed


@dataclass(frozen=True, eq=False)
class _Numbers(Bulk):
    values: NDArray[Any]
    may_have_words = False

    def __len__(self) -> int:
        return len(self.values)

    def cells(self, rows: slice) -> list[Any]:
        return list(self.values[rows].tolist())

    def with_rows(self, kept: Sequence[int]) -> Self:
        return replace(self, values=self.values[kept])

    def odd_rows(self) -> list[int]:
        return list(np.flatnonzero(np.isnan(self.values)).tolist())

    def packed(self, mark: Mark) -> Column | None:
        return pack(self.values)


def as_table(data: Any, y: Iterable[Any] | None = None) -> Table:
    """From a DataFrame, an array or a list of rows. `y` becomes the last column."""
    if hasattr(data, "toarray"):
        limits.limit("cells in a table", data.shape[0] * data.shape[1], limits.ENTRIES)
        data = data.toarray()
    # Lists go through objects, so that no integer or fraction is rounded on the way.
    array: Any = data if hasattr(data, "shape") else np.array(data, object)
    if len(array.shape) != 2:
        raise BadInput("the data must be a table: two dimensions, and rows of one length")
    height, width = array.shape
    most = limits.DENSE_CELLS if holds_numbers(array) else limits.ENTRIES
    limits.limit("cells in a table", height * width, most)
    if hasattr(array, "iloc"):
        table = _from_frame(array)
    else:
        names = list(map(str, getattr(array, "columns", ()))) or numbered(width)
        table = Table(names, _columns(np.asanyarray(array)), height)
    return table if y is None else _with_response(table, y, getattr(array, "index", None))


def _from_frame(frame: Any) -> Table:
    index, (height, width) = frame.index, frame.shape
    if len(set(frame.dtypes)) == 1 and holds_numbers(frame.iloc[:, 0]):
        columns = _columns(frame.to_numpy())
    else:
        columns = [
            _Numbers(series.to_numpy(copy=True)) if holds_numbers(series) else series.tolist()
            for series in (frame.iloc[:, j] for j in range(width))
        ]
    if holds_numbers(index):
        is_numbered = np.array_equal(index, np.arange(height))
    else:
        is_numbered = list(index) == list(range(height))
    return Table(
        list(map(str, frame.columns)),
        columns,
        height,
        None if is_numbered else list(map(str, index)),
        categories={
            str(name): dtype.categories.tolist()
            for name, dtype in frame.dtypes.items()
            if hasattr(dtype, "categories")
        },
    )


def _columns(array: NDArray[Any]) -> list[Sequence[Any]]:
    if not holds_numbers(array) or not array.size:
        return list(array.T.tolist())
    return [_Numbers(column) for column in transposed(array)]


def _with_response(table: Table, y: Any, index: Any) -> Table:
    values = np.asanyarray(y, None if holds_numbers(y) else object)
    if values.shape not in ((table.height,), (table.height, 1)):
        raise BadInput(f"y must have a value for each of {table.height:,} rows, not {values.shape}")
    if index is not None and hasattr(y, "iloc") and not y.index.equals(index):
        raise BadInput("y and the data have different row labels; align them, or pass arrays")
    name = "y" if getattr(y, "name", None) is None else str(y.name)
    if name in table.names and hasattr(y, "name") and y.name is not None:
        raise BadInput(f"{excerpt(name)} is both y and a column of the data; use response= instead")
    while name in table.names:
        name += "'"
    columns = [*table.columns, *_columns(values.reshape(-1, 1))]
    return replace(table, names=[*table.names, name], columns=columns)
