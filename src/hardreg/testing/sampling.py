"""Hypothesis strategies for certified regression instances, and for the recipes behind them.

What shrinks is the recipe, and the result is certified afresh, so its answer stays proved.

Every integer drawn is small. Hypothesis mixes the larger constants of whatever code is loaded
into its draws, and a seed would then mean different instances in different test suites.
"""

from dataclasses import replace
from math import log2
from typing import Any, Literal, Unpack

from hypothesis import strategies as st

from hardreg.deciding.certifying import certify
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Regression
from hardreg.problems.options import require_among
from hardreg.reductions import ExactCoverToRobust, X3CToSparseCompact
from hardreg.reductions.rule import AnyRule
from hardreg.testing.conditioning import WELL_CONDITIONED
from hardreg.testing.domain import Domain, DomainOptions, ProblemKind, require_options
from hardreg.testing.recipes import B_POWER, COLUMN_POWER, Recipe
from hardreg.testing.shapes import Shape, largest_shape, shapes
from hardreg.testing.sources import exact_covers, x3c_covers

Columns = list[list[int]]
Wanted = Literal["yes", "no"] | None
Certificates = st.SearchStrategy[Certificate]

SMALL, _WIDE = st.integers(-2, 2), st.integers(-9, 9)
_NON_ZERO = st.sampled_from([1, -1, 2, -2, 3, -5, 9])
ERROR_SIZES = st.sampled_from([1, 10, 300])
_BUDGET_KINDS = st.sampled_from(["tight"] * 7 + ["ample"] * 2 + ["zero"])

# For each problem, the rule whose targets are drawn, and its sources.
_REDUCTIONS: dict[str, tuple[AnyRule, st.SearchStrategy[Any]]] = {
    "sparse": (X3CToSparseCompact(), x3c_covers()),
    "robust": (ExactCoverToRobust(), exact_covers(max_elements=3, max_sets=3)),
}


def sparse_instances(*, answer: Wanted = None, **domain: Unpack[DomainOptions]) -> Certificates:
    """Draw sparse regression instances that ask for an exact fit, with proved answers.

    Some are targets of X3C, and hold their source.

    Parameters
    ----------
    answer : {"yes", "no"}, optional
        The answer wanted. By default both occur.
    **domain
        Keywords that narrow the instances, as for `check_solver`.

    Returns
    -------
    strategy
        A Hypothesis strategy of certificates, each with the instance as its `target`.

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from hardreg.testing import sparse_instances
    >>> @settings(max_examples=3, deadline=None)
    ... @given(sparse_instances(answer="yes"))
    ... def test_the_witness_fits(certificate):
    ...     assert certificate.target.loss(certificate.on_target.witness) == 0
    >>> test_the_witness_fits()
    """
    require_options(sparse_instances, domain)
    return _decided(Domain("sparse", **domain), answer)


def robust_instances(*, answer: Wanted = None, **domain: Unpack[DomainOptions]) -> Certificates:
    """Draw robust regression instances that ask for an exact fit, with proved answers.

    Some are targets of an exact cover, and hold their source.

    Parameters
    ----------
    answer : {"yes", "no"}, optional
        The answer wanted. By default both occur.
    **domain
        Keywords that narrow the instances, as for `check_solver`.

    Returns
    -------
    strategy
        A Hypothesis strategy of certificates, each with the instance as its `target`.

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from hardreg.testing import robust_instances
    >>> @settings(max_examples=3, deadline=None)
    ... @given(robust_instances(answer="yes"))
    ... def test_the_witness_fits(certificate):
    ...     assert certificate.target.loss(certificate.on_target.witness) == 0
    >>> test_the_witness_fits()
    """
    require_options(robust_instances, domain)
    return _decided(Domain("robust", **domain), answer)


def noisy_instances(problem: ProblemKind, **domain: Unpack[DomainOptions]) -> Certificates:
    """Draw instances with no exact fit. Each certificate's `loss` is the proved optimum.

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
    >>> from hardreg.testing import noisy_instances
    >>> @settings(max_examples=3, deadline=None)
    ... @given(noisy_instances("sparse"))
    ... def test_nothing_fits(certificate):
    ...     assert certificate.loss > 0
    >>> test_nothing_fits()
    """
    require_options(noisy_instances, domain)
    within = Domain(problem, **domain)
    if within.noiseless:
        raise BadInput("a noisy instance cannot be noiseless")
    return recipes(within).map(within.optimum).filter(lambda certificate: certificate.loss)


def _decided(domain: Domain, answer: Wanted) -> Certificates:
    require_among("answer", answer, "yes", "no")
    if answer == "no" and domain.noiseless:
        raise BadInput("a noiseless instance is never NO")
    rule, sources = _REDUCTIONS[domain.problem]

    def has_target_in_domain(source: Any) -> bool:
        recipe = Recipe.of_target(target := rule.target(source))
        return domain.admits(recipe) and domain.instance(recipe) == target

    direct = recipes(domain).map(domain.instance).map(certify)
    reduced = sources.filter(has_target_in_domain).map(rule.certify)
    drawn = direct if domain.unit_columns or domain.intercept else direct | reduced
    return drawn.filter(lambda certificate: answer in (None, certificate.answer))


def recipes(domain: Domain) -> st.SearchStrategy[Recipe]:
    """Mostly designs, and now and then the target of a rule."""
    rule, sources = _REDUCTIONS[domain.problem]
    targets = sources.map(lambda source: Recipe.of_target(Regression.admit(rule.target(source))))
    kinds = [_designs(domain)] * 7 + [targets]
    if domain.min_singular_value < WELL_CONDITIONED:
        kinds += [_nearly_dependent(domain)] * 2
    return st.sampled_from(kinds).flatmap(lambda kind: kind).filter(domain.admits)


@st.composite
def _designs(draw: st.DrawFn, domain: Domain) -> Recipe:
    """Everything is drawn at the largest shape and then cut, so that when Hypothesis shrinks the
    shape, the entries that remain keep their values."""
    height, width, k = _shape(draw, domain)
    most_rows, most_columns = largest_shape(domain)
    columns = _columns(draw, most_rows, most_columns)
    if not domain.full_rank and draw(_one_in(3)):
        _make_dependent(draw, columns, width)
    styles = ["fit"] if domain.noiseless else ["unrelated", "fit", "noisy fit", "near ties"]
    style = draw(st.sampled_from(styles))
    if style == "unrelated":
        b = _vector(draw, _WIDE, most_rows)
    elif style == "near ties":  # the leading digits tie, and the last ones decide
        b = [300 * draw(SMALL) + draw(SMALL) for _ in range(most_rows)]
    else:
        b = fitted_b(draw, domain, columns, height, width, k)
        if style == "noisy fit":
            b = [4 * value + draw(SMALL) for value in b]
    if domain.problem == "sparse" and min(width, k) >= 2 and draw(_one_in(3)):
        _hide_in_a_pair(draw, columns, width, b)
    recipe = Recipe.of(columns, b, k)
    if not domain.well_scaled and draw(_one_in(3)):
        recipe = _badly_scaled(draw, recipe)
    return recipe.select(range(height), range(width))


@st.composite
def _nearly_dependent(draw: st.DrawFn, domain: Domain) -> Recipe:
    """Some columns are a combination of others plus a fine part, which b needs. So the best x has
    huge entries that cancel."""
    is_sparse = domain.problem == "sparse"
    roomy = [
        (height, width, k)
        for height, width, k in shapes(domain, "tight")
        if (k if is_sparse else width) + domain.intercept >= 2
    ]
    if not roomy:
        return draw(_designs(domain))
    height, width, k = draw(st.sampled_from(roomy))
    columns = [_vector(draw, _NON_ZERO, height) for _ in range(width)]
    fitted = draw(st.permutations(range(width)))[: k if is_sparse else width]
    b = _product(columns, {j: draw(_NON_ZERO) for j in fitted})
    if not domain.noiseless and draw(_one_in(2)):
        b = [2 * value + draw(_WIDE) for value in b]
    for i in () if is_sparse else draw(st.permutations(range(height)))[:k]:
        b[i] += 10 * draw(_NON_ZERO)
    deepest = int(-log2(domain.min_singular_value)) - 1
    depth = deepest - draw(st.sampled_from([1, 0, 2, 3, 5, 8]))
    j, *others = fitted
    weights = draw(st.sampled_from([(1,), (-2,), (1, 1), (1, -1)]))
    shared, leaning = _product(columns, dict(zip(others, weights, strict=False))), [j]
    if domain.intercept and (not others or draw(_one_in(2))):
        shared, leaning = [2] * height, fitted[: draw(st.sampled_from([1, width]))]
    elif weights[1:] == () and draw(_one_in(2)):
        leaning = [j, *others[1:]]
    recipe = Recipe.of([shared if j in leaning else columns[j] for j in range(width)], b, k)
    return recipe.with_fine_parts({j: columns[j] for j in leaning}, depth)


def _shape(draw: st.DrawFn, domain: Domain) -> Shape:
    """One side at a time, so that each shrinks by itself and no index is large."""
    left = shapes(domain, draw(_BUDGET_KINDS))
    if not left:
        raise BadInput("the options leave no shape whose instances are small enough to certify")
    for side in range(3):
        size = draw(st.sampled_from(sorted({shape[side] for shape in left})))
        left = [shape for shape in left if shape[side] == size]
    return left[0]


def _columns(draw: st.DrawFn, height: int, width: int) -> Columns:
    """Small entries make ties, and a shared part makes the columns correlated."""
    style = draw(st.sampled_from(["wide", "correlated", "small"]))
    shared = _vector(draw, _WIDE, height) if style == "correlated" else [0] * height
    entries = _WIDE if style == "wide" else SMALL
    return [[value + draw(entries) for value in shared] for _ in range(width)]


def _make_dependent(draw: st.DrawFn, columns: Columns, width: int) -> None:
    """One of the first `width` columns becomes zero, a repeat, or a combination of two others."""
    j, *others = _shuffled(draw, width, of=len(columns))
    weights = draw(st.sampled_from([(0, 0), (1, 0), (1, 1), (-2, 0), (1, -1)]))
    columns[j] = _product(columns, dict(zip(others, weights, strict=False)))


def _hide_in_a_pair(draw: st.DrawFn, columns: Columns, width: int, b: list[int]) -> None:
    """b becomes the difference of two long columns, each of little use without the other."""
    i, j, *_ = _shuffled(draw, width, of=len(columns))
    columns[i] = [9 * value for value in columns[i]]
    columns[j] = [value + part for value, part in zip(columns[i], b, strict=True)]


def fitted_b(
    draw: st.DrawFn, domain: Domain, columns: Columns, height: int, width: int, k: int
) -> list[int]:
    """A b that some x fits exactly within the budget, in the top left `height` x `width` block."""
    spent = max(0, k - draw(_one_in(5)))
    x = _vector(draw, _NON_ZERO, len(columns))
    if domain.problem == "sparse":
        b = _product(columns, {j: x[j] for j in _shuffled(draw, width, of=len(x))[:spent]})
    else:
        b, size = _product(columns, dict(enumerate(x[:width]))), draw(ERROR_SIZES)
        for i in _shuffled(draw, height, of=len(b))[:spent]:
            b[i] += size * draw(_NON_ZERO)
    level = draw(_WIDE) if domain.intercept else 0
    return [level + value for value in b]


def _badly_scaled(draw: st.DrawFn, recipe: Recipe) -> Recipe:
    signs = st.sampled_from([0, -1, 1])
    powers = tuple(COLUMN_POWER * draw(signs) for _ in recipe.columns)
    return replace(recipe, powers=powers, b_power=B_POWER * draw(signs))


def _one_in(count: int) -> st.SearchStrategy[bool]:
    return st.sampled_from([False] * (count - 1) + [True])


def _vector(draw: st.DrawFn, entries: st.SearchStrategy[int], length: int) -> list[int]:
    return [draw(entries) for _ in range(length)]


def _shuffled(draw: st.DrawFn, count: int, *, of: int) -> list[int]:
    """The first `count` indices in some order. What is drawn does not depend on `count`."""
    return [index for index in draw(st.permutations(range(of))) if index < count]


def _product(columns: Columns, x: dict[int, int]) -> list[int]:
    return [sum(row[j] * value for j, value in x.items()) for row in zip(*columns, strict=True)]
