"""The gadgets that a rule names, held against its target, and as data for the page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import isfinite
from typing import Any

from hardreg.explorer.textbook import edges_of, is_directed, is_drawn, is_graph, part_counts
from hardreg.external.loading import describe_error
from hardreg.problems import CNF, BadInput, Origin, Origins, Problem, Regression, Role
from hardreg.problems.exact import excerpt, to_text
from hardreg.reductions import Gadget
from hardreg.reductions.rule import Stage

Edge = tuple[int, int]
Place = tuple[float, float]
# What a part is, and its index: ("vertex", 3). A digit's index is its place value.
Part = tuple[str, int]

_FIELDS = {
    "vertex": "vertices",
    "number": "numbers",
    "digit": "digits",
    "set": "sets",
    "element": "elements",
    "row": "rows",
    "column": "columns",
}
_REST = Role("the rest", "", "The rule does not say what these stand for.")


@dataclass(frozen=True)
class Named:
    """One gadget, with only such parts as the target has."""

    origin: Origin
    names: Mapping[Part, str]
    edges: Sequence[Edge] = ()
    places: Mapping[int, Place] = field(default_factory=dict)
    label: str = ""

    @property
    def vertices(self) -> list[int]:
        return [index for about, index in self.names if about == "vertex"]


@dataclass(frozen=True)
class Naming:
    """The gadgets in the order of building, which between them hold every part, or else none.

    A mistake in naming them is no fault of the reduction, so it only gets a `complaint`.
    """

    gadgets: Sequence[Named] = ()
    complaint: str = ""

    @property
    def names(self) -> dict[Part, str]:
        return {part: name for gadget in self.gadgets for part, name in gadget.names.items()}

    def edge_owners(self, edges: Sequence[Edge]) -> list[int]:
        """The gadget of each edge, by its place among these."""
        owner = {v: at for at, gadget in enumerate(self.gadgets) for v in gadget.vertices}
        claimed = {edge: at for at, gadget in enumerate(self.gadgets) for edge in gadget.edges}
        return [claimed.get((u, v), max(owner[u], owner[v])) for u, v in edges]


def naming_of(stage: Stage) -> Naming:
    rule, source, target = stage
    if not (is_drawn(target) or isinstance(target, Regression)):
        return Naming()
    try:
        gadgets = [_named(gadget, source, target) for gadget in rule.name_gadgets(source)]
        rest = _unclaimed(gadgets, target)
    except BadInput as error:
        return Naming(complaint=f"name_gadgets is not used, because {error}.")
    except Exception as error:  # a user's rule may fail in any way
        return Naming(complaint=f"name_gadgets is not used: it raised {describe_error(error)}.")
    if not gadgets:
        return Naming()
    roles = {role: at for at, role in enumerate(dict.fromkeys(g.origin.role for g in gadgets))}
    gadgets.sort(key=lambda gadget: roles[gadget.origin.role])
    if rest:
        gadgets.append(Named(_REST.of(), {part: _plain_name(target, part) for part in rest}))
    missing = _missing_edges(gadgets, target)
    return Naming(gadgets, missing and f"name_gadgets lists {missing}, which the target lacks.")


def _named(gadget: Gadget, source: Problem[Any], target: Any) -> Named:
    if not isinstance(gadget, Gadget) or not isinstance(gadget.origin, Origin | Role):
        raise BadInput(f"it gives {excerpt(gadget)}, and not a Gadget such as Gadget(ROLE.of(0))")
    role, stood_for = gadget.origin.of() if isinstance(gadget.origin, Role) else gadget.origin
    origin = Role(*map(str, (role.name, role.about, role.purpose))).of(*map(int, stood_for))
    for index in origin.parts:
        if _counts(source):
            _require_part(source, "source", role.about, index)
        source.part_name(role.about, index)  # any other problem refuses a bad index here
    names = {}
    for about, key in _FIELDS.items():
        if not isinstance(given := getattr(gadget, key), Mapping):
            raise BadInput(f"a gadget's {key} are not a dict from index to name")
        for index, name in given.items():
            if not (about == "digit" and "number" in _counts(target)):
                _require_part(target, "target", about, index)
            names[about, int(index)] = str(name)
    places = {}
    for v, (x, y) in gadget.places.items():
        _require_part(target, "target", "vertex", v)
        if not isfinite(x + y):
            raise BadInput(f"the place of vertex {v} is not a point")
        places[int(v)] = float(x), float(y)
    edges = [(u, v) if is_directed(target) or u < v else (v, u) for u, v in gadget.edges]
    return Named(origin, names, edges, places, str(gadget.label))


def _counts(problem: Problem[Any]) -> Mapping[str, int]:
    """How many parts of each kind a problem has, if that is known."""
    if isinstance(problem, CNF):
        return {"variable": problem.variables, "clause": len(problem.clauses)}
    if isinstance(problem, Regression):
        return {"row": problem.A.height, "column": problem.A.width}
    return part_counts(problem) if is_drawn(problem) else {}


def _require_part(problem: Problem[Any], side: str, about: str, index: Any) -> None:
    if index not in range(_counts(problem).get(about, 0)):
        raise BadInput(f"the {side} has no {about} {excerpt(index)}; parts count from 0")


def _unclaimed(gadgets: Sequence[Named], target: Problem[Any]) -> list[Part]:
    claimed: set[Part] = set()
    for about, index in (part for gadget in gadgets for part in gadget.names):
        if (about, index) in claimed:
            raise BadInput(f"two gadgets hold {about} {index}")
        claimed.add((about, index))
    digits = sorted(index for about, index in claimed if about == "digit")
    if digits and (digits[0] < 1 or any(high % low for low, high in pairwise(digits))):
        raise BadInput("a digit goes by its place value, and each must divide the next")
    every = ((about, i) for about, n in _counts(target).items() for i in range(n))
    return [part for part in every if part not in claimed and part[0] != "edge"]


def _plain_name(target: Problem[Any], part: Part) -> str:
    """The page writes a number's value, and a row's or a column's index, beside its name."""
    return "" if part[0] in ("number", "row", "column") else target.part_name(*part)


def _missing_edges(gadgets: Sequence[Named], target: Any) -> str:
    present = set(edges_of(target)) if is_graph(target) else set()
    missing = (edge for gadget in gadgets for edge in gadget.edges if edge not in present)
    return next((f"the edge {edge}" for edge in missing), "")


def with_origins(target: Problem[Any], naming: Naming) -> Problem[Any]:
    """A matrix is then shown just as if it had been built with `Rows`."""
    if not (naming.gadgets and isinstance(target, Regression)):
        return target
    origin = {part: gadget.origin for gadget in naming.gadgets for part in gadget.names}
    rows, columns = ([(about, i) for i in range(n)] for about, n in _counts(target).items())
    return target.replace(
        origins=Origins([*map(origin.__getitem__, rows)], [*map(origin.__getitem__, columns)]),
        row_names=map(naming.names.__getitem__, rows),
        column_names=map(naming.names.__getitem__, columns),
    )


def gadget_data(naming: Naming, source: Problem[Any], target: Any) -> list[dict[str, Any]]:
    """For a textbook target. Parts are written as the page knows them: "vertex:3", "edge:0,1"."""
    if not naming.gadgets or not is_drawn(target):
        return []
    edges = edges_of(target) if is_graph(target) else ()
    owned: list[list[str]] = [[] for _ in naming.gadgets]
    for (u, v), owner in zip(edges, naming.edge_owners(edges), strict=True):
        owned[owner].append(f"edge:{u},{v}")
    roles = list(dict.fromkeys(gadget.origin.role for gadget in naming.gadgets))
    return [
        {
            "step": roles.index(gadget.origin.role),
            "name": gadget.origin.role.name,
            "purpose": gadget.origin.role.purpose,
            "label": gadget.label,
            "sources": dict(_sources(gadget.origin, source)),
            "parts": [*(f"{about}:{to_text(i)}" for about, i in gadget.names), *own_edges],
        }
        for gadget, own_edges in zip(naming.gadgets, owned, strict=True)
    ]


def _sources(origin: Origin, source: Problem[Any]) -> Iterator[tuple[str, str]]:
    """The parts that a gadget stands for, each with its name."""
    about = origin.role.about
    for index in origin.parts:
        key = str(index)
        if about == "edge" and is_graph(source):
            key = "{},{}".format(*edges_of(source)[index])
        yield (
            f"{about}:{key}",
            f"{about} {source.part_name(about, index).removeprefix(about + ' ')}",
        )
