"""Refuting unsatisfiable 5-regular X3C, beside Z3, SCIP and HiGHS on the same target."""

import statistics
from functools import partial

import hardreg
from benchmarks.harness import (
    QUICK,
    SEEDS,
    beside,
    median_seconds,
    peer_seconds,
    print_table,
    timed,
)
from hardreg.kernel import Certificate
from hardreg.reductions import ExactCoverToRobust, X3CToSparseCompact
from hardreg.solvers.budget import Budget
from hardreg.solvers.refuting.refuter import refute

LIMIT = 0.3 if QUICK else 30
# Near 78 elements, the best peer first needs 10 s.
SIZES = [9] if QUICK else [12, 78]
LARGE = 12 if QUICK else 90


def unsatisfiable(size, seed):
    return hardreg.generate("random-x3c", size, answer="no", seed=seed).source


def refute_and_check(target):
    """The refuter alone decides: it is given no source."""
    side = refute(target, Budget())
    hardreg.check(Certificate(None, (), target, "no", "refutation", on_target=side))


def whole_job(rule, source):
    assert hardreg.check(rule.certify(source, evidence="refutation")).evidence == "refutation"


def large_instances():
    for rule in ExactCoverToRobust(), X3CToSparseCompact():
        seconds = [timed(whole_job, rule, unsatisfiable(LARGE, seed))[0] for seed in SEEDS]
        yield rule.name, statistics.median(seconds), max(seconds)


def seconds_of(peer, target):
    seconds, answer = peer_seconds(peer, target, LIMIT)
    assert seconds >= LIMIT or answer.status == "no" or answer.extra["model_status"] == "Infeasible"
    return seconds


def beside_the_peers():
    """A peer that runs out of time is not tried at a larger size."""
    peers = ["highs", "scip", "z3"]
    for size in SIZES:
        targets = [ExactCoverToRobust().forward(unsatisfiable(size, seed)) for seed in SEEDS]
        ours = [median_seconds(partial(refute_and_check, target)) for target in targets]
        for peer in list(peers):
            theirs, ratio = beside(ours, map(partial(seconds_of, peer), targets), LIMIT)
            yield size, statistics.median(ours), peer, theirs, ratio
            if not ratio:
                peers.remove(peer)


if __name__ == "__main__":
    whole_job(ExactCoverToRobust(), unsatisfiable(min(LARGE, 60), 9))  # loads the compiled code
    print_table(
        f"{LARGE} elements, five seeds: certify and check",
        ["rule", "median s", "worst s"],
        large_instances(),
    )
    print_table(
        "The robust target alone: medians over five seeds",
        ["elements", "refute and check, s", "peer", "peer, s", "ratio"],
        beside_the_peers(),
    )
