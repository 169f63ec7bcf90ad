"""The instances of a run, each with a checked reference for the objective."""

import hashlib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hardreg.checker.check import check
from hardreg.checker.files import PathLike
from hardreg.checker.reading import certificate_of, load
from hardreg.formats.files import make_folder
from hardreg.formats.folders import find_files, is_table
from hardreg.formats.readers.inputs import open_data
from hardreg.formats.readers.source import Hints
from hardreg.formats.readers.table import Table
from hardreg.formats.saving import save, write_instance
from hardreg.generators.generate import FAMILIES
from hardreg.grading.finding_references import reference_for, serves, with_objective
from hardreg.grading.judge import Judge
from hardreg.grading.objective import Assignment, Objective
from hardreg.grading.reference import assignment, is_unproved, posed
from hardreg.kernel import Certificate, Findings, Rejected
from hardreg.problems import BadInput, Regression
from hardreg.problems.exact import exact, is_number
from hardreg.problems.options import options_of, refuse
from hardreg.runtime.errors import located
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import nearest

Source = Certificate | Regression


@dataclass(frozen=True)
class Entry:
    """A certificate that has been checked, and is the reference for the objective."""

    name: str
    certificate: Certificate
    findings: Findings
    objective: Objective = Objective()  # noqa: RUF009 - it is frozen

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.certificate, self.findings, self.objective.penalty)

    @cached_property
    def assignment(self) -> Assignment:
        return assignment(self.certificate, self.objective)

    @cached_property
    def digest(self) -> str:
        if self.objective or is_unproved(self.certificate):
            return _minimising_digest(posed(self.certificate), self.objective)
        return _digest(self.certificate.target, self.findings.evidence)

    @cached_property
    def facts(self) -> dict[str, Any]:
        """The fields of a record that no solver affects."""
        task, made = self.assignment, self.certificate.notes.get("generator")
        instance, rows = task.instance, task.rows_for(takes_ridge=True)
        facts = {
            "instance": self.name,
            "digest": self.digest,
            "family": instance.kind,
            "size": rows,
            "answer": "optimum" if task.minimise else self.findings.answer,
            "rows": rows,
            "columns": instance.A.width,
            "k": None if "penalty" in task.weights else instance.k,
            **task.weights,
        }
        if not (isinstance(made, dict) and type(made.get("size")) is int):
            return facts
        family, seed = str(made.get("family")), made.get("seed")
        facts |= {"family": f"{family}, {instance.kind}", "size": made["size"]}
        facts["seed"] = seed if type(seed) is int else None
        return facts | {"parameters": _parameters(family, made.get("parameters"))}


@dataclass(frozen=True)
class TableQuestion:
    """What is asked of each table, as `solve` would be asked."""

    k: int | None
    problem: str | None
    response: str | None
    exclude: Collection[str]
    intercept: bool
    hints: Hints

    def __post_init__(self) -> None:
        given: dict[str, object] = {"problem": self.problem, "response": self.response}
        given |= {"exclude": self.exclude, "intercept=False": not self.intercept}
        given |= self.hints.given
        refuse("a run that has no `k`, and so no tables", {} if self.is_asked else given)

    @property
    def is_asked(self) -> bool:
        return self.k is not None or self.problem == "robust"

    def asked_of(self, path: Path) -> Regression:
        from hardreg.formats.readers.regression import most_trimmed, regression_on  # loads numba

        if not self.is_asked:
            raise BadInput("it is a table, so give `k`")
        table = open_data(path, "csv", self.hints, self.k, self.exclude)
        assert isinstance(table, Table)
        table, problem = table.without_columns(self.exclude), self.problem or "sparse"
        instance = regression_on(table, problem, self.k or 0, self.response, self.intercept)[0]
        return instance.replace(k=most_trimmed(*instance.A.shape)) if self.k is None else instance


def read_sources(
    instances: PathLike, question: TableQuestion, objective: Objective
) -> tuple[dict[Path, Source], dict[str, str]]:
    """What the file or the folder holds, not yet checked; and why each other file is left."""
    files, passed_over = find_files([instances], with_instances=True, with_tables=True)
    sources: dict[Path, Source] = {}
    for path in files:
        in_folder = path != Path(instances)
        if is_table(path) and in_folder and not question.is_asked:
            passed_over[str(path)] = "it is a table, and no k is given"
        elif is_table(path):
            with located(path):
                sources[path] = question.asked_of(path)
        elif isinstance(item := load(path), Certificate | Regression) or not in_folder:
            with located(path):
                Regression.admit(item.target if isinstance(item, Certificate) else item)
            sources[path] = item
        else:
            passed_over[str(path)] = f"it is {item.kind}, and not regression"
        if objective and in_folder and path in sources and _kind(sources[path]) == "robust":
            del sources[path]
            passed_over[str(path)] = "it is robust regression, which takes no ridge or penalty"
    if not sources:
        reasons = "; ".join(dict.fromkeys(passed_over.values()))
        raise BadInput(f"{instances}: every file in it is passed over: {reasons}")
    return sources, passed_over


def entry_for(
    path: Path,
    source: Source,
    objective: Objective,
    kept: Path,
    seconds: float,
    claim: Callable[[Path], None],
) -> Entry:
    """A reference that has to be found gets `seconds`, and stays in `kept` for the next run."""
    with located(path):
        if isinstance(source, Certificate):
            objective.require_suits(source.target.kind)
            findings = _checked(source, path)
            if serves(source, findings, objective):
                return Entry(path.name, source, findings, objective)
        instance, notes = with_objective(source, objective)
        file = kept / f"{_minimising_digest(instance, objective)}.json"
        with suppress(BadInput, Rejected):  # there is none, or it is damaged
            stored = certificate_of(file)
            label = {key: stored.notes[key] for key in stored.notes.keys() & {"reference"}}
            stored = replace(stored, notes=notes | label)
            entry = Entry(path.name, stored, check(stored), objective)
            if entry.digest == file.stem and entry.assignment.minimise and entry.judge.label:
                return entry
        claim(file)
        found = reference_for(source, objective, Budget.of(seconds))
    save(found, make_folder(kept) / file.name, overwrite=True)
    return Entry(path.name, found, check(found), objective)


def _kind(source: Source) -> str:
    return (source.target if isinstance(source, Certificate) else source).kind


def _checked(certificate: Certificate, path: Path) -> Findings:
    try:
        return check(certificate)
    except Rejected as error:
        raise Rejected(error.condition, f"{path}: {error.reason}") from None


def _minimising_digest(instance: Regression, objective: Objective) -> str:
    """It is the same whatever the reference, and whether or not that is proved."""
    asked = [f"{name} {value}" for name, value in objective.asked.items()]
    return _digest(objective.without_hints(instance), "optimum", *asked)


def _digest(instance: Any, *words: str) -> str:
    content = write_instance(instance) + " ".join(words).encode()
    return hashlib.sha256(content).hexdigest()[:16]


def _parameters(family: str, noted: Any) -> dict[str, float]:
    """Those in the notes, and the family's defaults for the rest."""
    known = options_of(FAMILIES[family]) if family in FAMILIES else {}
    given = {name: parameter.default for name, parameter in known.items()}
    given |= noted if isinstance(noted, dict) else {}
    return {name: nearest(exact(value)) for name, value in given.items() if is_number(value)}
