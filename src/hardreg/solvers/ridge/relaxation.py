"""Bounds on the loss under a ridge, in floating point with margins that cover its rounding.

The perspective relaxation lets a column be used in part, at a higher ridge: Pilanci, Wainwright and
El Ghaoui 2015. Its residual is the vector y of the kernel's ridge bound. Any y gives a true bound,
so it does not matter how well the relaxation is solved.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from hardreg.problems import SparseRegression
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.ridge.scaled_columns import ScaledColumns
from hardreg.solvers.tables.table import IntegerTable

_WORKING_COLUMNS = 30
_ROUNDS, _STEPS_A_ROUND = 12, 8
_LOST_SHARE = 1e-10  # of each squared length, to rounding
_GRAM_ENTRIES_KEPT = 10_000_000


class Branch(NamedTuple):
    """The items that a case is split on, in order, and the y whose bound closes the rest.

    No choice in the case of an item has less loss than its entry of `bounds`.
    """

    items: list[int]
    bounds: list[float]
    y: Floats | None  # None if no item is left


class Relaxation:
    """Losses are in `unit`. Free columns are `always` used, unless they are `plain`."""

    def __init__(self, instance: SparseRegression, budget: Budget) -> None:
        self._budget, self.exact = budget, IntegerTable.of(instance)
        self.plain = [j for j in instance.free if not self.exact.ridges[j]]
        self.always = tuple(j for j in instance.free if self.exact.ridges[j])
        self._columns = columns = ScaledColumns(self.exact, self.plain)
        self.unit, self._squares, self._errors = columns.unit, columns.squares, columns.errors
        self._warm: dict[tuple[int, ...], tuple[Floats, Floats]] = {}
        # Not methods, whose cycle would keep the columns in memory after the search.
        self._products = products = partial(_products, columns, budget)
        self._gram_row = lru_cache(2 + _GRAM_ENTRIES_KEPT // len(self._squares))(
            lambda j: products(columns.b if j == -1 else columns[[j]][0])
        )

    def losses(self, used: Sequence[int], more: Integers, side: int) -> Floats:
        """The loss on `used`, and then with each of `more`: too low if `side` is -1, high if 1."""
        fitted = [*used, -1]
        self._budget.spend(30 + len(self._squares) * len(fitted) / 100)
        margins = _LOST_SHARE * self._squares + self._errors**2 / _LOST_SHARE
        added = side * (len(fitted) + 1) * margins + np.append(np.ones(len(margins) - 1), 0)
        along = np.array([self._gram_row(j) for j in fitted])
        try:
            factor = np.linalg.cholesky(along[:, fitted] + np.diag(added[fitted]))
        except np.linalg.LinAlgError:
            return np.full(len(more) + 1, side * np.inf)
        for i, row in enumerate(factor):
            along[i] = (along[i] - row[:i] @ along[:i]) / row[i]
        left = (self._squares + added - np.einsum("ij,ij->j", along[:-1], along[:-1]))[more]
        hopeless = np.full(len(more), -side * np.inf)
        shares = np.divide(along[-1, more] ** 2, left, out=hopeless, where=left > 0)
        return np.asarray(factor[-1, -1] ** 2 * (1 - np.append(0, shares)))

    def branch(self, used: Sequence[int], undecided: Integers, spare: int, cutoff: float) -> Branch:
        """Bar the column that the relaxation leans on most, until its bound reaches the cutoff."""
        warm = self._warm.pop(tuple(used), None)
        x, products = warm or (np.zeros(len(self._squares) - 1), self._gram_row(-1))
        items, bounds, bound = list[int](), list[float](), 0.0
        while len(undecided):
            for _ in range(_ROUNDS):
                y, value = self._improve(x, products, used, undecided, spare)
                if warm and not items and value < cutoff:
                    break
                products = self._products(y)
                bound = max(bound, self._bound(y, products, used, undecided, spare))
                if bound >= cutoff:
                    return Branch(items, bounds, y)
                if value < cutoff:
                    break
            item = int(undecided[np.argmax(abs(x[undecided]))])
            if not items:  # to use that column changes little, so its case can start from here
                self._warm = {(*used, item): (x.copy(), products)}
            items.append(item)
            bounds.append(bound)
            products = products + x[item] * self._gram_row(item)
            x[item], undecided = 0, undecided[undecided != item]
        return Branch(items, bounds, None)

    def bound(
        self, y: Floats, used: Sequence[int], undecided: Integers, spare: int, extra: float
    ) -> float:
        """The ridge bound of what the columns with no ridge leave of y, with `extra` on its G."""
        y = self._columns.projected(y)
        return self._bound(y, self._products(y), used, undecided, spare, extra)

    def _bound(
        self,
        y: Floats,
        products: Floats,
        used: Sequence[int],
        undecided: Integers,
        spare: int,
        extra: float = 0,
    ) -> float:
        length = float(np.linalg.norm(y))
        gains = (abs(products) + self._errors * length) ** 2
        total = length**2 + gains[list(used)].sum() + np.sort(gains[undecided])[-spare:].sum()
        along_b = max(0.0, abs(products[-1]) - self._errors[-1] * length)
        return float(along_b**2 / (total + extra) * (1 - _LOST_SHARE)) if along_b else 0.0

    def _improve(
        self, x: Floats, products: Floats, used: Sequence[int], undecided: Integers, spare: int
    ) -> tuple[Floats, float]:
        """Improve x in place, on a few columns. Return its residual and its relaxed loss."""
        pull, size, b = abs(products[undecided]), abs(x[undecided]), self._columns.b
        fewer = min(_WORKING_COLUMNS, len(pull))
        strongest = undecided[np.argpartition(pull, -fewer)[-fewer:]]
        working = np.union1d(strongest, undecided[size > 1e-3 * size.max()])
        columns = self._columns[active := np.r_[used, working].astype(int)]
        self._budget.spend(max(600, len(active) ** 3 / 2_000))  # a weak ridge keeps hundreds active
        gram, along_b = columns @ columns.T, columns @ b
        weights = abs(x[working]) + (0.02 * size.max() or 1)
        for _ in range(_STEPS_A_ROUND):
            shares = np.concatenate([np.ones(len(used)), _shares(weights, spare)])
            values = np.linalg.solve(gram + np.diag(1 / shares + 1e-14 * gram.diagonal()), along_b)
            weights = abs(values[len(used) :])
        x[:], x[active] = 0, values
        y = self._columns.projected(b - values @ columns)
        return y, float(y @ y + (values**2 / shares).sum())


def _products(columns: ScaledColumns, budget: Budget, y: Floats) -> Floats:
    budget.spend(columns.size / 2_000)
    return columns.products(y)


def _shares(weights: Floats, spare: int) -> Floats:
    """The shares from 0 to 1, summing to `spare`, that minimise the sum of weight^2 / share."""
    if len(weights) <= spare:
        return np.ones(len(weights))
    weights = weights + 1e-12 * weights.max() + 1e-100
    falling = np.sort(weights)[::-1]
    levels = falling[::-1].cumsum()[::-1][:spare] / np.arange(spare, 0, -1)
    return np.asarray(np.minimum(1, weights / levels.min()))
