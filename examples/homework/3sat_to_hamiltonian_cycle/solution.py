"""3SAT -> Hamiltonian Cycle."""

from itertools import pairwise

from hardreg.reductions import Gadget, Role, Rule, literal_name
from hardreg.textbook import DirectedHamiltonianCycle, ThreeSat

ROW = Role(
    "row",
    "variable",
    "Each variable gets a row of vertices, with arcs both ways. A cycle must run through the whole "
    "row: rightwards means that the variable is true, and leftwards that it is false.",
)
LINK = Role(
    "link",
    "variable",
    "Each end of a row leads to both ends of the next, and the last row leads back to the first. "
    "So each row's direction is a free choice. (A dashed vertex is that end, drawn again.)",
)
DETOUR = Role(
    "detour",
    "clause",
    "Each clause gets one vertex, which the cycle must visit too. The row of each of its literals "
    "has a detour through it: rightwards for a plain variable, and leftwards for a negated one. So "
    "only a true literal can pay the visit.",
)


def layout(formula):
    """Each variable's row, and the clause that each step along a row can visit on the way."""
    rows, detours, free = [], {}, len(formula.clauses)
    for v in range(1, formula.variables + 1):
        first, free = free, free + 2
        for i, clause in enumerate(formula.clauses):
            if v in clause or -v in clause:
                detours[(free, free + 1) if v in clause else (free + 1, free)] = i
                free += 3
        free += 1
        rows.append(range(first, free))
    return rows, detours


class RowsAndDetours(Rule):
    """A formula is satisfiable exactly when this graph has a Hamiltonian cycle.

    Construction. A row has a pair of vertices for each clause that holds its variable, and the
    detour leaves from one of the pair and comes back to the other. A spare vertex stands on each
    side of every pair.

    Completeness. Run through the rows in turn, rightwards for a true variable and leftwards for a
    false one. Each clause has a true literal, whose detour points the way that its row is run. Take
    one such detour for each clause.

    Soundness. A cycle that left a row for a clause and came back elsewhere would strand the other
    vertex of that pair, or a spare one beside it. So it runs through each row in one direction,
    which gives the variable a value. It visits each clause by a detour in that direction, so each
    clause has a true literal.
    """

    source_problem = ThreeSat
    target_problem = DirectedHamiltonianCycle

    def forward(self, formula):
        rows, detours = layout(formula)
        arcs = [arc for (u, v), i in detours.items() for arc in ((u, i), (i, v))]
        for row, following in pairwise([*rows, rows[0]]):
            arcs += [*pairwise(row), *pairwise(reversed(row))]
            arcs += [(u, v) for u in (row[0], row[-1]) for v in (following[0], following[-1])]
        return DirectedHamiltonianCycle(rows[-1].stop, arcs)

    def embed(self, formula, assignment):
        rows, detours = layout(formula)
        path = [u for row, v in zip(rows, assignment, strict=True) for u in row[:: v // abs(v)]]
        cycle, visited = path[:1], set()
        for step in pairwise(path):
            if step in detours and detours[step] not in visited:
                visited.add(detours[step])
                cycle.append(detours[step])
            cycle.append(step[1])
        return cycle

    def decode(self, formula, cycle):
        after = dict(pairwise([*cycle, cycle[0]]))
        rows, _ = layout(formula)
        return [v if after[row[0]] == row[1] else -v for v, row in enumerate(rows, start=1)]

    def name_gadgets(self, formula):
        """The rows lie one under another, and each clause stands above its pairs."""
        rows, detours = layout(formula)
        right, drop = 3 * len(formula.clauses) + 2, 1.5
        across = {}
        for pair, i in detours.items():
            across |= {min(pair) + step: 3 * i + x for step, x in enumerate((2.1, 2.9, 4))}
        for v, row in enumerate(rows):
            across |= {row[0]: 0, row[1]: 1, row[-1]: right}
            names = dict.fromkeys(row, "") | {row[0]: f"L{v + 1}", row[-1]: f"R{v + 1}"}
            places = {u: (across[u], drop * v) for u in row}
            yield Gadget(ROW.of(v), vertices=names, places=places, label=literal_name(v + 1))
        for v, (row, following) in enumerate(pairwise([*rows, rows[0]])):
            for end, other, outward in (0, -1, -1), (-1, 0, 1):
                u, below, opposite = row[end], following[end], following[other]
                again = {opposite: (across[u] + outward, drop * v + 0.85)}
                if following is rows[0]:
                    again[below] = across[u], drop * v + 1.1
                yield Gadget(LINK.of(v), edges=[(u, below), (u, opposite)], places=again)
        for i in range(len(formula.clauses)):
            yield Gadget(DETOUR.of(i), vertices={i: f"C{i + 1}"}, places={i: (3 * i + 2.5, -1.5)})
