"""A listing of an instance or a certificate as a short table, for a terminal and for Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

from hardreg.runtime.terminal import printable

Row = Sequence[str]

MOST_ROWS = 24

_LONGEST_CELL = 90


def as_text(title: str, header: Row, rows: Iterable[Row], length: int, is_numeric: bool) -> str:
    table = [[_legible(cell) for cell in row] for row in (header, *islice(rows, MOST_ROWS)) if row]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join(
            cell.rjust(width) if is_numeric and place else cell.ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in table
    ]
    return "\n".join([printable(title), *(f"  {line}" for line in (*lines, _rest(length)) if line)])


def as_html(title: str, header: Row, rows: Iterable[Row], length: int, is_numeric: bool) -> str:
    def cells(row: Row, tag: str) -> str:
        sides = ["left", *["right" if is_numeric else "left"] * (len(row) - 1)]
        return "".join(
            f'<{tag} style="text-align: {side}">{escape(_legible(cell))}</{tag}>'
            for cell, side in zip(row, sides, strict=True)
        )

    head = f"<thead><tr>{cells(header, 'th')}</tr></thead>" if header else ""
    body = "".join(f"<tr>{cells(row, 'td')}</tr>" for row in islice(rows, MOST_ROWS))
    table = f"<table>{head}<tbody>{body}</tbody></table>" if body else ""
    rest = _rest(length) and f"<p>{_rest(length)}</p>"
    content = f"<p><b>{escape(title)}</b></p>{table}{rest}"
    # The class keeps a notebook from reading $...$ in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def _rest(length: int) -> str:
    return f"and {length - MOST_ROWS:,} more rows" if length > MOST_ROWS else ""


def _legible(cell: str) -> str:
    return printable(cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 3] + "...")
