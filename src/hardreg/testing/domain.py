"""The instances that a solver promises to handle."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from math import isqrt, sqrt
from numbers import Real
from typing import Any, Literal, TypedDict

from hardreg.deciding.optimum import certify_result
from hardreg.grading.calling import Floats, arrays
from hardreg.grading.finding_references import reference_for
from hardreg.grading.objective import Objective
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Exact, Regression, RobustRegression, SparseRegression
from hardreg.problems.exact import exact, excerpt, whole_number
from hardreg.problems.options import refuse, require_keywords, require_known
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import every_choice, solutions
from hardreg.solvers.result import Result
from hardreg.testing.conditioning import (
    LEAST_SINGULAR_VALUE,
    has_full_rank,
    is_fair,
)
from hardreg.testing.recipes import Recipe

ProblemKind = Literal["sparse", "robust"]

# Above it, the instances are too large to certify by the hundred.
LARGEST_MIN_K = 4
MOST_ROWS = 30
MOST_COLUMNS = {False: 12, True: 8}  # by whether every size of support has to be tried
_MOST_SINGULAR_VALUE = 0.1
_LONG = 2**15
_REMEMBERED = 2**13

Predicate = Callable[[Floats, Floats, int], object]


class DomainOptions(TypedDict, total=False):
    """The keywords that narrow a domain. `Domain` says what each means."""

    min_k: int
    max_k: int | Literal["columns"] | None
    unit_columns: bool
    full_rank: bool
    intercept: bool
    half_kept: bool
    noiseless: bool
    well_scaled: bool
    min_singular_value: float
    min_rows: int
    min_columns: int
    where: Predicate | None


@dataclass(frozen=True)
class Domain:
    """Instances with at least one row and one column. A robust one keeps at least one row.

    min_k, max_k: the range of k. For sparse, max_k can be "columns": those besides the intercept.
    unit_columns: the columns have length 1 up to rounding. Beside an intercept they also sum to 0.
    full_rank: the columns are independent; for robust, on any rows that can be kept.
    intercept: column 0 is all ones, and for sparse it is outside the budget.
    half_kept: a robust instance keeps at least half of its rows.
    noiseless: some x within the budget has loss 0.
    well_scaled: neither a column nor b is multiplied by a large or small factor.
    min_singular_value: at unit columns, the singular values of any choice are 0 or above this.
    min_rows, min_columns: the least shape. The columns are those besides the intercept.
    where: `where(A, b, k)` is true of what the solver is given.
    """

    problem: ProblemKind
    min_k: int = 0
    max_k: int | Literal["columns"] | None = None
    unit_columns: bool = False
    full_rank: bool = False
    intercept: bool = False
    half_kept: bool = False
    noiseless: bool = False
    well_scaled: bool = False
    min_singular_value: float = LEAST_SINGULAR_VALUE
    min_rows: int = 1
    min_columns: int = 1
    where: Predicate | None = None
    objective: Objective = Objective()  # noqa: RUF009 - it is frozen

    def __post_init__(self) -> None:
        require_known("problem", self.problem, ("sparse", "robust"))
        for name, kind in DomainOptions.__annotations__.items():
            if kind is bool and not isinstance(value := getattr(self, name), bool):
                raise BadInput(f"{name} must be True or False, not {excerpt(value)}")
        self.objective.require_suits(self.problem)
        is_penalised = self.objective.penalty is not None
        if is_penalised:
            budget = {"min_k": self.min_k, "max_k": self.max_k not in (None, "columns")}
            refuse("the penalised form, which has no budget", budget)
        for name, most in ("min_rows", MOST_ROWS), ("min_columns", MOST_COLUMNS[is_penalised]):
            if whole_number(name, getattr(self, name), least=1) > most:
                raise BadInput(f"{name} must be at most {most}: the instances are small")
        least = self.min_singular_value
        if not (isinstance(least, Real) and LEAST_SINGULAR_VALUE <= least <= _MOST_SINGULAR_VALUE):
            raise BadInput(f"min_singular_value must be from 1e-6 to 0.1, not {excerpt(least)}")
        if not (self.where is None or callable(self.where)):
            raise BadInput(f"where must be a function (A, b, k), not {excerpt(self.where)}")
        if whole_number("min_k", self.min_k) > LARGEST_MIN_K:
            raise BadInput(f"min_k must be at most {LARGEST_MIN_K}: the instances are small")
        if self.max_k not in (None, "columns"):
            whole_number("max_k", self.max_k, least=self.min_k)
        if self.half_kept and self.problem == "sparse":
            raise BadInput("half_kept is for robust regression")
        if self.max_k == "columns" and self.problem == "robust":
            raise BadInput('max_k="columns" is for sparse regression')

    def largest_k(self, rows: int, columns: int) -> int:
        """The largest k at this shape. `columns` leaves out the intercept."""
        most = [columns + 2 if self.problem == "sparse" else rows - 1]
        if self.max_k is not None:
            most.append(columns if self.max_k == "columns" else self.max_k)
        if self.half_kept:
            most.append(rows // 2)
        if self.full_rank and self.problem == "robust":
            most.append(rows - columns - self.intercept)
        return min(most)

    def admits(self, recipe: Recipe) -> bool:
        return _admitted(self, recipe) is not None

    def built(self, recipe: Recipe) -> Regression | None:
        """What the recipe makes here, whether or not that is in the domain."""
        columns: list[Sequence[Exact]] = [[1] * len(recipe.b)] if self.intercept else []
        for column, power in recipe.whole_columns():
            if not self.unit_columns:
                columns.append(_scaled(column, power))
            elif any(direction := _centred(column) if self.intercept else column):
                columns.append(_at_unit_length(direction))
            else:
                return None
        A, b = list(zip(*columns, strict=True)), _scaled(recipe.b, recipe.b_power + _b_shift(self))
        if self.problem == "robust":
            return RobustRegression(A, b, recipe.k)
        return SparseRegression(A, b, recipe.k, free=[0] if self.intercept else [])

    def suits(self, instance: Regression) -> bool:
        if self.where is None:
            return True
        return bool(self.where(*arrays(instance), self.objective.without_hints(instance).k))

    def instance(self, recipe: Recipe) -> Regression:
        """What the recipe makes here. It must be one that the domain `admits`."""
        return Regression.admit(_admitted(self, recipe))

    def optimum(self, recipe: Recipe) -> Certificate:
        """The instance, with the optimum of the objective proved."""
        return _optimum(self.instance(recipe), self.objective)


def require_options(function: Callable[..., Any], given: DomainOptions) -> None:
    """A stray keyword may be a misspelling of the function's own, or of the domain's."""
    own = [name for name in inspect.signature(function).parameters if name != "domain"]
    require_keywords(function.__name__, given, [*own, *DomainOptions.__annotations__])


@lru_cache(_REMEMBERED)
def _optimum(instance: Regression, objective: Objective) -> Certificate:
    if objective:
        return reference_for(instance, objective, Budget(), _enumerated)
    return certify_result(_enumerated(instance, Budget()), Budget())


def _enumerated(instance: Regression, _: Budget) -> Result:
    """By enumeration: at this size it is quick, where branch and bound would first compile."""
    best = Result.refit(instance, (), "")
    # What the plain fit ignores comes first. It settles an easy robust instance, which is large.
    for used in chain([best.used or ()], every_choice(instance)):
        if best.loss == 0:
            break
        best = min(best, Result.refit(instance, used, ""), key=lambda result: result.loss or 0)
    return replace(best, optimal=True)


@lru_cache(_REMEMBERED)
def _admitted(domain: Domain, recipe: Recipe) -> Regression | None:
    rows, columns = len(recipe.b), len(recipe.columns)
    if rows < domain.min_rows or columns < domain.min_columns:
        return None
    if not domain.min_k <= recipe.k <= domain.largest_k(rows, columns):
        return None
    instance = domain.built(recipe)
    if (
        instance is None
        or not domain.suits(instance)
        or (domain.full_rank and not has_full_rank(instance))
    ):
        return None
    if domain.noiseless and next(solutions(instance, Budget()), None) is None:
        return None
    sizes = [recipe.k] if domain.objective.penalty is None else range(1, columns + 1)
    fair = partial(is_fair, is_level=not any(recipe.powers), well_scaled=domain.well_scaled)
    least = domain.min_singular_value
    return instance if all(fair(instance.replace(k=k), least) for k in sizes) else None


def _b_shift(domain: Domain) -> int:
    """The power of 2 that brings b to the penalty's scale. Else all columns would win, or none."""
    above, below = (domain.objective.penalty or 1).as_integer_ratio()
    return (above.bit_length() - below.bit_length()) // 2


def _scaled(values: Sequence[int], power: int) -> Sequence[Exact]:
    return [value * Fraction(2) ** power for value in values] if power else values


def _centred(column: Sequence[int]) -> Sequence[int]:
    return [len(column) * value - sum(column) for value in column]


def _at_unit_length(column: Sequence[int]) -> Sequence[Exact]:
    """As doubles. An exact multiple keeps ties, but of long integers its length would be rough."""
    squares = sum(value * value for value in column)
    if squares > _LONG**2:
        return [exact(value / sqrt(squares)) for value in column]
    return [Fraction(value * isqrt(2**104 // squares), 2**52) for value in column]
