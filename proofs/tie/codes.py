"""Small codes, with gaps, free columns and fractions, and moduli from 2 to the largest."""

import random
from fractions import Fraction
from math import prod

from flint import nmod_mat

from proofs.tie.honest import claims

CODES = 16
_PRIMES = (2, 7, 11, 1031, 2**31 - 1)


def documents():
    draw = random.Random(0)
    for number in range(CODES):
        p = _PRIMES[number % len(_PRIMES)]
        size = min(p, draw.randint(3, 7))
        points, scales = draw.sample(range(p), size), [draw.randrange(1, p) for _ in range(size)]
        instance, columns, W = (_robust if number % 2 else _sparse)(draw, p, points, scales)
        *A, b = (_lifted(draw, p, column) for column in columns)
        instance |= {"A": [[column[i] for column in A] for i in range(len(b))], "b": b}
        code = {"kind": "code", "modulus": p, "points": points, "scales": scales, "weights": W}
        yield from claims(draw, instance, code)


def _sparse(draw, p, points, scales):
    """The columns of M are those of V and some random rows, mixed by the inverse of W's square."""
    r = draw.randint(1, len(points))
    V = [[v * a**i for v, a in zip(scales, points, strict=True)] for i in range(r)]
    rows = V + [[draw.randrange(p) for _ in points] for _ in range(draw.randint(0, 2))]
    W = _invertible(draw, p, len(rows))
    free = draw.sample(range(len(points) - 1), draw.randint(0, r - 1))
    instance = {"problem": "sparse", "k": r - 1 - len(free), "free": free}
    return instance, _lists((W.inv() * nmod_mat(rows, p)).transpose()), _lists(W)[:r]


def _robust(draw, p, points, scales):
    """The columns of M lie in the dual code, which is again of Vandermonde's form."""
    n = len(points)
    size = draw.randint(1, n)
    rows = []
    for a, v in zip(points, scales, strict=True):
        dual = pow(v * prod(a - other for other in points if other != a), -1, p)
        rows.append([dual * a**j for j in range(size)])
    M = nmod_mat(rows, p) * _invertible(draw, p, size)
    W = [row + [0] * (n - size) for row in _lists(nmod_mat(_lists(M)[:size], p).inv())]
    return {"problem": "robust", "k": n - size}, _lists(M.transpose()), W


def _lifted(draw, p, column):
    """Numbers that have these residues once their least common denominator is cleared."""
    numerators = [value + p * draw.randint(-1, 1) for value in column]
    denominator = draw.choice([1, 3, 15])
    while numerators[0] % 15 != 1:
        numerators[0] += p
    return [str(Fraction(numerator, denominator)) for numerator in numerators]


def _invertible(draw, p, size):
    while True:
        square = nmod_mat([[draw.randrange(p) for _ in range(size)] for _ in range(size)], p)
        if square.det():
            return square


def _lists(matrix):
    return [list(map(int, row)) for row in matrix.tolist()]
