"""Which method runs when. `allowances.py` says for how long."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from hardreg.deciding import allowances
from hardreg.deciding.methods import run_method
from hardreg.deciding.restarts import in_turns
from hardreg.formats.saving import stored_bytes
from hardreg.kernel import CaseTree, ClausalRefutation, Refutation, Side
from hardreg.kernel.evidence import Decision
from hardreg.problems import (
    CNF,
    Clique,
    Exact,
    ExactCover,
    GaveUp,
    Max3Lin,
    Problem,
    Regression,
    RobustRegression,
    SparseRegression,
    TooLarge,
    Vector,
)
from hardreg.problems.matrix import SPARSE
from hardreg.problems.pca import SparsePCA
from hardreg.problems.ridge import has_ridge
from hardreg.runtime.signals import holding_signals
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import choices, covers, solutions
from hardreg.solvers.result import Component, Result, Stop

T = TypeVar("T")

DEFAULT = "branch-and-bound"


def can_decide(problem: Problem[Any]) -> bool:
    return isinstance(problem, ExactCover | Clique | CNF | Max3Lin | Regression)


def decide_with_gap(problem: Problem[Any], budget: Budget) -> tuple[Decision, Side]:
    """The answer, with the evidence for it. Raises GaveUp when the budget runs out."""
    at_k = _decide_by_any_means(problem, budget)
    if at_k.witness is not None:
        return "yes", at_k
    at_relaxed = _decide_by_any_means(problem.relaxed, budget) if problem.has_gap else at_k
    if at_relaxed.witness is None:
        return "no", at_relaxed
    return "between", Side(at_relaxed.witness, at_k.refutation)


@holding_signals()
def decide(problem: Problem[Any], budget: Budget) -> Side:
    """Decide at the budget k, by methods that count their work. Raises GaveUp when it runs out."""
    from hardreg.solvers.refuting.refuter import refute
    from hardreg.solvers.sat.sources import by_sat

    if isinstance(problem, Max3Lin):
        problem = problem.as_regression()
    if isinstance(problem, Regression):
        found = refute(problem, budget)
        return Side(
            found.witness, found.refutation and _smaller_proof(problem, found.refutation, budget)
        )
    if isinstance(problem, ExactCover):
        return _decide_cover(problem, budget)
    return by_sat(problem, budget)


def _decide_cover(cover: ExactCover, budget: Budget) -> Side:
    """SAT is slow to find a tiling, and can take forever where there is an obstruction."""
    from hardreg.solvers.sat.obstruction import find_obstruction
    from hardreg.solvers.sat.sources import by_sat

    quick = None
    with suppress(GaveUp):
        quick = by_sat(cover, budget.with_work(allowances.QUICK_SAT))
    if quick is None:
        with suppress(GaveUp):
            for found in covers(cover, budget.with_work(allowances.QUICK_BACKTRACKING)):
                return Side(found)
    if (quick is None or quick.refutation) and (obstruction := find_obstruction(cover, budget)):
        return Side(refutation=obstruction)
    return quick or by_sat(cover, budget)


def _decide_by_any_means(problem: Problem[Any], budget: Budget) -> Side:
    """The refuter is complete, but slow to find a planted fit and on dense data."""
    linear = problem.as_regression() if isinstance(problem, Max3Lin) else problem
    if not isinstance(linear, Regression):
        return decide(problem, budget)
    with suppress(GaveUp):
        return decide(linear, budget.with_work(allowances.QUICK_REFUTER))
    budget.spend()
    instance = linear.replace(k=linear.k)
    with suppress(TooLarge):
        for found in map(unless_interrupted, _searches(instance, budget)):
            if found.answer == "yes":
                return Side(found.x)
            if found.optimal:
                with suppress(GaveUp):
                    return Side(None, _above_threshold(found, budget))
    return decide(instance, budget)


def _searches(instance: Regression, budget: Budget) -> Iterator[Any]:
    exact_fit = instance.threshold == 0
    if exact_fit and isinstance(instance, RobustRegression):
        yield run_method("least-deviations", instance, budget)
    if instance.A.density >= SPARSE or has_ridge(instance):
        yield optimise(instance, budget, expect_fit=exact_fit, threads=1)[1]


def unless_interrupted(result: Result) -> Result:
    """Branch and bound answers Ctrl-C with its best so far, which is no reason to go on."""
    if result.stopped == "interrupt":
        raise KeyboardInterrupt
    return result


def optimise(
    instance: Regression | SparsePCA, budget: Budget, *shared: Any, expect_fit: bool, **options: Any
) -> tuple[str, Result | Component]:
    """The method that had the last word, and its result. The rest is for branch and bound.

    Branch and bound is exact on any data, but it prunes by loss, and so gets no help from an exact
    fit until it has found one. Where it could miss one, a method for exact fits goes first.
    `expect_fit` says that one is what was asked for, as it is at a stated threshold of 0. Without
    it, one is sought briefly, and only among as many columns as rows, or more.
    """
    if isinstance(instance, Regression) and not has_ridge(instance):
        too_large = expect_fit and _too_large(instance)
        if too_large or _could_miss_a_fit(instance, expect_fit):
            deadline = time.monotonic() + budget.seconds_left / (1 if too_large else 2)
            work = math.inf if expect_fit else allowances.UNEXPECTED_FIT
            name, found = _exact_fit(instance, Budget(deadline, work, budget.report))
            if found.used is not None:
                return name, Result.refit(instance, found.used, found.guarantee)
            if too_large:
                reason = f"{found.guarantee} The instance is too large for branch and bound."
                return name, replace(found, guarantee=reason)
    return search(instance, budget, *shared, **options)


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
    log_choices = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    if log_choices < math.log(allowances.FEW_CHOICES):
        return False
    A = instance.A
    if isinstance(instance, SparseRegression):
        return A.width >= A.height or (expect_fit and A.density < SPARSE)
    return expect_fit and A.width > allowances.FEW_COLUMNS


def _exact_fit(instance: Regression, budget: Budget) -> tuple[str, Result]:
    """The refuter feeds on the zeros of a reduction's target, and projection on generic columns."""
    name = "refuter" if instance.A.density < SPARSE else "projection"
    try:
        return name, run_method(name, instance.replace(threshold=0), budget)
    except TooLarge as error:
        return name, Result.nothing(instance, f"No exact fit was found: {error}.")


def search(
    instance: Regression | SparsePCA, budget: Budget, *shared: Any, **options: Any
) -> tuple[str, Any]:
    """Branch and bound. Under a ridge, the search by the ridge bound takes turns with it."""
    if isinstance(instance, SparsePCA) or not has_ridge(instance):
        return DEFAULT, run_method(DEFAULT, instance, budget, *shared, **options)
    cut_short: list[tuple[str, Result]] = []

    def run(name: str, turn: Budget) -> tuple[str, Result]:
        if name == DEFAULT:
            found = run_method(name, instance, turn, *shared, **options)
        else:
            found = run_method(name, instance, turn)
        if not found.stopped:
            return name, found
        cut_short.append((name, found))
        unless_interrupted(found)
        raise GaveUp(found.guarantee)

    try:
        return _ridge_or_not(instance, partial(run, "ridge-bound"), partial(run, DEFAULT), budget)
    except (GaveUp, KeyboardInterrupt) as stop:
        if not cut_short:
            raise
        name, best = min(cut_short, key=lambda pair: (pair[1].loss is None, pair[1].loss or 0))
        bound = max(found.lower_bound for _, found in cut_short)
        stopped: Stop = "limit" if isinstance(stop, GaveUp) else "interrupt"
        return name, replace(best, lower_bound=bound, stopped=stopped)


@holding_signals()
def prove_floor(found: Result, floor: Exact, budget: Budget) -> ClausalRefutation | CaseTree:
    """Refute every loss below the floor, which a finished search has shown to be out of reach."""
    from hardreg.solvers.cases.proving import by_least_squares, by_ridge
    from hardreg.solvers.refuting.refuter import refute

    instance, plain = found.instance, partial(by_least_squares, found, floor)
    try:
        if has_ridge(instance):
            return _ridge_or_not(instance, partial(by_ridge, found, floor), plain, budget)
        return plain(budget)
    except TooLarge as error:
        reason = f"a certificate would be too large ({error})"
    if instance.A.density < SPARSE:  # there may be short clauses, which the refuter can count
        quick = budget.with_work(min(budget.work, allowances.COUNTING_REFUTER))
        with suppress(GaveUp):
            counted = refute(instance.replace(threshold=floor), quick, below=True).refutation
            if isinstance(counted, ClausalRefutation):
                return counted
    budget.spend()
    raise GaveUp(reason)


def _ridge_or_not(
    instance: Regression,
    by_ridge: Callable[[Budget], T],
    plain: Callable[[Budget], T],
    budget: Budget,
) -> T:
    is_narrow = len(instance.items) <= allowances.FEW_RIDGED_COLUMNS
    # Least squares makes a Gram matrix afresh for each of its turns.
    work = allowances.FIRST_TURN + instance.A.entries * instance.A.width / 100
    return in_turns((plain, by_ridge) if is_narrow else (by_ridge, plain), work, budget)


def _above_threshold(found: Result, budget: Budget) -> Refutation:
    """The further below the optimum, the shorter the proof."""
    threshold = found.instance.threshold
    return prove_floor(found, threshold + Fraction((found.loss or 0) - threshold, 1000), budget)


def _smaller_proof(instance: Regression, refutation: Refutation, budget: Budget) -> Refutation:
    """At a positive threshold, a tree of cases is often far smaller than the refuter's clauses."""
    if instance.threshold == 0 or stored_bytes(refutation) <= allowances.SMALL_PROOF_BYTES:
        return refutation
    quick = budget.with_work(allowances.SMALLER_PROOF)
    with suppress(GaveUp, TooLarge):
        if unless_interrupted(found := search(instance, quick, threads=1)[1]).optimal:
            return min(refutation, _above_threshold(found, quick), key=stored_bytes)
    return refutation


def second_opinion(instance: Problem[Any], budget: Budget) -> tuple[str, Vector | None] | None:
    """An independent judge of a small regression instance, and the solution that it finds."""
    if (
        not isinstance(instance, Regression)
        or len(instance.items) > allowances.SECOND_OPINION_ITEMS
        or instance.A.entries > allowances.SECOND_OPINION_ENTRIES
    ):
        return None
    quick = budget.with_work(allowances.SECOND_OPINION)
    with suppress(GaveUp):
        if instance.threshold == 0:
            from hardreg.solvers.smt import exact_fits

            return "SMT (Z3)", next(exact_fits(instance, quick), None)
        if choices(instance) <= allowances.SECOND_OPINION_CHOICES:
            return "exact enumeration", next(solutions(instance, quick), None)
    return None
