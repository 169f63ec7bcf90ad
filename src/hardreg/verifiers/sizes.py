"""The sizes of an instance, and holding a rule's declared bounds against them."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from math import log
from typing import Any, Self

from hardreg.generators.samples import offered
from hardreg.problems import CNF, BadInput, Clique, ExactCover, Matrix, Max3Lin, Problem, Regression
from hardreg.problems.exact import as_integers, for_people
from hardreg.problems.pca import SparsePCA
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.reductions.size_bounds import evaluator
from hardreg.verifiers.obligations import Broken

Sizes = Mapping[str, int]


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
    names = [f.name for f in fields(instance)] if is_dataclass(instance) else list(vars(instance))
    values = {name: getattr(instance, name) for name in names}
    return {
        name: len(value) if isinstance(value, Sized) else value
        for name, value in values.items()
        if isinstance(value, Sized | int)
    }


class Bounds:
    """The bounds of a rule. In a chain, each step's are held, and so are those composed of them."""

    def __init__(self, rule: AnyRule) -> None:
        self._rule = rule

    @cached_property
    def _spans(self) -> list[tuple[int, int, str, str, Any]]:
        """The first and last step that each bound spans, its size, and its formula both ways."""
        steps = self._rule.steps
        rules = [(at, at, step) for at, step in enumerate(steps)]
        rules += [(0, len(steps) - 1, self._rule)] if len(steps) > 1 else []
        return [
            (first, last, size, formula, evaluator(formula))
            for first, last, rule in rules
            for size, formula in dict(rule.overall_size_bounds()).items()
        ]

    def hold(self, reduction: Reduction) -> None:
        """Raises Broken."""
        try:
            if not self._spans:
                return
            sizes = list(map(sizes_of, reduction.instances))
            for first, last, size, formula, evaluate in self._spans:
                given, made = sizes[first], sizes[last + 1]
                if size not in made:
                    raise BadInput(f"the target has no size {size}, only {', '.join(made)}")
                if made[size] > (bound := evaluate(given)):
                    found = f"the target has {size} = {made[size]:,}"
                    raise Broken("size", f"{found}, but its bound {formula} is {bound:,}")
        except (TypeError, ValueError) as error:
            raise Broken("size", f"`size_bounds` cannot be read: {error}") from None


def bulk(instance: Problem[Any]) -> int:
    """Roughly how many parts an instance has, whatever its problem."""
    values = vars(instance).values()
    entries = sum(value.entries for value in values if isinstance(value, Matrix))
    return entries + sum(len(value) for value in values if isinstance(value, Sized))


@dataclass(frozen=True)
class Measurement:
    """The sizes of one source and its target, in words, the bulk of each, and the rule's time."""

    text: str
    source: int
    target: int
    seconds: float
    is_fixed: bool = False  # whether another source of that size got the same target

    @classmethod
    def of(cls, reduction: Reduction, seconds: float, is_fixed: bool) -> Self:
        ends = reduction.source, reduction.target
        listed = (
            ", ".join(f"{name} = {for_people(value)}" for name, value in sizes_of(end).items())
            for end in ends
        )
        source, target = (max(1, bulk(end)) for end in ends)
        return cls(" gave ".join(listed), source, target, seconds, is_fixed)

    def growth_from(self, smaller: Self) -> str:
        if self.source <= smaller.source:
            return self.text
        power = log(self.target / smaller.target, self.source / smaller.source)
        return f"{self.text}; the target's size grew as the source's to the power {power:.1f}"
