"""Writing instances and proofs for other tools. Each module here renders one format."""

from importlib import import_module
from pathlib import Path
from typing import Any

from hardreg.checker.files import PathLike
from hardreg.exporters.contents import Contents
from hardreg.formats.files import Outputs, require_replaceable, write_whole
from hardreg.grading.reference import minimises
from hardreg.kernel import Certificate
from hardreg.problems import Problem
from hardreg.problems.options import keywords_checked, require_known
from hardreg.runtime.errors import located

# Each format, and what it appends to the output's name for a second file.
FORMATS = {"npz": "", "csv": ".json", "mtx": "", "lp": "", "smt2": "", "lrat": ".cnf"}


@keywords_checked
def export(
    item: Certificate | Problem[Any],
    path: PathLike,
    *,
    format: str | None = None,
    with_answer: bool = False,
    rounding: bool = False,
    overwrite: bool = False,
) -> list[Path]:
    """Write a regression instance, or a certificate's target or proof, for other tools.

    Parameters
    ----------
    item : Regression or Certificate
        What to write.
    path : path
        The file to write.
    format : {"npz", "csv", "mtx", "lp", "smt2", "lrat"}, optional
        By default it follows the extension. The first three hold A and b, "lp" is a model for MIP
        solvers, "smt2" is a formula for SMT solvers, and "lrat" is a certificate's clausal proof.
    with_answer : bool
        Whether to check the certificate, and add the answer, a solution and what is proved of the
        loss.
    rounding : bool
        Whether to round a number that the format cannot hold, which can change the answer. The
        export then says that it is rounded. The command calls this `--round`.
    overwrite : bool
        Whether to replace a file that holds something else. The commands call this `--force`.

    Returns
    -------
    list of Path
        The files written. "csv" and "lrat" each write a second file beside the first.

    Raises
    ------
    BadInput
        If the format cannot hold the item, or the file cannot be written.

    Examples
    --------
    >>> import hardreg
    >>> import numpy as np
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> files = hardreg.export(instance, "instance.npz")
    >>> with np.load(files[0]) as arrays:
    ...     arrays["b"].tolist()
    [3.0, 0.0]
    """
    minimise = isinstance(item, Certificate) and minimises(item)
    contents = Contents(item, minimise=minimise, with_answer=with_answer, rounding=rounding)
    return write_export(contents, path, format, overwrite)


def claim_export(outputs: Outputs, path: PathLike, format: str | None) -> list[Path]:
    """The files of an export. Only their content can tell whether they are a repeat."""
    second = FORMATS[_format_of(path, format)]
    files = [Path(f"{path}{suffix}") for suffix in dict.fromkeys(["", second])]
    for file in files:
        outputs.claim(file, is_repeat=lambda: True)
    return files


def write_export(
    contents: Contents, path: PathLike, format: str | None, overwrite: bool = False
) -> list[Path]:
    """A format's `render` gives each file's content, by what is appended to the output's name."""
    claim_export(Outputs(overwrite=overwrite), path, format)
    module = import_module(f"{__name__}.{_format_of(path, format)}")
    with located(path):
        rendered = module.render(contents)
    files = {Path(f"{path}{suffix}"): content for suffix, content in rendered.items()}
    for output, content in files.items():
        require_replaceable(output, content, overwrite)
    for output, content in files.items():
        write_whole(output, content, overwrite=overwrite)
    return list(files)


def _format_of(path: PathLike, format: str | None) -> str:
    format = (format or Path(path).suffix).lower().lstrip(".")
    with located(path):
        require_known("export format", format, FORMATS)
    return format
