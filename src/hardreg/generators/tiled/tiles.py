"""Small noisy problems whose best x is short, with a proof that it is best at a price.

All numbers are in units of 1 / UNIT. A tile is drawn, its best x is rounded, and its columns are
then nudged by a unit here and there until the rounded x is exactly the least-squares fit.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import numpy as np

from hardreg.algebra.least_squares import least_squares
from hardreg.deciding.optimum import find_optimum
from hardreg.generators.correlated import correlated_columns
from hardreg.generators.gaussian import UNIT, normals
from hardreg.generators.tiled.traps import best_subset_and_miss
from hardreg.kernel import CaseTree
from hardreg.problems import Matrix, Regression, RobustRegression, SparseRegression
from hardreg.problems.column import Column
from hardreg.problems.exact import exact
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.arrays import Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.proving import by_least_squares

PRICES = {"sparse": 2, "robust": 5}  # in units of the noise's variance
ROBUST_WIDTH = 3

_CORRELATION, _SIGNALS, _SPARE_ROWS = Fraction(4, 5), 3, 2
_WANTED_MISS, _DRAWS_FOR_A_TRAP = 0.15, 300  # few columns may allow no trap
_LEVERAGE, _DECOY = 8, Fraction(3, 2)


class Tile(NamedTuple):
    """b is `rows` times x, plus `residuals`. The x uses k items, and tree j has the budget j."""

    rows: list[list[int]]
    x: list[int]
    residuals: list[int]
    k: int
    trees: tuple[CaseTree, ...] = ()


def draw_tile(kind: str, items: int, stream: Stream, budget: Budget) -> Tile:
    while True:
        budget.spend()
        tile = _sparse_trap(items, stream) if kind == "sparse" else _robust_trap(items, stream)
        if tile and (trees := _trees(kind, tile, Budget(budget.deadline))) is not None:
            return tile._replace(trees=trees)


def _sparse_trap(width: int, stream: Stream) -> Tile | None:
    """Correlated columns, on which forward selection with swaps misses the best subset."""
    height, traps = width + _SPARE_ROWS, []
    for _ in range(_DRAWS_FOR_A_TRAP):
        A = np.array(list(correlated_columns(height, width, _CORRELATION, stream))).T
        signal = sum(stream.sign() * A[:, j] for j in stream.sample(width, min(width, _SIGNALS)))
        b = signal + normals(height, stream)
        support, miss = best_subset_and_miss(np.c_[A, b], PRICES["sparse"] * UNIT**2)
        traps += [(miss, A, b, support)] * bool(support)
        if miss >= _WANTED_MISS:
            break
    _, A, b, support = max(traps, key=lambda trap: trap[0])
    if (fit := _short_fit(A[:, support], b)) is None or not all(fit[1]):
        return None
    x = np.zeros(width, int)
    A[:, support], x[support], residuals = fit
    return Tile(A.tolist(), x.tolist(), residuals, len(support))


def _robust_trap(height: int, stream: Stream) -> Tile | None:
    """The best x is 0. A quarter of the rows lie far out, and agree on a decoy."""
    k = height // 4
    A = normals((height - k) * ROBUST_WIDTH, stream).reshape(-1, ROBUST_WIDTH)
    if (fit := _short_fit(A, normals(height - k, stream))) is None:
        return None
    rows, residuals = fit[0].tolist(), fit[2]
    while len(rows) < height:
        *row, noise = normals(ROBUST_WIDTH + 1, stream).tolist()
        if sum(row) ** 2 >= sum(map(mul, row, row)):  # it tells the decoy from the best x
            rows.append([_LEVERAGE * value for value in row])
            residuals.append(round(_DECOY * sum(rows[-1])) + noise // 2)
    return Tile(rows, [0] * ROBUST_WIDTH, residuals, k)


def _short_fit(A: Integers, b: Integers) -> tuple[Integers, list[int], list[int]] | None:
    """Nearly the same columns, the rounded fit, and residuals that are orthogonal to them."""
    x = [round(value * UNIT) for value in least_squares(Matrix.of(A.tolist()), b.tolist())]
    residuals = ((b * UNIT - A @ x + UNIT // 2) // UNIT).tolist()
    nudges = [_signs_that_sum(residuals, -int(column @ residuals)) for column in A.T]
    return None if None in nudges else (A + np.array(nudges).T, x, residuals)


def _signs_that_sum(values: Sequence[int], total: int) -> list[int] | None:
    """Factors of -1, 0 and 1 for the values. Bit `middle + s` is set where the sum s is reached."""
    middle = sum(map(abs, values))
    reached = [1 << middle]
    for size in map(abs, values):
        reached.append(reached[-1] | reached[-1] << size | reached[-1] >> size)

    def reaches(sums: int, wanted: int) -> bool:
        return abs(wanted) <= middle and bool(sums >> middle + wanted & 1)

    if not reaches(reached.pop(), total):
        return None
    signs = []
    for value, before in zip(reversed(values), reversed(reached), strict=True):
        signs.append(next(sign for sign in (0, 1, -1) if reaches(before, total - sign * value)))
        total -= signs[-1] * value
    return signs[::-1]


def _trees(kind: str, tile: Tile, budget: Budget) -> tuple[CaseTree, ...] | None:
    """For each budget, the floor at which it would tie at the price. None if one does better."""
    columns = [Column.of(column, UNIT) for column in zip(*tile.rows, strict=True)]
    if not all(column.entries for column in columns):
        return None
    b = Column.of(
        (np.array(tile.rows) @ tile.x + UNIT * np.array(tile.residuals)).tolist(), UNIT**2
    )
    problem = SparseRegression if kind == "sparse" else RobustRegression
    instance: Regression = problem(Matrix.from_columns(columns, len(b)), b, tile.k)
    value = instance.loss([Fraction(v, UNIT) for v in tile.x]) + PRICES[kind] * tile.k
    searched = []
    for k in range(len(instance.items) + 1):
        if (floor := exact(value - PRICES[kind] * k)) <= 0:
            break
        searched.append((best := find_optimum(instance.replace(k=k), budget), floor))
        if (best.loss or 0) < floor:
            return None
    return tuple(by_least_squares(best, floor, budget) for best, floor in searched)
