"""What a default check_solver run costs, and what the testing kit catches on each of 20 seeds."""

import os
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.harness import QUICK, print_table, timed
from hardreg.external.worker import Worker, in_processes
from tests.testing import objective_faults
from tests.testing.solver_faults import CORRECT, FAULTS

SEEDS = range(1 if QUICK else 20)
GALLERY = sorted(Path("examples/broken_rules").glob("*.py"))
EXAMPLES = {"examples": 2} if QUICK else {}
CHEAT = Path("examples/broken_rules/cheating_forward.py")


def added_seconds(problem, solver):
    """Calls, the solver's seconds, and the rest. In a new process, so imports count too."""
    spent = []

    def measured(A, b, k):
        seconds, x = timed(solver, A, b, k)
        spent.append(seconds)
        return x

    start = time.perf_counter()
    from hardreg.testing import check_solver

    check_solver(measured, problem, **EXAMPLES)
    return len(spent), sum(spent), time.perf_counter() - start - sum(spent)


def overhead_rows():
    """The first run on each problem compiles its proof search, so it has a row of its own."""
    firsts = list(dict(reversed(CORRECT)).items())
    runs = [("first ever", *run) for run in firsts] + [("later", *run) for run in CORRECT]
    with TemporaryDirectory() as cache, patch.dict(os.environ):
        if not QUICK:
            os.environ["NUMBA_CACHE_DIR"] = cache
        for when, problem, solver in runs[-1:] if QUICK else runs:
            with Worker(megabytes=4000) as worker:
                measured = worker.call(added_seconds, problem, solver, seconds=60)
            yield problem, solver.__name__, when, *measured


def fault_of(check, *arguments, **options):
    try:
        check(*arguments, **options)
    except AssertionError as fault:
        return fault
    return None


def faults_at(seed):
    """For each subject and what is expected of it: its fault's check and shape, or None."""
    from hardreg.testing import check_reduction, check_solver
    from tests.testing.subjects import OMP, OMP_DOMAIN, method

    ours, zeros = method("branch-and-bound", threads=1), lambda A, b, k: 0 * A[0]
    runs = {(name, "fails"): (solver, problem, {}) for name, (solver, problem, _) in FAULTS.items()}
    runs |= {(solver.__name__, "passes"): (solver, problem, {}) for problem, solver in CORRECT}
    for problem in "sparse", "robust":
        runs[f"branch-and-bound, {problem}", "passes"] = ours, problem, {}
        runs[f"zeros, {problem}, exact=False", "fails"] = zeros, problem, {"exact": False}
    runs["OMP, exact=False", "passes"] = OMP, "sparse", OMP_DOMAIN | {"exact": False}
    runs["OMP", "fails"] = OMP, "sparse", OMP_DOMAIN
    for solver, objective in objective_faults.CORRECT:
        runs[", ".join([solver.__name__, *objective]), "passes"] = solver, "sparse", objective
    for solver, objective, _ in objective_faults.FAULTS:
        runs[solver.__name__, "fails"] = solver, "sparse", objective
    found = {}
    for key, (solver, problem, options) in list(runs.items())[:: 8 if QUICK else 1]:
        fault = fault_of(check_solver, solver, problem, seed=seed, **options, **EXAMPLES)
        found[key] = fault and (fault.check, fault.certificate.target.A.shape)
    for path in GALLERY[-1:] if QUICK else GALLERY:
        if path != CHEAT:
            fault = fault_of(check_reduction, str(path), seed=seed)
            found[path.name, "fails"] = fault and (fault.obligation, None)
    return found


def seed_rows():
    outcomes = defaultdict(list)
    for found in in_processes(faults_at, SEEDS, jobs=2):
        for key, fault in found.items():
            outcomes[key].append(fault)
    for (name, expected), faults in outcomes.items():
        caught = list(filter(None, faults))
        right = len(caught) if expected == "fails" else len(faults) - len(caught)
        shapes = [shape for _, shape in caught if shape]
        largest = " x ".join(str(max(side)) for side in zip(*shapes, strict=True))
        checks = ", ".join(sorted({check for check, _ in caught}))
        yield name, expected, f"{right} of {len(faults)}", checks, largest


def cheat_rows():
    """What exposes it takes no seed, so once is enough."""
    from hardreg.testing import check_reduction

    fault = fault_of(check_reduction, str(CHEAT))
    yield CHEAT.name, fault.obligation if fault else "not caught"


if __name__ == "__main__":
    print_table(
        "A default check_solver run (target: 5 s added)",
        ["problem", "solver", "run", "calls", "solver s", "added s"],
        overhead_rows(),
    )
    print_table(
        "Verdicts by seed",
        ["subject", "expected", "seeds as expected", "failing checks", "most rows x columns"],
        seed_rows(),
    )
    print_table("A forward that solves its source", ["rule", "fails"], cheat_rows())
