"""Finding our files in a folder, by what they hold.

A file is passed over only if it is plainly something else. One that may be a damaged certificate
is kept, so that opening it fails aloud.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from hardreg.checker import certificates, instances
from hardreg.checker.files import PathLike
from hardreg.checker.json_text import loads
from hardreg.formats.files import is_draft
from hardreg.problems import BadInput, limits

# Each certificate has all three, so one of them survives most damage.
_MARK = re.compile(rf'"({certificates.FORMAT}|on_source|on_target)"'.encode())
_INSTANCE_KEYS = {"A", "b", "universe", "sets", "clauses", "edges", "equations"}
_PACKED = (".gz", ".bz2", ".xz")


def find_files(
    paths: Iterable[PathLike], *, with_instances: bool = False, with_tables: bool = False
) -> tuple[list[Path], dict[str, str]]:
    """The given files and the certificates in the given folders; and why each other is left."""
    found, passed_over = [], dict[str, str]()
    for path in map(Path, paths):
        if not path.is_dir():
            found.append(path)
            continue
        reasons = {entry: _why_not(entry, with_instances) for entry in sorted(path.iterdir())}
        reasons |= {entry: None for entry in reasons if with_tables and is_table(entry)}
        if all(reasons.values()):
            wanted = "certificate or instance" if with_instances else "certificate"
            raise BadInput(f"{path}: the folder holds no {wanted}")
        found += [entry for entry, reason in reasons.items() if not reason]
        passed_over |= {str(entry): reason for entry, reason in reasons.items() if reason}
    return found, passed_over


def is_table(path: Path) -> bool:
    """Whether it is named as a table is, perhaps compressed, and is not one of our files."""
    suffixes = [suffix.lower() for suffix in path.suffixes[-2:] if suffix.lower() not in _PACKED]
    is_named = bool(suffixes) and suffixes[-1] in (".csv", ".tsv", ".xlsx")
    return is_named and path.is_file() and _why_not(path, with_instances=True) is not None


def _why_not(path: Path, with_instances: bool) -> str | None:
    if is_draft(path):
        return "it is the draft of a file that was not finished"
    if path.exists() and not path.is_file():
        return "it is a folder" if path.is_dir() else "it is not a regular file"
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES)
    except OSError:
        return None
    if _MARK.search(content.replace(b"\0", b"")):  # UTF-16 is padded with zeros
        return None
    try:
        document = loads(content.decode("utf-8-sig"))
    except (BadInput, UnicodeDecodeError):
        return None if path.suffix.lower() == ".json" else "it is not JSON"
    fields = document if isinstance(document, dict) else {}
    if fields.get("format") == certificates.FORMAT:  # spelt with escapes
        return None
    if fields.get("format") == instances.FORMAT or fields.keys() & _INSTANCE_KEYS:
        return None if with_instances else "it is an instance, and not a certificate"
    return "it is JSON of another kind"
