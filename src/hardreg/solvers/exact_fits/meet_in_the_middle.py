"""Exact fits whose non-zeros come from a finite alphabet: PSZ Algorithm 2."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import comb, gcd, lcm
from operator import mul

import numpy as np

from hardreg.problems import BadInput, Exact, SparseRegression
from hardreg.problems.exact import Number, exact
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.arrays import Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.columns import Columns, completed
from hardreg.solvers.exact_fits.key_set import BYTES_PER_KEY, PRIME, KeySet
from hardreg.solvers.memory import megabytes, require_memory
from hardreg.solvers.result import Result

Term = tuple[int, int]  # a column, and the index of a letter

_SLICE = 1 << 20
# Each pass goes through all the half-sums, so a table far too small is as bad as none.
_MOST_PASSES = 1000


def meet_in_the_middle(
    instance: SparseRegression,
    budget: Budget,
    *,
    alphabet: Sequence[Number] = (-1, 1),
    memory_mb: float = 200.0,
) -> Result:
    """Find an x with Ax = b and at most k non-zeros, all from `alphabet`. Free columns are free.

    Guarantee. If there is such an x, one is returned; it need not be unique. Every match is
    confirmed exactly, and one can be lost only to a collision of 62-bit hashes.

    Cost. About (d |alphabet|)^(k/2) half-sums, with k/2 rounded up, and 14 bytes for each of those
    with k/2 rounded down. If they do not fit in `memory_mb`, they are taken in several passes.

    Departures. The paper's halves may overlap, and have exactly k/2 terms. Here a cut sweeps over
    the columns: sums that end before it are in the table when sums that start at it are looked up.
    Keys are exact: one random linear function of the rows, modulo a prime.

    Parameters
    ----------
    instance : SparseRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.
    alphabet : sequence of numbers
        The values that a non-zero may take.
    memory_mb : float
        The megabytes allowed to the table of half-sums.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.exact_fits.meet_in_the_middle import meet_in_the_middle
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> meet_in_the_middle(instance, Budget(), alphabet=[1, 2, 3]).x
    (3, 0)
    """
    letters, memory = _letters(alphabet), megabytes(memory_mb)
    columns = Columns.of(instance)
    keys, target = _keys(columns, letters)
    for terms in _matches(keys, target, min(instance.k, len(keys)), memory, budget):
        x = completed(instance, {columns.items[j]: letters[letter] for j, letter in terms})
        if instance.loss(x) == 0:
            return Result(instance, x, 0, "The fit is exact, over the alphabet.", optimal=True)
    return Result.nothing(
        instance, "No exact fit over the alphabet was found. Other values were not tried."
    )


def half_sums(columns: int, letters: int, size: int) -> int:
    """How many sums have at most `size` terms, from distinct columns."""
    return sum(comb(columns, terms) * letters**terms for terms in range(size + 1))


def _letters(alphabet: Sequence[Number] | Number) -> list[Exact]:
    if isinstance(alphabet, str) or not isinstance(alphabet, Iterable):
        alphabet = [alphabet]
    letters = sorted({exact(value) for value in alphabet} - {0})
    if not letters:
        raise BadInput("the alphabet needs a value other than 0")
    return letters


def _keys(columns: Columns, letters: Sequence[Exact]) -> tuple[list[list[int]], int]:
    """The hash of each letter times each column, and of b. A sum's hash is the hashes' sum."""
    stream = Stream(0, "meet in the middle")
    weights = [stream.below(PRIME) for _ in columns.b]
    values: list[Fraction] = [columns.b_scale * sum(map(mul, weights, columns.b))]
    for vector, scale in zip(columns.vectors, columns.scales, strict=True):
        weighted = scale * sum(map(mul, weights, vector))
        values += [weighted * letter for letter in letters]
    common = lcm(*{value.denominator for value in values})
    whole = [value.numerator * (common // value.denominator) for value in values]
    factor = gcd(*whole) or 1
    target, *flat = (value // factor % PRIME for value in whole)
    return [flat[at : at + len(letters)] for at in range(0, len(flat), len(letters))], target


def _matches(
    keys: list[list[int]], target: int, k: int, memory: int, budget: Budget
) -> Iterator[list[Term]]:
    """Choices of at most k terms, from distinct columns, whose keys sum to the target."""
    if target == 0:
        yield []
    if k == 0 or not keys:
        return
    d, letters, left, right = len(keys), len(keys[0]), k // 2, k - k // 2
    stored = half_sums(d, letters, left)
    lists = _Sums.memory(d, letters, left - 1) + _Sums.memory(d, letters, right - 1)
    least_table = BYTES_PER_KEY * -(-stored // _MOST_PASSES)
    require_memory(f"the half-sums, in {_MOST_PASSES} passes,", lists + least_table, memory)
    negated = [[-key % PRIME for key in column] for column in keys]
    before, after = _Sums(keys, left - 1, budget), _Sums(negated[::-1], right - 1, budget)
    table = KeySet(stored, memory - lists)
    while True:
        table.add(np.zeros(1, np.int64), 0)
        for cut in range(d):
            for letter, key in enumerate(keys[cut]):
                for tail, rest in after.held_by(table, d - 1 - cut, (target - key) % PRIME):
                    terms = [(cut, letter), *((d - 1 - j, value) for j, value in tail)]
                    # The table keeps keys alone. Finding the half again is a far smaller search.
                    for head in _matches(keys[:cut], rest, left, memory, budget):
                        yield head + terms
            for key in keys[cut]:
                before.add_to(table, cut, key)
        if not table.next_part():
            return
        budget.report(f"another of {table.parts} passes over the half-sums")


class _Sums:
    """The keys of all sums of at most `size` terms, listed so that early columns come first."""

    def __init__(self, keys: list[list[int]], size: int, budget: Budget) -> None:
        self._budget, self._size = budget, size
        letters = len(keys[0])
        # Level s lists the sums of at most s terms. Its first ends[s][j] use only columns below j.
        self._ends = [
            [half_sums(j, letters, s) for j in range(len(keys) + 1)] for s in range(size + 1)
        ]
        self._keys = np.zeros(min(1, size + 1), np.int64)
        for s in range(1, size + 1):
            shorter, self._keys = self._keys, np.zeros(self._ends[s][-1], np.int64)
            for j, column in enumerate(keys):
                block = self._keys[self._ends[s][j] : self._ends[s][j + 1]].reshape(letters, -1)
                np.add.outer(column, shorter[: self._ends[s - 1][j]], out=block)
                block %= PRIME
                budget.spend(block.size / 100)

    @staticmethod
    def memory(columns: int, letters: int, size: int) -> int:
        return 8 * (half_sums(columns, letters, size) + half_sums(columns, letters, size - 1))

    def add_to(self, table: KeySet, columns: int, shift: int) -> None:
        """Add shift + each sum over the first `columns` columns."""
        for _, keys in self._slices(columns):
            table.add(keys, shift)

    def held_by(self, table: KeySet, columns: int, shift: int) -> Iterator[tuple[list[Term], int]]:
        """The sums over the first `columns` columns for which the table holds shift + sum."""
        for start, keys in self._slices(columns):
            at = 0
            while (found := table.first_held(keys[at:], shift)) >= 0:
                at += found
                yield self._terms(start + at), (int(keys[at]) + shift) % PRIME
                at += 1

    def _slices(self, columns: int) -> Iterator[tuple[int, Integers]]:
        end = self._ends[-1][columns] if self._ends else 0
        for start in range(0, end, _SLICE):
            keys = self._keys[start : min(start + _SLICE, end)]
            self._budget.spend(1 + len(keys) / 100)
            yield start, keys

    def _terms(self, index: int) -> list[Term]:
        """The sum at an index of the list."""
        terms, s = [], self._size
        while index:
            j = bisect_right(self._ends[s], index) - 1
            letter, index = divmod(index - self._ends[s][j], self._ends[s - 1][j])
            terms.append((j, letter))
            s -= 1
        return terms
