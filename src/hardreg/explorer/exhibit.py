"""One instance and its chain of rules, with everything that the page shows about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hardreg.explorer.controls import Controls, Setting, controls_of, written
from hardreg.explorer.instances import instance_data, require_drawable
from hardreg.explorer.lifting import find_lift
from hardreg.explorer.outcome import Known, Outcome, Progress, certified, checked, separately
from hardreg.explorer.reasons import reasons_against
from hardreg.explorer.rules import gadgets
from hardreg.kernel import Certificate
from hardreg.kernel.evidence import Answer
from hardreg.problems import Problem
from hardreg.reductions.certifying import certify
from hardreg.reductions.chain import AnyRule
from hardreg.reductions.loading import blaming, describe_error
from hardreg.solvers.budget import Budget
from hardreg.verifiers.check import recorded_chain

Instances = Sequence[Problem[Any]]


@dataclass(frozen=True)
class Exhibit:
    rules: Sequence[AnyRule]
    answer: Answer
    fault: str | None
    data: dict[str, Any]

    def as_example(self, meant: str) -> "Exhibit":
        """`meant` only names its place in a tour. The answer shown is the one that was found."""
        return replace(self, data=self.data | {"example": meant})


def exhibit_instance(
    source: Problem[Any], rule: AnyRule | None, timeout: float | None, progress: Progress
) -> Exhibit:
    if rule is None or rule.is_ours:
        rules = rule.steps if rule else ()
        instances = _instances(source, rules)
        outcome = certified(certify(source, rule, Budget.of(timeout, progress)))
        return _exhibit(instances, rules, outcome)
    with blaming(rule):
        instances = _instances(source, rule.steps)
        return _exhibit(instances, rule.steps, separately(source, instances[-1], timeout, progress))


def exhibit_certificate(certificate: Certificate) -> Exhibit:
    """A certificate's rules are run only if they are ours. Otherwise its ends stand unlinked."""
    ends = [end for end in (certificate.source, certificate.target) if end is not None]
    for end in ends:
        require_drawable(end)
    outcome, chain = checked(certificate), recorded_chain(certificate)
    if chain is None:
        return _exhibit(ends, (), outcome)
    return _exhibit(_instances(ends[0], chain.steps), chain.steps, outcome)


def _instances(source: Problem[Any], rules: Sequence[AnyRule]) -> Instances:
    """The source and each rule's target, refusing a large one before the next is built."""
    require_drawable(source)
    instances = [source]
    for rule in rules:
        instances.append(rule.target(instances[-1]))
        require_drawable(instances[-1])
    return instances


def _exhibit(instances: Instances, rules: Sequence[AnyRule], outcome: Outcome) -> Exhibit:
    last = len(instances) - 1
    known = {last: outcome.target} | ({0: outcome.source} if outcome.source else {})
    if outcome.source and outcome.source.refutation == outcome.target.refutation:
        known[last] = replace(outcome.target, refutation=None)  # one argument, told once
    solutions, failure = _solutions(instances, rules, known)
    fault = _contradiction(outcome) or failure
    if 0 in solutions and known[0].answer == "unknown" and instances[0].is_solution(solutions[0]):
        known[0] = Known("yes", "by decoding", "", solutions[0])
    agree = known[0].answer == known[last].answer
    answer = known[0].answer if agree and not fault else "unknown"
    controls = [controls_of(instance, solutions.get(at)) for at, instance in enumerate(instances)]
    settings = [_setting(controls[at], solutions.get(at)) for at in range(last + 1)]
    data = {
        "name": ",".join(rule.record.name for rule in rules),
        "answer": answer,
        "fault": fault,
        "grounds": outcome.grounds,
        "instances": [
            instance_data(instance, controls[at])
            | _verdict(instance, known.get(at))
            | {"solution": _shown(instance, solutions.get(at), settings[at])}
            for at, instance in enumerate(instances)
        ],
        "stages": [
            {
                "rule": rule.record.name,
                "gadgets": gadgets(instances[at], instances[at + 1]),
                "lift": find_lift(
                    partial(rule.embed, instances[at]), controls[at], controls[at + 1], settings[at]
                ),
            }
            for at, rule in enumerate(rules)
        ],
    }
    return Exhibit(rules, answer, fault, data)


def _contradiction(outcome: Outcome) -> str | None:
    first, last = (outcome.source or outcome.target).answer, outcome.target.answer
    if first == last or "unknown" in (first, last):
        return None
    return f"The source is {first.upper()}, but the target is {last.upper()}."


def _solutions(
    instances: Instances, rules: Sequence[AnyRule], known: dict[int, Known]
) -> tuple[dict[int, Any], str | None]:
    """A solution of each instance that one reaches, and the first failure of a rule on the way.

    Embedding comes first so that decoding has the last word: the page says that it decodes.
    """
    solutions = {at: end.witness for at, end in known.items() if end.witness is not None}
    ends, failures = dict(solutions), []

    def carry(rule: AnyRule, verb: str, at: int, start: int, end: int) -> None:
        if start not in solutions:
            return
        try:
            result = getattr(rule, verb)(instances[at], solutions[start])
            fault = instances[end].relaxed.violation(result)
        except Exception as error:  # a user's rule may fail in any way, and the page shows how
            fault = describe_error(error)
        if fault:
            failures.append(f"The {verb} of {rule.name} fails on a solution: {fault}.")
        elif verb == "decode" or end not in ends:
            solutions[end] = result

    for at, rule in enumerate(rules):
        carry(rule, "embed", at, at, at + 1)
    for at, rule in reversed(list(enumerate(rules))):
        carry(rule, "decode", at, at + 1, at)
    return solutions, failures[0] if failures else None


def _setting(controls: Controls, solution: Any) -> Setting | None:
    return None if solution is None else controls.setting(solution)


def _shown(instance: Problem[Any], solution: Any, setting: Setting | None) -> dict[str, Any] | None:
    if setting is None:
        return None
    return {"setting": written(setting), "pieces": instance.describe(solution)}


def _verdict(instance: Problem[Any], known: Known | None) -> dict[str, Any]:
    if known is None:
        return {"answer": None, "standing": "", "reasons": []}
    reasons = []
    if known.refutation is not None and known.answer != "yes":
        refuted = instance.relaxed if known.answer == "no" else instance
        reasons = [vars(reason) for reason in reasons_against(refuted, known.refutation)]
    return {"answer": known.answer, "standing": known.standing, "reasons": reasons}
