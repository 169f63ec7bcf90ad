"""An immutable, exact matrix."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, cycle, islice, pairwise, repeat
from math import lcm
from operator import add, eq, mul, sub
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from hardreg.problems import limits
from hardreg.problems.column import CELLS_WORTH_PACKING, Column, gathered
from hardreg.problems.exact import Exact, Number, as_integers, common_denominator, exact, ratio
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import BadInput

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SPARSE = 0.25  # a matrix with a smaller share of non-zeros is stored and solved as a sparse one


class SparseRows(NamedTuple):
    starts: tuple[int, ...] = (0,)
    indices: tuple[int, ...] = ()
    numerators: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Matrix:
    """An immutable matrix of exact numbers. Build one with `Matrix.of` or `Matrix.from_rows`.

    It is stored as integers, with one denominator for each column. Its first rows may be packed
    densely, and the others are compressed sparse rows. Equal matrices compare equal however they
    are stored.

    Attributes
    ----------
    shape : tuple of int
        The numbers of rows and columns.
    height, width : int
        The same two numbers.
    entries : int
        The number of non-zeros.

    Examples
    --------
    >>> from hardreg.problems import Matrix
    >>> A = Matrix.of([[1, 0], [0, "0.5"]])
    >>> A.shape, A.row(1)
    ((2, 2), {1: Fraction(1, 2)})
    >>> A.to_numpy().tolist()
    [[1.0, 0.0], [0.0, 0.5]]
    """

    dense: tuple[Column, ...]
    sparse: SparseRows
    denominators: tuple[int, ...]

    @classmethod
    def of(cls, rows: Any) -> "Matrix":
        """Convert `rows`: a list of equally long rows, a NumPy or SciPy array, or a DataFrame."""
        if isinstance(rows, cls):
            return rows
        from hardreg.problems.conversion import Compressed, columns_or_rows

        if isinstance(parts := columns_or_rows(rows), Compressed):
            return cls.from_csr(*parts)
        return cls.from_columns(parts, len(parts[0]))

    @classmethod
    def from_columns(cls, columns: Iterable[Column], height: int) -> "Matrix":
        dense = gathered(columns)
        limits.limit_dense(height, len(dense))
        below = SparseRows((0,) * (1 if dense else height + 1))
        A = cls(dense, below, tuple(column.denominator for column in dense))
        is_worth_it = height * A.width >= CELLS_WORTH_PACKING and A.density >= SPARSE
        return A if is_worth_it else A.as_sparse()

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[int, Number]], width: int) -> "Matrix":
        """A matrix of this `width` from `rows`, each of which maps columns to values."""
        from hardreg.problems.conversion import compressed

        return cls.from_csr(*compressed(rows, width))

    @classmethod
    def from_csr(
        cls, starts: Sequence[int], indices: Sequence[int], values: Sequence[Any], width: int
    ) -> Self:
        """From compressed sparse rows: non-zero values, in rising columns within each row."""
        limits.limit_shape(len(starts) - 1, width, len(values))
        _require_csr(starts, indices, values, width)
        denominators = [1] * width
        if set(map(type, values)) - {int}:
            values = [exact(value) for value in values]
            seen: dict[int, set[int]] = {}
            for j, value in zip(indices, values, strict=True):
                seen.setdefault(j, set()).add(value.denominator)
            for j, column in seen.items():
                denominators[j] = common_denominator(column)
            values = [
                value.numerator * (denominators[j] // value.denominator)
                for j, value in zip(indices, values, strict=True)
            ]
        if 0 in values:
            raise BadInput("a sparse matrix must not store a zero")
        return cls((), SparseRows(tuple(starts), tuple(indices), tuple(values)), (*denominators,))

    def above(self, lower: "Matrix") -> "Matrix":
        """Its rows, and then those of a matrix that is as wide."""
        denominators = tuple(map(lcm, self.denominators, lower.denominators))
        (starts, indices, _), more = self.sparse, (lower := lower.as_sparse()).sparse
        rows = SparseRows(
            (*starts, *(len(indices) + start for start in more.starts[1:])),
            indices + more.indices,
            self._sparse_over(denominators) + lower._sparse_over(denominators),
        )
        limits.limit_shape(self.height + lower.height, self.width, len(rows.indices))
        return Matrix(self.dense, rows, denominators)

    def as_sparse(self) -> "Matrix":
        """An equal matrix with no dense rows."""
        if not self.dense:
            return self
        limits.limit_shape(self.height, self.width, self.entries)
        rows = list(zip(*map(self._dense_numerators, paced(range(self.width), 1)), strict=True))
        starts = tuple(accumulate((len(row) - row.count(0) for row in rows), initial=0))
        indices = tuple(compress(cycle(range(self.width)), chain.from_iterable(rows)))
        upper = SparseRows(starts, indices, tuple(filter(None, chain.from_iterable(rows))))
        return Matrix((), upper, self.denominators).above(
            Matrix((), self.sparse, self.denominators)
        )

    @cached_property
    def dense_height(self) -> int:
        return len(self.dense[0]) if self.dense else 0

    @cached_property
    def height(self) -> int:
        return self.dense_height + len(self.sparse.starts) - 1

    @property
    def width(self) -> int:
        return len(self.denominators)

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @cached_property
    def entries(self) -> int:
        """How many entries are not zero."""
        return sum(column.entries for column in self.dense) + len(self.sparse.indices)

    @property
    def density(self) -> float:
        return self.entries / max(1, self.height * self.width)

    def integer_row(self, i: int) -> Iterator[tuple[int, int]]:
        """The columns and numerators of the non-zeros in row i."""
        if (place := i - self.dense_height) < 0:
            columns = zip(self.dense, self.denominators, strict=True)
            row = [own.numerator(i) * (scale // own.denominator) for own, scale in columns]
            return compress(enumerate(row), row)
        starts, indices, numerators = self.sparse
        span = slice(starts[place], starts[place + 1])
        return zip(indices[span], numerators[span], strict=True)

    def integer_columns(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[int]]:
        """The numerators of a submatrix, column by column."""
        limits.limit("cells in a dense exact matrix", len(rows) * len(columns), limits.ENTRIES)
        top, found = self.dense_height, {}
        for j in paced(columns, 1 if top else 64):
            dense = self._dense_numerators(j) if top else ()
            found[j] = [dense[i] if i < top else 0 for i in rows] if top else [0] * len(rows)
        for place, i in paced(enumerate(rows)):
            for j, value in self.integer_row(i) if i >= top else ():
                if j in found:
                    found[j][place] = value
        return [found[j] for j in columns]

    def row(self, i: int) -> dict[int, Exact]:
        """The non-zero values of row i, by column."""
        return {j: ratio(value, self.denominators[j]) for j, value in self.integer_row(i)}

    def rows(self) -> Iterator[dict[int, Exact]]:
        return map(self.row, range(self.height))

    def values(self) -> Sequence[Exact]:
        """The non-zero values, row by row."""
        _, indices, numerators = self.as_sparse().sparse
        if set(self.denominators) <= {1}:
            return numerators
        return list(map(ratio, numerators, map(self.denominators.__getitem__, indices)))

    def integer_product(self, x: Sequence[Exact]) -> tuple[list[int], int]:
        """Ax, as integers over one denominator."""
        scaled, denominator = as_integers(
            [
                value if scale == 1 else ratio(value.numerator, value.denominator * scale)
                for value, scale in zip(x, self.denominators, strict=True)
            ]
        )
        top, (starts, indices, numerators) = [0] * self.dense_height, self.sparse
        for j in paced(compress(range(len(self.dense)), scaled), 1):
            top = list(map(add, top, map(mul, self._dense_numerators(j), repeat(scaled[j]))))
        terms = map(mul, numerators, map(scaled.__getitem__, indices))
        lengths = map(sub, starts[1:], starts)
        return top + [sum(islice(terms, length)) for length in paced(lengths)], denominator

    def to_lists(self) -> list[list[Exact]]:
        """The rows, as lists of exact numbers."""
        limits.limit_dense(*self.shape)
        return [[row.get(j, 0) for j in range(self.width)] for row in self.rows()]

    def to_numpy(self) -> "NDArray[np.float64]":
        """A dense array of the nearest doubles."""
        from hardreg.problems.conversion import nearest_doubles

        limits.limit("cells in an array", self.height * self.width, limits.ARRAY_CELLS)
        return nearest_doubles(self.dense, self.sparse, self.denominators)

    def _dense_numerators(self, j: int) -> list[int]:
        return self.dense[j].numerators(self.denominators[j])

    def _sparse_over(self, denominators: tuple[int, ...]) -> tuple[int, ...]:
        _, indices, numerators = self.sparse
        if denominators == self.denominators:
            return numerators
        factors = [new // old for new, old in zip(denominators, self.denominators, strict=True)]
        return tuple(map(mul, numerators, map(factors.__getitem__, indices)))

    def __eq__(self, other: object) -> bool:
        """Whether the values are equal, however they are stored."""
        if not isinstance(other, Matrix) or self.shape != other.shape:
            return False
        if (self.dense_height, self.denominators) == (other.dense_height, other.denominators):
            return (self.sparse, self.dense) == (other.sparse, other.dense)
        return all(map(eq, paced(self.rows()), other.rows()))

    def __hash__(self) -> int:
        return hash((self.shape, self.entries, *(self.row(0).items() if self.height else ())))

    def __repr__(self) -> str:
        if self.height * self.width <= 200:
            return repr(self.to_lists())
        return f"<{self.height} x {self.width} matrix with {self.entries} non-zeros>"


def _require_csr(
    starts: Sequence[int], indices: Sequence[int], values: Sequence[Any], width: int
) -> None:
    if not starts or starts[0] != 0 or not starts[-1] == len(indices) == len(values):
        raise BadInput("row starts must run from 0 to the number of indices and of values")
    if sorted(starts) != list(starts):
        raise BadInput("row starts must not fall")
    if width < 0 or (indices and not 0 <= min(indices) <= max(indices) < width):
        raise BadInput(f"a column index is outside a matrix of {width} columns")
    falls = {at for at, (left, right) in enumerate(pairwise(indices), 1) if left >= right}
    if falls.difference(starts):
        raise BadInput("column indices must rise within each row")
