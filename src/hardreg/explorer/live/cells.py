"""An instance as the text of a form, and the reading of one cell of it."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt, parse
from hardreg.runtime.errors import located

T = TypeVar("T")

_BARE = r'[^\s,{}"]+'
_WORD = re.compile(rf'("(?:[^"\\]|\\.)*")|({_BARE})|"')


class Form(msgspec.Struct, forbid_unknown_fields=True):
    """`fields` are by their labels. Each of the `lines` is one `noun`, with a cell for a column."""

    kind: str
    fields: dict[str, str]
    noun: str = ""
    columns: list[str] = []
    lines: list[list[str]] = []

    def field(self, label: str, read: Callable[[str], T]) -> T:
        with located(label):
            return read(self.fields.get(label, "").strip())

    def optional(self, label: str, read: Callable[[str], T]) -> T | None:
        return self.field(label, lambda text: read(text) if text else None)

    def each(self, width: int, read: Callable[..., T]) -> list[T]:
        """What `read` makes of the cells of each line that is not blank."""
        found = []
        for place, line in enumerate(self.lines, 1):
            cells = [cell.strip() for cell in line]
            with located(f"line {place}"):
                if len(cells) != width:
                    raise BadInput(f"expected {width} cells")
                if any(cells):
                    found.append(read(*cells))
        return found


def joined(words: Iterable[Any]) -> str:
    """With spaces between them. A name that holds a space, or the like, goes in quotes."""
    texts = map(str, words)
    return " ".join(
        t if re.fullmatch(_BARE, t) else json.dumps(t, ensure_ascii=False) for t in texts
    )


def words(text: str) -> list[str]:
    try:
        return [bare or json.loads(quoted) for quoted, bare in _WORD.findall(text)]
    except ValueError:
        raise BadInput(
            f"{excerpt(text)} has a quotation that is not closed, or a stray \\"
        ) from None


def labeller(known: Sequence[Any]) -> Callable[[str], Any]:
    """A name that was a number stays one."""
    labels = {str(label): label for label in known}
    return lambda name: labels.get(name, name)


def integer(text: str) -> int:
    if not isinstance(value := parse(text), int):
        raise BadInput(f"{excerpt(text)} is not a whole number")
    return value
