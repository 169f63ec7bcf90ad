"""GML and GraphML. Decimal weights are kept as text, so that 0.1 stays 1/10."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from itertools import chain
from types import SimpleNamespace
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

import networkx as nx

from hardreg.formats.readers.lines import count_lines
from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sizes import MOST_LINES, MeteredXML, limit_words
from hardreg.formats.readers.source import Source
from hardreg.problems import BadInput, Clique, limits
from hardreg.problems.clique import weight_attribute
from hardreg.problems.exact import excerpt, is_number
from hardreg.runtime.deadline import checkpoint, paced

Edge = tuple[Any, Any, dict[str, Any]]

_GML_TOKEN = re.compile(
    r'(?P<string>"[^"]*")|(?P<comment>#[^\r\n]*)|(?P<graph>\bgraph\s*\[)'
    r"|(?<=\s)[-+]?(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)"
)
_GML_WORD = re.compile(r"[-+.]*[\w.]+|\S")
_MOST_GML_WORDS, _MOST_GRAPHML_PARTS = 10_000_000, 8_000_000


def read_gml(source: Source, question: Question) -> Clique:
    def rewritten(token: re.Match[str]) -> str:
        checkpoint()
        if token["graph"]:  # networkx refuses an edge that is listed twice, unless told this
            return f"{token[0]} multigraph 1 "
        if token["string"]:  # it loses its place at a line break here, or a quote in a comment
            return " ".join(token[0].splitlines())
        return "" if token["comment"] else f'"{token[0]}"'

    limits.limit("lines", count_lines(source.content), MOST_LINES)
    limit_words(source.text, _MOST_GML_WORDS, _GML_WORD.findall)
    if sum(bool(token["graph"]) for token in paced(_GML_TOKEN.finditer(source.text))) > 1:
        raise BadInput("it holds several graphs, or one inside another")
    try:
        graph = nx.parse_gml(paced(_GML_TOKEN.sub(rewritten, source.text).splitlines()), label=None)
    except nx.NetworkXError as error:
        raise BadInput(str(error)) from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        # networkx does not validate: it fails wherever it meets something unexpected.
        raise BadInput("it is not a well-formed GML graph") from None
    labels = {node: str(data["label"]) for node, data in graph.nodes.items() if "label" in data}
    if len(set(labels.values())) < len(graph):
        labels = {node: node for node in graph}
    edges = [(labels[u], labels[v], data) for u, v, data in paced(graph.edges(data=True))]
    return clique_in(labels.values(), edges, source, question)


def read_graphml(source: Source, question: Question) -> Clique:
    """Straight from the XML, as networkx loses nested graphs, defaults and parallel edges."""
    file = io.BytesIO(source.content.removeprefix(BOM_UTF8).lstrip())
    try:
        root = ElementTree.parse(MeteredXML(file, _MOST_GRAPHML_PARTS)).getroot()
    except BadInput:
        raise
    except (ElementTree.ParseError, ExpatError, LookupError, ValueError) as error:
        raise BadInput(f"it is not well-formed XML: {error}") from None
    if _tag(root) != "graphml":
        raise BadInput(f"it is XML, but <{_tag(root)}> and not <graphml>")
    graphs = root.findall("{*}graph")
    if len(graphs) != 1:
        raise BadInput(f"it holds {len(graphs)} graphs, not one")
    keys = {key.get("id"): key for key in root.iterfind("{*}key")}

    def attribute(key: ElementTree.Element, holder: ElementTree.Element) -> tuple[str, Any]:
        text = "".join(holder.itertext()).strip()
        value = text.lower() in ("1", "true") if key.get("attr.type") == "boolean" else text
        return key.get("attr.name") or key.get("id", ""), value

    defaults = dict(
        attribute(key, default)
        for key in keys.values()
        for default in key.iterfind("{*}default")
        if key.get("for", "all") in ("edge", "all")
    )
    filled_in = len(defaults) * sum(1 for _ in paced(root.iterfind(".//{*}edge")))
    limits.limit("attributes that edges have by default", filled_in, limits.ENTRIES)
    vertices, edges = [], []
    for graph in paced(graphs):
        for part in paced((*graph, *graph.iterfind("{*}node/{*}locator"))):
            if _tag(part) not in ("node", "edge", "data", "desc"):
                raise BadInput(f"it has a <{_tag(part)}>, which hardreg does not read")
        graphs += graph.findall("{*}node/{*}graph") + graph.findall("{*}edge/{*}graph")
        vertices += [_required(node, "id") for node in paced(graph.iterfind("{*}node"))]
        for edge in paced(graph.iterfind("{*}edge")):
            data = dict(defaults)
            for entry in edge.iterfind("{*}data"):
                if entry.get("key") not in keys:
                    raise BadInput(f"the key {excerpt(entry.get('key'))} is not declared")
                data.update([attribute(keys[entry.get("key")], entry)])
            edges.append((_required(edge, "source"), _required(edge, "target"), data))
    if len(graphs) > 1:
        source.notes.append("nested graphs were merged, and a node that holds one is a vertex too")
    return clique_in(vertices, edges, source, question)


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _required(element: ElementTree.Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise BadInput(f"a <{_tag(element)}> has no {name}")
    return value


def clique_in(
    vertices: Iterable[Any], edges: Sequence[Edge], source: Source, question: Question
) -> Clique:
    """The question about a graph, with a note on what its edges' attributes were used for."""
    question.allow("a graph", "k", "max_weight", "weight")
    k = question.required_k("the size of the clique")
    # An attribute is known by one value: a number, if any edge has one for it.
    examples: dict[str, Any] = {}
    numeric: set[str] = set()
    for _, _, data in paced(edges):
        for name, value in data.items():
            if name not in numeric and (name not in examples or examples[name] != value):
                examples[name] = value
                if is_number(value):
                    numeric.add(name)
    is_weighed = question.max_weight is not None
    weight = question.weight or weight_attribute([examples], needed=is_weighed)
    ends = (end for edge in paced(edges, 4096) for end in edge[:2])
    weighed = ((u, v, {weight: d[weight]} if weight in d else {}) for u, v, d in paced(edges))
    # All that `from_graph` asks of a graph, at a fraction of the size of networkx's.
    graph = SimpleNamespace(nodes=dict.fromkeys(chain(vertices, ends)), edges=lambda data: weighed)
    clique = Clique.from_graph(graph, k, question.max_weight, weight=question.weight)
    if is_weighed and weight:
        source.notes.append(f"the weights are the edges' {excerpt(weight)}")
    if unused := [name for name in examples if not (is_weighed and name == weight)]:
        source.notes.append(f"no part is played by the edges' {', '.join(map(excerpt, unused))}")
    return clique
