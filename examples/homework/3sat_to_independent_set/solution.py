"""3SAT -> Independent Set."""

from itertools import combinations

from hardreg.reductions import Gadget, Role, Rule, literal_name
from hardreg.textbook import IndependentSet, ThreeSat

TRIANGLE = Role(
    "triangle",
    "clause",
    "Each clause gets a vertex for each of its three literals, all joined. An independent set can "
    "take only one of them: the literal that is to make this clause true.",
)
CONFLICT = Role(
    "conflict",
    "variable",
    "Each literal is joined to its negation, wherever that stands. So an independent set never "
    "takes both, and all that it takes can be true at once.",
)


def literals(formula):
    """The literal of each vertex. Those of clause i are the vertices 3i, 3i + 1 and 3i + 2."""
    return [literal for clause in formula.clauses for literal in clause]


class Triangles(Rule):
    """A formula is satisfiable exactly when this graph has an independent set with a vertex for
    each clause.

    Construction. There is a triangle for each clause, and an edge between any two opposite
    literals. The size k that is asked for is the number of clauses.

    Completeness. From each triangle, take one literal that is true. That makes k vertices. No two
    share a triangle, and two true literals are never opposite, so no edge joins them.

    Soundness. An independent set has at most one vertex in each of the k triangles. With k
    vertices, it has one in each. No two are opposite, so make them all true, and give any other
    variable either value. Then every clause has a true literal.
    """

    source_problem = ThreeSat
    target_problem = IndependentSet

    def forward(self, formula):
        literal = literals(formula)
        pairs = combinations(range(len(literal)), 2)
        edges = [(u, v) for u, v in pairs if u // 3 == v // 3 or literal[u] == -literal[v]]
        return IndependentSet(len(literal), edges, len(formula.clauses))

    def embed(self, formula, assignment):
        return [
            next(3 * i + place for place in range(3) if clause[place] in assignment)
            for i, clause in enumerate(formula.clauses)
        ]

    def decode(self, formula, vertices):
        literal = literals(formula)
        true = {literal[vertex] for vertex in vertices}
        return [v if v in true else -v for v in range(1, formula.variables + 1)]

    def name_gadgets(self, formula):
        literal = literals(formula)
        for i in range(len(formula.clauses)):
            names = {u: literal_name(literal[u]) for u in range(3 * i, 3 * i + 3)}
            yield Gadget(TRIANGLE.of(i), vertices=names, label=f"C{i + 1}")
        pairs = list(combinations(range(len(literal)), 2))
        for v in range(1, formula.variables + 1):
            opposite = [(u, w) for u, w in pairs if {literal[u], literal[w]} == {v, -v}]
            yield Gadget(CONFLICT.of(v - 1), edges=opposite)
