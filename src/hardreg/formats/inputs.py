"""Reading an instance from any of the input formats, and loading and saving our own files."""

from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from hardreg.formats import json_text
from hardreg.formats.certificate_json import is_certificate, read_certificate, write_certificate
from hardreg.formats.files import PathLike, located, read_text, write_whole
from hardreg.formats.instance_json import read_instance, write_instance
from hardreg.formats.question import Question
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Problem
from hardreg.problems.collector import collector_paused
from hardreg.problems.exact import Number, excerpt


class Format(NamedTuple):
    reader: str  # module:function, imported when it is needed
    extensions: tuple[str, ...]
    holds: str


FORMATS = {
    "dlx": Format("dlx:read_dlx", (".dlx", ".txt"), "exact cover, as Knuth's DLX text"),
    "csv": Format("incidence:read_incidence", (".csv", ".tsv"), "exact cover, as a 0/1 matrix"),
    "json": Format("inputs:read_json", (".json",), "any problem, or a certificate's"),
    "cnf": Format("dimacs:read_cnf", (".cnf",), "a DIMACS formula"),
    "dimacs": Format("dimacs:read_graph", (".clq", ".col"), "a DIMACS graph"),
    "gml": Format("graphs:read_gml", (".gml",), "a graph"),
    "graphml": Format("graphs:read_graphml", (".graphml",), "a graph"),
    "edgelist": Format("graphs:read_edge_list", (".edgelist", ".edges"), "a graph, an edge a line"),
    "3lin": Format("equations:read_equations", (".3lin", ".lin", ".eq"), "equations, one a line"),
}


@collector_paused()
def read(
    path: PathLike,
    *,
    format: str | None = None,
    k: int | None = None,
    relaxed_k: int | None = None,
    max_weight: Number | None = None,
    weight: str | None = None,
) -> Problem[Any]:
    """Read an instance. The format follows the file's extension unless it is given.

    Graphs and equations need `k`. `weight` names the edge attribute that `max_weight` limits.
    """
    with located(path):
        module, function = _format_of(Path(path), format).reader.split(":")
        reader = getattr(import_module(f"hardreg.formats.{module}"), function)
        problem: Problem[Any] = reader(read_text(path), Question(k, relaxed_k, max_weight, weight))
        return problem


def read_json(text: str, question: Question) -> Problem[Any]:
    document = json_text.loads(text)
    if is_certificate(document):
        document = document.get("source") or document.get("target")
    return read_instance(document, question)


@collector_paused()
def load(path: PathLike) -> Certificate:
    """Read a certificate, without checking it."""
    with located(path):
        return read_certificate(json_text.loads(read_text(path)))


def stored_certificate(path: PathLike, format: str | None = None) -> Certificate | None:
    """The certificate in an input file, if it holds one."""
    with located(path):
        if _format_of(Path(path), format) is not FORMATS["json"]:
            return None
        document = json_text.loads(read_text(path))
        return read_certificate(document) if is_certificate(document) else None


def load_either(path: PathLike) -> Certificate | Problem[Any]:
    """Read a JSON file that holds a certificate or an instance."""
    with located(path):
        document = json_text.loads(read_text(path))
        if is_certificate(document):
            return read_certificate(document)
        return read_instance(document, Question())


@collector_paused()
def save(item: Certificate | Problem[Any], path: PathLike, *, overwrite: bool = False) -> None:
    """Write a certificate or an instance as JSON, whole or not at all."""
    with located(path):
        if Path(path).suffix.lower() in (".npz", ".csv", ".mtx", ".lp", ".smt2"):
            raise BadInput("this would be JSON; write a .json file, and `hardreg export` that")
        content = write_certificate(item) if isinstance(item, Certificate) else write_instance(item)
    write_whole(path, content, overwrite=overwrite)


def _format_of(path: Path, name: str | None) -> Format:
    wanted = path.suffix.lower() if name is None else "." + name.lower().lstrip(".")
    for key, known in FORMATS.items():
        if wanted in (f".{key}", *known.extensions):
            return known
    raise BadInput(f"{excerpt(wanted)} is not a known format; --format takes {', '.join(FORMATS)}")
