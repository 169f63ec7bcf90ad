"""The sizes past which input is refused. docs/reference/limits.md explains each."""

from hardreg.runtime.errors import TooLarge

FILE_BYTES = 256 * 2**20
DIGITS = 100_000
UNPAID_DIGITS = 4_000  # that a few characters may stand for, as 1e-4000 does
EXACT_BYTES = 1_000_000_000
ROWS = 2_000_000
COLUMNS = 2_000_000
ENTRIES = 20_000_000
DENSE_CELLS, ARRAY_CELLS = 100_000_000, 200_000_000
CELL_BYTES = 512  # in a file
RULES_IN_CHAIN = 8
CLAUSE_LITERALS = 10_000_000
UNMENTIONED = 100_000
PROJECTED_ROWS = 1_500
ELIMINATION_WORK, ELIMINATION_HELD = 100_000_000, 30_000_000
FLOORS = 100
COUNTER_CELLS = 500_000
# For trees of cases: what any file may cost, what each entry and step adds, and the most.
FREE_WORK, WORK_AN_ENTRY, WORK = 10_000_000, 20_000, 10_000_000_000


def limit(what: str, size: int, most: int) -> None:
    """Refuse a size above `most`. Call it before building the thing."""
    if size > most:
        shown = f"{size:,}" if size < 10**18 else "more than 10^18"
        raise TooLarge(f"too many {what}: {shown}, and the limit is {most:,}")


def limit_shape(rows: int, columns: int, entries: int, *, of: str = "the matrix") -> None:
    limit(f"rows in {of}", rows, ROWS)
    limit(f"columns in {of}", columns, COLUMNS)
    limit(f"non-zero entries in {of}", entries, ENTRIES)


def limit_dense(rows: int, columns: int) -> None:
    limit_shape(rows, columns, 0)
    limit("cells in a dense matrix", rows * columns, DENSE_CELLS)
