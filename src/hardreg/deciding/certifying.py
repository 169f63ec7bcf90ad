"""Deciding an instance through a rule, and gathering the evidence into a certificate."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from hardreg.checker.check import check
from hardreg.checker.files import PathLike
from hardreg.deciding import allowances
from hardreg.deciding.methods import run_method
from hardreg.deciding.portfolio import (
    can_decide,
    decide,
    decide_with_gap,
    second_opinion,
    unless_interrupted,
)
from hardreg.kernel import Certificate, Refutation, Rejected, Side
from hardreg.kernel.evidence import Decision, Evidence
from hardreg.problems import BadInput, Disagreement, GaveUp, Max3Lin, Problem, Regression
from hardreg.problems.options import keywords_checked, require_among
from hardreg.reductions.loading import crashes_reported, rule_for
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.registry import TargetKind, is_ours, record_of
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.runtime.deadline import OutOfTime, enforced
from hardreg.solvers.budget import Budget

Wanted = Literal["refutation", "transfer"] | None


@dataclass(frozen=True)
class Unbuilt(Problem[Any]):
    """The target of an `unknown`, when time ran out before the rules had made one."""

    kind = "an unbuilt target"

    def violation(self, candidate: Any) -> str:
        return "the target was not built"

    def summary(self) -> str:
        return "not built"


@keywords_checked
def certify(
    source: Problem[Any] | PathLike,
    *,
    to: TargetKind | None = None,
    via: AnyRule | str | None = None,
    evidence: Wanted = None,
    solver: str | None = None,
    options: Mapping[str, Any] | None = None,
    timeout: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Certificate:
    """Reduce an instance, decide it, and return a certificate that has passed `check`.

    Parameters
    ----------
    source : Problem or path
        The instance. It may be the path of a file that `read` opens without keywords. A graph or a
        system of equations needs `k`, so `read` such a file first.
    to : {"robust", "sparse"}, optional
        The kind of regression to reduce to. By default it is robust, and a regression instance
        stays as it is.
    via : Rule or str, optional
        The rules to apply, in place of `to`: a rule, a chain, or names separated by commas. A name
        is a key of `hardreg.reductions.RULES`, or "FILE.py:CLASS".
    evidence : {"refutation", "transfer"}, optional
        How to prove a NO. A refutation is a proof about the target itself. A transfer is a proof
        about the source, which the rules' theorems carry to the target. By default a NO gets a
        refutation if one is found within a fixed allowance of work, and otherwise a transfer.
    solver : str, optional
        A method of `solve` with which to solve the target. Its solution is decoded and compared
        with the source's own answer. If it misses a YES, the answer is "unknown". A NO is proved as
        usual, since a solver's failure proves nothing.
    options : mapping, optional
        The options of `solver`. The command has no such option.
    timeout : float, optional
        The seconds after which the answer is "unknown".
    progress : callable, optional
        Called with a line of text as the work advances.

    Returns
    -------
    Certificate
        The answer with its evidence. If the answer is "unknown", `notes["reason"]` says why.

    Raises
    ------
    BadInput
        If the file cannot be read, or the rules do not accept the instance.
    GaveUp
        If time runs out while the file is still being read.
    Disagreement
        If two independent ways of deciding the instance contradict each other.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> certificate = hardreg.certify(cover, to="sparse")
    >>> certificate.answer, certificate.solution
    ('yes', (0, 2))
    """
    if options and not solver:
        raise BadInput("`options` are for a solver; name one")
    require_among("evidence", evidence, "refutation", "transfer")
    budget = Budget.of(timeout, progress)
    if not isinstance(source, Problem):
        from hardreg.formats.readers.inputs import instance_of

        with enforced(budget.deadline):
            source = instance_of(source)
    rule = rule_for(source, to, via)
    with crashes_reported(rule):
        budget.report("building the target")
        try:
            with enforced(budget.deadline):
                reduction = rule.apply(source) if rule else Reduction(source)
        except OutOfTime as error:
            records = tuple(map(record_of, rule.steps if rule else ()))
            notes = {"reason": f"the target was not built: {error}"}
            return Certificate(source, records, Unbuilt(), "unknown", None, notes=notes)
        return certify_reduction(reduction, budget, evidence, solver, options)


def certify_reduction(
    reduction: Reduction,
    budget: Budget,
    evidence: Wanted = None,
    solver: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> Certificate:
    """Where the kernel does not know the source's problem, the target is certified as it is."""
    source, target = reduction.source, reduction.target
    if not can_decide(target):
        raise BadInput(f"the kernel cannot check evidence about {type(target).__name__}")
    from_source = bool(reduction.stages) and can_decide(source)
    if evidence == "transfer" and not (from_source and is_ours(*reduction.rules)):
        raise BadInput("transfer needs a source, and rules that are hardreg's own")
    try:
        with enforced(budget.deadline):
            found = _solved(target, solver, options or {}, budget) if solver else None
            budget.report("deciding")
            answer: Decision
            if found is not None and not from_source:
                answer, side = "yes", Side(found)
            else:
                answer, side = decide_with_gap(source if from_source else target, budget)
            if found is not None and answer != "yes":
                raise Disagreement(
                    f"the answer came out as {answer}, but {solver} solves the target"
                )
            if solver and found is None and answer == "yes":
                raise GaveUp(f"{solver} found no solution of the target, although there is one")
            notes = _cross_check(target, answer, budget) | ({"solver": solver} if solver else {})
            certificate = gathered(reduction, answer, side, budget, evidence, found)
        return checked(replace(certificate, notes={**notes, **certificate.notes}), budget)
    except GaveUp as error:
        return replace(_undecided(reduction), notes={"reason": str(error)})


def gathered(
    reduction: Reduction,
    answer: Decision,
    side: Side,
    budget: Budget,
    evidence: Wanted = None,
    x: Sequence[Any] | None = None,
) -> Certificate:
    """A certificate, not yet checked, from the evidence about its `instance`.

    If that is a source, the evidence is carried to the target, and the witness is decoded from x.
    """
    certificate, on_source, on_target = _undecided(reduction), Side(), side
    if certificate.source is not None:
        on_source, refutation = side, None
        if side.witness is not None:
            x = _listed("embed", reduction.embed(side.witness)) if x is None else x
            on_source = replace(side, witness=_decoded(reduction, x))
        if answer != "yes" and evidence != "transfer":
            required = evidence == "refutation" or not is_ours(*reduction.rules)
            try:
                refutation = _target_refutation(reduction, side, budget, required)
            except GaveUp as error:
                if required:
                    raise
                if isinstance(error, OutOfTime):
                    reason = "the time limit cut short the refutation of the target"
                    certificate = replace(certificate, notes={"reason": reason})
        on_target = Side(x, refutation)
    against: Evidence = "refutation" if on_target.refutation else "transfer"
    return replace(
        certificate,
        answer=answer,
        evidence="witness" if answer == "yes" else against,
        on_source=on_source,
        on_target=on_target,
    )


def checked(certificate: Certificate, budget: Budget) -> Certificate:
    """Every certificate that we make passes through here, and so through the user's own `check`."""
    budget.report("checking")
    try:
        with enforced(budget.deadline):
            check(certificate)
    except Rejected as error:
        raise Disagreement(f"the checker rejects the evidence: {error}") from None
    return certificate


def _undecided(reduction: Reduction) -> Certificate:
    source = reduction.source if reduction.stages and can_decide(reduction.source) else None
    records = tuple(map(record_of, reduction.rules))
    return Certificate(source, records, reduction.target, "unknown", None)


def _decoded(reduction: Reduction, x: Sequence[Any]) -> tuple[Any, ...]:
    try:
        return _listed("decode", reduction.decode(x))
    except BadInput as error:
        raise Disagreement(f"the source has a solution, but its image fails: {error}") from None


def _listed(method: str, solution: Any) -> tuple[Any, ...]:
    if not isinstance(solution, Iterable):
        raise TypeError(f"{method} returned {solution!r}, not a solution")
    return tuple(solution)


def _solved(
    target: Problem[Any], solver: str, options: Mapping[str, Any], budget: Budget
) -> Sequence[Any] | None:
    budget.report(f"solving the target by {solver}")
    if not isinstance(target, Regression):
        raise BadInput(f"{solver} solves regression, but the target is {target.kind}")
    x = unless_interrupted(run_method(solver, target, budget, **options)).x
    return x if x is not None and target.is_solution(x) else None


def _target_refutation(
    reduction: Reduction, on_source: Side, budget: Budget, required: bool
) -> Refutation | None:
    """The target's own refutation, or None if the rules' theorems have to do."""
    source, target = reduction.source, reduction.target
    if on_source.witness is None:  # a NO holds at the relaxed budget, and `between` at k
        source, target = source.relaxed, target.relaxed
    if isinstance(source, Max3Lin) and source.as_regression() == target:
        return on_source.refutation
    if not required:
        if _expected_clauses(reduction) > allowances.TARGET_CLAUSES:
            return None
        # The answer is in hand, and must not be lost for want of time to check it.
        budget = budget.sooner(budget.seconds_left / 2).with_work(allowances.TARGET_REFUTER)
    with enforced(budget.deadline):
        found = decide(target, budget)
    if found.witness is not None:
        names = ",".join(rule.name for rule in reduction.rules)
        raise Disagreement(f"the source has no solution, but the target of {names} has one")
    return found.refutation


def _expected_clauses(reduction: Reduction) -> int:
    stages = reduction.stages
    return max(
        s.rule.refutation_clauses(s.source) for s in stages if isinstance(s.rule, ProvedRule)
    )


def _cross_check(target: Problem[Any], answer: Decision, budget: Budget) -> dict[str, Any]:
    """Hold the answer against an independent decision of a small target. Return a note of it."""
    expected = {"yes": [(target, True)], "no": [(target.relaxed, False)]}
    for instance, solvable in expected.get(answer, [(target, False), (target.relaxed, True)]):
        if (opinion := second_opinion(instance, budget)) is None:
            return {}
        judge, witness = opinion
        if (witness is not None) != solvable:
            raise Disagreement(
                f"the answer came out as {answer}, but {judge} finds "
                f"{'no solution' if solvable else 'a solution'} of the target"
            )
    return {"second_opinion": judge}
