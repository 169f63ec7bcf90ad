"""The best subset of every size in a range."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hardreg.problems import BadInput, Exact, SparseRegression, TooLarge
from hardreg.solvers.result import Result
from hardreg.solvers.tables.table import IntegerTable

Solver = Callable[..., tuple[str, Any]]  # of an instance, and perhaps its table


def require_sizes(sizes: range) -> range:
    if not sizes or sizes.start < 0 or sizes.step < 0:
        raise BadInput("a range for `k` must start at 0 or above, rise, and not be empty")
    return sizes


def each_size(
    instance: SparseRegression, sizes: range, solve: Solver
) -> Iterator[tuple[str, Result]]:
    """The method and the result for each size, up to the first that allows every column.

    They share one Gram matrix. Once a search is cut short, the best fit so far stands for the rest.
    """
    table, method, last = None, "", None
    with suppress(TooLarge):  # for a dense table, which not every method needs
        table = IntegerTable.of(instance)
    for k in sizes:
        asked = instance.replace(k=k)
        if last and last.stopped:
            found = Result(asked, None, None, "The search had not begun.", stopped=last.stopped)
        else:
            method, found = solve(asked, table)
        if found.stopped and last and _loss(last) < _loss(found):
            found = replace(found, x=last.x, loss=last.loss)
        yield method, (last := found)
        if k >= len(instance.items):
            return


def _loss(found: Result) -> Exact | float:
    return math.inf if found.loss is None else found.loss
