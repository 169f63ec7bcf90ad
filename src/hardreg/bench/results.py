"""Results on disk: one line of JSON for each, appended as it comes."""

import os
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Final, Literal

import msgspec

from hardreg.checker.files import read_bytes
from hardreg.formats.files import writing
from hardreg.formats.spreadsheet import csv_bytes, inert
from hardreg.grading.answer import Extra
from hardreg.grading.reference import UNPROVED, Interval
from hardreg.grading.statuses import Claimed
from hardreg.problems import BadInput
from hardreg.problems.base import counted
from hardreg.runtime.errors import located
from hardreg.solvers.doubles import Figure

Outcome = Literal[
    "solved",
    "correct-no",
    "missed",
    "over-budget",
    "false-claim",
    "timeout",
    "out-of-memory",
    "crash",
    "not-applicable",
]

VERSION: Final = 3

_COLUMNS = ["instance", "family", "size", "answer", "solver", "outcome", "seconds", "detail"]
_FIGURES = ["runs", "status", "reference", "reference_loss", "loss", "gap", "recovered", "overlap"]
_FIGURES += ["solver_seconds", "rows", "columns", "k", "ridge", "penalty", "seed"]
_FIGURES += ["reference_bound", "own_loss", "cpu_seconds"]


class Limits(msgspec.Struct, frozen=True):
    seconds: float
    megabytes: int
    threads: int

    def __str__(self) -> str:
        return f"{self.seconds:g} s, {self.megabytes} MB, {counted(self.threads, 'thread')}"


class Claims(msgspec.Struct, frozen=True):
    """An answer in doubles, kept so that it can be judged again against a better reference."""

    x: dict[int, float] | None
    lower_bound: float | None
    gap: float


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """One solver on one instance. `digest` identifies the task, so a changed file is run again.

    docs/reference/instances.md says what each field means. Version 1 ends at `versions`, and
    version 2 at `claims`.
    """

    format: Literal["hardreg-result"] = "hardreg-result"
    version: Literal[1, 2, 3] = VERSION
    instance: str
    digest: str
    family: str
    size: int
    answer: str
    solver: str
    limits: Limits
    outcome: Outcome
    seconds: float | None
    detail: str
    versions: dict[str, str]
    runs: str = ""
    status: Claimed | None = None
    reference: str | None = None
    reference_loss: Figure | None = None
    loss: Figure | None = None
    gap: Figure | None = None
    recovered: float | None = None
    overlap: float | None = None
    solver_seconds: float | None = None
    rows: int | None = None
    columns: int | None = None
    k: int | None = None
    ridge: float | None = None
    penalty: float | None = None
    seed: int | None = None
    parameters: dict[str, float] = {}
    claims: Claims | None = None
    reference_bound: Figure | None = None
    own_loss: Figure | None = None
    cpu_seconds: float | None = None
    extra: dict[str, Extra] = {}

    @property
    def key(self) -> tuple[str, str, str, Limits]:
        return self.instance, self.digest, self.solver, self.limits

    @property
    def optimum(self) -> Interval | None:
        """Where it lies, if the reference is unproved."""
        if self.reference not in UNPROVED or self.reference_loss is None:
            return None
        return Interval(Fraction(self.reference_bound or 0), Fraction(self.reference_loss))

    @property
    def is_success(self) -> bool:
        return self.outcome in ("solved", "correct-no")


def read_records(path: Path) -> list[Record]:
    """The finished lines. A last line with no end was cut off, and its run will be repeated."""
    if not path.exists():
        return []
    records = []
    with located(path):
        for number, line in enumerate(read_bytes(path).split(b"\n")[:-1], 1):
            try:
                records += [msgspec.json.decode(line, type=Record)] if line.strip() else []
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise BadInput(f"line {number}: not a result of this release: {error}") from None
    return records


def append_record(path: Path, record: Record) -> None:
    with writing(path), path.open("a+b") as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read() != b"\n":
                file.truncate(path.read_bytes().rfind(b"\n") + 1)
        file.write(msgspec.json.encode(record) + b"\n")


def as_csv(records: Sequence[Record]) -> bytes:
    named = sorted({name for record in records for name in record.parameters})
    header = [*_COLUMNS, "limit_seconds", "versions", "limits", "digest", *_FIGURES]
    extra = sorted({name for record in records for name in record.extra})
    header += [*(f"parameter_{name}" for name in named), *(f"extra_{name}" for name in extra)]
    rows: list[list[object]] = [[*header]]
    for record in records:
        cells = [getattr(record, column) for column in _COLUMNS]
        cells += [record.limits.seconds, "; ".join(f"{k}: {v}" for k, v in record.versions.items())]
        cells += [str(record.limits), record.digest]
        cells += [getattr(record, column) for column in _FIGURES]
        cells += [*map(record.parameters.get, named), *map(record.extra.get, extra)]
        rows.append([inert(cell) if isinstance(cell, str) else cell for cell in cells])
    return csv_bytes(rows)
