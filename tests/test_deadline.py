"""Work stops at its checkpoints. Were it not so, these would loop or finish."""

import logging
import os
import signal
import sys
import threading
import time
from itertools import repeat

import numpy as np
import pytest

import hardreg
from hardreg.deciding import certifying
from hardreg.deciding.portfolio import prove_floor
from hardreg.external.worker import killably
from hardreg.problems import ExactCover, RobustRegression
from hardreg.reductions import ExactCoverToRobust
from hardreg.runtime import deadline
from hardreg.runtime.deadline import OutOfTime, checkpoint, enforced, paced
from hardreg.runtime.random_stream import Stream
from hardreg.runtime.signals import holding_signals
from hardreg.solvers import budget

NO = ExactCover("abc", ["ab", "bc"])


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr(deadline, "_GRACE", 0.05)


def endless(*_):
    """Our own code, for a minute or so."""
    stream = Stream(0, "endless")
    for _ in repeat(None, 100_000):
        stream.sample(1000, 1000)
    pytest.fail("it was not stopped")


def test_an_unknown_whose_target_was_never_built_shows_none(monkeypatch, tmp_path):
    monkeypatch.setattr(ExactCoverToRobust, "forward", endless)
    certificate = hardreg.certify(NO, timeout=0.01)
    assert (certificate.answer, certificate.source) == ("unknown", NO)
    assert certificate.target.summary() == "not built"
    assert "was not built" in str(certificate)
    with pytest.raises(hardreg.BadInput):
        hardreg.save(certificate, tmp_path / "c.json")
    with pytest.raises(hardreg.GaveUp):
        hardreg.explore(NO, timeout=0.01)


def test_an_answer_that_was_not_checked_is_unknown(monkeypatch):
    hardreg.certify(NO)
    monkeypatch.setattr(certifying, "check", endless)
    assert hardreg.certify(NO, timeout=0.3).answer == "unknown"


def test_a_refutation_that_runs_out_of_time_leaves_the_answer(monkeypatch):
    def late(*_):
        raise OutOfTime

    monkeypatch.setattr(certifying, "decide", late)
    certificate = hardreg.certify(NO, timeout=600)
    assert (certificate.answer, certificate.evidence) == ("no", "transfer")
    assert "cut short" in certificate.notes["reason"]


def test_drawing_is_stopped():
    with pytest.raises(hardreg.GaveUp):
        hardreg.generate("planted-sparse", 1400, timeout=0.01)


@pytest.mark.parametrize(
    ("family", "size", "more", "why"),
    [
        ("planted-sparse", 1400, {"scramble": True}, "non-zero entries in the target"),
        ("planted-sparse", 1400, {"to": "robust"}, "no rule leads"),
        ("planted-sparse", 1400, {"unique": True}, "uniqueness"),
        ("planted-robust", 2000, {"to": "sparse"}, "bytes in the target"),
        ("noisy-sparse", 2500, {}, "columns for branch and bound"),
        ("random-x3c", 600_000, {}, "rows in the target"),
        ("clique", 700, {}, "rows in the target"),
    ],
)
def test_limits_are_checked_before_anything_is_drawn(family, size, more, why, monkeypatch):
    monkeypatch.setattr(Stream, "below", lambda *_: pytest.fail("it drew"))
    with pytest.raises(hardreg.BadInput, match=why):
        hardreg.generate(family, size, **more)


def test_an_exact_step_that_cannot_finish_is_not_begun():
    table = np.random.default_rng(0).normal(size=(450, 151))
    source = RobustRegression(table[:, :-1], table[:, -1], 1)
    assert "exact step" in hardreg.certify(source, to="sparse", timeout=20).notes["reason"]


def test_nothing_is_raised_between_checkpoints():
    with enforced(time.monotonic()):
        time.sleep(0.1)
        assert sum(range(100_000))
        with pytest.raises(OutOfTime):
            checkpoint()
    checkpoint()


@pytest.mark.parametrize("count", [0, 1, 3, 4, 9])
def test_pacing_keeps_every_item(count):
    assert list(paced(range(count), 3)) == list(range(count))


@pytest.fixture
def heard():
    signals = []
    before = signal.signal(signal.SIGINT, lambda number, _: signals.append(number))
    yield signals
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_waits_for_a_checkpoint_or_the_end_and_a_second_does_not(heard):
    with holding_signals():
        signal.raise_signal(signal.SIGINT)
        assert not heard
        checkpoint()
        assert len(heard) == 1
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        assert len(heard) == 2
        signal.raise_signal(signal.SIGINT)
        assert len(heard) == 2
    assert len(heard) == 3
    signal.raise_signal(signal.SIGINT)
    assert len(heard) == 4


def test_ctrl_c_inside_numba_is_no_system_error():
    """numba runs this Python function to return an array, and ignores what it raises."""

    def interrupt(frame, *_):
        if frame.f_code.co_name == "_numba_unpickle":
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    table = np.random.default_rng(0).normal(size=(14, 3))
    found = hardreg.solve(table, problem="robust", k=3).result
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        sys.setprofile(interrupt)
        with pytest.raises(KeyboardInterrupt):
            prove_floor(found, found.loss, budget.Budget())
    finally:
        sys.setprofile(None)
        signal.signal(signal.SIGINT, before)


def test_a_long_library_call_runs_in_a_process_that_is_killed():
    assert killably(os.getpid, is_long=False) == os.getpid() != killably(os.getpid, is_long=True)
    with pytest.raises(OutOfTime), enforced(time.monotonic()):
        killably(lambda: time.sleep(600), is_long=True)


@pytest.mark.parametrize(
    ("shape", "question"),
    [((200, 6), {"problem": "robust"}), ((30, 200), {"k": 8, "ridge": 1, "method": "ridge-bound"})],
)
def test_a_long_search_says_how_it_stands(shape, question, monkeypatch):
    class Heard(Exception):
        pass

    def stop_at_a_bound(record):
        if "lower bound" in record.getMessage():
            raise Heard(record.getMessage())

    monkeypatch.setattr(budget, "_SILENT_SECONDS", 0)
    monkeypatch.setattr(logging.getLogger("hardreg"), "filters", [stop_at_a_bound])
    with pytest.raises(Heard, match=r"the best loss is about \d.*Ctrl-C.*--timeout"):
        hardreg.solve(np.random.default_rng(0).normal(size=shape), **question)


def test_a_limit_on_one_thread_leaves_the_others_alone():
    stopped = []

    def limited():
        with pytest.raises(OutOfTime), enforced(time.monotonic()):
            endless()
        stopped.append(True)

    (thread := threading.Thread(target=limited)).start()
    while thread.is_alive():
        Stream(0, "").sample(1000, 1000)
    assert stopped
