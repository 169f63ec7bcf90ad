"""Deciding an instance through a rule, and gathering the evidence into a certificate."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from hardreg.kernel import Certificate, Refutation, Rejected, Side, confirm
from hardreg.kernel.evidence import Answer, Evidence
from hardreg.problems import BadInput, Disagreement, Max3Lin, Problem, Regression
from hardreg.reductions.chain import AnyRule
from hardreg.reductions.loading import blaming
from hardreg.reductions.methods import run_method
from hardreg.reductions.settling import settle, unless_interrupted
from hardreg.solvers.budget import Budget, GaveUp, OutOfTime
from hardreg.solvers.deciders import can_decide, decide
from hardreg.solvers.second_opinion import second_opinion

Wanted = Literal["refutation", "transfer"] | None

# What refuting a target may cost before we settle for a proof about the source.
_REFUTER_WORK = 6_000_000
_REFUTER_CLAUSES = 30_000


def certify(
    source: Problem[Any],
    rule: AnyRule | None,
    budget: Budget,
    *,
    evidence: Wanted = None,
    solver: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> Certificate:
    """A certificate that the kernel has confirmed, or one whose answer is `unknown`.

    With no rule, the instance is certified as it is. So is the target of a source that the kernel
    does not know.
    """
    with blaming(rule):
        return _certify(source, rule, budget, evidence, solver, options or {})


def _certify(
    source: Problem[Any],
    rule: AnyRule | None,
    budget: Budget,
    evidence: Wanted,
    solver: str | None,
    options: Mapping[str, Any],
) -> Certificate:
    budget.report("building the target")
    target = rule.target(source) if rule else source
    if not can_decide(target):
        raise BadInput(f"the kernel cannot check evidence about {type(target).__name__}")
    through = rule if can_decide(source) else None
    if evidence not in (None, "refutation", "transfer"):
        raise BadInput(f"the evidence must be refutation or transfer, not {evidence!r}")
    if evidence == "transfer" and not (through and through.is_ours):
        raise BadInput("transfer needs a source, and rules that are hardreg's own")
    try:
        found = _solved(target, solver, options, budget) if solver else None
        budget.report("deciding")
        answer: Answer
        if found is not None and not through:
            answer, side = "yes", Side(found)
        else:
            answer, side = settle(source if through else target, budget)
        if found is not None and answer != "yes":
            raise Disagreement(f"the answer came out as {answer}, but {solver} solves the target")
        if solver and found is None and answer == "yes":
            raise GaveUp(f"{solver} found no solution of the target, although there is one")
        notes = _cross_check(target, answer, budget) | ({"solver": solver} if solver else {})
        on_source, on_target = Side(), side
        if through:
            on_source, on_target = carry(source, through, answer, side, budget, evidence, found)
            if not budget.seconds_left and answer != "yes" and on_target.refutation is None:
                notes["reason"] = "the time limit cut short the refutation of the target"
    except GaveUp as error:
        return replace(_undecided(source, rule), notes={"reason": str(error)})
    budget.report("checking")
    return confirmed(source, rule, answer, on_source, on_target, notes)


def carry(
    source: Problem[Any],
    rule: AnyRule,
    answer: Answer,
    on_source: Side,
    budget: Budget,
    evidence: Wanted = None,
    x: Sequence[Any] | None = None,
) -> tuple[Side, Side]:
    """The evidence on source and target, given the source's. Its witness is decoded from x."""
    if on_source.witness is not None:
        x = _listed("embed", rule.embed(source, on_source.witness)) if x is None else x
        try:
            on_source = replace(on_source, witness=_listed("decode", rule.decode(source, x)))
        except BadInput as error:
            raise Disagreement(f"the source has a solution, but its image fails: {error}") from None
    if answer == "yes" or evidence == "transfer":
        return on_source, Side(x)
    required = evidence == "refutation" or not rule.is_ours
    return on_source, Side(x, _target_refutation(source, rule, on_source, budget, required))


def confirmed(
    source: Problem[Any],
    rule: AnyRule | None,
    answer: Answer,
    on_source: Side,
    on_target: Side,
    notes: Mapping[str, Any],
) -> Certificate:
    """Put a certificate together, and have the kernel confirm it."""
    against: Evidence = "refutation" if on_target.refutation else "transfer"
    certificate = replace(
        _undecided(source, rule),
        answer=answer,
        evidence="witness" if answer == "yes" else against,
        on_source=on_source,
        on_target=on_target,
        notes=notes,
    )
    try:
        confirm(certificate, linked=rule is not None and rule.is_ours)
    except Rejected as error:
        raise Disagreement(f"the kernel rejects the evidence for {answer}: {error}") from None
    return certificate


def _listed(method: str, solution: Any) -> tuple[Any, ...]:
    if not isinstance(solution, Iterable):
        raise TypeError(f"{method} returned {solution!r}, not a solution")
    return tuple(solution)


def _undecided(source: Problem[Any], rule: AnyRule | None) -> Certificate:
    if rule is None:
        return Certificate(None, (), source, "unknown", None)
    records = tuple(step.record for step in rule.steps)
    stored = source if can_decide(source) else None
    return Certificate(stored, records, rule.target(source), "unknown", None)


def _solved(
    target: Problem[Any], solver: str, options: Mapping[str, Any], budget: Budget
) -> Sequence[Any] | None:
    budget.report(f"solving the target by {solver}")
    if not isinstance(target, Regression):
        raise BadInput(f"{solver} solves regression, but the target is {target.kind}")
    x = unless_interrupted(run_method(solver, target, budget, **options)).x
    return x if x is not None and target.is_solution(x) else None


def _target_refutation(
    source: Problem[Any], rule: AnyRule, on_source: Side, budget: Budget, required: bool
) -> Refutation | None:
    """The target's own refutation, or None if the rule's theorem has to do."""
    target = rule.target(source)
    if on_source.witness is None:  # a NO holds at the relaxed budget, and `between` at k
        refuted, target = source.relaxed, target.relaxed
    else:
        refuted = source
    if isinstance(refuted, Max3Lin) and refuted.as_regression() == target:
        return on_source.refutation
    if not required and rule.refutation_clauses(source) > _REFUTER_CLAUSES:
        return None
    try:
        found = decide(target, budget if required else budget.with_work(_REFUTER_WORK))
    except GaveUp:
        if required:
            raise
        return None
    if found.witness is not None:
        raise Disagreement(f"the source has no solution, but the target of {rule.name} has one")
    return found.refutation


def _cross_check(target: Problem[Any], answer: Answer, budget: Budget) -> dict[str, Any]:
    """Hold the answer against an independent decision of a small target. Return a note of it."""
    expected = {"yes": [(target, True)], "no": [(target.relaxed, False)]}
    for instance, solvable in expected.get(answer, [(target, False), (target.relaxed, True)]):
        try:
            opinion = second_opinion(instance, budget)
        except OutOfTime:
            opinion = None
        if opinion is None:
            return {}
        judge = opinion.judge
        if (opinion.witness is not None) != solvable:
            raise Disagreement(
                f"the answer came out as {answer}, but {judge} finds "
                f"{'no solution' if solvable else 'a solution'} of the target"
            )
    return {"second_opinion": judge}
