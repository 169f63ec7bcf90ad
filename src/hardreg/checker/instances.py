"""Instances as JSON, alone or inside a certificate. docs/reference/formats.md has the schemas."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

import msgspec

from hardreg import problems
from hardreg.checker.json_text import Strict, Written, read_numbers, shaped
from hardreg.problems import (
    BadInput,
    Matrix,
    Problem,
    Regression,
    RobustRegression,
    SparseRegression,
    limits,
)
from hardreg.problems.column import Column
from hardreg.problems.exact import common_denominator, excerpt, whole_number
from hardreg.runtime.errors import located

FORMAT, VERSION = "hardreg-instance", 3  # there is no version 2

Amend = Callable[[dict[str, Any]], dict[str, Any]]


class _DenseRows(Strict):
    rows: int
    widths: list[int]
    denominators: list[Written]
    cells: bytes

    def matrix(self, width: int) -> Matrix:
        rows, widths = whole_number("rows", self.rows, least=1), self.widths
        if not 0 < width == len(widths) == len(self.denominators):
            raise BadInput("dense rows need a width and a denominator for each column")
        if not 0 < min(widths) <= max(widths) <= limits.CELL_BYTES:
            raise BadInput(f"the width of a cell must be from 1 to {limits.CELL_BYTES} bytes")
        if len(self.cells) != rows * sum(widths):
            raise BadInput(f"the cells have {len(self.cells):,} bytes, not {rows * sum(widths):,}")
        limits.limit_dense(rows, width)
        scales = [
            whole_number("a denominator", d, least=1) for d in read_numbers(self.denominators)
        ]
        for scale in set(scales):
            common_denominator([scale])
        cells = (self.cells[rows * a : rows * b] for a, b in pairwise([0, *accumulate(widths)]))
        return Matrix.from_columns(map(Column.from_bytes, cells, widths, scales), rows)


class _SparseRows(Strict):
    columns: int
    starts: list[int]
    indices: list[int]
    values: list[Written]
    dense: _DenseRows | None = None

    def matrix(self) -> Matrix:
        A = Matrix.from_csr(self.starts, self.indices, read_numbers(self.values), self.columns)
        return A if self.dense is None else self.dense.matrix(self.columns).above(A)


class _Robust(Strict):
    A: _SparseRows | list[list[Written]]
    b: list[Written]
    k: int
    threshold: Written = 0
    relaxed_k: int | None = None
    column_names: list[str] | None = None
    row_names: list[str] | None = None

    def problem(self) -> Regression:
        return RobustRegression(**self.fields())

    def fields(self) -> dict[str, Any]:
        with located("A"):
            matrix = self.A.matrix() if isinstance(self.A, _SparseRows) else Matrix.of(self.A)
        with located("b"):
            return msgspec.structs.asdict(self) | {"A": matrix, "b": read_numbers(self.b)}


class _Sparse(_Robust):
    free: tuple[int, ...] = ()

    def problem(self) -> Regression:
        return SparseRegression(**self.fields())


def read_instance(document: Any, amend: Amend = dict) -> Problem[Any]:
    """An instance file. `amend` may fill in fields that the file leaves to the user."""
    fields = dict(shaped(document, dict[str, Any]))
    version = fields.pop("version", VERSION)
    if fields.pop("format", FORMAT) != FORMAT or version not in (1, VERSION):
        raise BadInput(f"this release reads only versions 1 and {VERSION} of the format {FORMAT}")
    fields.setdefault("problem", "exact-cover" if "A" not in fields else None)
    return from_json(amend(fields), version)


def from_json(fields: dict[str, Any], version: int = VERSION) -> Problem[Any]:
    if version < 3 and isinstance(fields.get("A"), dict) and "dense" in fields["A"]:
        raise BadInput(f"a file of version {version} cannot hold dense rows")
    rest = {key: value for key, value in fields.items() if key != "problem"}
    return backed(shaped(rest, schema_of(fields)).problem())


def backed(problem: Problem[Any]) -> Problem[Any]:
    """Refuse a declared size that the content does not back, so that a small file stays cheap."""
    if isinstance(problem, Regression):
        limits.limit("empty columns", problem.A.width - problem.A.entries, limits.UNMENTIONED)
    elif isinstance(problem, problems.CNF):
        unmentioned = problem.variables - sum(map(len, problem.clauses))
        limits.limit("variables in no clause", unmentioned, limits.UNMENTIONED)
    return problem


def schema_of(fields: dict[str, Any]) -> Any:
    kind = fields.get("problem")
    name = kind.lower() if isinstance(kind, str) else ""
    if name in ("robust", "sparse"):
        return _Robust if name == "robust" else _Sparse
    from hardreg.checker.source_schemas import SCHEMAS

    if name not in SCHEMAS:
        known = ", ".join([*SCHEMAS, "robust", "sparse"])
        raise BadInput(f'"problem" must be one of {known}, not {excerpt(kind)}')
    return SCHEMAS[name]
