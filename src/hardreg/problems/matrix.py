"""An immutable, exact, sparse matrix."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, cycle, islice, pairwise
from math import gcd
from operator import mul, sub
from typing import TYPE_CHECKING, Any, Self

from hardreg.problems import limits
from hardreg.problems.deadline import paced
from hardreg.problems.errors import BadInput
from hardreg.problems.exact import Exact, Number, as_integers, common_denominator, exact, ratio

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Column = tuple[Sequence[int], int]


class Deferring:
    """A field may be left out until it is first read, if `deferred` has a function that makes it.

    `solve` keeps a large table in arrays that way. Nothing that is read from JSON is deferred.
    """

    if not TYPE_CHECKING:  # or any misspelt name would pass for a field

        def __getattr__(self, name):
            make = vars(self).get("deferred", {}).get(name)
            return vars(self).setdefault(name, make()) if make else super().__getattribute__(name)


@dataclass(frozen=True, repr=False)
class Matrix(Deferring):
    """Compressed sparse rows of integers, with one denominator for each column.

    Scaling a column changes no span and no dependency between rows, so exact algorithms work on
    the integers alone. Build one with `of` or a `from_` method: they give the canonical
    form, in which equal matrices compare equal.
    """

    starts: tuple[int, ...]
    indices: tuple[int, ...]
    numerators: tuple[int, ...]
    denominators: tuple[int, ...]

    @classmethod
    def of(cls, rows: Any) -> Self:
        """From a Matrix, a NumPy or SciPy array, a DataFrame, or a list of equally long rows."""
        if isinstance(rows, cls):
            return rows
        shape = getattr(rows, "shape", None)
        if shape is not None and len(shape) != 2:
            raise BadInput(f"A must have two dimensions, not {len(shape)}")
        if shape is not None:
            limits.limit_shape(shape[0], shape[1], 0)
        if shape is not None and hasattr(rows, "tocsr"):
            csr = rows.tocsr(copy=True)
            csr.sum_duplicates()
            csr.eliminate_zeros()
            starts, indices = csr.indptr.tolist(), csr.indices.tolist()
            return cls.from_csr(starts, indices, csr.data.tolist(), shape[1])
        if shape is not None:
            limits.limit("cells in a dense matrix", shape[0] * shape[1], limits.DENSE_CELLS)
        if hasattr(rows, "itertuples"):
            rows = rows.itertuples(index=False)
        try:
            dense = rows.tolist() if hasattr(rows, "tolist") else [list(row) for row in rows]
        except TypeError:
            raise BadInput("A must be a list of rows") from None
        width = shape[1] if shape else len(dense[0]) if dense else 0
        for i, row in enumerate(dense):
            if len(row) != width:
                raise BadInput(f"A[{i}] has {len(row)} entries, but A[0] has {width}")
        columns = [plain_column(column) for column in paced(zip(*dense, strict=True), 1)]
        if columns and None not in columns:
            return cls.from_columns(list(filter(None, columns)), len(dense))
        return cls.from_rows((dict(enumerate(row)) for row in dense), width)

    @classmethod
    def from_columns(cls, columns: Sequence[Column], height: int) -> Self:
        """From dense columns, each as integers over one positive denominator."""
        entries = sum(height - values.count(0) for values, _ in columns)
        limits.limit_shape(height, len(columns), entries)
        lowest = [_in_lowest_terms(*column) for column in paced(columns, 1)]
        rows = list(zip(*(values for values, _ in lowest), strict=True)) or [()] * height
        return cls(
            tuple(accumulate((len(row) - row.count(0) for row in rows), initial=0)),
            tuple(compress(cycle(range(len(columns))), chain.from_iterable(rows))),
            tuple(filter(None, chain.from_iterable(rows))),
            tuple(denominator for _, denominator in lowest),
        )

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[int, Number]], width: int) -> Self:
        """From one mapping of column to value for each row."""
        starts, indices = [0], []
        values: list[Exact] = []
        for row in paced(rows):
            for j in sorted(row):
                value = row[j]
                if type(value) is not int:
                    try:
                        value = exact(value)
                    except BadInput as error:
                        raise type(error)(f"A[{len(starts) - 1}][{j}]: {error}") from None
                if value:
                    indices.append(j)
                    values.append(value)
            starts.append(len(indices))
        return cls.from_csr(starts, indices, values, width)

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
        return cls(tuple(starts), tuple(indices), tuple(values), tuple(denominators))

    @cached_property
    def height(self) -> int:
        return len(self.starts) - 1

    @property
    def width(self) -> int:
        return len(self.denominators)

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @cached_property
    def entries(self) -> int:
        """How many entries are not zero."""
        return len(self.indices)

    @property
    def density(self) -> float:
        return self.entries / max(1, self.height * self.width)

    def integer_row(self, i: int) -> Iterator[tuple[int, int]]:
        """The columns and numerators of row i."""
        span = slice(self.starts[i], self.starts[i + 1])
        return zip(self.indices[span], self.numerators[span], strict=True)

    def row(self, i: int) -> dict[int, Exact]:
        """The non-zero values of row i, by column."""
        return {j: ratio(value, self.denominators[j]) for j, value in self.integer_row(i)}

    def rows(self) -> Iterator[dict[int, Exact]]:
        return map(self.row, range(self.height))

    def values(self) -> Sequence[Exact]:
        """The non-zero values, in the order of `indices`."""
        if set(self.denominators) <= {1}:
            return self.numerators
        return [
            ratio(value, self.denominators[j])
            for j, value in zip(self.indices, self.numerators, strict=True)
        ]

    def integer_product(self, x: Sequence[Exact]) -> tuple[list[int], int]:
        """Ax, as integers over one denominator."""
        scaled, denominator = as_integers(
            [
                value if scale == 1 else ratio(value.numerator, value.denominator * scale)
                for value, scale in zip(x, self.denominators, strict=True)
            ]
        )
        terms = map(mul, self.numerators, map(scaled.__getitem__, self.indices))
        lengths = map(sub, self.starts[1:], self.starts)
        return [sum(islice(terms, length)) for length in paced(lengths)], denominator

    def to_lists(self) -> list[list[Exact]]:
        limits.limit("cells in a dense matrix", self.height * self.width, limits.DENSE_CELLS)
        return [[row.get(j, 0) for j in range(self.width)] for row in self.rows()]

    def to_numpy(self) -> "NDArray[np.float64]":
        """A dense array of the nearest doubles."""
        import numpy as np

        limits.limit("cells in a dense matrix", self.height * self.width, limits.DENSE_CELLS)
        dense = np.zeros(self.shape)
        rows = np.repeat(np.arange(self.height), np.diff(self.starts))
        scales = map(self.denominators.__getitem__, self.indices)
        try:
            values = [value / scale for value, scale in zip(self.numerators, scales, strict=True)]
        except OverflowError:
            raise BadInput("an entry of A is too large for floating point") from None
        dense[rows, np.array(self.indices, dtype=int)] = values
        return dense

    def __repr__(self) -> str:
        if self.height * self.width <= 200:
            return repr(self.to_lists())
        return f"<{self.height} x {self.width} matrix with {self.entries} non-zeros>"


def over_one_denominator(ratios: Sequence[tuple[int, int]]) -> Column:
    """Numerators and denominators as a column. It is much faster than making fractions."""
    denominators = {denominator for _, denominator in ratios}
    common = common_denominator(denominators)
    factors = {denominator: common // denominator for denominator in denominators}
    return [numerator * factors[denominator] for numerator, denominator in ratios], common


def plain_column(values: Sequence[Any]) -> Column | None:
    """Plain ints and finite floats as a column, or None if there is anything else among them."""
    if not set(map(type, values)) <= {int, float}:
        return None
    try:
        return over_one_denominator([value.as_integer_ratio() for value in values])
    except (OverflowError, ValueError):
        return None


def _in_lowest_terms(values: Sequence[int], denominator: int) -> Column:
    common = gcd(denominator, *values)
    return values if common == 1 else [value // common for value in values], denominator // common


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
