"""What a certificate holds. These are plain records: nothing in them is believed until checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hardreg.problems import Exact, Problem
from hardreg.problems.base import Listed, Listing

Decision = Literal["yes", "no", "between", "unknown"]
Evidence = Literal["witness", "refutation", "transfer", "optimum"]


class Step(NamedTuple):
    """A clause, and the earlier clauses that refute its negation by unit propagation."""

    clause: Sequence[int]
    hints: Sequence[int]


@dataclass(frozen=True)
class DualVector:
    """An integer vector y, by its rows and values. It proves that one of certain items is used.

    `weight` is that clause's share in the counting rule.
    """

    rows: Sequence[int]
    values: Sequence[int]
    weight: Exact = 0


@dataclass(frozen=True)
class ClausalRefutation:
    """Premises that the kernel turns into clauses, and a proof that the clauses conflict.

    Regression and Max-3Lin take `vectors`, and cliques take `forbidden` sets of vertices.
    Covers and CNF need no premises.
    """

    vectors: Sequence[DualVector] = ()
    forbidden: Sequence[Sequence[int]] = ()
    proof: Sequence[Step] = ()


@dataclass(frozen=True)
class Obstruction:
    """A label for each element of a cover: mod `modulus`, each set sums to 0 but not all do."""

    modulus: int
    labels: Sequence[int]


class Bound:
    """What closes a case, as it is written among a tree's steps."""

    ALL = -1  # least squares with every undecided item used
    LEVERAGE = -2  # least squares with none of them, less the most that the budget can gain
    SPANNED = -3  # the column that was just used adds nothing
    RIDGE = -4  # the next of the tree's vectors


@dataclass(frozen=True)
class CaseTree:
    """Every x within the budget has a loss of `floor` or more, as each case shows for itself.

    `steps` lists the tree from the top. A split is its item, then the case that uses the item,
    and then the case that bars it. A leaf is a `Bound`.
    """

    floor: Exact
    steps: Sequence[int]
    vectors: Sequence[Sequence[int]] = ()

    @property
    def size(self) -> int:
        """The number of leaves."""
        return len(self.steps) // 2 + 1


class Part(NamedTuple):
    """Some rows, and a tree about them alone for each budget from 0 up."""

    rows: Sequence[int]
    trees: Sequence[CaseTree]


@dataclass(frozen=True)
class Parts:
    """Bounds on disjoint pieces of an instance, which share its budget at a price for each item."""

    price: Exact
    parts: Sequence[Part]


@dataclass(frozen=True)
class Code:
    """Modulo a prime, sums of rows by `weights` reveal a Vandermonde matrix: no x fits exactly."""

    modulus: int
    points: Sequence[int]
    scales: Sequence[int]
    weights: Sequence[Sequence[int]]


LossBound = ClausalRefutation | CaseTree | Parts
Refutation = LossBound | Obstruction | Code


@dataclass(frozen=True)
class Side:
    """The evidence about one instance, the source or the target."""

    witness: Sequence[Any] | None = None
    refutation: Refutation | None = None


@dataclass(frozen=True)
class Floor:
    """On the target, every x that uses at most k items has at least this loss."""

    k: int
    loss: Exact
    refutation: LossBound


@dataclass(frozen=True)
class RuleRecord:
    name: str
    version: int
    parameters: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Certificate(Listed):
    """An answer about `target`, and about the `source` that `rules` made it from.

    An instance that is certified as it is has no source and no rules. `loss` is the least loss
    that `optimum` evidence claims. `uniqueness` refutes every source solution but the witness.
    `floors` bound the target's loss at other budgets.
    `notes` says how the certificate came about, and is never checked.
    """

    source: Problem[Any] | None
    rules: tuple[RuleRecord, ...]
    target: Problem[Any]
    answer: Decision
    evidence: Evidence | None
    on_source: Side = Side()
    on_target: Side = Side()
    loss: Exact | None = None
    uniqueness: ClausalRefutation | None = None
    floors: Sequence[Floor] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)

    @property
    def instance(self) -> Problem[Any]:
        """What the question was about: the source, or the target if there is none."""
        return self.target if self.source is None else self.source

    @property
    def solution(self) -> Sequence[Any] | None:
        """The witness for `instance`."""
        return (self.on_target if self.source is None else self.on_source).witness

    def __repr__(self) -> str:
        return f"<Certificate: {self.answer} by {self.evidence}; {self.instance.summary()}>"

    def listing(self) -> Listing:
        from hardreg.kernel.listing import listing_of

        return listing_of(self)
