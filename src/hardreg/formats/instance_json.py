"""Instances as JSON, alone in a file or inside a certificate. docs/formats.md has the schemas."""

from typing import Any

import msgspec

from hardreg.formats.files import located
from hardreg.formats.json_text import Written, dumps, read_numbers, shaped, write_numbers
from hardreg.formats.question import Question
from hardreg.problems import (
    CNF,
    BadInput,
    Clique,
    ExactCover,
    Matrix,
    Max3Lin,
    Problem,
    Regression,
    RobustRegression,
    SparseRegression,
    limits,
)
from hardreg.problems.base import Label
from hardreg.problems.exact import exact, excerpt, to_text

FORMAT, VERSION = "hardreg-instance", 1


class Strict(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt key is an error, never a silent default."""


class _Cover(Strict):
    universe: list[Label]
    sets: list[list[Label]] | dict[str, list[Label]]
    names: list[str] | None = None
    slack: int = 0

    def problem(self) -> ExactCover:
        return ExactCover(self.universe, self.sets, names=self.names, slack=self.slack)


class _Clique(Strict):
    vertices: list[Label]
    edges: list[list[Label]]
    k: int
    max_weight: Written | None = None

    def problem(self) -> Clique:
        return Clique(self.vertices, self.edges, self.k, self.max_weight)


class _CNF(Strict):
    clauses: list[list[int]]
    variables: int | None = None

    def problem(self) -> CNF:
        return CNF(self.clauses, self.variables)


class _Max3Lin(Strict):
    variables: list[str]
    equations: list[tuple[list[tuple[int, int]], Written]]
    k: int
    relaxed_k: int | None = None

    def problem(self) -> Max3Lin:
        return Max3Lin(self.variables, self.equations, self.k, self.relaxed_k)


class _SparseRows(Strict):
    columns: int
    starts: list[int]
    indices: list[int]
    values: list[Written]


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
            if isinstance(A := self.A, _SparseRows):
                matrix = Matrix.from_csr(A.starts, A.indices, read_numbers(A.values), A.columns)
            else:
                matrix = Matrix.of(A)
        with located("b"):
            return msgspec.structs.asdict(self) | {"A": matrix, "b": read_numbers(self.b)}


class _Sparse(_Robust):
    free: tuple[int, ...] = ()

    def problem(self) -> Regression:
        return SparseRegression(**self.fields())


_SCHEMAS: dict[str, type[_Cover | _Clique | _CNF | _Max3Lin | _Robust]] = {
    "exact-cover": _Cover,
    "clique": _Clique,
    "cnf": _CNF,
    "max3lin": _Max3Lin,
    "robust": _Robust,
    "sparse": _Sparse,
}


def read_instance(document: Any, question: Question) -> Problem[Any]:
    """An instance file. The question fills in or overrides its budget and weight limit."""
    fields = dict(shaped(document, dict[str, Any]))
    if (fields.pop("format", FORMAT), fields.pop("version", VERSION)) != (FORMAT, VERSION):
        raise BadInput(f"this release reads only version {VERSION} of the format {FORMAT}")
    fields.setdefault("problem", "exact-cover" if "A" not in fields else None)
    asked = {name: value for name, value in vars(question).items() if value is not None}
    keys = _schema(fields).__struct_fields__
    question.allow(f"this {fields['problem']} instance", *keys)
    if "max_weight" in asked:
        asked["max_weight"] = to_text(exact(asked["max_weight"]))
    if "k" in asked:
        fields.pop("relaxed_k", None)
    return from_json(fields | asked)


def write_instance(problem: Problem[Any]) -> bytes:
    return dumps({"format": FORMAT, "version": VERSION} | to_json(problem))


def from_json(fields: dict[str, Any]) -> Problem[Any]:
    rest = {key: value for key, value in fields.items() if key != "problem"}
    return _backed(shaped(rest, _schema(fields)).problem())


def _backed(problem: Problem[Any]) -> Problem[Any]:
    """Refuse a declared size that the content does not back, so that a small file stays cheap."""
    if isinstance(problem, Regression):
        limits.limit("empty columns", problem.A.width - problem.A.entries, limits.UNMENTIONED)
    if isinstance(problem, CNF):
        unmentioned = problem.variables - sum(map(len, problem.clauses))
        limits.limit("variables in no clause", unmentioned, limits.UNMENTIONED)
    return problem


def _schema(fields: dict[str, Any]) -> type[_Cover | _Clique | _CNF | _Max3Lin | _Robust]:
    kind = fields.get("problem")
    if not isinstance(kind, str) or kind.lower() not in _SCHEMAS:
        raise BadInput(f'"problem" must be one of {", ".join(_SCHEMAS)}, not {excerpt(kind)}')
    return _SCHEMAS[kind.lower()]


def to_json(problem: Problem[Any]) -> dict[str, Any]:
    _backed(problem)
    fields: dict[str, Any]
    if isinstance(problem, ExactCover):
        universe = problem.universe
        sets = [[universe[e] for e in members] for members in problem.members]
        fields = {"problem": "exact-cover", "universe": universe, "sets": sets}
        fields |= {"names": problem.names, "slack": problem.slack or None}
    elif isinstance(problem, Clique):
        edges = [(u, v, to_text(weight)) for u, v, weight in problem.named_edges]
        limit = None if problem.max_weight is None else to_text(problem.max_weight)
        fields = {"k": problem.k, "max_weight": limit, "vertices": problem.vertices, "edges": edges}
    elif isinstance(problem, CNF):
        fields = {"variables": problem.variables, "clauses": problem.clauses}
    elif isinstance(problem, Max3Lin):
        equations = [(terms, to_text(value)) for terms, value in problem.equations]
        fields = {"k": problem.k, "relaxed_k": _gap(problem)}
        fields |= {"variables": problem.variables, "equations": equations}
    elif isinstance(problem, Regression):
        fields = _regression_fields(problem)
    else:
        raise BadInput(f"there is no file format for {type(problem).__name__}")
    return {"problem": problem.kind} | {k: v for k, v in fields.items() if v is not None}


def _gap(problem: Max3Lin | Regression) -> int | None:
    return problem.relaxed_k if problem.relaxed_k > problem.k else None


def _regression_fields(instance: Regression) -> dict[str, Any]:
    A = instance.A
    values = write_numbers(A.values())
    return {
        "k": instance.k,
        "relaxed_k": _gap(instance),
        "threshold": to_text(instance.threshold),
        "free": instance.free if isinstance(instance, SparseRegression) else None,
        "A": {"columns": A.width, "starts": A.starts, "indices": A.indices, "values": values},
        "b": write_numbers(instance.b),
        "column_names": instance.column_names,
        "row_names": instance.row_names,
    }
