"""`solve`: the best sparse fit, trimmed fit or sparse component of a table or an instance."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from hardreg.formats import json_text
from hardreg.formats.certificate_json import is_certificate
from hardreg.formats.decimals import Mark
from hardreg.formats.files import located, read_text
from hardreg.formats.instance_json import read_instance
from hardreg.formats.question import Question
from hardreg.formats.table import Table, as_table, read_table
from hardreg.formats.table_problems import Reading, pca_on, regression_on
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Exact, GaveUp, Problem, Regression
from hardreg.problems.exact import excerpt, for_people, whole_number
from hardreg.problems.pca import SparsePCA
from hardreg.reductions.default_method import run_default
from hardreg.reductions.methods import run_method
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Component, Result

Kind = Literal["sparse", "robust", "pca"]


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found, in floats and names. `result` has the instance and the exact numbers.

    A figure that does not apply to the problem, or was not found, is None.
    """

    result: Result | Component
    method: str
    notes: tuple[str, ...] = ()  # how the input was read
    certificate: Certificate | None = None
    unproved: str | None = None  # why there is no certificate, if one was asked for

    @property
    def optimal(self) -> bool:
        """Whether the search finished, or the loss is 0."""
        return self.result.optimal

    @property
    def proved(self) -> bool:
        """Whether the kernel has confirmed a certificate of optimality."""
        return self.certificate is not None

    @property
    def loss(self) -> float | None:
        found = self.result
        return _float(found.loss) if isinstance(found, Result) and found.loss is not None else None

    @property
    def variance(self) -> float | None:
        found = self.result
        if isinstance(found, Result) or found.variance is None:
            return None
        return _float(found.variance)

    @property
    def bound(self) -> float:
        """No choice has less loss, or more variance, than this."""
        found = self.result
        return found.lower_bound if isinstance(found, Result) else found.upper_bound

    @property
    def support(self) -> list[str] | None:
        """The names of the columns chosen."""
        used, names = self.result.used, self._names()
        if used is None or self.result.instance.kind == "robust":
            return None
        return [names[j] for j in used]

    @property
    def ignored(self) -> list[int] | None:
        """The rows ignored, counted from 0."""
        used = self.result.used if self.result.instance.kind == "robust" else None
        return None if used is None else list(used)

    @property
    def coefficients(self) -> dict[str, float] | None:
        """The coefficient or loading of every column, by name."""
        x = self.result.x
        return None if x is None else dict(zip(self._names(), map(_float, x), strict=True))

    def _names(self) -> Sequence[str]:
        instance = self.result.instance
        if len(set(instance.column_names or ())) == instance.A.width:
            return instance.column_names or ()
        return [f"column {j + 1}" for j in range(instance.A.width)]

    def __repr__(self) -> str:
        fields = ("loss", "variance", "support", "ignored", "optimal", "proved")
        shown = (f"{name}={value}" for name in fields if (value := getattr(self, name)) is not None)
        return f"Solution({', '.join(shown)})"


def solve(
    data: Any,
    y: Iterable[Any] | None = None,
    *,
    problem: Kind | None = None,
    k: int | None = None,
    keep: int | None = None,
    response: str | None = None,
    exclude: Iterable[str] | str = (),
    intercept: bool = True,
    read_as: Reading | None = None,
    header: bool | None = None,
    decimal: Mark | None = None,
    method: str | None = None,
    timeout: float | None = None,
    certificate: bool = False,
    progress: Callable[[str], None] | None = None,
    **options: Any,
) -> Solution:
    """Solve sparse regression, least trimmed squares or sparse PCA; by default, exactly.

    `data` is a table (a DataFrame, an array, a list of rows, or the path of a CSV or TSV file) or
    an instance (an object, a certificate, or the path of a JSON file). A table is fitted with an
    intercept, to `y`, or the column `response`, or else its last column. `k` counts the columns
    used or the rows ignored; `keep` counts the rows kept instead. `options` go to the method.

    After `timeout` seconds, or at Ctrl-C, the default method returns its best so far and a bound.
    With `certificate`, a proof of optimality is sought within the same time.
    """
    budget = Budget.of(timeout, progress)
    _require_among("problem", problem, "sparse", "robust", "pca")
    _require_among("read_as", read_as, "covariance", "observations")
    _require_among("decimal", decimal, ".", ",")
    if not isinstance(certificate, bool):
        raise BadInput("certificate is True or False; `hardreg.save` writes solution.certificate")
    if "fit_intercept" in options:
        raise BadInput("the keyword is intercept, not fit_intercept")
    is_path = isinstance(data, str | os.PathLike)
    excluded = [exclude] if isinstance(exclude, str) else list(map(str, exclude))
    if y is not None and (response is not None or is_path):
        raise BadInput("y goes with data in memory, and without response")

    with located(data) if is_path else nullcontext():
        budget.report("reading")
        source = _load(data, y, k, header, decimal)
        kind = problem or getattr(source, "kind", "sparse" if keep is None else "robust")
        _refuse("sparse PCA", {"--certificate": certificate and kind == "pca"})
        for_fits = {"y": y is not None, "--response": response, "--no-intercept": not intercept}
        instance: Regression | SparsePCA
        if isinstance(source, Table):
            k = _budget(kind, k, keep, source.height)
            if kind == "pca":
                _refuse("sparse PCA", for_fits)
                instance, note = pca_on(source, k, excluded, read_as)
            else:
                _refuse("regression", {"--read-as": read_as})
                instance, note = regression_on(source, kind, k, response, excluded, intercept)
            notes = (*source.notes, note)
        else:
            _refuse("an instance", for_fits | {"--exclude": excluded, "--read-as": read_as})
            instance, notes = _asked_of(source, kind, k, keep), ()

    if method is None:
        expect_fit = not isinstance(source, Table) and instance.threshold == 0
        method, result = run_default(instance, budget, expect_fit=expect_fit, **options)
    else:
        result = run_method(method, instance, budget, **options)
    solution = Solution(result, method, notes)
    return _certified(solution, budget) if certificate else solution


def _load(
    data: Any, y: Iterable[Any] | None, k: int | None, header: bool | None, decimal: Mark | None
) -> Table | Regression | SparsePCA:
    if isinstance(data, str | os.PathLike):
        text = read_text(data)
        if Path(data).suffix.lower() != ".json":
            return read_table(text, header=header, decimal=decimal)
        data = _read_instance(text, k)
    _refuse("anything but a table file", {"--header": header is not None, "--decimal": decimal})
    if isinstance(data, Certificate):
        data = data.target
    if isinstance(data, Regression | SparsePCA):
        return data
    if isinstance(data, Problem):
        raise BadInput(f"this is {data.kind}, not regression; `hardreg reduce` turns it into that")
    return as_table(data, y)


def _read_instance(text: str, k: int | None) -> Problem[Any]:
    """An instance file, or the target of a certificate."""
    document = json_text.loads(text)
    stored = document.get("target") if is_certificate(document) else document
    return read_instance(stored, Question(k))


def _asked_of(
    instance: Regression | SparsePCA, kind: str, k: int | None, keep: int | None
) -> Regression | SparsePCA:
    if kind != instance.kind:
        raise BadInput(f"the instance is {instance.kind}, not {kind}")
    if k is None and keep is None:
        return instance
    k = _budget(kind, k, keep, instance.A.height)
    return replace(instance, k=k) if isinstance(instance, SparsePCA) else instance.replace(k=k)


def _budget(kind: str, k: int | None, keep: int | None, rows: int) -> int:
    if keep is None:
        if k is None:
            meaning = "rows to ignore, or --keep" if kind == "robust" else "columns to use"
            raise BadInput(f"give -k, the number of {meaning}")
        return whole_number("k", k)
    if k is not None or kind != "robust":
        raise BadInput("--keep counts the rows of robust regression, and takes the place of -k")
    if whole_number("--keep", keep, least=1) > rows:
        raise BadInput(f"--keep is {keep}, but there are only {rows:,} rows")
    return rows - keep


def _certified(solution: Solution, budget: Budget) -> Solution:
    from hardreg.solvers.optimum import certify_result

    if not isinstance(solution.result, Result) or not solution.optimal:
        return replace(solution, unproved="the solution is not known to be optimal")
    try:
        return replace(solution, certificate=certify_result(solution.result, budget))
    except GaveUp as error:
        return replace(solution, unproved=str(error))
    except KeyboardInterrupt:
        result = replace(solution.result, stopped="interrupt")
        return replace(solution, result=result, unproved="the proof was interrupted")


def _require_among(name: str, value: str | None, *allowed: str) -> None:
    if value is not None and value not in allowed:
        raise BadInput(f"{name} must be {' or '.join(map(repr, allowed))}, not {excerpt(value)}")


def _refuse(what: str, options: dict[str, Any]) -> None:
    for name, given in options.items():
        if given:
            raise BadInput(f"{name} does not apply to {what}")


def _float(value: Exact) -> float:
    try:
        return float(value)
    except OverflowError:
        raise BadInput(f"{for_people(value)} is too large for a float; rescale the data") from None
