"""The eight losses of Price, Silwal and Zhou 2022, Table 1.

A value is an int or a Fraction when it is rational, and otherwise a Decimal rounded to 20 digits.
Either way it is 0 only for a residual of 0. Doubles would not do: they give Cauchy, L1-L2 and
Welsch a loss of 0 at a residual of 1e-9.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction

from hardreg.problems import limits
from hardreg.problems.exact import Exact, Number, exact, excerpt
from hardreg.problems.regression import Regression
from hardreg.runtime.errors import BadInput

Value = Exact | Decimal

_ROUNDED = Context(prec=20, Emin=MIN_EMIN, Emax=MAX_EMAX)
_WORKING = Context(prec=80, Emin=MIN_EMIN, Emax=MAX_EMAX)
# Below this, a series' first term is right to 20 digits. Above it, cancellation spares 30 of 80.
_TINY = Fraction(1, 10**25)


def _lp(x: Fraction, p: Fraction) -> Value:
    return _power(x, p)


def _cauchy(x: Fraction, scale: Fraction) -> Value:
    z = (x / scale) ** 2
    return _decimal(scale**2 / 2) * (_decimal(z) if z < _TINY else _decimal(1 + z).ln())


def _fair(x: Fraction, scale: Fraction) -> Value:
    z = x / scale
    unscaled = _decimal(z * z / 2) if z < _TINY else _decimal(z) - _decimal(1 + z).ln()
    return _decimal(scale**2) * unscaled


def _geman_mcclure(x: Fraction, _: Fraction) -> Value:
    return x * x / (2 + 2 * x * x)


def _huber(x: Fraction, scale: Fraction) -> Value:
    return x * x / 2 if x <= scale else scale * x - scale**2 / 2


def _l1_l2(x: Fraction, _: Fraction) -> Value:
    root = _power(1 + x * x / 2, Fraction(1, 2))
    # The second form equals the first, and does not cancel.
    return 2 * (root - 1) if isinstance(root, Fraction) else _decimal(x * x) / (root + 1)


def _tukey(x: Fraction, scale: Fraction) -> Value:
    return scale**2 / 6 * (1 - (1 - (min(x, scale) / scale) ** 2) ** 3)


def _welsch(x: Fraction, scale: Fraction) -> Value:
    z = (x / scale) ** 2
    return _decimal(scale**2 / 2) * (_decimal(z) if z < _TINY else 1 - _decimal(-z).exp())


# Each formula takes |residual| > 0 and a parameter, whose default is beside it if it has one.
_FORMULAS: dict[str, tuple[Callable[[Fraction, Fraction], Value], int | None]] = {
    "lp": (_lp, 2),
    "cauchy": (_cauchy, 1),
    "fair": (_fair, 1),
    "geman-mcclure": (_geman_mcclure, None),
    "huber": (_huber, 1),
    "l1-l2": (_l1_l2, None),
    "tukey": (_tukey, 1),
    "welsch": (_welsch, 1),
}
LOSSES = tuple(_FORMULAS)


@dataclass(frozen=True)
class Loss:
    """An even function of one residual, which never falls as the residual grows."""

    name: str
    parameter: Fraction

    @classmethod
    def named(cls, text: str) -> "Loss":
        """From "huber" or "huber:1.5". The number is the scale, or for "lp" the power."""
        name, colon, number = text.strip().lower().partition(":")
        if name not in _FORMULAS:
            raise BadInput(f"there is no loss {excerpt(name)}; the losses are {', '.join(LOSSES)}")
        _, default = _FORMULAS[name]
        if colon and default is None:
            raise BadInput(f"the loss {name} takes no parameter")
        parameter = exact(number) if colon else default or 1
        if parameter <= 0:
            raise BadInput(f"the parameter of the loss {name} must be positive, not {number}")
        if name == "lp":
            limits.limit("factors in a power", int(parameter), 100)
        return cls(name, Fraction(parameter))

    def __call__(self, residual: Number) -> Value:
        return self.total([residual])

    def total(self, residuals: Iterable[Number]) -> Value:
        formula, _ = _FORMULAS[self.name]
        sizes = (abs(Fraction(exact(residual))) for residual in residuals)
        with localcontext(_WORKING):
            terms = [formula(size, self.parameter) for size in sizes if size]
            if any(isinstance(term, Decimal) for term in terms):
                return _ROUNDED.plus(sum(map(_decimal, terms)))
        return exact(sum(terms))


def evaluate(instance: Regression, x: Sequence[Number], loss: str | Loss) -> Value:
    """Compute the total loss of x under a loss other than the square.

    A robust instance ignores its k largest residuals, which is the best choice under every loss.

    Parameters
    ----------
    instance : Regression
        The instance that x is for.
    x : sequence of numbers
        The coefficients.
    loss : str
        One of "lp:p", "cauchy:c", "fair:c", "geman-mcclure", "huber:c", "l1-l2", "tukey:c" and
        "welsch:c", with a number for p or c. If that is left out, p is 2 and c is 1.

    Returns
    -------
    int, Fraction or Decimal
        The loss, which is exact if it is rational, and otherwise has 20 digits.

    Raises
    ------
    BadInput
        If x has the wrong length, or the loss is unknown.

    Examples
    --------
    >>> from hardreg.problems.losses import evaluate
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> print(evaluate(instance, [1, 0], "lp:1"))
    2
    """
    if len(x) != instance.A.width:
        raise BadInput(f"x has length {len(x)}, but A has width {instance.A.width}")
    values = [exact(value) for value in x]
    rows, _ = instance.fitted(instance.used(values))
    residuals = instance.residuals(values)
    return (Loss.named(loss) if isinstance(loss, str) else loss).total(residuals[i] for i in rows)


def _decimal(value: Value) -> Decimal:
    return value if isinstance(value, Decimal) else Decimal(value.numerator) / value.denominator


def _power(base: Fraction, exponent: Fraction) -> Fraction | Decimal:
    top, bottom = (_whole_root(part, exponent.denominator) for part in base.as_integer_ratio())
    if top and bottom:
        return Fraction(top, bottom) ** exponent.numerator
    return _decimal(base) ** _decimal(exponent)


def _whole_root(number: int, degree: int) -> int | None:
    """The root of a positive integer if it is whole, by Newton's method from above."""
    if degree >= number.bit_length():
        return 1 if number == 1 else None
    root = 1 << -(-number.bit_length() // degree)
    while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = lower
    return root if root**degree == number else None
