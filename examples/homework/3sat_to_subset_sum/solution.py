"""3SAT -> Subset Sum."""

from hardreg.reductions import Gadget, Role, Rule, literal_name
from hardreg.textbook import SubsetSum, ThreeSat

VARIABLE_DIGIT = Role(
    "variable digit",
    "variable",
    "The numbers are written in columns, one for each digit. Each variable gets a digit, in which "
    "the target has a 1.",
)
CLAUSE_DIGIT = Role(
    "clause digit", "clause", "Each clause gets a digit too, in which the target has a 3."
)
LITERALS = Role(
    "literals",
    "variable",
    "A variable and its negation each get a number. Both have a 1 in the variable's digit, so "
    "exactly one is chosen: the true one. Each also has a 1 for every clause that holds it.",
)
FILLERS = Role(
    "fillers",
    "clause",
    "Each clause gets two numbers with a 1 in its digit alone. They can top up one or two true "
    "literals to the 3 that is needed, but they cannot make 3 by themselves.",
)


def index(literal):
    return 2 * (abs(literal) - 1) + (literal < 0)


class Digits(Rule):
    """A formula is satisfiable exactly when some of these numbers add up to the target.

    Construction. A variable's digit is 1 in two numbers, and a clause's in five. So no column can
    add up to ten, nothing is ever carried, and each column is a sum of its own.

    Completeness. Choose the number of each true literal. That puts 1 in each variable's digit, and
    1, 2 or 3 in each clause's. Add that clause's fillers until its digit is 3.

    Soundness. To get 1 in a variable's digit, a solution has exactly one of its two numbers. Make
    that literal true. A clause's digit is 3, and its fillers give at most 2, so one of its literals
    was chosen. So every clause has a true literal.
    """

    source_problem = ThreeSat
    target_problem = SubsetSum

    def forward(self, formula):
        m = len(formula.clauses)
        variables = [10 ** (m + v) for v in range(formula.variables)]
        numbers = [digit for digit in variables for _ in range(2)]
        for i, clause in enumerate(formula.clauses):
            for literal in clause:
                numbers[index(literal)] += 10**i
            numbers += [10**i, 10**i]
        return SubsetSum(numbers, sum(variables) + sum(3 * 10**i for i in range(m)))

    def embed(self, formula, assignment):
        chosen = [index(literal) for literal in assignment]
        for i, clause in enumerate(formula.clauses):
            false = sum(literal not in assignment for literal in clause)
            chosen += [2 * (formula.variables + i) + filler for filler in range(false)]
        return chosen

    def decode(self, formula, chosen):
        return [v if index(v) in chosen else -v for v in range(1, formula.variables + 1)]

    def name_gadgets(self, formula):
        n, m = formula.variables, len(formula.clauses)
        for v in range(n):
            yield Gadget(VARIABLE_DIGIT.of(v), digits={10 ** (m + v): literal_name(v + 1)})
        for i in range(m):
            yield Gadget(CLAUSE_DIGIT.of(i), digits={10**i: f"C{i + 1}"})
        for v in range(1, n + 1):
            yield Gadget(LITERALS.of(v - 1), numbers={index(s): literal_name(s) for s in (v, -v)})
        for i in range(m):
            both = 2 * (n + i), 2 * (n + i) + 1
            yield Gadget(FILLERS.of(i), numbers=dict.fromkeys(both, f"fill C{i + 1}"))
