"""Instances and certificates as short tables, for a terminal and for Jupyter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any

from hardreg.problems.base import Problem
from hardreg.problems.clique import Clique
from hardreg.problems.cnf import CNF
from hardreg.problems.cover import ExactCover
from hardreg.problems.exact import for_people
from hardreg.problems.max3lin import Max3Lin
from hardreg.problems.regression import Regression
from hardreg.terminal import printable

MOST_ROWS = 24
MOST_COLUMNS = 12

_LONGEST_CELL = 90


@dataclass(frozen=True)
class Display:
    """A title over a table. `rest` says what was left out."""

    title: str
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    rest: str = ""
    is_numeric: bool = False

    def text(self) -> str:
        table = [[_legible(cell) for cell in row] for row in (self.header, *self.rows) if row]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(
                cell.rjust(width) if self.is_numeric and place else cell.ljust(width)
                for place, (cell, width) in enumerate(zip(row, widths, strict=True))
            ).rstrip()
            for row in table
        ]
        body = [f"  {line}" for line in (*lines, self.rest) if line]
        return "\n".join([printable(self.title), *body])

    def html(self) -> str:
        def cells(row: Sequence[str], tag: str) -> str:
            sides = ["left", *["right" if self.is_numeric else "left"] * (len(row) - 1)]
            return "".join(
                f'<{tag} style="text-align: {side}">{escape(_legible(cell))}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )

        head = f"<thead><tr>{cells(self.header, 'th')}</tr></thead>" if self.header else ""
        body = "".join(f"<tr>{cells(row, 'td')}</tr>" for row in self.rows)
        table = f"<table>{head}<tbody>{body}</tbody></table>" if self.rows else ""
        rest = f"<p>{self.rest}</p>" if self.rest else ""
        # The class keeps a notebook from reading $...$ in a name as mathematics.
        title = f"<p><b>{escape(self.title)}</b></p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{title}{table}{rest}</div>'


def problem_display(problem: Problem[Any]) -> Display:
    if isinstance(problem, Regression):
        return _matrix(problem)
    if isinstance(problem, ExactCover):
        return _table(problem, ("set", "elements"), _sets(problem), len(problem.members))
    if isinstance(problem, Clique):
        edges = ((f"{u} - {v}", for_people(weight)) for u, v, weight in problem.named_edges)
        return _table(problem, ("edge", "weight"), edges, len(problem.edges))
    if isinstance(problem, CNF):
        return _numbered(problem, "clause", len(problem.clauses))
    if isinstance(problem, Max3Lin):
        return _numbered(problem, "equation", len(problem.equations))
    return Display(problem.summary())


def certificate_display(certificate: Any) -> Display:
    """What a certificate claims. Showing it checks nothing."""
    instance, solution, source = certificate.instance, certificate.solution, certificate.source
    loss = certificate.loss
    fields = {
        "source": None if source is None else source.summary(),
        "rules": ", ".join(rule.name for rule in certificate.rules) or None,
        "target": certificate.target.summary(),
        "least loss": None if loss is None else for_people(loss),
        "solution": None if solution is None else _solution(instance, solution),
        "reason": certificate.notes.get("reason"),
    }
    evidence = f", by {certificate.evidence}" if certificate.evidence else ""
    rows = [(label, str(value)) for label, value in fields.items() if value is not None]
    return Display(f"Certificate: {certificate.answer.upper()}{evidence}", rows=rows)


def _solution(instance: Problem[Any], solution: Any) -> str:
    try:
        return "; ".join(instance.describe(solution)) or "(empty)"
    except (IndexError, ValueError):  # nothing has checked it yet
        return "(it does not fit the instance)"


def _table(
    problem: Problem[Any], header: Sequence[str], rows: Iterable[Sequence[str]], count: int
) -> Display:
    rest = f"and {count - MOST_ROWS:,} more" if count > MOST_ROWS else ""
    return Display(problem.summary(), header, list(islice(rows, MOST_ROWS)), rest)


def _numbered(problem: Problem[Any], about: str, count: int) -> Display:
    rows = ((str(index + 1), problem.part_name(about, index)) for index in range(count))
    return _table(problem, ("", about), rows, count)


def _sets(cover: ExactCover) -> Iterable[Sequence[str]]:
    for j, members in enumerate(cover.members):
        name = cover.names[j] if cover.names else str(j + 1)
        yield name, ", ".join(str(cover.universe[element]) for element in members)


def _matrix(instance: Regression) -> Display:
    n, d = instance.A.shape
    columns = range(min(d, MOST_COLUMNS))
    gap = ["..."] if d > MOST_COLUMNS else []

    def row(i: int) -> list[str]:
        name, entries = instance.part_name("row", i), instance.A.row(i)
        if instance.origins and not instance.row_names:
            name += f" ({instance.origins.rows[i].role.name})"
        values = [for_people(entries[j]) if j in entries else "." for j in columns]
        return [name, *values, *gap, "|", for_people(instance.b[i])]

    names = [instance.column_names[j] if instance.column_names else f"x{j + 1}" for j in columns]
    left_out = {"rows": n - MOST_ROWS, "columns": d - MOST_COLUMNS}
    rest = " ".join(f"and {count:,} more {what}" for what, count in left_out.items() if count > 0)
    rows = [row(i) for i in range(min(n, MOST_ROWS))]
    return Display(instance.summary(), ["", *names, *gap, "|", "b"], rows, rest, is_numeric=True)


def _legible(cell: str) -> str:
    return printable(cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 3] + "...")
