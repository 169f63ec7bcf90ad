"""DIMACS formulas and graphs."""

from collections.abc import Iterator

from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sizes import require_at_most
from hardreg.formats.readers.source import Source
from hardreg.problems import CNF, BadInput, Clique, Exact, limits
from hardreg.problems.exact import excerpt, parse
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import located

Lines = Iterator[tuple[int, list[str]]]

# Vertex weights, geometry, a generator's parameters, and the lines of a known solution.
_NOT_EDGES = ("n", "d", "v", "x", "s", "b", "l")


def read_cnf(source: Source, question: Question) -> CNF:
    """Clauses end at a 0, not at a line's end. A `%` line ends the formula, as in SATLIB."""
    question.allow("a formula")
    lines = _lines(source)
    header, variables, declared = _header(source, lines, "cnf")
    limits.limit("clauses", declared, limits.ROWS)
    clauses: list[list[int]] = [[]]
    for number, words in lines:
        if words[0].startswith("%"):
            source.notes.append(f"the % on line {number} ends the formula")
            break
        try:
            for literal in map(integer, paced(words, 4096) if len(words) > 4096 else words):
                if abs(literal) > variables:
                    raise BadInput(f"variable {abs(literal)} is past the {variables} declared")
                if literal:
                    clauses[-1].append(literal)
                else:
                    require_at_most("clauses", len(clauses), limits.ROWS)
                    clauses.append([])
        except BadInput as error:
            advice = source.hints.skip.advice(number) if words[0][0].isalpha() else ""
            raise type(error)(f"line {number}: {error}{advice}") from None
    if not clauses[-1]:
        clauses.pop()
    if len(clauses) != declared:
        raise BadInput(f"line {header}: it declares {declared} clauses, but {len(clauses)} follow")
    return CNF(paced(clauses), variables)


def read_graph(source: Source, question: Question) -> Clique:
    """Lines `e u v`, with an optional weight. Vertices are numbered from 1."""
    question.allow("a DIMACS graph", "k", "max_weight")
    lines = _lines(source)
    header, vertices, declared = _header(source, lines, "edge", "edges", "col", "clq")
    edges: list[tuple[Exact, ...]] = []
    others = []
    for number, (kind, *words) in lines:
        with located(f"line {number}"):
            if kind == "n" and question.max_weight is not None:
                raise BadInput("this weighs a vertex, but `max_weight` limits the weight of edges")
            if kind in _NOT_EDGES:
                others.append(number)
                continue
            if kind != "e" or len(words) not in (2, 3):
                advice = "" if kind == "e" else source.hints.skip.advice(number)
                raise BadInput(f"expected `e u v` or `e u v weight`{advice}")
            ends = [integer(word) for word in words[:2]]
            if not 1 <= min(ends) <= max(ends) <= vertices:
                raise BadInput(f"the vertices are numbered from 1 to {vertices}")
            edges.append((*ends, *map(parse, words[2:])))
            if len(edges[-1]) != len(edges[0]):
                raise BadInput("some edges have a weight and some have none")
    source.note_lines(others, "not an edge", "not edges")
    graph = numbered_clique(vertices, edges, question)
    # Published files count each edge once or twice, and list it once or twice.
    if declared not in (len(edges), len(graph.edges), 2 * len(graph.edges)):
        raise BadInput(f"line {header}: it declares {declared} edges, but {len(edges)} follow")
    return graph


def numbered_clique(size: int, edges: list[tuple[Exact, ...]], question: Question) -> Clique:
    """The question about a graph on 1, ..., size. Weights may clash if they play no part."""
    k = question.required_k("the size of the clique")
    try:
        return Clique(range(1, size + 1), edges, k, question.max_weight)
    except BadInput:
        if question.max_weight is not None:
            raise
        return Clique(range(1, size + 1), (edge[:2] for edge in edges), k)


def _lines(source: Source) -> Lines:
    return ((number, line.lower().split()) for number, line in source.lines(("c", "C", "#")))


def _header(source: Source, lines: Lines, *kinds: str) -> tuple[int, int, int]:
    """The line of the header, and the two counts that it declares."""
    number, words = next(lines, (1, []))
    with located(f"line {number}"):
        if len(words) != 4 or words[0] != "p" or words[1] not in kinds:
            later = next((at for at, words in lines if words[0] == "p" and len(words) == 4), 0)
            advice = source.hints.skip.advice(range(1, later)) if later else ""
            raise BadInput(
                f"expected the header `p {kinds[0]} N M`; comments start with `c`{advice}"
            )
        size, count = integer(words[2]), integer(words[3])
        if min(size, count) < 0:
            raise BadInput("the header's counts must not be negative")
        limits.limit("variables or vertices", size, limits.COLUMNS)
    return number, size, count


def integer(word: str) -> int:
    try:
        return int(word.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise BadInput(f"{excerpt(word)} is not a whole number") from None
