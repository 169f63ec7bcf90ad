"""The tour of a student's rule opens on what `verify` finds."""

import json

import pytest
from click.testing import CliRunner

import hardreg
from hardreg.cli import app
from hardreg.explorer import Page
from hardreg.explorer.exhibit import exhibit_instance
from hardreg.problems import ExactCover
from hardreg.reductions import ExactCoverToRobust
from hardreg.verifiers.report import Observation
from tests.explorer.driving import EXAMPLES, chosen, data, homework, is_solved

UNDECLARED = """
from hardreg.reductions import Rule
from hardreg.textbook import SetCover

class OneShort(Rule):
    def forward(self, graph):
        sets = [[e for e, edge in enumerate(graph.edges) if v in edge] for v in range(graph.n)]
        return SetCover(len(graph.edges), sets, graph.k)

    def embed(self, graph, vertices):
        return vertices

    def decode(self, graph, sets):
        return (j for j in sets if j != 2)
"""


def broken_tour(folder, *arguments):
    path = folder / "tour.html"
    result = CliRunner().invoke(app, ["explore", *map(str, arguments), "-o", str(path), "--json"])
    assert result.exit_code == 1, result.output
    faults = json.loads(result.stdout)["faults"]
    return Page("", path.read_text(encoding="utf-8"), None, faults)


def test_a_rule_that_gets_its_examples_right_opens_on_its_counterexample(visit, tmp_path):
    page = broken_tour(tmp_path, "--via", EXAMPLES / "broken_rules/beta_halved.py")
    exhibits = data(page)["exhibits"]
    assert [(e["example"], bool(e["fault"])) for e in exhibits] == [
        ("failing", True),
        ("yes", False),
        ("no", False),
    ]
    tab = visit(page)
    assert page.faults[0].startswith(tab.inner_text(".story .lead"))
    assert is_solved(tab, "target")
    assert tab.inner_text("#source .answer").startswith("NO")
    tab.click("text=Map")
    assert page.faults[0] in tab.inner_text(".map .complaint")


def test_the_two_problems_can_be_named_for_the_rule(visit, tmp_path):
    (tmp_path / "one_short.py").write_text(UNDECLARED)
    problems = ["--source", "vertex-cover", "--target", "set-cover"]
    tab = visit(broken_tour(tmp_path, "--via", tmp_path / "one_short.py", *problems))
    assert "it misses the edge" in tab.inner_text("#source .complaint")
    assert 2 in chosen(tab, "target")
    assert chosen(tab, "source") == [j for j in chosen(tab, "target") if j != 2]


def mistaken(folder, task, right, wrong):
    code = (EXAMPLES / f"homework/{task}/solution.py").read_text()
    assert right in code
    (path := folder / f"{task}_mistaken.py").write_text(code.replace(right, wrong))
    return path


def test_a_forward_that_raises_gets_a_page_with_the_line_and_the_instance(visit, tmp_path):
    path = mistaken(tmp_path, "subset_sum_to_partition", "2 * total - sums", "-2 - total - sums")
    (finding,) = hardreg.verify(str(path)).failures
    tab = visit(broken_tour(tmp_path, "--via", path))
    assert finding.detail in tab.inner_text(".story .lead")
    assert tab.inner_text(".faulty").startswith("return Partition([*sums.numbers, -2 - total")
    numbers = tab.locator(".numbers tbody td").all_inner_texts()
    assert numbers == [*map(str, finding.source.numbers)]


@pytest.mark.slow
def test_the_page_blames_only_what_verify_blames(visit, tmp_path):
    path = mistaken(tmp_path, "3sat_to_independent_set", " or literal[u] == -literal[v]", "")
    findings = hardreg.verify(str(path)).failures
    page = broken_tour(tmp_path, "--via", path)
    tab = visit(page)
    assert len(page.faults) == len(findings)
    assert tab.inner_text(".story .lead") == f"{findings[0].obligation}: {findings[0].detail}"
    assert tab.locator("#source li").count() == len(findings[0].source.clauses)
    assert tab.locator("#target .number:visible").count() == 3 * len(findings[0].source.clauses)


def test_where_the_answers_differ_no_decoder_is_blamed():
    rule = homework("vertex_cover_to_set_cover")
    rule.forward = lambda graph: hardreg.textbook.SetCover(0, [], 0)
    exhibit = exhibit_instance(hardreg.textbook.VertexCover(2, [(0, 1)], 0), rule, None)
    assert exhibit.fault == "The source is NO, but the target is YES."
    assert "decode" not in json.dumps(exhibit.data)


def test_a_decoder_that_fails_on_only_some_solutions_is_shown_one_of_those():
    for unwelcome in range(3):

        class Fussy(ExactCoverToRobust):
            def decode(self, source, x, j=unwelcome):
                return () if x[j] else super().decode(source, x)

        finding = Observation("each instance", "soundness", "fail", "")
        exhibit = exhibit_instance(ExactCover("a", "aaa"), Fussy(), None, finding=finding)
        source, target = (instance["solution"] for instance in exhibit.data["instances"])
        assert (target["setting"], source["setting"]) == ([(unwelcome, "1")], [])
