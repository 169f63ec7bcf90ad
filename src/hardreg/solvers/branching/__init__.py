"""Branch and bound for best subsets, least trimmed squares and sparse PCA."""

import os

from hardreg.problems import Regression, RobustRegression, SparseRegression, limits
from hardreg.problems.data_rows import ridge_rows
from hardreg.problems.exact import whole_number
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.branching.pca import PCATree
from hardreg.solvers.branching.robust import RobustTree
from hardreg.solvers.branching.sparse import SparseTree
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Component, Result
from hardreg.solvers.tables.table import IntegerTable

_MOST_COLUMNS = {"sparse": 2_000, "pca": 2_000, "robust": 200}


def solve(
    instance: Regression | SparsePCA,
    budget: Budget,
    table: IntegerTable | None = None,
    *,
    threads: int | None = None,
) -> Result | Component:
    """The optimum, on any data, in time exponential in k at worst. The threshold plays no part.

    Floats only rule choices out, with a margin that covers their rounding, and the regressions
    compare the rest exactly. When the budget runs out, or at Ctrl-C, it returns the best choice
    so far and a bound. It uses every core unless `threads` is given. On one thread, even the
    choice among tied optima is the same on every run. Searches of the same rows may share a table.
    """
    threads = _cores() if threads is None else whole_number("threads", threads, least=1)
    require_size(instance)
    if isinstance(instance, SparsePCA):
        return PCATree(instance, budget).solve(threads)
    if isinstance(instance, SparseRegression):
        return SparseTree(instance, budget, table).solve(threads)
    return RobustTree(RobustRegression.admit(instance), budget, table).solve(threads)


def require_size(instance: Regression | SparsePCA) -> None:
    """Refuse an instance whose dense, exact Gram matrix would be too much."""
    intercept = isinstance(instance, SparseRegression) and bool(instance.free)
    ridged = len(ridge_rows(instance)) if isinstance(instance, Regression) else 0
    require_shape(instance.kind, instance.A.height - ridged, instance.A.width, intercept)


def require_shape(kind: str, height: int, width: int, intercept: bool = False) -> None:
    limits.limit("columns for branch and bound", width - intercept, _MOST_COLUMNS[kind])
    limits.limit("cells for branch and bound", height * width, limits.ENTRIES)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
