"""Columns that depend on each other exactly, which floats alone could only suspect.

The functions here take a view's Gram matrix, exact and rounded, whose row 0 is the response's.
"""

import numpy as np

from hardreg.solvers.arrays import Exacts, Floats, Integers
from hardreg.solvers.tables.integer_algebra import fit

_LARGEST_CIRCUIT = 40  # a larger one is seldom within reach of a branch, and is slow to confirm


def distinct_directions(exact: Exacts, rounded: Floats) -> Integers:
    """The response's row, and each other that is neither zero nor a multiple of an earlier one."""
    lengths = rounded.diagonal()
    wanted = lengths > 0
    suspects = np.triu(rounded**2 > (1 - 1e-12) * np.outer(lengths, lengths), 1)
    for i in 1 + np.flatnonzero(suspects[1:].any(axis=1)):
        for j in np.flatnonzero(suspects[i] & wanted):
            wanted[j] = exact[i, j] ** 2 != exact[i, i] * exact[j, j]
    return np.flatnonzero(wanted)


def disjoint_circuits(exact: Exacts, rounded: Floats, margin: float) -> list[Integers]:
    """Some disjoint sets of rows, in each of which any one is a combination of the rest.

    The indicators of a factor's levels are such a set, once an intercept is fitted.
    """
    gram = rounded[1:, 1:] + margin * np.eye(len(rounded) - 1)
    spanned = np.linalg.cholesky(gram).diagonal() ** 2 < 1_000 * margin
    basis, suspects = np.flatnonzero(~spanned), np.flatnonzero(spanned)
    needs = abs(np.linalg.solve(gram[np.ix_(basis, basis)], gram[np.ix_(basis, suspects)])) > 1e-5
    circuits, taken = [], np.zeros(len(basis), bool)
    for suspect, needed in sorted(zip(suspects, needs.T, strict=True), key=lambda s: s[1].sum()):
        if needed.sum() < _LARGEST_CIRCUIT and not (needed & taken).any():
            taken |= needed
            others = basis[needed] + 1
            coefficients, left, _ = fit(exact, others.tolist(), [int(suspect) + 1])
            if not left[0, 0]:
                circuits.append(np.append(others[coefficients[:, 0] != 0], suspect + 1))
    return circuits
