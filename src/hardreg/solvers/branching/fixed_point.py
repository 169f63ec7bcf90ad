"""Cholesky elimination and leading eigenvectors, in more digits than a double has.

An integer stands for itself over 2^bits. Elimination is then exact for a matrix whose entries
differ by a few units in that last place, whatever their own sizes.
"""

from fractions import Fraction
from math import isqrt
from typing import Any

import numpy as np

from hardreg.runtime.deadline import paced

Fixed = Any  # an array of Python's integers


def cholesky(M: Fixed, bits: int) -> Fixed | None:
    """L, where LL' is the square at the top of M. None if that is not positive definite.

    Any further rows are borders, and become rows of L too.
    """
    L = np.zeros(M.shape, object)
    for j in paced(range(M.shape[1]), 1):
        column = (M[j:, j] << bits) - L[j:, :j] @ L[j, :j]
        if column[0] <= 0:
            return None
        L[j:, j] = column // isqrt(column[0])
    return L


def shifted(A: Fixed, level: int) -> Fixed:
    """level I - A, with as many rows as A has."""
    M = -A
    M[np.diag_indices(A.shape[1])] += level
    return M


def is_below(A: Fixed, level: int, bits: int) -> bool:
    """Whether all eigenvalues of A are."""
    return cholesky(shifted(A, level), bits) is not None


def bisected(A: Fixed, low: int, high: int, width: int, bits: int) -> tuple[int, int]:
    """Narrow an interval that holds the largest eigenvalue."""
    while high - low > width:
        middle = (low + high) // 2
        low, high = (low, middle) if is_below(A, middle, bits) else (middle, high)
    return low, high


def leading_vector(A: Fixed, level: int, bits: int) -> list[Fraction]:
    """From a level just above its eigenvalue, where it outweighs all else in (level I - A)^-1."""
    identity = np.identity(len(A), object) << bits
    factor = cholesky(np.vstack([shifted(A, level), identity]), bits)
    assert factor is not None
    root = factor[len(A) :]  # of the inverse
    x = root @ root[(root * root).sum(axis=1).argmax()]
    length = isqrt(x @ x)
    return [Fraction(round(Fraction(value << bits, length)), 1 << bits) for value in x]
