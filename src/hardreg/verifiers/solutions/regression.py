"""Solutions of a regression instance, on many supports."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from random import Random

from hardreg.algebra.dense import submatrix
from hardreg.algebra.elimination import Echelon
from hardreg.algebra.least_squares import best_fit
from hardreg.problems import Exact, Max3Lin, Regression, RobustRegression, Vector
from hardreg.problems.exact import exact
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import choices, solutions
from hardreg.solvers.refuting.refuter import fitting_choices
from hardreg.solvers.smt import exact_fits

_FEW_CHOICES = 100
_FEW_FOR_Z3 = 30
_DENSE = 0.6
_COST_FACTOR = 4  # a unit of these solvers' work takes about so many times as long as one of SAT's
_MOVES = 3
# They reach halves, where rounding breaks ties, and other values between integers of either sign.
_STEPS = (Fraction(2, 3), Fraction(1, 2), Fraction(-1, 2), Fraction(-10, 3), 7)


def fits(problem: Regression | Max3Lin, budget: Budget, random: Random) -> Iterator[Vector]:
    """The solutions on one support can form a continuum, so each is also moved within it."""
    instance = problem.as_regression() if isinstance(problem, Max3Lin) else problem
    seen, inner = set(), budget.with_work(budget.work / _COST_FACTOR)
    try:
        for x in chain(_by_greed(instance, inner), _on_each_support(instance, inner)):
            if x not in seen:
                seen.add(x)
                yield x
                yield from islice(_moved(instance, x, inner, random), _MOVES)
    finally:
        budget.work = inner.work * _COST_FACTOR


def _by_greed(instance: Regression, budget: Budget) -> Iterator[Vector]:
    """Exact fits that keep each row in turn if they can, so one kind of row wins over the others.

    That exposes a gadget with too few copies, even in a target that is too large to decide.
    """
    if not isinstance(instance, RobustRegression) or instance.threshold:
        return
    b, rows = instance.integer_b[0], [dict(instance.A.integer_row(i)) for i in instance.items]
    by_length = sorted(instance.items, key=lambda i: len(rows[i]))
    for order in by_length[::-1], by_length:
        in_order = ((i, rows[i].items()) for i in order)
        ignored = [i for i, _ in Echelon(budget.spend).contradictions(in_order, b)]
        if len(ignored) <= instance.k:
            yield best_fit(instance, sorted(ignored))


def _on_each_support(instance: Regression, budget: Budget) -> Iterator[Vector]:
    """From Z3, or from exact least squares on every choice, or on those that the refuter leaves."""
    A = instance.A
    # Z3 overruns its limit on work where the numbers grow, as they do in a dense matrix.
    is_gadget = (
        A.entries <= 3 * (A.height + A.width)
        and max(map(abs, (0, *A.as_sparse().sparse.numerators))) < 2**16
    )
    if is_gadget and instance.threshold == 0 and choices(instance) > _FEW_FOR_Z3:
        budget.spend(3_000 + 30 * (A.entries + A.height))
        for x in exact_fits(instance, budget):
            yield x
            budget.spend(500 + 100 * (A.width + instance.k))
    elif choices(instance) <= _FEW_CHOICES or A.density > _DENSE:
        yield from solutions(instance, budget)
    else:
        budget.spend(3_000 + 30 * A.entries)
        yield from (best_fit(instance, used) for used in fitting_choices(instance, budget))


def _moved(instance: Regression, x: Vector, budget: Budget, random: Random) -> Iterator[Vector]:
    used = instance.used(x)
    spare = [item for item in instance.items if item not in used] if len(used) < instance.k else []
    if instance.threshold > 0:
        columns = instance.fitted(used)[1]
        yield from _furthest(instance, x, columns, [random.choice(_STEPS) for _ in columns])
    for choice in [used, *((*used, item) for item in random.sample(spare, min(len(spare), 6)))]:
        rows, columns = instance.fitted(choice)
        budget.spend(100 + len(rows) * len(columns) + 5 * instance.A.entries)
        basis, nullity = submatrix(instance.A, rows, columns).nullspace()
        direction: list[Exact] = [0] * len(columns)
        for vector in basis.transpose().tolist()[:nullity]:
            whole = [
                int(v) * instance.A.denominators[j] for v, j in zip(vector, columns, strict=True)
            ]
            step = Fraction(random.choice(_STEPS), max(map(abs, whole)))
            direction = [sum_ + step * v for sum_, v in zip(direction, whole, strict=True)]
        yield from _furthest(instance, x, columns, direction)


def _furthest(
    instance: Regression, x: Vector, columns: Sequence[int], direction: Sequence[Exact]
) -> Iterator[Vector]:
    for shrink in (1, 3, 3**3, 3**7, 3**15) if any(direction) else ():
        moved = list(x)
        for j, step in zip(columns, direction, strict=True):
            moved[j] = exact(moved[j] + Fraction(step, shrink))
        if instance.is_solution(moved):
            yield tuple(moved)
            return
