"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import os
import re
import runpy
import shutil
import subprocess
import sysconfig
from doctest import ELLIPSIS, OutputChecker
from pathlib import Path

import pytest

from hardreg.cli import COMMANDS, app
from hardreg.problems import limits

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "docs/reference"
PAGES = [
    ROOT / "README.md",
    ROOT / "proofs/README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("examples/**/*.md")),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@pytest.mark.usefixtures("workspace")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=name_of)
def test_the_python_examples_run(page):
    Path("example.py").write_text("\n".join(blocks(page, "python")))
    runpy.run_path("example.py", run_name="__main__")


@pytest.mark.usefixtures("workspace")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=name_of)
def test_the_commands_print_what_is_shown(page):
    """As a reader would: save each file, and type each command. `...` stands for any text."""
    for file, text in blocks(page, "(?:console|python file=(.*?))"):
        if file:
            Path(file).write_text(text)
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
            run = subprocess.run(command, shell=True, capture_output=True, text=True)
            assert run.returncode == bool(re.search("fail[ es]|Broken", shown)), run
            assert OutputChecker().check_output(shown or "...", run.stdout, ELLIPSIS), run.stdout


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_pages_of_the_rules_are_current():
    for name, text in runpy.run_path(REFERENCE / "rules/generate.py")["pages"]().items():
        assert (REFERENCE / "rules" / name).read_text() == text, "run generate.py there"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_in_the_reference_and_every_option_in_its_help(name):
    assert f"`hardreg {name}`" in (REFERENCE / "commands.md").read_text()
    for parameter in app.get_command(None, name).params:
        assert parameter.param_type_name == "argument" or parameter.help, parameter.opts


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_option_that_a_page_names_exists(page):
    parameters = [p for name in COMMANDS for p in app.get_command(None, name).params]
    flags = {"--help", "--quick", *(flag for p in parameters for flag in p.opts + p.secondary_opts)}
    assert set(re.findall(r"`(--[a-z-]+)", page.read_text())) <= flags


# For each limit, how its row in the table begins.
ROW_OF_LIMIT = {
    "FILE_BYTES": "a file",
    "DIGITS": "digits in a numerator",
    "UNPAID_DIGITS": "digits in a number with",
    "EXACT_BYTES": "bytes in the result",
    "ROWS": "rows of a matrix",
    "COLUMNS": "columns, sets",
    "ENTRIES": "non-zeros",
    "DENSE_CELLS": "cells of a dense matrix",
    "ARRAY_CELLS": "cells of an array",
    "CELL_BYTES": "bytes in a packed cell",
    "RULES_IN_CHAIN": "rules in a chain",
    "CLAUSE_LITERALS": "literals",
    "UNMENTIONED": "columns or variables in a JSON file",
    "PROJECTED_ROWS": "rows in `robust-to-sparse`",
    "ELIMINATION_WORK": "operations in its elimination",
    "ELIMINATION_HELD": "entries that its elimination holds",
    "FREE_WORK": "operations to check the trees of cases in any file",
    "WORK_AN_ENTRY": "further operations for each",
    "WORK": "operations in all",
    "FLOORS": "floors",
    "COUNTER_CELLS": "cells of an at-most-k counter",
}


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_every_limit_is_stated(name):
    assert name in ROW_OF_LIMIT, "give it a row in limits.md, and name that row above"
    row = rf"^\| {re.escape(ROW_OF_LIMIT[name])}[^|]*\| (\d+(?:,\d{{3}})*)( MiB)?"
    ((figure, in_mib),) = re.findall(row, (REFERENCE / "limits.md").read_text(), re.M)
    assert int(figure.replace(",", "")) * (2**20 if in_mib else 1) == getattr(limits, name)
