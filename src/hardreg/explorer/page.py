"""From a question to a page."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from hardreg.checker.files import PathLike, read_bytes
from hardreg.explorer.document import render
from hardreg.explorer.gallery import Request
from hardreg.formats.files import write_whole
from hardreg.kernel import Certificate
from hardreg.kernel.evidence import Decision
from hardreg.problems import BadInput, Problem
from hardreg.problems.options import keywords_checked
from hardreg.reductions.registry import TargetKind
from hardreg.reductions.rule import AnyRule
from hardreg.verifiers.subject import ProblemName

_SEAL = b"\n<!-- hardreg explore "
_GENERATOR = b'<meta name="generator" content="hardreg explore">'


@dataclass(frozen=True, repr=False)
class Page:
    """A finished page. A tour has no `answer`. `faults` says where a rule was seen to fail."""

    title: str
    html: str
    answer: Decision | None
    faults: tuple[str, ...]

    def save(
        self,
        path: PathLike,
        *,
        overwrite: bool = False,
        made_from: Sequence[PathLike] | None = None,
    ) -> None:
        """Write the page whole. Only `overwrite` replaces a file that holds something else.

        An untouched page that was `made_from` the same files is not something else.
        """
        require_page_name(path)
        content = self.html.encode(errors="xmlcharrefreplace")
        if made_from is not None:
            content = _sealed(content, path, made_from)
            with suppress(BadInput):
                overwrite |= Path(path).is_file() and is_page_of(path, made_from)
        write_whole(path, content, overwrite=overwrite)

    def __repr__(self) -> str:
        return f"<Page: {self.title}>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(self.title)}" srcdoc="{escape(self.html)}" '
            'style="width: 100%; height: 46rem; border: 0"></iframe>'
        )


def require_page_name(path: PathLike) -> None:
    if (suffix := Path(path).suffix).lower() not in ("", ".html", ".htm"):
        raise BadInput(
            f"{path}: a page is HTML, not {suffix}; write a .html file, and on the page use SVG to "
            "save a drawing, LaTeX to copy an instance, or Print for a handout"
        )


def is_page_of(path: PathLike, made_from: Sequence[PathLike] | None) -> bool:
    """Whether the file is an untouched page made from these files; or, for None, any page."""
    earlier = read_bytes(path)
    if made_from is None:
        return _GENERATOR in earlier
    return earlier == _sealed(earlier.rpartition(_SEAL)[0], path, made_from)


def _seen_from(folder: Path, file: Path) -> str:
    return os.path.relpath(file, folder) if file.drive == folder.drive else str(file)


def _sealed(content: bytes, path: PathLike, made_from: Sequence[PathLike]) -> bytes:
    """One digest tells both that a page is untouched, and what it was made from."""
    folder = Path(os.path.realpath(path)).parent
    origin = [_seen_from(folder, Path(file).resolve()) for file in made_from]
    digest = sha256(ascii(origin).encode() + content).hexdigest()
    return b"%b%b%b -->\n" % (content, _SEAL, digest.encode())


@keywords_checked
def explore(
    subject: Problem[Any] | Certificate | None = None,
    *,
    to: TargetKind | None = None,
    via: AnyRule | str | None = None,
    source: ProblemName | None = None,
    target: ProblemName | None = None,
    title: str | None = None,
    timeout: float | None = 30,
    progress: Callable[[str], None] | None = None,
) -> Page:
    """The page for an instance, or for a certificate, which is checked first.

    `to` and `via` choose the rules, as in `hardreg.certify`. With no subject the page is a tour:
    a YES and a NO example of every rule, or of `via`. The tour of a rule that is not ours runs
    `verify`, which takes `source` and `target`, and opens on its counterexample. An instance that
    is not decided within `timeout` seconds still gets its page, with the answer `unknown`.
    """
    gallery = Request(to, via, source, target, title, timeout, progress).gallery(subject)
    answer = None if gallery.is_tour else gallery.exhibits[0].answer
    return Page(gallery.title, render(gallery.title, gallery.data), answer, gallery.faults)
