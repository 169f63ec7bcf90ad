"""Slips that people make with the top-level functions."""

import numpy as np
import pytest

import hardreg
from hardreg.reductions import ExactCoverToRobust


@pytest.mark.parametrize(
    ("slip", "hint"),
    [
        (lambda: hardreg.verify(ExactCoverToRobust), r"write ExactCoverToRobust\(\)"),
        (lambda: hardreg.certify("shifts.dlx"), "hardreg.read"),
        (lambda: hardreg.solve([[1, 2]], k=1, certificate="c.json"), "hardreg.save"),
        (lambda: hardreg.solve([[1, 2]], k=1, fit_intercept=False), "keyword is intercept"),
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
    assert not hardreg.verify("exact-cover-to-x3c", up_to=0)


def test_every_public_name_loads():
    assert all(callable(getattr(hardreg, name)) for name in hardreg.__all__)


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
