"""The two constants that Algorithm 1 needs and its paper lacks. Both look at every support."""

import math
from collections.abc import Iterator

import numpy as np

from hardreg.problems import BadInput, SparseRegression, limits
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.columns import Columns, subsets

MOST_SUPPORTS = 200_000
_UNRESOLVED = 1e-9  # doubles cannot tell a singular value below this from 0 with room to spare
_MARGIN = 1 + 1e-5


def safe_radius(instance: SparseRegression, budget: Budget) -> float:
    """A radius, in units of |b|, that holds both halves of an exact fit if there is one.

    Some fit has an independent support S, so |x| <= |b| / sigma_min(A_S), and a half T of it has
    |A_T x_T| <= sigma_max(A_T) |x|. Columns are scaled to length 1 first. The radius is infinite
    if an independent support is too near to dependence for floating point.
    """
    from flint import fmpz_mat

    columns = Columns.of(instance)
    A, _ = columns.unit()
    k = min(instance.k, fmpz_mat(columns.vectors).rank()) if columns.items else 0
    if k == 0:
        return 1.0
    least = math.inf
    for supports, values in _singular_values(A, k, budget):
        doubtful = values[:, -1] < _UNRESOLVED
        least = values[~doubtful, -1].min(initial=least)
        if any(fmpz_mat([columns.vectors[j] for j in S]).rank() == k for S in supports[doubtful]):
            return math.inf
    greatest = max(values.max() for _, values in _singular_values(A, k - k // 2, budget))
    return float(_MARGIN * greatest / least)


def epsilon_for_distance(instance: SparseRegression, distance: float, budget: Budget) -> float:
    """An epsilon for which |Az - b| <= epsilon |b| puts z within `distance` of the exact fit x.

    This is Corollary 4.3, corrected: z - x has 2k non-zeros, so what counts is the least singular
    value of any 2k columns. The distance leaves out the free columns.
    """
    columns = Columns.of(instance)
    size = min(2 * instance.k, len(instance.items))
    if size == 0 or not any(columns.b):
        return math.inf
    least = 0.0
    if len(columns.items) == len(instance.items) and size <= len(columns.b):
        lengths = columns.lengths()
        A = columns.unit()[0] * lengths
        least = min(values.min() for _, values in _singular_values(A, size, budget))
        least *= least > _UNRESOLVED * lengths.max()
    if not least:
        raise BadInput(
            f"some {size} columns are dependent, or nearly so: a small residual bounds no distance"
        )
    return float(distance * least / _MARGIN)


def _singular_values(A: Floats, size: int, budget: Budget) -> Iterator[tuple[Integers, Floats]]:
    """Batches of supports, each with its falling singular values."""
    limits.limit("supports to take a bound over", math.comb(A.shape[1], size), MOST_SUPPORTS)
    for supports in subsets(A.shape[1], size, 1 + 100_000 // (size * len(A))):
        budget.spend(10 * len(supports))
        yield supports, np.asarray(np.linalg.svdvals(A.T[supports]))
