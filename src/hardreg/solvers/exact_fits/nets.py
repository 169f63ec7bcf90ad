"""Near-exact sparse fits by nets and nearest neighbours: PSZ Algorithm 1 and Corollary 4.3."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from scipy.linalg import qr
from scipy.spatial import cKDTree

from hardreg.problems import BadInput, SparseRegression, TooLarge, limits
from hardreg.problems.options import real_number
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.columns import Columns, subsets
from hardreg.solvers.exact_fits.net_bounds import epsilon_for_distance, safe_radius
from hardreg.solvers.memory import megabytes, require_memory
from hardreg.solvers.result import Result

_DEPENDENT = 1e-13
# A tree cannot be stopped while it is built or searched, so both are kept short.
_TREE_CELLS, _QUERIES_PER_SLICE = 8_000_000, 128
_POINTS_PER_BATCH = 4096
_AUTO_POINTS = 300_000  # "auto" doubles the radius only while the nets stay this small
_MOST_POINTS = 10**11


def nets(
    instance: SparseRegression,
    budget: Budget,
    *,
    epsilon: float = 0.2,
    radius: float | str = "auto",
    c: float = 1.0,
    distance: float = math.inf,
    memory_mb: float = 200.0,
) -> Result:
    """Find a z with k non-zeros and |Az - b| <= epsilon |b|, given that some x has Ax = b.

    Method. Lay a net over the span of each k/2 columns. For each point y of a net, look up a
    c-approximate nearest neighbour of b - y. Refit on the columns of each close pair.

    Guarantee. It holds if x splits into halves whose images are no longer than `radius` |b|. The
    paper takes that radius to be 1, which is wrong. "safe" computes one that always does, by
    looking at every support. "auto" doubles from 1 while the nets are small, and says how far it
    got. With a finite `distance`, epsilon is lowered until |z - x| <= distance too. Where there
    are free columns, |b| is what they leave of b.

    Cost. About (d radius c sqrt(k) / epsilon)^(k/2) points and as many queries, with k/2 rounded
    down for the points and up for the queries. Points beyond `memory_mb` take further passes.

    Parameters
    ----------
    instance : SparseRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.
    epsilon : float
        The residual allowed, as a share of |b|.
    radius : float or {"auto", "safe"}
        The radius of the nets, as a multiple of |b|.
    c : float
        The approximation factor of the nearest-neighbour search, which is at least 1.
    distance : float
        The furthest that z may be from x.
    memory_mb : float
        The megabytes allowed to the points of the nets.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.exact_fits.nets import nets
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> nets(instance, Budget()).x
    (3, 0)
    """
    epsilon, c = real_number("epsilon", epsilon), real_number("c", c)
    if c < 1:
        raise BadInput(f"c must be at least 1, not {c}")
    if distance != math.inf:
        distance = real_number("distance", distance)
        epsilon = min(epsilon, epsilon_for_distance(instance, distance, budget))
    columns = Columns.of(instance)
    search = Search(*columns.unit(), instance.k, epsilon, c, megabytes(memory_mb), budget)
    radii = _radii(instance, radius, search, budget)
    within = Fraction(epsilon) ** 2 * columns.b_squared()
    claim = f"The residual is at most {epsilon:.3g} |b|."
    if distance != math.inf:
        claim += f" An exact fit, if there is one, lies within {distance:g} of this one."
    best = Result.refit(instance, (), claim)
    if best.loss == 0:
        return best
    for reach in radii:
        for support in search.improving_supports(reach):
            found = Result.refit(instance, columns.named(support), claim)
            best = min(best, found, key=lambda result: result.loss or 0)
            if best.answer == "yes" and (best.loss or 0) <= within:
                return best
    if (best.loss or 0) <= within:
        return best
    missed = f"No fit within {epsilon:.3g} |b| was found among halves of length {reach:.3g} |b|."
    return Result.nothing(instance, missed)


class Search:
    """The search in floating point, with |b| = 1. It counts the points stored and the queries."""

    def __init__(
        self, A: Floats, b: Floats, k: int, epsilon: float, c: float, memory: int, budget: Budget
    ) -> None:
        # Principal axes keep every distance, drop idle dimensions and suit a k-d tree.
        _, sizes, axes = np.linalg.svd(np.column_stack([A, b]), full_matrices=False)
        both = (sizes[:, None] * axes)[sizes > _DEPENDENT]
        self._A, self._b = both[:, :-1], both[:, -1]
        self._rank = int(np.linalg.matrix_rank(self._A, _DEPENDENT)) if self._A.size else 0
        k = min(k, self._rank)
        self._halves = k // 2, k - k // 2
        # Each half is within delta of its net, and the neighbour found is at most c times too far.
        self._epsilon, self._c, self._delta = epsilon, c, epsilon / (2 * c) * (1 - 1e-6)
        self._memory, self._budget = memory, budget
        self._least_residual = math.inf
        self.points = self.queries = 0

    def size(self, radius: float) -> int:
        """At least the number of queries in one pass."""
        half = self._halves[1]
        return math.comb(self._A.shape[1], half) * _net_size(half, radius, self._delta)

    def improving_supports(self, radius: float) -> Iterator[Integers]:
        """The supports of close pairs, each fitting b about as well as any before it, or better."""
        stored, sought = self._halves
        if stored + sought == self._rank:  # no choice can beat a basis, so no net is needed
            yield np.array(qr(self._A, mode="r", pivoting=True)[1][: self._rank], np.int64)
            return
        point_bytes = 8 * len(self._b) + 48  # its coordinates, and its share of the tree
        net_bytes = 4 * point_bytes * _net_size(sought, radius, self._delta)
        require_memory(f"a net of radius {radius:.3g} |b|", 2 * net_bytes, self._memory)
        limits.limit("points in the nets", self.size(radius), _MOST_POINTS)
        room = min((self._memory - net_bytes) // (2 * point_bytes), _TREE_CELLS // len(self._b))
        stored_net, sought_net = (ball_net(half, radius, self._delta) for half in self._halves)
        tried: set[frozenset[int]] = set()
        for left, points in self._images(stored, stored_net, room):
            tree = cKDTree(points, balanced_tree=False)
            self.points += len(points)
            for right, others in self._images(sought, sought_net, min(room, _POINTS_PER_BATCH)):
                neighbours = self._nearest(tree, self._b - others)
                close = np.flatnonzero(neighbours < len(points))
                pairs = np.hstack(
                    [left[neighbours[close] // len(stored_net)], right[close // len(sought_net)]]
                )
                fresh = set(map(frozenset, np.unique(pairs, axis=0).tolist())) - tried
                tried |= fresh
                yield from self._improving(sorted(map(sorted, fresh)))

    def _images(self, size: int, net: Floats, most: int) -> Iterator[tuple[Integers, Floats]]:
        """Batches of supports, with the net laid over the span of each, in about `most` points."""
        for supports in subsets(self._A.shape[1], size, max(1, most // len(net))):
            self._budget.spend(len(supports) * len(net))
            _, sizes, axes = np.linalg.svd(self._A.T[supports], full_matrices=False)
            # The span of dependent columns lies within that of some independent ones.
            independent = (sizes > _DEPENDENT).all(axis=1)
            if independent.any():
                yield supports[independent], (net @ axes[independent]).reshape(-1, len(self._b))

    def _nearest(self, tree: cKDTree, targets: Floats) -> Integers:
        """For each target a point within epsilon, or else the number of points."""
        found = []
        for start in range(0, len(targets), _QUERIES_PER_SLICE):
            batch = targets[start : start + _QUERIES_PER_SLICE]
            self._budget.spend(5 * len(batch))
            self.queries += len(batch)
            found.append(tree.query(batch, eps=self._c - 1, distance_upper_bound=self._epsilon)[1])
        return np.concatenate(found)

    def _improving(self, supports: list[list[int]]) -> Iterator[Integers]:
        for support in supports:
            self._budget.spend(50)
            chosen = self._A[:, support]
            fit = np.linalg.lstsq(chosen, self._b, rcond=_DEPENDENT)[0]
            residual = float(np.linalg.norm(chosen @ fit - self._b))
            # Floats cannot rank fits that are exact up to rounding, so all of those go on.
            if residual < max(self._least_residual * (1 - 1e-9), 1e-10):
                self._least_residual = residual
                yield np.array(support, np.int64)


def ball_net(dimension: int, radius: float, delta: float) -> Floats:
    """Points such that every point of the ball is within delta of one: the centres of cubes."""
    net = np.zeros((1, 0))
    if dimension:
        side = 2 * delta / math.sqrt(dimension)
        cubes = math.ceil(radius / side)
        line = side * (np.arange(-cubes, cubes) + 0.5)
        for _ in range(dimension):
            squares = np.add.outer((net * net).sum(axis=1), line * line)
            point, step = np.nonzero(squares <= (radius + delta) ** 2)
            net = np.column_stack([net[point], line[step]])
    return net


def _net_size(dimension: int, radius: float, delta: float) -> int:
    """At least len(ball_net(...)): its cubes are disjoint, and lie in a slightly larger ball."""
    if dimension == 0:
        return 1
    width = (radius / delta + 2) * math.sqrt(dimension * math.pi) / 2
    log_size = dimension * math.log(width) - math.lgamma(dimension / 2 + 1)
    return math.ceil(math.exp(min(log_size, 100)))


def _radii(
    instance: SparseRegression, radius: float | str, search: Search, budget: Budget
) -> Iterator[float]:
    if radius == "safe":
        if (safe := safe_radius(instance, budget)) == math.inf:
            raise TooLarge("no radius is safe: some columns are independent, but only just")
        return iter([safe])
    if radius == "auto":
        return _doubling(instance, search, budget)
    return iter([real_number('radius, unless it is "auto" or "safe",', radius)])


def _doubling(instance: SparseRegression, search: Search, budget: Budget) -> Iterator[float]:
    radius = 1.0
    yield radius
    try:
        enough = safe_radius(instance, budget)
    except TooLarge:
        enough = math.inf
    while radius < enough and search.size(wider := min(2 * radius, enough)) <= _AUTO_POINTS:
        yield (radius := wider)
