from pathlib import Path
from typing import Any

import click

from hardreg.cli import options
from hardreg.cli.output import answer_first, print_json, print_table, progress, say


@options.command("bench")
@click.argument("instances", metavar="DIR", type=options.PATH)
@click.option(
    "--solver",
    "solvers",
    multiple=True,
    required=True,
    metavar="SOLVER",
    help="hardreg, omp, lasso, ransac, highs, scip, z3, a method of `solve`, MODULE:FUNCTION, "
    "or 'cmd:PROGRAM {npz}'; with NAME= in front for a short name. Repeat it for more.",
)
@click.option("--ridge", metavar="R", help="Add R |x|^2 to the loss.")
@click.option("--penalty", metavar="LAMBDA", help="Pose the penalised form, at this lambda.")
@click.option("--timeout", type=float, default=60, metavar="S", help="Seconds for each run (60).")
@click.option("--memory", type=int, default=4000, metavar="MB", help="Memory for each run (4000).")
@click.option("--threads", type=int, default=1, metavar="N", help="Threads for each run (1).")
@options.spread
@click.option("-k", type=int, metavar="K", help="For tables: the columns used or rows ignored.")
@click.option("--problem", type=click.Choice(["sparse", "robust"]), help="For tables (sparse).")
@click.option("--response", metavar="NAME", help="For tables: the column to fit (the last).")
@click.option(
    "--exclude", default="", metavar="NAME,NAME", help="For tables: columns to leave out."
)
@click.option("--no-intercept", is_flag=True, help="For tables: fit no intercept.")
@options.layout
@click.option(
    "-o", "--output", required=True, metavar="DIR", type=options.PATH, help="The results' folder."
)
def command(
    instances: Path,
    solvers: tuple[str, ...],
    memory: int,
    exclude: str,
    no_intercept: bool,
    output: Path,
    as_json: bool,
    **more: Any,
) -> None:
    """Run solvers over a folder of certificates, instances or tables. A stopped run resumes.

    Example: hardreg bench instances --solver highs --solver z3 --timeout 10 -o results
    """
    from hardreg.bench.report import tallies
    from hardreg.bench.results import Record, read_records
    from hardreg.bench.run import RECORDS, REPORT, TABLE, bench
    from hardreg.bench.trial import UNTOLD

    passed_over: dict[str, str] = {}
    more |= {"exclude": [name.strip() for name in exclude.split(",") if name.strip()]}
    more |= {"megabytes": memory, "intercept": not no_intercept}
    earlier = {record.key: record for record in read_records(output / RECORDS)}
    records: list[Record] = []  # those that have come in, should the run fail
    files: dict[str, str | None] = {"csv": None, "report": None}
    with progress() as report, answer_first(has_answer=lambda: bool(records)):
        records = bench(
            instances,
            solvers,
            output,
            progress=report,
            on_passed_over=passed_over.__setitem__,
            on_record=records.append,
            **more,
        )
        files = {"csv": str(output / TABLE), "report": str(output / REPORT)}
    counts = tallies(records)
    unproved = {record.instance: record for record in records if record.optimum}
    if as_json:
        fields = "reference", "reference_bound", "reference_loss"
        ends = {name: {key: getattr(r, key) for key in fields} for name, r in unproved.items()}
        print_json({"solvers": counts, "unproved": ends, **files, "passed_over": passed_over})
        return
    for name, reason in passed_over.items():
        say(f"{name}: passed over: {reason}.")
    for record in records:
        if record.outcome == "false-claim":
            say(f"FALSE CLAIM by {record.solver} on {record.instance}: {record.detail}")
    seen = sorted({record.outcome for record in records})
    print_table(
        ["SOLVER", *seen], ([name, *(row[o] for o in seen)] for name, row in counts.items())
    )
    untold = {r.solver: r.detail.rpartition(UNTOLD)[2] for r in records if UNTOLD in r.detail}
    for name, weights in untold.items():
        say(f"{name} takes no {weights}.")
    if reused := sum(earlier.get(record.key) == record for record in records):
        say(f"Reused from an earlier run: {reused:,}. To run them again, use a new folder.")
    if unproved:
        say(f"No optimum is proved for {len(unproved):,} of the instances:")
        print_table(
            ["INSTANCE", "reference", "lower bound", "best", "gap"],
            ([name, r.reference, *r.optimum.shown] for name, r in unproved.items() if r.optimum),
        )
    if files["report"]:
        say(f"Report: {files['report']}")
