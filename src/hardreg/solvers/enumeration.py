"""Solving small instances by methods that share no reasoning with SAT on a source."""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Any

from hardreg.algebra.least_squares import best_fit
from hardreg.problems import ExactCover, Max3Lin, Problem, Regression
from hardreg.solvers.budget import Budget


def choices(instance: Regression) -> int:
    """How many ways there are to spend the whole budget."""
    return comb(len(instance.items), min(instance.k, len(instance.items)))


def solutions(problem: Problem[Any], budget: Budget) -> Iterator[Any]:
    """Every solution among the problem's candidates, by brute force.

    The candidates of a regression instance are the exact least-squares fits, one for each way to
    spend the whole budget.
    """
    linear = problem.as_regression() if isinstance(problem, Max3Lin) else problem
    if isinstance(linear, Regression):
        spent = combinations(linear.items, min(linear.k, len(linear.items)))
        candidates: Iterator[Any] = (best_fit(linear, used) for used in spent)
        work = 50 + 2 * linear.A.entries
    elif isinstance(problem, ExactCover):
        candidates, work = _covers(problem, budget), 10
    else:
        candidates, work = problem.candidates(), 10
    for candidate in candidates:
        budget.spend(work)
        if problem.is_solution(candidate):
            yield candidate


def _covers(cover: ExactCover, budget: Budget) -> Iterator[tuple[int, ...]]:
    """Knuth's Algorithm X. Each cover comes without the empty sets, and then with them all."""
    members = [frozenset(elements) for elements in cover.members]
    empty = tuple(j for j, elements in enumerate(members) if not elements)
    pending: list[tuple[tuple[int, ...], frozenset[int]]] = [((), frozenset())]
    while pending:
        chosen, covered = pending.pop()
        budget.spend(len(members))
        options = [
            [j for j in holders if covered.isdisjoint(members[j])]
            for element, holders in enumerate(cover.holders)
            if element not in covered
        ]
        if options:
            pending += [((*chosen, j), covered | members[j]) for j in min(options, key=len)]
        else:
            yield from dict.fromkeys((tuple(sorted(chosen)), tuple(sorted(chosen + empty))))
