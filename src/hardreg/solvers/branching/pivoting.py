"""The compiled search over sets of columns, for sparse regression and sparse PCA.

It works on a symmetric matrix whose row and column 0 are a border. Using an item is a pivot on it,
and the corner is then the loss. It looks for at most k items that take the corner below a cutoff,
or that meet a pivot which is not positive.

A node ranks its items. Its child at a place uses that item and may use only earlier ones, so each
set belongs to one child, and the early places are those that a bound rules out.

Rounding cannot tell a pivot of 0 from a tiny one, so exact dependence has to be declared, as
circuits. Each item carries its circuit's label, and how many others in that circuit are not yet
used. When none is left, the item is known to add nothing.
"""

from collections.abc import Sequence

import numpy as np

from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching.heap import UNBOUNDED, replace_least
from hardreg.solvers.branching.search import OPERATIONS_IN_A_SLICE, Branch, Slice, View

_CELLS_ON_THE_STACK = 10_000_000
_LABEL, _OTHERS = 0, 1


def explore(
    branch: Branch[View],
    matrix: Floats,
    circuits: Sequence[Integers],
    k: int,
    cutoff: float,
    least_pivot: float,
) -> Slice[View]:
    """Search the branch, whose places count the rows of `matrix` after the border."""
    view, used, undecided, bound = branch
    size, spare = len(undecided), k - len(used)
    rows = np.concatenate([[0], undecided + 1, used[::-1] + 1])
    root, in_place = matrix[np.ix_(rows, rows)], np.arange(len(rows))
    ties = np.array([np.arange(len(matrix)), np.full(len(matrix), len(matrix))])
    for circuit in circuits:
        ties[_LABEL, circuit], ties[_OTHERS, circuit] = circuit[0], len(circuit) - 1
    ties = ties[:, rows].copy()
    for place in range(len(rows) - 1, size, -1):
        if root[place, place] <= least_pivot:
            return Slice([], branch, 0)
        _pivot(root, ties, in_place, place, root, ties, np.empty(len(rows)))

    levels = min(spare, size, 1 + _CELLS_ON_THE_STACK // (size + 1) ** 2)
    stack = np.empty((levels + 1, size + 1, size + 1))  # the last level is scratch
    stack[0] = root[: size + 1, : size + 1]
    tied = np.repeat(ties[None, :, : size + 1], levels, axis=0)
    orders, bounds = np.zeros((levels, size + 1), np.int64), np.zeros((levels, size + 1))
    places = np.full(levels, size + 1)
    depth, doubtful, operations = _descend(
        stack, tied, orders, bounds, places, spare, cutoff, least_pivot, np.empty((5, size + 1))
    )

    left, names = [], rows - 1
    for order, limits, place in zip(orders[:depth], bounds, places, strict=False):
        names = names[order[: place + 1]]
        if (least := limits[1:place].min(initial=cutoff)) < cutoff:
            left.append(Branch(view, used, names[1:place], max(bound, least)))
        used, bound = np.append(used, names[place]), max(bound, limits[place])
    if not depth:
        return Slice([], None, operations)
    last = Branch(view, used, names[1:-1], bound)
    return Slice(left, last, operations) if doubtful else Slice([*left, last], None, operations)


@compiled
def _descend(
    stack: Floats,
    ties: Integers,
    orders: Integers,
    bounds: Floats,
    places: Integers,
    k: int,
    cutoff: float,
    least_pivot: float,
    scratch: Floats,
) -> tuple[int, bool, int]:
    """Search until a child is doubtful or the slice is over, and leave `places` leading to it.

    Return that child's depth (0 if none is left), whether it is doubtful, and the work done.
    """
    level, operations, is_new = 0, 0, True
    while level >= 0:
        node, order, bound, place = stack[level], orders[level], bounds[level], places[level]
        if is_new:
            operations += _rank(
                node, ties[level], place, k - level, cutoff, order, bound, stack[-1], scratch
            )
        place -= 1
        while place and bound[place] >= cutoff:
            place -= 1
        places[level], is_new = place, place > 0
        if not is_new:
            level -= 1
            continue
        item = order[place]
        length = node[item, item]
        worn_out = length <= least_pivot or node[0, 0] - node[0, item] ** 2 / length <= least_pivot
        level += 1
        if worn_out or level == k or place == 1:
            return level, True, operations
        if operations > OPERATIONS_IN_A_SLICE or level == len(places):
            return level, False, operations
        _pivot(node, ties[level - 1], order, place, stack[level], ties[level], scratch[0])
        places[level] = place
        operations += 4 * place * place + 500
    return 0, False, operations


@compiled
def _pivot(
    node: Floats,
    ties: Integers,
    order: Integers,
    place: int,
    child: Floats,
    child_ties: Integers,
    column: Floats,
) -> None:
    """The Schur complement of the item at `place`, on the items before it and in their order."""
    item = order[place]
    scale = 1 / np.sqrt(node[item, item])
    for i in range(place):
        column[i] = node[item, order[i]] * scale
    for i in range(place):
        row, factor = np.uint64(order[i]), column[i]  # unsigned indices compile to plainer loops
        for j in range(place):
            child[i, j] = node[row, np.uint64(order[j])] - factor * column[j]
    for i in range(place):
        label = ties[_LABEL, order[i]]
        others = ties[_OTHERS, order[i]] - (label == ties[_LABEL, item])
        child_ties[_LABEL, i], child_ties[_OTHERS, i] = label, others
        if not others:  # an item orthogonal to everything is as useless, and safe to pivot on
            for j in range(place):
                child[i, j] = child[j, i] = 1.0 if i == j else 0.0


@compiled
def _rank(
    node: Floats,
    ties: Integers,
    size: int,
    k: int,
    cutoff: float,
    order: Integers,
    bounds: Floats,
    factor: Floats,
    scratch: Floats,
) -> int:
    """Order the items of a node, and bound the loss of each child. Return the work done."""
    for place in range(size):
        order[place] = place
    if k == 2:
        _bound_pairs(node, size, cutoff, bounds, scratch)
        return size * size
    gains = scratch[0]
    _bound_gains(node, size, k, gains, scratch[1], scratch[2])
    children = _rank_by_gain(node[0, 0], size, k, cutoff, gains, order, bounds)
    if k == 1 or 8 * children <= size:  # so few children cost less than a better bound would
        return 2 * size * size
    return 2 * size * size + _rank_by_growth(
        node, ties, size, cutoff, order, bounds, factor, scratch
    )


@compiled
def _bound_pairs(node: Floats, size: int, cutoff: float, bounds: Floats, scratch: Floats) -> None:
    """Rule out each item that stays above the cutoff with any earlier one, in closed form."""
    lengths = scratch[0]
    for j in range(size):
        lengths[j] = node[j, j]
    for i in range(1, size):
        bounds[i] = 0.0
        if lengths[i] > 0:
            inverse = 1 / lengths[i]
            along = node[0, i] * inverse
            slack, hits = node[0, 0] - node[0, i] * along - cutoff, 0
            for j in range(i - 1):
                entry = node[i, j + 1]
                border = node[0, j + 1] - along * entry
                hits += border * border >= slack * (lengths[j + 1] - entry * entry * inverse)
            if slack > 0 and not hits:
                bounds[i] = cutoff


@compiled
def _bound_gains(
    node: Floats, size: int, k: int, gains: Floats, scales: Floats, heap: Floats
) -> None:
    """A gain for each item, such that k items lower the loss by at most the sum of theirs.

    By Gershgorin's theorem, the Gram matrix of any k items stays above its own diagonal, once each
    entry of that is cut by the item's k - 1 largest correlations. For k = 1 nothing is cut.
    """
    for i in range(1, size):
        scales[i] = 1 / np.sqrt(max(node[i, i], 1e-100))
    others = min(k, size - 1) - 1
    for i in range(1, size):
        cut = 0.0
        for j in range(others):
            heap[j] = 0.0
        for j in range(1, size if others else 0):
            correlation = abs(node[i, j]) * scales[i] * scales[j]
            if correlation > heap[0] and j != i:
                cut += replace_least(heap, others, correlation)
                if cut >= 1:
                    break
        length = node[i, i] * max(0.0, 1 - cut)
        gains[i] = min(node[0, i] ** 2 / length, UNBOUNDED) if length > 0 else UNBOUNDED


@compiled
def _rank_by_gain(
    loss: float, size: int, k: int, cutoff: float, gains: Floats, order: Integers, bounds: Floats
) -> int:
    """Order the items by rising gain. Return how many children survive."""
    for item in range(1, size):
        place = item
        while place > 1 and gains[order[place - 1]] > gains[item]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = item
    children = 0
    for place in range(1, size):
        bounds[place] = loss
        for taken in range(max(1, place - k + 1), place + 1):
            bounds[place] -= gains[order[taken]]
        children += bounds[place] < cutoff
    return children


@compiled
def _rank_by_growth(
    node: Floats,
    ties: Integers,
    size: int,
    cutoff: float,
    order: Integers,
    bounds: Floats,
    factor: Floats,
    scratch: Floats,
) -> int:
    """Use every item, the least useful first: the loss at each place bounds that child.

    This is a pivoted Cholesky factorisation. Its order replaces the given one, unless it leaves
    more children. Return the work done.
    """
    lengths, borders, losses, places = scratch[0], scratch[1], scratch[2], scratch[3]
    others = scratch[4]
    for item in range(size):
        others[item] = ties[_OTHERS, item]
        lengths[item], borders[item], losses[item] = node[item, item], node[0, item], 0.0
    lengths[0] = 0.0
    loss, steps, ruled_out = node[0, 0], 0, 0
    while steps * steps * size < 4 * OPERATIONS_IN_A_SLICE:
        item, least = 0, np.inf
        for other in range(size):
            # Where the border is 0, as it is for PCA, the longest item goes first.
            weight = borders[other] ** 2 + 1e-100
            if weight < least * lengths[other]:
                item, least = other, weight / lengths[other]
        if not item or least >= loss:
            break
        column = factor[steps]
        for j in range(size):
            column[j] = node[item, j] if others[item] else 0.0
        for earlier in range(steps if others[item] else 0):
            share = factor[earlier, item]
            for j in range(size):
                column[j] -= share * factor[earlier, j]
        scale = 1 / np.sqrt(lengths[item])
        along = borders[item] * scale
        for j in range(size):
            column[j] *= scale
            lengths[j] -= column[j] * column[j]
            borders[j] -= column[j] * along
        for j in range(size):
            if ties[_LABEL, j] == ties[_LABEL, item] and j != item and not losses[j]:
                others[j] -= 1
                if not others[j]:  # it goes next, with a column of zeros
                    lengths[j], borders[j] = 1e50, 0.0
        loss -= least
        steps += 1
        lengths[item], losses[item], places[steps] = 0.0, loss, item
        ruled_out += loss >= cutoff
    if ruled_out < size - 1 and bounds[ruled_out + 1] >= cutoff:
        return steps * steps * size // 2
    # Items that it did not reach keep their order, behind the others.
    end = size
    for place in range(size - 1, 0, -1):
        if not losses[order[place]]:
            end -= 1
            order[end], bounds[end] = order[place], 0.0
    for place in range(1, end):
        order[place] = int(places[place])
        bounds[place] = losses[order[place]]
    return steps * steps * size // 2
