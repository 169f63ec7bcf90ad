"""The lines of a grid that are neither data nor names: comments and titles."""

from collections import Counter
from collections.abc import Sequence

from hardreg.formats.readers import sniffing
from hardreg.formats.readers.cells import is_word
from hardreg.formats.readers.grid import HEAD, Grid, Row, filled_width
from hardreg.formats.readers.sniffing import EDGES, Cells, Kind
from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt
from hardreg.runtime.deadline import paced


def without_comments(grid: Grid, kind: Kind, given: bool | None) -> tuple[list[Row], list[Row]]:
    """The rows and the comments. A line such as `#news,ana` is a doubt if it could be a row."""
    if not grid.marked:
        return grid.rows, grid.comments
    plain = [row for row in paced(grid.rows, 4096) if row.line not in grid.marked]
    marked = [row for row in grid.rows if row.line in grid.marked]
    numeric = _numeric(plain or marked, kind)

    def could_be_data(cells: Cells) -> bool:
        is_heading = kind is EDGES and sniffing.end_columns(_unmarked(cells))
        fits = len(cells) == len(numeric) and not _clashes(cells[1:], numeric[1:], kind)
        return fits and any(cells[1:]) and not is_heading

    kept = [] if given else [row for row in paced(marked) if could_be_data(row.cells)]
    if kept and plain and given is None:
        raise BadInput(
            f"line {kept[0].line}: {excerpt(kept[0].cells[0])} may start a comment or a row of "
            "data; give `comments=True` or `comments=False`"
        )
    lines = {row.line for row in kept}
    comments = [Row(line, _unmarked(cells)) for line, cells in paced(marked) if line not in lines]
    return sorted(plain + kept), sorted(grid.comments + comments)


def _unmarked(cells: Cells) -> list[str]:
    return [cells[0].lstrip("#") or cells[0], *cells[1:]]


def count_titles(rows: list[Row], kind: Kind, separator: str) -> int:
    """How many of the first rows are text that could be neither the header nor damaged data."""
    numeric, head = _numeric(rows, kind), [row.cells for row in rows[:HEAD]]
    if all(sum(map(bool, cells)) <= 1 for cells in head):
        return 0
    width = max(filled_width(cells) for cells in head if len(cells) == len(numeric))

    def is_prose(cells: Cells) -> bool:
        """A row may have lost or gained a cell at either end, and still be data."""
        ways = [(cells, numeric), (cells[::-1], numeric[::-1])]
        return any(map(str.isalpha, cells[0])) and all(_clashes(*way, kind) for way in ways)

    def is_heading(cells: Cells) -> bool:
        return filled_width(cells) in (width - 1, width) and _clashes(cells, numeric, kind)

    for at, cells in enumerate(head[:-1]):
        texts = [cell for cell in cells if cell]
        is_lone = len(texts) == 1 and any(map(str.isalpha, texts[0])) and kind.is_name(texts[0])
        if is_lone and width == 2 and not cells[0] and cells[1]:  # a name beside an empty corner
            return at
        is_phrase = is_prose(cells) and filled_width(cells) not in (width - 1, width)
        if separator == " ":  # its words may happen to be as many as the columns
            is_phrase |= (
                is_prose(cells) and is_prose(head[at + 1]) and all(map(is_word, head[at + 1]))
            )
        else:
            is_phrase = is_phrase and any(map(is_heading, head[at:]))
        if not (is_lone or is_phrase):
            return at
    return len(head) - 1


def _numeric(rows: list[Row], kind: Kind) -> list[bool]:
    """For each column of the commonest length of row, whether it holds values."""
    head = [row.cells for row in rows[:HEAD]][::-1]  # so that a tie goes to the later rows
    if not head:
        return []
    width = Counter(map(len, head[: len(head) // 2 + 1])).most_common(1)[0][0]
    alike = [cells for cells in head if len(cells) == width]
    return [kind.holds_values(c) for c in zip(*alike[: len(alike) // 2 or 1], strict=True)]


def _clashes(cells: Cells, numeric: Sequence[bool], kind: Kind) -> bool:
    """Whether a word stands where values belong."""
    return any(wanted and kind.is_name(cell) for cell, wanted in zip(cells, numeric, strict=False))
