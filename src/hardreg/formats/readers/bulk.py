"""Columns whose cells stay in arrays. To whoever reads them one by one, they are plain cells."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Self

from hardreg.formats.readers.cells import Mark
from hardreg.problems.column import Column

_FIRST_BATCH = 4


class Bulk(Sequence[Any]):
    may_have_words = True
    may_have_a_mark = True  # False only if no cell has a point or a comma in it

    @abstractmethod
    def cells(self, rows: slice) -> list[Any]: ...

    @abstractmethod
    def with_rows(self, kept: Sequence[int]) -> Self: ...

    @abstractmethod
    def odd_rows(self) -> list[int]:
        """At least the rows whose cell is not a number."""

    @abstractmethod
    def packed(self, mark: Mark) -> Column | None:
        """The exact numbers, or None if some cell has to be read on its own."""

    def floats(self, mark: Mark) -> Any:
        """An array of what `as_float` gives for each cell, or None if there is no quicker way."""

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return self.cells(at)
        row = range(len(self))[at]
        return self.cells(slice(row, row + 1))[0]

    def __iter__(self) -> Iterator[Any]:
        """In growing batches, since the first cells settle most questions about a column."""
        start, stop = 0, _FIRST_BATCH
        while start < len(self):
            yield from self.cells(slice(start, stop))
            start, stop = stop, 8 * stop
