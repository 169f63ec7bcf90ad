"""The solvers that `bench` can run, each as a function from a Task to an Answer."""

import hashlib
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import Any, NamedTuple

from hardreg.bench import peers
from hardreg.bench.task import Task
from hardreg.deciding.methods import METHODS, run_method
from hardreg.deciding.portfolio import optimise
from hardreg.exporters import write_export
from hardreg.exporters.contents import Contents
from hardreg.external.loading import load_file
from hardreg.grading.answer import Answer, NotApplicable
from hardreg.grading.answer_file import parse_answer
from hardreg.grading.calling import Solver, as_solver, call_solver, parameters_of, understood
from hardreg.grading.finding_references import best_penalised
from hardreg.problems import BadInput
from hardreg.problems.options import require_known
from hardreg.runtime.extras import require_extra
from hardreg.solvers.budget import Budget

Contender = str | Callable[..., Any]

# The function, the distribution whose version is recorded, and the extra that installs it.
PEERS: dict[str, tuple[Callable[[Task], Answer], str, str | None]] = {
    "omp": (peers.omp, "scikit-learn", "sklearn"),
    "lasso": (peers.lasso, "scikit-learn", "sklearn"),
    "ransac": (peers.ransac, "scikit-learn", "sklearn"),
    "highs": (peers.highs, "highspy", None),
    "scip": (peers.scip, "pyscipopt", "scip"),
    "z3": (peers.z3, "z3-solver", None),
}
OURS, PROGRAM = "hardreg", "cmd:"
_ON_ARRAYS = ("omp", "lasso", "ransac")
_NAMED = re.compile(r"([\w .+-]+)=(.+)", re.DOTALL)
_distributions = cache(packages_distributions)  # it reads every installed package
_PLACEHOLDERS = ("npz", "csv", "mtx", "lp", "smt2")
_WEIGHTS = ("ridge", "penalty")
_DIGITS = 12  # of a digest


class Resolved(NamedTuple):
    solve: Callable[[Task], Answer]
    version: str = ""
    on_arrays: bool = False  # which are then made before the clock starts
    told: Collection[str] = _WEIGHTS  # the weights of the objective that reach it
    files: Collection[str] = ()  # whatever may name a file that holds its code


def by_name(
    solvers: Iterable[Contender] | Mapping[str, Contender],
) -> dict[str, Contender]:
    """A solver's name is its key, or the NAME of "NAME=SOLVER", or else what it is called."""
    if isinstance(solvers, Mapping):
        pairs = [(str(name), solver) for name, solver in solvers.items()]
    else:
        pairs = []
        for solver in dict.fromkeys([solvers] if isinstance(solvers, str) else solvers):
            named = _NAMED.fullmatch(solver) if isinstance(solver, str) else None
            pairs.append((named[1].strip(), named[2]) if named else (name_of(solver), solver))
    if not pairs or len(dict(pairs)) < len(pairs):
        raise BadInput("give at least one solver, and each a name of its own")
    return dict(pairs)


def name_of(contender: Contender) -> str:
    if isinstance(contender, str):
        return contender
    return str(getattr(contender, "__qualname__", type(contender).__name__))


def solver_files(contenders: Iterable[Contender]) -> list[str]:
    """Whatever may name a file: the FILE of FILE.py:FUNCTION, and each word of a command."""
    lines = [c.removeprefix(PROGRAM) for c in contenders if isinstance(c, str)]
    return [name for line in lines for name in (line.rpartition(":")[0], *line.split())]


def resolve(contender: Contender) -> Resolved:
    """This runs a user's module, so call it in the worker."""
    if not isinstance(contender, str):
        return _of_function(as_solver(contender))
    if contender in PEERS:
        function, distribution, extra = PEERS[contender]
        if extra:
            require_extra(extra)
        return Resolved(
            function, f"{distribution} {version(distribution)}", contender in _ON_ARRAYS
        )
    if contender in (OURS, *METHODS):
        return Resolved(partial(_method, contender), f"hardreg {version('hardreg')}")
    if contender.startswith(PROGRAM):
        line = contender.removeprefix(PROGRAM)
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)  # paths
        if not words or not shutil.which(words[0]):
            raise BadInput("there is no such program")
        told = [name for name in _WEIGHTS if f"{{{name}}}" in line or _takes_model(line)]
        return Resolved(partial(_program, words), told=told, files=words)
    home, _, name = contender.rpartition(":")
    if not home:
        require_known("solver", contender, [OURS, *PEERS, *METHODS])
    sys.path.append(str(Path.cwd()))
    module = load_file(Path(home)) if home.endswith(".py") else import_module(home)
    owners = _distributions().get(home.partition(".")[0], [])
    solver = as_solver(getattr(module, name))
    versions = ", ".join(f"{owner} {version(owner)}" for owner in owners)
    return _of_function(solver)._replace(
        version=str(getattr(module, "SOLVER_VERSION", versions)),
        files=[getattr(module, "__file__", None) or ""],
    )


def code_digest(contender: Contender) -> str:
    """A hash of a named solver's version and files. Like `resolve`, it is for the worker."""
    solver = resolve(contender)
    digest = hashlib.sha256(solver.version.encode())
    for file in filter(os.path.isfile, solver.files):
        with suppress(OSError), Path(file).open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:_DIGITS]


def source_digest(function: Callable[..., Any]) -> str:
    """The same for a function or an estimator. Only the caller's process has a notebook's cells."""
    try:
        source = repr(function) if hasattr(function, "fit") else inspect.getsource(function)
    except (OSError, TypeError):
        source = ""
    return hashlib.sha256(source.encode()).hexdigest()[:_DIGITS]


def _of_function(solver: Solver) -> Resolved:
    return Resolved(partial(_function, solver), on_arrays=True, told=parameters_of(solver))


def _function(solver: Solver, task: Task) -> Answer:
    if getattr(task.instance, "free", ()) and "free" not in parameters_of(solver):
        raise BadInput("the instance has free columns, and the function takes no keyword `free`")
    return call_solver(solver, task, task.arrays, seconds=task.seconds)


def _takes_model(line: str) -> bool:
    """An exported model states the objective itself."""
    return "{lp}" in line or "{smt2}" in line


def _program(words: list[str], task: Task) -> Answer:
    """Fill in {npz}, {lp}, {k}, {seconds} and so on, and read the answer from standard output."""
    line = " ".join(words)
    takes_model = _takes_model(line)
    if takes_model and "penalty" in task.weights:
        raise NotApplicable("an exported model has a budget, and no penalty")
    instance = task.instance if takes_model else task.given_to(takes_ridge="{ridge}" in line)
    with tempfile.TemporaryDirectory(prefix="task-", dir=task.scratch) as folder:
        values = {"k": instance.k, "problem": instance.kind, "seconds": task.seconds}
        values["free"] = ",".join(map(str, getattr(instance, "free", ())))
        values |= {"ridge": 0, "penalty": 0} | task.weights
        for kind in _PLACEHOLDERS:
            if f"{{{kind}}}" in line:
                contents = Contents(instance, minimise=task.minimise, rounding=True)
                values[kind] = write_export(contents, Path(folder, f"task.{kind}"), kind)[0]
        for key, value in values.items():
            words = [word.replace(f"{{{key}}}", str(value)) for word in words]
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode and not done.stdout.strip():
        raise RuntimeError(f"exit status {done.returncode}: {done.stderr.strip()[-200:]}")
    if done.stdout.strip() == "not-applicable":
        raise NotApplicable("the program declined it")
    return understood(parse_answer, done.stdout, instance)


def _method(name: str, task: Task) -> Answer:
    instance, budget, penalty = task.instance, Budget.of(task.seconds), task.objective.penalty
    result: Any
    if name == OURS and penalty is not None:
        result, _ = best_penalised(instance, penalty, budget)
    elif name == OURS:
        _, result = optimise(instance, budget, expect_fit=task.is_exact_fit, threads=task.threads)
    elif penalty is None:
        result = run_method(name, instance, budget)
    else:
        raise BadInput(f"it needs a budget; the solver {OURS} takes a penalty")
    if result.refuted and not task.minimise:
        return Answer(status="no")
    return Answer(result.x, "optimal" if result.optimal else "unknown")
