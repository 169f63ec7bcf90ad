"""3SAT -> 3-Colouring."""

from math import ceil, sqrt

from hardreg.reductions import Gadget, Role, Rule, literal_name
from hardreg.textbook import ThreeColouring, ThreeSat

TRUE, FALSE, NEITHER = range(3)

PALETTE = Role(
    "palette",
    "",
    "A triangle needs all three colours. Whichever its corners get, call them T for true, F for "
    "false and N for neither.",
)
VALUE = Role(
    "variable",
    "variable",
    "A variable and its negation make a triangle with N. So one of the two has the colour T and "
    "the other F: colouring them gives the variable a value.",
)
OR = Role(
    "or",
    "clause",
    "A triangle takes a clause's first two literals as inputs. (A dashed vertex is one from the "
    "left, drawn again.) If both are F, the two corners that they touch must be T and N, so the "
    "tip is F. If either is T, the tip can be T.",
)
OR_AGAIN = Role(
    "or again",
    "clause",
    "A second such triangle takes that tip and the third literal. Its own tip stands for the whole "
    "clause: it must be F if all three literals are, and otherwise it can be T.",
)
HOLDS = Role(
    "must be true",
    "clause",
    "That last tip is joined to F and to N. So it has the colour T, which is possible only if one "
    "of the clause's literals is true.",
)


def vertex(literal):
    return 1 + 2 * abs(literal) + (literal < 0)


def gadgets(formula):
    """For each "or": its two inputs, and the first of its three corners. The last is its output."""
    for i, (a, b, c) in enumerate(formula.clauses):
        first = 3 + 2 * formula.variables + 6 * i
        yield vertex(a), vertex(b), first
        yield first + 2, vertex(c), first + 3


def triangle(u, v, w):
    return [(u, v), (v, w), (u, w)]


class OrGadgets(Rule):
    """A formula is satisfiable exactly when this graph has a colouring with three colours.

    Construction. One triangle names the colours, a triangle on N gives each variable a value, and
    two "or" triangles for each clause end in a tip that must be T.

    Completeness. Colour each true literal like T, and each false one like F. Colour a tip F if both
    of its inputs are F. Otherwise colour it T, with F on a corner whose input is T, and N on the
    other corner. Every clause has a true literal, so every last tip is T.

    Soundness. In any colouring, call a variable true if it has the colour of T. Suppose that a
    clause had three false literals. Its first tip would be F, and so would its last. But that one
    is joined to F. So every clause has a true literal.
    """

    source_problem = ThreeSat
    target_problem = ThreeColouring

    def forward(self, formula):
        edges = triangle(TRUE, FALSE, NEITHER)
        for v in range(1, formula.variables + 1):
            edges += triangle(vertex(v), vertex(-v), NEITHER)
        for place, (left, right, first) in enumerate(gadgets(formula)):
            edges += [(left, first), (right, first + 1), *triangle(first, first + 1, first + 2)]
            if place % 2:  # the output of a whole clause
                edges += [(first + 2, FALSE), (first + 2, NEITHER)]
        return ThreeColouring(3 + 2 * formula.variables + 6 * len(formula.clauses), edges)

    def embed(self, formula, assignment):
        colours = [TRUE, FALSE, NEITHER]
        for literal in assignment:
            colours += [TRUE, FALSE] if literal > 0 else [FALSE, TRUE]
        for left, right, _ in gadgets(formula):
            if colours[left] == TRUE:
                colours += [FALSE, NEITHER, TRUE]
            elif colours[right] == TRUE:
                colours += [NEITHER, FALSE, TRUE]
            else:
                colours += [TRUE, NEITHER, FALSE]
        return colours

    def decode(self, formula, colours):
        variables = range(1, formula.variables + 1)
        return [v if colours[vertex(v)] == colours[TRUE] else -v for v in variables]

    def name_gadgets(self, formula):
        """The palette and the variables stand on the left, and the clauses in columns beside."""
        n, m = formula.variables, len(formula.clauses)
        middle = 1.2 * n - 0.7
        corners = {TRUE: (0, middle - 0.7), FALSE: (0, middle + 0.7), NEITHER: (1.1, middle)}
        yield Gadget(PALETTE, vertices={TRUE: "T", FALSE: "F", NEITHER: "N"}, places=corners)
        for v in range(1, n + 1):
            names = {vertex(literal): literal_name(literal) for literal in (v, -v)}
            places = {u: (3, 2.4 * (v - 1) + down) for down, u in enumerate(names)}
            yield Gadget(VALUE.of(v - 1), vertices=names, places=places)
        ors, rows = list(gadgets(formula)), max(2, ceil(sqrt(m)))
        for i in range(m):
            (a, b, first), (_, c, second) = ors[2 * i : 2 * i + 2]
            left, top = 4.8 + 6.5 * (i // rows), 3.3 * (i % rows) + 0.3
            shape = {a: (0, 0), first: (1.1, 0), b: (0, 1), first + 1: (1.1, 1)}
            shape |= {
                first + 2: (2, 0.5),
                second: (3.1, 0.5),
                c: (2, 1.75),
                second + 1: (3.1, 1.75),
            }
            shape |= {second + 2: (4, 1.1), FALSE: (5.1, 0.6), NEITHER: (5.1, 1.6)}
            at = {u: (left + x, top + y) for u, (x, y) in shape.items()}
            for role, inputs, u, tip in (
                (OR, [a, b], first, ""),
                (OR_AGAIN, [c], second, f"C{i + 1}"),
            ):
                names = {u: "", u + 1: "", u + 2: tip}
                places = {w: at[w] for w in (*names, *inputs)}
                yield Gadget(role.of(i), vertices=names, places=places, label="or")
            ties = [(second + 2, FALSE), (second + 2, NEITHER)]
            yield Gadget(HOLDS.of(i), edges=ties, places={u: at[u] for u in (FALSE, NEITHER)})
