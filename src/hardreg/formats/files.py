"""Writing files whole or not at all, and finding the lines and files that hold input."""

import io
import os
import re
import secrets
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hardreg.checker.files import PathLike, read_bytes
from hardreg.runtime.errors import BadInput, located

_STREAMS = ("the file on standard input", "standard output", "standard error")
_ALREADY_EXISTS = "it already holds something else; use `overwrite=True` to replace it"


def content_lines(text: str, comments: tuple[str, ...] = ()) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, stripped, each with its number."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if (stripped := line.strip()) and not stripped.startswith(comments):
            if len(stripped.splitlines()) > 1:  # Python's idea of a line is wider than an editor's
                raise BadInput(
                    f"line {number}: a control character in it may or may not end a line"
                )
            yield number, stripped


class Outputs:
    """The files that one run will write. Each is claimed before the work that makes it.

    No output replaces an input or another output, even with `overwrite`. A file that a standard
    stream is redirected from, or to, is one of those.
    """

    def __init__(
        self,
        inputs: Iterable[PathLike | None] = (),
        *,
        overwrite: bool,
        makes_folders: bool = False,
    ) -> None:
        self._overwrite, self._makes_folders = overwrite, makes_folders
        self._claimed: dict[Path, PathLike] = {}
        self._writable_folders: set[Path] = set()
        self._in_use: dict[tuple[int, int], str] = {}
        files: dict[int | PathLike, str] = dict(enumerate(_STREAMS))
        files |= {path: f"the input {path}" for path in inputs if path}
        for file, role in files.items():
            with suppress(OSError):
                found = os.stat(file)  # noqa: PTH116 - it may be a descriptor
                self._in_use[found.st_dev, found.st_ino] = role

    def claim(self, path: PathLike, is_repeat: Callable[[], bool] = lambda: False) -> None:
        """Refuse an output that could not or must not be written.

        If it exists, `is_repeat` says whether the same request may have written it. Then the work
        goes ahead, and `write_whole` compares the content.
        """
        output, earlier = _destination(path)
        with located(path):
            if earlier and (role := self._in_use.get((earlier.st_dev, earlier.st_ino))):
                raise BadInput(f"the output would overwrite {role}")
            if output in self._claimed:
                raise BadInput(f"it and another output, {self._claimed[output]}, are the same file")
        self.require_folder(output.parent, path)
        with located(path):
            if earlier and not self._overwrite and not _holds(is_repeat):
                raise BadInput(_ALREADY_EXISTS)
        self._claimed[output] = path

    def require_folder(self, folder: Path, name: PathLike) -> None:
        """Try to make a file there: the permission bits are not all that may forbid it."""
        with writing(name):
            while not folder.exists():
                if not self._makes_folders:
                    raise BadInput(f"{name}: its folder does not exist")
                folder = folder.parent
            if folder not in self._writable_folders:
                with _draft_in(folder):
                    self._writable_folders.add(folder)


def require_replaceable(path: PathLike, content: bytes, overwrite: bool) -> None:
    """Only `overwrite` replaces a file that holds something else."""
    output, earlier = _destination(path)
    with located(path):
        if not earlier and not output.parent.is_dir():
            raise BadInput("its folder does not exist")
        if overwrite or not earlier:
            return
        if earlier.st_size != len(content) or read_bytes(output) != content:
            raise BadInput(_ALREADY_EXISTS)


def write_whole(path: PathLike, content: bytes, *, overwrite: bool = False) -> None:
    """Write the file whole or not at all. One that is rewritten keeps its mode and its owner."""
    require_replaceable(path, content, overwrite)
    output, earlier = _destination(path)
    with writing(path), _draft_in(output.parent, is_private=earlier is not None) as draft:
        draft.write_bytes(content)
        if earlier:
            _take_after(draft, earlier)
        draft.replace(output)


def is_draft(path: Path) -> bool:
    """Whether it is a file that is being written, or was when its writer was killed."""
    return re.fullmatch(r"\.[0-9a-f]{12}\.part", path.name) is not None


def make_folder(path: PathLike) -> Path:
    with writing(path):
        Path(path).mkdir(parents=True, exist_ok=True)
    return Path(path)


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot write it: {error.strerror}") from None


def _destination(path: PathLike) -> tuple[Path, os.stat_result | None]:
    """Where the path leads through any links, and the file that is there now."""
    with writing(path):
        try:
            earlier = Path(path).stat()
        except FileNotFoundError:
            earlier = None
        if earlier and not stat.S_ISREG(earlier.st_mode):
            raise BadInput(f"{path}: it is not a regular file")
        return Path(path).resolve(), earlier


@contextmanager
def _draft_in(folder: Path, is_private: bool = False) -> Iterator[Path]:
    draft = folder / f".{secrets.token_hex(6)}.part"
    try:
        draft.touch(0o600 if is_private else 0o666)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _take_after(draft: Path, earlier: os.stat_result) -> None:
    """As far as we may: only root gives a file away, and some file systems have no modes."""
    if hasattr(os, "chown"):
        for owner, group in (-1, earlier.st_gid), (earlier.st_uid, -1):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(earlier.st_mode))


def _holds(is_repeat: Callable[[], bool]) -> bool:
    try:
        return is_repeat()
    except BadInput:  # the file is not even of the kind
        return False
