"""Randomised greedy methods, which a hidden solution must resist. Each returns what it reached."""

from random import Random

from hardreg.solvers.sat.selections import Neighbours


def independent_set(near: Neighbours, random: Random) -> int:
    """Take a vertex with the fewest neighbours left, or at times nearly the fewest."""
    left, size, slack = set(range(len(near))), 0, random.choice((1, 2))
    while left:
        v = min(sorted(left), key=lambda v: len(left & near[v]) + slack * random.random())
        left -= {v, *near[v]}
        size += 1
    return size


def locally_best_cut(near: Neighbours, random: Random) -> int:
    """From a random side, move vertices across while that cuts more edges."""
    side, is_better = {v for v in range(len(near)) if random.random() < 0.5}, True
    while is_better:
        is_better = False
        for v, around in enumerate(near):
            alike = len(side & around) if v in side else len(around - side)
            if 2 * alike > len(around):
                side ^= {v}
                is_better = True
    return sum(len(near[v] - side) for v in side)


def coloured(near: Neighbours, random: Random) -> int:
    """How many vertices get one of three colours, if the most constrained always goes first."""
    free = {v: {0, 1, 2} for v in range(len(near))}
    while free:
        v = min(free, key=lambda v: (len(free[v]), random.random() * 2 - len(near[v])))
        if not free[v]:
            break
        colour = random.choice(sorted(free.pop(v)))
        for u in free.keys() & near[v]:
            free[u].discard(colour)
    return len(near) - len(free)


def spared_from_dominating(near: Neighbours, random: Random) -> int:
    """How many vertices are not needed, if the one that dominates most is always taken."""
    left, spared = set(range(len(near))), len(near)
    while left:
        v = max(range(len(near)), key=lambda v: len(left & {v, *near[v]}) + random.random())
        left -= {v, *near[v]}
        spared -= 1
    return spared


def tour_edges(near: Neighbours, random: Random) -> int:
    """The edges of a walk that always goes to the vertex with the fewest ways on, and then home."""
    start = v = random.randrange(len(near))
    left = set(range(len(near))) - {start}
    while onward := sorted(left & near[v]):
        v = min(onward, key=lambda u: len(left & near[u]) + random.random())
        left.remove(v)
    return len(near) - len(left) - (start not in near[v])
