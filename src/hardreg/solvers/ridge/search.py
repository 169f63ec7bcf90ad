"""Branch and bound on the ridge bound."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from hardreg.problems import BadInput, GaveUp, SparseRegression
from hardreg.problems.ridge import has_ridge
from hardreg.runtime.deadline import enforced
from hardreg.solvers.arrays import Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import figure_below
from hardreg.solvers.result import Result, Stop, standing
from hardreg.solvers.ridge.relaxation import Relaxation

Choice = tuple[int, ...]

_FINISHED = "No choice has less loss: the search finished."
_CUT_SHORT = "The search was cut short, so a choice with less loss may exist."


def solve(instance: SparseRegression, budget: Budget) -> Result:
    """The optimum of an instance with a ridge on every item, however many columns it has.

    It takes time exponential in k at worst, and is quick where the ridge is not small beside the
    noise. Floats only rule choices out, with a margin, and those that are left are compared
    exactly. When the budget runs out, or at Ctrl-C, it returns the best so far and a bound.
    """
    if not has_ridge(instance):
        raise BadInput("this method needs a ridge on every column; give `ridge`")
    search = _Search(instance, budget)
    stopped: Stop | None = None
    try:
        with enforced(budget.deadline):
            search.run()
            search.weigh_candidates()
    except GaveUp:
        stopped = "limit"
    except KeyboardInterrupt:
        stopped = "interrupt"
    best = search.best or search.refit(search.likeliest)
    if stopped is None:
        return best
    bound = figure_below(min(search.bound(), best.loss or 0))
    return replace(
        best, guarantee=_CUT_SHORT, optimal=not best.loss, lower_bound=bound, stopped=stopped
    )


class _Search:
    def __init__(self, instance: SparseRegression, budget: Budget) -> None:
        self.instance, self.budget, self.floats = instance, budget, Relaxation(instance, budget)
        self.items = np.array(instance.items, np.int64)
        self.k = min(instance.k, len(self.items))
        self.pending: list[tuple[Choice, Integers, float]] = [((), self.items, 0.0)]
        self.candidates: dict[Choice, float] = {}  # that floats cannot rule out, with a bound
        self.likeliest: Choice = ()
        self.cutoff = np.inf  # at least the loss of the likeliest
        self.best: Result | None = None

    def run(self) -> None:
        self._guess()
        while self.pending:
            chosen, undecided, bound = self.pending[-1]
            cases = [] if bound > self.cutoff else self._cases(chosen, undecided, bound)
            self.pending[-1:] = reversed(cases)
            if self.pending and self.cutoff < np.inf:
                best = Fraction(self.cutoff) * self.floats.unit
                self.budget.report(f"searching: {standing(best, self.bound())}")

    def bound(self) -> Fraction:
        """No choice has less loss."""
        bounds = [*(bound for *_, bound in self.pending), *self.candidates.values()]
        return Fraction(max(0.0, min(bounds, default=0.0))) * self.floats.unit

    def refit(self, choice: Choice) -> Result:
        return Result.refit(self.instance, choice, _FINISHED, optimal=True, table=self.floats.exact)

    def weigh_candidates(self) -> None:
        for choice, bound in sorted(self.candidates.items(), key=lambda pair: pair[::-1]):
            if bound > self.cutoff:
                break
            self.budget.spend(self.instance.A.entries / 5 + 200)
            found = self.refit(choice)
            if self.best is None or (found.loss or 0) < (self.best.loss or 0):
                self.best = found

    def _cases(
        self, chosen: Choice, undecided: Integers, bound: float
    ) -> list[tuple[Choice, Integers, float]]:
        used, spare = [*self.floats.always, *chosen], self.k - len(chosen)
        if spare <= 1 or not len(undecided):
            more = undecided if spare else undecided[:0]
            self._improve(chosen, more)
            losses = self.floats.losses(used, more, -1)
            for place in np.flatnonzero(losses <= self.cutoff).tolist():
                self.candidates[_joined(chosen, more, place)] = losses[place]
            return []
        items, bounds, y = self.floats.branch(
            used, undecided, spare, np.nextafter(self.cutoff, np.inf)
        )
        cases = []
        for item, least in zip(items, bounds, strict=True):
            undecided = undecided[undecided != item]
            cases.append(((*chosen, item), undecided, max(bound, least)))
        return cases if y is not None else [*cases, (chosen, undecided, bound)]

    def _guess(self) -> None:
        """Forward selection, and then exchanges for as long as they help."""
        chosen = self._improve((), self.items[:0])
        for _ in range(self.k):
            chosen = self._improve(chosen, self._others(chosen))
        unchanged = 0
        while unchanged < len(chosen):
            before, rest = self.cutoff, chosen[1:]
            chosen = self._improve(rest, self._others(rest))
            unchanged = 0 if self.cutoff < before else unchanged + 1

    def _others(self, chosen: Choice) -> Integers:
        return np.delete(self.items, np.searchsorted(self.items, chosen))

    def _improve(self, chosen: Choice, more: Integers) -> Choice:
        """The choice with the best of `more`, which may become the likeliest."""
        losses = self.floats.losses([*self.floats.always, *chosen], more, 1)
        place = 1 + int(np.argmin(losses[1:])) if len(more) else 0
        choice = _joined(chosen, more, place)
        if losses[place] < self.cutoff:
            self.likeliest, self.cutoff = choice, losses[place]
        return choice


def _joined(chosen: Choice, more: Sequence[int] | Integers, place: int) -> Choice:
    """As `losses` counts them: place 0 adds nothing."""
    return (*chosen, int(more[place - 1])) if place else chosen
