"""What a family is asked for, and what it hands back.

A family is a function `(request, *, parameter=default, ...) -> Draft | None`. None means that
this draw will not do, and it is called again on the same stream.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from hardreg.kernel import Certificate, Side
from hardreg.problems import BadInput, Exact, Problem, Regression, limits
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget


@dataclass(frozen=True)
class Request:
    size: int
    answer: Literal["yes", "no"] | None
    to: Literal["robust", "sparse"] | None
    stream: Stream
    budget: Budget
    scramble: bool = False

    def only(self, answer: Literal["yes", "no"] | None, because: str) -> None:
        if self.answer not in (None, answer):
            raise BadInput(f"it cannot give the answer {self.answer}: {because}")

    def only_to(self, kind: str) -> None:
        if self.to not in (None, kind):
            raise BadInput(f"no rule leads from its {kind} instances to {self.to} ones")

    def limit_target(self, rows: int, columns: int, entries: int) -> None:
        """Call before drawing. Scrambling can make four non-zeros of each."""
        limits.limit_shape(rows, columns, entries * (4 if self.scramble else 1), of="the target")

    def limit_optimum(self, kind: str, rows: int, columns: int, ridge: Exact = 0) -> None:
        """Call before drawing a dense instance whose least loss is to be found.

        The ridge bound needs no Gram matrix, and so takes any number of columns.
        """
        from hardreg.solvers.branching import require_shape

        self.only(None, "its task is the least loss, not a threshold")
        self.only_to(kind)
        if ridge:
            limits.limit_dense(rows, columns)
        else:
            self.limit_target(rows, columns, rows * columns)
            require_shape(kind, rows, columns)


@dataclass(frozen=True)
class Draft:
    """An instance with a witness, a refutation, or both for its optimum; else that is sought.

    Unless it `must_prove` that, it settles for a labelled reference where a proof is out of reach.
    A family that knows a better way to that reference gives its own `find_reference`.
    """

    instance: Problem[Any]
    evidence: Side | None = None
    notes: Mapping[str, Any] = field(default_factory=dict)
    must_prove: bool = True
    find_reference: Callable[[Regression, Budget], Certificate] | None = None


def need(holds: bool, what: str) -> None:
    if not holds:
        raise BadInput(f"it needs {what}")
