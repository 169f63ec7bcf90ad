"""Hypothesis strategies for the source problems. Each is small enough for brute force."""

from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any

from hypothesis import strategies as st

from hardreg.generators import samples
from hardreg.generators.samples.covers import in_triples
from hardreg.problems import (
    CNF,
    X3C,
    BadInput,
    Clique,
    Equation,
    Exact,
    ExactCover,
    Matrix,
    Max3Lin,
    Problem,
    Regression,
    RobustRegression,
    SparseRegression,
)
from hardreg.problems.exact import whole_number
from hardreg.problems.options import keywords_checked
from hardreg.verifiers.sampling import SMALLEST_SIZE
from hardreg.verifiers.sweep import DEFAULT_SIZE

_Numbers = st.SearchStrategy[Exact]

_WEIGHTS: _Numbers = st.sampled_from([1, 0, 2, 3, 7, -1, -4, Fraction(1, 2), Fraction(-2, 3)])
_ENTRIES: _Numbers = st.sampled_from([0, 1, -1, 2, 3, Fraction(1, 2)])
_THRESHOLDS: _Numbers = st.sampled_from([0, 0, Fraction(1, 2), 2])


@keywords_checked
@st.composite
def exact_covers(draw: st.DrawFn, *, max_elements: int = 4, max_sets: int = 5) -> ExactCover:
    """Draw `ExactCover` instances. Empty and repeated sets occur, and about half plant a cover.

    Parameters
    ----------
    max_elements, max_sets : int
        The most elements and sets.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.testing import exact_covers
    >>> find(exact_covers(max_sets=3), lambda cover: True).kind
    'exact-cover'
    """
    universe = range(draw(_count("max_elements", max_elements)))
    most = whole_number("max_sets", max_sets)
    sets: list[list[int]] = []
    if most and draw(st.booleans()):
        owners = [draw(st.integers(0, most - 1)) for _ in universe]
        sets = [[e for e in universe if owners[e] == owner] for owner in sorted(set(owners))]
    others = draw(st.integers(0, most - len(sets)))
    sets += [[e for e in universe if draw(st.booleans())] for _ in range(others)]
    return ExactCover(universe, draw(st.permutations(sets)))


@keywords_checked
@st.composite
def x3c_covers(draw: st.DrawFn, *, max_elements: int = 6, max_sets: int = 6) -> X3C:
    """Draw `X3C` instances. Repeated triples occur, and about half plant a cover.

    Parameters
    ----------
    max_elements, max_sets : int
        The most elements and triples.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.testing import x3c_covers
    >>> find(x3c_covers(max_elements=9), lambda cover: True).kind
    'x3c'
    """
    size = 3 * draw(st.integers(0, whole_number("max_elements", max_elements) // 3))
    most = whole_number("max_sets", max_sets)
    if not size:
        return X3C([], [])
    triples: list[Any] = []
    if 3 * most >= size and draw(st.booleans()):
        order = draw(st.permutations(range(size)))
        triples = in_triples(order)
    any_triple = st.sampled_from(list(combinations(range(size), 3)))
    triples += draw(st.lists(any_triple, max_size=most - len(triples)))
    return X3C(range(size), draw(st.permutations(triples)))


@keywords_checked
@st.composite
def cliques(draw: st.DrawFn, *, max_vertices: int = 4, max_k: int = 3) -> Clique:
    """Draw `Clique` instances, whose weights may be 0, negative or fractions.

    The limit on the weight is absent, or near the least weight of a clique.

    Parameters
    ----------
    max_vertices, max_k : int
        The most vertices, and the largest size of clique that is asked for.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.testing import cliques
    >>> find(cliques(max_k=2), lambda graph: True).kind
    'clique'
    """
    vertices = range(draw(_count("max_vertices", max_vertices)))
    edges = [(u, v, draw(_WEIGHTS)) for u, v in combinations(vertices, 2) if draw(st.booleans())]
    plain = Clique(vertices, edges, draw(_count("max_k", max_k, least=1)))
    least = min((w for w in map(plain.weight, plain.candidates()) if w is not None), default=0)
    slack = draw(st.sampled_from([None, 0, -1, Fraction(-1, 2), 1]))
    return plain if slack is None else Clique(vertices, edges, plain.k, least + slack)


@keywords_checked
@st.composite
def cnf_formulas(draw: st.DrawFn, *, max_variables: int = 3, max_clauses: int = 4) -> CNF:
    """Draw `CNF` formulas of up to three literals a clause. Empty and tautological ones occur.

    Parameters
    ----------
    max_variables, max_clauses : int
        The most variables and clauses.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.testing import cnf_formulas
    >>> find(cnf_formulas(max_clauses=2), lambda formula: True).kind
    'cnf'
    """
    variables = draw(_count("max_variables", max_variables))
    literals = [sign * v for v in range(1, variables + 1) for sign in (1, -1)]
    clauses = st.lists(st.sampled_from(literals), max_size=3) if literals else st.just([])
    most = whole_number("max_clauses", max_clauses)
    return CNF(draw(st.lists(clauses, max_size=most)), variables)


@keywords_checked
@st.composite
def max3lin_systems(draw: st.DrawFn, *, max_variables: int = 3, max_equations: int = 5) -> Max3Lin:
    """Draw `Max3Lin` instances. A variable may repeat in an equation, and there may be a gap.

    Parameters
    ----------
    max_variables, max_equations : int
        The most variables and equations.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.testing import max3lin_systems
    >>> find(max3lin_systems(max_equations=2), lambda system: True).kind
    'max3lin'
    """
    variables = draw(_count("max_variables", max_variables, least=1))
    term = st.tuples(st.sampled_from([1, -1, 2]), st.integers(0, variables - 1))
    equation = st.builds(Equation, st.lists(term, max_size=3).map(tuple), _ENTRIES)
    equations = draw(st.lists(equation, max_size=whole_number("max_equations", max_equations)))
    k = draw(st.integers(0, 2))
    return Max3Lin(variables, equations, k, k + draw(st.integers(0, 1)))


@keywords_checked
@st.composite
def regressions(
    draw: st.DrawFn,
    problem: type[Regression] = Regression,
    *,
    max_rows: int = 5,
    max_columns: int = 3,
) -> Regression:
    """Draw small regression instances, without answers, as sources for a rule.

    Parameters
    ----------
    problem : type
        `SparseRegression`, `RobustRegression`, or `Regression` for both.
    max_rows, max_columns : int
        The most rows and columns.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.problems import RobustRegression
    >>> from hardreg.testing import regressions
    >>> find(regressions(RobustRegression), lambda instance: True).kind
    'robust'
    """
    kinds = [kind for kind in (RobustRegression, SparseRegression) if issubclass(kind, problem)]
    if not kinds:
        raise BadInput(f"{problem.__name__} is neither sparse nor robust regression")
    kind, columns = draw(st.sampled_from(kinds)), range(draw(_count("max_columns", max_columns)))
    height = draw(_count("max_rows", max_rows))
    A = Matrix.from_rows(
        [{j: draw(_ENTRIES) for j in columns} for _ in range(height)], len(columns)
    )
    b, k = [draw(_ENTRIES) for _ in range(height)], draw(st.integers(0, 2))
    threshold = draw(_THRESHOLDS)
    instance: Regression = kind(A, b, k, threshold, relaxed_k=k + draw(st.integers(0, 1)))
    if kind is SparseRegression and columns and draw(st.booleans()):
        return instance.replace(free=[draw(st.sampled_from(columns))])
    return instance


def instances_of(problem: type[Problem[Any]]) -> st.SearchStrategy[Any]:
    """Draw small instances of any problem.

    Parameters
    ----------
    problem : type
        A subclass of `Problem`. One of your own needs `small_instances` or `random_instance`.

    Returns
    -------
    strategy
        A Hypothesis strategy of instances.

    Raises
    ------
    BadInput
        If the problem offers no instances.

    Examples
    --------
    >>> from hypothesis import find
    >>> from hardreg.testing import instances_of
    >>> from hardreg.textbook import Partition
    >>> find(instances_of(Partition), lambda numbers: True).kind
    'partition'
    """
    ours: dict[type, st.SearchStrategy[Any]] = {
        ExactCover: exact_covers(),
        X3C: x3c_covers(),
        Clique: cliques(),
        CNF: cnf_formulas(),
        Max3Lin: max3lin_systems(),
    }
    if problem in (Regression, SparseRegression, RobustRegression):
        return regressions(problem)
    if problem in ours:
        return ours[problem]
    strategies = []
    with suppress(NotImplementedError):
        strategies.append(st.sampled_from(list(samples.small_instances(problem, DEFAULT_SIZE))))
    if draw := samples.offered(problem, "random_instance"):
        sizes = st.integers(SMALLEST_SIZE, DEFAULT_SIZE + 2)
        strategies.append(st.builds(draw, sizes, st.integers(0, 2**16).map(Random)))
    if not strategies:
        missing = f"{problem.__name__} has neither small_instances nor random_instance"
        raise BadInput(f"{missing}, so give a strategy for them as `sources`")
    return st.one_of(strategies)


def _count(name: str, most: int, least: int = 0) -> st.SearchStrategy[int]:
    return st.integers(least, whole_number(name, most, least=least))
