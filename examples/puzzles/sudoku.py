"""Sudoku as robust regression. A set writes one digit in one cell."""

from itertools import product
from math import isqrt

import hardreg
from hardreg.problems import ExactCover

PUZZLE = """
63.9....5
.....6.3.
.7..1..4.
.....9.23
..3...1..
79.6.....
.6..5..7.
.4.3.....
2....1.64
"""


def sudoku(grid):
    """`grid` is n lines of n digits, with dots for blanks. n is 4 or 9."""
    lines = grid.split()
    n, side = len(lines), isqrt(len(lines))
    sets = {}
    for row, column, digit in product(range(n), range(n), range(1, n + 1)):
        if lines[row][column] in (".", str(digit)):
            box = row // side * side + column // side
            sets[f"r{row + 1}c{column + 1}={digit}"] = [
                f"r{row + 1}c{column + 1}",
                f"{digit} in row {row + 1}",
                f"{digit} in column {column + 1}",
                f"{digit} in box {box + 1}",
            ]
    places = range(1, n + 1)
    cells = [f"r{row}c{column}" for row in places for column in places]
    needs = [
        f"{d} in {unit} {i}" for unit in ("row", "column", "box") for i in places for d in places
    ]
    return ExactCover(cells + needs, sets)


def picture(cover, solution):
    digits = [cover.names[j][-1] for j in sorted(solution)]
    n = isqrt(len(digits))
    return "\n".join(" ".join(digits[start : start + n]) for start in range(0, n * n, n))


if __name__ == "__main__":
    cover = sudoku(PUZZLE)
    certificate = hardreg.certify(cover)
    print(certificate.target.summary())
    print(picture(cover, certificate.solution))
