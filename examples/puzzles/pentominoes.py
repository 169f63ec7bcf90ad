"""Tiling a rectangle with the twelve pentominoes, as robust regression. A set places one piece."""

from itertools import product

import hardreg
from hardreg.problems import ExactCover

PIECES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "##.. .###",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}
RANKS = "abcdef"


def orientations(drawing):
    """The piece turned and flipped in every way, each pushed into the corner."""
    cells = [
        (r, c) for r, line in enumerate(drawing.split()) for c, x in enumerate(line) if x == "#"
    ]
    found = set()
    for down, across, is_turned in product((1, -1), (1, -1), (False, True)):
        moved = [(down * c, across * r) if is_turned else (down * r, across * c) for r, c in cells]
        top, left = map(min, zip(*moved, strict=True))
        found.add(tuple(sorted((r - top, c - left) for r, c in moved)))
    return sorted(found)


def pentominoes(height=6):
    """The board has 60 squares, so `height` is at most 6."""
    board = {(r, c): f"{RANKS[r]}{c + 1}" for r in range(height) for c in range(60 // height)}
    placements = [
        [piece, *(board[top + r, left + c] for r, c in shape)]
        for piece, drawing in PIECES.items()
        for shape in orientations(drawing)
        for top, left in board
        if all((top + r, left + c) in board for r, c in shape)
    ]
    return ExactCover([*PIECES, *board.values()], placements, names=map(" ".join, placements))


def picture(cover, solution):
    placements = [cover.names[j].split() for j in solution]
    piece_on = {square: piece for piece, *squares in placements for square in squares}
    squares = cover.universe[len(PIECES) :]
    ranks = (" ".join(piece_on[s] for s in squares if s[0] == rank) for rank in RANKS)
    return "\n".join(filter(None, ranks))


if __name__ == "__main__":
    cover = pentominoes()
    certificate = hardreg.certify(cover)
    print(certificate.target.summary())
    print(picture(cover, certificate.solution))
