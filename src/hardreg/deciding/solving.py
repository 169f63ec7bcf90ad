"""`solve`: the best sparse fit, trimmed fit or sparse component of a table or an instance."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from hardreg.deciding.methods import METHODS, run_method
from hardreg.deciding.portfolio import DEFAULT, optimise
from hardreg.deciding.sizes import each_size, require_sizes
from hardreg.deciding.solution import Solution
from hardreg.formats.readers.arrays import as_table
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.covariance import Reading, pca_on
from hardreg.formats.readers.inputs import open_data
from hardreg.formats.readers.lines import Skip
from hardreg.formats.readers.regression import most_trimmed, regression_on
from hardreg.formats.readers.source import Hints
from hardreg.formats.readers.table import Table, listed
from hardreg.kernel import Certificate
from hardreg.options import options_of, refuse, require_among, require_keywords, require_known
from hardreg.problems import BadInput, GaveUp, Problem, Regression, SparseRegression
from hardreg.problems.deadline import enforced
from hardreg.problems.errors import located
from hardreg.problems.exact import Number, exact, excerpt, whole_number
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Component, Result
from hardreg.solvers.ridge.rows import has_ridge, with_ridge
from hardreg.solvers.signals import holding_signals
from hardreg.solvers.tables.holding import asking

Kind = Literal["sparse", "robust", "pca"]


@holding_signals()
def solve(
    data: Any,
    y: Iterable[Any] | None = None,
    *,
    problem: Kind | None = None,
    k: int | range | None = None,
    keep: int | None = None,
    response: str | None = None,
    include: Iterable[str] | str = (),
    exclude: Iterable[str] | str = (),
    intercept: bool = True,
    ridge: Number | None = None,
    read_as: Reading | None = None,
    drop_missing: bool = False,
    format: str | None = None,
    header: bool | None = None,
    row_names: bool | None = None,
    comments: bool | None = None,
    decimal: Mark | None = None,
    sheet: str | None = None,
    exact_names: bool | None = None,
    units: bool | None = None,
    hidden: bool | None = None,
    keep_totals: bool | None = None,
    skip: Skip | None = None,
    method: str | None = None,
    timeout: float | None = None,
    certificate: bool = False,
    progress: Callable[[str], None] | None = None,
    on_instance: Callable[[Regression | SparsePCA], None] | None = None,
    **options: Any,
) -> Solution:
    """Solve sparse regression, least trimmed squares or sparse PCA; by default, exactly.

    `data` is a table (a DataFrame, an array, a list of rows, or the path of a CSV or .xlsx file) or
    an instance (an object, a certificate, or the path of a JSON file). A table is fitted with an
    intercept, to `y`, or the column `response`, or else its last column. `k` counts the columns
    used or the rows ignored; `keep` counts the rows kept instead, and is about half a table's rows
    by default. A sparse fit takes a range for `k`, and then has each size's solution in `path`.
    It uses the columns in `include` besides its k. `ridge` adds that multiple of |x|^2 to its loss,
    and leaves only the intercept alone. `options` go to the method.
    `drop_missing` leaves out incomplete rows. The keywords from `format` to `skip` are
    those of `hardreg.read`, and the solution's `notes` say how a table was read.

    After `timeout` seconds, or at Ctrl-C, the default method returns its best so far and a bound.
    With `certificate`, a proof of optimality is sought within the same time.
    `on_instance` is shown the instance before the search begins.
    """
    budget = Budget.of(timeout, progress)
    require_among("problem", problem, "sparse", "robust", "pca")
    require_among("read_as", read_as, "covariance", "observations")
    hints = Hints.among(locals())
    if not isinstance(certificate, bool):
        raise BadInput("certificate is True or False; `hardreg.save` writes solution.certificate")
    require_known("method", method or DEFAULT, METHODS)
    known = options_of(solve) | options_of(METHODS[method or DEFAULT].load())
    require_keywords("solve", options, known)
    is_path = isinstance(data, str | os.PathLike)
    included, excluded = _names(include), _names(exclude)
    sizes = None
    if isinstance(k, range):
        require_sizes(k)
        sizes, k = k, k[-1]
    if y is not None and (response is not None or is_path):
        raise BadInput("y goes with data in memory, and without response")

    with located(data) if is_path else nullcontext(), enforced(budget.deadline):
        budget.report("reading")
        source = _load(data, y, format, hints, k, excluded)
        kind = problem or getattr(source, "kind", "sparse" if keep is None else "robust")
        refuse("sparse PCA", {"certificate": certificate and kind == "pca"})
        if kind != "sparse":
            for_subsets = {"ridge": ridge is not None, "include": included}
            refuse("anything but a sparse fit", for_subsets)
            if sizes:
                raise BadInput("a range for `k` applies only to a sparse fit")
        for_fits = {"y": y is not None, "response": response, "intercept=False": not intercept}
        instance: Regression | SparsePCA
        origins, factors = None, dict[str, list[str]]()
        if not isinstance(source, Table):
            for_tables = {"exclude": excluded, "read_as": read_as, "drop_missing": drop_missing}
            refuse("an instance", for_fits | for_tables)
            instance, notes = _asked_of(source, kind, k, keep), list[str]()
        elif kind == "pca":
            refuse("sparse PCA", for_fits)
            k = _budget(kind, k, keep, source.height)
            instance, notes = pca_on(source, k, excluded, read_as, drop_missing)
        else:
            refuse("regression", {"read_as": read_as})
            if response is not None and source.find(response) in source.places_of(excluded):
                raise BadInput(f"the response {excerpt(response)} is also excluded")
            table = source.without_columns(excluded)
            table = table.complete_rows() if drop_missing else table
            by_half, origins = kind == "robust" and k is None and keep is None, table.origins
            k = 0 if by_half else _budget(kind, k, keep, table.height)
            instance, notes, factors = regression_on(table, kind, k, response, intercept)
            if by_half:
                n, p = instance.A.shape
                instance = asking(instance, k=most_trimmed(n, p))
                notes.append(f"{n - instance.k:,} rows are kept: (rows + coefficients + 1) // 2")

    is_table = isinstance(source, Table)
    if isinstance(instance, SparsePCA) and not (instance.k and instance.A.width):
        raise BadInput("a component needs a column, and k must be at least 1")
    is_ridged = isinstance(source, Regression) and has_ridge(source)
    forced: tuple[int, ...] = ()
    if isinstance(instance, SparseRegression):
        if ridge is not None:
            instance, is_ridged = with_ridge(instance, ridge), is_ridged or exact(ridge) > 0
            added = f"{ridge} times the squares of the coefficients"
            notes.append(f"the loss includes the ridge, {added}")
        # They become free only now, since a ridge passes over free columns.
        if included and (forced := _columns_named(instance, included, factors)):
            instance = asking(instance, free=instance.free + forced)
    if on_instance:
        on_instance(instance)
    run = partial(_run, method, budget, options, not is_table and instance.threshold == 0)
    found = each_size(SparseRegression.admit(instance), sizes, run) if sizes else [run(instance)]
    has_intercept = is_table and intercept and kind != "pca"
    described = partial(
        Solution,
        notes=tuple(notes),
        has_intercept=has_intercept,
        has_ridge=is_ridged,
        included=forced,
        origins=origins,
    )
    *smaller, solution = (described(result, name) for name, result in found)
    solution = _certified(solution, budget) if certificate else solution
    return replace(solution, path=(*smaller, solution)) if sizes else solution


def _run(
    method: str | None,
    budget: Budget,
    options: dict[str, Any],
    expect_fit: bool,
    instance: Regression | SparsePCA,
) -> tuple[str, Result | Component]:
    if method is None:
        return optimise(instance, budget, expect_fit=expect_fit, **options)
    return method, run_method(method, instance, budget, **options)


def _names(given: Iterable[str] | str) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given))


def _columns_named(
    instance: SparseRegression, names: list[str], factors: dict[str, list[str]]
) -> tuple[int, ...]:
    """A factor stands for all its indicators. Letter case matters only where it tells two apart."""
    places = {instance.part_name("column", j): [j] for j in range(instance.A.width)}
    places |= {name: [places[level][0] for level in coded] for name, coded in factors.items()}
    chosen: set[int] = set()
    for name in names:
        alike = [name] if name in places else [n for n in places if n.casefold() == name.casefold()]
        if len(alike) != 1:
            known = listed(list(places))
            raise BadInput(f"`include` names {excerpt(name)}, but the predictors are {known}")
        chosen.update(places[alike[0]])
    return tuple(sorted(chosen.difference(instance.free)))


def _load(
    data: Any, y: Any, format: str | None, hints: Hints, k: int | None, excluded: list[str]
) -> Table | Regression | SparsePCA:
    if isinstance(data, str | os.PathLike):
        data = open_data(data, format, hints, k, excluded)
    else:
        hints.refuse("data in memory")
        refuse("data in memory", {"format": format})
    if isinstance(data, Certificate):
        data = data.target
    if isinstance(data, Table | Regression | SparsePCA):
        return data
    if isinstance(data, Problem):
        raise BadInput(f"this is {data.kind}, not regression; `hardreg reduce` turns it into that")
    return as_table(data, y)


def _asked_of(
    instance: Regression | SparsePCA, kind: str, k: int | None, keep: int | None
) -> Regression | SparsePCA:
    if kind != instance.kind:
        raise BadInput(f"the instance is {instance.kind}, not {kind}")
    if k is None and keep is None:
        return instance
    k = _budget(kind, k, keep, instance.A.height)
    return replace(instance, k=k) if isinstance(instance, SparsePCA) else asking(instance, k=k)


def _budget(kind: str, k: int | None, keep: int | None, rows: int) -> int:
    if keep is None:
        if k is None:
            meaning = "rows to ignore, or `keep`" if kind == "robust" else "columns to use"
            raise BadInput(f"give `k`, the number of {meaning}")
        return whole_number("k", k)
    if k is not None or kind != "robust":
        raise BadInput("`keep` counts the rows of robust regression, and takes the place of `k`")
    if whole_number("`keep`", keep, least=1) > rows:
        raise BadInput(f"`keep` is {keep}, but there are only {rows:,} rows")
    return rows - keep


def _certified(solution: Solution, budget: Budget) -> Solution:
    from hardreg.deciding.optimum import certify_result

    if not isinstance(solution.result, Result) or not solution.optimal:
        return replace(solution, unproved="the solution is not known to be optimal")
    try:
        return replace(solution, certificate=certify_result(solution.result, budget))
    except GaveUp as error:
        return replace(solution, unproved=str(error))
    except KeyboardInterrupt:
        result = replace(solution.result, stopped="interrupt")
        return replace(solution, result=result, unproved="the proof was interrupted")
