"""No work and no input is lost to an output, and status 1 means only that a check failed."""

import errno
import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import hardreg
from hardreg.cli import app
from hardreg.generators.batch import Order
from hardreg.problems import SparseRegression
from tests.oracles import least_sparse_loss

ROOT = Path(__file__).parents[2]
HARDREG = f'"{sys.executable}" -m hardreg'
INSTANCE = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
ROWS = [(43, 71, 18), (5, 63, 53), (60, 57, 48), (2, 26, 73), (27, 9, 63), (17, 85, 12)]
ROWS += [(93, 67, 89), (86, 71, 52), (79, 36, 27), (11, 55, 3)]

# Each command, a file that it writes, what does its work, and a key of its answer.
WRITERS = {
    "certify shifts.dlx -o out/f": ("f", "hardreg.certify", "answer"),
    "reduce shifts.dlx -o out/f": ("f", "hardreg.reductions.rule.Rule.apply", "target"),
    "explore shifts.dlx -o out/f": ("f", "hardreg.explorer.explore", "answer"),
    "solve t.csv -k 1 --certificate out/f": ("f", "hardreg.deciding.solving.optimise", "loss"),
    "verify scramble --up-to 1 --effort 0.01 --jobs 1 --csv out/f": (
        "f",
        "hardreg.external.worker.in_workers",
        "rules",
    ),
    "bench t.csv -k 1 --solver cmd:true -o out": (
        "report.html",
        "hardreg.bench.run.entry_for",
        "solvers",
    ),
    "generate greedy-trap --size 4 -o out": (
        "greedy-trap-4-sparse-yes-seed0.json",
        "hardreg.generators.batch.generate",
        None,
    ),
    "export in -o out": (None, "hardreg.export", None),
}


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples/inputs/shifts.dlx", tmp_path)
    write_table("t.csv")
    for folder in "in", "out":
        Path(folder).mkdir()
    hardreg.save(hardreg.certify(INSTANCE), "in/a.json")


def write_table(name, exponent=0):
    Path(name).write_text("u,v,y\n" + "".join(f"{u},{v},{y}e{exponent}\n" for u, v, y in ROWS))


def run(line, status=0):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def shell(line):
    return subprocess.run(f"{HARDREG} {line}", shell=True, capture_output=True, text=True)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("line", WRITERS)
def test_a_folder_that_takes_no_file_is_refused_before_the_work(line, monkeypatch):
    monkeypatch.setattr(WRITERS[line][1], raising(AssertionError("the work began")))
    # Permission bits would not stop root.
    monkeypatch.setattr(Path, "touch", raising(OSError(errno.EROFS, "Read-only file system")))
    assert "cannot write it: Read-only" in run(line, 2).stderr


@pytest.mark.parametrize("line", [line for line in WRITERS if WRITERS[line][0]])
def test_another_file_is_refused_before_the_work(line, monkeypatch):
    name, work, _ = WRITERS[line]
    Path("out", name).write_text("mine")
    monkeypatch.setattr(work, raising(AssertionError("the work began")))
    assert name in run(line, 2).stderr
    assert Path("out", name).read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("certify shifts.dlx -o out/f", "--to sparse"),
        ("certify shifts.dlx -o out/f", "--solver branch-and-bound"),
        ("solve t.csv -k 1 --certificate out/f", "-k 2"),
        ("solve t.csv -k 1 --certificate out/f", "--response u"),
    ],
)
def test_only_the_same_question_goes_onto_an_earlier_certificate(line, change, monkeypatch):
    run(line)
    run(line)
    monkeypatch.setattr(WRITERS[line][1], raising(AssertionError("the work began")))
    assert "--force" in run(f"{line} {change}", 2).stderr


@pytest.mark.parametrize("line", [line for line in WRITERS if WRITERS[line][2]])
def test_the_answer_is_printed_although_the_disk_fills(line, monkeypatch):
    monkeypatch.setattr(Path, "replace", raising(OSError(errno.ENOSPC, "No space left")))
    result = run(f"{line.replace('t.csv -k 1 --solver', 'in --solver')} --json", 2)
    document = json.loads(result.stdout)
    assert document[WRITERS[line][2]]
    assert "No space left" in document["error"]
    assert result.stderr == f"hardreg: {document['error']}\n"


def test_a_draft_is_passed_over():
    Path("in/.0123456789ab.part").write_bytes(Path("in/a.json").read_bytes()[:90])
    for line in "check in", "export in -o out", "bench in --solver cmd:true -o out":
        assert "in/.0123456789ab.part" in json.loads(run(f"{line} --json").stdout)["passed_over"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export in --format csv -o in --force", "overwrite the input in/a.csv.json"),
        ("certify shifts.dlx -o soft --force", "overwrite the input"),
        ("reduce soft -o hard --force --format dlx", "overwrite the input"),
        ("bench results.csv -k 1 --solver cmd:true -o .", "overwrite the input"),
        ("export in/a.json -o out/x.csv --force", "same file"),
        ("export in/a.json in/a.json -o out --force", "same file"),
    ],
)
def test_no_output_replaces_an_input_or_another_output(line, cause):
    shutil.copy("in/a.json", "in/a.csv.json")
    write_table("results.csv")
    Path("soft").symlink_to("shifts.dlx")
    os.link("shifts.dlx", "hard")
    Path("out/x.csv.json").symlink_to("x.csv")
    before = files()
    assert cause in run(line, 2).stderr
    assert files() == before


@pytest.mark.parametrize("redirection", ["- --format dlx < f", "shifts.dlx >> f"])
def test_no_output_replaces_a_standard_stream(redirection):
    shutil.copy("shifts.dlx", "f")
    before = files()
    assert "would overwrite" in shell(f"certify -o f --force {redirection}").stderr
    assert files() == before


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_rewritten_file_keeps_its_mode(mode):
    Path("in/a.json").chmod(mode)
    hardreg.save(INSTANCE, "in/a.json", overwrite=True)
    assert Path("in/a.json").stat().st_mode & 0o777 == mode


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check in >&-", 0),
        ("check in >/dev/full 2>&-", 2),
        ("check absent 2>/dev/full", 2),
        ("certify - <&-", 2),
        ("--help >/dev/full", 2),
        ("check --help >/dev/full", 2),
        ("--nonsense 2>/dev/full", 2),
    ],
)
def test_a_closed_or_full_stream_is_no_failed_check(line, status):
    done = shell(line)
    assert done.returncode == status
    assert done.stderr.count("\n") <= 1


def test_help_into_a_closed_pipe_is_no_failed_check():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(f"{HARDREG} --help", shell=True, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("error", "status"),
    [(MemoryError(), 3), (KeyError(), 70), (EOFError(), 70), (SystemExit(1), 70)],
)
def test_a_crash_is_no_failed_check(error, status, monkeypatch):
    monkeypatch.setattr(hardreg, "check", raising(error))
    assert json.loads(run("check in --json", status).stdout)["error"]
    monkeypatch.setattr("hardreg.cli.import_module", raising(error))
    run("check in", status)


def test_generate_writes_before_it_has_drawn_every_order(monkeypatch):
    filled = Order.filled
    stop = raising(KeyboardInterrupt())
    monkeypatch.setattr(Order, "filled", lambda o: filled(o) if o.note["seed"] < 2 else stop())
    run("generate greedy-trap --size 4 --count 1000000000 -o out", 130)
    assert len(list(Path("out").iterdir())) == 2


@pytest.mark.parametrize("exponent", [-170, -160, 200, -400, 400])
def test_a_figure_past_the_range_of_doubles_is_kept(exponent):
    write_table("far.csv", exponent)
    A, b = [[1, u, v] for u, v, _ in ROWS], [y for *_, y in ROWS]
    loss = least_sparse_loss(A, b, 1, [0]) * Fraction(100) ** exponent
    found = json.loads(run("solve far.csv -k 1..1 --loss lp --json").stdout)
    for text in (
        found["loss"],
        found["bound"],
        found["path"][0]["loss"],
        found["other_loss"]["value"],
    ):
        assert float(Fraction(text) / loss) == pytest.approx(1, rel=1e-15)
    assert Fraction(found["bound"]) <= loss
    assert all(found["coefficients"][name] for name in ("(intercept)", "v"))
    assert run("solve far.csv -k 1..1").stdout.count(f"6.228629197e{2 * exponent + 3:+}") == 2
    assert "loss=6.228629197" in repr(hardreg.solve("far.csv", k=1))


def test_bench_keeps_such_a_figure():
    write_table("far.csv", -170)
    Path("x").write_text("1 1 0")
    command = ["bench", "far.csv", "-k", "1", "--solver", "cmd:cat x", "-o", "out"]
    for _ in "written", "read back":
        assert CliRunner().invoke(app, command).exit_code == 0
    for name in "results.jsonl", "results.csv", "report.html":
        assert "e-337" in Path("out", name).read_text().lower()


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("in/deep.json", "check in"),
        ("deep.json", "certify deep.json"),
        ("deep.json", "grade in/a.json deep.json"),
        ("out/results.jsonl", "bench in --solver cmd:true -o out"),
    ],
)
def test_deep_json_is_bad_input(name, line):
    Path(name).write_text('{"deep": ' + "[" * 200_000 + "\n")
    assert name in run(line, 2).stderr
