"""SMT-LIB: satisfiable exactly when some x within the budget k meets the threshold."""

from collections.abc import Iterable

from hardreg.exporters.contents import Contents, text_file
from hardreg.problems import Exact, SparseRegression
from hardreg.problems.exact import to_text


def render(contents: Contents) -> dict[str, bytes]:
    instance = contents.instance
    sparse, exact_fit = isinstance(instance, SparseRegression), instance.threshold == 0
    lines = [*contents.comments(";"), f"(set-logic {'QF_LRA' if exact_fit else 'QF_NRA'})"]
    lines += [f"(declare-const x{j} Real)" for j in range(instance.A.width)]
    lines += [f"(declare-const used{item} Bool)" for item in instance.items]
    for i, row in enumerate(instance.A.rows()):
        residual = _sum([_real(-instance.b[i]), *(f"(* {_real(a)} x{j})" for j, a in row.items())])
        counted = residual if sparse else f"(ite used{i} 0.0 {residual})"
        lines.append(f"(define-fun r{i} () Real {counted})")
    if sparse:
        lines += [f"(assert (or used{j} (= x{j} 0.0)))" for j in instance.items]
    spent = _sum(f"(ite used{item} 1.0 0.0)" for item in instance.items)
    lines.append(f"(assert (<= {spent} {_real(instance.k)}))")
    rows = range(instance.A.height)
    if exact_fit:
        lines += [f"(assert (= r{i} 0.0))" for i in rows]
    else:
        loss = _sum(f"(* r{i} r{i})" for i in rows)
        lines.append(f"(assert (<= {loss} {_real(instance.threshold)}))")
    return {"": text_file([*lines, "(check-sat)"])}


def _sum(terms: Iterable[str]) -> str:
    listed = list(terms) or ["0.0"]
    return listed[0] if len(listed) == 1 else f"(+ {' '.join(listed)})"


def _real(value: Exact) -> str:
    size = f"{to_text(abs(value.numerator))}.0"
    if value.denominator != 1:
        size = f"(/ {size} {to_text(value.denominator)}.0)"
    return f"(- {size})" if value < 0 else size
