import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from hardreg.external.loading import load_file
from hardreg.external.worker import Stopped, Worker, in_workers
from tests.cli.test_processes import is_alive, wait_until

COURSE = Path(__file__).parents[2] / "examples/course"
NO_CAP = "on memory is not in force"


def test_calls_from_several_threads_get_their_own_replies():
    with Worker(megabytes=500) as worker, ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda n: worker.call(bytes, 999 * n, seconds=60), range(200))
        assert [len(reply) for reply in replies] == [999 * n for n in range(200)]


def test_closing_ends_a_call_in_another_thread(tmp_path):
    def rest():
        (tmp_path / "started").touch()
        time.sleep(600)

    with ThreadPoolExecutor(1) as pool, Worker(megabytes=500) as worker:
        call = pool.submit(worker.call, rest, seconds=None)
        wait_until((tmp_path / "started").exists)
    assert call.exception().cause == "crash"


def test_code_that_prints_or_reads_does_not_disturb_the_calls(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('hello', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    with Worker(megabytes=500) as worker:
        assert worker.call(os.write, 1, b"noise", seconds=60) == 5
        assert worker.call(os.read, 0, 5, seconds=60) == b""


@pytest.mark.filterwarnings("error")
def test_a_cap_that_is_said_to_hold_does():
    with Worker(megabytes=200) as worker:
        with pytest.raises(Stopped, match="more than 200 MB"):
            worker.call(bytearray, 300 * 2**20, seconds=60)
        assert worker.caps_memory


@pytest.mark.parametrize("limit", ["None", "int('refused')"], ids=["ignored", "refused"])
def test_a_cap_that_does_not_hold_is_warned_of_once(limit, tmp_path, monkeypatch):
    patch = f"import resource; resource.setrlimit = lambda *_: {limit}"
    (tmp_path / "sitecustomize.py").write_text(patch)
    monkeypatch.syspath_prepend(tmp_path)
    with Worker(megabytes=200) as worker, pytest.warns(RuntimeWarning, match=NO_CAP) as caught:  # noqa: PT031
        for _ in range(2):
            worker.call(int, seconds=60)
            worker.stop()
    assert (len(caught), worker.caps_memory) == (1, False)


def test_threads_that_load_one_file_all_get_it_whole(tmp_path):
    path = tmp_path / "slow_to_load.py"
    path.write_text("import time; time.sleep(0.2); done = True")
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda path: load_file(path).done, [path] * 4))


@pytest.fixture
def without_posix(tmp_path, monkeypatch):
    """Runs Python with the calls that Windows lacks taken away, in it and in its children."""
    folders = [str(Path(__file__).with_name("without_posix")), *sys.path]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(folders))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.mark.slow
def test_without_posix_the_last_lesson_runs_and_says_that_memory_is_not_capped(without_posix):
    done = without_posix(COURSE / "lesson5_your_own_rule.py")
    assert "InOrOut: PASS" in done.stdout
    assert Path("lesson5.html").is_file()
    assert "Memory was not limited" in done.stdout
    assert done.stderr.count(NO_CAP) == 1


def test_without_posix_a_reduction_is_checked(without_posix):
    check = "check_reduction('x3c-to-sparse-compact', skip=['obligations', 'search'])"
    done = without_posix("-c", f"from hardreg.testing import check_reduction; {check}")
    assert done.stderr.count(NO_CAP) == 1


@pytest.mark.slow
def test_without_posix_instances_are_generated_and_benched(without_posix):
    generate = "generate planted-sparse --size 8 --count 2 --jobs 2 -o instances"
    assert NO_CAP not in without_posix("-m", "hardreg", *generate.split()).stderr
    Path("solver.py").write_text("def deny(A, b, k): return {'status': 'infeasible'}")
    bench = "bench instances --solver solver.py:deny --jobs 2 -o results"
    assert without_posix("-m", "hardreg", *bench.split()).stderr.count(NO_CAP) == 1
    assert Path("results/results.csv").read_text().count(",false-claim,") == 2


@pytest.mark.parametrize("ending", ["timeout", "killed"])
def test_without_posix_no_process_is_left_behind(ending, without_posix):
    script = """
import os, subprocess, sys, time
from hardreg.external.worker import Stopped, Worker
worker = Worker(megabytes=None)
print(*worker.call(lambda: (os.getpid(), subprocess.Popen(["sleep", "99"]).pid), seconds=60))
assert not worker.call(lambda: hasattr(os, "fork"), seconds=60)
sys.stdout.flush()
input()
try:
    worker.call(time.sleep, 99, seconds=0.1)
except Stopped:
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        family = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        assert len(family) == 2
        if ending == "killed":
            parent.kill()
            parent.wait()
        else:
            parent.stdin.write(b"\n")
        wait_until(lambda: not any(map(is_alive, family)))
        parent.kill()


def test_items_are_drawn_only_as_workers_need_them():
    items = iter(range(1_000))
    with closing(in_workers(lambda _, item: item, items, jobs=1, megabytes=None)) as results:
        assert next(results) == 0
    assert next(items) < 10
