"""Scanning a long file gives the same table, notes and errors as splitting every line."""

import random
from fractions import Fraction

import pytest

from hardreg.formats.readers import table as tables
from hardreg.formats.readers.lines import Lines
from hardreg.formats.readers.long_text import split_long
from hardreg.formats.readers.regression import regression_on
from hardreg.formats.readers.source import Hints, Source
from hardreg.problems import BadInput

ROWS = 460
NUMERALS = [
    *("0", "-0", "-0.000", "007", "5.", "0.1", "1e3", "-1.25E-07", "2e+000", "0e999", "1e-150"),
    *("9" * 19, "0." + "0" * 30 + "9" * 19, "-1.234567890123456789e-01", '"2.5"'),
]
FOR_THE_GENERAL_READER = ["9" * 20, "18446744073709551617", "+1", ".5", "1/3", " 4 ", "1e-400"]
FAULTS = [
    *(
        "",
        "NA",
        "-",
        "1e",
        "1e+",
        "e5",
        "1.2.3",
        "--1",
        "1-",
        "1e5000",
        "1e1.5",
        "total",
        "é",
        "\0",
    ),
    *(
        '"',
        '"a""b"',
        'a"b',
        '"1"2',
        '"1,5"',
        '"1\n2"',
        "1,5",
        "1;5",
        "1\t5",
        "1 5",
        "1\r5",
        "\udcff",
    ),
    *("#", "% 1", " #", "\n", "\n,,\n", "\n;;\n"),
]


def lines_of(style):
    r = random.Random(0)
    rows = [[str(r.randrange(-99, 99)), f"{r.gauss():.4f}", repr(r.gauss())] for _ in range(ROWS)]
    if style == "R":
        named = ([f'"{i}"', f'"{"uv"[i % 2]}"', *row] for i, row in enumerate(rows, 1))
        return [['""', '"f"', '"a"', '"b"', '"y"'], *named]
    if style == "German":
        return [["Titel"], ["a", "b", "y"], *([c.replace(".", ",") for c in row] for row in rows)]
    return rows if style == "spaces" else [["# made today"], ["a", "b", "y"], *rows]


def source_of(lines, style, skip=None):
    separator = {"German": ";", "spaces": " ", "tabs": "\t"}.get(style, ",")
    end = "\r\n" if style == "German" else "\n"
    text = end.join(map(separator.join, lines)) + {"R": end, "German": 2 * end}.get(style, "")
    skipped = Lines.of(skip)
    content = text.encode(errors="surrogateescape")
    return Source(skipped.emptied_in(content) if skip else content, hints=Hints(skip=skipped))


@pytest.fixture
def both_ways(monkeypatch, all_is_packed):
    def read(lines, style, least_bytes, drop_missing, skip):
        monkeypatch.setattr(tables, "_BYTES_WORTH_SCANNING", least_bytes)
        try:
            table = tables.read_table(source_of(lines, style, skip))
            table = table.complete_rows() if drop_missing else table
            return regression_on(table, "robust", 1, None, True), list(table.lines)
        except BadInput as error:
            return str(error)

    def compared(lines, style, drop_missing=False, skip=None):
        scanned = read(lines, style, 0, drop_missing, skip)
        assert scanned == read(lines, style, 10**9, drop_missing, skip)
        return scanned

    return compared


STYLES = ["commas", "R", "German", "spaces", "tabs"]


@pytest.mark.parametrize("style", STYLES)
def test_common_files_are_scanned(both_ways, style):
    lines = lines_of(style)
    assert split_long(source_of(lines, style))
    assert both_ways(lines, style)[0].instance.A.dense
    lines[-3][-1] = lines[9][-2] = "NA"
    assert len(both_ways(lines, style, drop_missing=True)[1]) == ROWS - 2


@pytest.mark.parametrize("extra", ["1", *FOR_THE_GENERAL_READER])
def test_a_decimal_stays_that_decimal(both_ways, extra):
    lines, cells = lines_of("commas"), [*NUMERALS, extra]
    for line, cell in zip(lines[-len(cells) :], cells, strict=True):
        line[-1] = cell
    b = both_ways(lines, "commas")[0].instance.b
    assert list(b[-len(cells) :]) == [Fraction(cell.strip('"')) for cell in cells]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_far_down_is_treated_alike(both_ways, fault):
    r = random.Random(fault.encode(errors="replace"))
    for row, column in [(r.choice([440, 441, 442, -1]), 0), (r.choice([441, 450, -1]), -1)]:
        lines = lines_of(style := r.choice(STYLES))
        lines[row][column] = fault
        both_ways(lines, style, drop_missing=r.random() < 0.3)


def test_facts_about_a_whole_column_take_in_its_end(both_ways):
    lines = lines_of("R")
    lines[-1][0] = '"1"'
    assert "may name the rows or be data" in both_ways(lines, "R")
    lines = [["a", "y"], *([str(i % 7), str(i % 5)] for i in range(ROWS)), ["1,5", "2"]]
    assert both_ways(lines, "German")[0].instance.A.row(ROWS) == {0: 1, 1: Fraction(3, 2)}
    lines[-1] = [str(sum(int(line[j]) for line in lines[1:-1])) for j in (0, 1)]
    assert f"line {ROWS + 2}: this row holds totals" in both_ways(lines, "German")


@pytest.mark.parametrize("style", ["commas", "German"])
def test_a_file_is_still_scanned_when_lines_are_skipped(both_ways, style):
    *_, header = (lines := lines_of(style))[:2]
    lines = [*[["set", "5"]] * 60, header, ["kg", "m", "s"], *lines[2:], ["In 2020", "", ""]]
    assert f"`skip='1..60,62,{len(lines)}'`" in both_ways(lines, style, skip="1..60")
    skip = f"1..60,62,510..512,{len(lines)}"
    assert split_long(source_of(lines, style, skip))
    assert both_ways(lines, style, skip=skip)[1] == [*range(63, 510), *range(513, len(lines))]
