"""Slips that people make with the top-level functions."""

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import hardreg
from hardreg import problems, testing
from hardreg.cli import app
from hardreg.reductions import ExactCoverToRobust


@pytest.mark.parametrize(
    ("slip", "hint"),
    [
        (lambda: hardreg.verify(ExactCoverToRobust), r"write ExactCoverToRobust\(\)"),
        (lambda: hardreg.certify([[0, 1]]), "expected an instance"),
        (lambda: hardreg.solve([[1, 2]], k=1, certificate="c.json"), "hardreg.save"),
        (lambda: hardreg.solve([[1, 2]], k=1, fit_intercept=False), "did you mean intercept"),
        (lambda: hardreg.Answer.of(np.linalg.lstsq(np.eye(2), np.ones(2))), "number"),
    ],
)
def test_a_slip_is_refused_with_a_hint(slip, hint):
    with pytest.raises(hardreg.BadInput, match=hint):
        slip()


def test_a_verdict_is_true_only_if_it_is_good(tmp_path):
    certificate = hardreg.generate("greedy-trap", 4, to="sparse")
    hardreg.save(certificate, tmp_path / "c.json")
    assert hardreg.grade(tmp_path / "c.json", certificate.solution)
    assert not hardreg.grade(certificate, [0] * 4)
    assert not hardreg.verify("exact-cover-to-x3c", up_to=0, effort=0)


def test_every_public_name_loads():
    assert all(callable(getattr(hardreg, name)) for name in hardreg.__all__)
    stub = Path(hardreg.__file__).with_suffix(".pyi").read_text()
    assert sorted(re.findall(r" as (\w+)", stub)) == sorted(hardreg.__all__)
    assert hardreg.__version__ == version("hardreg")


def test_every_error_has_one_base():
    errors = [hardreg.BadInput, hardreg.Disagreement, hardreg.GaveUp, hardreg.Rejected]
    errors += [hardreg.TooLarge, testing.ReductionFault, testing.SolverFault]
    assert all(issubclass(error, hardreg.Error) for error in errors)


def test_load_opens_whatever_save_wrote(tmp_path):
    certificate = hardreg.generate("random-x3c", 6)
    for number, item in enumerate([certificate, certificate.source, certificate.target]):
        hardreg.save(item, tmp_path / f"{number}.json")
        assert hardreg.load(tmp_path / f"{number}.json") == item
    with pytest.raises(hardreg.BadInput, match="not a certificate"):
        hardreg.check(tmp_path / "1.json")


@pytest.mark.parametrize(
    ("slip", "nearest"),
    [
        (lambda: hardreg.certify(None, timout=1), "timeout"),
        (lambda: hardreg.solve([[1, 2]], k=1, respons="y"), "response"),
        (lambda: hardreg.solve([[1, 2]], k=1, thread=1), "threads"),
        (lambda: hardreg.solve([[1, 2]], k=1, method="gready"), "greedy"),
        (lambda: hardreg.generate("clique", 6, densty=50), "density"),
        (lambda: hardreg.generate("clique", 6, scrambel=True), "scramble"),
        (lambda: hardreg.read("a.gml", max_weigth=1), "max_weight"),
        (lambda: hardreg.save(None, "a.json", overwrit=True), "overwrite"),
        (lambda: hardreg.verify("scramble", upto=1), "up_to"),
        (lambda: hardreg.explore(titel=""), "title"),
    ],
)
def test_a_misspelt_name_gets_the_nearest(slip, nearest):
    with pytest.raises(hardreg.BadInput, match=f"did you mean {nearest}"):
        slip()


@pytest.mark.parametrize(
    ("keywords", "flags", "in_python", "in_a_shell"),
    [
        ({}, [], "give `k`,", "give -k,"),
        ({"keep": 9}, ["--keep", "9"], "`keep` is 9", "--keep is 9"),
        (
            {"problem": "pca", "k": 1, "intercept": False},
            ["--problem", "pca", "-k", "1", "--no-intercept"],
            "`intercept=False` does not",
            "--no-intercept does not",
        ),
    ],
)
def test_an_error_names_the_keyword_or_the_flag(keywords, flags, in_python, in_a_shell, tmp_path):
    (table := tmp_path / "t.csv").write_text("a,y\n1,2\n2,5\n3,5\n")
    with pytest.raises(hardreg.BadInput, match=in_python):
        hardreg.solve(table, **keywords)
    assert in_a_shell in CliRunner().invoke(app, ["solve", str(table), *flags]).stderr


@pytest.mark.parametrize("intercept", [True, False])
def test_a_solution_has_arrays_in_the_order_of_the_columns(intercept):
    X = np.array([[1, 5, 2], [2, 3, 7], [4, 9, 8], [0, 1, 1], [3, 3, 0]])
    best = hardreg.solve(X, X @ [0, 2, -1] + 7 * intercept, k=2, intercept=intercept)
    assert best.support_indices == [1, 2]
    assert best.coef.tolist() == [0, 2, -1]
    assert best.intercept == 7 * intercept


@pytest.mark.parametrize("delimiter", [",", " "])
def test_numpys_commented_header_names_the_columns(delimiter, tmp_path):
    table = [[1, 5, 2], [2, 3, 4], [4, 9, 8]]
    np.savetxt(tmp_path / "t.csv", table, delimiter=delimiter, header=delimiter.join("aby"))
    assert hardreg.solve(tmp_path / "t.csv", k=1, response="y").support == ["a"]


def test_a_row_of_years_is_not_fitted_as_data_unasked(tmp_path):
    (tmp_path / "t.csv").write_text("2019,2020,2021\n0.5,1.5,2\n1,2,4\n")
    with pytest.raises(hardreg.BadInput, match="may be names or data"):
        hardreg.solve(tmp_path / "t.csv", k=1)


def test_certify_calls_on_the_solvers_where_the_refuter_is_slow():
    planted = hardreg.generate("planted-sparse", 10).target
    assert hardreg.certify(planted, timeout=120).answer == "yes"
    best = hardreg.generate("noisy-sparse", 24, k=4, noise=300)
    findings = hardreg.check(hardreg.certify(best.target.replace(threshold=best.loss - 1)))
    assert (findings.answer, findings.evidence) == ("no", "refutation")
    assert best.loss - 1 < findings.loss_floor <= best.loss


@pytest.fixture
def cover_file(tmp_path):
    (path := tmp_path / "cover.dlx").write_text("a b c\na b\nb c\nc\n")
    return path


@pytest.mark.parametrize(
    "keywords",
    [{}, {"to": "sparse"}, {"via": "exact-cover-to-robust", "source": "exact-cover"}],
)
def test_reduce_returns_what_the_command_writes(keywords, cover_file, tmp_path):
    flags = [f"--{name}={value}" for name, value in keywords.items()]
    CliRunner().invoke(app, ["reduce", str(cover_file), *flags, "-o", str(tmp_path / "t.json")])
    target = hardreg.reduce(cover_file, **keywords)
    assert target.column_names
    assert target == hardreg.load(tmp_path / "t.json")
    assert target == hardreg.reduce(hardreg.read(cover_file), **keywords)
    assert hardreg.reduce(target) == target


def test_reduce_refuses_problems_without_a_rule(cover_file):
    with pytest.raises(hardreg.BadInput, match="without `via`"):
        hardreg.reduce(cover_file, source="exact-cover")


@pytest.mark.parametrize("spelt", [str, Path])
def test_certify_reads_a_path(spelt, cover_file):
    certificate = hardreg.certify(spelt(cover_file))
    assert (certificate.source, certificate.solution) == (hardreg.read(cover_file), (0, 2))


@pytest.mark.parametrize("function", [hardreg.certify, hardreg.reduce])
def test_a_path_that_needs_a_keyword_is_sent_to_read(function, tmp_path):
    with pytest.raises(hardreg.BadInput, match=r"g\.edges: cannot read it[^`]*$"):
        function(tmp_path / "g.edges")
    (tmp_path / "g.edges").write_text("1 2\n2 3\n")
    with pytest.raises(hardreg.BadInput, match=r"give `k`.*`hardreg\.read`"):
        function(tmp_path / "g.edges")


def test_sparse_pca_is_among_the_problems():
    assert "SparsePCA" in problems.__all__
    assert problems.SparsePCA is hardreg.SparsePCA


@pytest.mark.parametrize("width", [50, 80])
def test_help_cuts_no_summary_short(width):
    shown = " ".join(CliRunner().invoke(app, ["--help"], terminal_width=width).stdout.split())
    assert "..." not in shown.partition("Commands:")[2]
    assert "see a reduction, play with it, and see why the answer is NO." in shown


def test_bench_offers_no_format():
    shown = CliRunner().invoke(app, ["bench", "--help"]).stdout
    assert "--format" not in shown
    assert "--header" in shown


def test_the_modules_that_the_help_names_need_no_import():
    names = sorted(set(re.findall(r"hardreg\.\w+", hardreg.__doc__)))
    subprocess.run([sys.executable, "-c", f"import hardreg; {', '.join(names)}"], check=True)
