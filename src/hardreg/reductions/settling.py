"""Deciding one instance at both of its budgets, by whichever solver suits it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from hardreg.algebra.least_squares import SPARSE
from hardreg.kernel import Side
from hardreg.kernel.evidence import Answer
from hardreg.problems import GaveUp, Max3Lin, Problem, Regression, RobustRegression, TooLarge
from hardreg.reductions.default_method import run_default
from hardreg.reductions.methods import run_method
from hardreg.solvers.budget import Budget
from hardreg.solvers.deciders import decide
from hardreg.solvers.result import Result

_FIRST_TRY = 500_000


def settle(problem: Problem[Any], budget: Budget) -> tuple[Answer, Side]:
    """The answer, with the evidence for it. Raises GaveUp when the budget runs out."""
    at_k = _decide(problem, budget)
    if at_k.witness is not None:
        return "yes", at_k
    at_relaxed = _decide(problem.relaxed, budget) if problem.has_gap else at_k
    if at_relaxed.witness is None:
        return "no", at_relaxed
    return "between", Side(at_relaxed.witness, at_k.refutation)


def unless_interrupted(result: Result) -> Result:
    """Branch and bound answers Ctrl-C with its best so far, which is no reason to go on."""
    if result.stopped == "interrupt":
        raise KeyboardInterrupt
    return result


def _decide(problem: Problem[Any], budget: Budget) -> Side:
    """The refuter is complete, but slow to find a planted fit and on dense data."""
    linear = problem.as_regression() if isinstance(problem, Max3Lin) else problem
    if not isinstance(linear, Regression):
        return decide(problem, budget)
    with suppress(GaveUp):
        return decide(linear, budget.with_work(_FIRST_TRY))
    budget.spend()
    instance = linear.replace(k=linear.k)
    with suppress(TooLarge):
        for found in map(unless_interrupted, _attempts(instance, budget)):
            if found.answer == "yes":
                return Side(found.x)
            if found.optimal and found.loss is not None:
                from hardreg.solvers.optimum import refute_below

                # The further below the optimum, the shorter the proof.
                above = instance.threshold + Fraction(found.loss - instance.threshold, 1000)
                with suppress(GaveUp):
                    return Side(None, refute_below(instance.replace(threshold=above), budget))
    return decide(instance, budget)


def _attempts(instance: Regression, budget: Budget) -> Iterator[Any]:
    exact_fit = instance.threshold == 0
    if exact_fit and isinstance(instance, RobustRegression):
        yield run_method("least-deviations", instance, budget)
    if instance.A.density >= SPARSE:
        yield run_default(instance, budget, expect_fit=exact_fit, threads=1)[1]
