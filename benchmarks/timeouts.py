"""How far past its timeout each call returns, on inputs that are far too large for it.

An argument picks the cases whose names hold it, and `--quick` runs one.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

import hardreg
from benchmarks.harness import QUICK
from hardreg.problems import CNF, X3C, Clique, Max3Lin, RobustRegression, SparseRegression

TIMEOUT = 2
SCRATCH = tempfile.TemporaryDirectory()
random = np.random.default_rng(0)


def dense(problem: Any, n: int, d: int, k: int, threshold: int = 0, doubles: bool = False) -> Any:
    table = random.normal(size=(n, d + 1)) if doubles else random.integers(-99, 99, (n, d + 1))
    return problem(table[:, :-1], table[:, -1].tolist(), k, threshold)


def triples(m: int, count: int) -> list[list[int]]:
    """Each holds three different numbers below m."""
    return (random.integers(0, m // 3, (count, 3)) * 3 + [0, 1, 2]).tolist()


def certify(source: Callable[[], Any], **keywords: Any) -> Callable[[], Any]:
    return lambda: partial(hardreg.certify, source(), **keywords)


def solve(source: Callable[[], Any], **keywords: Any) -> Callable[[], Any]:
    return lambda: partial(hardreg.solve, source(), **keywords)


def generate(*arguments: Any, **keywords: Any) -> Callable[[], Any]:
    return lambda: partial(hardreg.generate, *arguments, **keywords)


def long_csv(spelling: str, newline: str = "\n") -> Path:
    """Blank lines keep it from the compiled reader."""
    path = Path(SCRATCH.name, "long.csv")
    np.savetxt(path, random.normal(size=(900_000, 12)), spelling, ",", newline)
    return path


robust, sparse = partial(dense, RobustRegression), partial(dense, SparseRegression)
CASES = {
    "certify: projector": certify(lambda: robust(1500, 60, 5, 1), to="sparse"),
    "certify: null space": certify(lambda: robust(600, 200, 5, doubles=True), to="sparse"),
    "certify: scramble": certify(lambda: robust(3000, 500, 5), via="scramble:1"),
    "certify: regression": certify(lambda: robust(900, 300, 50, 1, doubles=True)),
    "certify: x3c": certify(lambda: X3C(range(150), triples(150, 99)), via="x3c-to-sparse"),
    "certify: cover": certify(lambda: X3C(range(30_000), triples(30_000, 100_000))),
    "certify: clique": certify(lambda: Clique(range(200), list(combinations(range(200), 2)), 12)),
    "certify: formula": certify(
        lambda: CNF([[u + 1, -v - 1, w + 1] for u, v, w in triples(9000, 90_000)]), to="sparse"
    ),
    "certify: equations": certify(
        lambda: Max3Lin(3000, [(*t, sum(t) % 7) for t in triples(3000, 30_000)], 9), to="sparse"
    ),
    "solve: long": solve(lambda: robust(100_000, 10, 40_000, 1, doubles=True)),
    "solve: long file": solve(lambda: long_csv("%.17g"), problem="robust"),
    "solve: irregular file": solve(lambda: long_csv("%.4f", "\n\n"), k=5),
    "solve: ridge": solve(lambda: sparse(500, 30_000, 20, 1, doubles=True), ridge=1),
    "solve: wide": solve(lambda: robust(400, 100, 100, 1, doubles=True)),
    "solve: subsets": solve(lambda: sparse(1000, 1500, 300, 1)),
    "solve: pca": solve(lambda: hardreg.SparsePCA(np.ones((1500, 1500), int) + np.eye(1500), 30)),
    "solve: nets": solve(lambda: robust(800, 40, 2), method="nets"),
    "solve: greedy": solve(lambda: robust(100_000, 30, 99), method="greedy"),
    "solve: lasso": solve(lambda: sparse(1000, 3000, 9), method="thresholded-lasso"),
    "generate: planted": generate("planted-sparse", 1400),
    "generate: planted to sparse": generate("planted-robust", 600, to="sparse"),
    "generate: modular": generate("modular-x3c", 150_000),
    "generate: noisy": generate("noisy-sparse", 1500),
    "generate: wide": generate("correlated", 100_000, rows=200, ridge=1),
    "explore": lambda: partial(hardreg.explore, robust(600, 40, 5, 1), to="sparse"),
}


def main(word: str) -> None:
    hardreg.solve(robust(9, 2, 2)), hardreg.solve(sparse(9, 5, 2))  # compile
    print(f"| timeout {TIMEOUT} s | seconds | outcome |\n|---|---|---|")
    for name in (name for name in CASES if word in name):
        call, start = CASES[name](), time.monotonic()
        try:
            outcome = call(timeout=TIMEOUT)
        except hardreg.Error as error:
            outcome = str(error)
        seconds = time.monotonic() - start
        shown = getattr(outcome, "notes", None) or repr(outcome)
        print(f"| {name} | {seconds:.1f} | {str(shown)[:100]} |", flush=True)


if __name__ == "__main__":
    main("projector" if QUICK else "".join(sys.argv[1:]))
