"""Writing CSV that a spreadsheet will show and not run."""

import csv
import io
from collections.abc import Iterable


def inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a name as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    return table.getvalue().encode(errors="backslashreplace")
