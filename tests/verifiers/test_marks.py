import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from hardreg.cli import app
from hardreg.verifiers.marks import Marks
from hardreg.verifiers.report import OBLIGATIONS, Observation, Report
from tests.verifiers.submissions import HOMEWORK, written

TASK = "--source vertex-cover --target set-cover --effort 0 --jobs 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ada.py").write_text((HOMEWORK / "vertex_cover_to_set_cover/solution.py").read_text())
    written(tmp_path, "vertex_cover_to_set_cover", "substrings").rename("ben.py")


def verify(arguments):
    return CliRunner().invoke(app, ["verify", *arguments.split()])


def rows():
    with Path("m.csv").open(newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def results():
    return json.loads(Path("r.json").read_text())


def found(name, status="fail", obligation="agreement", detail="no", counterexample=None):
    return Report(name, (Observation("search", obligation, status, detail, counterexample),))


def write(*reports, gradescope=None):
    Marks(Path("m.csv"), gradescope, 1, overwrite=True).write(reports)


def test_a_class_is_marked_with_the_lecturers_traps():
    head = "from hardreg.textbook import VertexCover\ninstances = "
    Path("none.py").write_text(head + "[]")
    Path("traps.py").write_text(head + "[VertexCover(11, [(2, 10)], 1)]")
    files = "--instances none.py traps.py --csv m.csv --points 2.5"
    assert verify(f"ada.py ben.py {files} {TASK}").exit_code == 1
    ada, ben = rows().values()
    assert [(row["submission"], row["result"], row["points"]) for row in (ada, ben)] == [
        ("ada.py", "pass", "2.5"),
        ("ben.py", "fail", "0"),
    ]
    assert ben["counterexample"] == "VertexCover(n=11, edges=((2, 10),), k=1)"
    assert [ada[name] for name in OBLIGATIONS] == ["pass"] * 4 + ["", "pass", "pass"]


def test_the_lecturer_bounds_the_target_and_each_obligation_has_a_column():
    code = Path("ada.py").read_text()
    padded = code.replace("edges), sets,", "edges), sets + [[]] * graph.n**2,")
    Path("ben.py").write_text(padded)  # and its decode returns the padding
    arguments = ["ada.py", "ben.py", "--bound", "sets <= 9*n", "--bound", "k<=k", "--csv", "m.csv"]
    assert CliRunner().invoke(app, ["verify", *arguments, *TASK.split()]).exit_code == 1
    ada, ben = rows().values()
    assert (ada["result"], ada["size"]) == ("pass", "pass")
    assert [ben[name] for name in OBLIGATIONS[:5]] == ["pass", "pass", "pass", "fail", "fail"]
    assert "the task's bound 9*n" in ben["feedback"]


def test_a_students_text_stays_text_and_undecided_earns_nothing():
    loud = found("+cmd.py", "fail", "=A1", "<b>x</b>\r\n=1+1\ud800", "@SUM(1)")
    write(loud, unknown := found("slow.py", "undecided", "coverage"))
    write(loud)
    first, second = rows().values()
    assert not any(cell.startswith(tuple("=+-@")) or "\n" in cell for cell in first.values())
    assert (second["result"], second["points"]) == ("undecided", "")
    for report in loud, unknown:
        write(report, gradescope=Path("r.json"))
        (test,) = results()["tests"]
        assert (test["output_format"], test["name_format"], test["score"]) == ("text", "text", 0)
    assert "a person must mark it" in test["output"]


def test_marking_again_updates_one_row_and_keeps_what_the_lecturer_added():
    old = "submission,result,points,mine\nclass/ada,fail,0,=C2\nclass/cy.py,undecided,0.5,=C3\n"
    Path("m.csv").write_text(old, encoding="utf-8-sig")
    write(found("./class/ada/hw.py", "pass"), found("class/dee.py"))
    assert [(name, row["points"], row["mine"]) for name, row in rows().items()] == [
        ("class/ada", "1", "=C2"),
        ("class/cy.py", "0.5", "=C3"),
        ("class/dee.py", "0", ""),
    ]


def test_only_force_changes_a_row_and_nothing_replaces_marks_that_cannot_be_read():
    write(found("ada.py"))
    assert "has a row for ada.py" in verify(f"ada.py --csv m.csv {TASK}").output
    Path("cy.pdf").touch()
    assert verify(f"cy.pdf --csv m.csv {TASK}").exit_code == 3
    assert list(rows()) == ["ada.py", "cy.pdf"]
    Path("m.csv").write_text(saved := "submission;result\nada.py;pass\n")
    assert "with commas" in verify(f"cy.pdf --csv m.csv --force {TASK}").output
    assert Path("m.csv").read_text() == saved


@pytest.mark.parametrize(
    ("files", "score", "said"),
    [
        ({"My HW.PY": "ada.py", "notes.txt": "ben.py"}, 10, "pass      agreement"),
        ({"hw.py": "backwards.py"}, 0, "a person must mark it"),
        ({"hw.txt": "ada.py"}, 0, "no .py file or notebook, only hw.txt"),
        ({}, 0, "no .py file or notebook"),
        (None, 0, "nothing is there"),
    ],
)
def test_the_autograder_always_writes_one_students_results(files, score, said):
    Path("backwards.py").write_text("def forward(")
    if files is not None:
        Path("submission").mkdir()
        for name, copied in files.items():
            shutil.copy(copied, Path("submission", name))
    script = (HOMEWORK.parent / "gradescope/run_autograder").read_text().rstrip()
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-c", f"{script} --effort 0"], env=os.environ | path, check=True)
    written = json.loads(Path("results/results.json").read_text())
    (test,) = written["tests"]
    assert (written["score"], test["score"], test["max_score"]) == (score, score, 10)
    assert said in test["output"]


def test_gradescope_has_results_even_if_the_task_is_misspelt():
    assert verify("ada.py --source vertex-covr --gradescope r.json").exit_code == 2
    assert "marking was stopped" in results()["tests"][0]["output"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--csv ben.py", "--force"),
        ("--csv ada.py --force", "overwrite the input"),
        ("--csv m --gradescope m", "same file"),
        ("--csv nowhere/m.csv", "folder does not exist"),
        ("ben.py --gradescope r.json", "one student a run"),
        ("--bound k<k", "SIZE <= FORMULA"),
        ("--bound k<=2k", "not a formula"),
        ("--bound k<=vertices", "the source has no size vertices, only n, edges, k"),
        ("--bound edges<=n", "the target has no size edges"),
        ("--points nan", "--points must be"),
        ("--effort -1", "--effort must be"),
        ("--instances ben.py", "must set instances"),
        ("--instances f.cnf", "expected an instance of vertex-cover"),
    ],
)
def test_bad_options_are_refused_before_any_marking(arguments, message):
    Path("f.cnf").write_text("p cnf 3 1\n1 2 3 0\n")
    result = verify(f"ada.py {TASK} {arguments}")
    assert result.exit_code == 2
    assert message in result.output
    assert "PASS" not in result.output
