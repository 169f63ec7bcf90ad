import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import (
    CHECK_FAILED,
    UNDECIDED,
    Command,
    answer_first,
    print_json,
    print_table,
    progress,
    say,
    with_flags,
)

if TYPE_CHECKING:
    from hardreg.verifiers.plan import Plan
    from hardreg.verifiers.submissions import Submission


class _Command(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """--instances takes all the files after it, as a shell's * gives them. Click's take one."""
        spread, is_listing = [], False
        for before, word in zip(["", *args], args, strict=False):
            is_listing = not word.startswith("-") and (is_listing or before == "--instances")
            spread += ["--instances", word] if is_listing and before != "--instances" else [word]
        return super().parse_args(ctx, spread)


@options.command("verify", cls=_Command)
@click.argument("rules", metavar="[RULE]...", nargs=-1)
@click.option("--up-to", type=int, metavar="N", help="Check every instance up to this size.")
@click.option("--source", metavar="PROBLEM", help="Fix the source: a name or FILE.py:CLASS.")
@click.option("--target", metavar="PROBLEM", help="Fix the target likewise.")
@click.option(
    "--instances", type=options.PATH, multiple=True, metavar="FILE...", help="Check these as well."
)
@click.option(
    "--bound", "bounds", multiple=True, metavar="'SIZE <= FORMULA'", help="Bound the target's size."
)
@click.option("--effort", type=float, default=1, metavar="E", help="Search E times as hard.")
@click.option("--seed", type=int, default=0, metavar="S", help="The seed of the search.")
@click.option("--csv", type=options.PATH, metavar="FILE", help="Add a row of marks for each rule.")
@click.option(
    "--gradescope", type=options.PATH, metavar="FILE", help="Write one student's results.json."
)
@click.option("--points", type=float, default=1, metavar="P", help="The mark for a pass.")
@click.option("--force", is_flag=True, help="Replace marks that exist.")
@click.option("--timeout", type=float, default=300, metavar="S", help="CPU seconds a stage.")
@click.option("--memory", type=int, default=4000, metavar="MB", help="Memory for each rule.")
@click.option("--jobs", type=int, metavar="N", help="Rules at once; by default, one a core.")
def command(
    rules: tuple[str, ...],
    source: str | None,
    target: str | None,
    instances: tuple[Path, ...],
    bounds: tuple[str, ...],
    csv: Path | None,
    gradescope: Path | None,
    points: float,
    force: bool,
    memory: int,
    jobs: int | None,
    as_json: bool,
    **how_far: Any,
) -> int:
    """Check rules: all of hardreg's, or those named as NAME or FILE.py[:CLASS].

    A RULE may also be a notebook, or a folder or a zip with an entry for each student.
    Each file is run, in a process of its own. That limits accidents, and is no sandbox.

    \b
    Example: hardreg verify exact-cover-to-robust
    Marking: hardreg verify class.zip --source vertex-cover --target set-cover --csv marks.csv
    """
    from hardreg.reductions import RULES
    from hardreg.reductions.loading import rule_files
    from hardreg.verifiers.marks import Marks
    from hardreg.verifiers.plan import Plan
    from hardreg.verifiers.sizes import require_fit
    from hardreg.verifiers.subject import load_instances, load_problem
    from hardreg.verifiers.submissions import Finder

    names = list(dict.fromkeys(rules or RULES))
    if gradescope and len(names) > 1:
        raise hardreg.BadInput(
            "Gradescope marks one student a run, so `gradescope` takes one file or folder; "
            "for a class, use `csv`"
        )
    marks = Marks(csv, gradescope, points, force)
    own = [*rule_files(source), *rule_files(target), *instances]
    given = [file for name in names for file in (Path(name), *rule_files(name))]
    marks.claim(*own, *given)
    problem, target_problem = (load_problem(name) if name else None for name in (source, target))
    further = tuple(instance for path in instances for instance in load_instances(path, problem))
    plan = Plan(instances=further, bounds=_bounds(bounds), **how_far)
    if problem and target_problem:
        require_fit(plan.bounds, problem, target_problem)
    with TemporaryDirectory(prefix="hardreg-", ignore_cleanup_errors=True) as scratch:
        finder, students = Finder(Path(scratch), [*own, *marks.files]), marks.students()
        found = (
            [finder.one_in(names[0])]
            if gradescope
            else [entry for name in names for entry in finder.all_in(name, students)]
        )
        submissions = list({submission.name: submission for submission in found}.values())
        marks.require_unmarked([submission.name for submission in submissions])
        jobs = os.cpu_count() or 1 if jobs is None else jobs
        reports = _reports(submissions, source, target, plan, jobs, memory)
    with answer_first():
        marks.write(reports)
    _print(reports, as_json)
    statuses = {result.status for result in reports}
    return CHECK_FAILED if "fail" in statuses else UNDECIDED if "undecided" in statuses else 0


def _bounds(texts: tuple[str, ...]) -> dict[str, str]:
    bounds: dict[str, str] = {}
    for text in texts:
        if not (match := re.fullmatch(r"\s*(\w+)\s*<=\s*(.+)", text)):
            raise hardreg.BadInput(f"write `bound` as 'SIZE <= FORMULA', not {text!r}")
        size, formula = match.groups()
        bounds[size] = f"Min({bounds[size]}, {formula})" if size in bounds else formula
    return bounds


def _reports(
    submissions: "list[Submission]",
    source: str | None,
    target: str | None,
    plan: "Plan",
    jobs: int,
    megabytes: int,
) -> "list[hardreg.Report]":
    from hardreg.external.worker import Worker, in_workers
    from hardreg.verifiers.subject import Subject
    from hardreg.verifiers.verify import verify_in

    def job(worker: Worker, submission: "Submission") -> "hardreg.Report":
        if submission.rule is None:
            return hardreg.Report.not_run(submission.name, submission.reason)
        worker.stop()  # so that no rule meets what another left behind
        result = verify_in(worker, Subject(submission.rule, source, target), plan)
        return result.renamed(submission.name)

    done = {}
    with progress() as report:
        for result in in_workers(job, submissions, jobs=jobs, megabytes=megabytes):
            done[result.rule] = result
            if report:
                report(f"{len(done)} of {len(submissions)} rules checked")
    return [done[submission.name] for submission in submissions]


def _print(reports: "list[hardreg.Report]", as_json: bool) -> None:
    if as_json:
        rules = [
            {"status": r.status, **vars(r), "findings": [f.as_json() for f in r.findings]}
            for r in reports
        ]
        print_json({"rules": rules})
        return
    for report in reports:
        for line in [*report.lines(), ""]:
            say(with_flags(line))
    if len(reports) > 1:
        print_table(
            ["RULE", "result", "broken"],
            ([r.rule, r.status, ", ".join(f.title for f in r.failures)] for r in reports),
        )
