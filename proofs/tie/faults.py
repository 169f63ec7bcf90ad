"""A fault in each Python rule that shows only past size 32 must not get past Lean.

With the fault in place, `hardreg.check` accepts a NO whose target has a solution, because it
rebuilds the target with the same faulty code.
"""

from dataclasses import replace
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import hardreg
from hardreg.formats.saving import to_json
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, RobustRegression
from hardreg.reductions import RULES
from proofs.tie import programs, rules

KEPT = 33  # the parts 0 to 32

# Each is a NO only because of its parts past 32.
_TRAPS = [
    ExactCover(range(KEPT + 3), [range(start, start + 3) for start in range(0, KEPT, 3)]),
    CNF([*([v + 1] for v in range(KEPT)), [-1]]),
    Clique(range(9), combinations(range(9), 2), 2, 0),
    Max3Lin(1, [(0, 0, 0, 0)] * KEPT + [(0, 0, 0, 1)], 0),
    RobustRegression([[1]] * (KEPT + 1), [0] * KEPT + [1], 0),
]


def clipped(source):
    """The source without its elements, clauses, weights, equations or rows past 32."""
    match to_json(source):
        case {"problem": "exact-cover", "universe": universe, "sets": sets}:
            kept = universe[:KEPT]
            return ExactCover(kept, [held for held in sets if set(held) <= set(kept)])
        case {"problem": "cnf", "clauses": clauses, "variables": variables}:
            return CNF(clauses[:KEPT], variables)
        case {"problem": "clique", "vertices": vertices, "edges": edges}:
            edges = edges[:KEPT] + [(u, v, 0) for u, v, _ in edges[KEPT:]]
            return Clique(vertices, edges, source.k, source.max_weight)
        case {"problem": "max3lin", "variables": variables, "equations": equations}:
            return Max3Lin(variables, equations[:KEPT], source.k, source.relaxed_k)
    if len(source.b) <= KEPT:
        return source
    return source.replace(A=source.A.to_lists()[:KEPT], b=source.b[:KEPT])


def compare():
    with TemporaryDirectory() as folder:
        for name in RULES:
            yield from _with_fault(name, Path(folder, f"{name}.json"))
    print(f"faults: one seeded in each of {len(RULES)} rules")


def _with_fault(name, path):
    rule, forward, least_rows = RULES[name], RULES[name].forward, RULES[name].least_rows
    trap = next(t for t in _TRAPS if _admits(rule, t))
    honest = rule().certify(trap, evidence="transfer")
    solution = rule().embed(clipped(trap), hardreg.certify(clipped(trap)).solution)
    with (
        patch.object(rule, "forward", lambda self, source: forward(self, clipped(source))),
        patch.object(rule, "least_rows", lambda self, source: least_rows(self, clipped(source))),
    ):
        cases = (rules.case(name, source) for source in rules.seeded(name))
        if not any(programs.compared([case]) == ["differs: target"] for case in cases):
            yield f"{name}: the comparison misses a fault past size 32"
        false = replace(honest, target=rule().forward(trap))
        if hardreg.check(false).answer != "no" or not false.target.is_solution(solution):
            yield f"{name}: the seeded fault does not make a false certificate"
        hardreg.save(false, path)
    too_small = (rows := rule().least_rows(trap)) and rows > false.target.A.height
    if programs.verdicts([path]) != ["target-size" if too_small else "target-rebuilt"]:
        yield f"{name}: hardreg-verified does not reject the faulty target"


def _admits(rule, source):
    try:
        rule.source_problem.admit(source)
    except hardreg.BadInput:
        return False
    return True
