"""Certificates that a loss is the least."""

from hardreg.algebra.least_squares import SPARSE
from hardreg.kernel import Certificate, Refutation, Rejected, Side, confirm
from hardreg.kernel.evidence import Answer
from hardreg.problems import Disagreement, Regression, TooLarge, limits
from hardreg.solvers import branching
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.refuting.case_splits import CaseSplits
from hardreg.solvers.refuting.refuter import refute
from hardreg.solvers.result import Result

_SMALL_PROOF = 10_000_000  # bytes
_REFUTER_WORK = 3_000_000


def certify_optimum(instance: Regression, budget: Budget) -> Certificate:
    """The least loss at k, with `optimum` evidence that the kernel has confirmed.

    The same instance always gives the same certificate. Raises GaveUp if the budget runs out, or
    if the certificate would be too large.
    """
    found = branching.solve(instance, budget, threads=1)
    if found.stopped == "interrupt":
        raise KeyboardInterrupt
    if not found.optimal:
        budget.spend()  # which says what ran out
    return certify_result(found, budget)


def certify_result(found: Result, budget: Budget) -> Certificate:
    """Prove what a finished search found. It gives up as `certify_optimum` does."""
    assert found.loss is not None
    instance = found.instance.replace(k=found.instance.k)  # without any gap
    refutation = (
        refute_below(instance.replace(threshold=found.loss), budget) if found.loss else None
    )
    answer: Answer = "yes" if found.answer == "yes" else "no"
    certificate = Certificate(
        None, (), instance, answer, "optimum", on_target=Side(found.x, refutation), loss=found.loss
    )
    budget.report("checking")
    try:
        confirm(certificate, linked=False)
    except Rejected as error:
        raise Disagreement(f"the kernel rejects the proof of the optimum: {error}") from None
    return certificate


def refute_below(instance: Regression, budget: Budget) -> Refutation:
    """Refute every loss below the threshold, which a search has shown to be out of reach."""
    splits = CaseSplits(instance, budget)
    try:
        size = splits.expected_bytes()
        if size > _SMALL_PROOF and (counted := _by_counting(instance, budget)):
            return counted
        if size <= limits.FILE_BYTES:
            return splits.refutation()
        shown = f"about {size // 10**6:,}" if size < 10**15 else "more than a billion"
        reason = f"{shown} MB, and the limit is {limits.FILE_BYTES // 10**6}"
    except TooLarge as error:
        if counted := _by_counting(instance, budget):
            return counted
        reason = str(error)
    raise GaveUp(f"a certificate would be too large ({reason})")


def _by_counting(instance: Regression, budget: Budget) -> Refutation | None:
    """A matrix of mostly zeros may have short clauses, and the refuter can count those."""
    if instance.A.density >= SPARSE:
        return None
    try:
        found = refute(instance, budget.with_work(min(budget.work, _REFUTER_WORK)), below=True)
    except GaveUp:
        budget.spend()
        return None
    return found.refutation
