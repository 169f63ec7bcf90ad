"""Samples of CNF satisfiability."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from hardreg.generators.samples import parity
from hardreg.generators.samples.isomorphism import formulas_of
from hardreg.generators.samples.parts import (
    REPEATS,
    Arguments,
    Indices,
    admitted,
    fewer,
    prefixes,
    shuffled,
)
from hardreg.problems import CNF
from hardreg.runtime.random_stream import Stream

_WIDTHS = (1, 2, 3, 3, 4, 5)

hidden, easy_and_hard = parity.hidden, parity.easy_and_hard


def small_instances(cls: type[CNF], size: int) -> Iterator[CNF]:
    """At most `size` - 1 clauses on `size` - 2 variables, empty and tautological ones too."""
    for n in range(size - 1):
        uses = [((), (v,), (-v,), (-v, v)) for v in range(1, n + 1)]
        clauses = sorted((tuple(sorted(sum(use, ()))) for use in product(*uses)), key=len)
        for chosen in formulas_of(clauses, size - 1, n):
            yield cls(chosen, n)


def planted(cls: type[CNF], size: int, seed: int) -> tuple[CNF, Indices]:
    """4 * `size` clauses of three literals on `size` variables, true under one assignment."""
    stream = Stream(seed, "planted cnf")
    assignment = tuple(stream.sign() * v for v in range(1, size + 1))
    clauses: list[list[int]] = []
    while len(clauses) < 4 * size:
        clause = [stream.sign() * (v + 1) for v in stream.sample(size, 3)]
        if any(assignment[abs(literal) - 1] == literal for literal in clause):
            clauses.append(clause)
    return cls(clauses, size), assignment


def random_instance(
    cls: type[CNF], size: int, random: Random, widths: Sequence[int] = _WIDTHS
) -> CNF:
    """`size` variables: a few clauses, a few around a contradiction, or enough to make a NO."""
    style = random.choice(("few", "contradiction", "contradiction", "many"))
    count = random.randint(3 * size, 6 * size) if style == "many" else random.randint(0, size)
    clauses = [_random_clause(size, random.choice(widths), random) for _ in range(count)]
    if style == "contradiction":
        clauses += _contradiction(range(1, size + 1), min(random.choice(widths), 4), random)
    return cls(shuffled(clauses, random), size)


def extreme_instances(
    cls: type[CNF], size: int, random: Random, widths: Sequence[int] = _WIDTHS
) -> Iterator[CNF]:
    def clause(n: int = size) -> list[int]:
        return _random_clause(n, random.choice(widths), random)

    def harmless() -> list[list[int]]:
        return [[abs(literal) for literal in clause(size - 3)] for _ in range(size)]

    def tiny_no() -> list[list[int]]:
        return _contradiction(range(size - 2, size + 1), 3, random)

    def twins(sign: int) -> list[list[int]]:
        """Clauses that differ in one literal, which is all that can satisfy each of them."""
        core = [size - 1, size]
        others = [[*signs, last] for signs in product(*((v, -v) for v in core)) for last in (1, -1)]
        petals = [[*core, sign * v] for v in range(1, size - 1)]
        return petals + [other for other in others if other[:2] != core]

    tiny, wide = tiny_no(), _random_clause(size, size, random)
    formulas = [
        [],
        *([clause()] * times for times in REPEATS),
        *([*[tiny[0]] * times, *tiny[1:]] for times in REPEATS),
        *([*[tiny[0]] * times, *tiny[1:-1]] for times in REPEATS),
        *([[sign * size, *clause(size - 1)[:2]] for _ in range(size)] for sign in (1, -1)),
        [[-abs(literal) for literal in clause()] for _ in range(size)],
        twins(1),
        twins(-1),
        tiny_no(),
        harmless() + tiny_no(),
        tiny_no() + harmless(),
        shuffled(harmless() + tiny_no(), random),
        [wide, *([-literal] for literal in wide)],
        [*harmless(), []],
        [*harmless(), [size, -size]],
    ]
    return admitted(cls, ((clauses, size) for clauses in formulas))


def edits(formula: CNF, random: Random) -> Iterator[CNF]:
    clauses, n = formula.clauses, formula.variables

    def changed(i: int, clause: Sequence[int]) -> tuple[Any, ...]:
        return [*clauses[:i], clause, *clauses[i + 1 :]], n

    def renamed(literal: int, gone: int) -> int:
        return literal if abs(literal) < gone else literal - literal // abs(literal)

    def changes() -> Arguments:
        for i in random.sample(range(len(clauses)), min(3, len(clauses))):
            yield changed(i, [*(-literal for literal in clauses[i][:1]), *clauses[i][1:]])
        yield from ((kept, n) for kept in fewer(clauses, random))
        for v in range(n, 0, -1):
            kept = [clause for clause in clauses if v not in map(abs, clause)]
            yield [[renamed(literal, v) for literal in clause] for clause in kept], n - 1
        for i, clause in enumerate(clauses):
            yield from (changed(i, shorter) for shorter in fewer(clause, random))

    return admitted(type(formula), changes())


def across_threshold(formula: CNF, random: Random) -> list[CNF]:
    return [type(formula)(first, formula.variables) for first in prefixes(formula.clauses, random)]


def _random_clause(n: int, width: int, random: Random) -> list[int]:
    return [v * random.choice((1, -1)) for v in random.sample(range(1, n + 1), min(width, n))]


def _contradiction(variables: Sequence[int], width: int, random: Random) -> list[list[int]]:
    """The shortest NO with clauses of this width: one for each leaf of a decision tree."""
    if not width or not variables:
        return [[]]
    v, *others = shuffled(variables, random)
    return [
        shuffled([literal, *clause], random)
        for literal in (v, -v)
        for clause in _contradiction(others, width - 1, random)
    ]
