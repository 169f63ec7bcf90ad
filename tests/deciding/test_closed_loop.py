"""Reduce, solve the target, decode, and hold the outcome against brute force on the source."""

from itertools import combinations

import pytest

import hardreg
from hardreg.deciding.methods import run_method
from hardreg.problems import X3C, ExactCover, Max3Lin, Regression
from hardreg.reductions.registry import RULES, default_rule
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget
from tests.oracles import true_answer

EXACT = ["branch-and-bound", "projection"]
PROGRAMS = ["least-deviations", "n-programs"]
# The solvers that must decode each rule's YES example, with their default options. Branch and
# bound is left out where k is so large that it cannot finish on the NO example.
DECODERS = {
    "exact-cover-to-robust": [*EXACT, "nets", "meet-in-the-middle"],
    "x3c-to-sparse": ["projection", "thresholded-lasso"],
    "x3c-to-sparse-compact": [*EXACT, "nets", "meet-in-the-middle", "thresholded-lasso"],
    "clique-to-sparse": ["branch-and-bound", "nets"],
    "clique-to-robust": ["branch-and-bound", "nets"],
    "max3lin-to-robust": [*EXACT, "nets", *PROGRAMS, "alternating"],
    "robust-to-sparse": [*EXACT, "nets", "thresholded-lasso"],
    "sat-to-exact-cover": ["projection"],
    "exact-cover-to-x3c": [*EXACT, "meet-in-the-middle"],
    "scramble": [*EXACT, "nets", "meet-in-the-middle"],
}


def close_the_loop(source, rule, solver):
    certificate = hardreg.certify(source, via=rule, solver=solver)
    assert certificate.answer == true_answer(source)
    assert certificate.notes["solver"] == solver
    hardreg.check(certificate)
    if certificate.answer == "yes":
        assert source.is_solution(certificate.solution)
    return certificate


def to_regression(rule, source):
    target = rule.target(source)
    return rule if isinstance(target, Regression) else rule >> default_rule(target)


def test_every_rule_has_a_solver_that_decodes_a_yes():
    assert all(DECODERS.get(name) for name in RULES)


@pytest.mark.parametrize(
    ("name", "solver"), [(name, solver) for name in DECODERS for solver in DECODERS[name]]
)
def test_the_examples_of_each_rule(name, solver):
    yes, no = RULES[name]().examples()
    rule = to_regression(RULES[name](), yes)
    assert [close_the_loop(source, rule, solver).answer for source in (yes, no)] == ["yes", "no"]


@pytest.mark.parametrize("solver", ["nets", "meet-in-the-middle", "projection"])
@pytest.mark.parametrize(("m", "triples"), [(9, 12), (12, 22)])
@pytest.mark.slow
def test_covers_are_decoded_from_compact_x3c(solver, m, triples):
    everything, answers = list(combinations(range(m), 3)), set()
    for seed in range(8):
        chosen = Stream(seed, "closed loop").sample(len(everything), triples)
        source = X3C(range(m), [everything[j] for j in chosen])
        answers.add(close_the_loop(source, "x3c-to-sparse-compact", solver).answer)
    assert answers == {"yes", "no"}


@pytest.mark.parametrize("via", ["exact-cover-to-robust", "exact-cover-to-robust,robust-to-sparse"])
@pytest.mark.parametrize("solver", ["nets", "meet-in-the-middle", "projection"])
def test_covers_are_decoded_from_every_three_sets_on_three_elements(via, solver):
    sets = ["a", "b", "c", "ab", "ac", "bc"]
    sources = [ExactCover("abc", chosen) for chosen in combinations(sets, 3)]
    assert {close_the_loop(source, via, solver).answer for source in sources} == {"yes", "no"}


@pytest.mark.parametrize("solver", PROGRAMS)
@pytest.mark.parametrize("seed", range(3))
def test_the_programs_recover_a_planted_assignment(solver, seed):
    stream = Stream(seed, "closed loop")
    x = tuple(stream.between(-9, 9) for _ in range(8))
    sides = [stream.sample(8, 3) for _ in range(60)]
    equations = [(i, j, m, x[i] + x[j] - x[m] + 5 * (e < 6)) for e, (i, j, m) in enumerate(sides)]
    certificate = hardreg.certify(Max3Lin(8, equations, 6), solver=solver)
    assert (certificate.answer, tuple(certificate.solution)) == ("yes", x)


def test_a_missed_yes_is_unknown_and_a_no_is_still_proved():
    rule = RULES["exact-cover-to-robust"]()
    yes, no = rule.examples()
    assert run_method("greedy", rule.target(yes), Budget()).answer == "unknown"
    assert hardreg.certify(yes, via=rule, solver="greedy").answer == "unknown"
    assert close_the_loop(no, rule, "greedy").answer == "no"
