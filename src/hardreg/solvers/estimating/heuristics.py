"""The two heuristics for robust regression of PSZ Appendix B, and the instance that traps them."""

from collections.abc import Iterable, Sequence

import numpy as np

from hardreg.problems import BadInput, RobustRegression
from hardreg.problems.base import selection_violation
from hardreg.problems.exact import whole_number
from hardreg.solvers.budget import Budget
from hardreg.solvers.estimating.trimming import Trimming
from hardreg.solvers.result import Result

_NO_GUARANTEE = "It has no guarantee: its loss can be positive where 0 is possible."


def greedy(instance: RobustRegression, budget: Budget) -> Result:
    """Fit all the rows, and ignore the k largest residuals. As in the paper, there is no refit.

    Parameters
    ----------
    instance : RobustRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.estimating.heuristics import greedy, trap
    >>> greedy(trap(), Budget()).loss > 0
    True
    """
    return alternating(instance, budget, iterations=0)


def alternating(
    instance: RobustRegression,
    budget: Budget,
    *,
    start: Sequence[int] = (),
    iterations: int = 100,
) -> Result:
    """Fit the kept rows and ignore the k largest residuals in turn, until a choice comes again.

    No iteration raises the loss, and each costs one least-squares fit. Each chooses its rows
    afresh: the paper's step 2(c) only ever adds to them, and so overspends k.

    Parameters
    ----------
    instance : RobustRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.
    start : sequence of int
        The rows to ignore at first, of which there may be at most k.
    iterations : int
        The most iterations.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.estimating.heuristics import alternating
    >>> from hardreg.problems import RobustRegression
    >>> instance = RobustRegression([[1], [1], [1], [1]], [2, 2, 2, 9], k=1)
    >>> alternating(instance, Budget()).x
    (2,)
    """
    rows = start if isinstance(start, Iterable) else [start]
    first = sorted(whole_number("a row to start from", i) for i in rows)
    if fault := selection_violation("row", first, instance.A.height):
        raise BadInput(f"start: {fault}")
    if len(first) > instance.k:
        raise BadInput(f"start has {len(first)} rows, but k is {instance.k}")
    trimming, ignored = Trimming(instance), np.array(first, np.int64)
    seen = set()
    for _ in range(whole_number("iterations", iterations)):
        budget.spend(trimming.A.size / 10)
        seen.add(ignored.tobytes())
        ignored = trimming.worst(trimming.A @ trimming.fit(ignored) - trimming.b)
        if ignored.tobytes() in seen:
            break
    return trimming.result(ignored, _NO_GUARANTEE)


def trap(copies: int = 1) -> RobustRegression:
    """A line through (0, 10), (1, 0), (2, 0) and (3, 0), ignoring one point in four.

    The line y = 0 has loss 0. The outlier pulls the fit so close that (1, 0) looks worse than it.

    Parameters
    ----------
    copies : int
        How many times to repeat the four points. It is also the budget k.

    Returns
    -------
    RobustRegression
        An instance with an exact fit that `greedy` misses.

    Examples
    --------
    >>> from hardreg.solvers.estimating.heuristics import trap
    >>> trap().is_solution([0, 0])
    True
    """
    copies = whole_number("copies", copies, least=1)
    A = [[1, 0], [1, 1], [1, 2], [1, 3]] * copies
    return RobustRegression(A, [10, 0, 0, 0] * copies, copies, column_names=["intercept", "slope"])
