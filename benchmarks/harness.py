"""What the benchmarks share. Run each from the repository root: python -m benchmarks.NAME.

With `--quick`, each runs at a tiny size. That shows that it works, and its figures mean nothing.
"""

import statistics
import subprocess
import sys
import time

from hardreg.bench import peers
from hardreg.bench.task import Task
from hardreg.external.worker import Stopped, Worker

QUICK = "--quick" in sys.argv
SEEDS = range(1 if QUICK else 5)


def timed(function, *arguments):
    """The seconds that one call takes, and its result."""
    start = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - start, result


def median_seconds(function, repeats=3):
    return statistics.median(timed(function)[0] for _ in range(1 if QUICK else repeats))


def command_seconds(*arguments):
    """The seconds that `hardreg ARGUMENTS` takes as a whole process."""
    command = [sys.executable, "-m", "hardreg", *map(str, arguments)]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True))[0]


def peer_seconds(name, instance, limit, *, minimise=False):
    """Seconds and answer of "scip", "highs" or "z3" on one thread. A time-out counts at `limit`."""
    task = Task.of(instance, minimise, limit)
    with Worker(megabytes=8000) as worker:
        worker.call(
            __import__, {"scip": "pyscipopt", "highs": "highspy"}.get(name, name), seconds=60
        )
        try:
            seconds, answer = worker.call(timed, getattr(peers, name), task, seconds=limit + 5)
        except Stopped as stop:
            if stop.cause != "timeout":
                raise
            return limit, None
    return min(seconds, limit), answer


def is_credited(record):
    """HiGHS's NO holds only within our big-M, so `bench` takes it for no claim. Here it counts."""
    is_infeasible = record.extra.get("model_status") == "Infeasible"
    return record.is_success or (
        record.outcome == "missed" and record.answer == "no" and is_infeasible
    )


def beside(ours, theirs, limit):
    """A peer's median seconds over the seeds, and the median of the ratios on each instance.

    `theirs` is read only until its median is known to pass the limit, and there is then no ratio.
    """
    taken = []
    for seconds in theirs:
        taken.append(seconds)
        if 2 * sum(seconds >= limit for seconds in taken) > len(ours):
            return f"over {limit:g}", ""
    ratios = [peer / own for own, peer in zip(ours, taken, strict=True)]
    return statistics.median(taken), statistics.median(ratios)


def print_table(title, header, rows):
    """A Markdown table, printed a row at a time. Floats get three significant digits."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (_figure(cell) if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def _figure(value):
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
