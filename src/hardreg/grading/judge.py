"""Judging any solver's answer against a certificate. docs/reference/grading.md states the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Context
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hardreg.checker.link import recorded_reduction
from hardreg.grading.answer import Answer
from hardreg.grading.finding_references import best_found
from hardreg.grading.objective import Objective
from hardreg.grading.reference import (
    UNPROVED,
    Label,
    interval_of,
    is_unproved,
    label_of,
    minimises,
    posed,
)
from hardreg.grading.rounding import CHOICE, FIGURE, Fit, Tolerance, support
from hardreg.kernel import Certificate, Findings
from hardreg.problems import Exact, SparseRegression, Vector
from hardreg.problems.base import counted
from hardreg.problems.exact import exact, for_people
from hardreg.solvers.budget import Budget

Verdict = Literal["solved", "correct-no", "missed", "over-budget", "false-claim"]

_RIVAL_WORK = 200_000  # for an x to hold against a claim about the least loss of a NO


@dataclass(frozen=True)
class Grade:
    """The verdict of `grade` on an answer. It is true if the answer is a success.

    Under a penalty, every loss here includes the penalty.

    Attributes
    ----------
    verdict : str
        "solved" if the refit reaches the goal; "correct-no" if the answer rightly says that nothing
        meets the threshold, unless the task is the least loss; "over-budget" if x uses too many
        columns; "false-claim" if the certificate or a known x contradicts a claim; and otherwise
        "missed".
    reason : str
        The grounds for the verdict, in words.
    goal : int or Fraction
        The threshold or, where the task is to minimise, the least loss known.
    reference : str
        What is known of the goal: "proved", "by theorem", "search finished" or "best known".
    used : tuple of int or None
        The columns that the answer uses, or the rows that it ignores.
    x : tuple or None
        The exact least-squares refit on that choice. On more than 500 columns of a sparse matrix,
        it may be an x whose loss is proved to match the refit's to twelve digits.
    value : int, Fraction or None
        The loss of the refit.
    excess : int, Fraction or None
        How far `value` is above the goal, or 0 if it is not.
    solution : sequence or None
        The refit decoded to a solution of the source, if it gives one.
    own_value : int, Fraction or None
        The loss of the answer's own coefficients. It affects the verdict only through a claim.
    accurate : bool or None
        Whether those coefficients are as good as the refit, up to rounding.
    lower_bound : int, Fraction or None
        Where the task is to minimise, a proved lower bound on the loss.
    is_success : bool
        Whether the verdict is "solved" or "correct-no".

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> grade = hardreg.grade(hardreg.certify(instance), [0, 1])
    >>> grade.verdict, grade.value, bool(grade)
    ('missed', 9, False)
    """

    verdict: Verdict
    reason: str
    goal: Exact
    reference: Label
    value: Exact | None = None
    used: tuple[int, ...] | None = None
    x: Vector | None = None
    solution: Sequence[Any] | None = None
    accurate: bool | None = None
    lower_bound: Exact | None = None
    own_value: Exact | None = None

    @property
    def is_success(self) -> bool:
        return self.verdict in ("solved", "correct-no")

    def __bool__(self) -> bool:
        return self.is_success

    def __str__(self) -> str:
        return f"{self.verdict}: {self.reason}"

    @property
    def excess(self) -> Exact | None:
        """How far a miss is."""
        return None if self.value is None else max(0, self.value - self.goal)


class _Refit(NamedTuple):
    """The best that an answer's choice of items can do, and what its `own` x does.

    If `relaxed`, the choice exceeds k.
    """

    value: Exact
    fit: Fit
    own: Fit
    own_value: Exact
    relaxed: bool

    @property
    def is_accurate(self) -> bool:
        return self.fit.is_matched_by(self.own.loss)

    @property
    def delivered(self) -> Exact:
        """What the answer's claims are held against."""
        return self.value if self.is_accurate else self.own_value

    def misses(self, threshold: Exact) -> bool:
        room = threshold - self.value
        return room < 0 or not self.fit.is_matched_by(self.own.loss - room)

    def shortfall(self, name: str, goal: Exact) -> str:
        who = "the exact refit" if self.value > goal else "its x"
        value = self.value if self.value > goal else self.own_value
        excess = f"{_shown(value - goal)} above the {name} {_shown(goal)}"
        return f"{who} gives {_shown(value)}, which is {excess}"


class Judge:
    """Grades answers of the right length to one checked certificate."""

    def __init__(
        self, certificate: Certificate, findings: Findings, penalty: Exact | None = None
    ) -> None:
        self._certificate, self._instance = certificate, posed(certificate)
        self._penalty, self._objective = penalty, Objective(penalty=penalty)
        self.label = label_of(certificate, findings, penalty)
        self._minimising = penalty is not None or minimises(certificate)
        self._is_unsolvable = not self._minimising and certificate.answer != "yes"
        self.goal = self._instance.threshold
        if self._minimising and (fit := self._witness):
            self.goal = self._objective.value(fit.loss, len(fit.used))
        self.lower_bound = self.goal if self._minimising else None
        if self.label in UNPROVED:
            self.lower_bound = interval_of(certificate, penalty).lower

    def grade(self, answer: Answer) -> Grade:
        return replace(self._grade(answer), lower_bound=self.lower_bound)

    def _grade(self, answer: Answer) -> Grade:
        instance = self._instance
        if answer.x is None:
            return Grade(*self._verdict(answer, None), self.goal, self.label)
        used = self._used(answer.x)
        if self._penalty is None and len(used) > instance.relaxed_k:
            reason = f"x uses {counted(len(used), 'column')}, but k is {instance.k}"
            reason += f", relaxed to {instance.relaxed_k}" if instance.has_gap else ""
            return Grade("over-budget", reason, self.goal, self.label, used=used)
        refit = self._refit(answer.x, used)
        fit, (verdict, reason) = refit.fit, self._verdict(answer, refit)
        solution = self._decoded(fit.x) if verdict == "solved" else None
        found = refit.value, used, fit.x, solution, refit.is_accurate
        return Grade(verdict, reason, self.goal, self.label, *found, own_value=refit.own_value)

    def _used(self, x: Vector) -> tuple[int, ...]:
        instance = self._instance
        if isinstance(instance, SparseRegression):
            return support(instance, x, instance.k if self._penalty is None else 0)
        ignored = instance.used(x)
        if instance.has_gap and not instance.is_solution(Fit.best(instance, ignored).x):
            return instance.relaxed.used(x)
        return ignored

    def _refit(self, x: Vector, used: tuple[int, ...]) -> _Refit:
        relaxed = self._penalty is None and len(used) > self._instance.k
        level = self._instance.relaxed if relaxed else self._instance
        fit = Fit.best(level, used)
        value = self._objective.value(level.loss(fit.x), len(used))
        own, columns = Fit(level, used, x), set(level.fitted(used)[1])
        if any(entry and j not in columns for j, entry in enumerate(x)):  # it has dust
            swept = tuple(entry if j in columns else 0 for j, entry in enumerate(x))
            own = min(own, Fit(level, used, swept), key=lambda each: each.loss)
        # The refit may rank the rows differently, and then ignoring others serves it better.
        ranked = Fit(level, level.used(fit.x), fit.x)
        return _Refit(value, ranked, own, self._objective.value(own.loss, len(used)), relaxed)

    def _decoded(self, x: Vector) -> Sequence[Any] | None:
        if not self._instance.relaxed.is_solution(x):
            return None
        reduction = recorded_reduction(self._certificate)
        return None if reduction is None else tuple(reduction.decode(x))

    def _verdict(self, answer: Answer, refit: _Refit | None) -> tuple[Verdict, str]:
        if lies := [*self._false_status(answer, refit), *self._false_numbers(answer, refit)]:
            return "false-claim", lies[0]
        if refit and self._reaches_goal(refit):
            within = ", within the relaxed budget" if refit.relaxed else ""
            return (
                "solved",
                f"the exact refit reaches {_shown(refit.value)}{within}{self._caveat(refit)}",
            )
        if self._is_unsolvable and self._says_no(answer, refit):
            reason = "no x within the budget meets the threshold"
            if self._claims_least_loss(answer):
                reason += "; what it claims of the least loss is neither confirmed nor refuted"
            return "correct-no", reason
        if refit is None and self._minimising:
            return "missed", "it gives no x, and the task is to find the least loss"
        if refit is None:
            return "missed", "it gives no x, and no claim that settles the instance"
        name = "optimum" if self._minimising else "threshold"
        if self.label in UNPROVED:
            name = f"reference ({self.label})"
        reason = refit.shortfall(name, self.goal)
        if answer.gap and refit.value > self.goal >= _less_gap(answer, refit.value):
            reason += ", within its own gap"
        return "missed", reason

    def _caveat(self, refit: _Refit) -> str:
        if self.label not in UNPROVED:
            return ""
        if refit.value == self.lower_bound:
            return ", which meets the proved lower bound, and so is optimal"
        relation = "beats" if refit.value < self.goal else "matches"
        return f", which {relation} the reference ({self.label}); no optimum is proved"

    def _reaches_goal(self, refit: _Refit) -> bool:
        if self._minimising and self._witness:
            return not _above(refit.value, self.goal, self._witness, CHOICE, refit.fit)
        # A threshold is met exactly or not at all: a rule's NO can miss it by very little.
        return refit.value <= self.goal

    def _false_status(self, answer: Answer, refit: _Refit | None) -> Iterator[str]:
        """What contradicts a `yes` or a `no`. The penalised form always has a solution."""
        truth = self._certificate.answer if self._penalty is None else "yes"
        threshold = self._instance.threshold
        if self._penalty is None and is_unproved(self._certificate):  # it answers another threshold
            fits = self.goal == 0 or (refit and refit.value == 0)
            truth = "yes" if fits else "no" if self.lower_bound else "unknown"
        if answer.status == "no" and truth == "yes":
            yield "it claims that there is no solution, but there is one"
        if answer.status == "yes" and truth == "no":
            yield "it claims that there is a solution, but there is none"
        if answer.status == "yes" and self._penalty is None and refit and refit.misses(threshold):
            yield f"it claims a solution, but {refit.shortfall('threshold', threshold)}"

    def _false_numbers(self, answer: Answer, refit: _Refit | None) -> Iterator[str]:
        """What contradicts a stated loss, a lower bound or `optimal`."""
        loss = answer.loss
        if loss is not None and loss < 0 and -loss > self._margin(0, refit):
            yield f"it claims the negative loss {loss:g}"
        if loss is not None and refit and refit.delivered > max(0, loss):
            # Huge coefficients excuse a wrong figure only if the refit needs them and x has them.
            forward_error = min(refit.fit.forward_error, refit.own.forward_error)
            margin = max(forward_error, refit.fit.tolerated(refit.delivered, FIGURE))
            if refit.value > max(0, loss) and loss < refit.value - margin:
                yield f"it claims {loss:g}, but its choice gives {_shown(refit.value)} at best"
            if loss < _less_gap(answer, refit.delivered) - margin:
                yield f"it claims {loss:g}, but its x gives {_shown(refit.delivered)}"
        least = self.lower_bound
        if loss is not None and not refit and least and loss < least - self._margin(least, None):
            yield f"it claims {loss:g}, but no x is below {_shown(least)}"
        for best, fit in self._reached(answer, refit):
            reached = f"but {_shown(best)} is reached"
            if answer.status == "optimal":
                if refit and _above(
                    _less_gap(answer, refit.delivered), best, fit, CHOICE, refit.fit
                ):
                    yield f"it calls an x that gives {_shown(refit.delivered)} optimal, {reached}"
                if _above(_bound(answer, loss), best, fit, FIGURE):
                    yield f"it calls {loss:g} optimal, {reached}"
            if _above(_bound(answer, answer.lower_bound), best, fit, FIGURE):
                yield f"its lower bound is {answer.lower_bound:g}, {reached}"

    def _reached(self, answer: Answer, refit: _Refit | None) -> Iterator[tuple[Exact, Fit]]:
        """The values that some x within k is known to reach."""
        if self._witness and (self._minimising or self._certificate.answer == "yes"):
            yield self.goal if self._minimising else self._witness.loss, self._witness
        if refit and not refit.relaxed:
            yield refit.value, refit.fit
        if self._is_unsolvable and self._claims_least_loss(answer):
            yield self._rival.loss, self._rival

    def _claims_least_loss(self, answer: Answer) -> bool:
        """An infinite bound is how a mixed-integer solver says "infeasible", and says no more."""
        return answer.status == "optimal" or self.goal < (answer.lower_bound or 0) < float("inf")

    @cached_property
    def _rival(self) -> Fit:
        """A NO comes with no x, so a short search finds one. Work limits it, and not the clock."""
        found = best_found(self._instance, Budget(work=_RIVAL_WORK))
        return Fit.best(self._instance, found.used or ())

    @cached_property
    def _witness(self) -> Fit | None:
        x = self._certificate.on_target.witness
        return None if x is None else Fit(self._instance, self._instance.used(x), tuple(x))

    def _says_no(self, answer: Answer, refit: _Refit | None) -> bool:
        # A stated bound within rounding of the threshold would be forgiven on a YES, so it
        # earns nothing on a NO.
        goal, bound = self.goal, _bound(answer, answer.lower_bound)
        return (
            answer.status == "no"
            or (
                answer.status == "optimal"
                and refit is not None
                and _less_gap(answer, refit.value) > goal
            )
            or (bound > goal and bound > goal + self._margin(goal, refit))
        )

    def _margin(self, loss: Exact, refit: _Refit | None) -> Exact:
        """The rounding in a stated figure near a loss that no known x need have."""
        zero = (0,) * self._instance.A.width
        fit = refit.fit.visible if refit else Fit(self._instance, self._instance.used(zero), zero)
        return max(fit.noise, fit.tolerated(loss, FIGURE))


def _above(
    value: Exact | float, best: Exact, fit: Fit, tolerance: Tolerance, rival: Fit | None = None
) -> bool:
    """Whether the value exceeds `best`, which the fit reaches, by more than rounding explains."""
    return value > best and value > best + fit.allowance(best, tolerance, rival)


def _bound(answer: Answer, stated: float | None) -> Exact | float:
    bound = max(0.0, stated or 0.0)
    return bound if bound == float("inf") else _less_gap(answer, exact(bound))


def _less_gap(answer: Answer, bound: Exact) -> Exact:
    return bound * (1 - exact(min(answer.gap, 1)))


def _shown(value: Exact) -> str:
    """A fraction is hard to hold against a solver's output, so its decimal follows it."""
    text = for_people(value)
    return f"{text} ({decimal(value)})" if "/" in text else text


def decimal(value: Exact) -> str:
    """Ten digits of it, as text, since a double could overflow."""
    return f"{Context(prec=10).divide(value.numerator, value.denominator):g}"
