"""From a question to the exhibits of its page."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from hardreg.explorer.examples import examples_of
from hardreg.explorer.exhibit import Exhibit, exhibit_certificate, exhibit_instance, wording_of
from hardreg.explorer.instances import kind_of
from hardreg.explorer.rules import rule_cards
from hardreg.explorer.textbook import is_drawn
from hardreg.explorer.verdicts import Progress
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, GaveUp, Problem
from hardreg.problems.exact import excerpt
from hardreg.problems.options import refuse
from hardreg.reductions import RULES
from hardreg.reductions.loading import require_rule, rule_for
from hardreg.reductions.registry import TargetKind, is_ours
from hardreg.reductions.rule import AnyRule
from hardreg.verifiers.report import Observation
from hardreg.verifiers.subject import ProblemName, Subject
from hardreg.verifiers.verify import verify


@dataclass(frozen=True)
class Gallery:
    """`findings` are the faults that `verify` found in `rule`, that of a tour."""

    title: str
    exhibits: Sequence[Exhibit]
    is_tour: bool
    rule: AnyRule | None = None
    findings: Sequence[Observation] = ()

    @property
    def faults(self) -> tuple[str, ...]:
        shown = (exhibit.fault for exhibit in self.exhibits if exhibit.fault)
        return tuple([*map(_with_counterexample, self.findings)] or dict.fromkeys(shown))

    @property
    def data(self) -> dict[str, Any]:
        used = [rule for exhibit in self.exhibits for rule in exhibit.rules]
        used += self.rule.steps if self.rule else ()
        return {
            "title": self.title,
            "isTour": self.is_tour,
            "rules": rule_cards(used if self.is_tour else [*_our_rules(), *used]),
            "faults": [*map(_with_counterexample, self.findings)],
            "exhibits": [exhibit.data for exhibit in self.exhibits],
        }


@dataclass(frozen=True)
class Request:
    """The keywords of `explore`."""

    to: TargetKind | None = None
    via: AnyRule | str | None = None
    source: ProblemName | None = None
    target: ProblemName | None = None
    title: str | None = None
    timeout: float | None = 30
    progress: Progress = None

    def gallery(self, subject: Problem[Any] | Certificate | None, hurried: bool = False) -> Gallery:
        if self.via is None:
            refuse(
                "a page without `via`", {"source": bool(self.source), "target": bool(self.target)}
            )
        if subject is None:
            return self._tour(hurried)
        if isinstance(subject, Certificate):
            if self.to is not None or self.via is not None:
                raise BadInput("a certificate names its own rules, so `to` and `via` do not apply")
            exhibit = exhibit_certificate(subject)
        elif isinstance(subject, Problem):
            rule = self._rule_for(subject)
            exhibit = exhibit_instance(subject, rule, self.timeout, self.progress, hurried=hurried)
        else:
            raise BadInput(f"expected an instance or a certificate, not {excerpt(subject)}")
        return Gallery(self.title or kind_of(type(exhibit.source)), [exhibit], is_tour=False)

    @property
    def rule(self) -> AnyRule | None:
        """The one that `via` names. Its file, if it has one, is run."""
        return None if self.via is None else self._named_rule()[0]

    def _rule_for(self, source: Problem[Any]) -> AnyRule | None:
        """As `certify` chooses. A textbook problem stands alone: no rule of ours takes it."""
        is_alone = is_drawn(source) and not self.to and self.via is None
        return None if is_alone else rule_for(source, self.to, self.rule)

    def _named_rule(self) -> tuple[AnyRule, type[Problem[Any]]]:
        require_rule(self.via)
        assert self.via is not None
        rule, source, _ = Subject(self.via, self.source, self.target).load()
        return rule, source

    def _tour(self, hurried: bool) -> Gallery:
        if self.to is not None:
            raise BadInput("a target (`to`) needs an input; for a tour of one rule, use `via`")
        if self.via is None:
            exhibits = [
                e for r in _our_rules() for e in self._examples(r, r.source_problem, hurried)
            ]
            return Gallery(self.title or "Why regression is hard", exhibits, is_tour=True)
        rule, problem = self._named_rule()
        findings = [] if is_ours(rule) else self._verified()
        exhibits = self._counterexample(rule, findings)
        with suppress(BadInput, GaveUp) if findings else nullcontext():
            examples = self._examples(rule, problem, hurried)
            # A second way to go wrong would only draw the eye from the one to mend.
            exhibits += [example for example in examples if not (findings and example.fault)]
        return Gallery(self.title or rule.name, exhibits, True, rule, findings)

    def _examples(self, rule: AnyRule, problem: type[Problem[Any]], hurried: bool) -> list[Exhibit]:
        return [
            exhibit_instance(
                example, rule, self.timeout, self.progress, hurried=hurried
            ).as_example(meant)
            for meant, example in examples_of(rule, problem).items()
        ]

    def _verified(self) -> list[Observation]:
        assert self.via is not None
        if self.progress:
            self.progress("verifying the rule")
        return verify(self.via, source=self.source, target=self.target).failures

    def _counterexample(self, rule: AnyRule, findings: Sequence[Observation]) -> list[Exhibit]:
        """The first that can be drawn. On a large instance, the rule may never finish."""
        for finding in findings:
            if finding.level != "large instances" and (source := finding.source) is not None:
                with suppress(BadInput, GaveUp):
                    shown = exhibit_instance(
                        source, rule, self.timeout, self.progress, finding=finding
                    )
                    return [shown.as_example("failing")]
        return []


def _with_counterexample(finding: Observation) -> str:
    example = f"; counterexample: {finding.counterexample}" if finding.counterexample else ""
    return wording_of(finding) + example


def _our_rules() -> list[AnyRule]:
    return [rule() for rule in RULES.values()]
