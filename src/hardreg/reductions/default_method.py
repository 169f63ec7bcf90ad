"""Which solver runs when none is named.

Branch and bound is exact on any data, but it prunes by loss, and so gets no help from an exact fit
until it has found one. Where it could not simply try everything, a solver for exact fits goes
first.
"""

import math
import time
from dataclasses import replace
from typing import Any

from hardreg.algebra.least_squares import SPARSE
from hardreg.problems import Regression, SparseRegression, TooLarge
from hardreg.problems.pca import SparsePCA
from hardreg.reductions.methods import run_method
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.result import Component, Result

DEFAULT = "branch-and-bound"

_FEW_CHOICES = 10**8
_FEW_COLUMNS = 8
_WORK_ON_A_GUESS = 2_000_000


def run_default(
    instance: Regression | SparsePCA, budget: Budget, *, expect_fit: bool, **options: Any
) -> tuple[str, Result | Component]:
    """The solver that had the last word, and its result. `options` are branch and bound's.

    `expect_fit` says that an exact fit is what was asked for, as it is at a stated threshold of 0.
    Without it, one is sought briefly, and only among as many columns as rows, or more.
    """
    if isinstance(instance, Regression):
        too_large = expect_fit and _too_large(instance)
        if too_large or _could_miss_a_fit(instance, expect_fit):
            deadline = time.monotonic() + budget.seconds_left / (1 if too_large else 2)
            share = Budget(deadline, math.inf if expect_fit else _WORK_ON_A_GUESS, budget.report)
            name, found = _exact_fit(instance.replace(threshold=0), share)
            if found.used is not None:
                return name, Result.refit(instance, found.used, found.guarantee)
            if too_large:
                reason = f"{found.guarantee} The instance is too large for branch and bound."
                return name, replace(found, guarantee=reason)
    return DEFAULT, run_method(DEFAULT, instance, budget, **options)


def _too_large(instance: Regression) -> bool:
    from hardreg.solvers.branching import require_size

    try:
        require_size(instance)
    except TooLarge:
        return True
    return False


def _could_miss_a_fit(instance: Regression, expect_fit: bool) -> bool:
    """Independent columns give an exact fit away, and random starts find one among few columns."""
    n, k = len(instance.items), min(instance.k, len(instance.items))
    if math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) < math.log(_FEW_CHOICES):
        return False
    A = instance.A
    if isinstance(instance, SparseRegression):
        return A.width >= A.height or (expect_fit and A.density < SPARSE)
    return expect_fit and A.width > _FEW_COLUMNS


def _exact_fit(instance: Regression, budget: Budget) -> tuple[str, Result]:
    """The refuter feeds on the zeros of a reduction's target, and projection on generic columns."""
    from hardreg.solvers.refuting.refuter import refute

    name = "refuter" if instance.A.density < SPARSE else "projection"
    try:
        if name == "projection":
            return name, run_method(name, instance, budget)
        x = refute(instance, budget).witness
    except (GaveUp, TooLarge) as error:
        return name, Result.nothing(instance, f"No exact fit was found: {error}.")
    if x is None:
        return name, Result.nothing(
            instance, "No exact fit was found. `certify` writes the proof that there is none."
        )
    return name, Result(instance, tuple(x), 0, "The fit is exact.")
