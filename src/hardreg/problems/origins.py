"""Where each row and column of a rule's target came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Role:
    """A job that some rows or columns of a rule's target do: one gadget of the construction.

    Parameters
    ----------
    name : str
        The gadget's name.
    about : str
        The kind of part of the source that it stands for, such as "set", "element", "vertex",
        "equation", "variable", "clause", "row" or "column".
    purpose : str
        A sentence that says what the gadget forces or means.

    Examples
    --------
    >>> from hardreg.problems import Role
    >>> pin = Role("pin", "set", "Pulls the set's variable to 0 or 1.")
    >>> pin.of(2).parts
    (2,)
    """

    name: str
    about: str
    purpose: str

    def of(self, *parts: int) -> "Origin":
        """The origin of a row or column that plays this role for these parts of the source."""
        return Origin(self, parts)


class Origin(NamedTuple):
    """What one row or column of a rule's target stands for. `Role.of` makes one.

    Parameters
    ----------
    role : Role
        The job that it does.
    parts : tuple of int
        The indices of the parts of the source for which it does that job.

    Examples
    --------
    >>> from hardreg.problems import Origin, Role
    >>> pin = Role("pin", "set", "Pulls the set's variable to 0 or 1.")
    >>> Origin(pin, (2,)) == pin.of(2)
    True
    """

    role: Role
    parts: tuple[int, ...]


@dataclass(frozen=True)
class Origins:
    """The origin of each row and column of a rule's target.

    Parameters
    ----------
    rows : sequence of Origin
        One for each row or, in a cover, for each element.
    columns : sequence of Origin
        One for each column or, in a cover, for each set.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> hardreg.reduce(cover).origins.columns[2].parts
    (2,)
    """

    rows: Sequence[Origin]
    columns: Sequence[Origin]
