"""Finding a modular obstruction for a cover, by elimination modulo small primes."""

from hardreg.kernel import Obstruction
from hardreg.problems import ExactCover
from hardreg.solvers.budget import Budget

_PRIMES = (2, 3, 5, 7)
_MOST_CELLS = 5_000_000  # the elimination is dense, and cannot be interrupted


def find_obstruction(cover: ExactCover, budget: Budget) -> Obstruction | None:
    """Solve: each set's labels sum to 0, and the universe's to 1. None if too large or absent."""
    from flint import nmod_mat

    m, equations = len(cover.universe), len(cover.members) + 1
    if m * equations > _MOST_CELLS:
        return None
    for prime in _PRIMES:
        budget.spend()
        system = nmod_mat(equations, m + 1, prime)
        for row, members in enumerate([*cover.members, range(m + 1)]):
            for element in members:
                system[row, element] = 1
        reduced, rank = system.rref()
        labels, pivot = [0] * (m + 1), 0
        for row in range(rank):
            while not int(reduced[row, pivot]):
                pivot += 1
            labels[pivot] = int(reduced[row, m])
        if not labels[m]:  # a pivot in the last column would read 0 = 1
            return Obstruction(prime, tuple(labels[:m]))
    return None
