"""Vertex Cover -> Set Cover."""

from hardreg.reductions import Gadget, Role, Rule
from hardreg.textbook import SetCover, VertexCover

EDGE = Role("edge", "edge", "Each edge must be covered, so each becomes an element.")
VERTEX = Role(
    "vertex",
    "vertex",
    "Each vertex becomes a set, which holds the edges that it touches. So each element lies in two "
    "sets, those of its edge's ends.",
)


class Incidence(Rule):
    """Some k vertices touch every edge exactly when some k of these sets hold every element.

    Construction. The elements are the edges, the sets are the vertices, and the limit k stays.

    Completeness. Take the sets of the vertices in a vertex cover. Each edge has an end among those
    vertices, so each element is in one of those sets.

    Soundness. Take the vertices whose sets were chosen. Each element is in a chosen set, so each
    edge has a chosen end: they are a vertex cover, and there are at most k.
    """

    source_problem = VertexCover
    target_problem = SetCover

    def forward(self, graph):
        sets = [[e for e, edge in enumerate(graph.edges) if v in edge] for v in range(graph.n)]
        return SetCover(len(graph.edges), sets, graph.k)

    def embed(self, graph, vertices):
        return vertices

    def decode(self, graph, sets):
        return sets

    def name_gadgets(self, graph):
        for e, (u, v) in enumerate(graph.edges):
            yield Gadget(EDGE.of(e), elements={e: f"{u}-{v}"})
        for v in range(graph.n):
            yield Gadget(VERTEX.of(v), sets={v: f"S{v}"})
