"""Which solver runs when none is named.

Branch and bound is exact on any data, but it prunes by loss, and so gets no help from an exact fit
until it has found one. Where it could not simply try everything, a solver for exact fits goes
first.
"""

import math
import time
from typing import Any

from hardreg.algebra.least_squares import SPARSE
from hardreg.problems import Regression, SparseRegression, TooLarge
from hardreg.problems.pca import SparsePCA
from hardreg.reductions.methods import run_method
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.result import Component, Result

DEFAULT = "branch-and-bound"

_FEW_CHOICES = 10**8
_WORK_ON_A_GUESS = 2_000_000


def run_default(
    instance: Regression | SparsePCA, budget: Budget, *, expect_fit: bool, **options: Any
) -> tuple[str, Result | Component]:
    """The solver that had the last word, and its result. `options` are branch and bound's.

    `expect_fit` says that an exact fit is what was asked for, as it is at a stated threshold of 0.
    Without it, one is sought briefly, and only among more columns than rows.
    """
    if isinstance(instance, Regression) and _log_choices(instance) > math.log(_FEW_CHOICES):
        wide = isinstance(instance, SparseRegression) and instance.A.width > instance.A.height
        if expect_fit or wide:
            halfway = time.monotonic() + budget.seconds_left / 2
            share = Budget(halfway, math.inf if expect_fit else _WORK_ON_A_GUESS, budget.report)
            name, found = _exact_fit(instance.replace(threshold=0), share)
            if found and found.used is not None:
                return name, Result.refit(instance, found.used, found.guarantee)
    return DEFAULT, run_method(DEFAULT, instance, budget, **options)


def _log_choices(instance: Regression) -> float:
    n, k = len(instance.items), min(instance.k, len(instance.items))
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _exact_fit(instance: Regression, budget: Budget) -> tuple[str, Result | None]:
    """The refuter feeds on the zeros of a reduction's target, and projection on generic columns."""
    from hardreg.solvers.refuter import refute

    try:
        if instance.A.density >= SPARSE:
            return "projection", run_method("projection", instance, budget)
        x = refute(instance, budget).witness
    except (GaveUp, TooLarge):
        x = None
    return "refuter", None if x is None else Result(instance, tuple(x), 0, "The fit is exact.")
