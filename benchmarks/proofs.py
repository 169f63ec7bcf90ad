"""Proofs of optimality, a wide table with a ridge beside OKRidge, and long tables beside R.

Everything runs on one core, after compilation. A figure for drawn data is the median over five
seeds. The public data sets are read from the folder HARDREG_DATA, and the second checker is
build/hardreg-verified; whatever is absent, OKRidge and R included, is skipped.
"""

import contextlib
import io
import os
import statistics
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import hardreg
from benchmarks.best_subset import DATA, has_leaps
from benchmarks.harness import QUICK, SEEDS, command_seconds, median_seconds, print_table, timed
from hardreg.deciding.optimum import optimum_evidence
from hardreg.formats.saving import stored_bytes
from hardreg.solvers.budget import Budget

VERIFIED = Path(__file__).parents[1] / "build/hardreg-verified"
LONG = 600 if QUICK else 200_000
OKRIDGE_LIMIT = 1 if QUICK else 60
OKRIDGE_WAYS = [{}, {"tighten_bound_via_ADMM": False}, {"useBruteForce": True}]

# It prints the seconds of the first call, the median of three more, and the loss.
R_TIMING = """
table <- matrix(readBin(path, "double", file.size(path) / 8), ncol = 16, byrow = TRUE)
X <- table[, -16]; y <- table[, 16]
seconds <- sapply(1:4, function(i) system.time(fit <<- run(X, y))[["elapsed"]])
cat(sprintf("%.17g", c(seconds[1], median(seconds[-1]), loss(fit, X, y))))
"""
R_LEAPS = """library(leaps)
run <- function(X, y) regsubsets(X, y)
loss <- function(fit, X, y) summary(fit)$rss[6]
"""
R_TRIMMED = """library(robustbase)
run <- function(X, y) ltsReg(X, y, alpha = 1 - 50 / length(y), mcd = FALSE)
loss <- function(fit, X, y) sum(head(sort((y - cbind(1, X) %*% fit$raw.coefficients)^2), -50))
"""
R_COMMAND = """library(leaps)
table <- read.csv(path)
cat(sprintf("%.17g", summary(regsubsets(table[, -16], table[, 16]))$rss[6]))
"""


def correlated(n, p, k, snr, seed, rho=0.35):
    """Columns i and j have correlation rho^|i - j|, and k evenly spaced ones make the signal."""
    random = np.random.default_rng(seed)
    covariance = rho ** abs(np.subtract.outer(range(p), range(p)))
    X, beta = random.normal(size=(n, p)) @ np.linalg.cholesky(covariance).T, np.zeros(p)
    beta[np.linspace(0, p - 1, k).astype(int)] = 1
    return X, X @ beta + random.normal(size=n) * (beta @ covariance @ beta / snr) ** 0.5


def wide(seed):
    return correlated(*((50, 60) if QUICK else (500, 1000)), 5, 3, seed)


def medians(rows):
    """Column by column. One that holds a remark for any seed gets that remark."""
    return [
        next((cell for cell in column if isinstance(cell, str)), None) or statistics.median(column)
        for column in zip(*rows, strict=True)
    ]


def proved(folder, data, **question):
    """The tree's kB, and the seconds to solve, prove and write, and for each checker."""
    path = folder / "proof.json"

    def find_and_write():
        solution = hardreg.solve(*data, threads=1, **question)
        certificate = optimum_evidence(solution.result, Budget())
        hardreg.save(certificate, path, overwrite=True)
        return certificate

    finding, certificate = timed(find_and_write)
    kilobytes = stored_bytes(certificate.on_target.refutation) / 1e3
    return kilobytes, finding, timed(hardreg.check, path)[0], in_lean(path)


def proofs(folder):
    narrow = [correlated(*((50, 10) if QUICK else (500, 100)), 5, 0.25, seed) for seed in SEEDS]
    cases = [
        ("500 x 100, SNR 0.25", narrow, {"k": 5}),
        ("500 x 1,000, SNR 3, ridge 5", map(wide, SEEDS), {"k": 5, "ridge": 5}),
    ]
    if DATA:
        cases.insert(0, ("diabetes64", [[DATA / "diabetes64.csv"]], {"k": 8}))
        for name, k in [("starsCYG", 22), ("hbk", 10)]:
            cases.append((name, [[DATA / f"{name}.csv"]], {"k": k, "problem": "robust"}))
    for name, tables, question in cases:
        question["k"] = 2 if QUICK else question["k"]
        yield name, question["k"], *medians([proved(folder, data, **question) for data in tables])


def checkers(folder):
    """Both checkers as whole commands, on the other large kinds of evidence."""
    for family, size, evidence in ("random-x3c", 90, "refutation"), ("modular-x3c", 99_999, None):
        size, path = 12 if QUICK else size, folder / f"{family}.json"
        hardreg.save(hardreg.generate(family, size, answer="no", evidence=evidence), path)
        yield family, f"{size:,}", command_seconds("check", path), in_lean(path)


def in_lean(path):
    return timed(subprocess.check_output, [VERIFIED, path])[0] if VERIFIED.exists() else "not built"


def okridge(X, y, k, ridge):
    """The seconds of its fastest way that closes the gap, and the support that it finds."""
    from okridge.node import Node
    from okridge.tree import BNBTree

    Node.lower_solve = Node.lower_solve_fast  # as shipped, it calls a method that it lacks
    best = float(OKRIDGE_LIMIT), None

    def run(way):
        return BNBTree(X=X, y=y, lambda2=ridge, **way).solve(k, gap_tol=1e-4, time_limit=best[0])

    for way in OKRIDGE_WAYS:
        with contextlib.redirect_stdout(io.StringIO()):
            seconds, (_, beta, gap, *_) = timed(run, way)
        if gap <= 1e-4 and seconds < best[0]:
            best = seconds, np.flatnonzero(beta).tolist()
    return best


def beside_okridge(seed):
    X, y = wide(seed)
    ours, solution = timed(lambda: hardreg.solve(X, y, k=5, ridge=5, threads=1))
    assert solution.optimal
    if not find_spec("okridge"):
        return ours, "not installed", "-"
    theirs, support = okridge(X - X.mean(axis=0), y - y.mean(), 5, 5)
    assert support in (None, solution.support_indices)
    return ours, theirs, theirs / ours


def in_r(program, path):
    command = ["Rscript", "-e", f"path <- commandArgs(TRUE)[1]\n{program}", path]
    return [float(word) for word in subprocess.check_output(command).split()]


def beside_r(folder, seed, problem):
    X, y = correlated(LONG, 15, 6, 3, seed)
    k, program = (6, R_LEAPS) if problem == "sparse" else (50, R_TRIMMED)
    if problem == "robust":
        y[:30] += 50

    def run():
        return hardreg.solve(X, y, problem=problem, k=2 if QUICK and k > 6 else k, threads=1)

    solution, ours = run(), median_seconds(run)
    assert solution.optimal
    if not has_leaps():
        return ours, "not installed", "-", "-"
    np.column_stack([X, y]).tofile(path := folder / "table.bin")
    first, theirs, loss = in_r(program + R_TIMING, path)
    if problem == "sparse":
        assert abs(loss / solution.loss - 1) < 1e-9
    else:  # ltsReg does not search to the end
        assert QUICK or solution.loss < loss * (1 + 1e-9)
    return ours, first, theirs, theirs / ours


def command_beside_r(folder, seed, spelling):
    path, names = folder / "table.csv", ",".join([*(f"x{j}" for j in range(15)), "y"])
    table = np.column_stack(correlated(LONG, 15, 6, 3, seed))
    np.savetxt(path, table, spelling, ",", header=names, comments="")
    solution = hardreg.solve(path, k=6)  # which compiles
    ours = command_seconds("solve", path, "-k", 6, "--param", "threads=1")
    if not has_leaps():
        return ours, "not installed", "-", "-"
    theirs, (loss,) = timed(in_r, R_COMMAND, path)
    assert abs(loss / solution.loss - 1) < 1e-9
    return ours, theirs, "-", theirs / ours


def long_tables(folder):
    for name, measure, variant in [
        ("best 6 columns, in memory; leaps", beside_r, "sparse"),
        ("the command, 17 digits; read.csv and leaps", command_beside_r, "%.17g"),
        ("the command, 4 decimals; read.csv and leaps", command_beside_r, "%.4f"),
        ("50 rows ignored, 30 outliers; ltsReg, a heuristic", beside_r, "robust"),
    ]:
        yield name, *medians([measure(folder, seed, variant) for seed in SEEDS])


def main(folder):
    for problem in ("sparse", "robust"):  # compile
        hardreg.solve(*correlated(600, 9, 2, 3, 0), problem=problem, k=3, certificate=True)
    header = ["data", "k", "tree, kB", "solve, prove and write, s", "check, s", "Lean, s"]
    print_table("Proofs of optimality", header, proofs(folder))
    print_table("Checking a NO", ["family", "elements", "check, s", "Lean, s"], checkers(folder))
    header = ["hardreg, s", "OKRidge (patched), s", "ratio"]
    title = f"500 x 1,000 with a ridge; OKRidge counts as {OKRIDGE_LIMIT} s if its gap stays open"
    print_table(title, header, [medians(map(beside_okridge, SEEDS))])
    header = ["task; in R", "hardreg, s", "R, first call, s", "R, later calls, s", "ratio"]
    print_table(f"{LONG:,} x 15 doubles", header, long_tables(folder))


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for the commands
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
