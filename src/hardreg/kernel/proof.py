"""The check of a hinted clausal proof: LRAT without RAT steps or deletions."""

from collections.abc import Sequence

from hardreg.kernel.conditions import Rejected, require
from hardreg.kernel.evidence import Step
from hardreg.runtime.deadline import paced


def check_proof(given: Sequence[Sequence[int]], proof: Sequence[Step]) -> None:
    """Confirm that the given clauses have no model. Steps are numbered after them."""
    clauses = [frozenset(clause) for clause in paced(given, 1024)]
    for number, (clause, hints) in paced(enumerate(proof, 1)):
        try:
            _check_step(clauses, clause, hints)
        except Rejected as error:
            raise Rejected(error.condition, f"step {number}: {error.reason}") from None
        clauses.append(frozenset(clause))
    require(proof and not proof[-1].clause, "proof-end", "the proof must end in the empty clause")


def _check_step(clauses: list[frozenset[int]], clause: Sequence[int], hints: Sequence[int]) -> None:
    require(
        0 not in clause and max(map(abs, clause), default=0) < 2**31,
        "step-literal",
        "a literal is 0, or too large",
    )
    require(
        hints and min(hints) >= 1 and max(hints) <= len(clauses),
        "step-hints",
        "it needs hints, each the number of an earlier clause",
    )
    false = set(clause)
    for hint in hints[:-1]:
        remaining = clauses[hint - 1] - false
        if len(remaining) != 1:
            raise Rejected("step-unit", "a hint does not force a literal")
        (literal,) = remaining
        false.add(-literal)
    require(clauses[hints[-1] - 1] <= false, "step-conflict", "its last hint is not a conflict")
