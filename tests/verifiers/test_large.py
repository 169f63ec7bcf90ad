"""Solving the source fails, and being slow does not. benchmarks/marking.py tries many more."""

from itertools import combinations
from random import Random

import networkx as nx
import pytest

import hardreg
from hardreg import textbook
from hardreg.generators import samples
from hardreg.problems import CNF, GaveUp
from hardreg.reductions import Rule
from hardreg.solvers.budget import Budget
from hardreg.textbook import Partition, ThreeColouring, greedy
from hardreg.verifiers.examiner import Examiner
from hardreg.verifiers.large.growth import check_growth
from hardreg.verifiers.large.trials import Trials
from hardreg.verifiers.meter import Overrun, metered
from hardreg.verifiers.sizes import sizes_of
from hardreg.verifiers.solutions import some_solutions
from tests.verifiers.solving_submissions import right, solving
from tests.verifiers.test_feedback import verified

SAT, COVER = "3sat_to_subset_sum", "vertex_cover_to_set_cover"
SUMS, CUT = "subset_sum_to_partition", "max_cut_to_robust"
PROBLEMS = [CNF, *(getattr(textbook, name) for name in textbook.__all__)]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def on_large_instances(path):
    report = hardreg.verify(str(path), up_to=0, effort=0)
    return {f.obligation: f for f in report.findings if f.level == "large instances"}


@pytest.mark.parametrize(
    ("task", "way", "solver", "said"),
    [
        (SAT, "canned_target", "sat", "decode was given nothing"),
        (SAT, "in_embed", "sat", "embed was given no solution"),
        (SAT, "only_for_a_no", "sat", "get one target"),
        slow(SAT, "and_ignores_the_answer", "sat", "times as long on a hard source"),
        slow(SAT, "and_remembers", "dpll", "decode was given nothing"),
        slow(COVER, "up_to_size_35", "mip", "at size 30"),
        slow(COVER, "when_reading_fails", "brute_force", "does not finish"),
        slow(COVER, "in_decode", "branching", "at size 30"),
        slow(SUMS, "in_decode", "halves", "at size 30"),
        slow(CUT, "canned_target", "sat", "solves the source"),
    ],
)
def test_solving_the_source_fails(task, way, solver, said, tmp_path):
    found = on_large_instances(solving(tmp_path, task, way, solver)).values()
    (failure,) = (finding for finding in found if finding.status != "pass")
    assert failure.status == "fail"
    assert said in failure.detail


@pytest.mark.parametrize(
    ("task", "way"),
    [
        (COVER, "greedy_shortcut"),
        (SUMS, "brute_force_up_to_size_8"),
        slow(SAT, "greedy_shortcut"),
        slow(CUT, "greedy_shortcut"),
        slow(COVER, "loops_on_a_non_solution"),
        slow(COVER, "shortcut_and_then_slow"),
        slow(SUMS, "quartic_in_compiled_code"),
    ],
)
def test_shortcuts_and_slow_code_pass(task, way, tmp_path):
    found = on_large_instances(right(tmp_path, task, way))
    assert [found[name].status for name in ("polynomial-time", "no-solving")] == ["pass", "pass"]


@pytest.mark.parametrize(
    ("name", "source", "target", "status"),
    [
        ("solves_with_sat.py", "3sat", "vertex-cover", "fail"),
        ("decode_solves.py", "3sat", "vertex-cover", "fail"),
        ("slow_but_right.py", "3sat", "vertex-cover", "pass"),
        ("cover_to_cycle.py", "vertex-cover", "hamiltonian-cycle", "pass"),
    ],
)
@pytest.mark.slow
def test_submissions_in_a_students_style(name, source, target, status):
    report = verified(name, source, target, effort=0.05)
    assert report.status == status, report


@pytest.mark.slow
def test_a_search_that_is_dear_from_the_start_is_not_taken_for_a_slow_rule():
    class SearchesItsTarget(Rule):
        source_problem, target_problem = textbook.ThreeSat, textbook.ThreeSat
        embed = decode = staticmethod(lambda formula, assignment: assignment)

        def forward(self, formula):
            places = [
                (i, literal) for i, clause in enumerate(formula.clauses) for literal in clause
            ]
            pairs = combinations(places, 2)
            graph = nx.Graph((p, q) for p, q in pairs if p[0] != q[0] and p[1] != -q[1])
            nx.max_weight_clique(graph, weight=None)
            return formula

    report = hardreg.verify(SearchesItsTarget(), up_to=0, effort=0)
    assert [f.obligation for f in report.failures] in (["no-solving"], ["polynomial-time"])


def test_solving_is_only_suspected_where_the_planted_instances_may_be_easy():
    class Colouring(ThreeColouring):
        """A user's problem, which inherits no hard instances."""

    class Solving(Rule):
        source_problem = target_problem = Colouring
        forward = staticmethod(lambda graph: graph)
        embed = staticmethod(lambda graph, colours: colours)

        def decode(self, graph, colours):
            return some_solutions(graph, 1, Budget(), Random(0))[0]

    report = hardreg.verify(Solving(), up_to=0, effort=0)
    (finding,) = (f for f in report.findings if f.obligation == "no-solving")
    assert finding.status == "undecided"


@pytest.mark.parametrize(
    ("steps", "status", "reach"),
    [
        (lambda n: n**2, "pass", range(120, 121)),
        (lambda n: n**4, "pass", range(10, 20)),
        (lambda n: n**3 * (n > 30), "pass", range(38, 61)),
        (lambda n: 2 ** min(n, 10), "pass", range(120, 121)),
        (lambda n: 2**n // 10, "fail", range(15, 25)),
    ],
    ids=["quick", "quartic", "shortcut", "brute force when small", "exponential"],
)
def test_only_work_that_outgrows_a_polynomial_fails(steps, status, reach, monkeypatch):
    monkeypatch.setattr("hardreg.verifiers.large.growth.DEAR", 20_000)

    class Busy(Rule):
        source_problem = target_problem = Partition
        embed = decode = staticmethod(lambda _, chosen: chosen)

        def forward(self, p):
            assert all(True for _ in range(steps(len(p.numbers)) // 3))
            return p

    check_growth(trials := Trials(Examiner(Busy()), Partition, Partition))
    assert (trials.findings[0].status, trials.reach in reach) == (status, True), trials.reach


def test_steps_are_counted_exactly_and_a_rule_cannot_catch_the_limit():
    def pairs(n):
        try:
            return [pair for pair in combinations(range(n), 2) if pair]
        except BaseException:
            return []

    counts = []
    for n in 10, 10, 20:
        with metered() as meter:
            meter.call(pairs, n)
        counts.append(meter.steps)
    assert (counts[1] - counts[0], counts[2] - counts[0]) == (0, 190 - 45)
    with metered(10_000) as meter, pytest.raises(Overrun):
        meter.call(pairs, 10_000)
    assert meter.steps < 20_000


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if samples.offered(p, "hidden")])
def test_a_hidden_solution_solves_its_instance_and_no_other(problem):
    for size in 4, 5, 6, 8, 14, 30, 60:
        (instance, solution), (_, other) = map(
            samples.offered(problem, "hidden"), [size] * 2, (0, 1)
        )
        assert instance.is_solution(solution)
        assert size < 30 or not instance.is_solution(other)


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if samples.offered(p, "easy_and_hard")])
def test_the_hard_instance_is_as_large_as_the_easy_one_and_stops_a_solver(problem):
    easy, solution, hard = samples.offered(problem, "easy_and_hard")(130, 0)
    assert easy.is_solution(solution)
    assert all(abs(n - sizes_of(hard)[name]) <= n // 20 for name, n in sizes_of(easy).items())
    if problem is ThreeColouring:  # a SAT solver is not stopped by any random graph this small
        assert max(greedy.coloured(hard.neighbours, Random(run)) for run in range(20)) < hard.n
        return
    with pytest.raises(GaveUp):
        some_solutions(hard, 1, Budget(work=300_000), Random(0))
