"""A sheet of an Excel workbook as rows of cells. A row's line is its number in the sheet.

openpyxl's parts are called one by one. Its read-only sheets do not tell what is hidden, and make up
each row that the file leaves out; its other sheets hold a whole workbook in memory.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.functions import fromstring

from hardreg.formats.readers.cells import SPREADSHEET_ERROR
from hardreg.formats.readers.grid import COMMENT, HEAD, Grid, Row
from hardreg.formats.readers.sizes import MeteredXML, require_at_most
from hardreg.formats.readers.source import Source, spans
from hardreg.problems import BadInput, Error, limits
from hardreg.problems.exact import excerpt
from hardreg.problems.options import require_known
from hardreg.runtime.deadline import paced

# XML tags and attributes: in the shared strings, and in one row or any other part.
_MOST_IN_STRINGS, _MOST_AT_ONCE = 8_000_000, 1_000_000


class _Sheet(NamedTuple):
    rows: list[Row]
    hidden_rows: set[int]
    hidden_columns: list[range]  # counted from 0
    totals: list[range]  # the rows that the sheet's tables mark as such


class _Archive(zipfile.ZipFile):
    most = _MOST_AT_ONCE

    def open(self, *arguments: Any, **keywords: Any) -> Any:
        return MeteredXML(super().open(*arguments, **keywords), self.most)


def split_workbook(source: Source, unused: Collection[str]) -> Grid:
    """The sheet that the user named, or else the only one that has data."""
    hints, sheets = source.hints, _sheets(source.content, source.hints.sheet)
    if len(sheets) > 1:
        raise BadInput(f"the sheets {', '.join(map(excerpt, sheets))} have data; give `sheet`")
    if not sheets:
        raise BadInput("there is no data")
    ((name, sheet),) = sheets.items()
    source.notes.append(f"the sheet {excerpt(name)} was read")
    if hints.skip:
        source.notes.append(hints.skip.note(sheet.rows[-1].line))
    rows = [row for row in paced(sheet.rows) if row.line not in hints.skip]
    width = max((len(row.cells) for row in rows), default=0)
    limits.limit("cells", width * len(rows), limits.ENTRIES)
    for row in paced(rows):
        row.cells.extend([""] * (width - len(row.cells)))
    rows = _without_hidden(sheet._replace(rows=rows), source, unused)
    totals = [row.line for run in sheet.totals for row in paced(rows) if row.line in run]
    if totals and not hints.keep_totals:
        raise BadInput(
            f"line {totals[0]}: the workbook marks this row as totals; give "
            f"{hints.skip.offer(*totals)}, or `keep_totals=True` if it is data"
        )
    data, comments, marked = [], [], set()
    for line, cells in paced(rows):
        if mark := COMMENT.match(cells[0]):
            comments.append(Row(line, [cells[0][mark.end() :], *cells[1:]]))
            continue
        data.append(Row(line, cells))
        if cells[0].startswith(("#", "%")) and not SPREADSHEET_ERROR.match(cells[0]):
            marked.add(line)
    return Grid(data, ",", comments, frozenset(marked))


def _without_hidden(sheet: _Sheet, source: Source, unused: Collection[str]) -> list[Row]:
    """What is hidden is a doubt, unless it is empty, or a column that the caller will leave out."""
    rows, given = sheet.rows, source.hints.hidden
    lines = [row.line for row in rows if row.line in sheet.hidden_rows]
    width = len(rows[0].cells) if rows else 0
    columns = [
        j
        for j in paced(sorted({j for run in paced(sheet.hidden_columns) for j in run[:width]}), 1)
        if j < width
        and any(row.cells[j] for row in rows)
        and next((row.cells[j] for row in rows[:HEAD] if row.cells[j]), None) not in unused
    ]
    places = [f"column {get_column_letter(j + 1)}" for j in columns[:8]] + ["..."] * len(
        columns[8:9]
    )
    if not (what := ", ".join(places + [spans("line", lines)] * bool(lines))):
        return rows
    if given is None:
        raise BadInput(
            f"the sheet hides {what}; give `hidden=True` to read what is hidden, or "
            "`hidden=False` to leave it out"
        )
    source.notes.append(f"hidden, and {'read' if given else 'left out'}: {what}")
    if given:
        return rows
    kept = sorted(set(range(width)).difference(columns))
    shown = (row for row in paced(rows) if row.line not in sheet.hidden_rows)
    return [Row(line, left) for line, cells in shown if any(left := [cells[j] for j in kept])]


def _sheets(content: bytes, wanted: str | None) -> dict[str, _Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles and extensions
            book = _opened(content)
            paths = {
                sheet.name: link.target
                for sheet, link in book.parser.find_sheets()
                if link.Type.endswith("/worksheet")
            }
            if wanted is not None:
                require_known("sheet", wanted, paths)
                paths = {wanted: paths[wanted]}
            return {name: sheet for name, sheet in _parsed(book, paths) if sheet.rows}
    except (Error, MemoryError):
        raise
    except Exception as error:  # openpyxl fails wherever it meets something unexpected
        raise BadInput(f"it is not a sound .xlsx workbook: {error}") from None


def _opened(content: bytes) -> Any:
    book = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
    book.archive = archive = _Archive(io.BytesIO(content))
    size = sum(part.file_size for part in archive.infolist())
    limits.limit("bytes in the unpacked workbook", size, limits.FILE_BYTES)
    book.read_manifest()
    book.read_workbook()
    apply_stylesheet(archive, book.wb)
    archive.most = _MOST_IN_STRINGS
    book.read_strings()
    archive.most = _MOST_AT_ONCE
    return book


def _parsed(book: Any, paths: Mapping[str, str]) -> Iterator[tuple[str, _Sheet]]:
    lines = size = characters = 0
    for name, path in paths.items():
        xml, rows, last = book.archive.open(path), [], 0
        dates = {"epoch": book.wb.epoch, "date_formats": book.wb._date_formats}
        parser = WorkSheetParser(xml, book.shared_strings, data_only=True, **dates)
        for line, found in parser.parse():
            if line <= last:
                raise ValueError(f"row {line} comes after row {last}")
            texts = {cell["column"]: text for cell in found if (text := _text(cell["value"]))}
            width = max(texts, default=0)
            lines, size = lines + line - last, size + max(width, len(found))
            characters += sum(map(len, texts.values()))
            limits.limit("rows in the workbook", lines, limits.ROWS)
            require_at_most("cells", size, limits.ENTRIES)
            require_at_most("characters in the cells", characters, limits.FILE_BYTES)
            if texts:
                rows.append(Row(line, [texts.get(j, "") for j in range(1, width + 1)]))
            xml.held, last = 0, line
        hidden = {int(line) for line, row in parser.row_dimensions.items() if _hides(row, "ht")}
        columns = [
            range(int(group["min"]) - 1, int(group["max"]))
            for group in parser.column_dimensions.values()
            if _hides(group, "width")
        ]
        yield name, _Sheet(rows, hidden, columns, list(_totals(book, path)))


def _hides(attributes: Mapping[str, str], extent: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(extent, 1)) == 0


def _totals(book: Any, path: str) -> Iterator[range]:
    if (links := get_rels_path(path)) in book.valid_files:
        for link in get_dependents(book.archive, links):
            if link.Type.endswith("/table"):
                table = fromstring(book.archive.read(link.target))
                stop = range_boundaries(table.get("ref"))[3] + 1
                yield range(stop - int(table.get("totalsRowCount", 0)), stop)


def _text(value: object) -> str:
    text = "" if value is None else str(value).strip()
    # A fourth decimal keeps the number 1.234 from ever passing for a thousand and more.
    return text + "0" if isinstance(value, float) and re.search(r"\.\d{3}$", text) else text
