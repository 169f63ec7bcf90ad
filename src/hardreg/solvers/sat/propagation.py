"""Unit propagation that records which clauses it used. It runs as it is, or compiled.

A literal v is coded as 2v and -v as 2v + 1. Each clause watches its first two literals. The
watches of a literal form a linked list of nodes, where node 2c + w is watch w of clause c.

Only a variable without a value is ever assigned, so the trail has room, whatever the clauses.
"""

from typing import NamedTuple

import numpy as np

from hardreg.solvers.arrays import Integers

NONE = -1
TRAIL_LENGTH, HINT_COUNT = 0, 1


class State(NamedTuple):
    literals: Integers  # of all clauses, back to back
    starts: Integers  # of each clause in `literals`
    deleted_at: Integers  # for each clause, the first clause that may not use it
    first_watch: Integers  # by literal
    next_watch: Integers  # by node
    true: Integers  # by literal
    reason: Integers  # by variable; once it is fixed, the step that states its unit clause
    fixed: Integers  # by variable: whether it is forced without assumptions
    seen: Integers  # by variable; scratch
    trail: Integers
    hint_starts: Integers  # by step: clause c is step c, and variable v's unit follows the clauses
    hint_ends: Integers
    counters: Integers


def assign(state: State, literal: int, reason: int) -> None:
    state.true[literal] = 1
    state.reason[literal >> 1] = reason
    state.trail[state.counters[TRAIL_LENGTH]] = literal
    state.counters[TRAIL_LENGTH] += 1


def propagate(state: State, position: int, now: int) -> int:
    """Propagate the trail from a position on. Return a falsified clause, or NONE."""
    literals, starts, true = state.literals, state.starts, state.true
    first_watch, next_watch, deleted_at = state.first_watch, state.next_watch, state.deleted_at
    while position < state.counters[TRAIL_LENGTH]:
        false = state.trail[position] ^ 1
        position += 1
        previous, node = NONE, first_watch[false]
        while node != NONE:
            following, clause = next_watch[node], node >> 1
            own, other = starts[clause] + (node & 1), literals[starts[clause] + 1 - (node & 1)]
            leaves = deleted_at[clause] <= now
            if not leaves and not true[other]:
                for place in range(starts[clause] + 2, starts[clause + 1]):
                    literal = literals[place]
                    if not true[literal ^ 1]:
                        literals[own], literals[place] = literal, false
                        next_watch[node], first_watch[literal] = first_watch[literal], node
                        leaves = True
                        break
                if not leaves:
                    if true[other ^ 1]:
                        return int(clause)
                    assign(state, other, clause)
            if not leaves:
                previous = node
            elif previous == NONE:
                first_watch[false] = following
            else:
                next_watch[previous] = following
            node = following
    return NONE


def explain(state: State, hints: Integers, step: int, conflict: int, assumed: int) -> None:
    """Record a step's hints: the units and reasons behind a conflict, in the order of their use.

    The variables on the trail before `assumed` are fixed or need no reason.
    """
    seen, begin = state.seen, state.counters[HINT_COUNT]
    end, position, clause = begin, state.counters[TRAIL_LENGTH], conflict
    touched = [0]
    while clause != NONE:
        hints[end] = clause
        end += 1
        for literal in state.literals[state.starts[clause] : state.starts[clause + 1]]:
            if not seen[literal >> 1]:
                seen[literal >> 1] = 1
                touched.append(literal >> 1)
        clause = NONE
        while clause == NONE and position > assumed:
            position -= 1
            if seen[state.trail[position] >> 1]:
                clause = state.reason[state.trail[position] >> 1]
    for variable in touched:
        seen[variable] = 0
        if state.fixed[variable]:
            hints[end] = state.reason[variable]
            end += 1
    hints[begin:end] = hints[begin:end][::-1].copy()
    state.hint_starts[step], state.hint_ends[step], state.counters[HINT_COUNT] = begin, end, end


def derive(state: State, hints: Integers, clause: int) -> int:
    """Record the hints of a lemma. Return 1 if it follows, 0 if it is true already, else NONE."""
    own = state.literals[state.starts[clause] : state.starts[clause + 1]]
    base, was_fixed, is_true = state.counters[TRAIL_LENGTH], state.fixed[own >> 1], False
    for literal in own:
        if state.true[literal]:  # it is fixed, or the lemma holds its negation too
            is_true = True
        elif not state.true[literal ^ 1]:
            assign(state, literal ^ 1, NONE)
        state.fixed[literal >> 1] = 0  # the step assumes it, so it takes no hint
    conflict = NONE if is_true else propagate(state, base, clause)
    if conflict != NONE:
        explain(state, hints, clause, conflict, base)
    for place in range(len(own)):
        state.fixed[own[place] >> 1] = was_fixed[place]
    for position in range(base, state.counters[TRAIL_LENGTH]):
        state.true[state.trail[position]] = 0
    state.counters[TRAIL_LENGTH] = base
    if is_true:
        return 0
    return NONE if conflict == NONE else 1


def insert(state: State, hints: Integers, clause: int) -> bool:
    """Add a clause and fix what it forces. On a conflict, explain the last step and return True."""
    start, clauses = state.starts[clause], len(state.deleted_at)
    literals, open_count = state.literals, 0
    for place in range(start, state.starts[clause + 1]):
        literal = literals[place]
        if state.true[literal]:
            return False
        if not state.true[literal ^ 1]:
            literals[place] = literals[start + open_count]
            literals[start + open_count] = literal
            open_count += 1
    if open_count >= 2:
        for watch in range(2):
            literal, node = literals[start + watch], 2 * clause + watch
            state.next_watch[node], state.first_watch[literal] = state.first_watch[literal], node
        return False
    base, conflict = state.counters[TRAIL_LENGTH], clause
    if open_count == 1:
        assign(state, literals[start], clause)
        conflict = propagate(state, base, clause)
    top = state.counters[TRAIL_LENGTH]
    for position in range(base, top):
        variable = state.trail[position] >> 1
        explain(state, hints, clauses + variable, state.reason[variable], top)
        state.fixed[variable], state.reason[variable] = 1, clauses + variable
    if conflict != NONE:
        explain(state, hints, len(state.hint_starts) - 1, conflict, top)
    return conflict != NONE


def replay(state: State, hints: Integers, given: int, begin: int, end: int) -> tuple[int, bool]:
    """Take clauses in order, deriving those after the given ones, while `hints` has room.

    Return the next clause to take, or NONE at a lemma that does not follow; and whether the
    empty clause was reached.
    """
    # A lemma and a conflict each cite a variable at most once. Each new unit cites its own reason,
    # and the units of that reason's literals.
    room = 3 * len(state.fixed) + len(state.literals)
    for clause in range(begin, end):
        if state.counters[HINT_COUNT] + room > len(hints):
            return clause, False
        follows = 1 if clause < given else derive(state, hints, clause)
        if follows == NONE:
            return NONE, False
        if follows and insert(state, hints, clause):
            return clause, True
    return end, False


def needed_steps(state: State, hints: Integers) -> Integers:
    """The last step, and every step and given clause that it rests on."""
    needed = np.zeros(len(state.hint_starts), np.bool_)
    pending = [len(needed) - 1]
    needed[-1] = True
    while pending:
        step = pending.pop()
        for hint in hints[state.hint_starts[step] : state.hint_ends[step]]:
            if not needed[hint]:
                needed[hint] = True
                pending.append(hint)
    return np.flatnonzero(needed)
