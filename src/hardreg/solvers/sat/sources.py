"""Deciding a cover, clique or formula by SAT, with a witness for YES and a refutation for NO."""

from collections.abc import Sequence
from typing import Any

from hardreg.kernel import ClausalRefutation, Side
from hardreg.kernel.clausal import premises
from hardreg.kernel.sources import other_than
from hardreg.problems import CNF, Clique, ExactCover, Problem
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.cliques import decide_clique
from hardreg.solvers.sat.proving import model_or_proof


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
