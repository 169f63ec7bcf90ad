"""An edge a line: two vertices, and then any columns, or the dict that networkx writes."""

import ast
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from hardreg.formats.readers import cells
from hardreg.formats.readers.graphs import clique_in
from hardreg.formats.readers.grid import Row, split_text
from hardreg.formats.readers.layout import Layout, grid_of, lay_out, limit_lines
from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sniffing import EDGES, TABLE, Cells, bit, end_columns
from hardreg.formats.readers.source import Source
from hardreg.formats.readers.table import numbered
from hardreg.problems import BadInput, Clique, limits
from hardreg.problems.base import distinct_labels
from hardreg.problems.exact import excerpt
from hardreg.runtime.deadline import paced

_WITH_DICT = re.compile(r"([^{]*[^{\s,;|])[\s,;|]+(\{(?:\s*|\s*['\"\d].*)\})\s*")
_LONGEST_WITH_DICT = 500_000
_NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.\w+\(([^()]*)\)")
_NO_VERTEX = re.compile(r"|[=+]|[(\[][^)\]]*|[^(\[]*[)\]].*")  # nothing, or a piece of something


def read_edge_list(source: Source, question: Question) -> Clique:
    if source.extension != ".xlsx" and source.text.rstrip().endswith("}"):
        layout, dicts = _with_dicts(source)
    else:
        layout, dicts = lay_out(source, grid_of(source), EDGES), None
    if len(layout.columns) < 2 or not layout.lines:
        raise BadInput("there are no edges, with two vertices on a line")
    weight_is_first = len(layout.columns) > 2 and (layout.names or [""])[0].lower() == "weight"
    ends = end_columns(layout.names or ()) or ([1, 2] if weight_is_first else [0, 1])
    pairs = list(zip(*(layout.columns[j] for j in ends), strict=True))
    vertices = _vertices(pairs, layout)
    if not source.hints.exact_names:
        cells.refuse_twins(vertices)
    _refuse_lookalikes(layout, pairs, source)
    attributes = dicts or _other_columns(layout, ends, source, question)
    edges = [(u, v, data) for (u, v), data in paced(zip(pairs, attributes, strict=True), 4096)]
    return clique_in(vertices, edges, source, question)


def _vertices(pairs: Sequence[Cells], layout: Layout) -> list[str]:
    vertices = list(dict.fromkeys(vertex for pair in paced(pairs, 4096) for vertex in pair))
    words = [vertex for vertex in vertices if not vertex.isdecimal()]
    faulty = list(filter(_NO_VERTEX.fullmatch, paced(words, 4096)))
    if len(words) < len(vertices) and not any(map(TABLE.is_name, words)):  # NA among numbers
        faulty += [word for word in words if not cells.is_value(word)]
    if faulty:
        line = next(
            line for line, pair in zip(layout.lines, pairs, strict=True) if faulty[0] in pair
        )
        advice = layout.strays.advice(line) or layout.strays.skipped.advice(line)
        raise BadInput(
            f"line {line}: expected two vertices, but found {excerpt(faulty[0])}{advice}"
        )
    return vertices


def _other_columns(
    layout: Layout, ends: list[int], source: Source, question: Question
) -> list[dict[str, Any]]:
    """Each edge's attributes. Only a column that may hold the weights has to be numbers."""
    width = len(layout.columns)
    names = layout.names or (["1", "2", "weight"] if width == 3 else numbered(width))
    distinct_labels("columns", names)
    others = {names[j]: layout.columns[j] for j in range(width) if j not in ends}
    chosen = question.weight or next((name for name in others if name.lower() == "weight"), None)
    values: dict[str, Sequence[Any]] = dict(others)
    for name, column in others.items():
        try:
            values[name] = _numbers(column, layout, source)
        except BadInput:
            weighs = name == chosen if chosen else any(map(cells.is_numeral, column))
            if weighs and question.max_weight is not None:
                raise
    rows = paced(range(len(layout.lines)))
    return [{name: column[i] for name, column in values.items()} for i in rows]


def _refuse_lookalikes(layout: Layout, pairs: Sequence[Cells], source: Source) -> None:
    """Any columns may follow the ends, so much that is no edge list would pass for one."""
    columns, lines = layout.columns, layout.lines
    if (
        len(columns) > 2
        and len(lines) > 2
        and all(bit(c) is not None for cs in columns for c in paced(cs, 4096))
    ):
        raise BadInput("this is a matrix of 0 and 1, not a list of edges")
    if layout.names:
        for line, pair in paced(zip(lines, pairs, strict=True)):
            if pair[0][:1].isalpha() and end_columns(pair):
                raise BadInput(
                    f"line {line}: this is a second header{source.hints.skip.advice(line)}"
                )
    elif layout.separator == " " and any(not any(map(cells.is_numeral, c)) for c in columns[2:]):
        raise BadInput(
            f"line {lines[0]}: the words after the first two may be further columns, or parts of "
            "names; put a header above the columns, or quotes around the names"
        )


def _numbers(column: Cells, layout: Layout, source: Source) -> list[Any]:
    mark = source.hints.decimal or cells.decimal_mark([column], layout.lines, layout.separator)
    try:
        return list(cells.exact_column(column, mark))
    except cells.BadCell as bad:
        line = layout.lines[bad.row]
        raise type(bad.error)(f"line {line}: {bad.error}{layout.strays.advice(line)}") from None


def _with_dicts(source: Source) -> tuple[Layout, list[dict[str, Any]]]:
    """A line such as `u v {'weight': 2.5}` is an edge beyond doubt."""
    limit_lines(source)
    lines, dicts = io.StringIO(source.text, newline=None).readlines(), {}
    for number, line in paced(enumerate(lines, 1)):
        limits.limit(f"characters on line {number}", len(line), _LONGEST_WITH_DICT)
        if edge := _WITH_DICT.fullmatch(line):
            lines[number - 1], dicts[number] = edge[1] + "\n", edge[2]
    limits.limit("attributes", sum(text.count(",") for text in dicts.values()), limits.ENTRIES)
    grid = split_text("".join(lines))
    first = min(dicts, default=0)
    titles = [
        row.line for row in takewhile(lambda row: row.line < first and _is_prose(row), grid.rows)
    ]
    source.note_lines(titles, "a title", "titles")
    certain = replace(source, hints=replace(source.hints, header=False, row_names=False))
    layout = lay_out(certain, replace(grid, rows=grid.rows[len(titles) :]), EDGES)
    if len(layout.columns) != 2:
        raise BadInput(f"line {layout.lines[0]}: expected two vertices, with no spaces in a name")
    return layout, [_attributes(dicts.get(line, ""), line) for line in paced(layout.lines)]


def _is_prose(row: Row) -> bool:
    return len(row.cells) != 2 and not any(map(cells.is_numeral, row.cells))


def _attributes(text: str, line: int) -> dict[str, Any]:
    try:
        data = ast.literal_eval(_NUMPY_SCALAR.sub(r"\1", text))
        return {name: str(value) for name, value in data.items()}
    except (AttributeError, MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        raise BadInput(
            f"line {line}: expected two vertices and a dict of plain numbers and strings"
        ) from None
