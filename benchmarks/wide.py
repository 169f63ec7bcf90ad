"""Wide tables with a ridge: making and checking their proofs, and the search beside three peers.

Everything runs on one core, after compilation. Whatever is absent is skipped: the second checker,
build/hardreg-verified, and the peers, which are no dependencies of ours:

    pip install --no-deps --target PEERS okridge l0bnb el0ps
    pip install --target PEERS requests pybnb pyomo mpi4py mpich

l0bnb and El0ps solve the penalised form. They are told a box that just holds the optimum, and each
is timed at the best of several penalties that lead to the same support.
"""

import contextlib
import io
import math
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import hardreg
from benchmarks.harness import QUICK, median_seconds, print_table, timed
from benchmarks.proofs import in_lean, medians, okridge
from hardreg.external.worker import Stopped, Worker
from hardreg.generators.generate import drawn
from hardreg.problems.ridge import first_rows

# Rows, columns, k and the ridge.
SHAPES = [(50, 80, 2, 20)] if QUICK else [(1000, 10_000, 10, 100), (200, 100_000, 5, 2000)]
SEEDS = range(1 if QUICK else 3)
LIMIT, GAP = 1 if QUICK else 20, 1e-4
SHARES = (0.3, 0.5, 0.7, 0.9)  # of the way up the range of penalties


def parameters(rows, k, ridge):
    return {"rows": rows, "k": k, "rho": "0.1", "snr": 5, "ridge": ridge}


def as_command(*arguments):
    """The seconds and the most megabytes that a command takes."""
    command = [sys.executable, "-m", "hardreg", *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    seconds, (_, status, usage) = timed(os.wait4, child.pid, 0)
    assert status == 0
    return seconds, usage.ru_maxrss / 1e3


def proved(seed, rows, columns, k, ridge):
    options = [f"--param={name}={value}" for name, value in parameters(rows, k, ridge).items()]
    with tempfile.TemporaryDirectory() as folder:
        request = ["correlated", "--size", columns, "--seed", seed, *options, "-o", folder]
        making = as_command("generate", *request)
        (path,) = Path(folder).glob("*-optimum-*.json")
        return *making, path.stat().st_size / 1e6, as_command("check", path)[0], in_lean(path)


def l0bnb(X, y, penalty, ridge, box, limit):
    np.Inf = np.inf  # it uses a name that NumPy 2 removed
    from l0bnb import BNBTree

    found = BNBTree(X, y).solve(penalty, ridge / 2, box, gap_tol=GAP, time_limit=limit)
    return found.beta if found.gap <= GAP else None


def el0ps(X, y, penalty, ridge, box, limit):
    from el0ps.datafit import Leastsquares
    from el0ps.penalty import BigmL2norm
    from el0ps.solver import BnbSolver, Status

    solver = BnbSolver(relative_gap=GAP, time_limit=limit)
    found = solver.solve(Leastsquares(y), BigmL2norm(box, ridge / 2), X, penalty)
    return found.x if found.status == Status.OPTIMAL else None


def penalties(X, y, x, ridge):
    """Between what the best other column would gain, and the least that dropping one would lose."""
    support = np.flatnonzero(x)
    inverse = np.linalg.inv(X[:, support].T @ X[:, support] + ridge * np.eye(len(support)))
    gains = np.delete((X.T @ (y - X @ x)) ** 2 / ((X * X).sum(axis=0) + ridge), support)
    low, high = gains.max() / 2, (x[support] ** 2 / inverse.diagonal()).min() / 2
    return [low + share * (high - low) for share in SHARES]


def penalised_seconds(peer, X, y, x, ridge):
    box, best = 1.1 * abs(x).max(), float(LIMIT)
    peer(np.asfortranarray(X[:, :20]), y, y @ y, ridge, box, math.inf)  # which compiles
    for penalty in penalties(X, y, x, ridge):
        seconds, found = timed(peer, X, y, penalty, ridge, box, best)
        if found is not None and np.array_equal(found != 0, x != 0):
            best = min(best, seconds)
    return best


def set_up_okridge(X, y, ridge):
    from okridge.tree import BNBTree

    BNBTree(X, y, lambda2=ridge)


def okridge_seconds(X, y, k, ridge, support):
    """Its set-up takes the eigenvalues of X'X, and ignores its time limit."""
    with Worker(megabytes=16_000) as worker:
        try:
            worker.call(set_up_okridge, X, y, ridge, seconds=LIMIT)
        except Stopped as stop:
            if stop.cause != "timeout":
                raise
            return float(LIMIT)
    seconds, found = okridge(X, y, k, ridge)
    assert found in (None, support)
    return seconds


def searched(seed, rows, columns, k, ridge):
    instance = drawn("correlated", columns, seed, **parameters(rows, k, ridge)).instance
    plain = first_rows(instance, rows)
    X, y = np.asfortranarray(plain.A.to_numpy()), np.array(plain.b, float)

    def from_arrays():
        return hardreg.solve(X, y, k=k, ridge=ridge, intercept=False, threads=1)

    solution = from_arrays()
    assert solution.optimal
    ours = median_seconds(lambda: hardreg.solve(instance, threads=1)), median_seconds(from_arrays)
    with contextlib.redirect_stdout(io.StringIO()):
        theirs = {
            peer.__name__: penalised_seconds(peer, X, y, solution.coef, ridge)
            for peer in (l0bnb, el0ps)
            if find_spec(peer.__name__)
        }
    if find_spec("okridge"):
        theirs["okridge"] = okridge_seconds(X, y, k, ridge, solution.support_indices)
    ratios = [min(theirs.values()) / own if theirs else "-" for own in ours]
    return *ours, *(theirs.get(name, "absent") for name in ("okridge", "l0bnb", "el0ps")), *ratios


def table(title, header, measure, shapes):
    rows = (
        (f"{shape[0]:,} x {shape[1]:,}", *shape[2:], *medians(measure(s, *shape) for s in SEEDS))
        for shape in shapes
    )
    print_table(title, ["shape", "k", "ridge", *header], rows)


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for the commands
    with threadpool_limits(1):
        header = ["generate, s", "its memory, MB", "file, MB", "check, s", "Lean, s"]
        table("Proved, saved and checked", header, proved, SHAPES)
        header = ["as an instance, s", "as arrays, s", "OKRidge (patched), s", "l0bnb, s"]
        header += ["El0ps, s", "ratio, instance", "ratio, arrays"]
        title = f"The search alone; a peer counts as {LIMIT} s if its gap stays open"
        table(title, header, searched, SHAPES[:1])
