"""The check of a clausal refutation: its premises become clauses, which must conflict."""

from collections.abc import Sequence
from typing import Any

from hardreg.kernel.conditions import require
from hardreg.kernel.duals import vector_formula
from hardreg.kernel.evidence import ClausalRefutation
from hardreg.kernel.formula import Formula
from hardreg.kernel.proof import check_proof
from hardreg.problems import Exact, Problem, Regression

__all__ = ["check_proof", "check_uniqueness", "premises"]


def check_uniqueness(
    problem: Problem[Any], solution: Sequence[int], refutation: ClausalRefutation
) -> None:
    """Confirm that a cover, clique or formula has no solution but this one."""
    from hardreg.kernel.sources import other_than

    formula, _ = premises(problem, refutation)
    formula.add(other_than(problem, solution))
    check_proof(formula.clauses, refutation.proof)


def premises(
    problem: Problem[Any], refutation: ClausalRefutation, *, below: bool = False
) -> tuple[Formula, Exact | None]:
    """Clauses that any solution would satisfy, and the least floor among the dual vectors."""
    require(
        (isinstance(problem, Regression) or problem.kind == "max3lin" or not refutation.vectors)
        and (problem.kind == "clique" or not refutation.forbidden),
        "premise-kind",
        "the refutation has premises that belong to another problem",
    )
    if isinstance(problem, Regression):
        return vector_formula(problem, refutation.vectors, below=below)
    from hardreg.kernel.sources import source_formula

    return source_formula(problem, refutation), None
