"""`bench` on the suite `hard`, and what its families cost to make and to check.

    PYTHONPATH=peers python -m benchmarks.hard [FOLDER]

Two solvers run at a time, each on one thread. With a folder, a stopped run resumes. abess is
skipped if it is absent; `benchmarks/suite.py` says how to install it.
"""

import statistics
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from flint import nmod_mat

import hardreg
from benchmarks.attacks import is_reed_solomon
from benchmarks.harness import QUICK, SEEDS, command_seconds, is_credited, print_table
from benchmarks.proofs import in_lean
from benchmarks.suite import ADAPTERS, JOBS, short
from hardreg.bench import bench
from hardreg.bench.grid import duration, grid, verdict
from hardreg.generators.batch import suite_orders

SECONDS, TOP_SECONDS, HEURISTICS_SECONDS = (0.3, 0.3, 0.3) if QUICK else (10, 60, 900)
ATTACKS = "benchmarks/attacks.py"
EXACT = {"HiGHS": "highs", "SCIP": "scip", "Z3": "z3", "hardreg": "hardreg"}
# They can only find a solution, so their failing on a NO would say nothing.
FINDERS = {"OMP": "omp", "Lasso": "lasso", "RANSAC": "ransac", "projection": "projection"}
FINDERS |= {"L1": f"{ATTACKS}:reweighted_l1", "messages": f"{ATTACKS}:message_passing"}
SELECTORS = {"OMP": "omp", "swaps": f"{ATTACKS}:swaps"}
SELECTORS |= {"abess": f"{ADAPTERS}/with_abess.py:solve"} if find_spec("abess") else {}
TRIMMERS = {"RANSAC": "ransac", "alternating": "alternating"}
TRIMMERS |= {"shortest rows": f"{ATTACKS}:shortest_rows"}
OPTIMISERS = {"SCIP": "scip", "hardreg": "hardreg"}


def runs_for(name):
    """The solvers for a member of the suite, and their seconds."""
    if name.startswith("hidden-code"):
        solvers = EXACT | FINDERS if name.endswith("yes") else EXACT
        return [(solvers, TOP_SECONDS if "256" in name else SECONDS)]
    return [
        (SELECTORS if "sparse" in name else TRIMMERS, HEURISTICS_SECONDS),
        (OPTIMISERS, SECONDS),
    ]


def records_of(orders, folder):
    """Members that share their solvers and seconds share a run of `bench`."""
    runs = {}
    for order in orders:
        name, content, _ = order.filled()
        for solvers, seconds in runs_for(order.name):
            own = folder / f"{'-'.join(solvers)}-{seconds}"
            own.mkdir(parents=True, exist_ok=True)
            (own / name).write_bytes(content)
            runs[own] = solvers, seconds
    return [
        record
        for own, (solvers, seconds) in runs.items()
        for record in bench(own, solvers, folder, timeout=seconds, jobs=JOBS, megabytes=10_000)
    ]


def cell(record):
    if record is None or record.outcome == "not-applicable":
        return ""
    return duration(record) if is_credited(record) else verdict(record)


def ladder(title, records, family, solvers):
    own = grid([record for record in records if record.family.startswith(family)])
    rows = (
        [short(about), f"{about.rows:,} x {about.columns:,}", about.k]
        + [cell(cells.get(solver)) for solver in solvers]
        for about, cells in own
    )
    print_table(title, ["instance", "shape", "k", *solvers], rows)


def is_unmasked(certificate):
    """The test is told the prime. A robust instance's code is what its columns are checked by."""
    target, p = certificate.target, certificate.on_target.refutation.modulus
    rows = np.c_[target.A.to_lists(), target.b].tolist()
    if target.kind == "robust":
        kernel, count = nmod_mat(rows, p).transpose().nullspace()
        rows = [list(map(int, row)) for row in kernel.transpose().tolist()[:count]]
    return is_reed_solomon(rows, p)


def margins(to, size):
    """A NO's least residual beside b, and with A scaled to a largest entry of 1."""
    relative, scaled = [], []
    for seed in SEEDS:
        target = hardreg.generate("hidden-code", size, to=to, answer="no", seed=seed).target
        loss = hardreg.solve(target, method="branch-and-bound").loss
        relative.append((loss / sum(value * value for value in target.b)) ** 0.5)
        scaled.append((loss / target.A.height) ** 0.5 / abs(target.A.to_numpy()).max())
    return to, size, target.k, min(relative), min(scaled)


def costs(folder, family, size, *options):
    """As whole commands."""

    def once(seed):
        own = folder / f"{family}-{'-'.join(options)}-{seed}"
        request = [family, "--size", size, "--seed", seed, *options, "-o", own, "--force"]
        making = command_seconds("generate", *request)
        (path,) = own.glob("*.json")
        checking = command_seconds("check", path, "--jobs", 1)
        return making, path.stat().st_size / 1e3, checking, in_lean(path)

    columns = zip(*map(once, SEEDS[:3]), strict=True)
    figures = (c[0] if isinstance(c[0], str) else statistics.median(c) for c in columns)
    return f"`{family}`, {options[1]}", f"{size:,}", *figures


def main(folder):
    orders = suite_orders("hard")
    if QUICK:
        orders = [order for order in orders if order.name.endswith(("sparse-025-yes", "00036"))]
    records = records_of(orders, folder)
    title = f"hidden-code: {SECONDS} s, and {TOP_SECONDS} s for 256 items"
    ladder(title, records, "hidden-code", EXACT | FINDERS)
    title = f"tiled: {SECONDS} s for the exact solvers, and {HEURISTICS_SECONDS} s for the rest"
    ladder(title, records, "tiled", SELECTORS | TRIMMERS | OPTIMISERS)

    kinds, top = ("sparse", "robust"), 25 if QUICK else 256
    drawn = [hardreg.generate("hidden-code", top, to=to, answer="no") for to in kinds]
    print(f"\nThe test for Reed-Solomon codes unmasks {sum(map(is_unmasked, drawn))} of 2.")
    rows = (margins(to, size) for to in kinds for size in ([12] if QUICK else [16, 25, 36]))
    header = ["to", "items", "k", "least residual / length of b", "its root mean square, scaled"]
    print_table("The narrowest NO", header, rows)
    jobs = [("hidden-code", top, "--to", to, "--answer", "no") for to in kinds]
    jobs += [
        ("tiled", 16 if QUICK else n, "--to", to)
        for n, to in zip((10_000, 2_000), kinds, strict=True)
    ]
    header = ["family", "items", "generate, s", "file, kB", "check, s", "Lean, s"]
    print_table("Making and checking", header, (costs(folder, *job) for job in jobs))


if __name__ == "__main__":
    given = [argument for argument in sys.argv[1:] if not argument.startswith("-")]
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(given[0] if given else scratch))
