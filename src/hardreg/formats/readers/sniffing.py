"""Whether a first row is a header, and whether a first column names the rows.

Each answer is True or False only if the other is impossible or absurd. Otherwise it is None, and
the user is asked. Tables, matrices and edge lists differ in what their cells may hold.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from hardreg.formats.readers import cells
from hardreg.formats.readers.amounts import are_amounts
from hardreg.formats.readers.grid import HEAD
from hardreg.problems.exact import exact, is_number
from hardreg.runtime.deadline import paced

Cells = Sequence[str]

_UNNAMED = frozenset(("", "#", "unnamed: 0", "rownames", "row.names"))
_END_NAMES = [
    pair.split()
    for pair in (
        *("source target", "from to", "src dst", "fromnodeid tonodeid"),
        *("node1 node2", "node_1 node_2", "vertex1 vertex2"),
    )
]


@lru_cache(maxsize=64)
def bit(cell: str) -> bool | None:
    """0 or 1 in any spelling, such as 1.0, 0,00, 1E+00 or TRUE."""
    value = cells.TRUTH.get(cell.lower(), cell.replace(",", "."))
    return bool(exact(value)) if is_number(value) and exact(value) in (0, 1) else None


@dataclass(frozen=True)
class Kind:
    """`is_value` tells the cells that are data and not words. `least` columns hold data."""

    is_value: Callable[[str], bool]
    least: int

    def holds_values(self, column: Cells) -> bool:
        """One bad cell does not make a column text, unless text may be a vertex."""
        found = [self.is_value(cell) for cell in column[:HEAD] if not cells.is_missing(cell)]
        return any(found) and (all(found) if self is EDGES else 2 * sum(found) >= len(found))

    def is_name(self, cell: str) -> bool:
        """Whether it is neither a value nor what programs write for lack of one."""
        lacking = cells.is_missing(cell) or cells.SPREADSHEET_ERROR.fullmatch(cell)
        return not (self.is_value(cell) or lacking or cell.lower().lstrip("-+") == "inf")


TABLE = Kind(cells.is_value, least=1)
MATRIX = Kind(lambda cell: bit(cell) is not None, least=1)
EDGES = Kind(cells.is_numeral, least=2)


def end_columns(names: Cells) -> list[int]:
    """The two columns that a header such as `source,target` calls the ends of an edge, if any."""
    folded = [name.lower() for name in names]
    ends = next((pair for pair in _END_NAMES if set(pair) <= set(folded)), [])
    return sorted(map(folded.index, ends))


def is_header(
    first: Cells, below: Sequence[Cells], kind: Kind, separator: str, *, quoted_alone: bool
) -> bool | None:
    """`below` has the columns under the first row, which may lack a cell at its left."""
    over = zip(reversed(first), reversed(below), strict=False)
    tops = [(cell, column) for cell, column in paced(over) if kind.holds_values(column)][::-1]
    values = [(cell, column) for cell, column in tops if kind.is_value(cell)]
    words = [cell for cell, _ in tops if kind.is_name(cell)]
    by_pandas = _is_pandas_header(first, below, kind, separator)
    if kind is EDGES:
        if end_columns(first) or words or not (values or by_pandas):
            return _heads_edges(first, below, unlike=bool(words) and not values)
        if below and _counts_the_edges(first, below):
            return None
    elif not tops:
        return any(map(kind.is_name, first)) and bool(below or not any(map(kind.is_value, first)))
    elif words and not values:  # but 3o may be a slip of the finger
        return any(cells.is_word(word) or cells.is_numeral(word) for word in words) or None

    # From here on, the row has values where the others do.
    if len(set(first)) < len(first) or (kind is EDGES and not below):
        return False
    if words:  # in a matrix, the 2 of 1,2,3 is not a value
        numbered = _counts(first, 0, 1) or (len(first) > 2 and _counts(first[1:], 0, 1))
        return (kind is MATRIX and numbered) or None
    if not first[0]:  # an empty corner, or a missing value
        labelled = _counts(below[0], 0, 1) or not kind.holds_values(below[0])
        return (labelled and _counts(first[1:], 0)) or None
    return None if by_pandas or quoted_alone or (kind is TABLE and _stands_apart(values)) else False


def _heads_edges(first: Cells, below: Sequence[Cells], *, unlike: bool) -> bool | None:
    """Words may be vertices, and seem so if they come again. `unlike`: they stand over numbers."""
    named_ends = end_columns(first)
    ends = named_ends or [0, 1]
    if len(first) < len(below) or (not first[0] and below and _counts(below[0], 0, 1)):
        return True  # it has no name for the row numbers
    recurs = any(
        word in column
        for i, word in enumerate(first)
        if word and not cells.is_numeral(word)
        for j, column in enumerate(below)
        if i == j or (i in ends and j in ends)
    )
    if named_ends or unlike:
        return None if recurs else True
    return False if not below or (recurs and list(first[:2]) != ["u", "v"]) else None


def _is_pandas_header(first: Cells, below: Sequence[Cells], kind: Kind, separator: str) -> bool:
    """Pandas numbers columns from 0. Between spaces, `0 1` is how most edge lists begin."""
    if kind is EDGES:
        return _counts(first, 0) and (
            separator != " " or not any(map(kind.holds_values, below[:2]))
        )
    return _counts(first, 0) or (kind.is_name(first[0]) and _counts(first[1:], 0))


def _counts_the_edges(first: Cells, below: Sequence[Cells]) -> bool:
    if len(first) != 2 or not re.fullmatch("[0-9]{1,9}", first[0]):
        return False
    return first[1] == str(len(below[0])) and len({*below[0], *below[1]}) <= int(first[0])


def _stands_apart(tops: Sequence[tuple[str, Cells]]) -> bool:
    """Whether numbers look like headings: years, even steps, or each unlike those under it."""
    steps = {round(b - a, 9) for a, b in pairwise(_sizes([cell for cell, _ in tops]))}
    if len(tops) > 2 and len(steps) == 1 and min(steps) > 0:
        return True
    return bool(tops) and all(_is_unlike(cell, column[:HEAD]) for cell, column in tops)


def _is_unlike(cell: str, column: Cells) -> bool:
    if cells.is_year(cell) and not all(map(cells.is_year, column)):
        return True
    if cell.isdecimal() and len(column) > 1 and all(re.search("[.,]", c) for c in column):
        return True
    sizes, own = _sizes(column), _sizes([cell])
    if len(sizes) < 3 or not own:
        return False
    low, high = min(sizes), max(sizes)
    return not low - 3 * (high - low) <= own[0] <= high + 3 * (high - low)


def _sizes(column: Cells) -> list[float]:
    plain = (cell.replace(",", ".") for cell in column)
    return [float(cell) for cell in plain if re.fullmatch(r"-?\d+\.?\d*([eE][-+]?\d+)?", cell)]


def names_rows(
    names: Cells | None, columns: Sequence[Cells], kind: Kind, separator: str, *, quotes: int
) -> bool | None:
    """`names` may lack one for the first column. `quotes` are those of the first row of data."""
    if len(columns) <= kind.least:
        return False
    first = columns[0]
    is_text = not any(map(cells.is_value, paced(first, 4096)))
    if names and len(names) < len(columns):
        return _fills_the_corner(first, kind, separator, is_text=is_text, is_quoted=quotes > 0)
    if names and names[0].casefold() in _UNNAMED:
        return is_text or _are_row_numbers(first) or None
    if kind is EDGES:
        return None if _may_label_edges(names, columns, separator) else False
    if is_text:
        return kind is MATRIX or _are_labels(first)
    if not _are_row_numbers(first):
        return False
    if not names and 0 < quotes < len(columns):  # R quotes its row numbers, and no other number
        return True
    if kind is MATRIX and not all(map(kind.is_value, first)):
        return (len(first) > 2 and _counts(first, 0, 1)) or _is_odd_one_out(names)
    if names:  # in a table, numbers that have a name are data
        return None if kind is MATRIX and _is_odd_one_out(names) and _counts(first, 0, 1) else False
    as_people_draw_it = kind is MATRIX and separator == " " and columns[1][0].isdecimal()
    may_be_pandas_index = not as_people_draw_it and (kind is MATRIX or len(columns) > 2)
    return None if may_be_pandas_index and _counts(first, 0) else False


def _fills_the_corner(
    first: Cells, kind: Kind, separator: str, *, is_text: bool, is_quoted: bool
) -> bool | None:
    """A header is one name short in R's way, or by mistake. Between spaces, it may be a title."""
    numbered, distinct = _are_row_numbers(first), len(set(first)) == len(first)
    if (is_quoted and numbered) or (is_text and distinct and (is_quoted or kind is not EDGES)):
        return True
    if separator != " ":
        return _counts(first, 1) or None
    return None if numbered or (distinct and kind is not EDGES) else False


def _are_row_numbers(column: Cells) -> bool:
    return all(map(str.isdecimal, column)) and len(set(column)) == len(column)


def _are_labels(column: Cells) -> bool | None:
    """Whether text in a table names rows. If it repeats much, it is a factor."""
    present = [cell for cell in paced(column, 4096) if not cells.is_missing(cell)]
    labels = set(present)
    if 4 * len(labels) <= 3 * len(column):
        return False
    if are_amounts(labels):  # but ID 1034 may name a row
        return None if all(map(cells.is_word, labels)) else False
    legible = sum(bool(cells.is_word(c) or re.match(r"\d{4}-\d\d", c)) for c in paced(present))
    return (len(labels) == len(present) and 2 * legible > len(column)) or None


def _may_label_edges(names: Cells | None, columns: Sequence[Cells], separator: str) -> bool:
    """Whether the second and third columns could be the ends, and the first tell edges apart."""
    if names and (end_columns(names) or "weight" in (names[0].lower(), names[2].lower())):
        return False
    first, second, third = map(set, columns[:3])
    if len(first) < len(columns[0]) or _sort_of(columns[1]) != _sort_of(columns[2]):
        return False
    if not names and separator == " ":  # networkx's form, in which a path counts 0, 1, 2 too
        return len(first) > 1 and _counts(columns[0], 0) and not _counts(columns[1][:-1], 1)
    apart = first.isdisjoint(second) and not second.isdisjoint(third)
    return apart or _counts(columns[0], 0, 1) or _is_odd_one_out(names)


def _sort_of(column: Cells) -> tuple[bool, bool]:
    return EDGES.holds_values(column), all(map(str.isdecimal, column))


def _is_odd_one_out(names: Cells | None) -> bool:
    """Whether the first name is unlike the second, as in `id,a,b`, but not `a,b` or `V1,V2`."""
    shapes = [re.sub(r"\d+|^\w$", "", name) for name in (names or ())[:2]]
    return len(set(shapes)) == 2


def _counts(column: Cells, *starts: int) -> bool:
    return bool(column) and any(
        all(cell == str(number) for number, cell in enumerate(paced(column, 4096), start))
        for start in starts
    )
