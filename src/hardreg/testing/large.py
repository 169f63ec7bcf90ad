"""A few larger instances, on which a search needs many nodes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from hardreg.deciding.optimum import certify_result
from hardreg.generators.correlated import correlated_columns
from hardreg.generators.gaussian import UNIT, normals
from hardreg.grading.finding_references import reference_for
from hardreg.kernel import Certificate
from hardreg.problems import Regression
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import choices
from hardreg.solvers.result import Result
from hardreg.testing.domain import Domain
from hardreg.testing.recipes import Recipe


class _Design(NamedTuple):
    rows: int
    columns: int
    k: int
    percent: int = 0  # the correlation of neighbouring columns


# Each has 1,800 to 5,000 choices: far above a careless cap, and still quick for brute force.
_MEDIUM = {
    "sparse": [_Design(7, 16, 4), _Design(8, 16, 5), _Design(9, 15, 6), _Design(17, 14, 6)],
    "robust": [_Design(16, 6, 5), _Design(15, 7, 5), _Design(14, 5, 6), _Design(16, 9, 4)],
}
_MEDIUM_PENALISED = [_Design(6, 10, 4), _Design(12, 10, 4)]  # there, every size is a choice
_LARGE = {
    "sparse": [
        _Design(60, 30, 4, 80),
        _Design(40, 50, 3, 50),
        _Design(100, 70, 3, 90),
        _Design(60, 120, 2, 70),
        _Design(250, 200, 2, 35),
    ],
    "robust": [_Design(30, 2, 4), _Design(40, 4, 3, 50), _Design(60, 3, 3)],
}
_MOST_MEDIUM_CHOICES = 10_000  # which a domain's own least shape may exceed
_WORK = 3_000_000  # for each reference
_POWER = 1 - UNIT.bit_length()


Maker = Callable[[Domain, _Design, Stream], tuple[Recipe, list[int]]]


@lru_cache(8)
def medium_cases(domain: Domain, seed: int) -> list[Certificate]:
    """Exact fits that nothing points to. Under the plain loss, they need no search."""
    designs = _MEDIUM[domain.problem] if domain.objective.penalty is None else _MEDIUM_PENALISED
    return [
        reference_for(instance, domain.objective, Budget(work=_WORK))
        if domain.objective
        else certify_result(Result.refit(instance, planted, ""), Budget())
        for design in designs
        for instance, planted in islice(_fitted(domain, design, _hidden_fit, seed), 1)
        if choices(instance) <= _MOST_MEDIUM_CHOICES
    ]


@lru_cache(8)
def large_cases(domain: Domain, seed: int) -> list[Certificate]:
    return [
        reference_for(instance, domain.objective, Budget(work=_WORK))
        for design in _LARGE[domain.problem]
        for instance, _ in islice(_fitted(domain, design, _noisy_fit, seed), 1)
    ]


def _fitted(
    domain: Domain, design: _Design, make: Maker, seed: int
) -> Iterator[tuple[Regression, list[int]]]:
    """The design at each height that suits the domain, with the items that are planted in it."""
    rows, columns = design.rows, max(design.columns, domain.min_columns)
    k = max(domain.min_k, min(design.k, domain.largest_k(rows, columns)))
    tall = columns + domain.intercept + (k if domain.problem == "robust" else 0)
    heights = [rows, tall + 2, 2 * max(rows, columns), 6 * max(rows, columns), columns - 1]
    for height in heights:
        must_be_tall = domain.full_rank or domain.problem == "robust"
        if height >= max(domain.min_rows, tall * must_be_tall):
            stream = Stream(seed, f"large/{height}/{columns}")
            recipe, planted = make(
                domain, design._replace(rows=height, columns=columns, k=k), stream
            )
            instance = domain.built(recipe)
            if instance is not None and domain.suits(instance):
                yield instance, [instance.items[place] for place in planted]


def _hidden_fit(domain: Domain, design: _Design, stream: Stream) -> tuple[Recipe, list[int]]:
    """The columns of the fit nearly cancel, so none is of use without all the others. The rows to
    ignore have leverage, and agree on another fit."""
    rows, width, k, _ = design
    columns = [normals(rows, stream).tolist() for _ in range(width)]
    if domain.problem == "sparse":
        planted, b = stream.sample(width, k), normals(rows, stream).tolist()
        for j in planted[:1]:
            others = [columns[other] for other in planted[1:]]
            columns[j] = [value // 4 - sum(rest) for value, *rest in zip(b, *others, strict=True)]
        b = [sum(columns[j][i] for j in planted) for i in range(rows)]
    else:
        planted, b = stream.sample(rows, k), [sum(row) for row in zip(*columns, strict=True)]
        for i, column in product(planted, columns):
            column[i] *= 3
    return _recipe(columns, b, k, _POWER + 2 * (domain.problem == "sparse")), planted


def _noisy_fit(domain: Domain, design: _Design, stream: Stream) -> tuple[Recipe, list[int]]:
    rows, width, k, percent = design
    columns = list(correlated_columns(rows, width, Fraction(percent, 100), stream))
    is_sparse = domain.problem == "sparse"
    x = {j: stream.sign() for j in (stream.sample(width, k) if is_sparse else range(width))}
    noise = [0] * rows if domain.noiseless else normals(rows, stream).tolist()
    b = [sum(sign * columns[j][i] for j, sign in x.items()) + noise[i] for i in range(rows)]
    planted = list(x) if is_sparse else stream.sample(rows, k)
    for i in () if is_sparse else planted:
        columns[0][i] += 8 * UNIT  # a bad leverage point
    # A penalty is then well above what a column gains by fitting noise, and the proof is short.
    return _recipe(columns, b, k, _POWER - bool(domain.objective.penalty)), planted


def _recipe(columns: Sequence[Sequence[int]], b: list[int], k: int, b_power: int) -> Recipe:
    return replace(Recipe.of(columns, b, k), powers=(_POWER,) * len(columns), b_power=b_power)
