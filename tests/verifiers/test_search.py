"""The search past the sweep. benchmarks/marking.py runs it at full effort."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import pytest
import z3

import hardreg
from hardreg.problems import CNF, Disagreement, Problem
from hardreg.problems.pca import SparsePCA
from hardreg.reductions import Rule
from hardreg.textbook import KClique, MaxCut, ThreeColouring
from hardreg.verifiers.examiner import QUICK, Examiner
from hardreg.verifiers.obligations import Broken
from hardreg.verifiers.search import Search
from hardreg.verifiers.subject import Subject
from hardreg.verifiers.sweep import sweep
from tests.verifiers.submissions import HOMEWORK, written

MARKING = Path(__file__).with_name("marking")


def searched(rule, effort=1, seed=0):
    rule, source, target = Subject(rule if isinstance(rule, Rule) else str(rule)).load()
    examiner = Examiner(rule, target, seed=seed)
    Search(examiner, source, effort).run()
    return examiner.tally


def failure(rule):
    with pytest.raises(Broken) as caught:
        searched(rule)
    return caught.value


@pytest.mark.parametrize(
    "path", sorted(HOMEWORK.glob("*/solution.py")), ids=lambda p: p.parent.name
)
def test_each_model_solution_meets_enough_of_both_answers(path):
    rule, source, target = Subject(str(path)).load()
    sweep(examiner := Examiner(rule, target), source, None, [])
    Search(examiner, source, effort=0.03).run()
    assert examiner.tally.is_enough


@pytest.mark.parametrize(
    ("task", "name", "is_least"),
    [
        ("vertex_cover_to_set_cover", "substrings", lambda g: (g.n, len(g.edges)) == (11, 1)),
        ("3sat_to_independent_set", "last_digit_of_a_variable", lambda f: len(f.clauses) <= 4),
        ("3sat_to_3_colouring", "room_for_twenty_variables", lambda f: len(f.clauses) <= 2),
        ("subset_sum_to_partition", "through_a_float", lambda s: sum(s.numbers) > 2**53),
    ],
)
def test_a_fault_past_the_sweep_is_found_and_shrunk(task, name, is_least, tmp_path):
    path = written(tmp_path, task, name)
    rule, source, target = Subject(str(path)).load()
    assert sweep(Examiner(rule, target), source, None, [])
    broken = failure(path)
    assert is_least(broken.source), broken.source
    with pytest.raises(Broken):
        Examiner(rule, target).check(broken.source, QUICK)


def test_clauses_that_differ_in_one_literal_are_tried(tmp_path):
    path = written(tmp_path, "3sat_to_independent_set", "equal_hashes_are_equal_clauses")
    assert {-1, -2} <= {literal for clause in failure(path).source.clauses for literal in clause}


def test_too_few_pins_show_in_a_target_that_is_too_large_to_decide(tmp_path):
    rule, _, target = Subject(
        str(written(tmp_path, "max_cut_to_robust", "three_pairs_of_pins"))
    ).load()
    with pytest.raises(Broken, match="1/2"):
        Examiner(rule, target).check(MaxCut(13, combinations(range(13), 2), 30), QUICK)


def test_a_fixed_target_for_trivial_sources_is_no_cheating(tmp_path):
    path = written(tmp_path, "vertex_cover_to_set_cover", "fixed_target_for_trivial_graphs")
    assert hardreg.verify(str(path), effort=0).status == "pass"


def test_a_rule_that_relies_on_what_forward_stored_is_told_so(tmp_path):
    path = written(tmp_path, "vertex_cover_to_set_cover", "remembers_the_last_graph")
    (failed,) = hardreg.verify(str(path), effort=0).failures
    assert (failed.obligation, failed.level) == ("soundness", "each instance")
    assert "relies on what forward stored" in failed.detail


def test_the_seed_alone_fixes_the_search():
    path = HOMEWORK / "vertex_cover_to_set_cover/solution.py"
    first, again, other = (searched(path, 0.02, seed) for seed in (1, 1, 2))
    assert list(first.items()) == list(again.items()) != list(other.items())


def test_near_misses_lie_on_both_sides_of_the_threshold():
    answers = searched(HOMEWORK / "vertex_cover_to_set_cover/solution.py", 0.05)
    by_graph = {}
    for text, answer in answers.items():
        graph, _, k = text.rstrip(")").rpartition("k=")
        by_graph.setdefault(graph, {})[int(k)] = answer
    tight = [at for at in by_graph.values() if any(at[k] and at.get(k - 1) is False for k in at)]
    assert len(tight) >= 20


SUMS = {"source": "x3c", "target": "sums/task.py:SubsetSum"}
COLOURS = {"source": "colouring/task.py:ThreeCol", "target": "cnf"}


@pytest.mark.parametrize(
    ("file", "options", "status"),
    [
        ("branchy_budget.py", {"up_to": 0}, "fail"),
        ("sat_to_clique_third_literal.py", {"source": "cnf", "target": "clique"}, "fail"),
        ("sat_to_clique.py", {"source": "cnf", "target": "clique", "effort": 0.02}, "pass"),
        ("sums/base4.py", SUMS, "fail"),
        ("sums/base10.py", SUMS, "fail"),
        ("sums/right.py", SUMS | {"effort": 0.05}, "pass"),
        (
            "sums/undeclared.py",
            {"source": "sums/task.py:SubsetSum", "target": "sums/task.py:Partition", "effort": 0},
            "pass",
        ),
        ("colouring/right.py", COLOURS | {"effort": 0.02}, "pass"),
        ("colouring/string_order.py", COLOURS, "fail"),
    ],
)
@pytest.mark.slow
def test_homework_on_a_lecturers_own_files(file, options, status, monkeypatch):
    monkeypatch.chdir(MARKING)
    report = hardreg.verify(file, **options)
    assert report.status == status, report
    assert status == "pass" or report.failures[0].level == "search"


@dataclass(frozen=True)
class Bipartite(Problem):
    """A lecturer's problem with constraints and a random instance, and nothing else."""

    n: int
    edges: tuple

    def violation(self, sides):
        return next((f"{u}, {v}" for u, v in self.edges if sides[u] == sides[v]), None)

    def z3_constraints(self):
        sides = [z3.Bool(f"side{v}") for v in range(self.n)]
        return sides, [sides[u] != sides[v] for u, v in self.edges], tuple

    @classmethod
    def random_instance(cls, size, random):
        pairs = combinations(range(size), 2)
        return cls(size, tuple(pair for pair in pairs if random.random() < 2 / size))


class TwoClauses(Rule):
    source_problem, target_problem = Bipartite, CNF
    most_edges = None

    def forward(self, graph):
        edges = graph.edges[: self.most_edges]
        return CNF([[s * (u + 1), s * (v + 1)] for u, v in edges for s in (1, -1)], graph.n)

    def embed(self, graph, sides):
        return [v if side else -v for v, side in enumerate(sides, start=1)]

    def decode(self, graph, literals):
        return [literal > 0 for literal in literals]


def test_constraints_and_a_random_instance_are_all_that_a_problem_needs():
    assert searched(TwoClauses(), effort=0.05).is_enough
    forgetful = TwoClauses()
    forgetful.most_edges = 9
    assert len(failure(forgetful).source.edges) == 10


@pytest.mark.parametrize("wrong", [[False], []], ids=["too strict", "too loose"])
def test_wrong_constraints_are_not_blamed_on_the_rule(wrong):
    class Misstated(Bipartite):
        def z3_constraints(self):
            return super().z3_constraints()[0], wrong, tuple

    with pytest.raises(Disagreement, match="contradicts itself"):
        Examiner(TwoClauses()).check(Misstated(2, ((0, 1),)), QUICK)


def test_a_crash_in_the_problem_is_undecided():
    class Crashing(Bipartite):
        @classmethod
        def random_instance(cls, size, random):
            raise KeyError(size)

    report = hardreg.verify(TwoClauses(), source=Crashing)
    assert report.status == "undecided"
    assert "the problem's own code raised KeyError" in str(report)


def test_an_instance_that_was_asked_for_and_not_decided_is_no_pass():
    class Unlisted(ThreeColouring):
        def violation(self, candidate):
            return super().violation(candidate)

        def candidates(self):
            if self.n > 50:
                raise NotImplementedError("too many")
            return super().candidates()

    class Same(Rule):
        source_problem, target_problem = ThreeColouring, Unlisted
        forward = staticmethod(lambda graph: Unlisted(graph.n, graph.edges))
        embed = decode = staticmethod(lambda graph, colours: colours)

    report = hardreg.verify(Same(), instances=[ThreeColouring(51, [])])
    assert report.status == "undecided"
    assert "n=51" in report.findings[0].detail


class CliqueToPCA(Rule):
    """With the identity added, a clique of k vertices has variance k, and nothing else has."""

    source_problem, target_problem = KClique, SparsePCA
    slack = 0

    def forward(self, graph):
        if not graph.k:
            return SparsePCA([[1]], 1)
        A = [
            [int(u == v or u in near) for u in range(graph.n)]
            for v, near in enumerate(graph.neighbours)
        ]
        return SparsePCA(A, graph.k, graph.k - self.slack)

    def embed(self, graph, clique):
        return [int(v in clique[: graph.k]) for v in range(graph.n)] if graph.k else [1]

    def decode(self, graph, x):
        return [v for v, value in enumerate(x) if value and graph.k]


def test_clique_reduces_to_sparse_pca():
    report = hardreg.verify(rule := CliqueToPCA(), target="pca", effort=0.02)
    assert report, report
    rule.slack = 0.6  # a path on three vertices has variance 2.41
    assert failure(rule).obligation in ("agreement", "soundness")
