import { Fraction } from "../model/fraction.js";
import { LETTER, MOST_ROUTED, circleLayout, givenLayout, groupedLayout, placeLabels, pointsOn, routes } from "../model/graph-layout.js";
import { shortened } from "../model/text.js";
import { html, setAttributes, setChildren, svg } from "./dom.js";
import { blockDrawing, isCopiedIntoBlocks } from "./graph-blocks.js";
import { arrowHead, chooseVertex, edgeShape, vertexShape } from "./graph-shapes.js";
import { indexOfPart } from "../model/links.js";

// A graph. Weights are written where they fit, and pointing at a vertex shows those of its edges.

const MOST_WEIGHTS_SHOWN = 32;
const CROWDED = 60;

const partOf = ([u, v]) => `edge:${u},${v}`;

/** Shows the weights of some edges, given by their indices, and returns the layer that it draws on. */
function weightLayer({ edges, changed }, curves, layout) {
  const layer = svg("g", { class: "weights" });
  let drawn = null;
  function show(indices) {
    if (`${indices}` === drawn) return;
    drawn = `${indices}`;
    const labels = indices.map((at) => ({
      curve: curves[at],
      text: Fraction.parse(edges[at][2]).forPeople(),
    }));
    const label = (box, at) =>
      box &&
      svg(
        "g",
        {
          "data-part": partOf(edges[indices[at]]),
          class: changed?.has(partOf(edges[indices[at]])) && "changed",
        },
        svg("rect", { ...box, x: box.x - box.width / 2, y: box.y - box.height / 2, rx: 4 }),
        svg("text", { x: box.x, y: box.y }, labels[at].text),
      );
    setChildren(layer, placeLabels(labels, layout).map(label));
  }
  return { layer, show };
}

function frameOf({ places, radius, centres = [], spread }, curves, names) {
  const rims = centres.flatMap(([x, y]) => [
    [x - spread, y - spread],
    [x + spread, y + spread],
  ]);
  const points = [
    ...places,
    ...rims,
    ...curves.slice(0, MOST_ROUTED).flatMap((curve) => pointsOn(curve, 8)),
  ];
  const longest = Math.max(0, ...names.map((name) => shortened(name).length)) * LETTER.width;
  const beside = radius < 8 ? [longest * 0.6, longest * 0.6] : [longest * 0.95, longest && 18];
  const [across, down] = [0, 1].map((axis) => {
    const all = points.map((point) => point[axis]);
    const margin = radius + (centres.length ? 16 : 8) + beside[axis];
    const [low, high] = [Math.min(0, ...all) - margin, Math.max(0, ...all) + margin];
    return [low, high - low];
  });
  return `${across[0]} ${down[0]} ${across[1]} ${down[1]}`;
}

function layoutOfGraph({ vertices, groups, places }) {
  if (groups) return groupedLayout(groups);
  return places ? givenLayout(places) : circleLayout(vertices.length);
}

/** A pale disc behind the vertices of each clause or variable. It has their numbers around it. */
function groupShapes({ groups = [] }, { places, centres, spread, radius }) {
  return groups.map(({ part, vertices }, at) => {
    const [x, y] = centres[at];
    const outward = 1 + (radius + 9) / spread;
    const numberOf = (v) =>
      svg(
        "text",
        { x: x + (places[v][0] - x) * outward, y: y + (places[v][1] - y) * outward },
        `${v}`,
      );
    const isCaptioned = part.startsWith("clause:") && vertices.length > 2;
    return svg(
      "g",
      { class: "group" },
      svg("circle", { cx: x, cy: y, r: spread + radius }),
      isCaptioned && svg("text", { x, y: y + 3 }, `C${indexOfPart(part) + 1}`),
      vertices.length > 1 && vertices.map(numberOf),
    );
  });
}

function graphDrawing(side) {
  const { vertices, edges, maxWeight, groups, isDirected } = side.instance;
  const layout = layoutOfGraph(side.instance);
  const { places, radius } = layout;
  const curves = routes(edges, layout, isDirected);
  const lines = edges.map((edge, at) => {
    const shape = edgeShape(edge, curves[at], isDirected && arrowHead(curves[at], radius));
    const [from, to] = edge.map((v) => groups?.find(({ vertices }) => vertices.includes(v)));
    if (groups) shape.classList.add(from === to ? "within" : "between");
    const weight = maxWeight ? `, weight ${Fraction.parse(edge[2]).written}` : "";
    const label = `edge ${vertices[edge[0]]} to ${vertices[edge[1]]}${weight}`;
    return setAttributes(shape, { "data-stop": true, role: "img", "aria-label": label });
  });
  const areNamesInside = radius >= 8 && vertices.every((name) => name.length <= 3);
  const nodes = places.map((place, v) => {
    function onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      chooseVertex(side, v);
    }
    const attributes = { "data-stop": true, "data-control": v, role: "button", onkeydown };
    return setAttributes(vertexShape(side, v, place, radius, areNamesInside), attributes);
  });
  const weights = weightLayer(side.instance, curves, layout);
  const viewBox = frameOf(layout, curves, areNamesInside ? [] : vertices);
  const style = `max-height: ${1.7 * viewBox.split(" ")[3]}px`;
  const attributes = {
    class: edges.length > Math.max(CROWDED, 3 * vertices.length) ? "graph crowded" : "graph",
    viewBox,
    style,
  };
  const element = svg(
    "svg",
    attributes,
    groupShapes(side.instance, layout),
    lines,
    weights.layer,
    nodes,
  );
  const where = (test) => edges.flatMap((edge, at) => (test(edge) ? [at] : []));
  const isOn = (v) => !side.vector[v].isZero;

  function light(parts, isPointed) {
    const isAtPointer = (edge) =>
      isPointed && edge.slice(0, 2).some((v) => parts.has(`vertex:${v}`));
    const [around, lit] = [where(isAtPointer), where((edge) => parts.has(partOf(edge)))];
    element.classList.toggle("has-focus", around.length > 0);
    lines.forEach((line, at) => line.classList.toggle("near", around.includes(at)));
    if (!maxWeight) return;
    const all = edges.length <= MOST_WEIGHTS_SHOWN ? [...edges.keys()] : [];
    const wanted = [around, all, lit, where(([u, v]) => isOn(u) && isOn(v))];
    weights.show((wanted.find(({ length }) => length) ?? []).slice(0, MOST_WEIGHTS_SHOWN));
  }

  function update() {
    const { edgeState, vertexState } = side.verdict;
    edges.forEach((edge, at) => (lines[at].dataset.state = edgeState(edge) || ""));
    nodes.forEach((node, v) => (node.dataset.state = vertexState?.(v) || ""));
  }

  const isCut = maxWeight && edges.length > MOST_WEIGHTS_SHOWN;
  return {
    element,
    light,
    update,
    hint: isCut && "Point at a vertex to see the weights of its edges.",
  };
}

export function graphView(side) {
  const main = graphDrawing(side);
  const blocks = isCopiedIntoBlocks(side.instance, side.target) && blockDrawing(side, side.target);
  return {
    element: html(
      "div",
      { class: "graph-view" },
      html("div", { class: "graphs" }, main.element, blocks && blocks.element),
      main.hint && html("p", { class: "hint" }, main.hint),
    ),
    light: main.light,
    update() {
      main.update();
      if (blocks) blocks.update();
    },
  };
}
