"""A class, as course platforms hand it over."""

import csv
import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from hardreg.cli import app
from hardreg.external.loading import load_file
from hardreg.problems import BadInput
from hardreg.verifiers.submissions import Finder
from tests.verifiers.submissions import HOMEWORK

RULE = (HOMEWORK / "vertex_cover_to_set_cover/solution.py").read_text()
WRONG = RULE.replace("graph.k)", "graph.k + 1)")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def zipped(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return Path(name).read_bytes()


def notebook(*codes):
    cells = [{"cell_type": "code", "source": code.splitlines(keepends=True)} for code in codes]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *cells]})


def entries(name, **keywords):
    Path("scratch").mkdir(exist_ok=True)
    found = Finder(Path("scratch"), **keywords).all_in(name)
    return {entry.name: Path(entry.rule).name if entry.rule else entry.reason for entry in found}


def test_every_entry_is_one_student():
    files = {
        "ada_1_HW1.PY": RULE,
        "Ben B_2_assignsubmission_file_/src/main.py": RULE,
        "Ben B_2_assignsubmission_file_/src/gadgets.py": "def edge(): ...",
        "Ben B_2_assignsubmission_file_/.ipynb_checkpoints/main.py": RULE,
        "cy.zip": zipped("cy.zip", {"hw/hw.ipynb": notebook(RULE), "hw/test.py": "import hw"}),
        "dee/a.py": RULE,
        "dee/b.py": RULE,
        "eve.pdf": "%PDF",
        "fay.zip": "not a zip",
        ".DS_Store": "",
    }
    zipped("all.zip", {"__MACOSX/._a.py": "", **{f"export/{k}": v for k, v in files.items()}})
    with zipfile.ZipFile("all.zip") as archive:
        archive.extractall("all")
    for name in "all.zip", "all":
        assert entries(name) == {
            f"{name}/export/Ben B_2_assignsubmission_file_": "main.py",
            f"{name}/export/ada_1_HW1.PY": "ada_1_HW1.PY",
            f"{name}/export/cy.zip": "hw.ipynb",
            f"{name}/export/dee": "it must be one rule, but there is one in each of a.py, b.py",
            f"{name}/export/eve.pdf": "there is no .py file or notebook, only eve.pdf",
            f"{name}/export/fay.zip": "fay.zip cannot be read as a zip: File is not a zip file",
        }
    assert entries("all.zip/export/ada_1_HW1.PY") == {"all.zip/export/ada_1_HW1.PY": "ada_1_HW1.PY"}


def test_the_lecturers_files_are_no_submission_and_an_empty_class_is_refused():
    Path("class").mkdir()
    Path("class/task.py").touch()
    with pytest.raises(BadInput, match="holds no submission"):
        entries("class", own=[Path("class/task.py")])


def test_a_zip_stays_in_its_folder_and_a_damaged_file_spoils_no_other(monkeypatch):
    monkeypatch.setattr("hardreg.problems.limits.FILE_BYTES", 2_000)
    files = {"../../up.py": RULE, "bad.py": "spoilt here", "big.py": "#" * 3_000}
    Path("c.zip").write_bytes(zipped("c.zip", files).replace(b"spoilt here", b"spoilt HERE"))
    bad, big, up = entries("c.zip").values()
    assert ("Bad CRC" in bad, "too many bytes" in big, up) == (True, True, "up.py")
    assert [path.parts[0] for path in Path().rglob("up.py")] == ["scratch"]


def test_a_notebook_runs_past_magics_and_failed_experiments_but_not_past_a_failed_definition():
    cells = "%pip install x\n!ls\na = 7 % 4\nlen?", "%%bash\nls -l", "assert False", "%%time\nb = a"
    Path("fine.ipynb").write_text(notebook(*cells))
    assert load_file(Path("fine.ipynb")).b == 3
    Path("broken.ipynb").write_text(notebook("a = 1", "import not_installed"))
    with pytest.raises(BadInput, match="code cell 2, line 1"):
        load_file(Path("broken.ipynb"))


def test_a_zip_is_marked_and_then_one_student_again():
    def mark(name, *more):
        task = ["--source", "vertex-cover", "--target", "set-cover", "--effort", "0"]
        CliRunner().invoke(app, ["verify", name, *task, "--csv", "m.csv", *more])
        with Path("m.csv").open(newline="") as file:
            return {row["submission"]: row for row in csv.DictReader(file)}

    files = {"HW1.PY": WRONG, "ben/hw.ipynb": notebook(WRONG), "ben/x.py": "", "cy.py": "x = ("}
    zipped("c.zip", files)
    first = mark("c.zip")
    assert [row["result"] for row in first.values()] == ["fail", "fail", "undecided"]
    assert first["c.zip/cy.py"]["feedback"].startswith("loads: cy.py: SyntaxError")
    zipped("c.zip", files | {"HW1.PY": RULE, "ben/hw.ipynb": notebook(RULE)})
    again = mark("c.zip/ben", "--force")
    assert again.pop("c.zip/ben")["result"] == "pass"
    assert again == {name: row for name, row in first.items() if name != "c.zip/ben"}
