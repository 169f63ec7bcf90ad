"""Judging any solver's answer against a certificate. docs/instances.md states the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from hardreg.algebra.least_squares import best_fit
from hardreg.kernel import Certificate, Findings
from hardreg.problems import BadInput, Exact, Regression, SparseRegression, Vector
from hardreg.problems.base import counted
from hardreg.problems.exact import Number, exact, for_people
from hardreg.verifiers.answer import Answer
from hardreg.verifiers.check import check, recorded_chain
from hardreg.verifiers.consequences import penalised_form

Verdict = Literal["solved", "correct-no", "missed", "over-budget", "false-claim"]

# Rounding may move a length by this share of |b|.
ROUNDING = Fraction(1, 10**8)
# A solver that works with A'A loses half its digits, so a loss that it states may be off by more.
STATED_ROUNDING = Fraction(1, 10**6)


@dataclass(frozen=True)
class Grade:
    """`x` is the exact refit on the items that the answer `used`, and `value` is its loss.

    `goal` is the threshold, or the proved optimum. With a penalty, both include it. `solution`
    is x decoded to the source. `accurate` says whether the answer's own coefficients, which the
    verdict does not judge, are as good as the refit up to rounding.
    """

    verdict: Verdict
    reason: str
    goal: Exact
    value: Exact | None = None
    used: tuple[int, ...] | None = None
    x: Vector | None = None
    solution: Sequence[Any] | None = None
    accurate: bool | None = None

    @property
    def is_success(self) -> bool:
        return self.verdict in ("solved", "correct-no")

    @property
    def excess(self) -> Exact | None:
        """How far a miss is."""
        return None if self.value is None else max(0, self.value - self.goal)


def grade(certificate: Certificate, answer: Any, *, penalty: Number | None = None) -> Grade:
    """Check the certificate, and judge an answer to its target: x, or x with claims (`Answer`).

    With `penalty`, the answer is to the penalised form at that lambda.
    """
    return Judge(certificate, check(certificate), penalty).grade(Answer.of(answer))


class Judge:
    """Grades answers to one checked certificate."""

    def __init__(
        self, certificate: Certificate, findings: Findings, penalty: Number | None = None
    ) -> None:
        self._certificate = certificate
        self._instance = instance = Regression.admit(certificate.target)
        self._penalty = None if penalty is None else exact(penalty)
        self._b_squared = sum(value * value for value in instance.b)
        self._minimising = penalty is not None or certificate.loss is not None
        self._goal = instance.threshold if certificate.loss is None else certificate.loss
        if self._penalty is not None:
            form = penalised_form(certificate, findings)
            if form is None or not form.attained:
                raise BadInput("this certificate proves no optimum of the penalised form")
            if not form.holds_at(self._penalty):
                most = "infinity" if form.most is None else for_people(form.most)
                raise BadInput(f"lambda must be from {for_people(form.least)} to {most}")
            self._goal = form.value(self._penalty)

    def grade(self, answer: Answer) -> Grade:
        if answer.x is None:
            return self._verdict(answer, None)
        width = self._instance.A.width
        if len(answer.x) != width:
            raise BadInput(f"x has length {len(answer.x)}, but A has {counted(width, 'column')}")
        used = self._used(answer.x)
        if self._penalty is None and len(used) > self._instance.relaxed_k:
            reason = f"x uses {counted(len(used), 'column')}, but k is {self._instance.k}"
            return Grade("over-budget", reason, self._goal, used=used)
        x = best_fit(self._instance, used)
        return self._verdict(answer, (used, x))

    def _used(self, x: Vector) -> tuple[int, ...]:
        """The rows that x ignores, or its support without the excess entries that are mere dust."""
        instance = self._instance
        if not isinstance(instance, SparseRegression):
            at_k = instance.used(x)
            if instance.has_gap and not instance.is_solution(best_fit(instance, at_k)):
                return instance.relaxed.used(x)
            return at_k
        support, allowed = instance.used(x), instance.k if self._penalty is None else 0
        if len(support) <= allowed:
            return support
        share = dict.fromkeys(range(len(x)), Fraction(0))
        for j, value in zip(instance.A.indices, instance.A.values(), strict=True):
            share[j] += value * value
        share = {j: length * x[j] * x[j] for j, length in share.items()}
        dust = ROUNDING**2 * max(self._b_squared, *share.values())
        largest = sorted(support, key=lambda j: -share[j])
        return tuple(sorted(largest[:allowed] + [j for j in largest[allowed:] if share[j] > dust]))

    def _verdict(self, answer: Answer, refit: tuple[tuple[int, ...], Vector] | None) -> Grade:
        instance, certificate = self._instance, self._certificate
        used = x = value = accurate = solution = None
        within_k = success = False
        if refit and answer.x is not None:
            used, x = refit
            within_k = len(used) <= instance.k or self._penalty is not None
            level = instance if within_k else instance.relaxed
            value = self._value(level, x, len(used))
            own = self._value(level, answer.x, len(used))
            accurate = not self._above(own, value, STATED_ROUNDING)
            # A threshold is met exactly or not at all: a rule's NO can miss it by very little.
            success = value <= self._goal or (
                self._minimising and not self._above(value, self._goal, ROUNDING)
            )
        verdict: Verdict
        if lie := self._false_claim(answer, value, success, within_k):
            verdict, reason = "false-claim", lie
        elif success and value is not None:
            verdict, reason = "solved", f"the exact refit reaches {for_people(value)}"
            reason += "" if within_k else ", within the relaxed budget"
            chain = recorded_chain(certificate)
            if chain and instance.relaxed.is_solution(x or ()):
                solution = chain.decode(certificate.instance, x)
        elif certificate.answer != "yes" and not self._minimising and self._says_no(answer, value):
            verdict, reason = "correct-no", "no x within the budget meets the threshold"
        else:
            verdict, reason = "missed", self._shortfall(value)
        return Grade(verdict, reason, self._goal, value, used, x, solution, accurate)

    def _value(self, level: Regression, x: Sequence[Exact], size: int) -> Exact:
        loss = level.loss(x)
        return loss if self._penalty is None else exact(Fraction(loss, 2) + self._penalty * size)

    def _false_claim(
        self, answer: Answer, value: Exact | None, success: bool, within_k: bool
    ) -> str | None:
        """The first claim that something known to be true contradicts."""
        certificate, instance = self._certificate, self._instance
        reached = [value] if value is not None and within_k else []
        if self._minimising:
            reached.append(self._goal)
        elif certificate.answer == "yes" and certificate.on_target.witness is not None:
            reached.append(instance.loss(certificate.on_target.witness))
        best = min(reached, default=None)
        if answer.status == "no" and (certificate.answer == "yes" or self._penalty is not None):
            return "it claims that there is no solution, but there is one"
        if answer.status == "yes" and certificate.answer == "no" and self._penalty is None:
            return "it claims that there is a solution, but there is none"
        if answer.status == "yes" and value is not None and not success:
            return f"it claims a solution, but {self._shortfall(value)}"
        if value is not None and answer.loss is not None:
            if answer.loss < 0 and -answer.loss > STATED_ROUNDING * self._b_squared:
                return f"it claims the negative loss {answer.loss:g}"
            if answer.loss < value and self._above(value, max(0, answer.loss), STATED_ROUNDING):
                return (
                    f"it claims {answer.loss:g}, but its choice gives {for_people(value)} at best"
                )
        if best is None:
            return None
        if answer.status == "optimal" and value is not None:
            bound = value * (1 - exact(min(answer.gap, 1)))
            if self._above(bound, best, ROUNDING):
                return f"it calls {for_people(value)} optimal, but {for_people(best)} is reached"
        if answer.lower_bound is not None:
            stated = answer.lower_bound * (1 - min(answer.gap, 1))
            if stated > best and self._above(stated, best, STATED_ROUNDING):
                return (
                    f"its lower bound is {answer.lower_bound:g}, but {for_people(best)} is reached"
                )
        return None

    def _says_no(self, answer: Answer, value: Exact | None) -> bool:
        if answer.status == "optimal" and value is not None:
            return value * (1 - exact(min(answer.gap, 1))) > self._goal
        return answer.status == "no" or (answer.lower_bound or 0) > self._goal

    def _shortfall(self, value: Exact | None) -> str:
        if value is None:
            return "it gives no x, and no claim that settles the instance"
        goal = f"the {'optimum' if self._minimising else 'threshold'} {for_people(self._goal)}"
        excess = for_people(value - self._goal)
        return f"the exact refit gives {for_people(value)}, which is {excess} above {goal}"

    def _above(self, value: Exact | float, other: Exact | float, rounding: Fraction) -> bool:
        """Whether sqrt(value) > sqrt(other) + rounding * |b|."""
        if value == float("inf"):
            return True
        slack = rounding * rounding * self._b_squared
        rest = exact(value) - exact(other) - slack
        return rest > 0 and rest * rest > 4 * slack * exact(other)
