"""An input once it is opened: its bytes, what the user said about it, and notes on its reading."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from hardreg.checker.files import PathLike, as_text, read_bytes
from hardreg.formats.files import content_lines
from hardreg.formats.readers.cells import Mark
from hardreg.formats.readers.compression import DECOMPRESSORS, decompressed, require_within_limit
from hardreg.formats.readers.lines import Lines, count_lines
from hardreg.formats.readers.sizes import MOST_LINES, limit_words
from hardreg.problems import BadInput, limits
from hardreg.problems.options import refuse, require_among
from hardreg.runtime.deadline import paced

STANDARD_INPUT = "-"

_FOREIGN_EXTENSIONS = {
    "an Excel 97 or binary workbook": ".xls .xlsb",
    "an OpenDocument spreadsheet": ".ods",
    "a Parquet or Arrow table": ".parquet .feather .arrow",
    "R data": ".rds .rda .rdata",
    "MATLAB or HDF5 data": ".mat .h5 .hdf5",
    "NumPy or pickled data": ".npy .npz .pkl .pickle",
    "SPSS, Stata or SAS data": ".sav .dta .sas7bdat",
    "an archive": ".zip .tar .tgz .7z .rar",
    "Zstandard data": ".zst",
    "a Pajek network": ".net .paj",
    "a GEXF graph": ".gexf",
    "a Graphviz graph": ".dot .gv",
    "a graph6 or sparse6 graph": ".g6 .s6",
    "an adjacency list": ".adjlist",
    "a Weka ARFF table": ".arff",
    "LIBSVM data": ".libsvm .svm .svmlight",
    "a weighted formula": ".wcnf",
}
_NOT_READ = "which hardreg does not read"
# A line near the top of a file that is not the rows of cells that it was taken for.
_OPENINGS = {
    rb"\*(?i:vertices|network)\b": f"a Pajek network, {_NOT_READ}",
    rb"@(?i:relation)\b": f"a Weka ARFF table, {_NOT_READ}",
    rb"[-+\d.]+ (qid:\d+ )?\d+:([-+\d.eE]+ \d+:|-?\d+\.\d|\d\s)": f"LIBSVM data, {_NOT_READ}",
    rb"\APAR1\x15": f"a Parquet table, {_NOT_READ}",
    rb"\APK\x03\x04": "a zip archive or a workbook; a workbook's name must end in .xlsx",
    rb"\A(\x1f\x8b|\xfd7zXZ|BZh\d1AY)": "compressed; its name must end in .gz, .xz or .bz2",
    rb"%%?MatrixMarket": "Matrix Market; as a graph, it needs `format='mtx'`",
    rb"p\s+(edges?|col|clq)\s+\d+\s+\d": "a DIMACS graph, which needs `format='dimacs'`",
    rb"p\s+cnf\s+\d+\s+\d": "a DIMACS formula, which needs `format='cnf'`",
}


@dataclass(frozen=True)
class Hints:
    """The user's answers to the doubts that rows of cells can raise. None leaves one open."""

    header: bool | None = None
    row_names: bool | None = None
    comments: bool | None = None
    decimal: Mark | None = None
    sheet: str | None = None
    exact_names: bool | None = None
    units: bool | None = None
    hidden: bool | None = None
    keep_totals: bool | None = None
    skip: Lines = field(default_factory=Lines)

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> "Hints":
        """From the arguments of a function that has a keyword for each."""
        given = {hint.name: arguments[hint.name] for hint in fields(cls)}
        return cls(skip=Lines.of(given.pop("skip")), **given)

    def __post_init__(self) -> None:
        require_among("decimal", self.decimal, ".", ",")
        for hint in fields(self):
            if hint.type == bool | None and not isinstance(getattr(self, hint.name), bool | None):
                raise BadInput(f"`{hint.name}` must be True or False")

    @property
    def given(self) -> dict[str, bool]:
        return {name: value not in (None, Lines()) for name, value in vars(self).items()}

    def refuse(self, what: str, *allowed: str) -> None:
        refuse(what, {name: self.given[name] for name in self.given if name not in allowed})


@dataclass(frozen=True)
class Source:
    """`extension` is the one before any of compression. Readers add to `notes`.

    In the `content` of a text file, the lines to skip are already blank.
    """

    content: bytes
    extension: str = ""
    hints: Hints = Hints()
    notes: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return as_text(self.content)

    def lines(self, comments: tuple[str, ...] = ()) -> Iterator[tuple[int, str]]:
        """Those that are neither blank nor comments, for a reader that splits them into words."""
        limits.limit("lines", count_lines(self.content), MOST_LINES)
        limit_words(self.text)
        return paced(content_lines(self.text, comments))

    def note_lines(self, lines: Sequence[int], one: str, several: str) -> None:
        """Note, if there are any, that "line 1 is `one`" or "lines 1-3, 7 are `several`"."""
        if lines:
            what = f"is {one}" if len(lines) == 1 else f"are {several}"
            self.notes.append(f"{spans('line', lines)} {what}")

    def refuse_other_formats(self) -> None:
        """For a reader of cells, which could make something of nearly any text."""
        for opening, what in _OPENINGS.items():
            if re.search(rb"(?m)^(?:\xef\xbb\xbf)?(?:%b)" % opening, self.content[:4096]):
                raise BadInput(f"this is {what}")


def open_source(path: PathLike, hints: Hints) -> Source:
    name = Path(Path(path).name.lower())
    if os.fspath(path) == STANDARD_INPUT:
        content = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        require_within_limit(len(content))
    else:
        content = read_bytes(path)
    if name.suffix in DECOMPRESSORS:
        name, content = Path(name.stem), decompressed(content, name.suffix)
    if not hints.skip or name.suffix == ".xlsx":
        return Source(content, name.suffix, hints)
    limits.limit("lines", last := count_lines(content), MOST_LINES)
    return Source(hints.skip.emptied_in(content), name.suffix, hints, [hints.skip.note(last)])


def refuse_foreign(extension: str) -> None:
    for what, extensions in _FOREIGN_EXTENSIONS.items():
        if extension in extensions.split():
            raise BadInput(f"{extension} is {what}, {_NOT_READ}; `hardreg list` has the formats")


def spans(unit: str, numbers: Sequence[int], most: int = 8) -> str:
    """Rising numbers in short, as in "lines 1-3, 7"."""
    in_step = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in in_step]
    shown = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:most])
    rest = sum(map(len, runs[most:]))
    return f"{unit}{'s' * (len(numbers) > 1)} {shown}{f' and {rest:,} more' if rest else ''}"
