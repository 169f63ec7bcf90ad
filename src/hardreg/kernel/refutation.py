"""The check of a refutation, for any problem that the kernel knows."""

from collections.abc import Sequence
from typing import Any

from hardreg.kernel.conditions import require
from hardreg.kernel.duals import demand, excludes, usage_formula
from hardreg.kernel.evidence import ClausalRefutation, Obstruction, Refutation
from hardreg.kernel.formula import Formula, variables
from hardreg.kernel.proof import check_proof
from hardreg.kernel.sources import check_obstruction, clique_formula, cnf_formula, cover_formula
from hardreg.problems import CNF, Clique, Exact, ExactCover, Max3Lin, Problem, Regression, limits


def check_refutation(
    problem: Problem[Any], refutation: Refutation, *, below: bool = False
) -> Exact | None:
    """Confirm that the problem has no solution or, with `below`, none under its threshold.

    For regression, return the loss that every x within the budget is shown to reach.
    """
    if isinstance(refutation, Obstruction):
        require(isinstance(problem, ExactCover), "obstruction-cover", "only a cover has labels")
        check_obstruction(ExactCover.admit(problem), refutation)
        return None
    formula, floor = premises(problem, refutation, below=below)
    check_proof(formula.clauses, refutation.proof)
    return floor


def check_uniqueness(
    problem: Problem[Any], solution: Sequence[int], refutation: ClausalRefutation
) -> None:
    """Confirm that a cover, clique or formula has no solution but this one."""
    formula, _ = premises(problem, refutation)
    formula.add(other_than(problem, solution))
    check_proof(formula.clauses, refutation.proof)


def other_than(problem: Problem[Any], solution: Sequence[int]) -> list[int]:
    """A clause that every other solution satisfies. Covers that differ in empty sets are one."""
    if isinstance(problem, ExactCover):
        solution = [j for j in solution if problem.members[j]]
    chosen = solution if isinstance(problem, CNF) else variables(solution)
    return [-literal for literal in chosen]


def premises(
    problem: Problem[Any], refutation: ClausalRefutation, *, below: bool = False
) -> tuple[Formula, Exact | None]:
    """Clauses that any solution would satisfy, and the least floor among the dual vectors."""
    if isinstance(problem, Max3Lin):
        problem = problem.as_regression()
    require(
        (isinstance(problem, Regression) or not refutation.vectors)
        and (isinstance(problem, Clique) or not refutation.forbidden),
        "premise-kind",
        "the refutation has premises that belong to another problem",
    )
    if isinstance(problem, ExactCover):
        return cover_formula(problem), None
    if isinstance(problem, Clique):
        return clique_formula(problem, refutation.forbidden), None
    if isinstance(problem, CNF):
        return cnf_formula(problem), None
    instance = Regression.admit(problem)
    demands, literals = [], 0
    for y in refutation.vectors:
        demands.append(demand(instance, y))
        literals += len(demands[-1].items)
        limits.limit("literals in the vectors' clauses", literals, limits.CLAUSE_LITERALS)
    floor = min((floor for _, floor in demands), default=None)
    require(
        floor is None or excludes(floor, instance.threshold, below=below),
        "vector-floor",
        "a vector does not force enough loss",
    )
    weights = [y.weight for y in refutation.vectors]
    return usage_formula(instance, [items for items, _ in demands], weights), floor
