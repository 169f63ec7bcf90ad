"""Deciding an instance without the rule, by finding several different solutions of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from hardreg.generators.samples import offered
from hardreg.problems import (
    CNF,
    Clique,
    Disagreement,
    ExactCover,
    Max3Lin,
    Problem,
    RobustRegression,
    SparseRegression,
)
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.enumeration import solutions
from hardreg.verifiers.solutions import by_sat, by_z3, pca, regression
from hardreg.verifiers.wording import described, shown

_OURS: dict[type, object] = {
    CNF: by_sat.assignments,
    ExactCover: by_sat.covers,
    Clique: by_sat.cliques,
    Max3Lin: regression.fits,
    RobustRegression: regression.fits,
    SparseRegression: regression.fits,
    SparsePCA: pca.directions,
}


def some_solutions(instance: Problem[Any], most: int, budget: Budget, random: Random) -> list[Any]:
    """Up to `most`, each confirmed by `violation`. The list is empty only for a NO.

    Raises GaveUp if the budget runs out before the first.
    """
    solver = solver_of(instance)
    found: list[Any] = []
    try:
        # Candidates come in an order that favours some, so all are listed before any is picked.
        found.extend(
            islice(solver(budget, random), most) if solver else solutions(instance, budget)
        )
    except NotImplementedError as error:
        raise GaveUp(str(error)) from None
    except GaveUp:
        if not found:
            raise
    if len(found) > most:
        found = [found[0], *random.sample(found[1:], most - 1)]
    for solution in found:
        if fault := instance.violation(solution):
            raise _at_odds(instance, f"its solver gives {shown(solution)}, but {fault}")
    return found


def confirm_no(instance: Problem[Any], budget: Budget) -> None:
    """Hold a solver's NO against the candidates, as far as the budget goes."""
    if solver_of(instance):
        with suppress(GaveUp, NotImplementedError):
            for candidate in instance.candidates():
                budget.spend(10)
                if instance.is_solution(candidate):
                    raise overlooked(instance, candidate)


def overlooked(instance: Problem[Any], solution: Any) -> Disagreement:
    """A rule is not to blame where a problem's solver or candidates miss a solution."""
    return _at_odds(instance, f"no solution was found, but {shown(solution)} is one")


def _at_odds(instance: Problem[Any], detail: str) -> Disagreement:
    return Disagreement(f"the problem contradicts itself on {described(instance)}: {detail}")


def solver_of(owner: Any) -> Callable[[Budget, Random], Iterator[Any]] | None:
    """A subclass with another `violation` asks another question, so it inherits no solver."""
    if constraints := offered(owner, "z3_constraints", not_past="violation"):
        return partial(by_z3.models, constraints)
    return offered(owner, "find_solutions", _OURS, not_past="violation")
