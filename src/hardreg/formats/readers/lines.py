"""Sets of line numbers, counted from 1 as an editor or a spreadsheet shows them."""

import io
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Self

from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt, whole_number
from hardreg.runtime.deadline import paced

Skip = int | range | str | Iterable[int | range | str]

_RUN = re.compile(r"\s*(\d{1,18})(?:\.\.(\d{1,18}))?\s*", re.ASCII)


@dataclass(frozen=True)
class Lines:
    """`runs` rise, and do not touch."""

    runs: tuple[range, ...] = ()

    @classmethod
    def of(cls, given: Skip | None) -> Self:
        """From a number, a range, text such as "2,30..33", or several of these."""
        if given is None:
            return cls()
        is_one = isinstance(given, str | range) or not isinstance(given, Iterable)
        parts: Iterable[object] = [given] if is_one else given  # type: ignore[assignment]
        runs: list[range] = []
        for run in sorted((run for part in parts for run in _runs(part)), key=lambda r: r.start):
            if runs and run.start <= runs[-1].stop:
                runs[-1] = range(runs[-1].start, max(runs[-1].stop, run.stop))
            else:
                runs.append(run)
        return cls(tuple(runs))

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __contains__(self, line: int) -> bool:
        at = bisect_right(self.runs, line, key=lambda run: run.start)
        return at > 0 and line in self.runs[at - 1]

    def __str__(self) -> str:
        return ",".join(f"{r[0]}..{r[-1]}" if r[1:] else str(r[0]) for r in self.runs)

    def others(self, lines: range) -> list[int]:
        """Those of the lines that are not among these."""
        starts = [lines.start, *(max(run.stop, lines.start) for run in self.runs)]
        stops = [*(min(run.start, lines.stop) for run in self.runs), lines.stop]
        return [line for gap in map(range, starts, stops) for line in gap]

    def offer(self, *more: int | range) -> str:
        """The option that skips these lines and more, for a message."""
        text = str(self.of([*self.runs, *more]))
        return f"`skip={text}`" if text.isdecimal() else f"`skip='{text}'`"

    def advice(self, *more: int | range) -> str:
        """The end of a message that blames lines which may be no part of the data."""
        return f"; to leave out what is not data, give {self.offer(*more)}" if more else ""

    def note(self, last: int) -> str:
        """That these lines of a file were skipped. A run may pass its end, but not start there."""
        if (beyond := self.runs[-1].start) > last:
            raise BadInput(f"`skip` names line {beyond}, but the last line is {last}")
        return f"skipped as asked: line{'s' * (not str(self).isdecimal())} {self}"

    def emptied_in(self, content: bytes) -> bytes:
        """The text with these lines left blank, so that the others keep their numbers."""
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        file, pieces, line = io.BytesIO(content), [], 1
        for run in self.runs:
            start = file.tell()
            deque(paced(islice(file, run.start - line), 4096), 0)
            pieces.append(content[start : file.tell()])
            pieces += (b"\n" for _ in paced(islice(file, len(run)), 4096))
            line = run.stop
        return b"".join([*pieces, file.read()])


def count_lines(content: bytes) -> int:
    ends = content.count(b"\n")
    if b"\r" in content:
        ends += content.count(b"\r") - content.count(b"\r\n")
    return ends + (content[-1:] not in b"\r\n")


def _runs(part: object) -> list[range]:
    if isinstance(part, str):
        typed = list(map(_RUN.fullmatch, part.split(",")))
        runs = [range(int(m[1]), int(m[2] or m[1]) + 1) if m else range(0) for m in typed]
    elif isinstance(part, range):
        runs = [part]
    else:
        runs = [range(line := whole_number("`skip`", part), line + 1)]
    if not all(run and run.start > 0 and run.step == 1 and run.stop <= 10**18 for run in runs):
        raise BadInput(
            f"`skip` takes lines counted from 1, such as 2 or 1..60, not {excerpt(part)}"
        )
    return runs
