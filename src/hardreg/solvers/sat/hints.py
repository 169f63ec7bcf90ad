"""From a SAT solver's log to the hinted proof that the kernel checks, with unused steps dropped."""

from collections.abc import Sequence
from itertools import chain
from types import ModuleType

import numpy as np

from hardreg.kernel import Step
from hardreg.problems import Disagreement
from hardreg.runtime.signals import holding_signals
from hardreg.solvers.arrays import Integers
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat import propagation
from hardreg.solvers.sat.propagation import NONE, State

_CLAUSES_IN_A_SLICE = 5_000

# Loading numba takes half a second, and compiling several, so small proofs are interpreted. The
# result is the same either way.
_INTERPRETED_WORK = 300_000  # some tens of milliseconds


@holding_signals()
def hinted_proof(
    given: Sequence[Sequence[int]],
    log: Sequence[str],
    budget: Budget,
    lemmas: Sequence[tuple[Sequence[int], bool]] = (),
) -> list[Step]:
    """Replay the lemmas, and then a DRUP log. The solver must have made no RAT steps.

    A lemma that is marked as a mere step is not used once the log begins.
    """
    clauses, deleted_at = _read_log([*given, *(lemma for lemma, _ in lemmas)], log, budget)
    for place, (_, is_step) in enumerate(lemmas, len(given)):
        if is_step:
            deleted_at[place] = len(given) + len(lemmas)
    state = _initial_state(clauses, deleted_at)
    hints, engine = np.zeros(0, np.int64), _engine(state, len(clauses) - len(given))
    clause, refuted = 0, False
    while not refuted:
        budget.spend()
        budget.report(f"adding hints: clause {clause:,} of {len(clauses):,}")
        end = min(clause + _CLAUSES_IN_A_SLICE, len(clauses))
        clause, refuted = engine.replay(state, hints, len(given), clause, end)
        if clause in (NONE, len(clauses)):
            raise Disagreement("the SAT solver's proof does not follow by unit propagation")
        if clause < end and not refuted:
            hints = np.concatenate(
                [hints, np.zeros(len(hints) + len(state.literals) + 4096, np.int64)]
            )
    return _steps(state, hints, engine.needed_steps(state, hints), clauses, len(given))


def _engine(state: State, lemmas: int) -> ModuleType:
    if len(state.literals) * (3 + lemmas // 10) <= _INTERPRETED_WORK:
        return propagation
    from hardreg.solvers.sat import compiled_propagation

    return compiled_propagation


def _read_log(
    given: Sequence[Sequence[int]], log: Sequence[str], budget: Budget
) -> tuple[list[Sequence[int]], list[int]]:
    """All clauses in order, and for each the place in that order at which it was deleted."""
    # A clause that repeats a literal would watch it twice, and not be seen to become a unit.
    clauses = [c if len(set(c)) == len(c) else tuple(dict.fromkeys(c)) for c in given]
    never = len(given) + len(log) + 1
    deleted_at = [never] * len(given)
    # Only lemmas are deleted. Keeping a given clause costs little, and needs no look-up table.
    live: dict[frozenset[str], list[int]] = {}
    for number, line in enumerate(log):
        if not number % _CLAUSES_IN_A_SLICE:
            budget.spend()
        words = line.split()[:-1]  # CaDiCaL repeats no literal
        if line.startswith("d"):
            if copies := live.get(frozenset(words[1:])):
                deleted_at[copies.pop()] = len(clauses)
        else:
            live.setdefault(frozenset(words), []).append(len(clauses))
            clauses.append(tuple(map(int, words)))
            deleted_at.append(never)
    # The log may lack the empty clause.
    return [*clauses, ()], [*deleted_at, never]


def _initial_state(clauses: Sequence[Sequence[int]], deleted_at: Sequence[int]) -> State:
    signed = np.fromiter(chain.from_iterable(clauses), np.int64)
    variables = int(np.abs(signed).max(initial=0)) + 1
    steps = len(clauses) + variables + 1

    def filled(length: int, value: int = 0) -> Integers:
        return np.full(length, value, np.int64)

    return State(
        literals=2 * np.abs(signed) + (signed < 0),
        starts=np.cumsum([0, *map(len, clauses)], dtype=np.int64),
        deleted_at=np.array(deleted_at, np.int64),
        first_watch=filled(2 * variables, NONE),
        next_watch=filled(2 * len(clauses), NONE),
        true=filled(2 * variables),
        reason=filled(variables, NONE),
        fixed=filled(variables),
        seen=filled(variables),
        trail=filled(variables),
        hint_starts=filled(steps),
        hint_ends=filled(steps),
        counters=filled(2),
    )


def _steps(
    state: State, hints: Integers, needed: Integers, clauses: Sequence[Sequence[int]], given: int
) -> list[Step]:
    derived = needed[needed >= given]
    derived = derived[np.argsort(state.hint_starts[derived])]
    number = np.arange(1, len(state.hint_starts) + 1)
    number[derived] = np.arange(given + 1, given + 1 + len(derived))

    def clause_of(step: int) -> Sequence[int]:
        if step < len(clauses):
            return clauses[step]
        if step == len(number) - 1:
            return ()
        variable = step - len(clauses)
        return (variable if state.true[2 * variable] else -variable,)

    return [
        Step(
            clause_of(step),
            tuple(number[hints[state.hint_starts[step] : state.hint_ends[step]]].tolist()),
        )
        for step in derived.tolist()
    ]
