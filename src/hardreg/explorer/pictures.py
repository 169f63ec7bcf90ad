"""Where the vertices of a textbook graph go, in pixels around the origin."""

from collections.abc import Sequence
from itertools import combinations
from math import cos, dist, pi, sin
from typing import Any

from hardreg.explorer.gadgets import Edge, Naming, Place
from hardreg.explorer.textbook import edges_of, is_graph
from hardreg.problems import Problem

_MOST_VERTICES, _MOST_EDGES = 150, 2_000  # a larger graph is shown as a list
_FEW_VERTICES = 10  # a circle shows these well
_MOST_EDGES_A_VERTEX = 4  # in a graph that has a shape to show
_GAP = 48  # between the nearest two vertices
_STRETCH = 1.45, 0.9  # a panel is wider than it is tall


def picture_of(graph: Any, naming: Naming, source: Problem[Any] | None) -> dict[str, Any]:
    """`places` has a point for each vertex and then for each of the `copies`, and `ends` says which
    two each edge joins. Without places, the page draws a circle.
    """
    edges = edges_of(graph)
    if graph.n > _MOST_VERTICES or len(edges) > _MOST_EDGES:
        return {"isListed": True}
    if any(gadget.places for gadget in naming.gadgets):
        return _as_stated(graph.n, edges, naming)
    places = (_like_source(naming, source) or _in_groups(naming)) if naming.gadgets else None
    return {"places": _rounded([places[v] for v in range(graph.n)] if places else _plain(graph))}


def _rounded(places: Sequence[Place]) -> list[Place]:
    return [(round(x, 1), round(y, 1)) for x, y in places]


def _nearest(places: Sequence[Place]) -> float:
    return min(filter(None, (dist(*two) for two in combinations(places, 2))), default=1)


def _as_stated(n: int, edges: Sequence[Edge], naming: Naming) -> dict[str, Any]:
    """A vertex that was given no place goes in a row below."""
    own: dict[int, Place] = {}
    copies: dict[tuple[int, int], Place] = {}
    for at, gadget in enumerate(naming.gadgets):
        for v, place in gadget.places.items():
            if v in gadget.vertices:
                own[v] = place
            else:
                copies[at, v] = place
    given = [*own.values(), *copies.values()]
    unit, left, low = _nearest(given), min(x for x, _ in given), max(y for _, y in given)
    unplaced = (v for v in range(n) if v not in own)
    own |= {v: (left + unit * at, low + 1.5 * unit) for at, v in enumerate(unplaced)}
    places = [*(own[v] for v in range(n)), *copies.values()]
    x0, y0 = ((min(axis) + max(axis)) / 2 for axis in zip(*places, strict=True))
    node = {copy: n + at for at, copy in enumerate(copies)}
    owners = naming.edge_owners(edges)
    return {
        "places": _rounded([(_GAP * (x - x0) / unit, _GAP * (y - y0) / unit) for x, y in places]),
        "copies": list(copies),
        "ends": [[node.get((at, v), v) for v in e] for e, at in zip(edges, owners, strict=True)],
    }


def _like_source(naming: Naming, source: Any) -> dict[int, Place] | None:
    """Where each vertex stands for one vertex or edge of a graph, it is drawn on or beside that."""
    if not is_graph(source) or source.n > _MOST_VERTICES or not (original := _plain(source)):
        return None
    stands_for = {v: gadget.origin for gadget in naming.gadgets for v in gadget.vertices}
    kept: dict[int, int] = {}
    added: dict[int, int] = {}
    for v, (role, parts) in stands_for.items():
        if len(parts) != 1:
            return None
        (kept if role.about == "vertex" else added)[v] = parts[0]
    if len(set(kept.values())) < len(kept):
        return None
    places = {v: original[index] for v, index in kept.items()}
    for v, index in added.items():
        (x1, y1), (x2, y2) = (original[end] for end in edges_of(source)[index])
        beside = [
            ((x1 + x2) / 2 + share * (y1 - y2), (y1 + y2) / 2 + share * (x2 - x1))
            for share in (0.45, -0.45, 0.25, -0.25, 0.7, -0.7)
        ]
        # As clear of the others as need be, and then straight across and on the outside.
        taken = [*original, *places.values()]
        room = [min(_GAP, *(dist(place, other) for other in taken)) for place in beside]
        clear = [place for place, found in zip(beside, room, strict=True) if found == max(room)]
        places[v] = max(clear[:2], key=lambda place: dist(place, (0, 0)))
    scale = max(1, 0.8 * _GAP / _nearest(list(places.values())))
    return {v: (scale * x, scale * y) for v, (x, y) in places.items()}


def _in_groups(naming: Naming) -> dict[int, Place]:
    """Each gadget is a polygon. A few stand in a row, as in a textbook, and more in a ring."""
    groups = [gadget.vertices for gadget in naming.gadgets if gadget.vertices]
    size = max(map(len, groups), default=0)
    spread = max(0.9 * _GAP, size * _GAP / (2 * pi)) if size > 1 else 0
    pitch = 2 * spread + 1.8 * _GAP
    if len(groups) <= 3:
        centres = [((at - (len(groups) - 1) / 2) * pitch, 0.0) for at in range(len(groups))]
    else:
        ring = _ring(len(groups), pitch / (2 * sin(pi / len(groups))), -0.5)
        centres = [(_STRETCH[0] * x, _STRETCH[1] * y) for x, y in ring]
    return {
        v: (x + dx, y + dy)
        for group, (x, y) in zip(groups, centres, strict=True)
        for v, (dx, dy) in zip(
            group,
            _ring(len(group), spread * (len(group) > 1), -0.5 * (len(group) == 2)),
            strict=True,
        )
    }


def _ring(count: int, radius: float, turn: float) -> list[Place]:
    angles = (2 * pi * (at + turn) / count for at in range(count))
    return [(radius * sin(angle), -radius * cos(angle)) for angle in angles]


def _plain(graph: Any) -> list[Place]:
    """For a graph that says nothing about its parts. A crowded one gets no places."""
    n, edges = graph.n, edges_of(graph)
    if n <= _FEW_VERTICES:
        return _ring(n, max(80, 16 * n), -0.5)
    if len(edges) > _MOST_EDGES_A_VERTEX * n:
        return []
    places = _spread_out(n, edges)
    scale = max(170, min(300, _GAP / _nearest(places)))
    return [(scale * x, scale * y) for x, y in places]


def _spread_out(n: int, edges: Sequence[Edge]) -> list[Place]:
    """Distances on the page follow those in the graph, so that a gadget stays together."""
    import networkx as nx

    graph = nx.empty_graph(n)
    graph.add_edges_from(edges)
    hops = dict(nx.all_pairs_shortest_path_length(graph))
    apart = 1 + max(max(row.values()) for row in hops.values())
    distances = {u: {v: hops[u].get(v, apart) for v in graph} for u in graph}
    places = nx.kamada_kawai_layout(graph, dist=distances)
    return [(_STRETCH[0] * float(places[v][0]), _STRETCH[1] * float(places[v][1])) for v in graph]
