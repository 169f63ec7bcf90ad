import re
import textwrap
from pathlib import Path

import pytest

import hardreg
from hardreg.problems import ExactCover
from hardreg.reductions import RULES, Claim, ExactCoverToRobust, Integer, lemma
from hardreg.textbook import SubsetSum

EXAMPLES = Path(__file__).parents[2] / "examples"
TASK = Path(__file__).with_name("class_of_0_1_0") / "task.py"


def broken(report):
    return [finding.obligation for finding in report.failures]


@pytest.mark.parametrize("name", RULES)
@pytest.mark.slow
def test_our_rules_pass_at_every_level(name):
    report = hardreg.verify(name, effort=0.02)
    assert report.status == "pass", report
    levels = {finding.level for finding in report.findings}
    assert levels >= {"each instance", "bounded", "search", "large instances"}
    assert "size" in {finding.obligation for finding in report.findings}
    theorem, file = re.search(r"`Hardreg\.(\w+)\.rule`, in (\S+lean)", str(report)).groups()
    assert f"namespace Hardreg.{theorem}" in (EXAMPLES.parent / file).read_text()
    assert "this run did not" in str(report)


GALLERY = {
    "any_annihilator": ["agreement"],
    "beta_halved": ["agreement", "beta_is_stiff_enough"],
    "budget_dropped": ["agreement"],
    "cheating_forward": ["polynomial-time"],
    "coefficients_set": ["agreement", "a_row_is_its_equation"],
    "kept_for_ignored": ["agreement"],
    "one_block_row": ["agreement", "a_block_row_survives"],
    "zero_one_decoder": ["soundness"],
}


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("broken_rules/*.py")), ids=lambda p: p.stem)
def test_every_rule_in_the_gallery_is_caught(path):
    limits = {"cheating_forward": {"up_to": 2}, "zero_one_decoder": {"effort": 0}}
    report = hardreg.verify(str(path), **limits.get(path.stem, {}))
    assert broken(report) == GALLERY[path.stem]
    assert all(finding.counterexample for finding in report.failures)


def test_the_counterexample_is_a_smallest_one():
    report = hardreg.verify(str(EXAMPLES / "broken_rules/kept_for_ignored.py"))
    assert report.failures[0].counterexample == "ExactCover(universe=[0], sets=[])"
    assert report.failures[0].source == ExactCover([0], [])


def test_too_few_cases_are_undecided_and_not_a_pass():
    assert hardreg.verify("exact-cover-to-x3c", up_to=1, effort=0).status == "undecided"


def test_the_search_makes_up_for_a_small_sweep():
    assert hardreg.verify("exact-cover-to-x3c", up_to=1, effort=0.05)


def mark(path, **limits):
    return hardreg.verify(
        str(path), source=f"{TASK}:VertexCover", target=f"{TASK}:SetCover", effort=0.02, **limits
    )


@pytest.mark.slow
def test_a_class_written_for_release_0_1_0_is_marked():
    ada, ben, cy = sorted(TASK.with_name("submissions").glob("*.py"))
    assert (report := mark(ada)).status == "pass"
    assert "not proved" in str(report)
    assert "VertexCover has no random_instance" in str(report)
    assert "SetCover has no z3_constraints" in str(report)
    assert broken(mark(ben)) == ["agreement"]
    assert broken(mark(cy, timeout=4)) == ["polynomial-time"]


HEAD = """
import os
from hardreg.problems import BadInput
from hardreg.reductions import Rule
from task import SetCover, VertexCover

class Mine(Rule):
    source_problem, target_problem = VertexCover, SetCover
    def embed(self, graph, chosen): return chosen
    def decode(self, graph, chosen): return chosen
    def honest(self, graph, problem=SetCover):
        sets = tuple(frozenset(e for e in graph.edges if v in e) for v in range(graph.n))
        return problem(frozenset(graph.edges), sets, graph.k)
    def forward(self, graph):
"""


@pytest.mark.parametrize(
    ("body", "obligation", "detail"),
    [
        (
            "if not graph.edges: raise BadInput('no')\nreturn self.honest(graph)",
            "forward",
            "line 15",
        ),
        ("if graph.n > 9: raise BadInput('big')\nreturn self.honest(graph)", "forward", "big"),
        ("return graph", "forward", "wrong problem"),
        ("return self.honest(graph, type('Own', (SetCover,), {}))", "forward", "not SetCover"),
        ("return bytearray(10**10)", "forward", "MemoryError"),
        ("os._exit(7)", "forward", "status 7"),
    ],
)
def test_a_submission_that_dodges_or_crashes_fails(body, obligation, detail, tmp_path):
    path = tmp_path / "submission.py"
    path.write_text(HEAD + textwrap.indent(body, " " * 8))
    (failure,) = mark(path, megabytes=2000).failures
    assert failure.obligation == obligation
    assert detail in failure.detail


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return (", "SyntaxError"),
        ("pass\nimport not_installed", "No module named 'not_installed'"),
    ],
)
def test_a_submission_that_cannot_be_run_is_undecided(body, reason, tmp_path):
    path = tmp_path / "submission.py"
    path.write_text(HEAD + textwrap.indent(body, " " * 8))
    (finding,) = mark(path).findings
    assert (finding.obligation, finding.status) == ("loads", "undecided")
    assert reason in finding.detail


def test_a_rule_without_one_of_its_methods_fails(tmp_path):
    path = tmp_path / "submission.py"
    path.write_text(HEAD.replace("def decode", "def undo") + "        return self.honest(graph)")
    assert "has no decode" in mark(path).failures[0].detail


def misbehaving(folder, method, code):
    body = f"def {method}(self, graph, *chosen):\n    if graph.n == 2:\n"
    body += textwrap.indent(code, " " * 8)
    body += "\n    return chosen[0] if chosen else self.honest(graph)"
    path = folder / "submission.py"
    path.write_text(
        f"import time{HEAD}        return self.honest(graph)\n{textwrap.indent(body, ' ' * 4)}"
    )
    return path


@pytest.mark.parametrize(
    ("method", "obligation", "hang"),
    [
        ("forward", "forward", "while True: pass"),
        ("forward", "forward", "sum(range(10**15))"),
        ("decode", "soundness", "while True:\n    try: 1 / 0\n    except: pass"),
    ],
)
@pytest.mark.slow
def test_a_hang_is_reported_with_its_method_and_instance(
    method, obligation, hang, tmp_path, monkeypatch
):
    monkeypatch.setattr("hardreg.verifiers.verify._SECONDS_TO_HANG", 3)
    (failure,) = mark(misbehaving(tmp_path, method, hang)).failures
    assert failure.obligation == obligation
    assert failure.detail.startswith(method)
    assert "hangs" in failure.detail
    assert "submission.py, line" in failure.detail
    assert "n=2" in failure.counterexample


def test_code_that_sleeps_is_undecided_and_the_report_says_where(tmp_path, monkeypatch):
    monkeypatch.setattr("hardreg.verifiers.verify._SECONDS_IDLE", 2)
    report = mark(misbehaving(tmp_path, "forward", "time.sleep(9999)"))
    assert report.status == "undecided"
    assert "slept or waited for over 2 s; it was in forward, at VertexCover(n=2" in str(report)


def test_time_on_the_clock_is_no_hang(tmp_path, monkeypatch):
    """To the clock, a call that waits for a busy machine is like one that naps."""
    monkeypatch.setattr("hardreg.verifiers.verify._SECONDS_TO_HANG", 1)
    once = "if not vars(self): self.napped = not time.sleep(2)"
    assert mark(misbehaving(tmp_path, "forward", once), up_to=3).failures == []


class Boastful(ExactCoverToRobust):
    on_paper = ()

    @lemma
    def everything(self, n: Integer):
        """The rule is right at every size."""
        return Claim([], n == n)

    @lemma
    def soundness(self, x: Integer):
        return Claim([], x == x)


def test_a_lemma_shows_its_formula_and_removes_no_caveat():
    report = hardreg.verify(Boastful(), up_to=0, effort=0)
    assert "formula: for all integer n: n == n" in str(report)
    assert "pass      lemma everything" in str(report)
    assert "pass      lemma soundness" in str(report)
    assert [f.obligation for f in report.findings if f.formula][-1] == "lemma soundness"
    assert any("not proved for every size" in caveat for caveat in report.not_checked)
    assert "Lean" not in str(report)  # a subclass does not inherit the theorem


def test_the_report_says_which_sources_were_never_drawn():
    rule = str(EXAMPLES / "homework/subset_sum_to_partition/solution.py")
    report = hardreg.verify(rule, up_to=0, effort=0, instances=[SubsetSum([1], 5)])
    assert any("0 <= target <= their sum" in caveat for caveat in report.not_checked)
    assert broken(report) == ["forward"]
