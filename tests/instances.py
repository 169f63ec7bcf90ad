"""Instances that several tests and benchmarks share."""

import random
from fractions import Fraction
from itertools import combinations, product

from hardreg.problems import (
    CNF,
    Clique,
    ExactCover,
    Max3Lin,
    RobustRegression,
    SparseRegression,
)


def langford(n):
    """Solvable exactly when n is 0 or 3 mod 4."""
    slots = [f"s{place}" for place in range(2 * n)]
    sets = [
        [number, slots[place], slots[place + number + 1]]
        for number in range(1, n + 1)
        for place in range(2 * n - number - 1)
    ]
    return ExactCover([*range(1, n + 1), *slots], sets)


def mutilated_board(side):
    cells = [
        cell for cell in product(range(side), repeat=2) if cell not in {(0, 0), (side - 1,) * 2}
    ]
    dominoes = [(a, b) for a, b in combinations(cells, 2) if b[0] - a[0] + abs(b[1] - a[1]) == 1]
    return ExactCover(cells, dominoes)


def pigeonhole(holes):
    def sits(pigeon, hole):
        return pigeon * holes + hole + 1

    pigeons = range(holes + 1)
    somewhere = [[sits(p, h) for h in range(holes)] for p in pigeons]
    alone = [[-sits(p, h), -sits(q, h)] for h in range(holes) for p, q in combinations(pigeons, 2)]
    return CNF(somewhere + alone)


def random_problem(kind, seed):
    """A tiny instance, about as often YES as not, with ties, zeros and repeats."""
    draw = random.Random(f"{kind}/{seed}")
    if kind == "cover":
        m = draw.randint(0, 5)
        sets = [
            draw.sample(range(m), draw.randint(0, min(m, 3))) for _ in range(draw.randint(0, 6))
        ]
        return ExactCover(range(m), sets)
    if kind == "cnf":
        literals = [-3, -2, -1, 1, 2, 3]
        return CNF([draw.choices(literals, k=draw.randint(1, 2)) for _ in range(6)], 3)
    if kind == "clique":
        weights = [-2, 0, 1, Fraction(3, 2), 4]
        pairs = [pair for pair in combinations(range(4), 2) if draw.random() < 0.8]
        edges = [(u, v, draw.choice(weights)) for u, v in pairs]
        return Clique(range(4), edges, draw.randint(1, 3), draw.choice([None, -3, -1, 0, 2]))
    k = draw.randint(0, 2)
    relaxed_k = k + draw.choice([0, 0, 1])
    if kind == "max3lin":
        equations = [(*draw.choices(range(3), k=3), draw.randint(-2, 2)) for _ in range(6)]
        return Max3Lin(3, equations, k, relaxed_k)
    n, d = (draw.randint(2, 6), draw.randint(1, 2)) if kind == "robust" else (4, draw.randint(1, 5))
    values = draw.choice([[0, 0, 1], [-1, 0, 1, 2], [Fraction(1, 3), 1, -5, 1000]])
    A = [draw.choices(values, k=d) for _ in range(n)]
    b, threshold = draw.choices(values, k=n), draw.choice([0, 0, Fraction(1, 2), 2])
    if kind == "robust":
        return RobustRegression(A, b, k, threshold, relaxed_k=relaxed_k)
    return SparseRegression(A, b, k, threshold, relaxed_k=relaxed_k, free=draw.choice([[], [0]]))


KINDS = ["cover", "cnf", "clique", "max3lin", "robust", "sparse"]
