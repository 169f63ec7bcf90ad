"""`skip`, and the messages that offer it."""

import json
import re

import pytest
from click.testing import CliRunner

import hardreg
from hardreg import BadInput
from hardreg.cli import app
from tests.formats.readers.sites import HEADER, LOSS, ROWS

UNITS = "kg/s,m2,yr,kPa"
SETTINGS = [f"{i}.5,setting {i}" for i in range(60)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("lines", "skip"),
    [
        ([HEADER, UNITS, *ROWS], "2"),
        ([HEADER, "-,m2,,kPa", *ROWS], "2"),
        ([HEADER, UNITS, "Avg,Avg,Smp,Avg", *ROWS], "'2..3'"),
        ([*SETTINGS, HEADER, *ROWS], "'1..60'"),
        ([*(line + ",," for line in SETTINGS), HEADER, *ROWS], "'1..60'"),
        ([*SETTINGS[:3], "", HEADER, UNITS, *ROWS, "", "Source: us"], "'1..4,6,32'"),
        ([HEADER, *ROWS, "Source: us,,,", "Printed in 2020,,,"], "'26..27'"),
        ([HEADER, *ROWS[:9], HEADER, *ROWS[9:]], "11"),
    ],
)
def test_the_skip_that_is_offered_gives_the_clean_table(file, lines, skip, end):
    path = file("csv", end.join(lines))
    with pytest.raises(BadInput, match=re.escape(f"`skip={skip}`")):
        hardreg.solve(path, k=1)
    assert hardreg.solve(path, k=1, skip=skip.strip("'")).loss == LOSS


@pytest.mark.parametrize("row", ["30,3o,39,63.73", "30,,39,63.73"])
def test_a_slip_in_a_row_of_data_is_not_blamed_on_the_line(file, row):
    with pytest.raises(BadInput, match="line 4") as caught:
        hardreg.solve(file("csv", "\n".join([HEADER, *ROWS[:2], row, *ROWS[2:]])), k=1)
    assert "skip=" not in str(caught.value)


def test_messages_keep_the_file_s_numbers_and_add_to_what_is_skipped(file):
    text = "\n".join(['a "preamble in \xb0C', HEADER, *ROWS, "the end"]).encode("latin-1")
    with pytest.raises(BadInput, match=r"line 27: 1 cell, but line 2 has 4.*`skip='1,27'`"):
        hardreg.solve(file("csv", text), k=1, skip=1)
    found = hardreg.solve(file("csv", text), k=1, skip=[range(27, 99), 1])
    assert (found.loss, found.notes[0]) == (LOSS, "skipped as asked: lines 1,27..98")


@pytest.mark.parametrize(
    ("extension", "text", "question"),
    [
        ("cnf", "p cnf 2 1\n1 -2 0\n", {}),
        ("clq", "p edge 2 1\ne 1 2\n", {"k": 2}),
        ("dlx", "a b\na\nb\n", {}),
        ("mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", {"k": 2}),
        ("3lin", "x + y = 1\n", {"k": 0}),
        ("edgelist", "1 2\n2 3\n1 3\n", {"k": 2}),
        ("csv", "a,b\n1,0\n0,1\n1,1\n", {}),
    ],
)
def test_each_format_offers_and_takes_it(read, extension, text, question):
    clean, last = read(extension, text, **question), text.count("\n") + 1
    with pytest.raises(BadInput, match=f"`skip={last}`"):
        read(extension, text + "Made by me today\n", **question)
    noisy = f"Made by me\n{text}Made by me today\n"
    assert read(extension, noisy, skip=[1, last + 1], **question) == clean
    if extension in ("cnf", "clq", "dlx", "mtx"):  # the others know a title
        with pytest.raises(BadInput, match="`skip=1`"):
            read(extension, noisy, **question)


@pytest.mark.parametrize("skip", [0, -1, True, 1.5, "", "2-4", "4..2", range(3), range(1, 9, 2), 3])
def test_what_names_no_line_is_refused(read, skip):
    with pytest.raises(BadInput, match="`skip`"):
        read("dlx", "a\na\n", skip=skip)


def test_json_has_no_lines_to_skip(read):
    with pytest.raises(BadInput, match="`skip` does not apply"):
        read("json", '\n{"universe": [], "sets": []}', skip=1)


@pytest.mark.parametrize("command", ["certify", "reduce -o out.json", "explore", "solve -k 1"])
def test_each_command_takes_it(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(options):
        text = "a,b\nkg,m\n1,0\n0,1\n1,1\nend\n"
        return CliRunner().invoke(app, f"{command} - --format csv {options}", input=text)

    assert "give --skip 2,6" in run("").stderr
    assert (
        "skipped as asked: lines 2,6" in json.loads(run("--skip 6 --skip 2 --json").stdout)["notes"]
    )
