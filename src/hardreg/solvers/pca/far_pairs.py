"""An approximate bichromatic farthest pair, by splitting boxes."""

import numpy as np
from numpy.typing import NDArray

from hardreg.solvers.arrays import Floats
from hardreg.solvers.budget import Budget

_PAIRS_AT_ONCE = 100_000


def far_pair(
    P: Floats, Q: Floats, slack: float, to_beat: float, budget: Budget
) -> tuple[float, int, int] | None:
    """A squared distance above `to_beat`, with its row of P and its row of Q, or None.

    No pair's squared distance exceeds `slack` times the greater of that and `to_beat`. A point is
    dropped once the box and the ball around the other side show that it cannot. What is left is
    halved along its widest axis, so in a fixed dimension the boxes soon settle the matter.
    """
    best = None
    pending = [(np.arange(len(P)), np.arange(len(Q)))]
    while pending:
        left, right = pending.pop()
        budget.spend((len(left) + len(right)) / 10)
        left = left[_may_exceed(P[left], Q[right], slack * to_beat)]
        right = right[_may_exceed(Q[right], P[left], slack * to_beat)]
        if not len(right):
            continue
        # Of many pairs, try a sample: a good pair that is found early prunes the most.
        few = len(left) * len(right) <= _PAIRS_AT_ONCE
        rows, others = (side if few else side[:: 1 + len(side) // 64] for side in (left, right))
        p, q = P[rows], Q[others]
        squares = _squares(p)[:, None] + _squares(q) - 2 * p @ q.T
        i, j = np.unravel_index(squares.argmax(), squares.shape)
        if squares[i, j] > to_beat:
            to_beat = float(squares[i, j])
            best = to_beat, int(rows[i]), int(others[j])
        if few:
            continue
        if len(left) >= len(right):
            pending += [(half, right) for half in np.array_split(left[_by_widest(P[left])], 2)]
        else:
            pending += [(left, half) for half in np.array_split(right[_by_widest(Q[right])], 2)]
    return best


def _may_exceed(points: Floats, others: Floats, squared_distance: float) -> NDArray[np.bool_]:
    """For each point, False if it is surely no farther than this from all of the others."""
    if not len(others):
        return np.zeros(len(points), np.bool_)
    low, high = others.min(axis=0), others.max(axis=0)
    centre = (low + high) / 2
    offsets = np.abs(points - centre)
    to_box = _squares(offsets + (high - centre))
    to_ball = (np.sqrt(_squares(offsets)) + np.sqrt(_squares(others - centre).max())) ** 2
    return np.asarray(np.minimum(to_box, to_ball) > squared_distance)


def _by_widest(points: Floats) -> NDArray[np.intp]:
    """An order of the points whose first half is the lower half along the widest axis."""
    return np.argpartition(points[:, np.ptp(points, axis=0).argmax()], len(points) // 2)


def _squares(points: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", points, points))
