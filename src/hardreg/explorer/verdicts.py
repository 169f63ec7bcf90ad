"""What is known about the two ends of a reduction, and what that rests on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from hardreg.checker.check import check
from hardreg.checker.wording import how_far_shown, rests_on
from hardreg.deciding.certifying import certify_reduction, gathered
from hardreg.deciding.portfolio import can_decide, decide_with_gap
from hardreg.explorer.controls import listed_candidates
from hardreg.kernel import Certificate, Refutation, Side
from hardreg.kernel.evidence import Decision
from hardreg.problems import GaveUp, Problem
from hardreg.reductions.rule import Reduction
from hardreg.solvers.budget import Budget
from hardreg.verifiers.solutions import solver_of, some_solutions

Progress = Callable[[str], None] | None

MOST_TRIED = 50_000
_EVIDENCE = {
    "yes": "A solution was checked exactly.",
    "no": "A refutation was checked exactly.",
    "between": "A solution at the relaxed budget, and a refutation at k, were checked exactly.",
}


@dataclass(frozen=True)
class Known:
    """The answer for one instance. It `rests_on` "proved", "by theorem" and so on."""

    answer: Decision
    rests_on: str
    in_words: str
    witness: Any = None
    refutation: Refutation | None = None


@dataclass(frozen=True)
class Ends:
    source: Known | None
    target: Known
    rests_on: list[str]


def checked(certificate: Certificate) -> Ends:
    """Raises Rejected unless the certificate holds."""
    result, in_words = check(certificate), rests_on(certificate)

    def known(label: str, side: Side) -> Known:
        label = label.replace("-", " ")
        return Known(result.answer, label, in_words, side.witness, side.refutation)

    return Ends(
        known(result.source, certificate.on_source) if result.source else None,
        known(result.target, certificate.on_target),
        [in_words, f"Checked when this page was made: {how_far_shown(result)}."],
    )


def certified(certificate: Certificate) -> Ends:
    """What is known from a certificate that was just made, and may be undecided."""
    if certificate.answer != "unknown":
        return checked(certificate)
    unknown = Known("unknown", "", rests_on(certificate))
    return Ends(None if certificate.source is None else unknown, unknown, [unknown.in_words])


def by_source(reduction: Reduction, budget: Budget) -> Ends:
    """Decide the source alone. Our rules' theorems carry a NO to the target."""
    try:
        answer, side = decide_with_gap(reduction.source, budget)
    except GaveUp as error:
        unknown = Known("unknown", "", f"Nothing was shown: {error}.")
        return Ends(unknown, unknown, [unknown.in_words])
    return checked(gathered(reduction, answer, side, budget, "transfer"))


def separately(
    source: Problem[Any], target: Problem[Any], timeout: float | None, progress: Progress
) -> Ends:
    """Decide each end without the rule, which is not trusted and may be broken."""
    first, last = (decide_alone(problem, timeout, progress) for problem in (source, target))
    in_words = [
        "This rule is not hardreg's own, so each side was decided without it.",
        f"Source: {first.in_words} Target: {last.in_words}",
    ]
    return Ends(first, last, in_words)


def decide_alone(problem: Problem[Any], timeout: float | None, progress: Progress) -> Known:
    if can_decide(problem):
        known = certified(
            certify_reduction(Reduction(problem), Budget.of(timeout, progress))
        ).target
        return replace(known, in_words=_EVIDENCE.get(known.answer, known.in_words))
    candidates = listed_candidates(problem, MOST_TRIED + 1)
    are_all_listed = 0 < len(candidates) <= MOST_TRIED
    if not are_all_listed and solver_of(problem):
        return _by_solver(problem, Budget.of(timeout, progress))
    for candidate in candidates:
        if problem.is_solution(candidate):
            return Known(
                "yes", "by search", "A solution was found among its candidates.", candidate
            )
    if not are_all_listed or problem.has_gap:
        return Known("unknown", "", "Nothing was shown: its candidates could not all be tried.")
    return Known("no", "by search", "Every candidate was tried, and none is a solution.")


def _by_solver(problem: Problem[Any], budget: Budget) -> Known:
    try:
        found = some_solutions(problem, 1, budget, Random(0))
    except GaveUp as error:
        return Known("unknown", "", f"Nothing was shown: {error}.")
    if found:
        return Known("yes", "by solver", "Its solver found a solution, which was tested.", found[0])
    if problem.has_gap:
        return Known("unknown", "", "Nothing was shown about its relaxed budget.")
    return Known("no", "by solver", "Its solver finds no solution. No proof of that was checked.")
