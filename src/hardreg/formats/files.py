"""Getting text out of a file and bytes into one, with errors that name the file and the place."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hardreg.problems import BadInput, limits

PathLike = str | os.PathLike[str]


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file's name, a line or a key in front of any complaint about the input."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None


def read_bytes(path: PathLike) -> bytes:
    try:
        with Path(path).open("rb") as file:
            limits.limit("bytes in the file", os.fstat(file.fileno()).st_size, limits.FILE_BYTES)
            content = file.read(limits.FILE_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}") from None
    limits.limit("bytes in the file", len(content), limits.FILE_BYTES)
    return content


def read_text(path: PathLike) -> str:
    content = read_bytes(path)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def content_lines(text: str, comments: tuple[str, ...] = ()) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, stripped, each with its number."""
    for number, line in enumerate(text.splitlines(), 1):
        if (stripped := line.strip()) and not stripped.startswith(comments):
            yield number, stripped


def require_writable(path: PathLike, *inputs: PathLike) -> None:
    """Refuse, before the work is done, an output that could not or must not be written."""
    output = Path(path)
    with located(path):
        if output.exists() and not output.is_file():
            raise BadInput("it is not a regular file")
        if not output.parent.is_dir():
            raise BadInput("its folder does not exist")
        if output.exists() and any(Path(i).exists() and output.samefile(i) for i in inputs):
            raise BadInput("the output would overwrite the input")


def require_replaceable(path: PathLike, content: bytes, overwrite: bool) -> None:
    """Only `overwrite` replaces a file that holds something else."""
    require_writable(path)
    output = Path(path)
    with located(path):
        if overwrite or not output.exists():
            return
        if output.stat().st_size != len(content) or read_bytes(output) != content:
            raise already_exists()


def write_whole(path: PathLike, content: bytes, *, overwrite: bool = False) -> None:
    """Write the file whole or not at all."""
    require_replaceable(path, content, overwrite)
    output = Path(path).resolve()
    draft = output.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with writing(path):
            draft.write_bytes(content)
            draft.replace(output)
    finally:
        with suppress(OSError):
            draft.unlink()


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


def json_files(paths: Iterable[PathLike]) -> list[Path]:
    """The given files, and the JSON files in the given folders but those beside CSV exports."""
    found = []
    for path in map(Path, paths):
        inside = (
            sorted({*path.glob("*.json")} - {*path.glob("*.csv.json")}) if path.is_dir() else [path]
        )
        if not inside:
            raise BadInput(f"{path}: the folder holds no .json file")
        found += inside
    return found


def already_exists() -> BadInput:
    return BadInput("it already holds something else; use --force (overwrite=True) to replace it")
