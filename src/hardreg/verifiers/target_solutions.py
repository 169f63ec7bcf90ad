"""The solutions of a target that a decoder is tried on."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from hardreg.algebra.dense import submatrix
from hardreg.algebra.least_squares import best_fit
from hardreg.problems import Exact, Problem, Regression, Vector
from hardreg.problems.exact import exact
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import choices, solutions
from hardreg.solvers.refuting.refuter import fitting_choices
from hardreg.solvers.smt import exact_fits

_FEW_CHOICES = 100


def target_solutions(target: Problem[Any], budget: Budget) -> Iterator[Any]:
    """All solutions of a finite problem. For regression, some on every support that has any.

    Those come from Z3 at threshold 0, and else from exact least squares. The solutions on one
    support can form a continuum, so each is also moved as far as it stays a solution.
    """
    if not isinstance(target, Regression):
        yield from solutions(target, budget)
        return
    if target.threshold == 0:
        found = exact_fits(target, budget)
    elif choices(target) <= _FEW_CHOICES:
        found = solutions(target, budget)
    else:
        found = (best_fit(target, used) for used in fitting_choices(target, budget))
    for x in found:
        yield x
        yield from _moved(target, x)


def _moved(target: Regression, x: Vector) -> Iterator[Vector]:
    used = target.used(x)
    spare = [item for item in target.items if item not in used] if len(used) < target.k else []
    for choice in [used, *((*used, item) for item in spare)]:
        rows, columns = target.fitted(choice)
        basis, nullity = submatrix(target.A, rows, columns).nullspace()
        for vector in basis.transpose().tolist()[:nullity]:
            scales = (target.A.denominators[j] for j in columns)
            direction = [int(value) * scale for value, scale in zip(vector, scales, strict=True)]
            yield from _furthest(target, x, columns, direction)
    if target.threshold > 0:
        columns = target.fitted(used)[1]
        yield from _furthest(target, x, columns, [(-1) ** place for place in range(len(columns))])


def _furthest(
    target: Regression, x: Vector, columns: Sequence[int], direction: Sequence[Exact]
) -> Iterator[Vector]:
    for shrink in (3, 3**2, 3**4, 3**8, 3**16):
        moved = list(x)
        for j, step in zip(columns, direction, strict=True):
            moved[j] = exact(moved[j] + Fraction(2 * step, shrink))
        if target.is_solution(moved):
            yield tuple(moved)
            return
