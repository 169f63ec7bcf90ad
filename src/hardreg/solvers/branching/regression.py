"""What the two regressions share: an exact best choice, and floats made afresh when they wear out.

A search runs on a *view*: the problem that is left once some items are used, worked out exactly
and only then scaled and rounded. Large offsets and bad scaling thus never reach the floats. When
using an item cancels most of their digits, the branch is doubtful and gets a view of its own.
"""

import math
import time
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from hardreg.problems import Regression
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching.search import Branch, Tree, search
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import below, figure_below
from hardreg.solvers.result import Result, standing
from hardreg.solvers.tables.table import IntegerTable

Instance = TypeVar("Instance", bound=Regression)
Choice = tuple[int, ...]

# A pivot within this many margins of zero has too few digits left to prune with.
_WORN_OUT = 10_000
_MAY_OVERRUN = 0.7  # seconds


class View(NamedTuple):
    fixed: Choice  # the items that were used before it was made
    items: Integers  # the item at each place
    numbers: Floats
    margin: float
    unit: Fraction  # the loss that the float 1 stands for
    circuits: Sequence[Integers] = ()  # of dependent columns

    @property
    def least_pivot(self) -> float:
        return _WORN_OUT * self.margin

    def choice(self, places: Iterable[int]) -> Choice:
        return tuple(sorted([*self.fixed, *self.items[list(places)].tolist()]))


class RegressionTree(Tree[View], Generic[Instance]):
    """Losses are those of b's numerators, until `solve` returns."""

    def __init__(self, instance: Instance, budget: Budget, table: IntegerTable | None) -> None:
        super().__init__(budget)
        self.instance, self._shared = instance, table
        self.k = min(instance.k, len(instance.items))
        self.best: tuple[Fraction, Choice] | None = None

    @abstractmethod
    def weigh(self, choice: Choice) -> tuple[Fraction, bool]:
        """The exact loss, and whether it is plain that no choice has less."""

    @abstractmethod
    def view(self, fixed: Choice, undecided: Integers) -> View | None:
        """Floats for adding undecided items to the fixed ones. None if there is no need to."""

    def guess(self, view: View) -> Iterable[int]:
        """The places of a good choice, for a tree that needs a view to find one."""
        return ()

    def solve(self, threads: int) -> Result:
        stopped, left = search(self, threads)
        if self.best is None:
            return Result(self.instance, None, None, "The search had not begun.", stopped=stopped)
        _, choice = self.best
        if stopped is None:
            guarantee = "No choice has less loss: the search finished."
            return Result.refit(self.instance, choice, guarantee, optimal=True, table=self.table)
        guarantee = "The search was cut short, so a choice with less loss may exist."
        found = Result.refit(self.instance, choice, guarantee, table=self.table)
        return replace(found, lower_bound=figure_below(self._bound(left)), stopped=stopped)

    def start(self) -> list[Branch[View]]:
        began = time.monotonic()
        self.table = self._shared or IntegerTable.of(self.instance)
        self.gram = self.table.gram(self.budget)
        self.improve(0)
        # On a large table, the exact fit of the best choice takes about as long again, or twice.
        self.budget = self.budget.sooner(2 * (time.monotonic() - began) - _MAY_OVERRUN)
        roots = self._branches((), np.array(self.instance.items, np.int64), Fraction(0))
        for root in roots:
            if guessed := list(self.guess(root.view)):
                self._offer(root.view.choice(guessed))
        return roots

    def settle(self, branch: Branch[View]) -> list[Branch[View]]:
        view, used, undecided, bound = branch
        return self._branches(view.choice(used), view.items[undecided], Fraction(bound) * view.unit)

    def standing(self, left: list[Branch[View]]) -> str:
        assert self.best is not None
        return standing(self._true_loss(self.best[0]), self._bound(left))

    def cutoff(self, view: View) -> float:
        """The best loss in the view's unit, rounded up. No loss in a view is above 1."""
        assert self.best is not None
        return math.nextafter(min(self.best[0] / view.unit, Fraction(1)), math.inf)

    def _branches(self, fixed: Choice, undecided: Integers, bound: Fraction) -> list[Branch[View]]:
        self._offer(fixed)
        if self.unbeatable or len(fixed) == self.k or not len(undecided):
            return []
        view = self.view(fixed, np.sort(undecided))
        if view is None:
            return []
        places = np.arange(len(view.items))
        return [Branch(view, places[:0], places, below(bound / view.unit))]

    def _offer(self, choice: Choice) -> None:
        loss, unbeatable = self.weigh(choice)
        if self.best is None or (loss, choice) < self.best:
            self.best = loss, choice
        self.unbeatable |= unbeatable

    def _bound(self, left: list[Branch[View]]) -> Fraction:
        assert self.best is not None
        weakest = {id(b.view): b for b in sorted(left, key=lambda branch: -branch.bound)}.values()
        bound = min((Fraction(branch.bound) * branch.view.unit for branch in weakest), default=0)
        return self._true_loss(min(bound, self.best[0]))

    def _true_loss(self, loss: Fraction | int) -> Fraction:
        return Fraction(loss, self.table.denominators[-1] ** 2)
