"""Between our exact data and that of Python, NumPy, SciPy and pandas. `check` needs none of it."""

from collections.abc import Iterable, Mapping, Sequence
from operator import truediv
from typing import TYPE_CHECKING, Any, NamedTuple

from hardreg.problems import limits
from hardreg.problems.column import CELLS_WORTH_PACKING, Column, gathered
from hardreg.problems.exact import Exact, Number, common_denominator, exact
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import BadInput
from hardreg.runtime.signals import holding_signals

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_CELLS_WORTH_COMPILED_CODE = 100_000  # which takes a moment to load


class Compressed(NamedTuple):
    """Sparse rows of numbers of any kind."""

    starts: Sequence[int]
    indices: Sequence[int]
    values: Sequence[Any]
    width: int


def columns_or_rows(rows: Any) -> Sequence[Column] | Compressed:
    if (shape := getattr(rows, "shape", None)) is not None:
        if len(shape) != 2:
            raise BadInput(f"A must have two dimensions, not {len(shape)}")
        if hasattr(rows, "tocsr"):
            return _from_scipy(rows)
        limits.limit_dense(*shape)
    if columns := packed_if_large(rows):
        return columns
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
    if len(dense) * width >= CELLS_WORTH_PACKING:
        plain = gathered(filter(None, map(plain_column, zip(*dense, strict=True))))
        if len(plain) == width:
            return plain
    return compressed((dict(enumerate(row)) for row in dense), width)


def compressed(rows: Iterable[Mapping[int, Number]], width: int) -> Compressed:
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
    return Compressed(starts, indices, values, width)


def packed_if_large(array: Any) -> list[Column] | None:
    """The columns of a large array, Series or DataFrame of finite machine numbers."""
    if getattr(array, "size", 0) < _CELLS_WORTH_COMPILED_CODE:
        return None
    from hardreg.problems.packing import holds_numbers, pack, transposed

    if hasattr(array, "iloc"):
        frame = array.to_frame() if array.ndim == 1 else array
        lines = [series.to_numpy() for _, series in frame.items()]
    else:
        lines = list(transposed(array.reshape(len(array), -1))) if holds_numbers(array) else [None]
    with holding_signals():
        columns = [pack(line) if holds_numbers(line) else None for line in paced(lines, 1)]
    packed = [column for column in columns if column is not None]
    return packed if len(packed) == len(columns) else None


def column_of_ratios(ratios: Sequence[tuple[int, int]]) -> Column:
    """From numerators and denominators. It is much faster than making fractions."""
    denominators = {denominator for _, denominator in ratios}
    common = common_denominator(denominators)
    limits.limit(
        "bytes in a dense matrix", common.bit_length() // 8 * len(ratios), limits.EXACT_BYTES
    )
    factors = {denominator: common // denominator for denominator in denominators}
    return Column.of([numerator * factors[below] for numerator, below in ratios], common)


def plain_column(values: Sequence[Any]) -> Column | None:
    """Plain ints and finite floats as a column, or None if there is anything else among them."""
    if (types := set(map(type, values))) <= {int}:
        return Column.of(values)
    try:
        ratios = [value.as_integer_ratio() for value in values] if types <= {int, float} else None
    except (OverflowError, ValueError):
        return None
    return column_of_ratios(ratios) if ratios else None


def nearest_doubles(
    dense: Sequence[Column], sparse: Sequence[Sequence[int]], denominators: Sequence[int]
) -> "NDArray[np.float64]":
    """Of a matrix with these parts."""
    import numpy as np

    top, (starts, indices, numerators) = len(dense[0]) if dense else 0, sparse
    doubles = np.zeros((top + len(starts) - 1, len(denominators)))
    rows = np.repeat(np.arange(top, len(doubles)), np.diff(starts))
    try:
        for j, column in paced(enumerate(dense), 1):
            doubles[: len(column), j] = [n / column.denominator for n in column.numerators()]
        scales = map(denominators.__getitem__, indices)
        doubles[rows, np.array(indices, int)] = list(map(truediv, numerators, scales))
    except OverflowError:
        raise BadInput("an entry of A is too large for floating point") from None
    return doubles


def _from_scipy(array: Any) -> Compressed:
    limits.limit_shape(array.shape[0], array.shape[1], 0)
    csr = array.tocsr(copy=True)
    csr.sum_duplicates()
    csr.eliminate_zeros()
    starts, indices = csr.indptr.tolist(), csr.indices.tolist()
    return Compressed(starts, indices, csr.data.tolist(), array.shape[1])
