"""The report of a run: one HTML file, false claims first."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from jinja2 import Environment, PackageLoader
from msgspec.structs import replace

from hardreg.bench.grid import duration, grid, losses, verdict
from hardreg.bench.results import Outcome, Record
from hardreg.bench.sweeps import sweeps
from hardreg.grading.reference import UNPROVED
from hardreg.runtime.extras import missing_extra


def tallies(records: Sequence[Record]) -> dict[str, Counter[str]]:
    """For each solver, how often each outcome came up."""
    counts: dict[str, Counter[str]] = {}
    for record in records:
        counts.setdefault(record.solver, Counter())[record.outcome] += 1
    return counts


def by_objective(records: Sequence[Record]) -> dict[str, list[Record]]:
    """The runs that took place, apart by the terms of the objective: those are different tasks."""
    groups: dict[str, list[Record]] = {}
    for record in records:
        terms = ["a ridge"] * bool(record.ridge) + ["a penalty"] * (record.penalty is not None)
        if record.outcome != "not-applicable":
            groups.setdefault(" and ".join(terms) or "no ridge or penalty", []).append(record)
    return dict(sorted(groups.items(), reverse=True))


def report_page(records: Sequence[Record], passed_over: dict[str, str], table: str) -> str:
    limits = list(dict.fromkeys(record.limits for record in records))
    if len(limits) > 1:  # results under different limits must not be added up
        records = [replace(r, solver=f"{r.solver} ({r.limits})") for r in records]
    no_plots, seen = missing_extra("plot"), {record.outcome for record in records}
    environment = Environment(loader=PackageLoader("hardreg.bench", "."), autoescape=True)
    return environment.get_template("report.html").render(
        records=records,
        limits=limits,
        passed_over=passed_over,
        false_claims=[record for record in records if record.outcome == "false-claim"],
        faults=[r for r in records if r.outcome in ("over-budget", "crash", "out-of-memory")],
        outcomes=[outcome for outcome in get_args(Outcome) if outcome in seen],
        tallies=tallies(records),
        what_ran={r.solver: ran for r in records if (ran := _what_ran(r))},
        rows=grid(records),
        has_unproved=any(record.reference in UNPROVED for record in records),
        verdict=verdict,
        duration=duration,
        losses=losses,
        table=table,
        no_plots=no_plots,
        **({} if no_plots else _plots(records)),
    )


def _what_ran(record: Record) -> str:
    return "; ".join(filter(None, [record.runs, record.versions["solver"]]))


def _plots(records: Sequence[Record]) -> dict[str, Any]:
    from hardreg.bench.plots import against_parameter, profile, styles_of

    styles = styles_of(records)
    return {
        "profiles": {name: profile(own, styles) for name, own in by_objective(records).items()},
        "sweeps": [(sweep, against_parameter(sweep, styles)) for sweep in sweeps(records)],
    }
