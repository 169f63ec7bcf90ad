"""Each kind of instance as data for the page, and the sizes past which a page is refused."""

from typing import Any

from hardreg.explorer.controls import MOST_LISTED, Controls
from hardreg.explorer.gadgets import Naming, gadget_data
from hardreg.explorer.pictures import picture_of
from hardreg.explorer.textbook import drawing_of, is_drawn, is_graph, part_counts
from hardreg.explorer.words import definition, number, pieces, with_decimal
from hardreg.problems import (
    CNF,
    Clique,
    ExactCover,
    Max3Lin,
    Problem,
    Regression,
    SparseRegression,
)
from hardreg.problems.base import counted
from hardreg.problems.exact import to_text
from hardreg.problems.limits import limit

MOST_ROWS = 100_000
MOST_COLUMNS = 50_000
MOST_ENTRIES = 500_000
MOST_LINES = 5_000
MOST_EDGES = 100_000
MOST_VERTICES = 150
MOST_VERTEX_COPIES = 450


def require_drawable(problem: Problem[Any]) -> None:
    if isinstance(problem, Regression):
        _limit_matrix(*problem.A.shape, problem.A.entries)
    elif isinstance(problem, ExactCover):
        _limit_matrix(len(problem.universe), len(problem.members), sum(map(len, problem.members)))
    elif isinstance(problem, Clique):
        n = len(problem.vertices)
        limit("vertices for a page", n, MOST_VERTICES)
        limit("vertices in k blocks for a page", n * min(problem.k, n), MOST_VERTEX_COPIES)
    elif isinstance(problem, CNF):
        limit("clauses for a page", len(problem.clauses), MOST_LINES)
        limit("variables for a page", problem.variables, MOST_LINES)
    elif isinstance(problem, Max3Lin):
        limit("equations for a page", len(problem.equations), MOST_LINES)
        limit("variables for a page", len(problem.variables), MOST_LINES)
    elif is_drawn(problem):
        for about, count in part_counts(problem).items():
            what = "vertices" if about == "vertex" else f"{about}s"
            limit(f"{what} for a page", count, MOST_EDGES if about == "edge" else MOST_LINES)


def _limit_matrix(rows: int, columns: int, entries: int) -> None:
    limit("rows for a page", rows, MOST_ROWS)
    limit("columns for a page", columns, MOST_COLUMNS)
    limit("non-zero entries for a page", entries, MOST_ENTRIES)


def kind_of(problem: type[Problem[Any]]) -> str:
    """A user's problem that states no kind goes by the name of its class."""
    return problem.__name__ if problem.kind == Problem.kind else problem.kind


def instance_data(
    problem: Problem[Any], controls: Controls, naming: Naming, made_from: Problem[Any] | None
) -> dict[str, Any]:
    """Exact numbers are text, because JavaScript would round them.

    `made_from` is the instance before this one in a chain, and `naming` is by the rule between.
    """
    return {
        "kind": kind_of(type(problem)),
        "question": _question(problem),
        "controls": {"style": controls.style, "count": controls.count, "most": controls.most},
        "gadgets": gadget_data(naming, made_from, problem) if made_from else [],
        "namingFault": naming.complaint,
        **(drawing_of(problem, naming.names) if is_drawn(problem) else _shape(problem, controls)),
        **(picture_of(problem, naming, made_from) if is_graph(problem) else {}),
    }


def _question(problem: Problem[Any]) -> str:
    if isinstance(problem, Regression):
        (n, d), k, threshold = problem.A.shape, problem.k, problem.threshold
        fit = f"reach a loss of at most {number(threshold)}" if threshold else "fit exactly"
        free = " besides the free ones" if getattr(problem, "free", ()) else ""
        budget = f"with {counted(k, 'non-zero')}{free}"
        if problem.item == "row":
            budget = f"if it may ignore {counted(k, 'row')}"
        return f"A is {n:,} \N{MULTIPLICATION SIGN} {d:,}. Can x {fit} {budget}?{_gap(problem)}"
    if isinstance(problem, ExactCover):
        sets = counted(len(problem.members) - problem.slack, "set")
        elements = counted(len(problem.universe) - problem.slack, "element")
        spare = f", and {problem.slack:,} more at most once" if problem.slack else ""
        return f"Do some of {sets} cover {elements} exactly once{spare}?"
    if isinstance(problem, Clique):
        most = problem.max_weight
        light = "" if most is None else f" that weighs at most {number(most)}"
        return f"Is there a {problem.k:,}-clique{light}?"
    if isinstance(problem, CNF):
        return "Does some assignment make every clause true?"
    if isinstance(problem, Max3Lin):
        equations = counted(len(problem.equations), "equation")
        return f"Can all but {problem.k:,} of {equations} hold?{_gap(problem)}"
    return problem.summary()


def _gap(problem: Regression | Max3Lin) -> str:
    how = "all but" if isinstance(problem, Max3Lin) else "with"
    return f" NO means: not even {how} {problem.relaxed_k:,}." if problem.has_gap else ""


def _shape(problem: Problem[Any], controls: Controls) -> dict[str, Any]:
    def names(about: str, count: int) -> list[str]:
        return [problem.part_name(about, index) for index in range(count)]

    if isinstance(problem, Regression):
        return {
            "shape": "regression",
            "item": problem.item,
            "rowNames": problem.row_names,
            "columnNames": problem.column_names,
            "free": problem.free if isinstance(problem, SparseRegression) else (),
            "threshold": to_text(problem.threshold),
            **_equations(problem),
        }
    if isinstance(problem, Max3Lin):
        return {
            "shape": "equations",
            "variables": problem.variables,
            "equations": [*map(with_decimal, names("equation", len(problem.equations)))],
            **_equations(problem.as_regression()),
        }
    if isinstance(problem, ExactCover):
        return {
            "shape": "cover",
            "elements": names("element", len(problem.universe)),
            "sets": names("set", len(problem.members)),
            "members": problem.members,
            "slack": problem.slack,
        }
    if isinstance(problem, Clique):
        return {
            "shape": "graph",
            "goal": "light clique",
            "vertices": names("vertex", len(problem.vertices)),
            "edges": [(u, v, to_text(weight)) for u, v, weight in problem.edges],
            "k": problem.k,
            "maxWeight": None if problem.max_weight is None else to_text(problem.max_weight),
        }
    if isinstance(problem, CNF):
        return {
            "shape": "formula",
            "variables": names("variable", problem.variables),
            "clauses": problem.clauses,
        }
    candidates = [controls.candidate({j: 1}) for j in range(controls.count)]
    return {
        "shape": "listed",
        "definition": definition(problem),
        "isListCut": controls.count >= MOST_LISTED,
        "candidates": [
            {"name": ", ".join(pieces(problem, c)), "violation": problem.violation(c)}
            for c in candidates
        ],
    }


def _equations(instance: Regression) -> dict[str, Any]:
    return {
        "rows": [[(j, to_text(value)) for j, value in row.items()] for row in instance.A.rows()],
        "b": [to_text(value) for value in instance.b],
        "k": instance.k,
        "relaxedK": instance.relaxed_k,
    }
