"""A few instances of 30 to 200 columns, or for robust regression of 30 to 60 rows."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from hardreg.generators.correlated import correlated_columns
from hardreg.generators.gaussian import UNIT, normals
from hardreg.grading.finding_references import reference_for
from hardreg.kernel import Certificate
from hardreg.problems import Regression
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget
from hardreg.testing.domain import Domain
from hardreg.testing.recipes import Recipe

# Rows, columns, k, and the correlation of neighbouring columns in percent.
_DESIGNS = {
    "sparse": [
        (60, 30, 4, 80),
        (40, 50, 3, 50),
        (100, 70, 3, 90),
        (60, 120, 2, 70),
        (250, 200, 2, 35),
    ],
    "robust": [(30, 2, 4, 0), (40, 4, 3, 50), (60, 3, 3, 0)],
}
_WORK = 3_000_000  # for each reference
_POWER = 1 - UNIT.bit_length()


@lru_cache(8)
def large_cases(domain: Domain, seed: int) -> list[Certificate]:
    """One for each design that can be made to fit the domain."""
    found = (next(_fitted(domain, *design, seed), None) for design in _DESIGNS[domain.problem])
    return [reference_for(each, domain.objective, Budget(work=_WORK)) for each in found if each]


def _fitted(
    domain: Domain, rows: int, columns: int, k: int, percent: int, seed: int
) -> Iterator[Regression]:
    columns = max(columns, domain.min_columns)
    k = max(domain.min_k, min(k, domain.largest_k(rows, columns)))
    for height in rows, 2 * max(rows, columns), 6 * max(rows, columns), min(rows, columns) - 1:
        is_tall = height >= columns + domain.intercept + k
        if height >= domain.min_rows and (
            is_tall or (domain.problem == "sparse" and not domain.full_rank)
        ):
            stream = Stream(seed, f"large/{height}/{columns}")
            instance = domain.built(_recipe(domain, height, columns, k, percent, stream))
            if instance is not None and domain.suits(instance):
                yield instance


def _recipe(domain: Domain, rows: int, width: int, k: int, percent: int, stream: Stream) -> Recipe:
    columns = list(correlated_columns(rows, width, Fraction(percent, 100), stream))
    is_sparse = domain.problem == "sparse"
    x = {j: stream.sign() for j in (stream.sample(width, k) if is_sparse else range(width))}
    noise = [0] * rows if domain.noiseless else normals(rows, stream).tolist()
    b = [sum(sign * columns[j][i] for j, sign in x.items()) + noise[i] for i in range(rows)]
    for i in () if is_sparse else stream.sample(rows, k):
        columns[0][i] += 8 * UNIT  # a bad leverage point
    # A penalty is then well above what a column gains by fitting noise, and the proof is short.
    b_power = _POWER - bool(domain.objective.penalty)
    return replace(Recipe.of(columns, b, k), powers=(_POWER,) * width, b_power=b_power)
