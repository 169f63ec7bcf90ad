"""Verifying a rule, ours or anyone's, in a process of its own."""

import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hardreg.external.worker import Stopped, Worker
from hardreg.problems import Problem
from hardreg.problems.options import keywords_checked
from hardreg.reductions.loading import require_rule
from hardreg.reductions.rule import AnyRule
from hardreg.reductions.size_bounds import SizeBounds
from hardreg.verifiers.plan import TIMEOUT, Plan
from hardreg.verifiers.progress import Known, Progress
from hardreg.verifiers.report import Level, Observation, Report, status_of
from hardreg.verifiers.subject import ProblemName, Subject
from hardreg.verifiers.watchdog import Trail, Watchdog

_SECONDS_TO_HANG = 30  # of CPU time
_SECONDS_IDLE = 30
_CLOCK_FACTOR = 20  # the last resort, for code that naps in many short calls
# These can fail one by one, and leave the others worth checking.
_SEPARATE = ("completeness", "soundness", "size")
_OF_THE_WORK = ("polynomial-time", "no-solving")


@keywords_checked
def verify(
    rule: AnyRule | str,
    *,
    up_to: int | None = None,
    source: ProblemName | None = None,
    target: ProblemName | None = None,
    instances: Iterable[Problem[Any]] = (),
    bounds: SizeBounds | None = None,
    effort: float = 1,
    seed: int = 0,
    timeout: float = TIMEOUT,
    megabytes: int = 4_000,
) -> Report:
    """Test a rule on small, random and large instances, and prove its lemmas.

    The source and its target must have the same answer, `embed` and `decode` must carry solutions
    both ways, and the target must be within its size bounds. Large instances show whether the
    rule's work grows like a polynomial, and whether it cheats by solving the source. The rule runs
    in a process of its own, which is no sandbox. A pass is evidence, and not a proof.

    Sources of a textbook problem are drawn only as its attribute `assumed` says, for example with
    0 <= k <= n. Give any others that your rule must handle as `instances`.

    Parameters
    ----------
    rule : Rule or str
        An instance of a `hardreg.reductions.Rule`, the name of one of hardreg's rules, or
        "FILE.py:CLASS".
    up_to : int, optional
        Every instance up to this size is tried. By default it is 4. A pass needs at least 20
        instances that are YES and 20 that are not.
    source, target : type or str, optional
        The two problems, in place of those that the rule declares. Each is a class, a name such as
        "vertex-cover", or "FILE.py:CLASS".
    instances : iterable of Problem
        Further sources to try. The command's `--instances` takes files instead.
    bounds : mapping, optional
        Bounds on the target's sizes, such as `{"k": "2*k"}`, besides the rule's own `size_bounds`.
        The command takes each as `--bound 'k <= 2*k'`.
    effort : float
        How hard to search beyond the small instances, as a multiple of the usual work.
    seed : int
        The seed of that search.
    timeout : float
        The seconds of CPU time that each stage may take.
    megabytes : int
        The limit on the rule's memory. The command calls this `--memory`.

    Returns
    -------
    Report
        The findings. A fault in the rule is reported there, and not raised.

    Raises
    ------
    BadInput
        If `rule` is neither a rule nor a name, or an argument is out of range.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.reductions import Rule
    >>> from hardreg.textbook import IndependentSet, VertexCover
    >>> class KeepsK(Rule):
    ...     source_problem, target_problem = IndependentSet, VertexCover
    ...
    ...     def forward(self, graph):
    ...         return VertexCover(graph.n, graph.edges, graph.k)  # it should be n - k
    ...
    ...     def embed(self, graph, chosen):
    ...         return [v for v in range(graph.n) if v not in chosen]
    ...
    ...     decode = embed
    >>> report = hardreg.verify(KeepsK())
    >>> report.status, report.failures[0].obligation
    ('fail', 'agreement')
    """
    require_rule(rule)
    plan = Plan(up_to, tuple(instances), dict(bounds or {}), effort, seed, timeout)
    with Worker(megabytes=megabytes) as worker:
        return verify_in(worker, Subject(rule, source, target), plan)


def verify_in(worker: Worker, subject: Subject, plan: Plan) -> Report:
    name = subject.rule if isinstance(subject.rule, str) else subject.rule.name
    run = _Run(worker, subject, plan)
    if surveyed := run.stage("survey", "each instance"):
        return Report(name, tuple(replace(finding, obligation="loads") for finding in surveyed))
    if not worker.caps_memory:
        run.caveats.append("Memory was not limited: the cap is not in force on this system.")
    swept = run.stage("small", "each instance")
    run.stage("lemmas", "every size")
    if status_of(swept) != "fail" and not any(f.obligation == "loads" for f in swept):
        large = run.stage("large", "large instances")
        # A rule that solves the source, or takes too long, would only stall the search.
        is_no_reduction = any(f.obligation in _OF_THE_WORK and f.status == "fail" for f in large)
        if status_of(swept) == "pass" and not is_no_reduction:
            run.stage("searched", "search")
    return Report.of(name, run.findings, run.caveats)


class _Run:
    """The stages of one rule, and all that they have found."""

    def __init__(self, worker: Worker, subject: Subject, plan: Plan) -> None:
        self._worker, self._subject, self._plan, self._known = worker, subject, plan, Known()
        self.findings: list[Observation] = []
        self.caveats: list[str] = []

    def stage(self, name: str, level: Level) -> list[Observation]:
        """Run it to its end, past each separate failure. Returns what it found besides those."""
        while True:
            progress = self._watched(name, level)
            self.findings += progress.findings
            self.caveats += progress.caveats
            self._known = known = progress.known or self._known
            failed = {f.obligation for f in progress.findings if f.status == "fail"}
            if not (separate := failed.intersection(_SEPARATE) - known.waived):
                return progress.findings
            self._known = replace(known, waived=known.waived | separate)

    def _watched(self, name: str, level: Level) -> Progress:
        timeout = self._plan.timeout
        call = name, self._subject, self._plan, self._known
        with TemporaryDirectory(prefix="hardreg-", ignore_cleanup_errors=True) as folder:
            trail = Trail(Path(folder))
            dog = Watchdog(trail, min(timeout, _SECONDS_TO_HANG), timeout, _SECONDS_IDLE)
            seconds = _CLOCK_FACTOR * max(timeout, _SECONDS_IDLE) if timeout < math.inf else None
            try:
                return self._worker.call(
                    lambda: trail.kept(_stage, *call), seconds=seconds, watch=dog.look
                )
            except Stopped as stop:
                finding = dog.explain(stop, level)
        return Progress([replace(finding, obligation="lemmas") if name == "lemmas" else finding])


def _stage(name: str, *arguments: Any) -> Progress:
    """In the worker. The parent never imports the stages, which need the solvers."""
    from hardreg.verifiers import stages

    progress: Progress = getattr(stages, name)(*arguments)
    return progress
