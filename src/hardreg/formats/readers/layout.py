"""The one policy for tables, 0/1 matrices and edge lists: which lines and columns are data.

First go `comments` and titles, then the header and the rows' names (`sniffing`). Whatever
is set aside is noted. Where two readings are plausible, the error names the option that settles
it. Only the head of the file and facts about whole columns are looked at.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hardreg.formats.readers import sniffing
from hardreg.formats.readers.amounts import are_amounts
from hardreg.formats.readers.cells import decimal_mark
from hardreg.formats.readers.comments import count_titles, without_comments
from hardreg.formats.readers.grid import HEAD, Grid, Row, filled_width, split_text
from hardreg.formats.readers.lines import count_lines
from hardreg.formats.readers.sniffing import EDGES, Cells, Kind
from hardreg.formats.readers.source import Hints, Source
from hardreg.formats.readers.strays import Strays
from hardreg.problems import BadInput, limits
from hardreg.problems.base import counted
from hardreg.problems.exact import excerpt
from hardreg.problems.options import refuse
from hardreg.runtime.deadline import paced

_CELLS_TRANSPOSED_AT_ONCE = 200_000


@dataclass(frozen=True)
class Layout:
    """The columns of data, and each row's line. `corner` is what the rows' names are called."""

    names: Cells | None
    columns: Sequence[Cells]
    lines: Sequence[int]
    separator: str
    strays: Strays
    row_names: Cells | None = None
    corner: str = ""


class _Misfit(BadInput):
    """An error that skipping one of its `lines` might mend."""

    def __init__(self, message: str, *lines: int) -> None:
        super().__init__(message)
        self.lines = lines


def grid_of(source: Source, unused: Collection[str] = ()) -> Grid:
    if source.extension == ".xlsx":
        from hardreg.formats.readers.workbook import split_workbook

        return split_workbook(source, unused)
    given = source.hints.given
    refuse("anything but a workbook", {name: given[name] for name in ("sheet", "hidden")})
    source.refuse_other_formats()
    limit_lines(source)
    return split_text(source.text)


def limit_lines(source: Source) -> None:
    limits.limit("lines in a table", count_lines(source.content), limits.ROWS)


class Rest(NamedTuple):
    """Lines that follow a grid, each with as many cells as its last row. They are all data."""

    lines: Sequence[int]
    under: Callable[[list[Cells]], list[Cells]]  # the grid's columns, with these lines added


def lay_out(
    source: Source, grid: Grid, kind: Kind, unused: Collection[str] = (), rest: Rest | None = None
) -> Layout:
    """`unused` names columns that the caller will leave out, which then raise no doubt."""
    rows, comments = without_comments(grid, kind, source.hints.comments)
    if not rows:
        raise BadInput("there is no data")
    strays = Strays(rows[: 2 * HEAD] + rows[2 * HEAD :][-HEAD:], kind, source.hints.skip)
    try:
        return _lay_out(source, replace(grid, rows=rows, comments=comments), strays, unused, rest)
    except _Misfit as error:
        raise BadInput(f"{error}{strays.advice(*error.lines)}") from None


def _lay_out(
    source: Source, grid: Grid, strays: Strays, unused: Collection[str], rest: Rest | None
) -> Layout:
    hints, rows, comments, kind = source.hints, grid.rows, grid.comments, strays.kind
    start = count_titles(rows, kind, grid.separator)
    trimmed = _trim(rows[start:])
    while True:
        header, body = _header(rows[start:], comments, grid, kind, hints.header)
        if not body:
            return Layout(
                rows[start].cells, [()] * len(rows[start].cells), [], grid.separator, strays
            )
        columns = _columns(body, header)
        whole = rest.under(columns) if rest else columns
        names, columns, gaps = _without_gaps(header, whole)
        # Between spaces, a comment may have a word for each column by chance.
        evidence = None if header in comments and grid.separator == " " else names
        named = _names_rows(evidence, columns, body[0], grid, kind, hints, unused)
        if named or not header or len(header.cells) == len(body[0].cells):
            break
        # It is one word short, and no row names explain that: a title after all, or a fault.
        may_be_an_edge = kind is EDGES and not kind.holds_values(columns[0])
        was_promised = hints.header and _first_is_header(body, grid, kind) is False
        if grid.separator != " " or may_be_an_edge or was_promised:
            raise _ragged(body[0], header)
        start += 1
    if names and len(names) < len(columns):
        names = ["", *names]
    if header and names and not all(names[named:]):
        raise _Misfit(f"line {header.line}: a column has no name", header.line)
    if header and names and len(set(names)) < len(names) and (advice := strays.advice(header.line)):
        raise BadInput(f"line {header.line}: two columns have one name{advice}")
    lines = [row.line for row in body] + list(rest.lines if rest else ())
    if rest:
        last = rest.lines[-HEAD:]
        tail = zip(*(column[-len(last) :] for column in whole), strict=True)
        ends = rows + list(map(Row, last, map(list, tail)))
        strays = replace(strays, rows=ends[: 2 * HEAD] + ends[2 * HEAD :][-HEAD:])
    if kind is not EDGES and not hints.keep_totals:
        _refuse_totals(columns, lines, grid.separator, hints)

    source.note_lines([row.line for row in rows[:start]], "a title", "titles")
    source.note_lines([row.line for row in comments if row is not header], "a comment", "comments")
    source.notes.append(f"line {header.line} names the columns" if header else "there is no header")
    if trimmed or gaps:
        source.notes.append("columns that hold nothing were skipped")
    if not named:
        return Layout(names, columns, lines, grid.separator, strays)
    source.notes.append("the first column names the rows")
    corner = names[0] if names else ""
    return Layout(
        names and names[1:], columns[1:], lines, grid.separator, strays, columns[0], corner
    )


def _header(
    rows: list[Row], comments: list[Row], grid: Grid, kind: Kind, given: bool | None
) -> tuple[Row | None, list[Row]]:
    """The header and the rows of data. NumPy puts its header in a comment above them."""
    first, verdict = rows[0], _first_is_header(rows, grid, kind)
    above = next((row for row in reversed(comments) if row.line < first.line), None)
    if above and not _names_columns(above.cells, len(first.cells), kind):
        above = None
    if verdict is None and given is None and not (above and kind is EDGES):
        raise _Misfit(
            f"line {first.line} may be names or data; give `header=True` or `header=False`",
            first.line,
        )
    if (given and not (above and verdict is False)) or (verdict and given is None):
        return first, rows[1:]
    return above, rows


def _first_is_header(rows: list[Row], grid: Grid, kind: Kind) -> bool | None:
    below = rows[1:] if kind is EDGES else rows[1 : HEAD + 1]  # a vertex may come again anywhere
    columns = _columns(below, rows[0]) if below else []
    quoted = [grid.quotes.get(row.line, 0) >= len(row.cells) for row in rows[:2]]
    return sniffing.is_header(
        rows[0].cells, columns, kind, grid.separator, quoted_alone=quoted == [True, False]
    )


def _names_rows(
    names: Cells | None,
    columns: list[Cells],
    first: Row,
    grid: Grid,
    kind: Kind,
    hints: Hints,
    unused: Collection[str],
) -> bool:
    given = hints.row_names
    if given and len(columns) <= kind.least:
        raise BadInput("with `row_names`, too few columns are left for data")
    if given is not None:
        return given
    quotes = grid.quotes.get(first.line, 0)
    verdict = sniffing.names_rows(names, columns, kind, grid.separator, quotes=quotes)
    if verdict is None and not (names and len(names) == len(columns) and names[0] in unused):
        if hints.units and are_amounts(set(columns[0])):
            return False
        raise _Misfit(
            f"the first column, from {excerpt(columns[0][0])} on line {first.line}, may name the "
            "rows or be data; give `row_names=True` or `row_names=False`",
            first.line,
        )
    return bool(verdict)


def _names_columns(cells: Cells, width: int, kind: Kind) -> bool:
    if len(set(cells)) != len(cells) or len(cells) != width:
        return False
    if kind is EDGES:
        return sniffing.end_columns(cells) in ([j, j + 1] for j in range(width))
    return all(cell and not sniffing.TABLE.is_value(cell) for cell in cells[not cells[0] :])


def _trim(rows: list[Row]) -> bool:
    """Remove the empty cells that a spreadsheet leaves beside a table. Tell if there were any."""
    left, right = 0, max(filled_width(row.cells) for row in paced(rows, 4096))
    while not any(row.cells[left] for row in rows):
        left += 1
    if not left and all(len(row.cells) <= right for row in rows):
        return False
    for row in paced(rows, 4096):
        row.cells[:] = row.cells[left:right]
    return True


def _columns(body: list[Row], above: Row | None) -> list[Cells]:
    """The rows must be as long as the one above them, or all one longer, as R writes them."""
    model = above or body[0]
    widths = {len(row.cells) for row in body}
    if widths not in ({len(model.cells)}, {len(model.cells) + 1}):
        is_short = len(body[0].cells) == len(model.cells) + 1 == len(body[len(body) // 2].cells)
        model = body[0] if is_short else model
        raise _ragged(next(row for row in body if len(row.cells) != len(model.cells)), model)
    columns: list[list[str]] = [[] for _ in body[0].cells]
    step = max(HEAD, _CELLS_TRANSPOSED_AT_ONCE // len(columns))
    for at in paced(range(0, len(body), step), 1):
        block = zip(*(row.cells for row in body[at : at + step]), strict=True)
        for column, cells in zip(columns, block, strict=True):
            column += cells
    return [tuple(column) for column in paced(columns, 1)]


def _without_gaps(
    header: Row | None, columns: list[Cells]
) -> tuple[Cells | None, list[Cells], bool]:
    """The names and the columns, but those with neither name nor cell, and if there were such."""
    names = header.cells if header else None
    if names and len(names) < len(columns):
        return names, columns, False
    kept = [j for j, column in enumerate(columns) if any(column) or (names and names[j])]
    return names and [names[j] for j in kept], [columns[j] for j in kept], len(kept) < len(columns)


def _ragged(row: Row, model: Row) -> BadInput:
    found = counted(len(row.cells), "cell")
    message = f"line {row.line}: {found}, but line {model.line} has {len(model.cells)}"
    return _Misfit(message, row.line, model.line)


def _refuse_totals(
    columns: Sequence[Cells], lines: Sequence[int], separator: str, hints: Hints
) -> None:
    from hardreg.formats.readers.totals import rows_of_totals  # it loads NumPy

    try:
        ends = ([*column[:HEAD], column[-1]] for column in columns)
        mark = hints.decimal or decimal_mark(ends, [*lines[:HEAD], lines[-1]], separator)
    except BadInput:  # it is asked about later, if the rest of the table does not tell
        mark = "."
    if found := [lines[row] for row in rows_of_totals(columns, mark)]:
        below = " if the lines below it are no data either" * (found[-2:] == [*lines[-2:]])
        raise BadInput(
            f"line {found[0]}: this row holds totals or means of other rows; give "
            f"{hints.skip.offer(*found)}{below}, or `keep_totals=True` if it is data"
        )
