"""The compiled loops of `projection`: a random walk over bases, as in the simplex method.

Column j of a tableau holds the coordinates of column j of [A b] in a basis whose first member is b.
Rows p and q are therefore the plane that is left when the rest of the basis is projected out.
"""

import numpy as np
from numpy.typing import NDArray

from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Floats, Integers

Flags = NDArray[np.bool_]

_LEAST_PIVOT = 0.01  # as a share of the largest entry in its column
_RIVALS = 16  # 0/1 columns crowd into few directions, and comparing them all would be quadratic


@compiled
def walk(
    tableau: Floats, basis: Integers, draws: Floats, k: int, tolerance: float, used: Flags
) -> int:
    """Take a step for each row of four uniform draws, and return how many were taken.

    It stops early when at most k columns fit b, and marks them in `used`.
    """
    rank, d = tableau.shape[0], tableau.shape[1] - 1
    # Buckets are far wider than the tolerance, so rounding seldom parts a parallel pair.
    buckets = 4 * d
    latest, earlier = np.empty(buckets, np.int32), np.empty(d, np.int32)
    angles = np.empty(d)
    for step in range(len(draws)):
        entering = int(draws[step, 0] * d)
        if fits(tableau, basis, entering, entering, 0.0, k, tolerance, used):
            return step + 1
        if rank == 1:
            continue
        p = 1 + int(draws[step, 1] * (rank - 1))
        q = 1 + (p + int(draws[step, 2] * (rank - 2))) % (rank - 1)
        across, up = tableau[p], tableau[q]
        for j in range(d):
            # In [-1, 1], and the same for parallel vectors.
            signed = across[j] if up[j] > 0 else -across[j]
            angles[j] = signed / (abs(across[j]) + abs(up[j]) + tolerance * tolerance)
        for bucket in range(buckets):
            latest[bucket] = -1
        for j in range(d):
            if abs(across[j]) <= tolerance or abs(up[j]) <= tolerance:
                if fits(tableau, basis, j, j, 0.0, k, tolerance, used):
                    return step + 1
                continue
            bucket = int((angles[j] + 1) * (buckets / 2 - 0.309))  # no simple fraction is an edge
            rival = earlier[j] = latest[bucket]
            latest[bucket] = j
            for _ in range(_RIVALS):
                if rival < 0:
                    break
                if abs(angles[rival] - angles[j]) <= 100 * tolerance:
                    side = across if abs(across[rival]) > abs(up[rival]) else up
                    if fits(tableau, basis, j, rival, side[j] / side[rival], k, tolerance, used):
                        return step + 1
                rival = earlier[rival]
        swap(tableau, basis, entering, draws[step, 3], tolerance)
    return len(draws)


@compiled
def fits(
    tableau: Floats,
    basis: Integers,
    j: int,
    other: int,
    factor: float,
    k: int,
    tolerance: float,
    used: Flags,
) -> bool:
    """Whether column j - factor * column other ties b to at most k columns. If so, mark them."""
    zero = tolerance * (1 + abs(factor))
    if abs(tableau[0, j] - factor * tableau[0, other]) <= zero:
        return False
    count = 1 if j == other else 2
    for i in range(1, len(basis)):
        count += abs(tableau[i, j] - factor * tableau[i, other]) > zero
    if count > k:
        return False
    for i in range(1, len(basis)):
        used[basis[i]] = abs(tableau[i, j] - factor * tableau[i, other]) > zero
    used[j] = used[other] = True
    return True


@compiled
def swap(tableau: Floats, basis: Integers, entering: int, draw: float, tolerance: float) -> None:
    """Bring a column into the basis, in place of a random one that is safe to pivot on."""
    rank, width = tableau.shape
    least = 1000 * tolerance
    for i in range(rank):
        least = max(least, _LEAST_PIVOT * abs(tableau[i, entering]))
    safe = 0
    for i in range(1, rank):
        safe += abs(tableau[i, entering]) >= least
    if safe == 0:
        return
    leaving, to_pass = 0, int(draw * safe)
    while to_pass >= 0:
        leaving += 1
        to_pass -= abs(tableau[leaving, entering]) >= least
    pivot_row, scale = np.empty(width), 1 / tableau[leaving, entering]
    for j in range(width):
        pivot_row[j] = tableau[leaving, j] * scale
    for i in range(rank):
        row = tableau[i]
        factor = row[entering] - (i == leaving)
        for j in range(width):
            row[j] -= factor * pivot_row[j]
    basis[leaving] = entering
