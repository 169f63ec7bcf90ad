"""Files that a release wrote must keep opening whole. Add to these; never regenerate them."""

import json
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

import hardreg
from hardreg.bench import bench
from hardreg.bench.results import read_records
from hardreg.deciding.lower_bounds import floors_below
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Result

V1, V3 = Path(__file__).with_name("v1"), Path(__file__).with_name("v3")
V3_ROWS = [[1, Fraction(-3, 10), 2**70], [-128, Fraction(25, 2), -1], [127, 0, 5], [0, 7, -(2**64)]]


@pytest.fixture
def path(request, monkeypatch):
    """A stored file. One of version 3 is small, but is to be saved as a large one is."""
    if V3 in request.param.parents:
        request.getfixturevalue("all_is_packed")
        monkeypatch.setattr("hardreg.formats.saving._MOST_ENTRIES_AS_TEXT", 0)
    return request.param


def resaved(item, folder):
    hardreg.save(item, folder / "again.json")
    return json.loads((folder / "again.json").read_text())


@pytest.mark.parametrize(
    "path",
    sorted(V1.parent.glob("v*/certificates/*.json")),
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
    indirect=True,
)
def test_a_stored_certificate_checks_and_loses_nothing(path, tmp_path):
    findings = hardreg.check(path)
    assert [findings.answer, findings.evidence] == path.name.split(".")[:2]
    assert findings.linked == (findings.source is not None and "custom" not in path.name)
    assert resaved(hardreg.load(path), tmp_path) == json.loads(path.read_text())


@pytest.mark.parametrize(
    "path",
    sorted(V1.parent.glob("v*/instances/*.json")),
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
    indirect=True,
)
def test_a_stored_instance_loses_nothing(path, tmp_path):
    assert resaved(hardreg.read(path), tmp_path) == json.loads(path.read_text())


@pytest.mark.parametrize(
    ("name", "ridge"),
    [
        ("instances/robust.json", 0),
        ("instances/ridge.json", Fraction(3, 2)),
        ("certificates/no.optimum.robust.json", 0),
        ("certificates/no.optimum.sparse.json", 0),
        ("certificates/yes.witness.sparse.json", 0),
    ],
)
def test_stored_dense_rows_keep_their_values(name, ridge):
    assert "dense" in (V3 / name).read_text()
    stored = hardreg.load(V3 / name)
    instance = getattr(stored, "target", stored)
    below = [[ridge * (i == j) for j in range(3)] for i in range(3) if ridge]
    assert instance.A.to_lists() == V3_ROWS + below
    assert list(instance.b) == [1, Fraction(-1, 3), 2, 5] + [0] * len(below)


def test_stored_results_are_resumed_and_not_run_again(tmp_path):
    shutil.copy(V1 / "results.jsonl", tmp_path)
    (record,) = bench(V1 / "certificates/yes.witness.unique.json", ["highs"], tmp_path)
    assert record.seconds == json.loads((V1 / "results.jsonl").read_text())["seconds"]


ADDED_IN_V3 = b',"reference_bound":null,"own_loss":null,"cpu_seconds":null,"extra":{}'


@pytest.mark.parametrize(("version", "added"), [("v2", ADDED_IN_V3), ("v3", b"")], ids=["v2", "v3"])
def test_stored_results_lose_nothing(version, added):
    path = V1.with_name(version) / "results.jsonl"
    lines = [msgspec.json.encode(record) for record in read_records(path)]
    assert lines == [line[:-1] + added + b"}" for line in path.read_bytes().splitlines()]


def test_results_of_version_3_are_resumed(tmp_path):
    v3 = V1.with_name("v3")
    shutil.copy(v3 / "results.jsonl", tmp_path)
    (record,) = bench(v3 / "certificates/yes.witness.lower-bound.json", ["hardreg"], tmp_path)
    assert record.version == 3
    assert 0 < record.reference_bound < record.reference_loss
    assert (tmp_path / "results.jsonl").read_bytes() == (v3 / "results.jsonl").read_bytes()


def test_a_result_of_version_2_gains_a_bound_and_is_not_run_again(tmp_path):
    v2, name = V1.with_name("v2"), "yes.witness.best-known.json"
    shutil.copy(v2 / "results.jsonl", tmp_path)
    (before,), old = read_records(v2 / "results.jsonl"), hardreg.load(v2 / "certificates" / name)
    best = Result.refit(old.target, old.target.used(old.solution), "")
    hardreg.save(replace(old, floors=tuple(floors_below(best, Budget())[:1])), tmp_path / name)
    (record,) = bench(tmp_path / name, ["OMP=omp"], tmp_path)
    assert (record.version, record.seconds) == (3, before.seconds)
    assert 0 < record.reference_bound < record.reference_loss


def test_results_of_version_2_are_resumed_beside_those_of_version_1(tmp_path):
    v2 = V1.with_name("v2")
    stored = (V1 / "results.jsonl").read_bytes() + (v2 / "results.jsonl").read_bytes()
    (tmp_path / "results.jsonl").write_bytes(stored)
    (record,) = bench(v2 / "certificates/yes.witness.best-known.json", ["OMP=omp"], tmp_path)
    assert (record.reference, record.version) == ("best known", 2)
    assert (tmp_path / "results.jsonl").read_bytes() == stored
    assert "yes.witness.unique.json" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(("version", "reason"), [(1, "cannot hold a tree"), (4, "only versions")])
def test_a_version_says_what_a_file_may_hold(version, reason, tmp_path):
    document = json.loads((V1.parent / "v2/certificates/no.optimum.robust.json").read_text())
    (tmp_path / "c.json").write_text(json.dumps(document | {"version": version}))
    with pytest.raises(hardreg.BadInput, match=reason):
        hardreg.check(tmp_path / "c.json")
