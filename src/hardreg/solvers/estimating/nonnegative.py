"""Non-negative least squares, by the active-set method of Lawson and Hanson.

SciPy has it too, but as one call that holds the GIL, which no time limit can stop.
"""

import numpy as np
from scipy.linalg import qr_delete, qr_insert, solve_triangular

from hardreg.solvers.arrays import Floats
from hardreg.solvers.budget import Budget, GaveUp

_LEVEL = 1e-16  # a slope below this is rounding
_DEPENDENT = 1e-14
_ROUNDS_PER_COLUMN = 30


def nonnegative_fit(E: Floats, f: Floats, budget: Budget) -> Floats:
    """The u >= 0 that minimises |Eu - f|, where f and the columns of E have length about 1."""
    u, barred = np.zeros(E.shape[1]), np.zeros(E.shape[1], np.bool_)
    active: list[int] = []
    Q, R = np.zeros((len(f), 0)), np.zeros((0, 0))  # the QR factors of the active columns
    for _ in range(_ROUNDS_PER_COLUMN * len(u)):
        budget.spend(50 + E.size / 1000)
        slopes = np.where(barred | (u > 0), 0, E.T @ (f - Q @ (Q.T @ f)))
        j = int(slopes.argmax())
        if slopes[j] <= _LEVEL:
            return u
        outside = E[:, j] - Q @ (Q.T @ E[:, j])
        if np.linalg.norm(outside) <= _DEPENDENT or len(active) == len(f):
            barred[j] = True
            continue
        wider = qr_insert(Q, R, E[:, j], len(active), "col")
        goal = solve_triangular(wider[1], wider[0].T @ f)
        if goal[-1] <= 0:  # rounding made the column look useful
            barred[j] = True
            continue
        (Q, R), barred[:] = wider, False
        active.append(j)
        while (goal <= 0).any():
            # Move towards the unconstrained fit until an entry reaches 0, and drop that column.
            now, falling = u[active], np.flatnonzero(goal <= 0)
            shares = now[falling] / np.maximum(now[falling] - goal[falling], np.finfo(float).tiny)
            leaving = int(falling[shares.argmin()])
            u[active] = np.maximum(0, now + shares.min() * (goal - now))
            u[active.pop(leaving)] = 0
            Q, R = qr_delete(Q, R, leaving, which="col")
            Q, R = Q[:, : len(active)], R[: len(active)]
            goal = solve_triangular(R, Q.T @ f)
        u[active] = goal
    raise GaveUp("the active-set method did not settle")
