"""A CPLEX LP file with SOS1 constraints, so with no bound on x.

x<j> is the solution. The binary z<i> is 1 for an item that is not used, and shares an SOS1 set
with x<i> (sparse) or with w<i>, the excused part of a residual (robust). r<i> is what counts.
"""

from collections.abc import Iterable
from fractions import Fraction

from hardreg.exporters.contents import Contents, text_file
from hardreg.problems import BadInput, Exact, SparseRegression
from hardreg.problems.exact import for_people
from hardreg.solvers.doubles import nearest

_TERMS_A_LINE = 4
# SCIP reads the first as 0 and the second as infinity. Gurobi refuses a very long number.
_ZERO, _INFINITY, _LONGEST = Fraction(1, 10**9), 10**20, 100
_HEADER = [
    "\\ For SCIP, Gurobi or CPLEX. They solve it within their tolerances, and so prove nothing.",
    "\\ CBC ignores a quadratic row, such as `squares`, and then reports a solution of a NO.",
]


def render(contents: Contents) -> dict[str, bytes]:
    instance = contents.instance
    A, items, sparse = instance.A, instance.items, isinstance(instance, SparseRegression)
    threshold = 0 if contents.minimise else instance.threshold
    text = _numbers(contents, [*(max(a, -a) for a in A.values()), *instance.b, threshold])
    residuals = range(A.height) if contents.minimise or threshold else range(0)

    # The variable `zero` keeps every line well formed, even for an empty row or objective.
    lines = ["Minimize", f" objective: {'loss' if contents.minimise else 'zero'}", "Subject To"]
    for i, row in enumerate(A.rows()):
        terms = [f"{'-' if a < 0 else '+'} {text[max(a, -a)]} x{j}" for j, a in row.items()]
        terms += [f"- w{i}"] * (not sparse) + [f"- r{i}"] * bool(residuals)
        lines.append(f" row{i}: {_wrapped(terms or ['zero'])} = {text[instance.b[i]]}")
    # CPLEX refuses an SOS1 set with a variable that no row has named.
    unnamed = [f"+ 0 x{j}" for j in sorted({*range(A.width)} - {*A.as_sparse().sparse.indices})]
    unused = _wrapped(["zero", *unnamed, *(f"+ z{item}" for item in items)])
    lines.append(f" budget: {unused} >= {len(items) - instance.k}")
    if residuals:
        # A loss variable, which is not negative, gives the solver's relaxation a bound at once.
        lines.append(f" squares: - loss + [ {_wrapped(f'+ r{i}^2' for i in residuals)} ] <= 0")
    if residuals and not contents.minimise:
        lines.append(f" threshold: loss <= {text[threshold]}")
    free = [f"x{j}" for j in range(A.width)] + [f"r{i}" for i in residuals]
    free += [] if sparse else [f"w{i}" for i in items]
    lines += ["Bounds", " zero = 0", *(f" {name} free" for name in free)]
    lines += ["Binaries", *(f" z{item}" for item in items), "SOS"]
    lines += [f" use{i}: S1:: {'x' if sparse else 'w'}{i}:1 z{i}:2" for i in items]
    return {"": text_file([*_HEADER, *contents.comments("\\"), *lines, "End"])}


def _numbers(contents: Contents, values: Iterable[Exact]) -> dict[Exact, str]:
    texts = contents.decimals(values)
    for value, text in texts.items():
        size = max(value, -value)
        if abs(nearest(value)) >= _INFINITY:
            raise BadInput(f"LP solvers read {for_people(value)} as infinity; export .smt2")
        if 0 < size <= _ZERO or len(text) > _LONGEST:
            contents.round(value)
            texts[value] = repr(nearest(value)) if size > _ZERO else "0"
    return texts


def _wrapped(terms: Iterable[str]) -> str:
    listed = list(terms)
    starts = range(0, len(listed), _TERMS_A_LINE)
    return "\n   ".join(" ".join(listed[at : at + _TERMS_A_LINE]) for at in starts)
