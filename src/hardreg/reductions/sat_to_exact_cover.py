"""CNF satisfiability -> Exact Cover."""

from collections.abc import Iterator, Sequence

from hardreg.problems import CNF, ExactCover, Origin, Origins, Role
from hardreg.problems.limits import limit_shape
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.size_bounds import bounded_by
from hardreg.runtime.deadline import paced

VARIABLE = Role("variable", "variable", "Each variable is an element: covering it picks a value.")
CLAUSE = Role("clause", "clause", "Each clause is an element: covering it takes a literal of it.")
OCCURRENCE = Role(
    "occurrence", "clause", "Each literal of a clause is an element, taken early if false."
)
TRUE = Role("true", "variable", "This set makes the variable true, and takes its negations.")
FALSE = Role("false", "variable", "This set makes it false, and takes its plain occurrences.")
SATISFY = Role("satisfy", "clause", "This set satisfies a clause by a literal that is still free.")
SPARE = Role("spare", "clause", "This set mops up a true literal that the clause did not need.")


class SatToExactCover(ProvedRule[CNF, ExactCover]):
    """A formula is satisfiable exactly when its variables, clauses and occurrences have a cover.

    Source: textbook.

    Construction. There is an element for each variable, clause, and occurrence of a literal in a
    clause. Each literal has a set: its variable, and the occurrences that it makes false. Each
    occurrence has two: itself with its clause, and itself alone.

    Completeness. Take the true literals' sets. Give each clause its first true occurrence, and
    cover the other true occurrences alone.

    Soundness. Each variable is covered by one literal's set, which gives an assignment. Each
    clause is covered with an occurrence that this set did not take, so that literal is true.
    """

    name = "sat-to-exact-cover"
    source_problem = CNF
    target_problem = ExactCover
    size_bounds = bounded_by(
        elements="variables + clauses + literals",
        sets="2*variables + 2*literals",
        entries="2*variables + 4*literals",
    )
    shows = "Exact Cover is NP-hard, so a CNF file can reach every target."
    does_not_show = "A one-to-one match of solutions: a clause may pick any of its true literals."

    def forward(self, source: CNF) -> ExactCover:
        n, c, t = source.variables, len(source.clauses), sum(map(len, source.clauses))
        limit_shape(n + c + t, 2 * n + 2 * t, 2 * n + 4 * t, of="the target")
        elements = {f"x{v + 1}": VARIABLE.of(v) for v in range(n)}
        elements |= {f"c{i + 1}": CLAUSE.of(i) for i in range(c)}
        taken_by = {sign * v: [f"x{v}"] for v in range(1, n + 1) for sign in (1, -1)}
        clause_sets: dict[str, tuple[list[str], Origin]] = {}
        for i, literal in _occurrences(source):
            occurrence = f"c{i + 1}/{_name(literal)}"
            elements[occurrence] = OCCURRENCE.of(i)
            taken_by[-literal].append(occurrence)
            clause_sets[f"c{i + 1} by {_name(literal)}"] = [f"c{i + 1}", occurrence], SATISFY.of(i)
            clause_sets[f"spare {occurrence}"] = [occurrence], SPARE.of(i)
        sets = {
            _name(literal): (taken, (TRUE if literal > 0 else FALSE).of(abs(literal) - 1))
            for literal, taken in taken_by.items()
        } | clause_sets
        origins = Origins(list(elements.values()), [origin for _, origin in sets.values()])
        return ExactCover(
            elements, {name: held for name, (held, _) in sets.items()}, origins=origins
        )

    def embed(self, source: CNF, candidate: Sequence[int]) -> tuple[int, ...]:
        true, satisfied = set(candidate), set()
        chosen = [2 * (abs(literal) - 1) + (literal < 0) for literal in candidate]
        for place, (i, literal) in enumerate(_occurrences(source), source.variables):
            if literal in true:
                chosen.append(2 * place + (i in satisfied))
                satisfied.add(i)
        return tuple(sorted(chosen))

    def read_off(self, source: CNF, target: ExactCover, solution: Sequence[int]) -> tuple[int, ...]:
        chosen = set(solution)
        return tuple(v + 1 if 2 * v in chosen else -v - 1 for v in range(source.variables))

    def examples(self) -> tuple[CNF, CNF]:
        return CNF([[1, 2], [-1, 2], [-2, -1]]), CNF([[1, 2], [-1, 2], [-2]])


def _occurrences(source: CNF) -> Iterator[tuple[int, int]]:
    return ((i, literal) for i, clause in paced(enumerate(source.clauses)) for literal in clause)


def _name(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"-x{-literal}"
