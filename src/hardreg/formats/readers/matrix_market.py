"""A graph as its adjacency matrix in Matrix Market's format, with vertices numbered from 1.

SciPy's reader would round the weights to doubles.
"""

from collections.abc import Iterator
from itertools import islice

from hardreg.formats.readers.dimacs import Lines, integer, numbered_clique
from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sizes import MOST_LINES
from hardreg.formats.readers.source import Source
from hardreg.problems import BadInput, Clique, Exact, limits
from hardreg.problems.exact import parse
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import located

_BANNER = (
    ("matrixmarket",),
    ("matrix",),
    ("coordinate", "array"),
    ("pattern", "integer", "unsigned-integer", "real", "double"),
    ("general", "symmetric"),
)


def read_matrix_market(source: Source, question: Question) -> Clique:
    question.allow("a Matrix Market graph", "k", "max_weight")
    opening = source.lines()
    number, banner = next(opening, (1, ""))
    words = banner.lower().lstrip("%").split()
    if len(words) != len(_BANNER) or not all(map(tuple.__contains__, _BANNER, words)):
        expected = " ".join("|".join(choices) for choices in _BANNER[1:])
        later = next((at for at, line in opening if line.startswith("%%MatrixMarket")), 0)
        advice = source.hints.skip.advice(range(1, later)) if later else ""
        raise BadInput(f"line {number}: a graph starts with %%MatrixMarket {expected}{advice}")
    del opening  # it holds a copy of the text
    is_dense, is_symmetric = words[2] == "array", words[4] == "symmetric"
    lines = ((number, line.split()) for number, line in source.lines(("%",)))
    header, sizes = next(lines, (number, []))
    with located(f"line {header}"):
        if len(sizes) != 3 - is_dense:
            raise BadInput("expected the numbers of rows, columns and, if it is sparse, entries")
        size, width, *declared = map(integer, sizes)
        if size != width or size < 0:
            raise BadInput(f"an adjacency matrix is square, not {size} x {width}")
        limits.limit("vertices", size, limits.COLUMNS)
    count = declared[0] if declared else size * (size + 1) // 2 if is_symmetric else size * size
    limits.limit("entries", count, MOST_LINES)
    has_value = words[3] != "pattern" or is_dense
    entries = list(_entries(islice(lines, max(0, count)), size, 0 if is_dense else 2, has_value))
    if surplus := next(lines, None):
        advice = source.hints.skip.advice(surplus[0]) if surplus[1][0].isalpha() else ""
        raise BadInput(f"line {header}: it declares {count} entries, but more follow{advice}")
    if len(entries) != count:
        raise BadInput(f"line {header}: it declares {count} entries, but {len(entries)} follow")
    if is_dense:
        places = ((i, j) for j in range(size) for i in range(j if is_symmetric else 0, size))
        entries = [
            (i + 1, j + 1, w)
            for (i, j), (w,) in paced(zip(places, entries, strict=True), 4096)
            if w
        ]
    elif any(entry[2:] == (0,) and entry[0] != entry[1] for entry in entries):
        source.notes.append("an entry that is listed as 0 is an edge of weight 0")
    return numbered_clique(size, entries, question)


def _entries(lines: Lines, size: int, ends: int, has_value: bool) -> Iterator[tuple[Exact, ...]]:
    for number, words in lines:
        with located(f"line {number}"):
            if len(words) != ends + has_value:
                raise BadInput(f"the banner calls for {ends + has_value} numbers on a line")
            place = list(map(integer, words[:ends]))
            if not all(1 <= index <= size for index in place):
                raise BadInput(f"the rows and columns are numbered from 1 to {size}")
            yield (*place, *map(parse, words[ends:]))
