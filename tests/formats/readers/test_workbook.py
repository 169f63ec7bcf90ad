"""What a workbook marks or hides, and workbooks that are larger than they seem."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

import hardreg
from hardreg import BadInput, TooLarge
from tests.formats.readers.sites import HEADER, LOSS, ROWS


@pytest.fixture
def sheet():
    made = openpyxl.Workbook().active
    made.append(HEADER.split(","))
    for row in ROWS:
        made.append(list(map(float, row.split(","))))
    return made


@pytest.fixture
def solve(file, sheet):
    def solved(old=b"", new=b"", **options):
        saved, edited = io.BytesIO(), io.BytesIO()
        sheet.parent.save(saved)
        with zipfile.ZipFile(saved) as before, zipfile.ZipFile(edited, "w") as after:
            for name in before.namelist():
                after.writestr(name, before.read(name).replace(old, new))
        return hardreg.solve(file("xlsx", edited.getvalue()), k=1, **options)

    return solved


def test_the_table_s_own_mark_tells_totals_that_do_not_add_up(sheet, solve):
    sheet.append([30, 3886, 39, 63.73])  # the maxima
    sheet.add_table(Table(displayName="T", ref="A1:D26", totalsRowCount=1))
    with pytest.raises(BadInput, match=r"line 26: the workbook marks .*`skip=26`"):
        solve()
    assert solve(skip=26).loss == LOSS
    assert solve(keep_totals=True).result.instance.A.height == 25


def test_a_hidden_column_is_asked_about(sheet, solve):
    for row, value in enumerate(["helper", *range(24)], 1):
        sheet.cell(row, 6, value)
    sheet.column_dimensions.group("E", "G", hidden=True)
    with pytest.raises(BadInput, match="hides column F; give `hidden=True`"):
        solve()
    assert solve(hidden=False).loss == solve(exclude="helper").loss == LOSS
    assert solve(hidden=True).result.instance.b == tuple(range(24))


def test_a_hidden_row_is_asked_about_unless_it_is_empty(sheet, solve):
    sheet.row_dimensions[26].hidden = True
    assert solve().loss == LOSS
    for column in range(1, 5):
        sheet.cell(26, column, 99)
    with pytest.raises(BadInput, match="hides line 26"):
        solve()
    assert solve(hidden=False).loss == solve(skip=26).loss == LOSS
    assert solve(hidden=True).result.instance.A.height == 25


def test_lines_are_the_sheet_s_rows(sheet, solve):
    sheet.insert_rows(2)
    for column, unit in enumerate(["kg/s", "m2", "yr", "kPa"], 1):
        sheet.cell(2, column, unit)
    sheet.insert_rows(1, 3)
    with pytest.raises(BadInput, match="`skip=5`"):
        solve()
    assert solve(skip=5).loss == LOSS


def test_a_row_out_of_order_is_not_dropped(solve):
    with pytest.raises(BadInput, match="row 3 comes after row 8"):
        solve(b'<row r="9"', b'<row r="3"')


@pytest.mark.parametrize(
    ("old", "new", "times"),
    [
        (b'<row r="2"', b'<row r="2000000000"', 0),
        (b"</cellXfs>", b"<xf/>", 1_100_000),
        (b'<c r="A2"', b'<c a="" b="" c="" d="" e="" f="" g="" h="" i=""/>', 110_000),
    ],
    ids=["row number", "styles", "one row"],
)
def test_a_vast_part_is_refused(solve, old, new, times):
    with pytest.raises(TooLarge):
        solve(old, new * times + old if times else new)
