import os
from pathlib import Path
from typing import Any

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
@click.option("--effort", type=float, default=1, metavar="E", help="Search E times as hard.")
@click.option("--seed", type=int, default=0, metavar="S", help="The seed of the search.")
@click.option(
    "--csv", type=options.PATH, metavar="FILE", help="Write a row of marks for each rule."
)
@click.option("--gradescope", type=options.PATH, metavar="FILE", help="Write a results.json.")
@click.option("--points", type=float, default=1, metavar="P", help="The mark for a pass.")
@click.option("--force", is_flag=True, help="Replace files of marks that exist.")
@click.option("--timeout", type=float, default=120, metavar="S", help="Seconds for each stage.")
@click.option("--memory", type=int, default=4000, metavar="MB", help="Memory for each rule.")
@click.option("--jobs", type=int, metavar="N", help="Rules at once; by default, one a core.")
def command(
    rules: tuple[str, ...],
    source: str | None,
    target: str | None,
    instances: tuple[Path, ...],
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

    Each file is run, in a process of its own. That limits accidents, and is no sandbox.

    \b
    Example: hardreg verify exact-cover-to-robust
    Marking: hardreg verify class/*.py --source vertex-cover --target set-cover --csv marks.csv
    """
    from hardreg.external.worker import Worker, in_workers
    from hardreg.reductions import RULES
    from hardreg.reductions.loading import require_rules, rule_files
    from hardreg.verifiers.marks import Marks
    from hardreg.verifiers.subject import Subject, load_instances, load_problem
    from hardreg.verifiers.verify import Plan, verify_in

    names = list(dict.fromkeys(rules or RULES))
    for name in names:
        require_rules(name)
    problem, _ = (load_problem(name) if name else None for name in (source, target))
    further = tuple(instance for path in instances for instance in load_instances(path, problem))
    plan, marks = Plan(instances=further, **how_far), Marks(csv, gradescope, points, force)
    files = (file for name in (*names, source, target) for file in rule_files(name))
    marks.require_writable(*files, *instances)

    def job(worker: Worker, name: str) -> "hardreg.Report":
        worker.stop()  # so that no rule meets what another left behind
        return verify_in(worker, Subject(name, source, target), plan)

    done = {}
    jobs = os.cpu_count() or 1 if jobs is None else jobs
    with progress() as report:
        for result in in_workers(job, names, jobs=jobs, megabytes=memory):
            done[result.rule] = result
            if report:
                report(f"{len(done)} of {len(names)} rules checked")
    reports = [done[name] for name in names]
    with answer_first():
        marks.write(reports)
    _print(reports, as_json)
    statuses = {result.status for result in reports}
    return CHECK_FAILED if "fail" in statuses else UNDECIDED if "undecided" in statuses else 0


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
            ([r.rule, r.status, ", ".join(f.obligation for f in r.failures)] for r in reports),
        )
