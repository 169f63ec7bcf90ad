"""The check of a refutation, for any problem that the kernel knows.

The code for each kind of proof is imported only for a certificate that rests on it.
"""

from typing import Any

from hardreg.kernel.conditions import excludes, require
from hardreg.kernel.effort import Effort
from hardreg.kernel.evidence import CaseTree, Code, Obstruction, Parts, Refutation
from hardreg.problems import Exact, Problem, Regression


def check_refutation(
    problem: Problem[Any],
    refutation: Refutation,
    effort: Effort | None = None,
    *,
    below: bool = False,
) -> Exact | None:
    """Confirm that the problem has no solution or, with `below`, none under its threshold.

    For regression, return the loss that every x within the budget is shown to reach.
    """
    if isinstance(refutation, CaseTree):
        from hardreg.kernel.cases import check_tree

        require(isinstance(problem, Regression), "tree-instance", "only regression has a tree")
        instance = Regression.admit(problem)
        require(
            excludes(refutation.floor, instance.threshold, below=below),
            "tree-floor",
            "the tree does not force enough loss",
        )
        check_tree(instance, refutation, effort or Effort())
        return refutation.floor
    if isinstance(refutation, Parts):
        from hardreg.kernel.parts import check_parts

        require(isinstance(problem, Regression), "parts-instance", "only regression has parts")
        return check_parts(Regression.admit(problem), refutation, effort or Effort(), below=below)
    if isinstance(refutation, Code):
        from hardreg.kernel.codes import check_code

        require(
            isinstance(problem, Regression) and problem.threshold == 0 and not below,
            "code-instance",
            "a code rules out only exact fits in regression",
        )
        check_code(Regression.admit(problem), refutation, effort or Effort())
        return None
    if isinstance(refutation, Obstruction):
        from hardreg.kernel.sources import check_obstruction

        check_obstruction(problem, refutation)
        return None
    from hardreg.kernel.clausal import check_proof, premises

    formula, floor = premises(problem, refutation, below=below)
    check_proof(formula.clauses, refutation.proof)
    return floor
