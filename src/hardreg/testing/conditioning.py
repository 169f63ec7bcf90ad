"""Whether doubles see an instance's ranks as exact arithmetic does."""

from collections.abc import Sequence

import numpy as np

from hardreg.algebra.dense import submatrix
from hardreg.problems import Matrix, Regression, RobustRegression
from hardreg.solvers.enumeration import every_choice

# The least singular value that is not exactly 0, at unit columns: of A's part, and with b beside
# it. The first is larger because the normal equations square it.
LEAST_SINGULAR_VALUE, LEAST_WITH_B = 1e-3, 1e-5

Part = tuple[Sequence[int], Sequence[int]]


def has_full_rank(instance: Regression) -> bool:
    A, (whole, *parts) = instance.A, _parts(instance)
    parts = parts if isinstance(instance, RobustRegression) else [whole]
    return all(submatrix(A, *part).rank() == A.width for part in parts)


def is_well_conditioned(instance: Regression) -> bool:
    """Whether each dependency is exact or is missed by a wide margin, so that doubles see it."""
    width, (whole, *parts) = instance.A.width, _parts(instance)
    rows = zip(instance.A.rows(), instance.b, strict=True)
    augmented = Matrix.from_rows(({**row, width: value} for row, value in rows), width + 1)
    with_b = [(rows, [*columns, width]) for rows, columns in parts]
    return (
        _ranks_are_clear(augmented, [whole], LEAST_SINGULAR_VALUE)
        and _ranks_are_clear(augmented, parts, LEAST_SINGULAR_VALUE)
        and _ranks_are_clear(augmented, with_b, LEAST_WITH_B)
    )


def _parts(instance: Regression) -> list[Part]:
    """All of A, and then the rows and columns that each way to spend the whole budget leaves."""
    whole = range(instance.A.height), range(instance.A.width)
    return [whole, *map(instance.fitted, every_choice(instance))]


def _ranks_are_clear(A: Matrix, parts: Sequence[Part], margin: float) -> bool:
    """Whether each part has as many singular values above the margin as its exact rank."""
    rows, columns = (np.array(side, dtype=int) for side in zip(*parts, strict=True))
    blocks = A.to_numpy()[rows[:, :, None], columns[:, None, :]]
    lengths = np.linalg.norm(blocks, axis=1, keepdims=True)
    clear = np.linalg.svd(blocks / np.where(lengths, lengths, 1), compute_uv=False) > margin
    return all(
        flags.all() or flags.sum() == submatrix(A, *part).rank()
        for part, flags in zip(parts, clear, strict=True)
    )
