"""Exact fits that the textbook heuristics provably find, so that any heuristic can be held to them.

Sparse: the coherence of the columns is below 1 / (2k - 1). Then the fit is unique, and at unit
columns both orthogonal matching pursuit and basis pursuit find it.

Robust: with errors e and largest leverage h, 2 k h max|e| < min|e|. No entry of the hat matrix
exceeds h, so least squares moves each residual by at most k h max|e|, and the largest residuals
are the outliers. Since k h < 1/2, least absolute deviations finds the fit as well.

Under a ridge or a penalty: the columns are orthogonal, and b is orthogonal to all but k. The
objective is then a sum over the columns, which one pass of any greedy or coordinate method solves.
"""

from collections.abc import Sequence
from itertools import combinations
from operator import mul
from typing import Unpack

from hypothesis import strategies as st

from hardreg.algebra.null_space import residual_projector
from hardreg.grading.objective import Objective
from hardreg.grading.reference import assignment
from hardreg.kernel import Certificate
from hardreg.problems import Exact, Regression, SparseRegression
from hardreg.solvers.columns import Columns
from hardreg.testing.domain import Domain, DomainOptions, ProblemKind, require_options
from hardreg.testing.recipes import Recipe
from hardreg.testing.sampling import ERROR_SIZES, SMALL, Certificates, fitted_b
from hardreg.testing.shapes import easy_shapes


def easy_instances(problem: ProblemKind, **domain: Unpack[DomainOptions]) -> Certificates:
    """Draw exact fits with low coherence or low leverage, which the textbook heuristics find.

    Parameters
    ----------
    problem : {"sparse", "robust"}
        The kind of regression.
    **domain
        Keywords that narrow the instances, as for `check_solver`.

    Returns
    -------
    strategy
        A Hypothesis strategy of certificates, each with the instance as its `target`.

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from hardreg.testing import easy_instances
    >>> @settings(max_examples=3, deadline=None)
    ... @given(easy_instances("sparse"))
    ... def test_something_fits(certificate):
    ...     assert certificate.answer == "yes"
    >>> test_something_fits()
    """
    require_options(easy_instances, domain)
    within = Domain(problem, **domain)
    return easy_recipes(within).map(within.optimum)


def easy_recipes(domain: Domain) -> st.SearchStrategy[Recipe]:
    if not easy_shapes(domain):
        return st.nothing()
    drawn = _incoherent(domain) if domain.problem == "sparse" else _low_leverage(domain)
    return drawn.filter(
        lambda recipe: domain.admits(recipe) and is_easy(domain.optimum(recipe), domain.objective)
    )


@st.composite
def _incoherent(draw: st.DrawFn, domain: Domain) -> Recipe:
    """A heavy diagonal and small entries around it, which keeps the columns nearly orthogonal."""
    height, width, k = draw(st.sampled_from(easy_shapes(domain)))
    rows = draw(st.permutations(range(height // (1 + domain.intercept))))
    heavy = 4 * k + 4 + (len(rows) - width) // 2

    def light(i: int, j: int) -> int:
        return 0 if domain.objective and i % width != j else draw(st.integers(-1, 1))

    columns = [[heavy if i == j else light(i, j) for i in rows] for j in range(width)]
    if domain.intercept:  # with its mirror image, a column sums to 0
        columns = [line + [-value for value in line] + [0] * (height % 2) for line in columns]
    return Recipe.of(columns, fitted_b(draw, domain, columns, height, width, k), k)


@st.composite
def _low_leverage(draw: st.DrawFn, domain: Domain) -> Recipe:
    """More than 2k rows near each of a few directions, and errors that are all of one size."""
    height, width, k = draw(st.sampled_from(easy_shapes(domain)))
    directions = draw(st.permutations([i % (width + domain.intercept) for i in range(height)]))
    columns = [
        [(-20 if direction == j + 1 else 20) + draw(SMALL) for direction in directions]
        for j in range(width)
    ]
    b, size = fitted_b(draw, domain, columns, height, width, k=0), draw(ERROR_SIZES)
    for i in draw(st.permutations(range(height)))[:k]:
        b[i] += size * draw(st.sampled_from([1, -1]))
    return Recipe.of(columns, b, k)


def is_easy(certificate: Certificate, objective: Objective | None = None) -> bool:
    if objective:
        plain = assignment(certificate, objective).given_to(takes_ridge=True)
        return _is_separable(SparseRegression.admit(plain))
    instance, x = Regression.admit(certificate.target), certificate.on_target.witness
    if x is None or not instance.replace(k=instance.k, threshold=0).is_solution(x):
        return False
    if instance.k == 0:
        return True
    if isinstance(instance, SparseRegression):
        return _is_incoherent(instance)
    return _outliers_stand_out(instance, x)


def _is_separable(instance: SparseRegression) -> bool:
    columns = Columns.of(instance)
    return (
        len(columns.items) == len(instance.items)
        and not any(_dot(u, v) for u, v in combinations(columns.vectors, 2))
        and sum(bool(_dot(column, columns.b)) for column in columns.vectors) <= instance.k
    )


def _is_incoherent(instance: SparseRegression) -> bool:
    """The free columns are fitted whatever happens, so they are projected out first."""
    columns = Columns.of(instance)
    return len(columns.items) == len(instance.items) and all(
        ((2 * instance.k - 1) * _dot(u, v)) ** 2 < _dot(u, u) * _dot(v, v)
        for u, v in combinations(columns.vectors, 2)
    )


def _outliers_stand_out(instance: Regression, x: Sequence[Exact]) -> bool:
    projector, scale = residual_projector(instance.A)
    scaled_leverage = max((scale - row[i] for i, row in enumerate(projector)), default=0)
    errors = [abs(error) for error in instance.integer_residuals(x)[0] if error] or [1]
    return 2 * instance.k * scaled_leverage * max(errors) < scale * min(errors)


def _dot(u: Sequence[int], v: Sequence[int]) -> int:
    return sum(map(mul, u, v))
