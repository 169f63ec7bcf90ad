"""What only a real process shows: imports, signals, limits and children."""

import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import hardreg
from hardreg.reductions import ExactCoverToRobust
from tests.instances import langford, pigeonhole

HARDREG = [sys.executable, "-m", "hardreg"]
HEAVY = {"pysat", "z3", "numpy", "numba", "flint", "highspy", "networkx", "hardreg.solvers"}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "hardreg", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_check_and_help_load_no_solver(tmp_path):
    hardreg.save(hardreg.certify(langford(2)), tmp_path / "c.json")
    loaded = imported_by("check", tmp_path / "c.json")
    assert "hardreg.kernel.proof" in loaded
    assert not HEAVY & (loaded | imported_by("--help"))


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")


def busy_for(process, seconds):
    wait_until(lambda: psutil.Process(process.pid).cpu_times().user > seconds)


@pytest.mark.parametrize(
    "instance", [pigeonhole(14), ExactCoverToRobust().forward(langford(14))], ids=["sat", "refuter"]
)
def test_ctrl_c_and_the_timeout_stop_a_search_and_write_nothing(instance, tmp_path):
    hardreg.save(instance, tmp_path / "hard.json")
    command = [*HARDREG, "certify", "hard.json", "-o", "c.json"]
    assert subprocess.run([*command, "--timeout", "0.3"], cwd=tmp_path, timeout=60).returncode == 3
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        busy_for(process, 1.2)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == "hardreg: interrupted\n"
    assert process.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["hard.json"]


def test_ctrl_c_at_any_moment_of_sat_reaches_python():
    script = """
import os, signal, subprocess
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.cadical import SatSolver
from tests.instances import pigeonhole
signal.signal(signal.SIGINT, signal.default_int_handler)
for hundredths in range(2, 20):
    try:
        with SatSolver(pigeonhole(14).clauses) as solver:
            subprocess.Popen(f"sleep {hundredths / 100}; kill -INT {os.getpid()}", shell=True)
            solver.solve(Budget())
    except KeyboardInterrupt:
        print(end=".")
"""
    root = Path(__file__).parents[2]
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=root, timeout=60) == b"." * 18
    )


def test_ctrl_c_stops_z3():
    script = (
        "from tests.instances import langford\n"
        "from hardreg.reductions import ExactCoverToRobust\n"
        "from hardreg.solvers import budget, smt\n"
        "next(smt.exact_fits(ExactCoverToRobust().forward(langford(10)), budget.Budget()))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=root, stderr=subprocess.PIPE
    ) as process:
        busy_for(process, 1.2)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_command_leaves_no_process_behind(stop, tmp_path):
    (tmp_path / "rule.py").write_text("open('started', 'w')\nwhile True: pass\n")
    process = subprocess.Popen([*HARDREG, "verify", "rule.py"], cwd=tmp_path)
    wait_until((tmp_path / "started").exists)
    children = psutil.Process(process.pid).children(recursive=True)
    assert children
    process.send_signal(stop)
    process.wait(60)
    wait_until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("name", "content", "question"),
    [
        ("graph.clq", "p edge 100000 0\n", ["-k", "50"]),
        ("formula.cnf", "p cnf 1999999 0\n", []),
        ("cover.dlx", " ".join(map(str, range(900))), ["--via", "x3c-to-sparse"]),
    ],
)
def test_a_huge_target_is_refused_within_a_cap_on_memory_and_time(
    name, content, question, tmp_path
):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    (tmp_path / name).write_text(content)
    command = [*HARDREG, "certify", name, *question]
    done = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 2
    assert "the limit is" in done.stderr


def test_output_that_cannot_be_written_is_no_failed_check():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*HARDREG, "list"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    with subprocess.Popen([*HARDREG, "list"], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 141
