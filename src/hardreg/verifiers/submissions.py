"""Finding each student's rule in a folder or a zip, as a course platform hands it over."""

import ast
import os
import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from hardreg.external.loading import is_code
from hardreg.external.notebooks import code_cells, is_notebook
from hardreg.problems import BadInput, limits
from hardreg.problems.base import counted
from hardreg.reductions.loading import file_of, require_rules

_DEEPEST_ZIP = 3
_FILES_NAMED = 5


@dataclass(frozen=True)
class Submission:
    """`rule` is what `verify` takes. If there is none, `reason` says why."""

    name: str
    rule: str | None = None
    reason: str = ""


class Finder:
    """Zips are unpacked in `scratch`. The lecturer's `own` files are no one's submission."""

    def __init__(self, scratch: Path, own: Collection[Path] = ()) -> None:
        self._scratch, self._own = scratch, {path.resolve() for path in own}
        self._unpacked: dict[Path, Path] = {}
        self._damaged: dict[Path, str] = {}

    def all_in(self, name: str, students: Collection[str] = ()) -> list[Submission]:
        """One for each entry of a folder or a zip. Any other name is one submission.

        So is a folder or a zip that is known to be one of the `students`.
        """
        path = self._located(Path(name))
        if path is None:
            require_rules(name)
            return [Submission(name, name)]
        if not _holds_files(path) or os.path.normpath(name) in students:
            return [self.one_in(name)]
        shown, entries = Path(name), self._entries(self._opened(path))
        while len(entries) == 1 and entries[0].is_dir():  # a platform may wrap them in a folder
            inner = self._entries(entries[0])
            if not any(map(_holds_files, inner)) and len(self._rules(inner)) < 2:
                break  # it is the only student's
            shown, entries = shown / entries[0].name, inner
        if not entries:
            raise BadInput(f"{name}: it holds no submission")
        return [self._submission(str(shown / entry.name), entry) for entry in entries]

    def one_in(self, name: str) -> Submission:
        """All that is there is one student's, even if that is nothing."""
        if path := self._located(Path(name)):
            return self._submission(name, path)
        try:
            require_rules(name)
        except BadInput as error:
            return Submission(name, reason=str(error) if file_of(name) else "nothing is there")
        return Submission(name, name)

    def _submission(self, name: str, path: Path) -> Submission:
        try:
            return Submission(name, str(self._rule_file(path)))
        except (BadInput, OSError) as error:
            return Submission(name, reason=getattr(error, "strerror", None) or str(error))

    def _rule_file(self, path: Path) -> Path:
        files = list(self._files(path, _DEEPEST_ZIP))
        code = [file for file in files if is_code(file)]
        if damage := next((self._damaged[file] for file in code if file in self._damaged), None):
            raise BadInput(damage)
        if len(rules := code if len(code) < 2 else self._rules(code)) == 1:
            return rules[0]
        if rules:
            raise BadInput(f"it must be one rule, but there is one in each of {_listed(rules)}")
        if code:
            raise BadInput(f"there is no rule in any of {_listed(code)}")
        found = f", only {_listed(files)}" if files else ""
        raise BadInput(f"there is no .py file or notebook{found}")

    def _files(self, path: Path, depth: int) -> Iterator[Path]:
        if _is_zip(path) and depth:
            path, depth = self._opened(path), depth - 1
        if not path.is_dir():
            yield path
            return
        for entry in self._entries(path):
            if not (entry.is_symlink() and entry.is_dir()):  # it could lead in a circle
                yield from self._files(entry, depth)

    def _entries(self, folder: Path) -> list[Path]:
        """Without what systems and editors leave behind."""
        return [
            entry
            for entry in sorted(folder.iterdir())
            if not entry.name.startswith(".")
            and entry.name not in ("__MACOSX", "__pycache__")
            and not (entry / "pyvenv.cfg").exists()
            and entry.resolve() not in self._own
        ]

    def _rules(self, files: list[Path]) -> list[Path]:
        return [file for file in files if is_code(file) and _defines_a_rule(file)]

    def _located(self, path: Path) -> Path | None:
        """Where it is on the disk. A path may lead into a zip, as the names of its entries do."""
        if os.path.exists(path):  # noqa: PTH110 - it takes names that are too long to be paths
            return path
        if path.parent == path or not (parent := self._located(path.parent)):
            return None
        inside = (self._opened(parent) if _is_zip(parent) else parent) / path.name
        return inside if os.path.exists(inside) else None  # noqa: PTH110

    def _opened(self, path: Path) -> Path:
        """The folder itself, or one with the zip's files. A damaged file spoils no other."""
        if path.is_dir():
            return path
        if path not in self._unpacked:
            folder = Path(mkdtemp(dir=self._scratch))
            try:
                with zipfile.ZipFile(path) as archive:
                    self._unpack(archive, folder)
            except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
                raise BadInput(f"{path.name} cannot be read as a zip: {error}") from None
            self._unpacked[path] = folder
        return self._unpacked[path]

    def _unpack(self, archive: zipfile.ZipFile, folder: Path) -> None:
        """Only code and zips are read. The other files are left empty, for their names."""
        room = limits.FILE_BYTES
        for member in archive.infolist():
            parts = [p for p in re.split(r"[/\\]", member.filename) if p not in ("", ".", "..")]
            file = folder.joinpath(*(part.replace(":", "_") for part in parts))
            is_folder = member.filename.endswith(("/", "\\"))
            try:
                (file if is_folder else file.parent).mkdir(parents=True, exist_ok=True)
                if not is_folder:
                    file.touch()
            except OSError as error:
                raise zipfile.BadZipFile(f"{member.filename}: {error.strerror}") from None
            if is_code(file) or _is_zip(file):
                try:
                    limits.limit("bytes in the zip", member.file_size, room)
                    file.write_bytes(archive.read(member))
                    room -= member.file_size
                except Exception as error:  # each compression has errors of its own
                    self._damaged[file] = f"{file.name} cannot be unpacked: {error}"


def _holds_files(path: Path) -> bool:
    return path.is_dir() or _is_zip(path)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _defines_a_rule(file: Path) -> bool:
    """Read, and not run. A file that cannot be parsed is judged by its words."""
    try:
        codes = code_cells(file) if is_notebook(file) else [file.read_text("utf-8", "replace")]
        text = "\n".join(codes)
    except (BadInput, OSError):
        return False
    try:
        classes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ClassDef)]
    except (SyntaxError, ValueError, RecursionError):
        return re.search(r"\bdef +forward\b", text) is not None
    return any(
        any(re.search(r"\bRule\b", ast.unparse(base)) for base in cls.bases)
        or any(getattr(node, "name", "") == "forward" for node in cls.body)
        for cls in classes
    )


def _listed(files: list[Path]) -> str:
    more = len(files) - _FILES_NAMED
    names = ", ".join(file.name for file in files[:_FILES_NAMED])
    return f"{names} and {counted(more, 'other')}" if more > 0 else names
