"""The regression that a table and a question about it make, with factors coded as R does."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hardreg.formats.readers.amounts import are_amounts
from hardreg.formats.readers.cells import refuse_twins
from hardreg.formats.readers.table import Table, listed
from hardreg.problems import (
    BadInput,
    Matrix,
    Regression,
    RobustRegression,
    SparseRegression,
    limits,
)
from hardreg.problems.base import counted, distinct_labels
from hardreg.problems.column import Column
from hardreg.problems.exact import excerpt
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import located
from hardreg.runtime.signals import holding_signals

INTERCEPT = "(intercept)"


class Design(NamedTuple):
    instance: Regression
    notes: list[str]
    factors: dict[str, list[str]]  # the indicators that each is coded as


@holding_signals()
def regression_on(
    table: Table, problem: str, k: int, response: str | None, intercept: bool
) -> Design:
    """The response is the last column unless it is named."""
    y = len(table.names) - 1 if response is None else table.find(response)
    if _levels(table, y) or (
        response is not None and table.is_text(y) and not table.has_amounts(y)
    ):
        raise _no_response(table, y, is_named=response is not None)
    names, columns, codings, factors = _predictors(table, y, intercept)
    fit = (
        f"{table.names[y]} is fitted on {counted(len(columns), 'column')} of "
        f"{counted(table.height, 'row')}, {'with' if intercept else 'without'} an intercept"
    )
    notes = [*table.notes, *codings, fit]
    if intercept:
        if INTERCEPT in names:
            raise BadInput(f"a column is already named {INTERCEPT}; give `intercept=False`")
        names = [INTERCEPT, *names]
        columns = [Column(b"\1" * table.height, 1, 1, table.height), *columns]
    A, b = Matrix.from_columns(columns, table.height), table.numbers(y)
    instance: Regression
    if problem == "robust":
        rows = table.row_names or (table.origins and [f"row {i + 1}" for i in table.origins])
        instance = RobustRegression(A, b, k, column_names=names, row_names=rows or None)
    else:
        instance = SparseRegression(A, b, k, free=[0] if intercept else [], column_names=names)
    return Design(instance, notes, factors)


def _no_response(table: Table, y: int, *, is_named: bool) -> BadInput:
    name, levels = excerpt(table.names[y]), _levels(table, y)
    what = f"the response, {name}," if is_named else f"the last column, {name},"
    advice = "give `response` a column of numbers"
    if len(levels) == 2:
        advice += f", or write {excerpt(levels[0])} as 0 and {excerpt(levels[1])} as 1"
    return BadInput(f"{what} is {'a factor' if levels else 'text'}; {advice}")


def most_trimmed(rows: int, columns: int) -> int:
    """The rows that a robust fit ignores by default, for the highest breakdown point."""
    return max(0, rows - (rows + columns + 1) // 2)


def _predictors(
    table: Table, y: int, intercept: bool
) -> tuple[list[str], list[Column], list[str], dict[str, list[str]]]:
    names: list[str] = []
    columns: list[Column] = []
    notes: list[str] = []
    factors: dict[str, list[str]] = {}
    size = 0
    for j, name in enumerate(table.names):
        if j == y:
            continue
        if not (levels := _levels(table, j)):
            names.append(name)
            columns.append(table.numbers(j))
            size += len(columns[-1].cells)
            limits.limit("bytes in a dense matrix", size, limits.EXACT_BYTES)
            continue
        if gaps := table.missing(j):
            raise table.lack(gaps[0], j)
        # Without an intercept, the first factor keeps all its levels and stands in for one.
        coded = levels[1:] if intercept or notes else levels
        cells = (len(columns) + len(coded)) * table.height
        limits.limit(f"cells once the factor {excerpt(name)} is coded", cells, limits.ENTRIES)
        factors[name] = indicators = [f"{name}{level}" for level in coded]
        names += indicators
        factor = list(table.columns[j])
        columns += [Column.of([int(cell == level) for cell in factor]) for level in paced(coded, 1)]
        baseline = "" if coded is levels else f", against {levels[0]}"
        notes.append(
            f"{name} is a factor of {counted(len(levels), 'level')}, "
            f"coded as {listed(indicators) or 'no column'}{baseline}"
        )
    distinct_labels("columns or indicators", names)
    return names, columns, notes, factors


def _levels(table: Table, j: int) -> Sequence[Any]:
    """The levels that occur, in order, if the column is a factor."""
    if declared := table.categories.get(table.names[j]):
        occurring = set(table.columns[j])
        return [level for level in declared if level in occurring]
    if not table.is_text(j):
        return []
    gaps = set(table.missing(j))
    present = [cell for i, cell in paced(enumerate(table.columns[j]), 4096) if i not in gaps]
    levels = set(present)
    if len(levels) == len(present) or (table.hints.units is not False and are_amounts(levels)):
        return []
    ordered = sorted(levels, key=lambda level: (level.casefold(), level.swapcase()))
    if table.lines and not table.hints.exact_names:
        with located(f"column {excerpt(table.names[j])}"):
            refuse_twins(ordered)
    return ordered
