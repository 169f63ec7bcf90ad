"""Deciding any of our problems, with a witness for YES and a refutation for NO."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hardreg.kernel import ClausalRefutation, Side
from hardreg.kernel.refutation import other_than, premises
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, Problem, Regression
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.enumeration import covers
from hardreg.solvers.refuting.refuter import refute
from hardreg.solvers.sat.cadical import SatSolver
from hardreg.solvers.sat.cliques import decide_clique, find_clique
from hardreg.solvers.sat.obstruction import find_obstruction
from hardreg.solvers.sat.proving import model_or_proof

_QUICK_SAT = 100_000
_QUICK_BACKTRACKING = 300_000


def can_decide(problem: Problem[Any]) -> bool:
    return isinstance(problem, ExactCover | Clique | CNF | Max3Lin | Regression)


def decide(problem: Problem[Any], budget: Budget) -> Side:
    """Decide at the budget k, whatever the relaxed one. Raises GaveUp when out of time or work."""
    if isinstance(problem, Max3Lin):
        problem = problem.as_regression()
    if isinstance(problem, Regression):
        return refute(problem, budget)
    if isinstance(problem, ExactCover):
        return _decide_cover(problem, budget)
    return by_sat(problem, budget)


def is_solvable_by_sat(problem: ExactCover | Clique | CNF, budget: Budget) -> bool:
    """The SAT solver's bare word, for a cross-check."""
    if isinstance(problem, Clique):
        return find_clique(problem, budget)[0] is not None
    with SatSolver(premises(problem, ClausalRefutation())[0].clauses) as solver:
        return solver.solve(budget) is not None


def by_sat(problem: Problem[Any], budget: Budget, besides: Sequence[int] | None = None) -> Side:
    """Decide a cover, clique or formula. A refutation `besides` a solution proves it unique."""
    if isinstance(problem, Clique):
        return decide_clique(problem, budget, besides)
    formula, _ = premises(problem, ClausalRefutation())
    if besides is not None:
        formula.add(other_than(problem, besides))
    found = model_or_proof(formula.clauses, budget)
    if isinstance(found, list):
        return Side(refutation=ClausalRefutation(proof=tuple(found)))
    if isinstance(problem, CNF):
        return Side(tuple(v if v in found else -v for v in range(1, problem.variables + 1)))
    sets = ExactCover.admit(problem).members
    return Side(tuple(j for j, members in enumerate(sets) if members and j + 1 in found))


def _decide_cover(cover: ExactCover, budget: Budget) -> Side:
    """SAT is slow to find a tiling, and can take forever where there is an obstruction."""
    quick = None
    with suppress(GaveUp):
        quick = by_sat(cover, budget.with_work(_QUICK_SAT))
    if quick is None:
        with suppress(GaveUp):
            for found in covers(cover, budget.with_work(_QUICK_BACKTRACKING)):
                return Side(found)
    if (quick is None or quick.refutation) and (obstruction := find_obstruction(cover, budget)):
        return Side(refutation=obstruction)
    return quick or by_sat(cover, budget)
