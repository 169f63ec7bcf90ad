"""Exact Cover, and its special case X3C."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, combinations
from typing import Any, ClassVar, Self

from hardreg.problems import limits
from hardreg.problems.base import (
    Label,
    Listing,
    Problem,
    as_label,
    counted,
    distinct_labels,
    optional_names,
    selection_violation,
)
from hardreg.problems.exact import excerpt, whole_number
from hardreg.problems.origins import Origins
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import BadInput

Members = tuple[int, ...]


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ExactCover(Problem[Sequence[int]]):
    """Do some of the sets hold each element exactly once? A solution lists their indices.

    Parameters
    ----------
    universe : iterable
        The distinct elements. Integers and strings are kept, and anything else becomes its text.
    sets : iterable of iterables, or mapping
        The elements of each set. A mapping gives the sets names.
    names : iterable of str, optional
        The names of the sets, if `sets` is no mapping.
    slack : int
        How many of the last sets are singletons that stand for leaving a secondary element
        uncovered. They are left out when a cover is shown. `with_secondary` adds them for you.
    origins : Origins, optional
        For a rule's target, what each element and set stands for.

    Attributes
    ----------
    sets : tuple of frozenset
        The elements of each set.
    members : tuple of tuples of int
        The same sets, as indices into `universe`.

    Raises
    ------
    BadInput
        If an element is repeated, or a set holds one that is not in the universe.

    Examples
    --------
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", {"early": "ab", "late": "bc", "night": "c"})
    >>> cover.is_solution([0, 2]), cover.describe([0, 2])
    (True, ['early', 'night'])
    """

    kind: ClassVar[str] = "exact-cover"

    universe: tuple[Label, ...]
    members: tuple[Members, ...]
    names: tuple[str, ...] | None
    slack: int
    origins: Origins | None = field(default=None)

    def __init__(
        self,
        universe: Iterable[Any],
        sets: Iterable[Iterable[Any]] | Mapping[Any, Iterable[Any]],
        *,
        names: Iterable[str] | None = None,
        slack: int = 0,
        origins: Origins | None = None,
    ) -> None:
        if isinstance(sets, Mapping):
            names, sets = map(str, sets), sets.values()
        listed = list(sets)
        self._freeze(
            universe=distinct_labels("elements", universe),
            names=optional_names("sets", names, len(listed)),
            slack=whole_number("slack", slack),
            origins=origins,
        )
        place = {label: index for index, label in enumerate(self.universe)}
        self._freeze(members=tuple(self._indices(j, s, place) for j, s in paced(enumerate(listed))))
        limits.limit_shape(len(place), len(listed), sum(map(len, self.members)), of="the cover")
        if slack > len(listed) or any(len(s) != 1 for s in self.members[len(listed) - slack :]):
            raise BadInput("each slack set must hold exactly one element")

    def _indices(self, j: int, elements: Iterable[Any], place: dict[Label, int]) -> Members:
        try:
            indices = sorted([place[as_label(element)] for element in elements])
        except KeyError as error:
            fault = f"holds {excerpt(error.args[0])}, which is not in the universe"
        else:
            if len(set(indices)) == len(indices):
                return tuple(indices)
            fault = f"holds {excerpt(self.universe[Counter(indices).most_common(1)[0][0]])} twice"
        where = f"the set {excerpt(self.names[j])}" if self.names else f"sets[{j}]"
        raise BadInput(f"{where} {fault}")

    @classmethod
    def with_secondary(
        cls,
        primary: Iterable[Any],
        secondary: Iterable[Any],
        sets: Iterable[Iterable[Any]],
        names: Iterable[str] | None = None,
    ) -> Self:
        """A cover of each `primary` element exactly once, and each `secondary` one at most once.

        `sets` lists the elements of each set, and `names` may name the sets.
        """
        optional = distinct_labels("elements", secondary)
        return cls(
            [*distinct_labels("elements", primary), *optional],
            [*sets, *([element] for element in optional)],
            names=None if names is None else [*names, *(f"{e} unused" for e in optional)],
            slack=len(optional),
        )

    @cached_property
    def sets(self) -> tuple[frozenset[Label], ...]:
        return tuple(frozenset(self.universe[e] for e in members) for members in self.members)

    @cached_property
    def holders(self) -> Sequence[Sequence[int]]:
        """For each element, the indices of the sets that hold it."""
        holders: list[list[int]] = [[] for _ in self.universe]
        for j, members in paced(enumerate(self.members), 1024):
            for element in members:
                holders[element].append(j)
        return holders

    def violation(self, candidate: Sequence[int]) -> str | None:
        if fault := selection_violation("set", candidate, len(self.members)):
            return fault
        times = Counter(chain.from_iterable(self.members[j] for j in candidate))
        for element, label in enumerate(self.universe):
            if times[element] != 1:
                return f"the element {excerpt(label)} is covered {times[element]} times"
        return None

    def candidates(self) -> Iterator[Members]:
        indices = range(len(self.members))
        return chain.from_iterable(combinations(indices, n) for n in range(len(indices) + 1))

    def summary(self) -> str:
        slack = f" ({self.slack:,} secondary)" if self.slack else ""
        elements = counted(len(self.universe), "element") + slack
        return f"exact cover, {elements}, {counted(len(self.members) - self.slack, 'set')}"

    def listing(self) -> Listing:
        def row(j: int) -> tuple[str, str]:
            elements = ", ".join(str(self.universe[element]) for element in self.members[j])
            return self.names[j] if self.names else str(j + 1), elements

        count = len(self.members)
        return Listing(self.summary(), ("set", "elements"), map(row, range(count)), count)

    def plain(self, solution: Sequence[int]) -> list[Any]:
        return [j for j in solution if j < len(self.members) - self.slack]

    def describe(self, solution: Sequence[int]) -> list[str]:
        return [self.part_name("set", j) for j in self.plain(solution)]

    def part_name(self, about: str, index: int) -> str:
        if about == "element":
            return str(self.universe[index])
        if self.names:
            return self.names[index]
        return "{" + ", ".join(str(self.universe[e]) for e in self.members[index]) + "}"

    def _key(self) -> tuple[object, ...]:
        return self.universe, self.members, self.names, self.slack

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ExactCover) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        sets = [[self.universe[e] for e in members] for members in self.members]
        return f"{type(self).__name__}(universe={list(self.universe)}, sets={sets})"


class X3C(ExactCover):
    """Exact cover by 3-sets: every set has three elements, and three divides the universe's size.

    Parameters
    ----------
    universe : iterable
        The distinct elements. Integers and strings are kept, and anything else becomes its text.
    sets : iterable of iterables, or mapping
        The elements of each set. A mapping gives the sets names.
    names : iterable of str, optional
        The names of the sets, if `sets` is no mapping.
    slack : int
        How many of the last sets are singletons that stand for leaving a secondary element
        uncovered. They are left out when a cover is shown. `with_secondary` adds them for you.
    origins : Origins, optional
        For a rule's target, what each element and set stands for.

    Raises
    ------
    BadInput
        If the sets or the universe do not have those sizes.

    Examples
    --------
    >>> from hardreg.problems import X3C
    >>> X3C("abcdef", ["abc", "cde", "def"]).is_solution([0, 2])
    True
    """

    kind: ClassVar[str] = "x3c"

    def __init__(
        self,
        universe: Iterable[Any],
        sets: Iterable[Iterable[Any]] | Mapping[Any, Iterable[Any]],
        *,
        names: Iterable[str] | None = None,
        slack: int = 0,
        origins: Origins | None = None,
    ) -> None:
        super().__init__(universe, sets, names=names, slack=slack, origins=origins)
        self.admit(self)

    @staticmethod
    def misfit(cover: ExactCover) -> str | None:
        """Why the cover is not an X3C instance, or None."""
        if len(cover.universe) % 3:
            return f"its {counted(len(cover.universe), 'element')} cannot be split into triples"
        for j, members in enumerate(cover.members):
            if len(members) != 3:
                name = excerpt(cover.part_name("set", j))
                return f"the set {name} has {counted(len(members), 'element')}"
        return None

    @classmethod
    def admit(cls, instance: object) -> Any:
        cover = ExactCover.admit(instance)
        if fault := cls.misfit(cover):
            raise BadInput(f"not an X3C instance: {fault}")
        return cover
