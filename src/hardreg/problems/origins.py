"""Where each row and column of a rule's target came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Role:
    """One gadget of a construction.

    `about` is the kind of source part that its rows or columns stand for: "set", "element",
    "vertex", "equation", "variable", "clause", "row" or "column". `purpose` says in a sentence
    what the gadget forces or means.
    """

    name: str
    about: str
    purpose: str

    def of(self, *parts: int) -> "Origin":
        return Origin(self, parts)


class Origin(NamedTuple):
    """A role, and the indices of the source parts that one row or column plays it for."""

    role: Role
    parts: tuple[int, ...]


@dataclass(frozen=True)
class Origins:
    """An origin for each row and column. In a cover, elements are rows and sets are columns."""

    rows: Sequence[Origin]
    columns: Sequence[Origin]
