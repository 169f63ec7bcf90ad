"""The textbook problems as files."""

import json
from itertools import islice
from random import Random

import pytest
from click.testing import CliRunner

import hardreg
from hardreg import textbook
from hardreg.cli import app
from hardreg.formats.textbook import SCHEMAS
from hardreg.verifiers.subject import load_instances
from tests.verifiers.submissions import HOMEWORK

PROBLEMS = [getattr(textbook, name) for name in textbook.__all__]
PATH = textbook.VertexCover(3, [(0, 1), (1, 2)], 1)


@pytest.fixture
def file(tmp_path):
    def written(**fields):
        (tmp_path / "given.json").write_text(json.dumps(fields))
        return tmp_path / "given.json"

    return written


@pytest.mark.parametrize("problem", PROBLEMS)
def test_what_is_saved_is_read_back(problem, tmp_path):
    assert problem.kind in SCHEMAS
    for instance in [
        *islice(problem.small_instances(3), 3),
        problem.random_instance(12, Random(0)),
    ]:
        hardreg.save(instance, path := tmp_path / "saved.json", overwrite=True)
        assert hardreg.read(path) == hardreg.load(path) == instance
        assert load_instances(path, problem) == [instance]


def test_long_numbers_are_written_as_text_and_read_either_way(tmp_path, file):
    sums = textbook.SubsetSum((10**30 + 1, 2), -3)
    hardreg.save(sums, tmp_path / "sums.json")
    assert json.loads((tmp_path / "sums.json").read_text())["numbers"] == [f"{10**30 + 1}", "2"]
    assert hardreg.read(file(problem="Subset-Sum", numbers=[10**30 + 1, "2"], target=-3)) == sums


def test_k_may_be_left_to_the_user(file):
    assert hardreg.read(file(problem="vertex-cover", n=3, edges=[[1, 0], [1, 2]]), k=1) == PATH
    with pytest.raises(hardreg.BadInput, match="`k` does not apply to this partition"):
        hardreg.read(file(problem="partition", numbers=[1]), k=1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"problem": "vertex_cover"}, "must be one of .*vertex-cover"),
        ({"problem": "3-colouring", "n": 2, "edges": [], "k": 1}, "unknown field `k`"),
        ({"problem": "3-colouring", "n": 2, "edges": [[0, 2]]}, "below n = 2"),
        ({"problem": "3-colouring", "n": 2, "edges": [[0, 1, 5]]}, "length 2"),
        ({"problem": "3-colouring", "n": 10**12, "edges": []}, "declared but not used"),
        ({"problem": "partition", "numbers": [1.5]}, "whole number"),
        ({"problem": "partition", "numbers": [1], "version": 2}, "version 1"),
        ({"problem": "3sat", "clauses": [[1, 2]]}, "three distinct"),
    ],
)
def test_a_faulty_file_is_refused(file, fields, message):
    with pytest.raises(hardreg.BadInput, match=message):
        hardreg.read(file(**fields))


def test_a_subclass_is_not_saved_as_its_parent(tmp_path):
    class Connected(textbook.VertexCover):
        pass

    with pytest.raises(hardreg.BadInput, match="no file format for Connected"):
        hardreg.save(Connected(1, [], 0), tmp_path / "saved.json")


def test_reduce_takes_and_writes_them_and_certify_does_not(tmp_path):
    given, made, rule = tmp_path / "path.json", tmp_path / "sets.json", tmp_path / "mine.py"
    hardreg.save(PATH, given)
    code = (HOMEWORK / "vertex_cover_to_set_cover/solution.py").read_text()
    rule.write_text(code.replace("source_problem =", "unused ="))

    def run(*arguments):
        return CliRunner().invoke(app, [*map(str, arguments)]).exit_code

    for _ in range(2):
        assert run("reduce", given, "--via", rule, "--source", "vertex-cover", "-o", made) == 0
    assert hardreg.read(made) == textbook.SetCover(2, [[0], [0, 1], [1]], 1)
    assert run("certify", given) == run("check", given) == 2
