"""A cover as a 0/1 matrix: a row for each set and a column for each element, as Knuth draws it."""

from itertools import compress

from hardreg.formats.readers.layout import grid_of, lay_out
from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sniffing import MATRIX, bit
from hardreg.formats.readers.source import Source
from hardreg.problems import BadInput, ExactCover
from hardreg.problems.exact import excerpt
from hardreg.runtime.deadline import paced

_ADVICE = "a graph needs `format='edgelist'`, and a table of data is for `hardreg solve`"


def read_incidence(source: Source, question: Question) -> ExactCover:
    """A set that has no name is called by its row."""
    question.allow(f"an exact cover problem ({_ADVICE})")
    layout = lay_out(source, grid_of(source), MATRIX)
    universe = layout.names or range(1, len(layout.columns) + 1)
    sets = []
    for line, cells in paced(zip(layout.lines, zip(*layout.columns, strict=True), strict=True)):
        bits = list(map(bit, cells))
        if None in bits:
            at = bits.index(None)
            column = at + 1 + bool(layout.row_names)
            advice = f"names of sets need `row_names=True`, {_ADVICE}" if column == 1 else _ADVICE
            advice = layout.strays.advice(line) or f" ({advice})"
            raise BadInput(
                f"line {line}, column {column}: {excerpt(cells[at])} is not 0 or 1{advice}"
            )
        sets.append(list(compress(universe, bits)))
    names = layout.row_names or [f"row {i + 1}" for i in range(len(sets))]
    return ExactCover(universe, sets, names=names)
