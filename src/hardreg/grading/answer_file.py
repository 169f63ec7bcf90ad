"""A solver's answer as a file: a NumPy vector, numbers as text, or JSON with claims."""

import io
import re
from pathlib import Path

from hardreg.checker import json_text
from hardreg.checker.files import PathLike, read_bytes, read_text
from hardreg.formats.files import content_lines
from hardreg.grading.answer import Answer
from hardreg.grading.statuses import claim_of
from hardreg.problems import BadInput, Exact
from hardreg.problems.exact import parse
from hardreg.runtime.errors import located


def read_answer(path: PathLike) -> Answer:
    with located(path):
        if Path(path).suffix.lower() != ".npy":
            return parse_answer(read_text(path))
        import numpy as np

        try:
            return Answer.of(np.load(io.BytesIO(read_bytes(path)), allow_pickle=False))
        except BadInput:
            raise
        except (EOFError, MemoryError, ValueError) as error:
            raise BadInput(f"it is not a NumPy array of numbers: {error}") from None


def parse_answer(text: str) -> Answer:
    """JSON; or a status word such as `unsat`, or numbers, or the word and then the numbers."""
    if text.lstrip().startswith("{"):
        return Answer.of(json_text.loads(text))
    status, x = None, list[Exact]()
    for number, line in content_lines(text, ("#",)):
        with located(f"line {number}"):
            if not re.search(r"\d", line) and line[0].isalpha() and status is None and not x:
                status = claim_of(line, gap=0)
            else:
                x += map(parse, _words(line.strip("[]()")))
    if status is None and not x:
        raise BadInput("it holds neither numbers nor a status")
    return Answer(tuple(x) or None, status or "unknown")


def _words(line: str) -> list[str]:
    if re.search(r"\d,\d", line) and re.search(r"[\d,][;\s]+[-+\d]", line.replace(", ", ",")):
        raise BadInput("its commas could be decimal marks or separators; write decimal points")
    return line.replace(",", " ").replace(";", " ").split()
