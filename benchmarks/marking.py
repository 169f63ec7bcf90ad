"""How well and how fast `verify` marks: python -m benchmarks.marking [FOLDER...]

A submission is a .py file whose name, or one of whose folders, starts with `right` or `wrong`. If
its path holds the name of a task in examples/homework, that task fixes its two problems; if not,
it must name them itself. Without a folder, it marks the model solutions and the submissions that
`verify` was tuned on, and then verifies hardreg's own rules.
"""

import os
import re
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import hardreg
from benchmarks.harness import QUICK, print_table
from hardreg.reductions import RULES
from tests.verifiers.solving_submissions import a_spread
from tests.verifiers.submissions import HOMEWORK, RIGHT, WRONG, written

TASKS = {
    sheet.parent.name: re.search(r"--source (?P<source>\S+) --target (?P<target>\S+)", text)
    for sheet in sorted(HOMEWORK.glob("*/task.md"))
    for text in [sheet.read_text()]
}


def verified(rule, **problems):
    """The report, and the CPU seconds of this process and its worker."""
    before = sum(os.times()[:4])
    report = hardreg.verify(rule, effort=0.05 if QUICK else 1, **problems)
    return report, sum(os.times()[:4]) - before


def submissions(folder):
    for path in sorted(Path(folder).resolve().rglob("*.py")):
        parts = path.relative_to(Path(folder).resolve().parent).parts[::-1]
        kinds = [kind for part in parts for kind in ("right", "wrong") if part.startswith(kind)]
        if kinds:
            yield path, kinds[0]


def mark(labelled):
    results = []

    def rows():
        for path, kind in labelled:
            task = next((task for task in TASKS if task in str(path)), None)
            report, seconds = verified(str(path), **(TASKS[task].groupdict() if task else {}))
            is_fair = report.status == {"right": "pass", "wrong": "fail"}[kind]
            results.append((kind, is_fair, seconds))
            found = (f"{f.obligation} ({f.level})" for f in report.findings if f.status != "pass")
            verdict = report.status if is_fair else f"**{report.status}**"
            yield f"{path.parent.name}/{path.name}", kind, verdict, ", ".join(found), seconds

    def scores():
        for kinds in ("right",), ("wrong",), ("right", "wrong"):
            if chosen := [result for result in results if result[0] in kinds]:
                _, fair, seconds = zip(*chosen, strict=True)
                score = f"{sum(fair)} of {len(fair)}"
                yield " and ".join(kinds), score, statistics.median(seconds), max(seconds)

    print_table("Submissions", ["file", "is", "verdict", "why", "CPU s"], rows())
    print_table("Score", ["submissions", "marked rightly", "median CPU s", "most CPU s"], scores())


def rule_rows():
    total = 0.0
    for name in list(RULES)[: 1 if QUICK else None]:
        report, seconds = verified(name)
        total += seconds
        searched = (finding.detail for finding in report.findings if finding.level == "search")
        yield name, report.status, "".join(searched), seconds
    yield "all", "", "", total


if __name__ == "__main__":
    if folders := [word for word in sys.argv[1:] if word != "--quick"]:
        mark([found for folder in folders for found in submissions(folder)])
        sys.exit()
    with TemporaryDirectory() as scratch:
        for task, named in (*RIGHT.items(), *WRONG.items()):
            for name in named:
                written(scratch, task, name)
        a_spread(scratch)
        solutions = [(HOMEWORK / task / "solution.py", "right") for task in TASKS]
        mark([*solutions, *submissions(scratch)][:: 60 if QUICK else 1])
    print_table("hardreg's rules", ["rule", "verdict", "search", "CPU s"], rule_rows())
