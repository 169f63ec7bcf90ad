"""SMT-LIB, in linear real arithmetic: is the threshold met, or what is the least loss?

The loss is quadratic in x, but only least-squares fits matter. There the residual r is orthogonal
to the columns in use, so r'r = r'(Ax - b) = -r'b, which is linear.
"""

from collections.abc import Iterable, Iterator

from hardreg.exporters.contents import Contents, text_file
from hardreg.problems import Exact, Regression, SparseRegression
from hardreg.problems.exact import to_text


def render(contents: Contents) -> dict[str, bytes]:
    instance = contents.instance
    sparse, A = isinstance(instance, SparseRegression), instance.A
    lines = [*contents.comments(";"), "(set-logic QF_LRA)"]
    lines += [f"(declare-const x{j} Real)" for j in range(A.width)]
    lines += [f"(declare-const used{item} Bool)" for item in instance.items]
    for i, row in enumerate(A.rows()):
        residual = _sum([_real(-instance.b[i]), *(f"(* {_real(a)} x{j})" for j, a in row.items())])
        counted = residual if sparse else f"(ite used{i} 0.0 {residual})"
        lines.append(f"(define-fun r{i} () Real {counted})")
    if sparse:
        lines += [f"(assert (or used{j} (= x{j} 0.0)))" for j in instance.items]
    spent = _sum(f"(ite used{item} 1.0 0.0)" for item in instance.items)
    lines.append(f"(assert (<= {spent} {_real(instance.k)}))")
    if contents.minimise:  # an extension of SMT-LIB, which Z3 and OptiMathSAT read
        lines += [*_least_squares(instance), "(minimize loss)", "(check-sat)", "(get-objectives)"]
    elif instance.threshold:
        limit = f"(assert (<= loss {_real(instance.threshold)}))"
        lines += [*_least_squares(instance), limit, "(check-sat)"]
    else:
        lines += [*(f"(assert (= r{i} 0.0))" for i in range(A.height)), "(check-sat)"]
    return {"": text_file(lines)}


def _least_squares(instance: Regression) -> Iterator[str]:
    terms: list[list[str]] = [[] for _ in range(instance.A.width)]
    for i, row in enumerate(instance.A.rows()):
        for j, a in row.items():
            terms[j].append(f"(* {_real(a)} r{i})")
    optional = set(instance.items) if isinstance(instance, SparseRegression) else set()
    for j, column in enumerate(terms):
        orthogonal = f"(= {_sum(column)} 0.0)"
        yield f"(assert {f'(=> used{j} {orthogonal})' if j in optional else orthogonal})"
    loss = _sum(f"(* {_real(-b)} r{i})" for i, b in enumerate(instance.b))
    yield f"(define-fun loss () Real {loss})"


def _sum(terms: Iterable[str]) -> str:
    listed = list(terms) or ["0.0"]
    return listed[0] if len(listed) == 1 else f"(+ {' '.join(listed)})"


def _real(value: Exact) -> str:
    size = f"{to_text(abs(value.numerator))}.0"
    if value.denominator != 1:
        size = f"(/ {size} {to_text(value.denominator)}.0)"
    return f"(- {size})" if value < 0 else size
