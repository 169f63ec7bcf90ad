"""Whether floating point can be expected to get an instance right.

A solver in doubles cannot tell a nearly dependent set of columns from a dependent one, nor a
tiny residual from none. So the kit draws neither: on every way to spend the budget, each
dependency is exact, or is missed by a wide margin.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from hardreg.algebra.dense import submatrix
from hardreg.problems import Matrix, Regression

# The least singular value that is not exactly 0, at unit columns: of A's part, and with b beside
# it. The first is larger because the normal equations square it.
LEAST_SINGULAR_VALUE, LEAST_WITH_B = 1e-3, 1e-5

Part = tuple[Sequence[int], Sequence[int]]


def is_well_conditioned(instance: Regression) -> bool:
    width = instance.A.width
    rows = zip(instance.A.rows(), instance.b, strict=True)
    augmented = Matrix.from_rows(({**row, width: value} for row, value in rows), width + 1)
    parts = list(fitted_parts(instance))
    with_b = [(rows, [*columns, width]) for rows, columns in parts]
    return (
        _ranks_are_clear(augmented, [whole(instance.A)], LEAST_SINGULAR_VALUE)
        and _ranks_are_clear(augmented, parts, LEAST_SINGULAR_VALUE)
        and _ranks_are_clear(augmented, with_b, LEAST_WITH_B)
    )


def is_exact_in_doubles(instance: Regression) -> bool:
    try:
        return all(float(value) == value for value in (*instance.A.values(), *instance.b))
    except OverflowError:
        return False


def whole_budget_choices(instance: Regression) -> Iterator[tuple[int, ...]]:
    return combinations(instance.items, min(instance.k, len(instance.items)))


def fitted_parts(instance: Regression) -> Iterator[Part]:
    """The rows and columns of each least-squares problem that spends the whole budget."""
    return map(instance.fitted, whole_budget_choices(instance))


def whole(A: Matrix) -> Part:
    return range(A.height), range(A.width)


def rank(A: Matrix, part: Part) -> int:
    return int(submatrix(A, *part).rank())


def _ranks_are_clear(A: Matrix, parts: Sequence[Part], margin: float) -> bool:
    """Whether each part has as many singular values above the margin as its exact rank."""
    rows, columns = (np.array(side, dtype=int) for side in zip(*parts, strict=True))
    blocks = A.to_numpy()[rows[:, :, None], columns[:, None, :]]
    lengths = np.linalg.norm(blocks, axis=1, keepdims=True)
    clear = np.linalg.svd(blocks / np.where(lengths, lengths, 1), compute_uv=False) > margin
    return all(
        flags.all() or flags.sum() == rank(A, part)
        for part, flags in zip(parts, clear, strict=True)
    )
