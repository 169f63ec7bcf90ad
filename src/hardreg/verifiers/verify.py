"""Verifying a rule, ours or anyone's, in a process of its own."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

from hardreg.external.worker import Stopped, Worker
from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import excerpt, whole_number
from hardreg.problems.options import keywords_checked
from hardreg.reductions.loading import require_rule
from hardreg.reductions.rule import AnyRule
from hardreg.solvers.budget import Budget
from hardreg.verifiers.progress import Progress, planted_failure
from hardreg.verifiers.report import Level, Observation, Report, Status
from hardreg.verifiers.sizes import Measurement
from hardreg.verifiers.subject import ProblemName, Subject
from hardreg.verifiers.watchdog import Trail

_PLANTED_SIZES = (10, 30, 60, 120)
_SECONDS_A_PLANTED_SIZE = 20
_SECONDS_TO_HANG = 20
_HIGHEST_DEGREE = 5  # time that grows faster than this power of the size looks like a search


@keywords_checked
def verify(
    rule: AnyRule | str,
    *,
    up_to: int | None = None,
    source: ProblemName | None = None,
    target: ProblemName | None = None,
    instances: Iterable[Problem[Any]] = (),
    effort: float = 1,
    seed: int = 0,
    timeout: float = 120,
    megabytes: int = 4_000,
) -> Report:
    """Check a rule on every instance up to a size, search past it, prove its lemmas, and time it.

    `source` and `target` fix the two problems, whatever the rule declares: each is a class, the
    name of one of ours, or FILE.py:CLASS. `instances` are checked besides the small ones. `effort`
    scales the search, which `seed` fixes. Each stage may take `timeout` seconds.
    """
    require_rule(rule)
    plan = Plan(up_to, tuple(instances), effort, seed, timeout)
    with Worker(megabytes=megabytes) as worker:
        return verify_in(worker, Subject(rule, source, target), plan)


@dataclass(frozen=True)
class Plan:
    """How far to check, in the keywords of `verify`."""

    up_to: int | None
    instances: tuple[Problem[Any], ...]
    effort: float
    seed: int
    timeout: float

    def __post_init__(self) -> None:
        Budget.of(self.timeout)
        whole_number("the seed", self.seed)
        if self.up_to is not None:
            whole_number("the size", self.up_to)
        if not (isinstance(self.effort, int | float) and 0 <= self.effort < math.inf):
            raise BadInput(f"`effort` must be a number from 0 up, not {excerpt(self.effort)}")


def verify_in(worker: Worker, subject: Subject, plan: Plan) -> Report:
    name = subject.rule if isinstance(subject.rule, str) else subject.rule.name
    try:
        done = [worker.call(_stage, "survey", subject, seconds=plan.timeout)]
    except Stopped as stop:
        return Report(name, (Observation("each instance", "loads", "fail", str(stop)),))
    if not worker.caps_memory:
        uncapped = "Memory was not limited: the cap is not in force on this system."
        done.append(Progress(caveats=[uncapped]))

    def watched(level: Level, *call: Any) -> Progress:
        with TemporaryDirectory(prefix="hardreg-", ignore_cleanup_errors=True) as folder:
            trail = Trail(Path(folder), _SECONDS_TO_HANG)
            try:
                return worker.call(lambda: trail.kept(_stage, *call), seconds=plan.timeout)
            except Stopped as stop:
                return Progress([trail.explain(stop, level)])

    swept = watched("each instance", "small", subject, plan.up_to, list(plan.instances), plan.seed)
    done += [swept, _lemmas(worker, subject, plan.timeout)]
    if not swept.has_failed:
        has_bounds = any(finding.obligation == "size" for finding in swept.findings)
        large = _large(worker, subject, min(plan.timeout, _SECONDS_A_PLANTED_SIZE), has_bounds)
        is_slow = large.has_failed and large.findings[0].obligation == "polynomial-time"
        found = Progress()
        if not is_slow and all(finding.status == "pass" for finding in swept.findings):
            found = watched("search", "searched", subject, swept.answers, plan.effort, plan.seed)
        # Where both fail, the search has the smaller counterexample.
        done += [found] if found.has_failed and large.has_failed else [found, large]
    findings = [finding for progress in done for finding in progress.findings]
    findings.sort(key=lambda finding: get_args(Level).index(finding.level))
    return Report(name, tuple(findings), tuple(c for progress in done for c in progress.caveats))


def _stage(name: str, *arguments: Any) -> Progress:
    """In the worker. The parent never imports the stages, which need the solvers."""
    from hardreg.verifiers import stages

    progress: Progress = getattr(stages, name)(*arguments)
    return progress


def _lemmas(worker: Worker, subject: Subject, seconds: float) -> Progress:
    try:
        return worker.call(_stage, "lemmas", subject, seconds=seconds)
    except Stopped as stop:
        status: Status = "undecided" if stop.cause == "timeout" else "fail"
        return Progress([Observation("every size", "lemmas", status, str(stop))])


def _large(worker: Worker, subject: Subject, seconds: float, has_bounds: bool) -> Progress:
    """A `forward` or `decode` that solves the source by brute force cannot finish these."""
    measured: dict[int, Measurement] = {}
    for size in _PLANTED_SIZES:
        if _is_slow_but_polynomial(measured, size, seconds):
            break
        try:
            progress = worker.call(_stage, "large", subject, size, seconds=seconds)
        except Stopped as stop:
            detail = f"{stop}; does forward or decode solve the source?"
            return Progress([planted_failure(size, "polynomial-time", detail)])
        if progress.findings or progress.caveats:
            return progress
        if progress.measurement is None:  # one of our rules, whose target is past the limits
            break
        measured[size] = progress.measurement
    # One size shows nothing: an honest rule may give a fixed target for trivial sources.
    if measured and all(measurement.is_fixed for measurement in measured.values()):
        detail = "at every size, two random sources get one target, so forward solves them"
        return Progress([planted_failure(max(measured), "polynomial-time", detail)])
    caveats = []
    if len(measured) > 1 and not has_bounds:
        *_, smaller, larger = measured.values()
        growth = larger.growth_from(smaller)
        caveats.append(f"The rule declares no size_bounds. As measured, {growth}.")
    detail = f"tested on planted instances up to size {max(measured, default=0)}, not proved"
    return Progress([Observation("large instances", "polynomial-time", "pass", detail)], caveats)


def _is_slow_but_polynomial(measured: dict[int, Measurement], size: int, seconds: float) -> bool:
    """Whether an honest rule might run out of time at this size, and must not fail for that."""
    if len(measured) < 2:
        return False
    *_, (before, earlier), (last, latest) = measured.items()
    is_polynomial = latest.seconds <= earlier.seconds * (last / before) ** _HIGHEST_DEGREE
    return is_polynomial and latest.seconds * (size / last) ** _HIGHEST_DEGREE > seconds
