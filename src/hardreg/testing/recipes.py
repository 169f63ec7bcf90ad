"""A regression instance as small integers and powers of two, which is the form that shrinks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from hardreg.problems import Regression

# Bad scaling multiplies a column by up to 2^8, and b by up to 2^10, or divides by as much.
COLUMN_POWER, B_POWER = 8, 10

Integers = tuple[int, ...]


@dataclass(frozen=True)
class Recipe:
    """Column j is multiplied by 2^powers[j], and b by 2^b_power. A `Domain` builds the instance.

    Before that, fine[j] / 2^depth is added to column j. If the columns are dependent, that leaves
    them nearly so.
    """

    columns: tuple[Integers, ...]
    b: Integers
    k: int
    powers: Integers
    b_power: int = 0
    fine: tuple[Integers, ...] = ()  # for every column, or for none
    depth: int = 0

    @classmethod
    def of(cls, columns: Iterable[Iterable[int]], b: Iterable[int], k: int) -> "Recipe":
        listed = tuple(map(tuple, columns))
        return cls(listed, tuple(b), k, (0,) * len(listed))

    @classmethod
    def of_target(cls, target: Regression) -> "Recipe":
        """From a rule's target whose entries are whole."""
        columns = zip(*target.A.to_lists(), strict=True)
        return cls.of((map(int, column) for column in columns), map(int, target.b), target.k)

    def with_fine_parts(self, parts: Mapping[int, Iterable[int]], depth: int) -> "Recipe":
        fine = (tuple(parts.get(j, [0] * len(self.b))) for j in range(len(self.columns)))
        return replace(self, fine=tuple(fine), depth=depth)

    def whole_columns(self) -> Iterator[tuple[Integers, int]]:
        """Each column as integers, and the power of 2 that multiplies them."""
        for j, (column, power) in enumerate(zip(self.columns, self.powers, strict=True)):
            if self.fine and any(self.fine[j]):
                pairs = zip(column, self.fine[j], strict=True)
                yield tuple((c << self.depth) + f for c, f in pairs), power - self.depth
            else:
                yield column, power

    @property
    def complexity(self) -> Integers:
        """What shrinking lowers: the shape first, and the look of the numbers last."""
        entries = [value for line in (*self.columns, *self.fine, self.b) for value in line]
        return (
            len(self.b) + len(self.columns),
            self.k,
            sum(map(abs, (*self.powers, self.b_power, self.depth))),
            sum(map(abs, entries)),
            sum(value < 0 for value in entries),
        )

    def select(self, rows: Sequence[int], columns: Sequence[int]) -> "Recipe":
        """These rows and columns, in this order."""
        return replace(
            self,
            columns=tuple(tuple(self.columns[j][i] for i in rows) for j in columns),
            b=tuple(self.b[i] for i in rows),
            powers=tuple(self.powers[j] for j in columns),
            fine=self.fine and tuple(tuple(self.fine[j][i] for i in rows) for j in columns),
        )

    def unscaled(self) -> "Recipe":
        return replace(self, powers=(0,) * len(self.columns), b_power=0)

    def simpler(self) -> Iterator["Recipe"]:
        """The recipes one step simpler than this one, boldest first."""
        complexity = self.complexity
        candidates = (*self._smaller(), self.unscaled(), *self._plainer())
        return (recipe for recipe in candidates if recipe.complexity < complexity)

    def _smaller(self) -> Iterator["Recipe"]:
        # A row and a column, or an item and its share of k, can often go only together.
        for rows, columns in product(_all_but_one(len(self.b)), _all_but_one(len(self.columns))):
            for k in (self.k - 1, self.k) if self.k else (0,):
                yield replace(self.select(rows, columns), k=k)

    def _plainer(self) -> Iterator["Recipe"]:
        for power in _nearer_zero(self.b_power):
            yield replace(self, b_power=power)
        for powers in _one_nearer_zero(self.powers):
            yield replace(self, powers=powers)
        for b in _plainer_lines(self.b):
            yield replace(self, b=b)
        for columns in _one_line_plainer(self.columns):
            yield replace(self, columns=columns)
        if self.fine:
            yield replace(self, fine=(), depth=0)
            yield from (replace(self, depth=depth) for depth in _nearer_zero(self.depth))
            yield from (replace(self, fine=fine) for fine in _one_line_plainer(self.fine))


def _all_but_one(count: int) -> list[list[int]]:
    """The indices below `count` without each in turn, if any remain; and then all of them."""
    fewer = [[i for i in range(count) if i != gone] for gone in range(count)]
    return [*filter(None, fewer), list(range(count))]


def _one_line_plainer(lines: tuple[Integers, ...]) -> Iterator[tuple[Integers, ...]]:
    for j, line in enumerate(lines):
        for plainer in _plainer_lines(line):
            yield (*lines[:j], plainer, *lines[j + 1 :])


def _plainer_lines(line: Integers) -> Iterator[Integers]:
    yield tuple(int(value / 2) for value in line)
    yield tuple(-value for value in line)
    yield from _one_nearer_zero(line)


def _one_nearer_zero(line: Integers) -> Iterator[Integers]:
    for place, value in enumerate(line):
        for nearer in _nearer_zero(value):
            yield (*line[:place], nearer, *line[place + 1 :])


def _nearer_zero(value: int) -> Iterable[int]:
    sign = (value > 0) - (value < 0)
    # Counting a large number down by ones would call the solver hundreds of times.
    step = max(1, abs(value) // 8)
    return dict.fromkeys((0, sign, int(value / 2), value - sign * step, abs(value)))
