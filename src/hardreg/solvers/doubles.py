"""From exact numbers to doubles: the one home of scaling and rounding.

Integers are divided by powers of 2 before they are rounded, so that none is too large or too small.
"""

import math
import sys
from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from hardreg.problems import BadInput, Exact, Matrix
from hardreg.problems.exact import for_people
from hardreg.runtime.deadline import paced

if TYPE_CHECKING:
    from hardreg.solvers.arrays import Floats

# A number as it is reported: a double, or where that would lose it, a Decimal of as many digits.
Figure = float | Decimal


def nearest(value: Exact) -> float:
    try:
        return float(value)
    except OverflowError:
        raise BadInput(f"{for_people(value)} is too large for floating point") from None


def below(value: Exact | float) -> float:
    """The greatest double that is at most the value: a lower bound stays one."""
    rounded = float(max(-sys.float_info.max, min(value, sys.float_info.max)))
    return rounded if rounded <= value else math.nextafter(rounded, -math.inf)


def above(value: Exact | float) -> float:
    """The least double that is at least the value."""
    return 0.0 - below(-value)


def figure(value: Exact | Figure) -> Figure:
    return _past_doubles(value, None) or float(value)


def figure_below(value: Exact | float) -> Figure:
    return _past_doubles(value, ROUND_FLOOR) or below(value)


def figure_above(value: Exact | float) -> Figure:
    return _past_doubles(value, ROUND_CEILING) or above(value)


def _past_doubles(value: Exact | Figure, rounding: str | None) -> Decimal | None:
    """None if a double holds it to full precision, as one holds 0."""
    if isinstance(value, float) or not value:
        return None
    context = Context(17, rounding, MIN_EMIN, MAX_EMAX)
    parts = (value, 1) if isinstance(value, Decimal) else (value.numerator, value.denominator)
    rounded = context.normalize(context.divide(*parts))
    return None if sys.float_info.min <= abs(float(rounded)) < sys.float_info.max else rounded


def quotients(numerators: Any, denominators: Any) -> "Floats":
    """The nearest doubles, although the integers themselves may be past their range."""
    import numpy as np

    return np.asarray(
        np.frompyfunc(int, 1, 1)(np.asarray(numerators, object)) / denominators, float
    )


def scaled_columns(columns: Sequence[Sequence[int]], height: int) -> tuple["Floats", list[int]]:
    """A matrix with each column's largest entry from 1/2 to 1, and what each was divided by."""
    import numpy as np

    scales = [1 << max(map(abs, column), default=0).bit_length() for column in paced(columns, 1)]
    scaled = np.zeros((height, len(columns)))
    for j, scale in paced(enumerate(scales), 1):
        scaled[:, j] = quotients(columns[j], scale)
    return scaled, scales


def unit_columns(columns: Sequence[Sequence[int]], height: int) -> "Floats":
    """A matrix whose columns have length 1, or 0."""
    scaled, _ = scaled_columns(columns, height)
    lengths: Floats = (scaled**2).sum(axis=0) ** 0.5
    scaled /= lengths + (lengths == 0)
    return scaled


def scaled_whole(A: Matrix) -> tuple["Floats", Fraction]:
    """A with its largest entry from 1/4 to 1, and what it was divided by."""
    sizes = [denominator.bit_length() for denominator in A.denominators]
    _, indices, numerators = rows = A.as_sparse().sparse
    cells = zip(indices, numerators, strict=True)
    unit = Fraction(2) ** (1 + max((v.bit_length() - sizes[j] for j, v in cells), default=0))
    if unit < 1:
        rows = rows._replace(numerators=tuple(value * unit.denominator for value in numerators))
    return Matrix((), rows, tuple(d * unit.numerator for d in A.denominators)).to_numpy(), unit


def rounded_gram(gram: Any) -> tuple["Floats", Any]:
    """Floats with a diagonal from 1/4 to 1, or 0, and the scales that the columns were cut by."""
    import numpy as np

    scales = np.array([1 << (value.bit_length() + 1) // 2 for value in gram.diagonal()], object)
    rows = [quotients(row, scale * scales) for row, scale in zip(gram, scales, strict=True)]
    return np.array(rows), scales
