"""Running solvers over a folder of certificates, instances and tables."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Literal

from filelock import FileLock

from hardreg.bench.contenders import Contender, by_name, code_digest, solver_files, source_digest
from hardreg.bench.entries import Entry, TableQuestion, entry_for, read_sources
from hardreg.bench.report import report_page
from hardreg.bench.results import Limits, Record, append_record, as_csv, read_records
from hardreg.bench.scoring import against_the_best
from hardreg.bench.trial import Trial, run_alone, run_trial
from hardreg.checker.files import PathLike
from hardreg.external.cluster import on_cluster
from hardreg.external.worker import Stopped, Worker, in_workers
from hardreg.formats.files import Outputs, make_folder, write_whole, writing
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.lines import Skip
from hardreg.formats.readers.source import Hints
from hardreg.grading.objective import Objective
from hardreg.problems import BadInput
from hardreg.problems.exact import Number, whole_number
from hardreg.problems.options import keywords_checked, require_among

RECORDS, TABLE, REPORT = "results.jsonl", "results.csv", "report.html"
_LOCK, _REFERENCES = ".lock", "references"
_LEAST_REFERENCE_SECONDS = 20


@keywords_checked
def bench(
    instances: PathLike,
    solvers: Iterable[Contender] | Mapping[str, Contender],
    output: PathLike,
    *,
    ridge: Number | None = None,
    penalty: Number | None = None,
    timeout: float = 60,
    megabytes: int = 4_000,
    threads: int = 1,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[str], None] | None = None,
    on_passed_over: Callable[[str, str], None] | None = None,
    on_record: Callable[[Record], None] | None = None,
    k: int | None = None,
    problem: Literal["sparse", "robust"] | None = None,
    response: str | None = None,
    exclude: Iterable[str] | str = (),
    intercept: bool = True,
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
) -> list[Record]:
    """Run each solver on each instance in a folder, and write the results and a report.

    Each solver runs in its own process. Where no certificate holds a reference to judge against,
    one is sought first. What `output` already holds for the same instance, objective, solver and
    limits is not run again, unless the solver's own source or version has changed.

    Parameters
    ----------
    instances : path
        A folder of certificates, regression instances or tables. Tables are run if there is a `k`
        or a `penalty`, or the problem is "robust".
    solvers : iterable or mapping
        Each is a function `(A, b, k)`; one of "hardreg", "omp", "lasso", "ransac", "highs", "scip"
        and "z3"; a method of `hardreg.solve`; "MODULE:FUNCTION"; or "cmd:PROGRAM ARGUMENTS". A
        mapping, or "NAME=SOLVER", gives it a short name. The command takes each as `--solver`.
    output : path
        The folder for results.jsonl, results.csv and report.html.
    ridge : number, optional
        For sparse regression, add `ridge * |x|^2` to the loss.
    penalty : number, optional
        For sparse regression, drop the budget, and minimise half the loss plus this price for each
        non-zero.
    timeout : float
        The seconds allowed to each run.
    megabytes : int
        The memory allowed to each run. The command calls this `--memory`.
    threads : int
        The threads allowed to each run.
    jobs : int
        The number of runs at once on this machine.
    scheduler : str, optional
        The address of a Dask cluster to run on instead.
    progress : callable, optional
        Called with a line of text as the work advances.
    on_passed_over : callable, optional
        Called with the name of each file that is not run, and the reason.
    on_record : callable, optional
        Called with each new result, before it is written.
    k, problem, response, exclude, intercept
        What is asked of tables, as for `hardreg.solve`. `intercept=False` is the command's
        `--no-intercept`.
    header, row_names, comments, decimal, sheet, exact_names, units, hidden, keep_totals, skip
        These settle how a file is read, as they do for `hardreg.read`.

    Returns
    -------
    list of Record
        One for each solver and instance. A solver's crash or timeout is an outcome, and is not
        raised.

    Raises
    ------
    BadInput
        If a solver cannot be loaded, or a folder cannot be read or written.

    Examples
    --------
    >>> from pathlib import Path
    >>> import hardreg
    >>> from hardreg.bench import bench
    >>> Path("instances").mkdir(exist_ok=True)
    >>> hardreg.save(hardreg.generate("greedy-trap", 4), "instances/trap.json")
    >>> [record.outcome for record in bench("instances", ["greedy"], "results")]
    ['missed']
    """
    if not 0 < timeout < 1e6:
        raise BadInput("the timeout must be a positive number of seconds, under a million")
    require_among("problem", problem, "sparse", "robust")
    objective, limits = Objective.of(ridge, penalty), Limits(float(timeout), megabytes, threads)
    excluded = [exclude] if isinstance(exclude, str) else list(exclude)
    hints = Hints.among(locals())
    if k is not None:
        k = whole_number("k", k)
    elif objective.penalty is not None:
        k = 0  # there is no budget, so a table needs none
    question = TableQuestion(k, problem, response, excluded, intercept, hints)
    contenders = by_name(solvers)
    digests = _digests(contenders, limits)
    sources, passed_over = read_sources(instances, question, objective)
    for name, reason in passed_over.items():
        if on_passed_over:
            on_passed_over(name, reason)
    inputs: list[PathLike] = [*sources, *solver_files(contenders.values())]
    outputs, folder = Outputs(inputs, overwrite=True, makes_folders=True), Path(output)
    for name in RECORDS, TABLE, REPORT, _LOCK:
        outputs.claim(folder / name)
    lock = FileLock(make_folder(folder) / _LOCK)  # another run may be writing to the same folder
    with writing(folder), lock:
        records: dict[object, Record] = {
            record.key: record for record in read_records(folder / RECORDS)
        }
        for name in TABLE, REPORT:
            if (folder / name).exists() and not records:
                raise BadInput(f"{folder / name}: no run in this folder wrote it; choose another")
        with writing(folder / RECORDS):
            (folder / RECORDS).open("ab").close()
    entries, seconds = [], max(2 * timeout, _LEAST_REFERENCE_SECONDS)
    claim = cache(outputs.claim)  # equal instances share a reference
    for path, source in sources.items():
        entries.append(entry_for(path, source, objective, folder / _REFERENCES, seconds, claim))

    trials = [
        Trial(solver, entry, limits, name, digests[name])
        for name, solver in contenders.items()
        for entry in entries
    ]
    due = [trial for trial in trials if not trial.is_answered_by(records.get(trial.key))]
    if scheduler:
        arriving = on_cluster(scheduler, run_alone, due)
    else:
        arriving = in_workers(run_trial, due, jobs=jobs, megabytes=megabytes, threads=threads)
    with closing(arriving):
        for done, record in enumerate(arriving, 1):
            if on_record:
                on_record(record)
            with lock:
                append_record(folder / RECORDS, record)
            records[record.key] = record
            if progress:
                progress(f"{done} of {len(due)}: {record.solver}, {record.instance}")

    with lock:
        records = _settled(folder / RECORDS, entries)
        _summarise(folder, records.values(), passed_over)
    return [records[trial.key] for trial in trials]


def _settled(log: Path, entries: Iterable[Entry]) -> dict[object, Record]:
    """The last record of each run, after any solver's x has had the chance to beat a reference."""
    latest: dict[object, Record] = {record.key: record for record in read_records(log)}
    for entry in entries:
        own = [r for r in latest.values() if (r.instance, r.digest) == (entry.name, entry.digest)]
        for record in against_the_best(entry, own):
            if record != latest[record.key]:
                append_record(log, record)
                latest[record.key] = record
    return latest


def _summarise(folder: Path, records: Iterable[Record], passed_over: dict[str, str]) -> None:
    """The table and the report show every result in the folder, whichever run it came from."""
    shown = sorted(records, key=lambda r: (r.solver, r.family, r.size, r.instance))
    write_whole(folder / TABLE, as_csv(shown), overwrite=True)
    write_whole(folder / REPORT, report_page(shown, passed_over, TABLE).encode(), overwrite=True)


def _digests(contenders: dict[str, Contender], limits: Limits) -> dict[str, str]:
    """Load each solver, and so refuse a misspelt one before anything runs."""
    digests = {}
    with Worker(megabytes=limits.megabytes, threads=limits.threads) as worker:
        for name, contender in contenders.items():
            try:
                digest = worker.call(code_digest, contender, seconds=120)
            except Stopped as stop:
                raise BadInput(f"cannot load the solver {name}: {stop}") from None
            digests[name] = digest if isinstance(contender, str) else source_digest(contender)
    return digests
