"""Each problem as a form that one can edit, and back.

A reader is also given the instance that the page began with. It supplies what a form leaves out,
such as the class and the names of columns.
"""

import re
from functools import partial
from typing import Any

from hardreg.explorer.live.cells import Form, integer, joined, labeller, words
from hardreg.explorer.live.own_forms import own_form, read_own
from hardreg.explorer.textbook import is_drawn
from hardreg.explorer.words import typed
from hardreg.formats.readers.equations import read_equations
from hardreg.formats.readers.question import Question
from hardreg.formats.readers.source import Source
from hardreg.formats.textbook import SCHEMAS, read_textbook, write_textbook
from hardreg.problems import (
    CNF,
    BadInput,
    Clique,
    Equation,
    Exact,
    ExactCover,
    Max3Lin,
    Problem,
    Regression,
    RobustRegression,
    SparseRegression,
)
from hardreg.problems.base import counted
from hardreg.problems.exact import excerpt, parse

_LITERAL = re.compile(r"([-\N{MINUS SIGN}\N{NOT SIGN}~!]?)x?([1-9]\d{0,8})", re.ASCII)


def form_of(problem: Problem[Any]) -> Form:
    if is_drawn(problem):
        return Form(problem.kind, *_write_textbook(problem))
    for kind, (write, _) in _EDITORS.items():
        if isinstance(problem, kind):
            return Form(kind.kind, *write(problem))
    return own_form(problem)


def read_form(form: Form, first: Problem[Any]) -> Problem[Any]:
    if form.kind in SCHEMAS:
        return _read_textbook(form)
    for kind, (_, read) in _EDITORS.items():
        if form.kind == kind.kind:
            like = first if isinstance(first, kind) else None
            found: Problem[Any] = read(form, kind if like is None else type(like), like)
            return found
    return read_own(form, first)


Layout = tuple[dict[str, str], str, list[str], list[list[str]]]


def _write_cover(cover: ExactCover) -> Layout:
    count = len(cover.members) - cover.slack
    optional = [members[0] for members in cover.members[count:]]
    lines = []
    for j, members in enumerate(cover.members[:count]):
        name, held = (
            cover.names[j] if cover.names else "",
            [str(cover.universe[e]) for e in members],
        )
        if sorted(name.split(" ")) == sorted(held):  # such a name should follow its elements
            name, held = "", name.split(" ")
        lines.append([name, joined(held) or "{}"])
    fields = {
        "elements": joined(label for e, label in enumerate(cover.universe) if e not in optional),
        "at most once": joined(cover.universe[e] for e in optional),
    }
    return fields, "set", ["name", "elements"], lines


def _read_cover(form: Form, kind: Any, like: ExactCover | None) -> Any:
    label = labeller(like.universe if like else ())
    primary, secondary = (form.field(key, words) for key in ("elements", "at most once"))

    def read_set(name: str, text: str) -> tuple[str, list[str]]:
        held = words(text)
        for element in held:
            if element not in primary and element not in secondary:
                raise BadInput(f"{excerpt(element)} is not an element; add it to those first")
        return name, held

    sets = form.each(2, read_set)
    is_named = any(name for name, _ in sets) or not like or like.names
    return kind.with_secondary(
        map(label, primary),
        map(label, secondary),
        [[*map(label, held)] for _, held in sets],
        [name or " ".join(held) for name, held in sets] if is_named else None,
    )


def has_weights(graph: Clique) -> bool:
    """A graph whose weights played no part, and so were perhaps not read, weighs 1 throughout."""
    return graph.max_weight is not None or any(weight != 1 for _, _, weight in graph.edges)


def _write_graph(graph: Clique) -> Layout:
    limit = "" if graph.max_weight is None else typed(graph.max_weight)
    fields = {"k": str(graph.k), "weight limit": limit, "vertices": joined(graph.vertices)}
    is_weighed = has_weights(graph)
    lines = [[str(u), str(v), typed(w) if is_weighed else ""] for u, v, w in graph.named_edges]
    return fields, "edge", ["from", "to", "weight"], lines


def _read_graph(form: Form, kind: Any, like: Clique | None) -> Any:
    label, limit = labeller(like.vertices if like else ()), form.optional("weight limit", parse)

    def read_edge(u: str, v: str, weight: str) -> tuple[Any, ...]:
        if not u or not v or u == v:
            raise BadInput("an edge needs two different ends")
        if limit is not None and not weight:
            raise BadInput("with a weight limit, each edge needs a weight")
        return label(u), label(v), parse(weight or "1")

    vertices, edges = [*map(label, form.field("vertices", words))], form.each(3, read_edge)
    vertices += dict.fromkeys(end for edge in edges for end in edge[:2] if end not in vertices)
    return kind(vertices, edges, form.field("k", integer), limit)


def _write_formula(formula: CNF) -> Layout:
    lines = [
        [" ".join(f"{'-' * (v < 0)}x{abs(v)}" for v in clause) or "{}"]
        for clause in formula.clauses
    ]
    return {"variables": str(formula.variables)}, "clause", ["literals, such as x1 -x2"], lines


def _read_formula(form: Form, kind: Any, _: CNF | None) -> Any:
    def read_literal(word: str) -> int:
        if not (match := _LITERAL.fullmatch(word)):
            raise BadInput(f"{excerpt(word)} is not a literal such as x1 or -x2")
        return -int(match[2]) if match[1] else int(match[2])

    clauses = form.each(1, lambda text: [*map(read_literal, words(text))])
    used = (abs(literal) for clause in clauses for literal in clause)
    return kind(clauses, max([form.optional("variables", integer) or 0, *used]))


def _budgets(problem: Max3Lin | Regression) -> dict[str, str]:
    return {"k": str(problem.k), "relaxed k": str(problem.relaxed_k) if problem.has_gap else ""}


def _write_system(system: Max3Lin) -> Layout:
    def term(coefficient: int, variable: int) -> str:
        size = "" if abs(coefficient) == 1 else f"{abs(coefficient)}*"
        return f"{'-' if coefficient < 0 else '+'} {size}{system.variables[variable]}"

    lines = [
        [f"{' '.join(term(*pair) for pair in terms).removeprefix('+ ') or 0} = {typed(value)}"]
        for terms, value in system.equations
    ]
    return _budgets(system), "equation", ["equation, such as x + y - z = 4"], lines


def _read_system(form: Form, kind: Any, like: Max3Lin | None) -> Any:
    def read_equation(text: str) -> Max3Lin:
        if text.count("=") != 1 or len(text.splitlines()) != 1:
            raise BadInput("an equation needs exactly one =")
        try:
            return read_equations(Source(text.encode(errors="replace")), Question(k=0))
        except BadInput as error:
            raise BadInput(str(error).removeprefix("line 1: ")) from None

    alone = form.each(1, read_equation)
    used = dict.fromkeys(name for system in alone for name in system.variables)
    names = [*dict.fromkeys([*(n for n in (like.variables if like else ()) if n in used), *used])]
    equations = [
        Equation(tuple((c, names.index(system.variables[v])) for c, v in terms), value)
        for system in alone
        for terms, value in system.equations
    ]
    return kind(names, equations, form.field("k", integer), form.optional("relaxed k", integer))


def _write_regression(instance: Regression) -> Layout:
    names = instance.row_names or [""] * instance.A.height
    lines = [
        [name, " ".join(map(typed, row)), typed(value)]
        for name, row, value in zip(names, instance.A.to_lists(), instance.b, strict=True)
    ]
    fields = _budgets(instance) | {"threshold": typed(instance.threshold)}
    fields["column names"] = joined(instance.column_names or ())
    if isinstance(instance, SparseRegression):
        fields["free columns"] = joined(j + 1 for j in instance.free)
    return fields, "row", ["name", "row of A", "b"], lines


def _read_regression(form: Form, kind: Any, _: Regression | None) -> Any:
    widths: list[int] = []

    def read_row(name: str, text: str, value: str) -> tuple[str, list[Exact], Exact]:
        row = [*map(parse, text.split())]
        widths.append(len(row))
        if len(row) != widths[0]:
            found = counted(len(row), "number")
            raise BadInput(f"this row of A has {found}, but the first has {widths[0]:,}")
        return name, row, parse(value)

    rows = form.each(3, read_row)
    free = form.field("free columns", lambda text: [integer(word) - 1 for word in words(text)])
    names = [name or f"row {i}" for i, (name, _, _) in enumerate(rows, 1)]
    return kind(
        [row for _, row, _ in rows],
        [value for _, _, value in rows],
        form.field("k", integer),
        form.optional("threshold", parse) or 0,
        relaxed_k=form.optional("relaxed k", integer),
        column_names=form.optional("column names", words),
        row_names=names if any(name for name, _, _ in rows) else None,
        **({"free": free} if issubclass(kind, SparseRegression) else {}),
    )


# The key of a textbook problem that gets a line for each entry, and the heading of those lines.
_LISTED = {"edges": "two vertices", "arcs": "from, to", "sets": "elements", "numbers": "number"}


def _write_textbook(problem: Problem[Any]) -> Layout:
    fields = write_textbook(problem)
    (key,) = fields.keys() & _LISTED
    del fields["problem"]
    lines = [[item if key == "numbers" else joined(item) or "{}"] for item in fields.pop(key)]
    return {name: str(value) for name, value in fields.items()}, key[:-1], [_LISTED[key]], lines


def _read_textbook(form: Form) -> Problem[Any]:
    keys = SCHEMAS[form.kind][1].__struct_fields__
    fields: dict[str, Any] = {key: form.field(key, integer) for key in keys if key not in _LISTED}

    def read_line(key: str, text: str) -> Any:
        """It is tried alone, so that a refusal names its line."""
        item = integer(text) if key == "numbers" else [*map(integer, words(text))]
        if key in ("edges", "arcs") and len(words(text)) != 2:
            raise BadInput(f"an {key[:-1]} is two vertices, such as 0 1")
        read_textbook(form.kind, fields | {key: [item]})
        return item

    listed = {key: form.each(1, partial(read_line, key)) for key in keys if key in _LISTED}
    return read_textbook(form.kind, fields | listed)


_EDITORS: dict[type[Problem[Any]], tuple[Any, Any]] = {
    ExactCover: (_write_cover, _read_cover),
    Clique: (_write_graph, _read_graph),
    CNF: (_write_formula, _read_formula),
    Max3Lin: (_write_system, _read_system),
    RobustRegression: (_write_regression, _read_regression),
    SparseRegression: (_write_regression, _read_regression),
}
