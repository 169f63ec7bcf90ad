"""What `verify` found out about a rule."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self, get_args

Status = Literal["pass", "fail", "undecided"]
Level = Literal["each instance", "bounded", "search", "every size", "large instances"]

OBLIGATIONS = (
    "forward",
    "agreement",
    "completeness",
    "soundness",
    "size",
    "polynomial-time",
    "no-solving",
)
# If one of these fails, the target is wrong, and nothing else about the rule can be judged.
OF_THE_TARGET = ("forward", "agreement")


@dataclass(frozen=True)
class Observation:
    """`formula` is what a lemma states, whatever its docstring says.

    `target` is what the rule built from the counterexample.
    """

    level: Level
    obligation: str
    status: Status
    detail: str
    counterexample: str | None = None
    formula: str | None = None
    pickled_source: bytes | None = field(default=None, repr=False, compare=False)
    target: str | None = None

    @property
    def source(self) -> Any:
        """The counterexample as an instance, or None. Its problem's file is imported only now."""
        return pickle.loads(self.pickled_source) if self.pickled_source else None

    @property
    def title(self) -> str:
        """A lemma's name is its author's choice, so it is never shown bare."""
        is_lemma = self.level == "every size" and self.obligation.split()[0] not in _OF_LEMMAS
        return f"lemma {self.obligation}" if is_lemma else self.obligation

    def as_json(self) -> dict[str, str | None]:
        return {name: value for name, value in vars(self).items() if name != "pickled_source"}


_OF_LEMMAS = ("lemma", "lemmas")


@dataclass(frozen=True)
class Report:
    """What `verify` found out about a rule. Print it to read it. It is true if the rule passed.

    Attributes
    ----------
    rule : str
        The rule's name.
    status : {"pass", "fail", "undecided"}
        "fail" if any finding fails, else "undecided" if any is undecided, and otherwise "pass".
    findings : tuple
        Each has the `obligation` that was tested, the `level` of the test, a `status` and a
        `detail` in words. A failure may have a `counterexample` as text, which is also its `source`
        as an instance.
    failures : list
        The findings whose status is "fail".
    not_checked : tuple of str
        What no finding covers, such as the steps that are argued on paper.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.reductions import Rule
    >>> from hardreg.textbook import VertexCover
    >>> class Refuses(Rule):
    ...     source_problem = target_problem = VertexCover
    ...     def forward(self, graph):
    ...         raise hardreg.BadInput("not written yet")
    ...     embed = decode = forward
    >>> report = hardreg.verify(Refuses())
    >>> bool(report), report.failures[0].obligation
    (False, 'forward')
    """

    rule: str
    findings: tuple[Observation, ...]
    not_checked: tuple[str, ...] = ()

    @classmethod
    def of(cls, rule: str, findings: Iterable[Observation], not_checked: Iterable[str]) -> Self:
        """What one stage passed is left out if another stage has shown otherwise."""
        found = sorted(findings, key=lambda finding: get_args(Level).index(finding.level))
        open_ = {finding.obligation for finding in found if finding.status != "pass"}
        if blamed := [f for f in found if f.obligation in OF_THE_TARGET and f.status == "fail"]:
            found = [blamed[0], *(finding for finding in found if finding.level == "every size")]
        kept = (f for f in found if f.status != "pass" or f.obligation not in open_)
        return cls(rule, tuple(kept), tuple(not_checked))

    @classmethod
    def not_run(cls, rule: str, reason: str) -> Self:
        return cls(rule, (Observation("each instance", "loads", "undecided", reason),))

    def renamed(self, name: str) -> Self:
        """Also where an error names the rule's file, which may have been unpacked to anywhere."""
        file = Path(self.rule).name
        findings = (replace(f, detail=f.detail.replace(self.rule, file)) for f in self.findings)
        return replace(self, rule=name, findings=tuple(findings))

    @property
    def status(self) -> Status:
        return status_of(self.findings)

    @property
    def failures(self) -> list[Observation]:
        return [finding for finding in self.findings if finding.status == "fail"]

    def __bool__(self) -> bool:
        return self.status == "pass"

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        lines, level = [f"{self.rule}: {self.status.upper()}"], None
        for finding in self.findings:
            if finding.level != level:
                lines.append(f"  {(level := finding.level).capitalize()}")
            lines.append(f"    {finding.status:10}{finding.title}: {finding.detail}")
            for name in "formula", "counterexample", "target":
                if text := getattr(finding, name):
                    lines.append(f"    {'':10}{name}: {text}")
        if self.not_checked:
            lines += ["  Not checked here", *(f"    {step}" for step in self.not_checked)]
        return lines


def status_of(findings: Iterable[Observation]) -> Status:
    statuses = {finding.status for finding in findings}
    return "fail" if "fail" in statuses else "undecided" if "undecided" in statuses else "pass"
