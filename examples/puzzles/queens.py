"""n queens as robust regression. Ranks and files are covered once, diagonals at most once."""

from itertools import product
from math import isqrt
from string import ascii_lowercase

import hardreg
from hardreg.problems import ExactCover


def queens(n):
    files, ranks = ascii_lowercase[:n], [str(rank + 1) for rank in range(n)]
    diagonals = [f"{slant}{index}" for slant in "/\\" for index in range(2 * n - 1)]
    squares = {
        files[f] + ranks[r]: [files[f], ranks[r], f"/{f - r + n - 1}", f"\\{f + r}"]
        for r, f in product(range(n), repeat=2)
    }
    return ExactCover.with_secondary([*files, *ranks], diagonals, squares.values(), squares)


def picture(cover, solution):
    n = isqrt(len(cover.members) - cover.slack)
    ranks = (range(rank * n, (rank + 1) * n) for rank in reversed(range(n)))
    return "\n".join(" ".join("Q" if j in solution else "." for j in rank) for rank in ranks)


if __name__ == "__main__":
    print(hardreg.certify(queens(3)))
    cover = queens(8)
    certificate = hardreg.certify(cover)
    print(certificate.target.summary())
    print(picture(cover, certificate.solution))
