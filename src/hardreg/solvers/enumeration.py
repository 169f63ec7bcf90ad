"""Solving small instances by methods that share no reasoning with SAT on a source."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import Any

from hardreg.algebra.least_squares import best_fit
from hardreg.problems import ExactCover, Max3Lin, Problem, Regression
from hardreg.solvers.budget import Budget


def choices(instance: Regression) -> int:
    """How many ways there are to spend the whole budget."""
    return comb(len(instance.items), min(instance.k, len(instance.items)))


def every_choice(instance: Regression) -> Iterator[tuple[int, ...]]:
    return combinations(instance.items, min(instance.k, len(instance.items)))


def solutions(problem: Problem[Any], budget: Budget) -> Iterator[Any]:
    """Every solution among the problem's candidates, by brute force.

    The candidates of a regression instance are the exact least-squares fits, one for each way to
    spend the whole budget.

    Parameters
    ----------
    problem : Problem
        The instance to solve.
    budget : Budget
        A limit on the time or work.

    Yields
    ------
    solution
        Each solution in turn.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.enumeration import solutions
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> list(solutions(instance, Budget()))
    [(3, 0)]
    """
    linear = problem.as_regression() if isinstance(problem, Max3Lin) else problem
    if isinstance(linear, Regression):
        candidates: Iterator[Any] = (best_fit(linear, used) for used in every_choice(linear))
        work = 50 + 2 * linear.A.entries
    elif isinstance(problem, ExactCover):
        candidates, work = covers(problem, budget), 10
    else:
        candidates, work = problem.candidates(), 10
    for candidate in candidates:
        budget.spend(work)
        if problem.is_solution(candidate):
            yield candidate


def covers(cover: ExactCover, budget: Budget) -> Iterator[tuple[int, ...]]:
    """Knuth's Algorithm X. Each cover comes without the empty sets, and then with them all.

    A collection of sets is an integer, with a bit for each.
    """
    sets = len(cover.members)
    budget.spend(sum(map(len, cover.members)) * (1 + sets / 10_000))
    holders = [sum(1 << j for j in holding) for holding in cover.holders]
    empty = tuple(j for j, members in enumerate(cover.members) if not members)
    pending: list[tuple[tuple[int, ...], int, frozenset[int]]]
    pending = [((), (1 << sets) - 1, frozenset(range(len(holders))))]
    while pending:
        chosen, live, uncovered = pending.pop()
        budget.spend(2 + len(uncovered) * (0.2 + sets / 10_000))
        if not uncovered:
            yield from dict.fromkeys((tuple(sorted(chosen)), tuple(sorted(chosen + empty))))
            continue
        options = min((holders[element] & live for element in uncovered), key=int.bit_count)
        while options:
            j = options.bit_length() - 1
            options ^= 1 << j
            clashing = reduce(or_, (holders[element] for element in cover.members[j]))
            pending.append(((*chosen, j), live & ~clashing, uncovered.difference(cover.members[j])))
