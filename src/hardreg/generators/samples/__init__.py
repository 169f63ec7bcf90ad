"""The instances that a rule is tried on, and how a problem offers them.

A user's problem, or a textbook one, supplies them as methods; docs/reference/verifying.md lists
them. Each of our own problems has a module here, outside the trusted code, with a function for
each method. `small_instances` gives one of each isomorphism class, and `edits` gives a few small
random changes and then every way of taking parts away.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from inspect import getdoc, isroutine
from typing import Any, TypeVar

from hardreg.generators.samples import cliques, covers, equations, formulas, regressions, x3c
from hardreg.problems import CNF, X3C, Clique, ExactCover, Max3Lin, Problem, Regression

Instance = TypeVar("Instance", bound=Problem[Any])

_MODULES = {
    ExactCover: covers,
    X3C: x3c,
    Clique: cliques,
    CNF: formulas,
    Max3Lin: equations,
    Regression: regressions,
}


def offered(
    owner: Any, method: str, ours: Mapping[type, Any] | None = None, *, not_past: str = ""
) -> Callable[..., Any] | None:
    """The method of a problem or of an instance, from its nearest class that has one.

    It is not inherited past a class that redefines the method `not_past`.
    """
    if ours is None:
        ours = {cls: getattr(module, method, None) for cls, module in _MODULES.items()}
    for cls in (owner if isinstance(owner, type) else type(owner)).__mro__:
        if ours.get(cls):
            return partial(ours[cls], owner)
        if method in vars(cls):
            return found if isroutine(found := getattr(owner, method)) else None
        if not_past in vars(cls):
            break
    return None


def small_instances(problem: type[Instance], size: int) -> Iterator[Instance]:
    found: Iterator[Instance] = _required(problem, "small_instances")(size)
    return found


def meaning_of_size(problem: type[Problem[Any]]) -> str:
    """What `small_instances` lists up to a size N, in a line."""
    sampler = _required(problem, "small_instances")
    return (getdoc(getattr(sampler, "func", sampler)) or "").split("\n")[0].replace("`size`", "N")


def planted(problem: type[Instance], size: int, seed: int) -> tuple[Instance, Any]:
    found: tuple[Instance, Any] = _required(problem, "planted")(size, seed)
    return found


def _required(problem: type, method: str) -> Callable[..., Any]:
    """`Problem` itself has these methods, to say that they are missing."""
    return offered(problem, method) or getattr(problem, method)
