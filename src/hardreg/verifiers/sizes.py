"""The sizes of an instance, and holding a rule's declared bounds against them."""

from collections.abc import Callable, Iterator, Mapping, Sized
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import Any

from hardreg.generators.samples import offered, small_instances
from hardreg.problems import (
    CNF,
    BadInput,
    Clique,
    ExactCover,
    GaveUp,
    Matrix,
    Max3Lin,
    Problem,
    Regression,
)
from hardreg.problems.exact import as_integers
from hardreg.problems.pca import SparsePCA
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.reductions.size_bounds import SizeBounds, evaluator
from hardreg.verifiers.obligations import Broken

Sizes = Mapping[str, int]
_Bound = tuple[str, str, Callable[[Sizes], int]]  # a size, and its formula both ways


def _of_clique(graph: Clique) -> Sizes:
    """`bits` is the length of the longest weight or limit, over their common denominator."""
    numbers = [] if graph.max_weight is None else [*graph.weights.values(), graph.max_weight]
    bits = max((number.bit_length() for number in as_integers(numbers)[0]), default=0)
    return {"vertices": len(graph.vertices), "edges": len(graph.edges), "k": graph.k, "bits": bits}


_OURS: dict[type, object] = {
    ExactCover: lambda cover: {
        "elements": len(cover.universe),
        "sets": len(cover.members),
        "entries": sum(map(len, cover.members)),
    },
    CNF: lambda cnf: {
        "variables": cnf.variables,
        "clauses": len(cnf.clauses),
        "literals": sum(map(len, cnf.clauses)),
    },
    Clique: _of_clique,
    Max3Lin: lambda system: {
        "variables": len(system.variables),
        "equations": len(system.equations),
        "k": system.k,
    },
    Regression: lambda fit: {
        "rows": fit.A.height,
        "columns": fit.A.width,
        "entries": fit.A.entries,
        "k": fit.k,
    },
    SparsePCA: lambda pca: {"columns": pca.A.width, "k": pca.k},
}


def sizes_of(instance: Problem[Any]) -> Sizes:
    """Unless the problem names its sizes, they are its integer fields and the others' lengths."""
    if named := offered(instance, "named_sizes", _OURS):
        return dict(named())
    return {
        name: len(value) if isinstance(value, Sized) else value
        for name, value in _fields_of(instance).items()
        if isinstance(value, Sized | int)
    }


def _fields_of(instance: Problem[Any]) -> dict[str, Any]:
    names = [f.name for f in fields(instance)] if is_dataclass(instance) else list(vars(instance))
    return {name: getattr(instance, name) for name in names}


class Bounds:
    """The bounds of a rule, and those that its task `requires`.

    In a chain, each step's are held, and so are those composed of them.
    """

    def __init__(self, rule: AnyRule, required: SizeBounds | None = None) -> None:
        self._rule, self._required = rule, _read(required or {})

    def __bool__(self) -> bool:
        return bool(self._required or self._rule.overall_size_bounds())

    @cached_property
    def _spans(self) -> list[tuple[int, int, list[_Bound]]]:
        """The first and last step that some bounds span."""
        steps = self._rule.steps
        rules = [(at, at, step) for at, step in enumerate(steps)]
        rules += [(0, len(steps) - 1, self._rule)] if len(steps) > 1 else []
        return [(first, last, _read(rule.overall_size_bounds())) for first, last, rule in rules]

    def hold(self, reduction: Reduction) -> None:
        """Raises Broken, or GaveUp if a required bound cannot be read: that is not the rule's."""
        instances = reduction.instances
        try:
            _hold(self._required, instances[0], instances[-1], "the task's")
        except (TypeError, ValueError) as error:
            raise GaveUp(f"the task's bounds cannot be read: {error}") from None
        try:
            for first, last, bounds in self._spans:
                _hold(bounds, instances[first], instances[last + 1], "its")
        except (TypeError, ValueError) as error:
            raise Broken("size", f"`size_bounds` cannot be read: {error}") from None


def _read(bounds: SizeBounds) -> list[_Bound]:
    return [(size, formula, evaluator(formula)) for size, formula in dict(bounds).items()]


def _hold(bounds: list[_Bound], source: Problem[Any], target: Problem[Any], whose: str) -> None:
    given, made = (sizes_of(source), sizes_of(target)) if bounds else ({}, {})
    for size, formula, evaluate in bounds:
        if size not in made:
            raise BadInput(f"the target has no size {size}, only {', '.join(made)}")
        if made[size] > (bound := evaluate(given)):
            found = f"the target has {size} = {made[size]:,}"
            raise Broken("size", f"{found}, but {whose} bound {formula} is {bound:,}")


def require_fit(bounds: SizeBounds, source: type[Problem[Any]], target: type[Problem[Any]]) -> None:
    """Refuse bounds that name a size which these problems lack, before any rule is held to them."""
    with suppress(NotImplementedError, StopIteration):
        ends = [next(small_instances(problem, 4)) for problem in (source, target) if bounds]
        for bound in _read(bounds):
            with suppress(Broken, TypeError):  # the samples are unrelated, and may have sizes of 0
                _hold([bound], ends[0], ends[1], "")


def bulk(instance: Problem[Any]) -> int:
    """Roughly how many parts an instance has, whatever its problem."""
    values = vars(instance).values()
    entries = sum(value.entries for value in values if isinstance(value, Matrix))
    return entries + sum(len(value) for value in values if isinstance(value, Sized))


def length(instance: Problem[Any]) -> int:
    """Roughly the machine words of its fields, down to the members of their parts."""
    words = 0
    for value in _fields_of(instance).values():
        if isinstance(value, Matrix):
            words += value.entries
        elif isinstance(value, tuple | list | frozenset | set):
            words += sum(max(1, len(part)) if isinstance(part, Sized) else 1 for part in value)
    return words + sum(number.bit_length() // 64 for number in numbers_in(instance))


def numbers_in(instance: Problem[Any]) -> Iterator[int]:
    """The integers among its fields, and in its flat lists and matrices."""
    for value in _fields_of(instance).values():
        parts = value.as_sparse().sparse.numerators if isinstance(value, Matrix) else value
        listed = parts if isinstance(parts, tuple | list) else [parts]
        yield from (number for number in listed if isinstance(number, int))
