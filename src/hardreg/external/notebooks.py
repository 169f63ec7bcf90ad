"""Running the code cells of a Jupyter notebook, without Jupyter."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hardreg.problems import BadInput

_MAGICS_OVER_PYTHON = ("time", "capture", "writefile", "file", "prun")
_FOR_IPYTHON = re.compile(r"^([ \t]*)(?:(?:\w+ *= *)?[%!?].*|[\w.]+\?+[ \t]*)$", re.MULTILINE)
_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def run_notebook(path: Path, names: dict[str, Any]) -> None:
    """Run it from top to bottom. An error ends it only in a cell that defines or imports something.

    Other cells try things out, and Jupyter too goes on after those fail.
    """
    for number, code in enumerate(code_cells(path), 1):
        place = f"{path}, code cell {number}"
        try:
            tree = ast.parse(code, place)
        except SyntaxError:
            tree = ast.parse(_FOR_IPYTHON.sub(r"\1pass", code), place)
        try:
            exec(compile(tree, place, "exec"), names)
        except (Exception, SystemExit):
            if any(isinstance(node, _DEFINITIONS) for node in ast.walk(tree)):
                raise


def code_cells(path: Path) -> Iterator[str]:
    """A cell in another language, such as `%%bash`, is given as empty."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        codes = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadInput("it is not a notebook of format 4") from None
    for code in codes:
        magic = re.match(r"\s*%%(\w+)", code)
        yield "" if magic and magic[1] not in _MAGICS_OVER_PYTHON else code
