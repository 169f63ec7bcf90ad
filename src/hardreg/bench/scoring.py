"""An answer as the figures of a record, and those figures again once a better x is known."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from msgspec import structs

from hardreg.bench.entries import Entry
from hardreg.bench.results import VERSION, Claims, Record
from hardreg.checker.check import check
from hardreg.grading.answer import Answer
from hardreg.grading.finding_references import unproved
from hardreg.grading.reference import UNPROVED, posed, true_items
from hardreg.problems import Exact
from hardreg.problems.exact import exact
from hardreg.solvers.doubles import figure, figure_below

_HONEST = ("solved", "correct-no", "missed")


def standard(entry: Entry) -> dict[str, Any]:
    """What the entry's answers are held against."""
    judge = entry.judge
    loss = figure(judge.goal) if entry.assignment.minimise else None
    bound = figure_below(judge.lower_bound or 0) if judge.label in UNPROVED else loss
    return {"reference": judge.label, "reference_loss": loss, "reference_bound": bound}


def scored(entry: Entry, answer: Answer, *, is_late: bool) -> dict[str, Any]:
    grade, certificate = entry.judge.grade(answer), entry.certificate
    fields: dict[str, Any] = {"outcome": grade.verdict, "detail": grade.reason}
    if is_late and grade.verdict in _HONEST:
        fields = {"outcome": "timeout", "detail": f"at the limit, {grade.reason}"}
    if grade.value is not None:
        x = certificate.on_target.witness
        fields["loss"], fields["own_loss"] = figure(grade.value), figure(grade.own_value or 0)
        fields["recovered"] = _share(true_items(certificate), grade.used or ())
        fields["overlap"] = _share(x and entry.assignment.instance.used(x), grade.used or ())
        if entry.assignment.minimise and (grade.goal or not grade.value):
            fields["gap"] = figure(Fraction(grade.value - grade.goal) / (grade.goal or 1))
    if grade.reference in UNPROVED and grade.verdict != "over-budget":
        x_kept = answer.x and {j: _double(value) for j, value in enumerate(answer.x) if value}
        fields["claims"] = Claims(
            x_kept or ({} if answer.x else None), answer.lower_bound, min(answer.gap, 1)
        )
    stated = {"status": answer.status, "solver_seconds": answer.seconds}
    return fields | stated | {"extra": dict(answer.extra)}


def against_the_best(entry: Entry, records: Sequence[Record]) -> list[Record]:
    """The entry's records, all held against the best x that the entry or any of them has."""
    entry = _improved(entry, records)
    now = standard(entry)
    return [
        _judged_again(entry, record, now | {"version": VERSION})
        if record.reference in UNPROVED
        # A record from before there were bounds has none, which says as much as 0.
        and any((getattr(record, key) or 0) != (now[key] or 0) for key in now)
        else record
        for record in records
    ]


def _improved(entry: Entry, records: Sequence[Record]) -> Entry:
    """A record's figures only say which x to try. Its loss is worked out afresh."""
    rivals = [record for record in records if record.claims and record.loss is not None]
    if entry.judge.label not in UNPROVED or not rivals:
        return entry
    grade = entry.judge.grade(_answer(entry, min(rivals, key=lambda record: record.loss or 0)))
    if grade.x is None or grade.value is None or grade.value >= grade.goal:
        return entry
    instance = posed(entry.certificate)
    if entry.objective.penalty is not None:
        instance = instance.replace(k=len(instance.used(grade.x)))
    better = unproved(instance, grade.x, "best known")
    findings, old = check(better), entry.certificate  # whose floors were checked on the same data
    better = replace(better, floors=old.floors, notes={**old.notes, **better.notes})
    return replace(entry, certificate=better, findings=findings)


def _judged_again(entry: Entry, record: Record, now: dict[str, Any]) -> Record:
    if record.claims is None:
        return structs.replace(record, **now)
    fields = scored(entry, _answer(entry, record), is_late=record.outcome == "timeout")
    if record.outcome == "false-claim":  # what was contradicted stays so
        del fields["outcome"], fields["detail"]
    return structs.replace(record, **now, **fields)


def _answer(entry: Entry, record: Record) -> Answer:
    claims, columns = record.claims, range(entry.assignment.instance.A.width)
    assert claims is not None
    x = None if claims.x is None else tuple(exact(claims.x.get(j, 0)) for j in columns)
    status = record.status or "unknown"
    return Answer(
        x, status, None, claims.lower_bound, claims.gap, record.solver_seconds, record.extra
    )


def _share(wanted: Collection[Any] | None, used: Collection[int]) -> float | None:
    return len(set(wanted).intersection(used)) / len(wanted) if wanted else None


def _double(value: Exact) -> float:
    return float(max(-sys.float_info.max, min(value, sys.float_info.max)))
