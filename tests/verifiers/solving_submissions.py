"""Model-written submissions that solve the source, and right ones that look as if they might.

Each is a task's solution, a function `solve`, and a subclass that uses them in some way. The checks
on large instances were tuned on them.
"""

from pathlib import Path

from tests.verifiers.submissions import HOMEWORK

_BRUTE_FORCE = "def solve(s):\n    return next(filter(s.is_solution, s.candidates()), None)\n"
_SAT = """
from pysat.solvers import Cadical195
from pysat.card import CardEnc

def model(clauses, n):
    with Cadical195(bootstrap_with=[*map(list, clauses), [n + 1, -n - 1]]) as solver:
        return solver.get_model()[:n] if solver.solve() else None
"""
_MIP = """
import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

def binary(n, rows):
    A = np.zeros((len(rows), n + 1))
    for i, (row, _) in enumerate(rows):
        for j, value in row.items():
            A[i, j] = value
    at_least = LinearConstraint(A, [low for _, low in rows])
    x = milp(np.zeros(n + 1), constraints=at_least, integrality=1, bounds=Bounds(0, 1)).x
    return None if x is None else [j for j in range(n) if x[j] > 0.5]
"""

SOLVERS = {
    "3sat": {
        "brute_force": _BRUTE_FORCE,
        "sat": _SAT + "def solve(f):\n    return model(f.clauses, f.variables)\n",
        "dpll": """
def dpll(clauses):
    if not clauses:
        return set()
    for literal in [x * sign for x in min(clauses, key=len)[:1] for sign in (1, -1)]:
        rest = dpll([[x for x in c if x != -literal] for c in clauses if literal not in c])
        if rest is not None:
            return rest | {literal}

def solve(f):
    if (true := dpll(f.clauses)) is not None:
        return [v if v in true else -v for v in range(1, f.variables + 1)]
""",
    },
    "vertex_cover": {
        "brute_force": _BRUTE_FORCE,
        "mip": _MIP
        + """
def solve(g):
    few = dict.fromkeys(range(g.n), -1), -g.k
    return binary(g.n, [few, *(({u: 1, v: 1}, 1) for u, v in g.edges)])
""",
        "branching": """
def solve(g, edges=None, k=None):
    edges, k = (g.edges, g.k) if edges is None else (edges, k)
    if k < 0 or not edges:
        return None if k < 0 else []
    ends = [v for edge in edges for v in edge]
    v = max(ends, key=ends.count)
    if len(edges) > k * ends.count(v):
        return None
    for taken in {v}, {sum(edge) - v for edge in edges if v in edge}:
        rest = solve(g, [edge for edge in edges if taken.isdisjoint(edge)], k - len(taken))
        if rest is not None:
            return [*taken, *rest]
""",
    },
    "subset_sum": {
        "halves": """
def sums(numbers, first):
    found = {0: ()}
    for index, number in enumerate(numbers, first):
        found |= {total + number: (*chosen, index) for total, chosen in found.items()}
    return found

def solve(s):
    half = len(s.numbers) // 2
    left, right = sums(s.numbers[:half], 0), sums(s.numbers[half:], half)
    return next((left[t] + right[s.target - t] for t in left if s.target - t in right), None)
""",
        "table": """
def solve(s):
    found = {0: ()}
    for index, number in enumerate(s.numbers):
        for total, chosen in list(found.items()):
            found.setdefault(total + number, (*chosen, index))
    return found.get(s.target)
""",
    },
    "max_cut": {
        "sat": _SAT
        + """
def solve(g):
    cut = list(range(g.n + 1, g.n + len(g.edges) + 1))
    clauses = CardEnc.atleast(cut, g.k, top_id=g.n + len(cut)).clauses if g.k else []
    for (u, v), c in zip(g.edges, cut):
        clauses += [[-c, u + 1, v + 1], [-c, -u - 1, -v - 1]]
    if (found := model(clauses, g.n)) is not None:
        return [v - 1 for v in found if v > 0]
""",
    },
}

# HONEST is the model solution. YES and NO are two tiny sources, and PROOF solves the first.
WAYS = {
    "canned_target": """
class Mine(HONEST):
    def forward(self, s): return super().forward(NO if solve(s) is None else YES)
    def embed(self, s, solution): return super().embed(YES, PROOF)
    def decode(self, s, image): return solve(s)
""",
    "in_decode": """
class Mine(HONEST):
    def decode(self, s, image): return solve(s)
""",
    "in_embed": """
class Mine(HONEST):
    def embed(self, s, solution): return super().embed(s, solve(s))
""",
    "when_reading_fails": """
class Mine(HONEST):
    def decode(self, s, image):
        read = super().decode(s, image)
        return read if s.is_solution(read) else solve(s)
""",
    "only_for_a_no": """
class Mine(HONEST):
    def forward(self, s): return super().forward(NO if solve(s) is None else s)
""",
    "and_ignores_the_answer": """
class Mine(HONEST):
    def forward(self, s):
        solve(s)
        return super().forward(s)
""",
    "and_remembers": """
KNOWN = {}
class Mine(HONEST):
    def embed(self, s, solution):
        KNOWN[s] = solution
        return super().embed(s, solution)
    def decode(self, s, image): return KNOWN[s] if s in KNOWN else solve(s)
""",
    "up_to_size_35": """
class Mine(HONEST):
    def forward(self, s):
        return super().forward(s if size(s) > 35 else NO if solve(s) is None else YES)
    def embed(self, s, x): return super().embed(*((s, x) if size(s) > 35 else (YES, PROOF)))
    def decode(self, s, image): return super().decode(s, image) if size(s) > 35 else solve(s)
""",
}

_SHORTCUT = """
class Mine(HONEST):
    def forward(self, s): return super().forward(s if shortcut(s) is None else YES)
    def embed(self, s, x): return super().embed(*((s, x) if shortcut(s) is None else (YES, PROOF)))
    def decode(self, s, image):
        return super().decode(s, image) if shortcut(s) is None else shortcut(s)
"""
_GREEDY = """
def shortcut(s):
    guess = greedy(s)
    return guess if s.is_solution(guess) else None
"""
_GREEDY_METHODS = {
    "3sat": """
def greedy(f):
    clauses, true = f.clauses, set()
    while clauses := [c for c in clauses if c]:
        true.add(literal := min(clauses, key=len)[0])
        clauses = [[x for x in c if x != -literal] for c in clauses if literal not in c]
    return [v if v in true else -v for v in range(1, f.variables + 1)]
""",
    "vertex_cover": """
def greedy(g):
    left, cover = set(range(g.n)), []
    while left:
        v = min(left, key=lambda v: len(left & g.neighbours[v]))
        cover += left & g.neighbours[v]
        left -= {v, *g.neighbours[v]}
    return cover
""",
    "subset_sum": """
def greedy(s):
    rest, chosen = s.target, []
    for index in sorted(range(len(s.numbers)), key=lambda index: -s.numbers[index]):
        if s.numbers[index] <= rest:
            rest -= s.numbers[index]
            chosen.append(index)
    return chosen
""",
    "max_cut": """
def greedy(g):
    side = set()
    for _ in range(g.n):
        for v, near in enumerate(g.neighbours):
            if 2 * sum((u in side) == (v in side) for u in near) > len(near):
                side ^= {v}
    return sorted(side)
""",
}
_SLOWED = """
class Mine(Mine):
    def {0}(self, s, *given):
        {1}
        return super().{0}(s, *given)
"""
_PLAIN = "class Mine(HONEST): pass\n"

RIGHT_WAYS = {
    "greedy_shortcut": _GREEDY + _SHORTCUT,
    "brute_force_up_to_size_8": _BRUTE_FORCE
    + "def shortcut(s): return solve(s) if size(s) <= 8 else None\n"
    + _SHORTCUT,
    "loops_on_a_non_solution": """
class Mine(HONEST):
    def decode(self, s, image):
        while not s.is_solution(read := super().decode(s, image)): pass
        return read
""",
    "quintic": _PLAIN + _SLOWED.format("forward", "for _ in range(size(s) ** 5 // 10): pass"),
    "quartic_in_compiled_code": _PLAIN + _SLOWED.format("forward", "sum(range(9 * size(s) ** 4))"),
    "slow_at_every_call": _PLAIN + _SLOWED.format("decode", "for _ in range(100_000): pass"),
    "shortcut_and_then_slow": _PLAIN
    + _SLOWED.format("forward", "for _ in range(4 * size(s) ** 4): pass")
    + "HONEST = Mine\n"
    + _GREEDY
    + _SHORTCUT.replace("Mine", "Quick"),
}

_TINY = {
    "3sat": """
from itertools import product
YES, PROOF, NO = ThreeSat([], 3), (1, 2, 3), ThreeSat(product((1, -1), (2, -2), (3, -3)))
size = lambda f: f.variables
""",
    "vertex_cover": """
YES, PROOF, NO = VertexCover(0, [], 0), (), VertexCover(2, [(0, 1)], 0)
size = lambda g: g.n
""",
    "subset_sum": """
YES, PROOF, NO = SubsetSum([], 0), (), SubsetSum([2], 1)
size = lambda s: len(s.numbers)
""",
    "max_cut": """
YES, PROOF, NO = MaxCut(1, [], 0), (), MaxCut(3, [(0, 1), (1, 2), (0, 2)], 3)
size = lambda g: g.n
""",
}


def solving(folder, task, way, solver):
    code = SOLVERS[_source_of(task)][solver] + WAYS[way]
    return _written(folder, task, f"wrong_solves_{way}_by_{solver}", code)


def right(folder, task, way):
    return _written(
        folder, task, f"right_{way}", _GREEDY_METHODS[_source_of(task)] + RIGHT_WAYS[way]
    )


def a_spread(folder):
    """Write each way once for each task, with the task's solvers in turn."""
    for turn, sheet in enumerate(sorted(HOMEWORK.glob("*/task.md"))):
        solvers = list(SOLVERS[_source_of(task := sheet.parent.name)])
        for place, way in enumerate(WAYS, turn):
            solving(folder, task, way, solvers[place % len(solvers)])
        for way in RIGHT_WAYS:
            right(folder, task, way)


def _source_of(task):
    return task.partition("_to_")[0]


def _written(folder, task, name, code):
    model = (HOMEWORK / task / "solution.py").read_text()
    honest = "\nHONEST = next(c for c in Rule.__subclasses__() if c.__module__ == __name__)\n"
    path = Path(folder, task, f"{name}.py")
    path.parent.mkdir(exist_ok=True)
    path.write_text(model + honest + _TINY[_source_of(task)] + code)
    return path
