"""Writing certificates and instances as JSON, in the form that `checker` reads."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import gcd
from pathlib import Path
from typing import Any

import msgspec

from hardreg.checker import certificates, instances
from hardreg.checker.certificates import (
    StoredBound,
    StoredCases,
    StoredClausal,
    StoredCode,
    StoredFloor,
    StoredObstruction,
    StoredPart,
    StoredParts,
    StoredRefutation,
    StoredRule,
    StoredSide,
    StoredVector,
)
from hardreg.checker.files import PathLike
from hardreg.checker.json_text import require_cheap
from hardreg.formats.files import write_whole
from hardreg.formats.textbook import is_textbook, write_textbook
from hardreg.kernel import (
    CaseTree,
    Certificate,
    ClausalRefutation,
    Code,
    LossBound,
    Obstruction,
    Parts,
    Refutation,
    Side,
)
from hardreg.problems import (
    CNF,
    BadInput,
    Clique,
    Exact,
    ExactCover,
    Matrix,
    Max3Lin,
    Problem,
    Regression,
    SparseRegression,
    limits,
)
from hardreg.problems.exact import exact, to_text
from hardreg.problems.options import keywords_checked
from hardreg.runtime.errors import located
from hardreg.runtime.garbage_collection import collector_paused

_SHORT_BITS = 2_000  # `str` takes 640 digits, however the process has limited it
_MOST_ENTRIES_AS_TEXT = 2_000_000  # in a dense matrix; the suites' hashes are of such text


@keywords_checked
@collector_paused()
def save(item: Certificate | Problem[Any], path: PathLike, *, overwrite: bool = False) -> None:
    """Write a certificate or an instance as JSON, whole or not at all.

    Parameters
    ----------
    item : Certificate or Problem
        What to write.
    path : path
        The file to write.
    overwrite : bool
        Whether to replace a file that holds something else. The commands call this `--force`.

    Raises
    ------
    BadInput
        If the file cannot be written, or the certificate's answer is "unknown".

    Examples
    --------
    >>> import hardreg
    >>> hardreg.save(hardreg.generate("random-x3c", 9, answer="yes"), "certificate.json")
    >>> hardreg.check("certificate.json").answer
    'yes'
    """
    with located(path):
        if Path(path).suffix.lower() in (".npz", ".csv", ".mtx", ".lp", ".smt2"):
            raise BadInput("this would be JSON; write a .json file, and `hardreg export` that")
        content = write_certificate(item) if isinstance(item, Certificate) else write_instance(item)
    write_whole(path, content, overwrite=overwrite)


def write_certificate(certificate: Certificate) -> bytes:
    if certificate.answer == "unknown":
        raise BadInput("an unknown answer has no certificate")
    source, target = certificate.source, certificate.target
    sides = _write_side(source, certificate.on_source), _write_side(target, certificate.on_target)
    floors = [
        StoredFloor(floor.k, to_text(floor.loss), _write_proof(floor.refutation))
        for floor in certificate.floors
    ]
    kinds = {type(side.refutation) for side in sides} | {type(f.refutation) for f in floors}
    versions = [version for kind, (version, _) in certificates.LATER_KINDS.items() if kind in kinds]
    document: dict[str, Any] = {
        "format": certificates.FORMAT,
        # The lowest that will do, so that more checkers can read it.
        "version": 3 if _is_packed(source) or _is_packed(target) else max([1, *versions]),
        "answer": certificate.answer,
        "evidence": certificate.evidence,
    }
    if certificate.loss is not None:
        document["loss"] = to_text(certificate.loss)
    document |= {
        "rules": [StoredRule(r.name, r.version, dict(r.parameters)) for r in certificate.rules],
        "notes": dict(certificate.notes),
        "source": None if source is None else to_json(source),
        "target": to_json(target),
        "on_source": sides[0],
        "on_target": sides[1],
    }
    if certificate.uniqueness is not None:
        document["uniqueness"] = _write_clausal(certificate.uniqueness)
    if floors:
        document["floors"] = floors
    return dumps(document)


def stored_bytes(refutation: Refutation) -> int:
    return len(msgspec.json.encode(_write_refutation(refutation)))


def _write_side(problem: Problem[Any] | None, side: Side) -> StoredSide:
    witness: list[Any] | None = None
    if side.witness is not None:
        values = [exact(value) for value in side.witness]
        witness = write_numbers(values) if isinstance(problem, Regression | Max3Lin) else values
    return StoredSide(
        witness, None if side.refutation is None else _write_refutation(side.refutation)
    )


def _write_refutation(refutation: Refutation) -> StoredRefutation:
    if isinstance(refutation, Code):
        points, scales, *weights = map(
            tuple, [refutation.points, refutation.scales, *refutation.weights]
        )
        return StoredCode(refutation.modulus, points, scales, tuple(weights))
    if isinstance(refutation, Obstruction):
        return StoredObstruction(to_text(refutation.modulus), [*write_numbers(refutation.labels)])
    return _write_proof(refutation)


def _write_proof(proof: LossBound) -> StoredBound:
    if isinstance(proof, Parts):
        parts = [StoredPart(tuple(rows), [*map(_write_tree, trees)]) for rows, trees in proof.parts]
        return StoredParts(to_text(proof.price), parts)
    return _write_clausal(proof) if isinstance(proof, ClausalRefutation) else _write_tree(proof)


def _write_tree(proof: CaseTree) -> StoredCases:
    vectors: tuple[Any, ...] = tuple(map(write_numbers, proof.vectors))
    return StoredCases(to_text(proof.floor), tuple(proof.steps), vectors)


def _write_clausal(refutation: ClausalRefutation) -> StoredClausal:
    return StoredClausal(
        [(tuple(clause), tuple(hints)) for clause, hints in refutation.proof],
        tuple(
            StoredVector(
                tuple(y.rows), [*write_numbers(y.values)], to_text(y.weight) if y.weight else "0"
            )
            for y in refutation.vectors
        ),
        tuple(map(tuple, refutation.forbidden)),
    )


def write_instance(problem: Problem[Any]) -> bytes:
    version = instances.VERSION if _is_packed(problem) else 1
    fields = write_textbook(problem) if is_textbook(problem) else to_json(problem)
    return dumps({"format": instances.FORMAT, "version": version} | fields)


def require_savable(problem: Problem[Any]) -> None:
    """Call it before a search whose result is to be saved."""
    if not isinstance(problem, Regression):
        return
    A = problem.A
    bits = max(map(int.bit_length, chain(A.sparse.numerators, A.denominators)), default=0)
    longest = 2 * max([bits, *(8 * column.width for column in A.dense)]) + 20  # in characters
    if A.entries * longest > limits.FILE_BYTES:
        with located("the instance could not be saved"):
            write_instance(problem)


def _is_packed(problem: Problem[Any] | None) -> bool:
    if not isinstance(problem, Regression) or problem.A.entries <= _MOST_ENTRIES_AS_TEXT:
        return False
    return 0 < max((column.width for column in problem.A.dense), default=0) <= limits.CELL_BYTES


def to_json(problem: Problem[Any]) -> dict[str, Any]:
    instances.backed(problem)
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
    kind = CNF.kind if isinstance(problem, CNF) else problem.kind  # 3SAT is stored as any formula
    return {"problem": kind} | {k: v for k, v in fields.items() if v is not None}


def _gap(problem: Max3Lin | Regression) -> int | None:
    return problem.relaxed_k if problem.relaxed_k > problem.k else None


def _regression_fields(instance: Regression) -> dict[str, Any]:
    return {
        "k": instance.k,
        "relaxed_k": _gap(instance),
        "threshold": to_text(instance.threshold),
        "free": instance.free if isinstance(instance, SparseRegression) else None,
        "A": _write_matrix(instance.A if _is_packed(instance) else instance.A.as_sparse()),
        "b": write_numbers(instance.b),
        "column_names": instance.column_names,
        "row_names": instance.row_names,
    }


def dumps(document: dict[str, Any]) -> bytes:
    """A line for each key, so that the head of a large file can be read by eye."""
    try:
        lines = [
            b"%s: %s" % (msgspec.json.encode(key), msgspec.json.encode(value))
            for key, value in document.items()
        ]
    except UnicodeEncodeError:
        raise BadInput("a name is not valid Unicode") from None
    content = b"{\n" + b",\n".join(lines) + b"\n}\n"
    limits.limit("bytes in the file", len(content), limits.FILE_BYTES)
    require_cheap(content)  # or it could not be read back
    return content


def write_numbers(values: Sequence[Exact]) -> list[str]:
    text = {value: to_text(value) for value in set(values)}
    return [text[value] for value in values]


def _write_matrix(A: Matrix) -> dict[str, Any]:
    fields: dict[str, Any] = {"columns": A.width}
    if A.dense:
        fields["dense"] = {
            "rows": A.dense_height,
            "widths": [column.width for column in A.dense],
            "denominators": write_numbers([column.denominator for column in A.dense]),
            "cells": b"".join([column.cells for column in A.dense]),  # msgspec writes base64
        }
    values = _write_entries(replace(A, dense=()))
    return fields | {"starts": A.sparse.starts, "indices": A.sparse.indices, "values": values}


def _write_entries(A: Matrix) -> list[str]:
    """As `write_numbers` would, but without making a fraction of each of many short entries."""
    _, indices, numerators = A.sparse
    longest = max(map(int.bit_length, chain(numerators, A.denominators)), default=0)
    if set(A.denominators) <= {1} or longest > _SHORT_BITS:
        return write_numbers(A.values())
    scales = list(map(A.denominators.__getitem__, indices))
    cells = zip(numerators, scales, map(gcd, numerators, scales), strict=True)
    return [
        f"{v // d}" if d == common else f"{v // common}/{d // common}" for v, d, common in cells
    ]
