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
    """Empty and repeated sets occur. About half have a cover planted."""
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
    """Repeated triples occur. About half have a cover planted."""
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
    """Weights may be 0, negative or fractions. The limit is absent, or near the least weight."""
    vertices = range(draw(_count("max_vertices", max_vertices)))
    edges = [(u, v, draw(_WEIGHTS)) for u, v in combinations(vertices, 2) if draw(st.booleans())]
    plain = Clique(vertices, edges, draw(_count("max_k", max_k, least=1)))
    least = min((w for w in map(plain.weight, plain.candidates()) if w is not None), default=0)
    slack = draw(st.sampled_from([None, 0, -1, Fraction(-1, 2), 1]))
    return plain if slack is None else Clique(vertices, edges, plain.k, least + slack)


@keywords_checked
@st.composite
def cnf_formulas(draw: st.DrawFn, *, max_variables: int = 3, max_clauses: int = 4) -> CNF:
    """Clauses have up to three literals. Empty and tautological ones occur."""
    variables = draw(_count("max_variables", max_variables))
    literals = [sign * v for v in range(1, variables + 1) for sign in (1, -1)]
    clauses = st.lists(st.sampled_from(literals), max_size=3) if literals else st.just([])
    most = whole_number("max_clauses", max_clauses)
    return CNF(draw(st.lists(clauses, max_size=most)), variables)


@keywords_checked
@st.composite
def max3lin_systems(draw: st.DrawFn, *, max_variables: int = 3, max_equations: int = 5) -> Max3Lin:
    """Variables may repeat within an equation, and the budgets may have a gap."""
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
    """Uncertified instances for a rule to start from, with gaps, thresholds and free columns."""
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
    """The strategy for a problem class. Any other has its own small and random instances."""
    ours: dict[type, st.SearchStrategy[Any]] = {
        ExactCover: exact_covers(),
        X3C: x3c_covers(),
        Clique: cliques(),
        CNF: cnf_formulas(),
        Max3Lin: max3lin_systems(),
        **{kind: regressions(kind) for kind in (Regression, SparseRegression, RobustRegression)},
    }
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
