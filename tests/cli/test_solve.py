import json

import numpy as np
import pytest
from click.testing import CliRunner

from hardreg.cli import app
from hardreg.deciding.methods import METHODS, parse_options
from hardreg.problems.options import options_of

TOWNS = "town,x,y\nAyr,0,1\nEly,1,3\nRye,2,40\nUsk,3,8\n"


@pytest.fixture
def hardreg(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "towns.csv").write_text(TOWNS, "utf-8-sig")
    return lambda line: CliRunner().invoke(app, line, catch_exceptions=False)


def test_a_certificate_is_written_checked_and_solved_again(hardreg):
    solved = hardreg("solve towns.csv --keep 3 --certificate proof.json --loss lp:1 --json")
    found = json.loads(solved.stdout)
    assert (solved.exit_code, found["ignored"], found["optimal"], found["proved"]) == (0, [2], 1, 1)
    assert found["loss"] == pytest.approx(1 / 14)
    assert found["other_loss"]["value"] == pytest.approx(3 / 7)
    assert found["coefficients"] == pytest.approx({"(intercept)": 6 / 7, "x": 33 / 14})
    assert json.loads(hardreg("check proof.json --json").stdout)["evidence"] == "optimum"
    assert json.loads(hardreg("solve proof.json --json").stdout)["loss"] == found["loss"]
    assert json.loads(hardreg("solve proof.json -k 2 --json").stdout)["loss"] == 0


def test_another_file_is_replaced_only_by_force(hardreg, tmp_path):
    (tmp_path / "proof.json").write_text("mine")
    line = "solve towns.csv --keep 3 --certificate proof.json --json"
    refused = hardreg(line)
    assert (refused.exit_code, list(json.loads(refused.stdout))) == (2, ["error"])
    assert (tmp_path / "proof.json").read_text() == "mine"
    assert hardreg(f"{line} --force").exit_code == hardreg(line).exit_code == 0


def test_people_get_names(hardreg):
    printed = " ".join(hardreg("solve towns.csv --problem robust -k 1").stdout.split())
    assert "Ignored Rye " in printed
    assert "Optimal yes Proved no" in printed
    assert "4 observations" in hardreg("solve towns.csv --problem pca -k 1").stdout


def test_a_timeout_is_undecided_and_writes_nothing(hardreg, tmp_path):
    np.savetxt("noise.csv", np.random.default_rng(0).normal(size=(200, 7)), "%.3f", ",")
    solved = hardreg("solve noise.csv --keep 110 --timeout 1 --certificate proof.json --json")
    found = json.loads(solved.stdout)
    assert (solved.exit_code, found["optimal"], found["proved"]) == (3, False, False)
    assert 0 <= found["bound"] < found["loss"]
    assert not (tmp_path / "proof.json").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "give INPUT"),
        ("absent.csv -k 1", "absent.csv: cannot read it"),
        ("towns.csv -k 1 --response z", "towns.csv: there is no column 'z'"),
        ("towns.csv -k 1 --certificate towns.csv", "would overwrite the input"),
        ("towns.csv -k 1 --method best", "there is no method 'best'"),
        ("towns.csv -k 1 --param threads=1.5", "option threads: '1.5' is not a whole number"),
        ("towns.csv -k 1 --param threads=0", "threads must be at least 1"),
        ("towns.csv -k 1 --loss square", "there is no loss 'square'"),
    ],
)
def test_bad_input_is_one_line(hardreg, line, message):
    solved = hardreg(f"solve {line}")
    assert (solved.exit_code, solved.stdout, solved.stderr.count("\n")) == (2, "", 1)
    assert message in solved.stderr


def test_every_listed_default_can_be_typed_back(hardreg):
    listed = json.loads(hardreg("solve --methods --json").stdout)["methods"]
    assert list(listed) == list(METHODS)
    for name, entry in listed.items():
        texts = {o.split("=")[0]: o.split("=")[1] for o in entry["options"] if o[-1] != "="}
        for option, value in parse_options(name, texts).items():
            default = options_of(METHODS[name].load())[option].default
            assert value == (list(map(str, default)) if isinstance(default, tuple) else default)
