"""Max-Cut -> robust regression."""

from math import floor

from hardreg.problems import Matrix, RobustRegression
from hardreg.reductions import Gadget, Role, Rule
from hardreg.textbook import MaxCut

SIDE = Role(
    "side",
    "vertex",
    "Each vertex gets an unknown. Think of it as 1 on one side of the cut, and 0 on the other.",
)
STEP = Role(
    "one apart",
    "edge",
    "Each edge gets two rows: the difference of its ends' unknowns is 1, and it is -1. At most one "
    "of the two can fit, and one does if the ends are exactly 1 apart, as on a cut edge.",
)


class UnitSteps(Rule):
    """Some cut has at least k edges exactly when some x fits at least k of these rows exactly.

    Construction. With m edges there are 2m rows. The target's budget is not the cut's k, but
    2m - k. That many rows may be ignored, so k rows must fit. No two of those can belong to one
    edge.

    Completeness. Give the vertices of one side the value 1, and the others 0. The ends of a cut
    edge are then 1 apart, so one of its rows fits. That makes k rows. Ignore the others.

    Soundness. x need not be 0 or 1, so round each value down, and put the vertex on one side if the
    result is odd and on the other if it is even. Two values that are exactly 1 apart land on
    different sides. So each of the k rows that fit gives a cut edge.
    """

    source_problem = MaxCut
    target_problem = RobustRegression

    def forward(self, graph):
        rows = [{u: 1, v: -1} for u, v in graph.edges for _ in range(2)]
        b = [1, -1] * len(graph.edges)
        return RobustRegression(Matrix.from_rows(rows, graph.n), b, len(rows) - graph.k)

    def embed(self, graph, side):
        return [int(v in side) for v in range(graph.n)]

    def decode(self, graph, x):
        return [v for v in range(graph.n) if floor(x[v]) % 2]

    def name_gadgets(self, graph):
        for v in range(graph.n):
            yield Gadget(SIDE.of(v), columns={v: f"x{v}"})
        for e, (u, v) in enumerate(graph.edges):
            names = {2 * e: f"x{u} - x{v} = 1", 2 * e + 1: f"x{u} - x{v} = -1"}
            yield Gadget(STEP.of(e), rows=names)
