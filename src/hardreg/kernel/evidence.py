"""What a certificate holds. These are plain records: nothing in them is believed until checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hardreg.problems import Exact, Problem
from hardreg.problems.base import Listed, Listing

Decision = Literal["yes", "no", "between", "unknown"]
Evidence = Literal["witness", "refutation", "transfer", "optimum"]


class Step(NamedTuple):
    """One step of a clausal proof.

    Parameters
    ----------
    clause : sequence of int
        The literals of the clause that is derived.
    hints : sequence of int
        The earlier clauses that refute its negation by unit propagation.

    Examples
    --------
    >>> from hardreg.kernel import Step
    >>> Step(clause=[], hints=[1, 2]).hints
    [1, 2]
    """

    clause: Sequence[int]
    hints: Sequence[int]


@dataclass(frozen=True)
class DualVector:
    """An integer vector y, which proves that every close fit uses one of certain columns or rows.

    Parameters
    ----------
    rows : sequence of int
        The rows on which y is given, in rising order.
    values : sequence of int
        The entries of y on those rows.
    weight : int or Fraction
        The share of this vector's clause in the counting rule.

    Examples
    --------
    >>> from hardreg.kernel import DualVector
    >>> DualVector(rows=[0, 3], values=[1, -1]).weight
    0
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
    """An instance with its answer, and the evidence that `check` confirms.

    `certify`, `generate` and `load` return certificates.

    Attributes
    ----------
    answer : {"yes", "no", "between", "unknown"}
        "between" means that a gap instance has a solution only at its relaxed budget.
    evidence : {"witness", "refutation", "transfer", "optimum"} or None
        The answer rests on a solution, on a proof that the target has none, on such a proof about
        the source with the rules' theorems, or on a proof of the least loss.
    source : Problem or None
        The instance that was reduced, or None if the target was certified as it is.
    rules : tuple
        The `name`, `version` and `parameters` of each rule that led from the source to the target.
    target : Problem
        The instance that the rules made. This is what a regression solver is given.
    instance : Problem
        The source, or the target if there is none.
    solution : sequence or None
        A solution of `instance`.
    on_source, on_target : object
        The evidence about each, as a `witness` and a `refutation`, either of which may be None. So
        `on_target.witness` is the vector x.
    loss : int, Fraction or None
        The least loss, if the evidence is "optimum".
    uniqueness : object or None
        A refutation of every solution of the source but the witness.
    floors : sequence
        Proved lower bounds on the target's loss, each with its budget `k` and its `loss`.
    notes : mapping
        How the certificate came about. Notes are never checked.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> certificate = hardreg.certify(cover)
    >>> certificate.evidence, certificate.solution, certificate.on_target.witness
    ('witness', (0, 2), (1, 0, 1))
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
