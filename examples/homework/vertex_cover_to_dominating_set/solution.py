"""Vertex Cover -> Dominating Set."""

from hardreg.reductions import Gadget, Role, Rule
from hardreg.textbook import DominatingSet, VertexCover

KEPT = Role("kept", "vertex", "The graph stays as it is, with all of its vertices and edges.")
WATCHER = Role(
    "edge vertex",
    "edge",
    "Each edge gets a new vertex, joined to its two ends and to nothing else. To dominate it takes "
    "one of that triangle's corners, just as to cover the edge takes one of its ends.",
)


def isolated(graph):
    return set(range(graph.n)).difference(*graph.edges)


class EdgeTriangles(Rule):
    """A graph has a small vertex cover exactly when, with each edge made into a triangle, it has a
    small dominating set.

    Construction. A vertex with no edge is never needed in a cover, but it must dominate itself. So
    the target's limit is the source's limit k, plus one for each such isolated vertex.

    Completeness. Take the cover, and the isolated vertices. Every other vertex lies in the triangle
    of some edge. The cover has an end of that edge, which dominates the whole triangle.

    Soundness. A dominating set has every isolated vertex. Drop those, which leaves at most k. Swap
    each new vertex in it for an end of its edge. Each edge's new vertex was dominated from within
    its triangle, so now the set has an end of every edge: it is a vertex cover.
    """

    source_problem = VertexCover
    target_problem = DominatingSet

    def forward(self, graph):
        new = [(end, graph.n + e) for e, edge in enumerate(graph.edges) for end in edge]
        n = graph.n + len(graph.edges)
        return DominatingSet(n, [*graph.edges, *new], graph.k + len(isolated(graph)))

    def embed(self, graph, cover):
        return sorted({*cover, *isolated(graph)})

    def decode(self, graph, dominating):
        ends = {v if v < graph.n else graph.edges[v - graph.n][0] for v in dominating}
        return sorted(ends - isolated(graph))

    def name_gadgets(self, graph):
        for v in range(graph.n):
            yield Gadget(KEPT.of(v), vertices={v: str(v)})
        for e, (u, v) in enumerate(graph.edges):
            yield Gadget(WATCHER.of(e), vertices={graph.n + e: f"{u}-{v}"})

    def examples(self):
        """Vertex 4 is isolated."""
        return [VertexCover(5, [(0, 1), (1, 2), (2, 3)], k) for k in (2, 1)]
