"""Sparse PCA as a farthest pair: PSZ Algorithms 4 and 5.

With A = B'B and x = y + z, x'Ax is the squared distance from By to -Bz. So list the images of all
halves, and find a far pair. The supports must be disjoint, or x has the wrong length or letters.
The paper splits the columns at random, which often cuts the best support unevenly. Here y lies
wholly before z: every support has such a split, and halving the range of columns again and again
covers all those pairs with each half listed only log n times.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, product
from typing import NamedTuple

import numpy as np

from hardreg.problems import BadInput, limits
from hardreg.problems.exact import whole_number
from hardreg.problems.options import real_number
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import figure_above, scaled_whole
from hardreg.solvers.memory import megabytes, require_memory
from hardreg.solvers.pca.far_pairs import far_pair
from hardreg.solvers.result import Component

_ROUNDING = 1e-12
_ROUNDED_DATA = 1e-6  # how negative an eigenvalue may be, as a share of the largest
_COPIES = 8  # of a batch of points, at the height of a search for a far pair
_CELLS_PER_BATCH = 2_000_000
_MOST_POINTS = 10**10


def farthest_pair(
    instance: SparsePCA, budget: Budget, *, epsilon: float = 0.1, memory_mb: float = 200.0
) -> Component:
    """Algorithm 4: a unit x with k non-zeros whose variance is at least 1 - epsilon of the most.

    Guarantee. It always holds, up to rounding; A must be positive semidefinite. The best x leads
    its own submatrix, so a vector at an angle t to it keeps cos^2 t of its variance. Hence the nets
    need no condition number. A third of epsilon goes to the nets of the halves, a third to how
    they share the length, and a third to the far pair. The result is refitted on its support.

    Cost. About (n / sqrt(epsilon))^(k/2) points. The far pair is quick when A has a low rank or a
    few large eigenvalues, and at worst compares all pairs.
    """
    epsilon, memory = real_number("epsilon", epsilon, below=1), megabytes(memory_mb)
    kept = (1 - epsilon) ** (1 / 3)
    sine = math.sqrt(max(1 - kept, _ROUNDING))
    B, sizes = _factor(instance), _half_sizes(instance)
    _require_room(B, sizes[1], 2 * sizes[1] * _cells(sizes[1], sine) ** (sizes[1] - 1), memory)
    first, second = (sphere_net(size, sine) for size in sizes)
    steps = math.ceil(math.pi / 4 / math.asin(sine)) if sizes[0] else 1
    angles = (np.arange(steps) + 0.5) * (math.pi / 2 / steps)
    nets = [(math.cos(angle) * first, math.sin(angle) * second) for angle in angles]
    support, _ = _best_pair(B, nets, 1 / kept, memory, budget)
    found = Component.refit(instance, support, _share_of_best(epsilon, "sparse direction"))
    # B leaves out the eigenvalues that pass for rounding, and the trace bounds the largest.
    trace = sum(instance.A.row(j).get(j, 0) for j in range(instance.A.width))
    reached = (found.variance or 0) + 2 * Fraction(_ROUNDED_DATA) * trace
    return replace(found, upper_bound=figure_above(reached / (1 - Fraction(epsilon))))


def diameter(
    instance: SparsePCA,
    budget: Budget,
    *,
    epsilon: float = 0.1,
    L: int = 1,
    memory_mb: float = 200.0,
) -> Component:
    """Algorithm 5: an x with k non-zeros from -L..L whose x'Ax is at least 1 - epsilon of the most.

    Guarantee. It always holds, up to rounding; A must be positive semidefinite. The paper's x has
    letters up to 2L. This one stays within the alphabet, so it is neither refitted nor scaled to
    length 1, and x'Ax is `variance` times x'x.

    Cost. About (2n)^(k/2) points, whatever L is: x'Ax is convex in each entry, so some best x has
    k entries that are all -L or L.
    """
    epsilon, memory = real_number("epsilon", epsilon, below=1), megabytes(memory_mb)
    L = whole_number("L", L, least=1)
    B, sizes = _factor(instance), _half_sizes(instance)
    _require_room(B, sizes[1], 2 ** sizes[1], memory)
    first, second = (np.array(list(product((1.0, -1.0), repeat=size))) for size in sizes)
    support, signs = _best_pair(B, [(first, second)], 1 / (1 - epsilon), memory, budget)
    letters = {j: L * int(sign) for j, sign in zip(support, signs, strict=True)}
    return Component.of(instance, letters, _share_of_best(epsilon, f"sparse vector over -{L}..{L}"))


def sphere_net(dimension: int, sine: float) -> Floats:
    """Unit vectors such that each direction is at an acute angle of at most this sine from one.

    They point at the centres of a grid on the faces of a cube.
    """
    if dimension == 0:
        return np.zeros((1, 0))
    cells = _cells(dimension, sine)
    face = np.array(list(product((2 * np.arange(cells) + 1) / cells - 1, repeat=dimension - 1)))
    net = np.vstack([np.insert(face, at, side, 1) for at in range(dimension) for side in (1, -1)])
    return np.asarray(net / np.linalg.norm(net, axis=1, keepdims=True))


def _cells(dimension: int, sine: float) -> int:
    return max(1, math.ceil(math.sqrt(dimension - 1) / sine))


def _share_of_best(epsilon: float, among: str) -> str:
    return f"x'Ax is at least {1 - epsilon:g} of the most for any {among}, up to rounding."


def _half_sizes(instance: SparsePCA) -> tuple[int, int]:
    k = min(instance.k, instance.A.width)
    return k // 2, k - k // 2


def _factor(instance: SparsePCA) -> Floats:
    """B, with B'B a positive multiple of A. Its rows lie along the principal axes."""
    values, axes = np.linalg.eigh(scaled_whole(instance.A)[0])
    if values[0] < -_ROUNDED_DATA * np.abs(values).max():
        raise BadInput("A must be positive semidefinite, but it has a negative eigenvalue")
    wanted = values >= _ROUNDING * values[-1]
    return np.asarray(np.sqrt(values[wanted, None]) * axes.T[wanted])


def _require_room(B: Floats, size: int, net: int, memory: int) -> None:
    require_memory("the net of one half", 2 * net * _point_bytes(B), memory)
    limits.limit("points in the nets", math.comb(B.shape[1], size) * net, _MOST_POINTS)


def _point_bytes(B: Floats) -> int:
    return 8 * (len(B) + 1) * _COPIES


class _Halves(NamedTuple):
    """The images under B of a net laid over each of some supports."""

    supports: Integers
    net: Floats
    points: Floats

    def at(self, point: int) -> tuple[list[int], list[float]]:
        support, values = divmod(point, len(self.net))
        return self.supports[support].tolist(), self.net[values].tolist()


def _best_pair(
    B: Floats, nets: Sequence[tuple[Floats, Floats]], slack: float, memory: int, budget: Budget
) -> tuple[list[int], list[float]]:
    """The support and values of y + z, with |B(y + z)|^2 within a factor `slack` of the most."""
    n, room = B.shape[1], min(memory // (2 * _point_bytes(B)), _CELLS_PER_BATCH // len(B))
    record = -1.0
    best: tuple[list[int], list[float]] = [], []
    for (start, cut, end), (first, second) in product(_cuts(-1, n), nets):
        # A half that begins in cut..end is one that ends in the mirror image of that range.
        for ys in _halves(B, first, start, cut, room):
            for zs in _halves(B[:, ::-1], second, n - end, n - cut, room):
                if found := far_pair(ys.points, -zs.points, slack, record, budget):
                    record, (S, y), (mirrored, z) = found[0], ys.at(found[1]), zs.at(found[2])
                    best = S + [n - 1 - j for j in mirrored], y + z
    return best


def _cuts(start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Triples such that each i < j in range(start, end) has start <= i < cut <= j < end in one."""
    if end - start > 1:
        cut = (start + end) // 2
        yield start, cut, end
        yield from _cuts(start, cut)
        yield from _cuts(cut, end)


def _halves(B: Floats, net: Floats, start: int, end: int, room: int) -> Iterator[_Halves]:
    """Batches of the halves whose last column is in range(start, end). The empty one ends at -1."""
    size = net.shape[1]
    lasts = range(max(start, size - 1), end) if size else range(start, 0)
    supports = (
        (*rest, last)[:size]
        for last in lasts
        for rest in combinations(range(last), max(0, size - 1))
    )
    while listed := list(islice(supports, max(1, room // len(net)))):
        batch = np.array(listed, np.int64)
        yield _Halves(batch, net, (net @ B.T[batch]).reshape(-1, len(B)))
