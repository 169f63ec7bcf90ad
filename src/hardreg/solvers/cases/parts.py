"""A floor for robust regression on many rows, from trees on small groups of them.

The rows are dealt out in the order of their residuals, so each group gets its share of outliers.
Each group is fitted by an x of its own, so larger groups prove more, at exponential cost. A few
groups of each size show which size is the best that the budget can pay for.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile

import numpy as np

from hardreg.kernel import Floor, Part, Parts
from hardreg.kernel.parts import own_instance
from hardreg.problems import Exact, GaveUp, RobustRegression, TooLarge, Vector
from hardreg.problems.exact import exact
from hardreg.solvers import branching, doubles
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.rising import shortened, small_tree
from hardreg.solvers.cases.robust import RobustSplitter
from hardreg.solvers.result import Result

_SAMPLED_GROUPS = 3
_SHARE_TO_SAMPLE = 1 / 4  # of the work
_GROWTH = 1.2  # from one size to the next
_EXTRA_BUDGETS = 2  # past a group's share of k
_WORK_TO_BEGIN = 2_500  # a search and its tree, however small
_ROOM = 0.7  # the share of the work that an estimate may fill
_PRICES = 2 ** -np.arange(0, 48, 1 / 8)  # as shares of the largest loss


def by_parts(instance: RobustRegression, x: Vector, budget: Budget) -> Floor | None:
    """x is a good fit. None if no positive floor is proved within the budget's work."""
    residuals, _ = instance.integer_residuals(x)
    order = sorted(instance.items, key=lambda i: -abs(residuals[i]))
    work, sampling = budget.work * (1 - _SHARE_TO_SAMPLE), budget.work * _SHARE_TO_SAMPLE
    if count := _best_count(instance, order, work, budget.with_work(sampling)):
        with suppress(GaveUp, TooLarge):
            groups = [order[first::count] for first in range(count)]
            proof, loss = _proved(instance, groups, instance.k, budget.with_work(work))
            return Floor(instance.k, loss, proof) if loss > 0 else None
    return None


def _best_count(
    instance: RobustRegression, order: Sequence[int], work: float, budget: Budget
) -> int:
    """The number of groups that promises most within `work`, or 0."""
    height, width = instance.A.shape
    best: tuple[Exact, int] = 0, 0
    # In smaller groups, the rows that are kept fit exactly.
    count = (height - instance.k) // (width + 1)
    with suppress(GaveUp, TooLarge):
        while count > 1:
            firsts = range(count)[:: math.ceil(count / _SAMPLED_GROUPS)]
            share, groups = Fraction(len(firsts), count), [order[i::count] for i in firsts]
            before = budget.work
            k = sum(len(range(first, instance.k, count)) for first in firsts)
            _, loss = _proved(instance, groups, k, budget)
            if loss > 0 and before - budget.work <= _ROOM * work * share:
                best = max(best, (loss / share, count))
            count = int(count / _GROWTH)
    return best[1]


def _proved(
    instance: RobustRegression, groups: Sequence[Sequence[int]], k: int, budget: Budget
) -> tuple[Parts, Exact]:
    """Parts on the groups, and the floor that they prove if k of their rows may be ignored."""
    rows = [tuple(sorted(group)) for group in groups]
    budgets = range(math.ceil(k / len(groups)) + _EXTRA_BUDGETS)
    optima = [_optima(instance, each, budgets, budget) for each in rows]
    losses = [[shortened(found.loss or 0) for found in each] for each in optima]
    price, parts, total = _best_price(losses, k), [], Fraction(0)
    for own_rows, own_optima, own_losses in zip(rows, optima, losses, strict=True):
        value = min(loss + price * j for j, loss in enumerate([*own_losses, 0]))
        # Each budget needs only the floor that keeps it from lowering the value.
        floors = takewhile(lambda floor: floor > 0, [value - price * j for j in budgets])
        trees = []
        for found, floor in zip(own_optima, floors, strict=False):
            own = RobustRegression.admit(found.instance)
            splitter = RobustSplitter(own, floor, found.used or (), budget)
            trees.append(small_tree(splitter, own, budget))
        parts += [Part(own_rows, tuple(trees))] if trees else []
        total += value
    return Parts(price, tuple(parts)), exact(total - price * k)


def _optima(
    instance: RobustRegression, rows: Sequence[int], budgets: range, budget: Budget
) -> list[Result]:
    own, optima = own_instance(instance, rows)[0], []
    for k in budgets:
        found = branching.solve(own.replace(k=k), budget, threads=1)
        assert isinstance(found, Result)
        if found.stopped == "interrupt":
            raise KeyboardInterrupt
        budget.spend(_WORK_TO_BEGIN)
        if not found.optimal:
            raise GaveUp(found.guarantee)
        optima.append(found)
    return optima


def _best_price(losses: Sequence[Sequence[Exact]], k: int) -> Exact:
    """Any price gives a true floor, so floats may choose it."""
    largest = max(map(max, losses)) or 1
    table = np.array([[*(doubles.nearest(Fraction(f, largest)) for f in r), 0] for r in losses])
    ignored = np.arange(table.shape[1])
    floors = [(table + price * ignored).min(axis=1).sum() - price * k for price in _PRICES]
    return shortened(largest * Fraction(_PRICES[np.argmax(floors)]))
