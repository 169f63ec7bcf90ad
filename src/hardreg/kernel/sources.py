"""What every solution of a combinatorial problem must satisfy."""

from collections.abc import Sequence
from math import comb
from typing import Any

from hardreg.kernel.conditions import require
from hardreg.kernel.duals import vector_formula
from hardreg.kernel.evidence import ClausalRefutation, Obstruction
from hardreg.kernel.formula import Formula, variables
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, Problem
from hardreg.problems.base import selection_violation
from hardreg.runtime.deadline import paced


def source_formula(problem: Problem[Any], refutation: ClausalRefutation) -> Formula:
    if isinstance(problem, Max3Lin):
        return vector_formula(problem.as_regression(), refutation.vectors)[0]
    if isinstance(problem, ExactCover):
        return cover_formula(problem)
    if isinstance(problem, Clique):
        return clique_formula(problem, refutation.forbidden)
    return cnf_formula(CNF.admit(problem))


def other_than(problem: Problem[Any], solution: Sequence[int]) -> list[int]:
    """A clause that every other solution satisfies. Covers that differ in empty sets are one."""
    if isinstance(problem, ExactCover):
        solution = [j for j in solution if problem.members[j]]
    chosen = solution if isinstance(problem, CNF) else variables(solution)
    return [-literal for literal in chosen]


def cnf_formula(cnf: CNF) -> Formula:
    formula = Formula(cnf.variables)
    formula.clauses += cnf.clauses
    return formula


def cover_formula(cover: ExactCover) -> Formula:
    """Exactly one set for each element."""
    formula = Formula(len(cover.members))
    for holders in paced(cover.holders):
        formula.exactly_one(variables(holders))
    return formula


def check_obstruction(problem: Problem[Any], obstruction: Obstruction) -> None:
    """The sets of a cover would add up to the universe, so their labels would too."""
    require(isinstance(problem, ExactCover), "obstruction-cover", "only a cover has labels")
    cover = ExactCover.admit(problem)
    modulus, labels = obstruction.modulus, obstruction.labels
    require(modulus >= 2, "obstruction-modulus", "the modulus must be at least 2")
    require(len(labels) == len(cover.universe), "obstruction-labels", "each element needs a label")
    require(
        all(sum(map(labels.__getitem__, members)) % modulus == 0 for members in cover.members),
        "obstruction-sets",
        "the labels of a set do not sum to 0",
    )
    require(sum(labels) % modulus, "obstruction-universe", "the labels of the universe sum to 0")


def is_forbidden(graph: Clique, chosen: Sequence[int]) -> bool:
    """Whether these vertices visibly lie in no solution together.

    Weights can be negative, so each edge still to come is counted at the least weight there is.
    """
    if len(chosen) > graph.k or (weight := graph.weight(chosen)) is None:
        return True
    to_come = comb(graph.k, 2) - comb(len(chosen), 2)
    return graph.max_weight is not None and weight + to_come * graph.least_weight > graph.max_weight


def clique_formula(graph: Clique, forbidden: Sequence[Sequence[int]]) -> Formula:
    """No forbidden set is chosen whole, and at least k vertices are chosen."""
    n = len(graph.vertices)
    formula = Formula(n)
    for chosen in forbidden:
        fault = selection_violation("vertex", chosen, n)
        require(not fault, "forbidden-vertices", f"in a forbidden set, {fault}")
        require(is_forbidden(graph, chosen), "forbidden-set", "a set is forbidden without cause")
        formula.add(-variable for variable in variables(chosen))
    if graph.k > n:
        formula.add(())
    else:
        formula.at_most(n - graph.k, [-variable for variable in variables(range(n))])
    return formula
