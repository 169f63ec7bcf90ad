"""The compiled search over sets of rows, for robust regression.

Each row is a vector, with the response last, and the Gram matrix of all rows is the identity. A
node has rows that it keeps, rows that it ignores, and undecided ones. It is bounded from two sides:

- Keeping a row never lowers the loss. A row whose rise alone passes the cutoff must be ignored,
  and only so many can be. This is strong when many rows are ignored.
- Ignoring k rows lowers the loss of all the rows that are left by at most the sum of
  e^2 / (1 - k h) over them, where e is a row's residual and h its leverage. This is strong when
  few are ignored, and decides most rows of a long table at once.
"""

import numpy as np

from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching.heap import UNBOUNDED, replace_least
from hardreg.solvers.branching.search import OPERATIONS_IN_A_SLICE, Branch, Slice, View

_CELLS_ON_THE_STACK = 1_000_000
_KEPT, _NOT_IGNORED = 0, 1


def explore(
    branch: Branch[View],
    vectors: Floats,
    k: int,
    height: int,
    cutoff: float,
    least_pivot: float,
    margin: float,
) -> Slice[View]:
    """Search the branch, whose places count the columns of `vectors`, out of `height` rows."""
    view, used, undecided, bound = branch
    width, size, spare = len(vectors), len(undecided), k - len(used)
    levels = 2 + min(spare, _CELLS_ON_THE_STACK // width**2)
    # The rows' names ride along under them, so that one exchange moves both.
    rows = np.empty((width + 1, size))
    vectors.take(undecided, axis=1, out=rows[:-1], mode="clip")  # or it would go through a buffer
    rows[-1] = undecided
    grams = np.empty((levels, 2, width, width))
    grams[0, _NOT_IGNORED] = (1 - margin) * np.eye(width) - _outer_sum(vectors[:, used])
    grams[0, _KEPT] = grams[0, _NOT_IGNORED] - _outer_sum(rows[:-1])
    sizes, bounds = np.full(levels, size), np.full(levels, bound)
    scratch, factor = np.empty((width + 3, size + 1)), np.empty((width, width))
    depth, doubtful, operations = _descend(
        rows, grams, sizes, bounds, spare, height - len(used), cutoff, least_pivot, scratch, factor
    )
    if depth < 0:
        return Slice([], None, operations)
    # A level ignored the row just behind its undecided ones, and has yet to try keeping it.
    names = rows[-1].astype(np.int64)
    path = np.append(used, names[sizes[:depth]])
    left = [
        Branch(view, path[: len(used) + level], names[: sizes[level]], bounds[level])
        for level in range(depth + 1)
        if bounds[level] < cutoff
    ]
    doubt = left.pop() if doubtful else None
    return Slice(left, doubt, operations)


def _outer_sum(vectors: Floats) -> Floats:
    # Not BLAS, whose threads would compete with ours.
    return np.asarray(np.einsum("ik,jk", vectors, vectors))


@compiled
def _descend(
    rows: Floats,
    grams: Floats,
    sizes: Integers,
    bounds: Floats,
    k: int,
    height: int,
    cutoff: float,
    least_pivot: float,
    scratch: Floats,
    factor: Floats,
) -> tuple[int, bool, int]:
    """Search until a node is doubtful or the slice is over. A level is one more ignored row.

    Return that node's level (-1 if none is left), whether it is doubtful, and the work done.
    """
    width = len(factor)
    changes, heap = scratch[width + 1], scratch[width + 2]
    level, operations = 0, 0
    # On a long table, setting a slice up costs as much as several nodes.
    most = min(max(OPERATIONS_IN_A_SLICE, 20 * sizes[0] * width**2), 20 * OPERATIONS_IN_A_SLICE)
    while level >= 0:
        size, spare, kept = sizes[level], k - level, grams[level, _KEPT]
        if bounds[level] >= cutoff or size < spare:
            level -= 1
            continue
        if operations > most or level + 1 == len(sizes):
            return level, False, operations
        operations += (size + 40) * (width + 2) ** 2

        place, if_kept = -1, 0.0
        if spare:
            # From below: the rows that are kept.
            loss = _factorise(kept, 0.0, factor)
            if loss > -np.inf:
                _rises(factor, rows, size, scratch, changes)
                forced = 0
                for i in range(size):
                    forced += loss + changes[i] >= cutoff
                if forced > spare or loss >= cutoff:
                    level -= 1
                    continue
                place = _largest(changes, size)
                bounds[level], if_kept = max(bounds[level], loss), loss + changes[place]

        # From above: the rows that are not ignored.
        loss = _factorise(grams[level, _NOT_IGNORED], least_pivot, factor)
        if not spare and loss >= cutoff:
            level -= 1
            continue
        if not spare or loss <= least_pivot:
            return level, True, operations
        if 2 * spare * (width - 1) < height - level:  # on average, k h is then below 1/2
            _gains(factor, rows, size, spare, scratch, changes)
            for i in range(spare):
                heap[i] = 0.0
            for i in range(size):
                if changes[i] > heap[0]:
                    loss -= replace_least(heap, spare, changes[i])
            bounds[level] = max(bounds[level], loss)
            if loss >= cutoff:
                continue
            # A row is worth ignoring only if it can stand in for the least of the best ones.
            for i in range(size - 1, -1, -1):
                if loss + heap[0] - changes[i] >= cutoff:
                    size -= 1
                    changes[i] = changes[size]
                    _exchange(rows, i, size)
                    _add_row(kept, rows, size, 1.0, kept)
            place, if_kept = _largest(changes, size), 0.0
        if place < 0:
            _novelties(kept, least_pivot, factor, rows, size, scratch, changes)
            place = _largest(changes, size)

        # The next level ignores the row. This one will go on with it kept.
        size -= 1
        _exchange(rows, place, size)
        _add_row(grams[level, _NOT_IGNORED], rows, size, -1.0, grams[level + 1, _NOT_IGNORED])
        _add_row(kept, rows, size, 0.0, grams[level + 1, _KEPT])
        _add_row(kept, rows, size, 1.0, kept)
        sizes[level], sizes[level + 1] = size, size
        bounds[level], bounds[level + 1] = max(bounds[level], if_kept), bounds[level]
        level += 1
    return level, False, operations


@compiled
def _factorise(gram: Floats, least_pivot: float, factor: Floats) -> float:
    """Cholesky, with inverses on the diagonal. Return the loss, or -inf if a pivot is too small."""
    last = len(gram) - 1
    for i in range(last + 1):
        for j in range(i + 1):
            entry: float = gram[i, j]
            for earlier in range(j):
                entry -= factor[i, earlier] * factor[j, earlier]
            if j < i:
                factor[i, j] = entry * factor[j, j]
            elif i == last:
                factor[i, i] = 1.0
                return entry
            elif entry > least_pivot:
                factor[i, i] = 1 / np.sqrt(entry)
            else:
                return -np.inf
    return -np.inf


@compiled
def _project(factor: Floats, rows: Floats, size: int, out: Floats) -> None:
    """Put each row's residual in out[width - 1], and its leverage in out[width]."""
    width = len(factor)
    for i in range(size):
        out[width, i] = 0.0
    for j in range(width):
        for i in range(size):
            out[j, i] = rows[j, i]
        for earlier in range(j):
            share = factor[j, earlier]
            for i in range(size):
                out[j, i] -= share * out[earlier, i]
        if j < width - 1:
            scale = factor[j, j]
            for i in range(size):
                out[j, i] *= scale
                out[width, i] += out[j, i] * out[j, i]


@compiled
def _rises(factor: Floats, rows: Floats, size: int, scratch: Floats, out: Floats) -> None:
    width = len(factor)
    _project(factor, rows, size, scratch)
    for i in range(size):  # np.divide makes no check for 0, so the loop vectorises
        out[i] = np.divide(scratch[width - 1, i] ** 2, 1 + scratch[width, i])


@compiled
def _gains(factor: Floats, rows: Floats, size: int, k: int, scratch: Floats, out: Floats) -> None:
    width = len(factor)
    _project(factor, rows, size, scratch)
    for i in range(size):
        share = 1 - k * scratch[width, i]
        out[i] = np.divide(scratch[width - 1, i] ** 2, share) if share > 0.1 else UNBOUNDED


@compiled
def _novelties(
    kept: Floats,
    ridge: float,
    factor: Floats,
    rows: Floats,
    size: int,
    scratch: Floats,
    out: Floats,
) -> None:
    """How far each row is from the span of the kept ones, while those fix no fit."""
    width = len(factor)
    for i in range(width):
        for j in range(i + 1):
            factor[i, j] = kept[i, j] + (ridge if i == j else 0.0)
    loss = _factorise(factor, 0.0, factor)
    _project(factor, rows, size, scratch)
    for i in range(size):
        out[i] = scratch[width - 1, i] ** 2 + loss * scratch[width, i]


@compiled
def _largest(values: Floats, size: int) -> int:
    place, most = 0, values[0]
    for i in range(size):
        if values[i] > most:
            place, most = i, values[i]
    return place


@compiled
def _exchange(rows: Floats, first: int, second: int) -> None:
    for j in range(len(rows)):
        rows[j, first], rows[j, second] = rows[j, second], rows[j, first]


@compiled
def _add_row(gram: Floats, rows: Floats, place: int, weight: float, out: Floats) -> None:
    """Only the lower triangle is kept up to date."""
    for i in range(len(gram)):
        for j in range(i + 1):
            out[i, j] = gram[i, j] + weight * rows[i, place] * rows[j, place]
