"""`solve`: the best sparse fit, trimmed fit or sparse component of a table or an instance."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from hardreg.deciding.methods import METHODS, run_method
from hardreg.deciding.portfolio import DEFAULT, optimise
from hardreg.deciding.posing import Kind, Question, pose
from hardreg.deciding.sizes import each_size, require_sizes
from hardreg.deciding.solution import Solution
from hardreg.formats.readers.arrays import as_table
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.covariance import Reading
from hardreg.formats.readers.inputs import open_data
from hardreg.formats.readers.lines import Skip
from hardreg.formats.readers.source import Hints
from hardreg.formats.readers.table import Table
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, GaveUp, Problem, Regression, SparseRegression
from hardreg.problems.exact import Number
from hardreg.problems.options import (
    options_of,
    refuse,
    require_among,
    require_keywords,
    require_known,
)
from hardreg.problems.pca import SparsePCA
from hardreg.runtime.deadline import enforced
from hardreg.runtime.errors import located
from hardreg.runtime.signals import holding_signals
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Component, Result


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

    Parameters
    ----------
    data : table, instance or path
        A DataFrame, an array, a list of rows, or the path of a CSV or .xlsx file. It may also be an
        instance, a certificate, or the path of a JSON file that holds either.
    y : array_like, optional
        The response, for a table in memory that does not hold it.
    problem : {"sparse", "robust", "pca"}, optional
        What to solve on a table. By default it is "sparse", or "robust" if `keep` is given.
    k : int or range, optional
        The most columns to use, or rows to ignore. A sparse fit takes a range, which the command
        writes as `-k 1..5`, and then has each size's solution in `path`.
    keep : int, optional
        The number of rows that a robust fit keeps, in place of `k`. With neither, about half of a
        table's rows are kept.
    response : str, optional
        The name of the column to fit. Without this or `y`, it is the last column.
    include : str or iterable of str
        Columns that a sparse fit uses besides its k.
    exclude : str or iterable of str
        Columns of the table to leave out.
    intercept : bool
        Whether to fit a table with an intercept, which does not count towards k. False is the
        command's `--no-intercept`.
    ridge : number, optional
        Add `ridge * |x|^2` to the loss of a sparse fit. The intercept is not penalised.
    read_as : {"covariance", "observations"}, optional
        What a table for PCA holds. By default a symmetric table is a covariance matrix.
    drop_missing : bool
        Whether to leave out the rows that lack a value, which are otherwise an error.
    format : str, optional
        "csv" or "json", if the file's extension does not tell.
    header, row_names, comments, decimal, sheet, exact_names, units, hidden, keep_totals, skip
        These settle how a file is read, as they do for `hardreg.read`.
    method : str, optional
        The solver. The default is exact. `hardreg solve --methods` lists them all, with their
        options.
    timeout : float, optional
        After this many seconds, or at Ctrl-C, the default method returns its best fit and a bound.
    certificate : bool
        Whether to seek a proof of optimality too, within the same time. Unlike the command's
        `--certificate`, it takes no path: `save` the solution's `certificate`.
    progress : callable, optional
        Called with a line of text as the work advances.
    on_instance : callable, optional
        Called with the instance before the search begins.
    **options
        The method's options, such as `threads=1`. The command takes them as `--param`.

    Returns
    -------
    Solution
        The best fit found, and whether it is optimal.

    Raises
    ------
    BadInput
        If the data cannot be read, or the arguments do not suit it.
    GaveUp
        If time runs out while the data is still being read.

    Examples
    --------
    >>> import hardreg
    >>> X = [[1, 5, 2], [2, 3, 7], [4, 9, 8], [0, 1, 1], [3, 3, 0]]
    >>> best = hardreg.solve(X, [11, 7, 19, 3, 7], k=1)
    >>> best.support_indices, best.coef.tolist(), best.intercept, best.optimal
    ([1], [0.0, 2.0, 0.0], 1.0, True)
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
    if y is not None and (response is not None or is_path):
        raise BadInput("y goes with data in memory, and without response")
    sizes = require_sizes(k) if isinstance(k, range) else None
    asked = Question(
        problem,
        k[-1] if isinstance(k, range) else k,
        keep,
        y is not None,
        response,
        _names(include),
        _names(exclude),
        intercept,
        ridge,
        read_as,
        drop_missing,
    )

    with located(data) if is_path else nullcontext(), enforced(budget.deadline):
        budget.report("reading")
        posed = pose(_load(data, y, format, hints, asked), asked)
        refuse("sparse PCA", {"certificate": certificate and posed.instance.kind == "pca"})
        if sizes and posed.instance.kind != "sparse":
            raise BadInput("a range for `k` applies only to a sparse fit")
    if on_instance:
        on_instance(posed.instance)

    def run(instance: Regression | SparsePCA, *table: Any) -> tuple[str, Result | Component]:
        if method is None:
            return optimise(instance, budget, *table, expect_fit=posed.expects_fit, **options)
        return method, run_method(method, instance, budget, *table * (method == DEFAULT), **options)

    instance = posed.instance
    found = each_size(SparseRegression.admit(instance), sizes, run) if sizes else [run(instance)]
    *smaller, solution = (Solution(result, name, posed) for name, result in found)
    solution = _certified(solution, budget) if certificate else solution
    return replace(solution, path=(*smaller, solution)) if sizes else solution


def _names(given: Iterable[str] | str) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given))


def _load(
    data: Any, y: Any, format: str | None, hints: Hints, asked: Question
) -> Table | Regression | SparsePCA:
    if isinstance(data, str | os.PathLike):
        data = open_data(data, format, hints, asked.k, asked.exclude)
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
