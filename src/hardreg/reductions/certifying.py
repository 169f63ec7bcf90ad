"""Deciding an instance through a rule, and gathering the evidence into a certificate."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from hardreg.kernel import Certificate, Rejected, Side, confirm
from hardreg.kernel.evidence import Answer, Evidence
from hardreg.problems import BadInput, Disagreement, Max3Lin, Problem
from hardreg.reductions.chain import AnyRule
from hardreg.solvers.budget import Budget, GaveUp, OutOfTime
from hardreg.solvers.deciders import can_decide, decide
from hardreg.solvers.second_opinion import second_opinion

# What refuting a target may cost before we settle for a proof about the source.
_REFUTER_WORK = 6_000_000
_REFUTER_CLAUSES = 30_000


def certify(
    source: Problem[Any],
    rule: AnyRule | None,
    *,
    evidence: Literal["refutation", "transfer"] | None = None,
    timeout: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Certificate:
    """A certificate that the kernel has confirmed, or one whose answer is `unknown`.

    With no rule, the instance is certified as it is.
    """
    budget = Budget.of(timeout, progress)
    if evidence not in (None, "refutation", "transfer"):
        raise BadInput(f"the evidence must be refutation or transfer, not {evidence!r}")
    if evidence == "transfer" and not (rule and rule.is_ours):
        raise BadInput("transfer needs a source, and rules that are hardreg's own")
    budget.report("building the target")
    target = rule.target(source) if rule else source
    if not can_decide(target):
        raise BadInput(f"the kernel cannot check evidence about {type(target).__name__}")
    records = tuple(step.record for step in rule.steps) if rule else ()
    stored = source if rule and can_decide(source) else None
    undecided = Certificate(stored, records, target, "unknown", None)
    try:
        if rule and stored:
            return _Inquiry(stored, rule, budget, evidence).certificate(undecided)
        answer, on_target = _settle(target, budget)
        return confirmed(undecided, answer, Side(), on_target, _cross_check(target, answer, budget))
    except GaveUp as error:
        return replace(undecided, notes={"reason": str(error)})


def confirmed(
    undecided: Certificate,
    answer: Answer,
    on_source: Side,
    on_target: Side,
    notes: dict[str, Any],
) -> Certificate:
    """Fill in the evidence, and have the kernel confirm it."""
    evidence: Evidence = "refutation" if on_target.refutation else "transfer"
    certificate = replace(
        undecided,
        answer=answer,
        evidence="witness" if answer == "yes" else evidence,
        on_source=on_source,
        on_target=on_target,
        notes=notes,
    )
    ours = not any(record.name.startswith("custom:") for record in certificate.rules)
    try:
        confirm(certificate, linked=ours and certificate.source is not None)
    except Rejected as error:
        raise Disagreement(f"the kernel rejects the evidence for {answer}: {error}") from None
    return certificate


@dataclass
class _Inquiry:
    """Decide the source first, then carry the outcome to the target."""

    source: Problem[Any]
    rule: AnyRule
    budget: Budget
    evidence: Literal["refutation", "transfer"] | None
    notes: dict[str, Any] = field(default_factory=dict)

    def certificate(self, undecided: Certificate) -> Certificate:
        target = undecided.target
        self.budget.report("deciding the source")
        answer, on_source = _settle(self.source, self.budget)
        self.notes |= _cross_check(target, answer, self.budget)
        witness = refutation = None
        if on_source.witness is not None:
            witness = tuple(self.rule.embed(self.source, on_source.witness))
            on_source = replace(on_source, witness=self._decoded(witness))
        if answer != "yes" and self.evidence != "transfer":
            refutation = self._refuted(target.relaxed if answer == "no" else target, on_source)
        self.budget.report("checking")
        return confirmed(undecided, answer, on_source, Side(witness, refutation), self.notes)

    def _decoded(self, witness: Any) -> tuple[Any, ...]:
        try:
            return tuple(self.rule.decode(self.source, witness))
        except BadInput as error:
            raise Disagreement(f"the source has a solution, but its image fails: {error}") from None

    def _refuted(self, target: Problem[Any], on_source: Side) -> Any:
        """The target's own refutation, or None if the rule's theorem has to do."""
        if isinstance(self.source, Max3Lin):
            linear = self.source.as_regression()
            if target == (linear if on_source.witness is not None else linear.relaxed):
                return on_source.refutation
        required = self.evidence == "refutation" or not self.rule.is_ours
        if not required and self.rule.refutation_clauses(self.source) > _REFUTER_CLAUSES:
            return None
        try:
            found = decide(
                target, self.budget if required else self.budget.with_work(_REFUTER_WORK)
            )
        except GaveUp as error:
            if required:
                raise
            if isinstance(error, OutOfTime):
                self.notes["reason"] = "the time limit cut short the refutation of the target"
            return None
        if found.witness is not None:
            raise Disagreement(f"the source has no solution, but {self.rule.name}'s target has one")
        return found.refutation


def _settle(problem: Problem[Any], budget: Budget) -> tuple[Answer, Side]:
    at_k = decide(problem, budget)
    if at_k.witness is not None:
        return "yes", at_k
    at_relaxed = decide(problem.relaxed, budget) if problem.has_gap else at_k
    if at_relaxed.witness is None:
        return "no", at_relaxed
    return "between", Side(at_relaxed.witness, at_k.refutation)


def _cross_check(target: Problem[Any], answer: Answer, budget: Budget) -> dict[str, Any]:
    """Hold the answer against an independent decision of a small target. Return a note of it."""
    expected = {"yes": [(target, True)], "no": [(target.relaxed, False)]}
    judges = set()
    for instance, solvable in expected.get(answer, [(target, False), (target.relaxed, True)]):
        try:
            opinion = second_opinion(instance, budget)
        except OutOfTime:
            return {}
        if opinion is None:
            return {}
        if (opinion.witness is not None) != solvable:
            raise Disagreement(
                f"the answer came out as {answer}, but {opinion.judge} finds "
                f"{'no solution' if solvable else 'a solution'} of the target"
            )
        judges.add(opinion.judge)
    return {"second_opinion": judges.pop()}
