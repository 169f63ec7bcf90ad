"""Reports as marks: a CSV for a spreadsheet, and Gradescope's results.json."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hardreg.formats.files import Outputs, write_whole
from hardreg.formats.spreadsheet import csv_bytes, inert
from hardreg.problems import BadInput
from hardreg.runtime.terminal import printable
from hardreg.verifiers.report import Report

_LONGEST_CELL = 30_000  # a spreadsheet's cell holds 32,767 characters


@dataclass(frozen=True)
class Marks:
    """Where to write marks, if anywhere, and what a pass is worth."""

    csv: Path | None
    gradescope: Path | None
    points: float
    overwrite: bool

    def require_writable(self, *inputs: Path) -> None:
        """Refuse now what would otherwise be refused after a whole class is marked."""
        if not 0 < self.points < math.inf:
            raise BadInput(f"`points` must be a positive number, not {self.points}")
        outputs = Outputs(inputs, overwrite=self.overwrite)
        for path in filter(None, [self.csv, self.gradescope]):
            outputs.claim(path)

    def write(self, reports: Sequence[Report]) -> None:
        for path, form in (self.csv, _csv), (self.gradescope, _gradescope):
            if path:
                write_whole(path, form(reports, self.points), overwrite=self.overwrite)


def _csv(reports: Sequence[Report], points: float) -> bytes:
    """An undecided submission gets no mark: it is for a person to look at."""

    def row(report: Report) -> list[str]:
        score = "" if report.status == "undecided" else f"{_score(report, points):g}"
        broken = ", ".join(finding.obligation for finding in report.failures)
        example = next(filter(None, (finding.counterexample for finding in report.failures)), "")
        cells = [report.rule, report.status, score, broken, " ".join(_reasons(report)), example]
        return [inert(printable(cell))[:_LONGEST_CELL] for cell in cells]

    header = ["submission", "result", "points", "broken", "feedback", "counterexample"]
    return csv_bytes([header, *map(row, reports)])


def _gradescope(reports: Sequence[Report], points: float) -> bytes:
    """One test for each submission. Every format is "text", so none is read as HTML."""
    tests = [
        {
            "name": printable(report.rule),
            "name_format": "text",
            "score": _score(report, points),
            "max_score": points,
            "status": "passed" if report else "failed",
            "output": "\n".join(map(printable, _feedback(report))),
            "output_format": "text",
        }
        for report in reports
    ]
    return json.dumps({"tests": tests}, indent=2).encode() + b"\n"


def _score(report: Report, points: float) -> float:
    return points if report else 0


def _reasons(report: Report) -> list[str]:
    return [
        f"{f.obligation}: {f.detail}"
        for f in report.findings
        if f.status == report.status != "pass"
    ]


def _feedback(report: Report) -> list[str]:
    if report.status == "undecided":
        return ["This could not be decided, so a person must mark it.", *_reasons(report)]
    examples = [f"Counterexample: {f.counterexample}" for f in report.failures if f.counterexample]
    return [*_reasons(report), *examples] or report.lines()
