"""Reports as marks: a class's CSV for a spreadsheet, and one student's results for Gradescope."""

import csv
import io
import json
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hardreg.checker.files import read_bytes
from hardreg.formats.files import Outputs, write_whole
from hardreg.formats.spreadsheet import csv_bytes, inert
from hardreg.problems import BadInput
from hardreg.runtime.terminal import printable
from hardreg.verifiers.report import OBLIGATIONS, Observation, Report, status_of

_LONGEST_CELL = 30_000  # a spreadsheet's cell holds 32,767 characters
_FIRST_COLUMNS = ["submission", "result", "points", "broken", "feedback", "counterexample"]
_COLUMNS = [*_FIRST_COLUMNS, "target", *OBLIGATIONS, "lemmas"]


@dataclass(frozen=True)
class Marks:
    """Where to write marks, if anywhere, and what a pass is worth."""

    csv: Path | None
    gradescope: Path | None
    points: float
    overwrite: bool

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.csv, self.gradescope) if path]

    def claim(self, *inputs: Path) -> None:
        """Refuse now what would otherwise be refused after a whole class is marked.

        Gradescope gets results at once, so that it has some however this run ends.
        """
        if not 0 < self.points < math.inf:
            raise BadInput(f"`points` must be a positive number, not {self.points}")
        outputs = Outputs(inputs, overwrite=self.overwrite)
        if self.csv:
            has_marks = bool(_Sheet(self.csv).header)
            outputs.claim(self.csv, lambda: has_marks)
        if self.gradescope:
            outputs.claim(self.gradescope)
            unfinished = Report.not_run("the submission", "marking was stopped before it ended")
            write_whole(self.gradescope, self._results(unfinished), overwrite=self.overwrite)

    def students(self) -> list[str]:
        """The submissions that have a row already."""
        return [os.path.normpath(name) for name in _Sheet(self.csv).names] if self.csv else []

    def require_unmarked(self, names: Sequence[str]) -> None:
        """A row may have been corrected by hand since it was written."""
        if self.csv and not self.overwrite:
            sheet = _Sheet(self.csv)
            if marked := next((name for name in names if sheet.row_of(name) is not None), None):
                raise BadInput(
                    f"{self.csv}: it has a row for {marked}; use `overwrite=True` to update that "
                    "row and keep the others"
                )

    def write(self, reports: Sequence[Report]) -> None:
        if self.gradescope:
            (report,) = reports
            write_whole(self.gradescope, self._results(report), overwrite=True)
        if self.csv:
            sheet = _Sheet(self.csv)
            has_marks = bool(sheet.header)
            sheet.update([self._row(report) for report in reports])
            write_whole(self.csv, sheet.as_bytes(), overwrite=self.overwrite or has_marks)

    def _row(self, report: Report) -> dict[str, str]:
        """An undecided submission gets no mark: it is for a person to look at."""
        shown = next((finding for finding in report.failures if finding.counterexample), None)
        judged: dict[str, list[Observation]] = {name: [] for name in (*OBLIGATIONS, "lemmas")}
        for finding in report.findings:
            column = "lemmas" if finding.level == "every size" else finding.obligation
            judged.get(column, []).append(finding)
        cells = {name: status_of(found) if found else "" for name, found in judged.items()}
        if {"coverage", "loads"} & {f.obligation for f in report.findings if f.status != "pass"}:
            # The checks did not run to their end, so what has not failed has not passed either.
            cells = {name: cell.replace("pass", "undecided") for name, cell in cells.items()}
        return {
            "submission": report.rule,
            "result": report.status,
            "points": "" if report.status == "undecided" else f"{self._score(report):g}",
            "broken": ", ".join(finding.title for finding in report.failures),
            "feedback": " ".join(_reasons(report)),
            "counterexample": shown.counterexample or "" if shown else "",
            "target": shown.target or "" if shown else "",
            **cells,
        }

    def _results(self, report: Report) -> bytes:
        """Every format is "text", so none is read as HTML."""
        test = {
            "name": "The reduction",
            "name_format": "text",
            "score": self._score(report),
            "max_score": self.points,
            "status": "passed" if report else "failed",
            "output": "\n".join(map(printable, _feedback(report))),
            "output_format": "text",
        }
        return json.dumps({"score": test["score"], "tests": [test]}, indent=2).encode() + b"\n"

    def _score(self, report: Report) -> float:
        return self.points if report else 0


class _Sheet:
    """The marks that a file holds, if any. Rows and columns that are not ours stay as they are."""

    def __init__(self, path: Path) -> None:
        content = read_bytes(path) if path.is_file() else b""
        self.header: list[str] = []
        self.rows: list[list[str]] = []
        first_line = content.replace(b"\0", b"").partition(b"\n")[0]
        if b"submission" not in first_line or b"result" not in first_line:
            return
        try:
            text = io.StringIO(content.decode("utf-8-sig"), newline="")
            self.header, *self.rows = csv.reader(text, strict=True)
            self._key = self.header.index("submission")
        except (ValueError, csv.Error):
            raise BadInput(
                f"{path}: its marks cannot be updated; save it as CSV in UTF-8, with commas"
            ) from None

    @property
    def names(self) -> list[str]:
        cells = (row[self._key] if len(row) > self._key else "" for row in self.rows)
        return [cell[1:] if inert(cell[1:]) == cell else cell for cell in cells]

    def row_of(self, name: str) -> int | None:
        """The row of this submission, or else of the folder or zip that holds it."""
        rows = {_place(known): row for row, known in enumerate(self.names) if known}
        place = _place(printable(name))
        return next((rows[p] for p in (place, *place.parents) if p in rows), None)

    def update(self, marked: Sequence[dict[str, str]]) -> None:
        places = [self.row_of(cells["submission"]) for cells in marked]
        self.header += [name for name in _COLUMNS if name not in self.header]
        for place, cells in zip(places, marked, strict=True):
            if is_new := place is None or places.count(place) > 1:
                self.rows.append([])
            row = self.rows[-1 if is_new or place is None else place]
            row += [""] * (len(self.header) - len(row))
            for name, cell in cells.items():
                if is_new or name != "submission":
                    row[self.header.index(name)] = inert(printable(cell))[:_LONGEST_CELL]

    def as_bytes(self) -> bytes:
        width = len(self.header)
        return csv_bytes([self.header, *(row + [""] * (width - len(row)) for row in self.rows)])


def _place(name: str) -> Path:
    return Path(os.path.abspath(name))  # noqa: PTH100 - two links to one file are two students


def _reasons(report: Report) -> list[str]:
    return [
        f"{f.title}: {f.detail}" for f in report.findings if f.status == report.status != "pass"
    ]


def _feedback(report: Report) -> list[str]:
    if report.status == "undecided":
        return ["This could not be decided, so a person must mark it.", *_reasons(report)]
    return report.lines()[1:]
