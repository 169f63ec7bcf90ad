"""Gadget lemmas: facts about a rule, for every size, that `hardreg verify` has Z3 prove.

A lemma is a method of the rule. Its parameters are the unknowns, annotated `Real` or `Integer`,
and its docstring says what it means. It is plain Python on exact numbers, in which `&`, `|` and `~`
also join comparisons. So a rule needs no solver until its lemmas are verified.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

Real = Annotated[Any, "real"]
Integer = Annotated[Any, "integer"]


class Claim(NamedTuple):
    """The statement of a `lemma`: whenever all of `given` holds, `then` holds.

    Parameters
    ----------
    given : sequence
        The hypotheses, as conditions on the lemma's unknowns.
    then : condition
        The conclusion.

    Examples
    --------
    >>> from hardreg.reductions import Claim
    >>> x = 0
    >>> Claim(given=[x == 0], then=x != 1)
    Claim(given=[True], then=True)
    """

    given: Sequence[Any]
    then: Any


Statement = TypeVar("Statement", bound=Callable[..., Claim])


def lemma(statement: Statement) -> Statement:
    """Mark a method of a rule as a lemma, which `hardreg.verify` has Z3 prove for all values.

    The method is read as Python on exact numbers, in which `&`, `|` and `~` also join comparisons.
    The first line of its docstring says what it means. State it with the constants that `forward`
    uses, so that a wrong constant breaks it.

    Parameters
    ----------
    statement : function
        A method that returns a `Claim`. Its parameters are the unknowns, each annotated `Real` or
        `Integer`.

    Returns
    -------
    function
        The same method.

    Examples
    --------
    >>> from hardreg.reductions import Claim, ExactCoverToRobust, Real, lemma
    >>> class Argued(ExactCoverToRobust):
    ...     @lemma
    ...     def no_value_fits_both_pins(self, x: Real):
    ...         return Claim(given=[x == 0], then=x != 1)
    >>> Argued().no_value_fits_both_pins(0).then
    True
    """
    vars(statement)["is_lemma"] = True
    return statement


def lemmas_of(rule: object) -> dict[str, Callable[..., Claim]]:
    """A rule's lemmas by name, those of its base classes first."""
    return {
        name: getattr(rule, name)
        for cls in reversed(type(rule).__mro__)
        for name, member in vars(cls).items()
        if getattr(getattr(member, "__func__", member), "is_lemma", False)
    }
