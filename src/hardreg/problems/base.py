"""What every problem offers. Subclass `Problem` to bring your own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from hardreg.problems.exact import excerpt
from hardreg.runtime.errors import BadInput

if TYPE_CHECKING:
    from hardreg.problems.origins import Origin, Origins

Candidate = TypeVar("Candidate")
Label = int | str

_PARTS_NAMED = 3


class Listing(NamedTuple):
    """A title over a table of `length` rows, of which only the first are drawn on."""

    title: str
    header: Sequence[str] = ()
    rows: Iterable[Sequence[str]] = ()
    length: int = 0
    is_numeric: bool = False


class Listed(ABC):
    """Shown as its listing, in a terminal and in Jupyter."""

    @abstractmethod
    def listing(self) -> Listing: ...

    def __str__(self) -> str:
        from hardreg.runtime.display import as_text

        return as_text(*self.listing())

    def _repr_html_(self) -> str:
        from hardreg.runtime.display import as_html

        return as_html(*self.listing())


class Problem(Listed, Generic[Candidate]):
    """An immutable instance of a decision problem. It is YES if some candidate is a solution.

    To define a problem of your own, subclass this as a frozen dataclass and write `violation`. For
    `hardreg.verify` to solve its instances, add `candidates`, or else `z3_constraints()`, which
    returns Z3 unknowns, their constraints, and a function from their values to a solution. A rule's
    source also needs instances to be tried on, from the class methods `small_instances`, `planted`
    or `random_instance(size, random)`.

    Attributes
    ----------
    kind : str
        The problem's name, such as "exact-cover".
    assumed : str
        What holds of every source that `verify` draws, if it does not draw them all.

    Examples
    --------
    >>> from dataclasses import dataclass
    >>> from hardreg.problems import Problem
    >>> @dataclass(frozen=True)
    ... class Composite(Problem):
    ...     n: int
    ...     def violation(self, factor):
    ...         return None if 1 < factor < self.n and self.n % factor == 0 else "no proper factor"
    ...     def candidates(self):
    ...         return iter(range(self.n))
    >>> Composite(15).is_solution(5), Composite(15).violation(4)
    (True, 'no proper factor')
    """

    kind: ClassVar[str] = "problem"
    assumed: ClassVar[str] = ""
    origins: "Origins | None" = None

    @abstractmethod
    def violation(self, candidate: Candidate) -> str | None:
        """Why the candidate is not a solution, or None if it is one."""

    def is_solution(self, candidate: Candidate) -> bool:
        """Whether the candidate is a solution of this instance."""
        return self.violation(candidate) is None

    def candidates(self) -> Iterator[Candidate]:
        """Everything that could be a solution, for brute force on small instances."""
        raise NotImplementedError(f"{type(self).__name__} does not list its candidates")

    @classmethod
    def small_instances(cls, size: int) -> Iterator[Self]:
        """Every instance up to a size, smallest first. One of each isomorphism class will do."""
        raise NotImplementedError(f"{cls.__name__} does not list its small instances")

    @classmethod
    def planted(cls, size: int, seed: int) -> tuple[Self, Candidate]:
        """An instance of this size and a solution of it, drawn from the seed.

        From size 60 or so, the instance should be too large for brute force.
        """
        raise NotImplementedError(f"{cls.__name__} does not plant solutions")

    @classmethod
    def admit(cls, instance: object) -> Self:
        """The instance as one of this problem, or BadInput with the reason why it is not."""
        if not isinstance(instance, cls):
            given = instance.kind if isinstance(instance, Problem) else type(instance).__name__
            raise BadInput(f"expected an instance of {cls.kind}, not {given}")
        return instance

    @property
    def relaxed(self) -> Self:
        """The instance at its relaxed budget. Without a gap, that is the instance itself."""
        return self

    @property
    def has_gap(self) -> bool:
        return self.relaxed is not self

    def summary(self) -> str:
        """The kind and size, in a line."""
        return repr(self)

    def listing(self) -> Listing:
        return Listing(self.summary())

    def describe(self, solution: Candidate) -> list[str]:
        """A solution in the instance's own names, an entry for each piece."""
        return [repr(solution)]

    def plain(self, solution: Candidate) -> list[Any]:
        """A solution as scripts get it: set indices, vertex names, values or literals."""
        return list(self.describe(solution))

    def part_name(self, about: str, index: int) -> str:
        """The name of one set, vertex, row and so on. Unnamed parts are counted from 1."""
        return f"{about} {index + 1}"

    def origin_name(self, origin: "Origin") -> str:
        """The name of a row or column that a rule made from this instance."""
        role, parts = origin
        names = [self.part_name(role.about, index) for index in parts[:_PARTS_NAMED]]
        if len(parts) > _PARTS_NAMED:
            names.append(f"and {len(parts) - _PARTS_NAMED:,} more")
        return f"{role.name} [{', '.join(names)}]" if names else role.name

    def _freeze(self, **fields: object) -> None:
        """Set the fields of a frozen subclass, from its constructor."""
        vars(self).update(fields)


def as_label(value: Any) -> Label:
    """A name that files can store: integers and text stay, and anything else becomes its text."""
    if type(value) is int or type(value) is str:
        return value
    return value.__index__() if hasattr(value, "__index__") else str(value)


def distinct_labels(what: str, values: Iterable[Any]) -> tuple[Label, ...]:
    labels = [as_label(value) for value in values]
    if isinstance(values, set | frozenset):  # their order differs from run to run
        labels.sort(key=lambda label: (isinstance(label, str), label))
    seen: set[Label] = set()
    for label in labels:
        if label in seen:
            raise BadInput(f"two {what} are named {excerpt(label)}")
        seen.add(label)
    return tuple(labels)


def optional_names(what: str, names: Iterable[Any] | None, count: int) -> tuple[str, ...] | None:
    if names is None:
        return None
    texts = tuple(map(str, names))
    if len(texts) != count:
        raise BadInput(f"there are {count} {what} but {len(texts)} names for them")
    return texts


def selection_violation(what: str, chosen: Sequence[int], count: int) -> str | None:
    """Why `chosen` is not a list of distinct indices below `count`, or None."""
    for index in chosen:
        if not hasattr(index, "__index__") or not 0 <= index < count:
            return f"{excerpt(index)} is not the index of a {what}"
    return f"a {what} is chosen twice" if len(set(chosen)) < len(chosen) else None


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
