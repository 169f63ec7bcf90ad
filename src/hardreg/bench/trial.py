"""One solver on one instance: warmed up, run in a worker under limits, and graded."""

import os
import platform
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any
from weakref import WeakKeyDictionary

from hardreg.bench.contenders import Contender, name_of, resolve
from hardreg.bench.entries import Entry
from hardreg.bench.results import Limits, Record
from hardreg.bench.scoring import scored, standard
from hardreg.bench.task import Task
from hardreg.external.worker import Stopped, Worker
from hardreg.generators import samples
from hardreg.generators.generate import drawn
from hardreg.grading.answer import Answer
from hardreg.grading.objective import Objective
from hardreg.problems import BadInput, Regression, SparseRegression
from hardreg.problems.ridge import with_ridge

_WARM_UP_SECONDS = 120  # enough to compile
_LEAST_WARM_UP_SECONDS = 2
UNTOLD = "; it takes no "
_GRACE_SECONDS = 1  # for a solver that stops by itself at the limit to hand over what it has
_ENTRIES_A_SECOND = 500_000  # that are sent and converted before the clock starts

# A worker's solver, and the kinds of task that it has met.
_warm_for: WeakKeyDictionary[Worker, tuple[str, set[object]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Trial:
    contender: Contender
    entry: Entry
    limits: Limits
    short_name: str | None = None
    code: str = ""  # a digest of the solver

    @property
    def name(self) -> str:
        return self.short_name or name_of(self.contender)

    @property
    def runs(self) -> str:
        """What a short name stands for."""
        return "" if self.name == name_of(self.contender) else name_of(self.contender)

    @property
    def key(self) -> tuple[str, str, str, Limits]:
        return self.entry.name, self.entry.digest, self.name, self.limits

    def is_answered_by(self, record: Record | None) -> bool:
        """Results before version 3 do not say which code gave them."""
        if record is None:
            return False
        return record.runs == self.runs and record.versions.get("code", self.code) == self.code


def run_trial(worker: Worker, trial: Trial) -> Record:
    entry, limits = trial.entry, trial.limits
    seconds, cpu_seconds, solver_version = None, None, ""
    fields: dict[str, Any]
    # The worker may be killed, so its files go in a folder that this process removes.
    with tempfile.TemporaryDirectory(prefix="hardreg-") as scratch:
        given = vars(entry.assignment)
        task = Task(**given, seconds=limits.seconds, threads=limits.threads, scratch=scratch)
        try:
            _warm_up(worker, trial, task)
            solver_version = worker.call(_version_of, trial.contender, seconds=_WARM_UP_SECONDS)
            allowed = limits.seconds + _GRACE_SECONDS + task.instance.A.entries / _ENTRIES_A_SECOND
            seconds, cpu_seconds, answer = worker.call(
                _timed, trial.contender, task, seconds=allowed
            )
            fields = scored(entry, answer, is_late=seconds >= limits.seconds)
            if fields["outcome"] in ("missed", "false-claim") and task.objective:
                untold = worker.call(_untold, trial.contender, task.objective, seconds=allowed)
                fields["detail"] += untold
        except Stopped as stop:
            outcome = "not-applicable" if stop.cause == "refused" else stop.cause
            fields = {"outcome": outcome, "detail": str(stop)}
        except BadInput as error:  # such as an x with too many digits
            fields = {"outcome": "crash", "detail": f"its answer cannot be graded: {error}"}
    return Record(
        **entry.facts,
        **standard(entry),
        **fields,
        solver=trial.name,
        runs=trial.runs,
        limits=limits,
        seconds=seconds,
        cpu_seconds=cpu_seconds,
        versions={
            "solver": solver_version,
            "code": trial.code,
            "hardreg": version("hardreg"),
            "python": platform.python_version(),
            "platform": platform.platform(),
        },
    )


def run_alone(trial: Trial) -> Record:
    with Worker(megabytes=trial.limits.megabytes, threads=trial.limits.threads) as worker:
        return run_trial(worker, trial)


def _warm_up(worker: Worker, trial: Trial, task: Task) -> None:
    """Give each solver a process of its own, and let it load and compile on a tiny instance."""
    solver, met = _warm_for.get(worker, (None, set()))
    if not worker.is_warm or solver != trial.name:
        worker.stop()
        _warm_for[worker] = trial.name, (met := set())
    if (kind := (task.instance.kind, task.minimise, task.ridge is None)) in met:
        return
    met.add(kind)
    tiny, ridge = samples.planted(type(task.instance), 12, 0)[0], task.ridge
    if task.minimise:  # an exact fit would end a search before all of it is loaded
        family, size = ("correlated", 8) if tiny.kind == "sparse" else ("contaminated", 12)
        tiny = Regression.admit(drawn(family, size, 0, k=3).instance)
    if ridge:
        ridge = ridge._replace(data_rows=tiny.A.height)
        tiny = with_ridge(SparseRegression.admit(tiny), ridge.weight)
    with suppress(Stopped):
        seconds = max(task.seconds, _LEAST_WARM_UP_SECONDS)
        small = replace(
            task, instance=task.objective.without_hints(tiny), ridge=ridge, seconds=seconds
        )
        worker.call(_timed, trial.contender, small, seconds=seconds + 30)


def _version_of(contender: Contender) -> str:
    return resolve(contender).version


def _untold(contender: Contender, objective: Objective) -> str:
    """It may hold a weight of its own, so it is still judged. But it likely solved another task."""
    told = resolve(contender).told
    names = [name for name, weight in objective.asked.items() if weight and name not in told]
    return f"{UNTOLD}{' or '.join(names)}, so it was not told of that" if names else ""


def _timed(contender: Contender, task: Task) -> tuple[float, float, Answer]:
    solver = resolve(contender)
    if solver.on_arrays:
        _ = task.arrays
    cpu, start = _cpu_seconds(), time.perf_counter()
    answer = solver.solve(task)
    return time.perf_counter() - start, _cpu_seconds() - cpu, answer


def _cpu_seconds() -> float:
    """Of all this process's threads, and of the programs that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
