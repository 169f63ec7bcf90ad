"""Bounds on a target's sizes, as formulas in the source's: reading, composing and printing them.

A rule writes them as text, because sympy is slow to import and `check` loads the rules.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any

from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt

SizeBounds = Mapping[str, str]


def bounded_by(**formulas: str) -> SizeBounds:
    """State a rule's `size_bounds`, which `hardreg.verify` tests on every instance that it tries.

    A cover has the sizes `elements`, `sets` and `entries`; a formula `variables`, `clauses` and
    `literals`; and a regression instance `rows`, `columns`, `entries` and `k`. Most textbook
    problems have their integer fields, and the lengths of their other fields.

    Parameters
    ----------
    **formulas : str
        For a size of the target, an upper bound as a SymPy formula in the sizes of the source.

    Returns
    -------
    mapping
        The formulas, which cannot be changed.

    Examples
    --------
    >>> from hardreg.reductions import bounded_by
    >>> bounded_by(rows="2*sets + elements", k="sets")["k"]
    'sets'
    """
    return MappingProxyType(formulas)


def printed(bounds: SizeBounds) -> str:
    return "; ".join(f"{size} <= {formula}" for size, formula in bounds.items())


def claimed(bounds: SizeBounds, growth: str, *, is_verified: bool) -> str:
    """What a reader is told about a rule's size. Nothing can check `growth`, which is free text."""
    declared = "" if is_verified or not bounds else " (declared, for hardreg verify to check)"
    claims = [printed(bounds) + declared, growth and f"{growth} (unchecked)"]
    return "; ".join(filter(None, claims)) or "not declared, and so unchecked"


def evaluator(formula: str) -> Callable[[Mapping[str, int]], int]:
    """The formula as a function of the sizes, computed exactly and rounded down."""
    import sympy

    expression = _parsed(formula)
    symbols = sorted(expression.free_symbols, key=str)

    @cache
    def value_at(*values: int) -> int:
        return int(
            sympy.floor(
                expression.xreplace(dict(zip(symbols, map(sympy.Integer, values), strict=True)))
            )
        )

    def evaluate(sizes: Mapping[str, int]) -> int:
        for symbol in symbols:
            if symbol.name not in sizes:
                raise BadInput(f"the source has no size {symbol}, only {', '.join(sizes)}")
        return value_at(*(sizes[symbol.name] for symbol in symbols))

    return evaluate


def composed(steps: Sequence[SizeBounds]) -> SizeBounds:
    """The bounds of a chain, from those of its steps.

    A bound can stand in for a size only in a formula that never falls as sizes rise. Any other
    formula is dropped, as is one that needs a size which the step before does not bound.
    """
    if len(steps) == 1 or not all(steps):
        return steps[0] if all(steps) else {}
    import sympy

    known, *later = ({size: _parsed(text) for size, text in step.items()} for step in steps)
    for step in later:
        values = {_symbol(size): sympy.floor(bound) for size, bound in known.items()}
        known = {
            size: sympy.expand(bound.xreplace(values))
            for size, bound in step.items()
            if bound.free_symbols <= values.keys() and _never_falls(bound)
        }
    return {size: str(bound) for size, bound in known.items()}


def _never_falls(expression: Any) -> bool:
    """Whether its form shows that it is not negative, and does not fall as any size rises."""
    import sympy

    if expression.is_Atom:
        return bool(expression.is_nonnegative)
    if isinstance(expression, sympy.Pow | sympy.binomial):
        base, power = expression.args
        return _never_falls(base) and bool(power.is_Number and power >= 0 and base.is_integer)
    rising = sympy.Add, sympy.Mul, sympy.Max, sympy.Min, sympy.floor, sympy.ceiling
    return isinstance(expression, rising) and all(map(_never_falls, expression.args))


def _parsed(formula: str) -> Any:
    """Every name that is not called is a size, even one that sympy knows, such as N or E."""
    import sympy

    text = str(formula)
    names = {name: _symbol(name) for name in re.findall(r"\b[A-Za-z_]\w*\b(?!\s*\()", text)}
    try:
        expression = sympy.sympify(text, locals=names, rational=True)
    except (sympy.SympifyError, AttributeError, TypeError):
        expression = None
    if not isinstance(expression, sympy.Expr):
        raise BadInput(f"{excerpt(formula)} is not a formula")
    return expression


def _symbol(name: str) -> Any:
    import sympy

    return sympy.Symbol(name, integer=True, nonnegative=True)
