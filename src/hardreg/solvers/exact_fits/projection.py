"""Exact sparse fits by random projections, after information-set decoding."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, comb

import numpy as np
from scipy.linalg import qr

from hardreg.problems import SparseRegression
from hardreg.problems.exact import whole_number
from hardreg.problems.options import real_number
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.columns import Columns
from hardreg.solvers.exact_fits.tableau import walk
from hardreg.solvers.result import Result

# Rounding builds up in the tableau, so it is computed afresh after this many steps.
_FRESH_STEPS = 1000
_CELLS_PER_SLICE = 10**8
_LEAST_STEPS = Fraction(100)  # the estimate is for generic columns, and too hopeful for 0/1 ones
# A relative loss this small is what `b = A @ x` leaves in doubles, so no better fit is sought.
_ROUNDING = Fraction(1, 10**26)


def projection(
    instance: SparseRegression,
    budget: Budget,
    *,
    effort: float = 30.0,
    max_steps: int = 10_000_000,
    tolerance: float = 1e-9,
    seed: int = 0,
) -> Result:
    """Look for an x with Ax = b and at most k non-zeros.

    Method. With A of rank r, choose r - 3 columns and project them and b out. A plane is left. If
    all but two columns of a solution were chosen, those two are parallel there, and hashing the
    directions finds them. One pivot then swaps a chosen column for another, which costs a factor
    of r less than choosing afresh.

    Guarantee. None beforehand: it is a random search in floating point, where anything below
    `tolerance` is 0. What it finds is refitted exactly.

    Cost. O(rd) a step. It gives up after `effort` times the steps that a solution among generic
    columns should take, which is about (d/r)^(k-2), or after `max_steps`.
    """
    effort, tolerance = real_number("effort", effort), real_number("tolerance", tolerance, below=1)
    max_steps = whole_number("max_steps", max_steps, least=1)
    rng = np.random.default_rng(whole_number("seed", seed))
    columns = Columns.of(instance)
    if not any(columns.b):
        return Result.refit(instance, (), "The fit is exact.")
    rounding = _ROUNDING * sum(value * value for value in instance.b)
    best = Result.nothing(instance, "No exact fit was found. The search is random, and may miss.")
    for support in _supports(columns, instance.k, effort, max_steps, tolerance, rng, budget):
        found = Result.refit(instance, columns.named(support), "The fit is exact up to rounding.")
        assert found.loss is not None
        if found.loss == 0:
            return replace(found, guarantee="The fit is exact.")
        if found.loss <= max(instance.threshold, rounding):
            return found
        if best.loss is None or found.loss < best.loss:
            best = replace(found, guarantee="The fit is within the tolerance, but is not exact.")
    return best


def expected_steps(rank: int, d: int, k: int) -> Fraction:
    """Roughly the steps before r - 3 of d generic columns hold all but two of k given ones."""
    chosen, k = max(0, rank - 3), min(k, d)
    lucky = sum(
        comb(k, inside) * comb(d - k, chosen - inside)
        for inside in range(max(0, k - 2), min(k, chosen) + 1)
    )
    # Successive choices overlap: one that works lasts for about r/k steps.
    return Fraction(comb(d, chosen) * rank, max(1, lucky) * max(1, k))


def _supports(
    columns: Columns,
    k: int,
    effort: float,
    max_steps: int,
    tolerance: float,
    rng: np.random.Generator,
    budget: Budget,
) -> Iterator[Integers]:
    """Distinct sets of at most k columns that seem to fit b."""
    if k == 0 or not columns.items:
        return
    matrix = _balanced(np.column_stack(columns.unit()))
    basis = _basis_with_last(matrix, tolerance)
    rank, d = len(basis), len(columns.items)
    k = min(k, rank)
    steps = min(max_steps, ceil(Fraction(effort) * max(_LEAST_STEPS, expected_steps(rank, d, k))))
    budget.spend()
    matrix = np.linalg.qr(matrix[:, basis])[0].T @ matrix
    budget.spend()
    tableau = np.linalg.solve(matrix[:, basis], matrix)
    if np.abs(tableau[0, :-1]).max() <= tolerance:
        return  # no column has any part in b
    seen: set[bytes] = set()
    while steps > 0:
        draws = rng.random((min(steps, _FRESH_STEPS, 1 + _CELLS_PER_SLICE // matrix.size), 4))
        used = np.zeros(d + 1, np.bool_)
        taken = walk(tableau, basis, draws, k, tolerance, used)
        steps -= taken
        budget.spend(taken * matrix.size / 3000)
        if used.any() and used.tobytes() not in seen:
            seen.add(used.tobytes())
            yield np.flatnonzero(used)
        if np.linalg.cond(matrix[:, basis]) * tolerance > 1:
            basis = _basis_with_last(matrix, 0)[:rank]  # the walk took a rounding error for a pivot
        tableau = np.linalg.solve(matrix[:, basis], matrix)


def _balanced(matrix: Floats) -> Floats:
    """Rows, then columns, scaled to a like size. That changes no support of an exact fit."""
    largest = np.abs(matrix).max(axis=1)
    matrix = matrix[largest > 0] / largest[largest > 0, None]
    balanced: Floats = matrix / np.linalg.norm(matrix, axis=0)
    return balanced


def _basis_with_last(matrix: Floats, tolerance: float) -> Integers:
    """The indices of a well-conditioned basis of the columns. It starts with the last column."""
    favoured = matrix.copy()
    favoured[:, -1] *= 2 * np.linalg.norm(matrix, axis=0).max() / np.linalg.norm(matrix[:, -1])
    triangle, order = qr(favoured, mode="r", pivoting=True)
    return np.array(order[: np.count_nonzero(np.abs(triangle.diagonal()) > tolerance)], np.int64)
