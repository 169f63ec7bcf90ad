"""Reading an instance from any of the input formats."""

import os
import re
from collections.abc import Callable, Collection
from pkgutil import resolve_name
from typing import Any, NamedTuple

from hardreg.checker.files import PathLike
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.json_files import parse
from hardreg.formats.readers.lines import Skip
from hardreg.formats.readers.question import Question
from hardreg.formats.readers.source import Hints, Source, open_source, refuse_foreign
from hardreg.formats.readers.table import Table, read_table
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Problem, limits
from hardreg.problems.exact import Number, excerpt
from hardreg.problems.options import keywords_checked, options_of, refuse
from hardreg.runtime.errors import located
from hardreg.runtime.garbage_collection import collector_paused

_MOST_JSON_VALUES = 50_000_000  # the largest matrix has an index and a value for each entry


class Format(NamedTuple):
    reader: str  # module:function, imported when it is needed
    extensions: tuple[str, ...]
    holds: str
    problem: str | None  # its kind, or None for any


FORMATS = {
    "dlx": Format(
        "dlx:read_dlx", (".dlx", ".txt"), "exact cover, as Knuth's DLX text", "exact-cover"
    ),
    "csv": Format(
        "incidence:read_incidence",
        (".csv", ".tsv", ".xlsx"),
        "exact cover, as a 0/1 matrix",
        "exact-cover",
    ),
    "json": Format("inputs:read_json", (".json",), "any problem, or a certificate's", None),
    "cnf": Format("dimacs:read_cnf", (".cnf",), "a DIMACS formula", "cnf"),
    "dimacs": Format("dimacs:read_graph", (".clq", ".col"), "a DIMACS graph", "clique"),
    "gml": Format("graphs:read_gml", (".gml",), "a GML graph", "clique"),
    "graphml": Format("graphs:read_graphml", (".graphml",), "a GraphML graph", "clique"),
    "mtx": Format("matrix_market:read_matrix_market", (".mtx",), "a Matrix Market graph", "clique"),
    "edgelist": Format(
        "edge_list:read_edge_list", (".edgelist", ".edges"), "a graph, an edge a line", "clique"
    ),
    "3lin": Format(
        "equations:read_equations", (".3lin", ".lin", ".eq"), "equations, one a line", "max3lin"
    ),
}


@keywords_checked
def read(
    path: PathLike,
    *,
    format: str | None = None,
    k: int | None = None,
    relaxed_k: int | None = None,
    max_weight: Number | None = None,
    weight: str | None = None,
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
    on_note: Callable[[str], None] | None = None,
) -> Problem[Any]:
    r"""Read an instance from a file.

    If a file can be read in two ways, the error names the keyword that settles it.

    Parameters
    ----------
    path : path
        The file to read. A certificate gives the instance that it is about.
    format : str, optional
        By default it follows the extension. An exact cover is "dlx" or a 0/1 matrix in "csv", which
        includes .tsv and .xlsx. A formula is "cnf", and equations are "3lin". A graph is "dimacs",
        "gml", "graphml", "mtx" or "edgelist". "json" holds any problem.
    k : int, optional
        The size of the clique, or the budget. Graphs and equations need it.
    relaxed_k : int, optional
        The larger budget at which a NO must hold.
    max_weight : number, optional
        The most that the clique's edges may weigh.
    weight : str, optional
        The edge attribute that holds the weights.
    header : bool, optional
        Whether the first row holds names.
    row_names : bool, optional
        Whether the first column holds names.
    comments : bool, optional
        Whether a row such as `#a,b` is a comment.
    decimal : {".", ","}, optional
        The decimal mark.
    sheet : str, optional
        The sheet of a workbook.
    exact_names : bool, optional
        Whether to keep names such as Ana and ANA apart.
    units : bool, optional
        Whether text such as "30 kg" is a number. Only the tables of `solve` and `bench` take it,
        and `read` refuses it.
    hidden : bool, optional
        Whether to read what a workbook hides.
    keep_totals : bool, optional
        Whether to take a row of totals as data.
    skip : int, str, range or list, optional
        Lines to leave out, counted from 1: 2, "1..60", a range, or a list of these.
    on_note : callable, optional
        Called with each note on how the file was read. `print` will do.

    Returns
    -------
    Problem
        The instance.

    Raises
    ------
    BadInput
        If the file is missing, malformed or ambiguous, or a keyword does not apply to it.

    Examples
    --------
    >>> import hardreg
    >>> from pathlib import Path
    >>> _ = Path("formula.cnf").write_text("p cnf 2 2\n1 2 0\n-1 0\n")
    >>> hardreg.read("formula.cnf").summary()
    'CNF, 2 variables, 2 clauses'
    """
    question = Question(k, relaxed_k, max_weight, weight)
    hints = Hints.among(locals())
    found, notes = open_input(path, format, question, hints)
    if on_note:
        for note in notes:
            on_note(note)
    with located(path):
        return question.asked_of(found.instance) if isinstance(found, Certificate) else found


def instance_of(given: Problem[Any] | PathLike) -> Problem[Any]:
    """An instance as it is, or the one in a file that needs none of the keywords of `read`."""
    if not isinstance(given, str | os.PathLike):
        return given
    try:
        return read(given)
    except BadInput as error:
        if options_of(read).keys().isdisjoint(re.findall(r"`(\w+)[`=]", str(error))):
            raise
        raise type(error)(f"{error}; open the file with `hardreg.read`, which takes that") from None


@collector_paused()
def open_input(
    path: PathLike, format: str | None, question: Question, hints: Hints
) -> tuple[Certificate | Problem[Any], list[str]]:
    """The instance in a file or, whatever the question, the certificate; and how it was read."""
    with located(path):
        source = open_source(path, hints)
        name = format_of(source, format)
        if name is None:
            unknown = f"{excerpt(source.extension)} is not a known format"
            raise _no_format(unknown if source.extension else "no extension tells its format")
        # Exact cover takes no k, and SNAP publishes its graphs as .txt.
        if source.extension == ".txt" and format is None and question.k is not None:
            name = "edgelist"
        if name in ("json", "gml", "graphml"):
            hints.refuse(f"the format {name}")
        elif name not in ("csv", "edgelist"):
            hints.refuse(f"the format {name}", "skip")
        refuse("anything but a table", {"units": hints.units is not None})
        found = resolve_name(f"{__package__}.{FORMATS[name].reader}")(source, question)
    what = "JSON" if name == "json" else FORMATS[name].holds
    return found, [f"the input was read as {what}", *source.notes]


def open_data(
    path: PathLike, format: str | None, hints: Hints, k: int | None, exclude: Collection[str]
) -> Table | Certificate | Problem[Any]:
    """What `solve` takes: JSON, or else a table, whatever its extension."""
    source = open_source(path, hints)
    name = format_of(source, format)
    if name == "json":
        hints.refuse("the format json")
        return read_json(source, Question(k))
    if name and name != "csv" and (format or source.extension != ".txt"):
        raise BadInput(
            f"this is {FORMATS[name].holds}, not a table; `hardreg reduce` turns it into "
            "regression, and `format='csv'` reads a table under any name"
        )
    return read_table(source, exclude)


def read_json(source: Source, question: Question) -> Certificate | Problem[Any]:
    count = source.content.count
    built = count(b"[") + count(b"{") + count(b'"') // 2
    limits.limit("lists, objects and strings", built, _MOST_JSON_VALUES // 2)
    limits.limit("values", count(b","), _MOST_JSON_VALUES)
    return parse(source.text, question)


def format_of(source: Source, given: str | None) -> str | None:
    """The name of the format that is given, or that the file's extension stands for."""
    wanted = source.extension if given is None else "." + given.lower().lstrip(".")
    for name, known in FORMATS.items():
        if wanted in (f".{name}", *known.extensions):
            return name
    refuse_foreign(wanted)
    if given is not None:
        raise _no_format(f"{excerpt(given)} is not a known format")
    source.refuse_other_formats()
    return "json" if not wanted and source.content.lstrip().startswith(b"{") else None


def _no_format(cause: str) -> BadInput:
    return BadInput(f"{cause}; `format` takes {', '.join(FORMATS)}")
