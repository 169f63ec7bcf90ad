"""Z3 on small regression instances at threshold 0. It shares no reasoning with the refuter."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import z3

from hardreg.problems import Exact, Regression, SparseRegression, Vector
from hardreg.problems.exact import exact
from hardreg.solvers.budget import Budget, GaveUp

_Z3_STEPS_PER_WORK = 5
_LARGEST_OPTION = 2**32 - 1


def exact_fits(instance: Regression, budget: Budget) -> Iterator[Vector]:
    """Solutions with loss 0, until every choice of items that has one has been covered.

    After each, choices that use all of its items are ruled out.
    """
    x = [z3.Real(f"x{j}") for j in range(instance.A.width)]
    used = {item: z3.Bool(f"used{item}") for item in instance.items}
    fits = [
        z3.Sum([z3.RealVal(0), *(real(value) * x[j] for j, value in row.items())]) == real(b)
        for row, b in zip(instance.A.rows(), instance.b, strict=True)
    ]
    solver = z3.SolverFor("QF_LRA")
    if isinstance(instance, SparseRegression):
        solver.add(*fits, *(z3.Or(used[j], x[j] == 0) for j in used))
    else:
        solver.add(*(z3.Or(used[i], fits[i]) for i in used))
    if instance.k < len(used):
        solver.add(z3.AtMost(*used.values(), instance.k))
    while is_satisfiable(solver, budget):
        model = solver.model()
        values = (model.eval(unknown, model_completion=True) for unknown in x)
        yield (solution := tuple(exact(value.as_fraction()) for value in values))
        solver.add(z3.Or([z3.BoolVal(False), *(~used[i] for i in instance.used(solution))]))


def is_satisfiable(solver: Any, budget: Budget) -> bool:
    """Run a Z3 solver within the budget. It answers `unknown` for a limit and for Ctrl-C alike."""
    budget.spend()
    if budget.seconds_left < math.inf:
        solver.set(timeout=min(math.ceil(1000 * budget.seconds_left), _LARGEST_OPTION))
    if budget.work < math.inf:
        solver.set(rlimit=min(int(_Z3_STEPS_PER_WORK * budget.work) + 1, _LARGEST_OPTION))
    verdict = solver.check()
    if verdict != z3.unknown:
        return bool(verdict == z3.sat)
    if "keyboard" in solver.reason_unknown():
        raise KeyboardInterrupt
    budget.spend()
    raise GaveUp(f"Z3 gave up: {solver.reason_unknown()}")


def real(value: Exact) -> Any:
    return z3.RealVal(Fraction(value))
