"""Making the most of either-or pairs, such as a set's two pins.

When the count leaves exactly one of two items, they are a variable and its negation. A dual vector
then rules out one pattern of such variables, in a long clause that propagates almost nothing. So
we derive the vectors of all the other patterns at once, and shorten each clause by its neighbours.
That recovers the short clauses behind them, and the search and its proof become many times smaller.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from hardreg.algebra.elimination import Combination, subtract
from hardreg.kernel import DualVector
from hardreg.problems import Exact, Regression, SparseRegression

_LONGEST = 7  # n variables have 2^n patterns


class Patterns:
    def __init__(
        self,
        instance: Regression,
        vectors: Mapping[tuple[int, ...], DualVector],
        weights: Sequence[Exact],
    ) -> None:
        """The weights, of the first vectors, must use up the budget exactly."""
        self._instance = instance
        self._literal: dict[int, int] = {}
        self._pair_vector: dict[int, Combination] = {}
        for (clause, y), weight in zip(vectors.items(), weights, strict=False):
            if weight:
                self._literal |= {item: item + 1 for item in clause}
            if weight == 1 and len(clause) == 2:
                self._literal[clause[1]] = -(clause[0] + 1)
                self._pair_vector |= dict.fromkeys(clause, _combination(y))
        self._completed: set[frozenset[int]] = set()
        self._ruled_out: dict[tuple[int, ...], set[int]] = {}  # by variables, patterns as bits
        self._is_replaced: dict[tuple[int, ...], bool] = {}

    def siblings(self, clause: Sequence[int], y: DualVector) -> list[Combination]:
        """Vectors like y, with some items swapped for their opposites. Some may prove nothing."""
        paired = [item for item in clause if item in self._pair_vector]
        family = frozenset(abs(self._literal.get(item, item + 1)) for item in clause)
        if not 2 < len(paired) <= _LONGEST or family in self._completed:
            return []
        self._completed.add(family)
        found = [_combination(y)]
        for item in paired:
            found += [self._without(item, vector) for vector in found]
        return found[1:]

    def _without(self, item: int, vector: Combination) -> Combination:
        """Cancel the item with its pair's vector, which brings in its opposite."""
        pair = self._pair_vector[item]
        scale, factor = self._share(item, pair), self._share(item, vector)
        mixed = {i: scale * value for i, value in vector.items()}
        subtract(mixed, factor, pair)
        return mixed

    def _share(self, item: int, vector: Combination) -> int:
        if not isinstance(self._instance, SparseRegression):
            return vector.get(item, 0)
        row = self._instance.A.integer_row
        return sum(value * entry for i, value in vector.items() for j, entry in row(i) if j == item)

    def merge(self, clauses: Iterable[Sequence[int]]) -> list[Sequence[int]]:
        """Take in clauses of items. Return the shortest new clauses of literals that follow."""
        touched = {}
        for clause in clauses:
            # An item of no weighted clause is unused, so it drops out.
            literals = sorted({self._literal[i] for i in clause if i in self._literal}, key=abs)
            names = tuple(map(abs, literals))
            if len(set(names)) == len(names) <= _LONGEST:  # a whole pair says nothing
                touched[names] = self._ruled_out.setdefault(names, set())
                touched[names].add(sum((v < 0) << place for place, v in enumerate(literals)))
        new: list[Sequence[int]] = []
        for names, patterns in touched.items():
            for kept, pattern, is_replaced in _shortened(len(names), frozenset(patterns)):
                lemma = tuple(
                    -v if pattern >> place & 1 else v
                    for place, v in enumerate(names)
                    if kept >> place & 1
                )
                if not is_replaced and self._is_replaced.get(lemma, True):
                    new.append(lemma)
                self._is_replaced[lemma] = is_replaced and self._is_replaced.get(lemma, True)
        return new

    def lemmas(self) -> list[tuple[Sequence[int], bool]]:
        """Each clause, after those it follows from, and whether a shorter one replaced it."""
        return list(self._is_replaced.items())


@lru_cache(maxsize=1024)  # the rows of one gadget all rule out the same patterns
def _shortened(count: int, patterns: frozenset[int]) -> list[tuple[int, int, bool]]:
    """For each pattern's clause, the variables that it keeps, and whether a later one implies it.

    A variable goes if an earlier clause differs only there, so each is one step of a proof. Those
    furthest from any pattern that is allowed come first, as they can shorten the most others.
    """
    bits = [1 << place for place in range(count)]
    left, order = set(patterns), list[int]()
    while left:
        outermost = {p for p in left if any(p ^ bit not in left for bit in bits)} or set(left)
        order[:0] = sorted(outermost)
        left -= outermost
    short: list[tuple[int, int]] = []
    for pattern in order:
        kept = sum(bits)
        for bit in bits:
            if any(
                mask & kept == mask and (other ^ pattern) & mask == bit for mask, other in short
            ):
                kept ^= bit
        short.append((kept, pattern))
    return [
        (kept, p, any(mask & kept == mask and not (q ^ p) & mask for mask, q in short[at + 1 :]))
        for at, (kept, p) in enumerate(short)
    ]


def _combination(y: DualVector) -> Combination:
    return dict(zip(y.rows, y.values, strict=True))
