"""A report names the right mistake."""

from pathlib import Path

import pytest

import hardreg
from hardreg.reductions import Rule
from hardreg.textbook import Partition, SubsetSum
from tests.verifiers.submissions import written

CASES = Path(__file__).with_name("marking") / "cases"


def verified(name, source, target, **keywords):
    return hardreg.verify(str(CASES / name), source=source, target=target, **keywords)


def test_a_rule_in_the_wrong_direction_is_told_so():
    (failure,) = verified("backwards.py", "3sat", "vertex-cover").failures
    assert failure.detail.startswith("the direction is wrong: it reduces vertex-cover to 3sat")


def test_the_direction_is_seen_where_the_rule_declares_none():
    class Backwards(Rule):
        forward = staticmethod(lambda p: SubsetSum([2 * n for n in p.numbers], sum(p.numbers)))
        embed = decode = staticmethod(lambda _, chosen: chosen)

    report = hardreg.verify(Backwards(), source=SubsetSum, target=Partition)
    assert "the direction is wrong" in report.failures[0].detail


def test_a_crash_is_not_taken_for_the_wrong_direction():
    (failure,) = verified("negative_number.py", "subset-sum", "partition").failures
    assert failure.detail.startswith("forward raised BadInput")
    assert "negative_number.py, line 7" in failure.detail


def test_if_the_answers_differ_anywhere_forward_is_blamed_and_its_target_is_shown():
    """On a smaller source, both answers are YES and decoding fails."""
    (finding,) = verified("no_conflict_edges.py", "3sat", "independent-set").findings
    assert finding.obligation == "agreement"
    assert finding.detail.startswith("forward is wrong: the source is NO")
    assert finding.target.startswith("IndependentSet(n=24, edges=((0, 1), (0, 2), (1, 2), (3, 4)")


def test_if_only_decoding_fails_either_may_be_at_fault_and_the_rest_is_still_judged(tmp_path):
    report = hardreg.verify(
        str(written(tmp_path, "subset_sum_to_partition", "wrong_half")), effort=0
    )
    assert "Either decode is wrong, or forward is" in report.failures[0].detail
    statuses = [(finding.obligation, finding.status) for finding in report.findings]
    assert {("agreement", "pass"), ("completeness", "pass"), ("soundness", "fail")} <= {*statuses}
    assert ("soundness", "pass") not in statuses


@pytest.mark.slow
def test_exponentially_long_numbers_are_named():
    class Doubling(Rule):
        source_problem, target_problem = Partition, Partition
        embed = decode = staticmethod(lambda _, chosen: chosen)

        def forward(self, p):
            return Partition([number << 2 ** len(p.numbers) for number in p.numbers])

    (failure,) = hardreg.verify(Doubling(), effort=0).failures
    assert failure.obligation == "polynomial-time"
    assert "its numbers are far too long" in failure.detail
    assert "solve" not in failure.detail
