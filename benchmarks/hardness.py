"""For each family, the smallest size at which each solver fails on two of three seeds.

    python -m benchmarks.hardness [FOLDER]

It runs two solvers at a time, each on one thread. With a folder, a stopped run resumes.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hardreg
from benchmarks.harness import QUICK, is_credited, median_seconds, print_table
from benchmarks.informed import INFORMED
from hardreg.bench.entries import Entry
from hardreg.bench.results import Limits, append_record, read_records
from hardreg.bench.trial import Trial, run_trial
from hardreg.external.worker import Stopped, Worker

SECONDS = 0.3 if QUICK else 20.0
PEERS = ["omp", "lasso", "ransac", "highs", "scip", "z3"]

# family, its arguments, the sizes tried, and the informed solvers
X3C_SIZES = [12, 18, 30, 48, 60, 90, 120]
LADDERS = [
    ("random-x3c", {"answer": "no", "to": "sparse"}, X3C_SIZES, ["refuter", "sat", "binary-mip"]),
    ("random-x3c", {"answer": "yes", "to": "sparse"}, [*X3C_SIZES, 180], ["refuter", "sat"]),
    ("modular-x3c", {"to": "sparse"}, X3C_SIZES, ["refuter", "sat", "binary-mip", "mod-q"]),
    ("clique", {"answer": "no", "to": "sparse"}, [6, 8, 12, 20, 32], ["branch-and-bound", "sat"]),
    ("3lin-gap", {"answer": "no"}, [24, 48, 96, 144], ["refuter"]),
    ("planted-sparse", {}, [6, 8, 10, 12, 16, 20], ["projection"]),
    ("planted-robust", {}, [12, 18, 24, 36, 48, 72], ["projection"]),
    ("noisy-sparse", {}, [10, 20, 40, 60], ["branch-and-bound"]),
    ("noisy-robust", {}, [10, 20, 40, 50], ["branch-and-bound"]),
    ("greedy-trap", {}, [8, 64], ["greedy", "branch-and-bound"]),
    ("greedy-trap", {"to": "sparse"}, [8, 64], ["branch-and-bound"]),
]


class Climb:
    def __init__(self, folder):
        self.log = folder / "results.jsonl"
        self.done = {record.key: record for record in read_records(self.log)}
        self.entries = {}

    def entry(self, family, more, size, seed):
        name = f"{family} {more} {size} {seed}"
        if name not in self.entries:
            certificate = hardreg.generate(family, size, seed=seed, **more)
            self.entries[name] = Entry(name, certificate, hardreg.check(certificate))
        return self.entries[name]

    def outcome(self, worker, solver, entry):
        if solver in INFORMED:
            try:
                answer = worker.call(INFORMED[solver], entry.certificate.source, seconds=SECONDS)
            except Stopped:
                return "timeout"
            return "solved" if answer == entry.certificate.answer else "missed"
        trial = Trial(solver, entry, Limits(SECONDS, 8000, 1))
        if trial.key not in self.done:
            self.done[trial.key] = run_trial(worker, trial)
            append_record(self.log, self.done[trial.key])
        return "solved" if is_credited(self.done[trial.key]) else self.done[trial.key].outcome

    def first_failure(self, solver, family, more, sizes):
        with Worker(megabytes=8000) as worker:
            for size in sizes:
                wins = []
                while wins.count(True) < 2 and wins.count(False) < 2:
                    outcome = self.outcome(
                        worker, solver, self.entry(family, more, size, len(wins))
                    )
                    if outcome == "not-applicable":
                        return "n/a"
                    wins.append(outcome == "solved")
                if not wins[-1]:
                    return f"{size} (false claim)" if outcome == "false-claim" else str(size)
        return "none"


def rows(climb, pool):
    pending, ladders = [], LADDERS
    if QUICK:
        ladders = [(family, more, sizes[:1], informed) for family, more, sizes, informed in ladders]
    for family, more, sizes, _ in ladders:
        for size in sizes:
            for seed in range(3):
                climb.entry(family, more, size, seed)
    if QUICK:  # each solver takes a process in each family, and these two have all the peers
        ladders = [ladder for ladder in ladders if ladder[0] in ("modular-x3c", "planted-sparse")]
    for family, more, sizes, informed in ladders:
        # A heuristic cannot show NO, so its failing there would say nothing.
        refutes = more.get("answer") == "no" or family == "modular-x3c"
        solvers = PEERS[3 * refutes :] + informed
        pending.append(
            {s: pool.submit(climb.first_failure, s, family, more, sizes) for s in solvers}
        )
    for (family, more, sizes, informed), found in zip(ladders, pending, strict=True):
        yield (
            ", ".join([f"`{family}`", *more.values()]),
            ", ".join(map(str, sizes)),
            *(found[peer].result() if peer in found else "n/a" for peer in PEERS),
            "; ".join(f"{name}: {found[name].result()}" for name in informed),
        )


if __name__ == "__main__":
    given = [argument for argument in sys.argv[1:] if not argument.startswith("-")]
    hard_no = hardreg.generate("modular-x3c", 60, to="sparse")
    milliseconds = 1000 * median_seconds(lambda: hardreg.check(hard_no), 21)
    print(f"Checking `modular-x3c` at 60 rows takes {milliseconds:.2g} ms.")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        header = ["family", "sizes tried", *PEERS, "informed"]
        climb = Climb(Path(given[0] if given else scratch))
        print_table(f"Smallest size failed in {SECONDS:g} s", header, rows(climb, pool))
