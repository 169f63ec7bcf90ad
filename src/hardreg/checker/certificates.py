"""Certificates as JSON. docs/reference/certificate.md is the specification."""

from typing import Any

import msgspec

from hardreg.checker.instances import from_json
from hardreg.checker.json_text import Strict, Written, read_numbers, shaped
from hardreg.kernel import (
    CaseTree,
    Certificate,
    ClausalRefutation,
    Code,
    DualVector,
    Floor,
    LossBound,
    Obstruction,
    Part,
    Parts,
    RuleRecord,
    Side,
    Step,
)
from hardreg.kernel.evidence import Decision, Evidence
from hardreg.problems import BadInput, Exact, limits
from hardreg.problems.exact import exact, for_people
from hardreg.runtime.errors import located

FORMAT, VERSION = "hardreg-certificate", 3


class StoredVector(Strict):
    rows: tuple[int, ...]
    values: list[Written]
    weight: Written = "0"


class StoredClausal(Strict, tag="clausal", tag_field="kind"):
    proof: list[tuple[tuple[int, ...], tuple[int, ...]]]
    vectors: tuple[StoredVector, ...] = ()
    forbidden: tuple[tuple[int, ...], ...] = ()


class StoredObstruction(Strict, tag="obstruction", tag_field="kind"):
    modulus: Written
    labels: list[Written]


class StoredCases(Strict, tag="cases", tag_field="kind"):
    floor: Written
    steps: tuple[int, ...]
    vectors: tuple[list[Written], ...] = ()


class StoredPart(Strict):
    rows: tuple[int, ...]
    trees: list[StoredCases]


class StoredParts(Strict, tag="parts", tag_field="kind"):
    price: Written
    parts: list[StoredPart]


class StoredCode(Strict, tag="code", tag_field="kind"):
    modulus: int
    points: tuple[int, ...]
    scales: tuple[int, ...]
    weights: tuple[tuple[int, ...], ...]


StoredBound = StoredClausal | StoredCases | StoredParts
StoredRefutation = StoredBound | StoredObstruction | StoredCode
# The kinds that version 1 lacks: the version that each came with, and what to call it.
LATER_KINDS = {
    StoredCases: (2, "a tree of cases"),
    StoredParts: (3, "parts"),
    StoredCode: (3, "a code"),
}


class StoredSide(Strict):
    witness: list[Written] | None = None
    refutation: StoredRefutation | None = None


class StoredFloor(Strict):
    k: int
    loss: Written
    refutation: StoredBound


class StoredRule(Strict):
    name: str
    version: int
    parameters: dict[str, int]


class StoredCertificate(Strict):
    format: str
    version: int
    answer: Decision
    evidence: Evidence | None
    rules: list[StoredRule]
    source: dict[str, Any] | None
    target: dict[str, Any]
    on_source: StoredSide
    on_target: StoredSide
    loss: Written | None = None
    uniqueness: StoredClausal | None = None
    floors: tuple[StoredFloor, ...] = ()
    notes: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default


def read_certificate(document: dict[str, Any]) -> Certificate:
    if document.get("version") not in (1, 2, VERSION):
        raise BadInput(f"this release reads only versions 1 to {VERSION} of certificates")
    stored = shaped(document, StoredCertificate)
    proofs = [stored.on_source.refutation, stored.on_target.refutation]
    proofs += [floor.refutation for floor in stored.floors]
    for kind, (version, name) in LATER_KINDS.items():
        if stored.version < version and kind in map(type, proofs):
            raise BadInput(f"a certificate of version {stored.version} cannot hold {name}")
    limits.limit("floors", len(stored.floors), limits.FLOORS)
    with located("source"):
        source = None if stored.source is None else from_json(stored.source, stored.version)
    with located("target"):
        target = from_json(stored.target, stored.version)
    return Certificate(
        source,
        tuple(RuleRecord(rule.name, rule.version, rule.parameters) for rule in stored.rules),
        target,
        stored.answer,
        stored.evidence,
        _read_side("on_source", stored.on_source),
        _read_side("on_target", stored.on_target),
        None if stored.loss is None else exact(stored.loss),
        None if stored.uniqueness is None else _read_clausal(stored.uniqueness),
        tuple(Floor(f.k, exact(f.loss), _read_proof(f.refutation)) for f in stored.floors),
        stored.notes,
    )


def _read_side(key: str, side: StoredSide) -> Side:
    with located(key):
        witness = None if side.witness is None else tuple(read_numbers(side.witness))
        if isinstance(side.refutation, StoredObstruction):
            modulus, *labels = _integers([side.refutation.modulus, *side.refutation.labels])
            return Side(witness, Obstruction(modulus, tuple(labels)))
        if isinstance(side.refutation, StoredCode):
            return Side(witness, Code(*msgspec.structs.astuple(side.refutation)))
        return Side(witness, None if side.refutation is None else _read_proof(side.refutation))


def _read_proof(stored: StoredBound) -> LossBound:
    if isinstance(stored, StoredParts):
        parts = (Part(part.rows, tuple(map(_read_tree, part.trees))) for part in stored.parts)
        return Parts(exact(stored.price), tuple(parts))
    return _read_clausal(stored) if isinstance(stored, StoredClausal) else _read_tree(stored)


def _read_tree(stored: StoredCases) -> CaseTree:
    return CaseTree(exact(stored.floor), stored.steps, tuple(map(_integers, stored.vectors)))


def _read_clausal(stored: StoredClausal) -> ClausalRefutation:
    vectors = (DualVector(y.rows, _integers(y.values), exact(y.weight)) for y in stored.vectors)
    return ClausalRefutation(tuple(vectors), stored.forbidden, tuple(map(Step._make, stored.proof)))


def _integers(written: list[Written]) -> tuple[int, ...]:
    return tuple(map(_integer, read_numbers(written)))


def _integer(value: Exact) -> int:
    if not isinstance(value, int):
        raise BadInput(f"{for_people(value)} is not a whole number")
    return value
