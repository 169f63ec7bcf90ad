"""Whether a stable method in doubles sees an instance as exact arithmetic does.

An instance may have one kind of trouble: exact dependencies and near ties; or nearly dependent
columns; or a loss that is minute beside b. All singular values here are at unit columns.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from hardreg.algebra.dense import submatrix
from hardreg.problems import Matrix, Regression, RobustRegression
from hardreg.solvers.arrays import Floats
from hardreg.solvers.enumeration import every_choice
from hardreg.solvers.result import Result

WELL_CONDITIONED, _WITH_B = 1e-3, 1e-5  # beside exact dependencies; with b as a further column
# Least singular values, each with the share of |b|^2 that it needs between two losses. At the
# first, the normal equations lose 1e-8 of it.
LEAST_SINGULAR_VALUE, _WIDE_GAP = 1e-6, Fraction(1, 10**4)
_STURDY, _VISIBLE_GAP = 1e-2, Fraction(1, 10**21)
_CLEAR_LEAD = Fraction(101, 100)  # of the second-best loss over the best

Part = tuple[Sequence[int], Sequence[int]]


def has_full_rank(instance: Regression) -> bool:
    A, (whole, *parts) = instance.A, _parts(instance)
    parts = parts if isinstance(instance, RobustRegression) else [whole]
    return all(submatrix(A, *part).rank() == A.width for part in parts)


def is_well_conditioned(instance: Regression, least: float = WELL_CONDITIONED) -> bool:
    """Whether each dependency is exact or is missed by a wide margin, so that doubles see it."""
    width, (whole, *parts) = instance.A.width, _parts(instance)
    rows = zip(instance.A.rows(), instance.b, strict=True)
    augmented = Matrix.from_rows(({**row, width: value} for row, value in rows), width + 1)
    with_b = [(rows, [*columns, width]) for rows, columns in parts]
    return (
        _ranks_are_clear(augmented, [whole], least)
        and _ranks_are_clear(augmented, parts, least)
        and _ranks_are_clear(augmented, with_b, _WITH_B)
    )


def is_nearly_dependent(instance: Regression) -> bool:
    whole = range(instance.A.height), range(instance.A.width)
    return not _ranks_are_clear(instance.A, [whole], WELL_CONDITIONED)


def is_fair(instance: Regression, least: float, *, is_level: bool, well_scaled: bool) -> bool:
    """`is_level` says that the columns have like units. If they had not and were nearly dependent
    too, even an SVD of them would lose the rank."""
    if is_well_conditioned(instance, max(least, WELL_CONDITIONED)):
        return True
    A, (whole, *parts) = instance.A, _parts(instance)
    smallest = min(_singular_values(A, each).min(initial=1) for each in ([whole], parts))
    if smallest <= least or (smallest <= WELL_CONDITIONED and not is_level):
        return False
    losses = sorted({Result.refit(instance, used, "").loss or 0 for used in every_choice(instance)})
    share = _VISIBLE_GAP if smallest > _STURDY and not well_scaled else _WIDE_GAP
    gap = share * sum(value * value for value in instance.b)
    steps = pairwise(sorted({0, *losses[:2]}))
    return all(higher > max(lower + gap, lower * _CLEAR_LEAD) for lower, higher in steps)


def _parts(instance: Regression) -> list[Part]:
    """All of A, and then the rows and columns that each way to spend the whole budget leaves."""
    whole = range(instance.A.height), range(instance.A.width)
    return [whole, *map(instance.fitted, every_choice(instance))]


def _ranks_are_clear(A: Matrix, parts: Sequence[Part], margin: float) -> bool:
    """Whether each part has as many singular values above the margin as its exact rank."""
    clear = _singular_values(A, parts) > margin
    return all(
        flags.all() or flags.sum() == submatrix(A, *part).rank()
        for part, flags in zip(parts, clear, strict=True)
    )


def _singular_values(A: Matrix, parts: Sequence[Part]) -> Floats:
    """A row for each part, at unit columns."""
    rows, columns = (np.array(side, dtype=int) for side in zip(*parts, strict=True))
    blocks = A.to_numpy()[rows[:, :, None], columns[:, None, :]]
    lengths = np.linalg.norm(blocks, axis=1, keepdims=True)
    return np.linalg.svd(blocks / np.where(lengths, lengths, 1), compute_uv=False)
