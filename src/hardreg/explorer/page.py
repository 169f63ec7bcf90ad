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
    """A page that `explore` has made. It needs no server or network.

    Attributes
    ----------
    title : str
        The page's title.
    html : str
        The whole document.
    answer : str or None
        The instance's answer, or None for a tour.
    faults : tuple of str
        Where a rule was seen to fail.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> page = hardreg.explore(cover, title="Three sets")
    >>> page.save("cover.html")
    >>> page.faults
    ()
    """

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
        """Write the page to `path`, whole or not at all.

        A file that holds something else is replaced only with `overwrite`, which is the command's
        `--force`. If `made_from` lists the input files, an unedited page that was made from the
        same files is replaced too.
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
    """Make a self-contained web page that shows a reduction and explains its answer.

    Parameters
    ----------
    subject : Problem or Certificate, optional
        The instance to show, or a certificate, which is checked first. Without one, the page is a
        tour, with a YES and a NO example of every rule, or of `via`. The tour of a rule of your own
        runs `verify`, and opens on a counterexample if there is one.
    to : {"robust", "sparse"}, optional
        The kind of regression to reduce to. By default it is robust, and a regression instance
        stays as it is.
    via : Rule or str, optional
        The rules to apply, in place of `to`: a rule, a chain, or names separated by commas. A name
        is a key of `hardreg.reductions.RULES`, or "FILE.py:CLASS".
    source, target : type or str, optional
        The two problems of `via`, in place of those that it declares, as for `verify`.
    title : str, optional
        The page's title. The command has no such option.
    timeout : float or None
        An instance that is not decided within this many seconds gets a page with the answer
        "unknown".
    progress : callable, optional
        Called with a line of text as the work advances.

    Returns
    -------
    Page
        The page. Jupyter shows it in place, and its `save` method writes it to a file.

    Raises
    ------
    BadInput
        If the rules do not accept the instance.
    Rejected
        If the certificate fails `check`.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> hardreg.explore(cover).answer
    'yes'
    """
    gallery = Request(to, via, source, target, title, timeout, progress).gallery(subject)
    answer = None if gallery.is_tour else gallery.exhibits[0].answer
    return Page(gallery.title, render(gallery.title, gallery.data), answer, gallery.faults)
