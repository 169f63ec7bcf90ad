"""One instance and its chain of rules, with everything that the page shows about them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from hardreg.checker.link import recorded_rules
from hardreg.deciding.certifying import certify_reduction
from hardreg.deciding.portfolio import can_decide
from hardreg.explorer.controls import Controls, Setting, controls_of, written
from hardreg.explorer.gadgets import Naming, naming_of, with_origins
from hardreg.explorer.instances import instance_data, require_drawable
from hardreg.explorer.linearised_embed import find_lift
from hardreg.explorer.mapping_solutions import Failure, Solutions, any_failure, carried
from hardreg.explorer.reasons import why_no
from hardreg.explorer.reasons.cliques import pair_costs
from hardreg.explorer.rules import gadgets
from hardreg.explorer.terms import symbols_of, terms_of
from hardreg.explorer.verdicts import (
    Ends,
    Known,
    Progress,
    by_source,
    certified,
    checked,
    decide_alone,
    separately,
)
from hardreg.explorer.words import named_after_origins, pieces
from hardreg.external.loading import failing_line
from hardreg.kernel import Certificate
from hardreg.kernel.evidence import Decision
from hardreg.problems import GaveUp, Problem, TooLarge
from hardreg.reductions.loading import crashes_reported
from hardreg.reductions.registry import is_ours, record_of
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.runtime.deadline import enforced
from hardreg.solvers.budget import Budget
from hardreg.verifiers.obligations import Broken, applied
from hardreg.verifiers.report import Observation

Instances = Sequence[Problem[Any]]

_AN_INSTANT = 1e-9


@dataclass(frozen=True)
class Exhibit:
    source: Problem[Any]
    target: Problem[Any]
    rules: Sequence[AnyRule]
    answer: Decision
    fault: str | None
    data: dict[str, Any]

    def as_example(self, meant: str) -> "Exhibit":
        """`meant` only names its place in a tour. The answer shown is the one that was found."""
        return replace(self, data=self.data | {"example": meant})


def exhibit_instance(
    source: Problem[Any],
    rule: AnyRule | None,
    timeout: float | None,
    progress: Progress = None,
    *,
    hurried: bool = False,
    finding: Observation | None = None,
) -> Exhibit:
    """If `hurried`, the theorems of our rules stand in for a proof about the target.

    `finding` is what `verify` says that the rule gets wrong on this instance.
    """
    budget = Budget.of(timeout, progress)
    with crashes_reported(rule):
        try:
            with enforced(budget.deadline):
                reduction = _applied(source, rule.steps if rule else ())
        except (Broken, TooLarge) as error:
            if not (rule and (finding or isinstance(error, Broken))):
                raise
            return _without_target(source, rule, finding, error, timeout)
        if not rule and not can_decide(source):
            known = decide_alone(source, timeout, progress)
            known_ends = Ends(None, known, [known.in_words])
        elif not is_ours(*reduction.rules):
            for_each_end = timeout and max(budget.seconds_left / 2, _AN_INSTANT)
            known_ends = separately(source, reduction.target, for_each_end, progress)
        elif hurried:
            known_ends = by_source(reduction, budget)
        else:
            known_ends = certified(certify_reduction(reduction, budget))
        failure = (
            any_failure(reduction, budget) if finding and _is_about_solutions(finding) else None
        )
        return _exhibit(reduction, reduction.instances, known_ends, failure, finding)


def wording_of(finding: Observation | Broken) -> str:
    """As `verify` prints it."""
    return f"{finding.obligation}: {finding.detail}"


def _is_about_solutions(finding: Observation) -> bool:
    return finding.obligation in ("completeness", "soundness")


def _without_target(
    source: Problem[Any],
    rule: AnyRule,
    finding: Observation | None,
    error: Broken | TooLarge,
    timeout: float | None,
) -> Exhibit:
    """The source alone, of which the rule made no target, or none that can be drawn."""
    require_drawable(source)
    if isinstance(error, Broken):
        finding = finding or Observation("each instance", error.obligation, "fail", error.detail)
    known = decide_alone(source, timeout, None)
    why = "The rule built no target." if isinstance(error, Broken) else f"There are {error}."
    ends = Ends(None, known, [why, f"Source: {known.in_words}"])
    alone = _exhibit(Reduction(source), [source], ends, finding=finding)
    line = error.__cause__ and failing_line(error.__cause__)
    name = ",".join(record_of(step).name for step in rule.steps)
    return replace(alone, rules=rule.steps, data=alone.data | {"name": name, "faultyLine": line})


def exhibit_certificate(certificate: Certificate) -> Exhibit:
    """A certificate's rules are run only if they are ours. Otherwise its ends stand unlinked."""
    ends = [end for end in (certificate.source, certificate.target) if end is not None]
    for end in ends:
        require_drawable(end)
    known_ends = checked(certificate)
    reduction = _applied(ends[0], recorded_rules(certificate))
    return _exhibit(reduction, reduction.instances if reduction.stages else ends, known_ends)


def _applied(source: Problem[Any], rules: Sequence[AnyRule]) -> Reduction:
    """A stage that is too large to draw is refused before the next is built."""
    require_drawable(source)
    reduction = Reduction(source)
    for rule in rules:
        reduction = reduction.then(rule) if is_ours(rule) else _then_tried(reduction, rule)
        require_drawable(reduction.target)
    return reduction


def _then_tried(reduction: Reduction, rule: AnyRule) -> Reduction:
    """Raises Broken where `verify` would. A source of another problem is not the rule's fault."""
    rule.source_problem.admit(reduction.target)
    try:
        return replace(reduction, stages=reduction.stages + applied(rule, reduction.target).stages)
    except Broken as broken:
        if isinstance(broken.__cause__, GaveUp | TooLarge | MemoryError):
            raise broken.__cause__ from None
        raise


def _exhibit(
    reduction: Reduction,
    instances: Instances,
    known_ends: Ends,
    failure: Failure | None = None,
    finding: Observation | None = None,
) -> Exhibit:
    last = len(instances) - 1
    known = {last: known_ends.target} | ({0: known_ends.source} if known_ends.source else {})
    witnesses = {at: end.witness for at, end in known.items() if end.witness is not None}
    solutions, first_failure = carried(reduction, witnesses)
    rests_on = known_ends.rests_on
    for at, how in (0, "by decoding"), (last, "by embedding"):
        if (
            at in solutions
            and known[at].answer == "unknown"
            and instances[at].is_solution(solutions[at])
        ):
            known[at] = Known("yes", how, "", solutions[at])
            rests_on = [*rests_on, f"But a solution that was found {how} passes its test."]
    fault = wording_of(finding) if finding else _contradiction(known_ends)
    # Where the answers differ, no `embed` or `decode` could be right, so neither is blamed.
    if fault and not (finding and _is_about_solutions(finding)):
        first_failure = None
    if failure := failure or first_failure:
        solutions |= {failure.start: failure.given, failure.end: failure.result}
        fault = fault or failure.summary
    agree = known[0].answer == known[last].answer
    answer = known[0].answer if agree and not fault else "unknown"
    namings = [*map(naming_of, reduction.stages)] or [Naming()] * last
    namings.insert(0, Naming())
    instances = [*map(with_origins, instances, namings)]
    named = named_after_origins(instances)
    controls = [controls_of(i, _valid(at, solutions, failure)) for at, i in enumerate(instances)]
    settings = [_setting(controls[at], solutions.get(at)) for at in range(last + 1)]
    reasons = why_no(named, reduction.rules, known)

    def instance(at: int) -> dict[str, Any]:
        shown = None
        if failure and at == failure.end:
            shown = {"setting": written(settings[at] or {}), "complaint": failure.complaint}
        elif (setting := settings[at]) is not None:
            shown = {"setting": written(setting), "pieces": pieces(named[at], solutions[at])}
        made_from = named[at - 1] if at else None
        return instance_data(named[at], controls[at], namings[at], made_from) | {
            "isNamed": named[at] is instances[at],
            "terms": list(terms_of(named[at]).items()),
            "answer": known[at].answer if at in known else None,
            "restsOn": known[at].rests_on if at in known else "",
            "reasons": [reason.data for reason in reasons.get(at, ())],
            "solution": shown,
        }

    data = {
        "name": ",".join(record_of(rule).name for rule in reduction.rules),
        "answer": answer,
        "fault": fault,
        "isFinding": finding is not None,
        "faultyLine": None,
        "failedAt": failure and min(failure.start, failure.end),
        "restsOn": rests_on,
        "instances": [instance(at) for at in range(last + 1)],
        "stages": [
            {
                "rule": record_of(stage.rule).name,
                "symbols": list(symbols_of(stage).items()),
                "gadgets": gadgets(named[at], instances[at + 1]),
                "costs": pair_costs(stage),
                "lift": find_lift(stage.embed, controls[at], controls[at + 1], settings[at]),
            }
            for at, stage in enumerate(reduction.stages)
        ],
    }
    return Exhibit(instances[0], instances[-1], reduction.rules, answer, fault, data)


def _contradiction(known_ends: Ends) -> str | None:
    first, last = (known_ends.source or known_ends.target).answer, known_ends.target.answer
    if first == last or "unknown" in (first, last):
        return None
    return f"The source is {first.upper()}, but the target is {last.upper()}."


def _valid(at: int, solutions: Solutions, failure: Failure | None) -> Any:
    return None if failure and at == failure.end else solutions.get(at)


def _setting(controls: Controls, candidate: Any) -> Setting | None:
    with suppress(Exception):  # what a broken rule returns may be no candidate at all
        return None if candidate is None else controls.setting(candidate)
    return None
