import { Fraction } from "../model/fraction.js";
import { gadgetOf, hueOf } from "../model/gadgets.js";
import {
  LETTER,
  MOST_ROUTED,
  graphLayout,
  groundsOf,
  hullOf,
  placeLabels,
  pointsOn,
  routes,
} from "../model/graph-layout.js";
import { shortened } from "../model/text.js";
import { html, setAttributes, setChildren, svg } from "./dom.js";
import { blockDrawing, isCopiedIntoBlocks } from "./graph-blocks.js";
import { arrowHead, chooseVertex, edgeShape, vertexShape } from "./graph-shapes.js";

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

function frameOf({ places, radius }, curves, names, gadgets) {
  const points = [
    ...places,
    ...gadgets.filter(({ label }) => label).map(({ labelAt }) => labelAt),
    ...curves.slice(0, MOST_ROUTED).flatMap((curve) => pointsOn(curve, 8)),
  ];
  const longest = Math.max(0, ...names.map((name) => shortened(name).length)) * LETTER.width;
  const beside = radius < 8 ? [longest * 0.6, longest * 0.6] : [longest * 0.95, longest && 18];
  const [across, down] = [0, 1].map((axis) => {
    const all = points.map((point) => point[axis]);
    const margin = radius + 8 + beside[axis];
    const [low, high] = [
      Math.min(...all, all[0] ?? 0) - margin,
      Math.max(...all, all[0] ?? 0) + margin,
    ];
    return [low, high - low];
  });
  return `${across[0]} ${down[0]} ${across[1]} ${down[1]}`;
}

function groundShape(gadget, { places, radii }) {
  const { nodes, label, labelAt, parts } = gadget;
  const corners = hullOf(nodes.map((v) => places[v]));
  const width = 2 * Math.max(...nodes.map((v) => radii[v])) + 12;
  return svg(
    "g",
    { class: `ground ${hueOf(gadget)}`, "data-needs": parts[0] },
    corners.length > 1 && svg("path", { d: `M${corners.join("L")}z`, "stroke-width": width }),
    label && svg("text", { x: labelAt[0], y: labelAt[1] }, label),
  );
}

function graphDrawing(side) {
  const { instance } = side;
  const { vertices, edges, maxWeight, isDirected, gadgets, copies } = instance;
  const layout = graphLayout(instance);
  const { places, radius, radii, vertexAt, ends } = layout;
  const curves = routes(ends, layout, isDirected);
  function tinted(shape) {
    const gadget = gadgetOf(instance, shape.dataset.part);
    if (gadget) shape.classList.add(hueOf(gadget));
    return shape;
  }
  const lines = edges.map((edge, at) => {
    const head = isDirected && arrowHead(curves[at], radii[ends[at][1]]);
    const weight = maxWeight ? `, weight ${Fraction.parse(edge[2]).written}` : "";
    const label = `edge ${edge
      .slice(0, 2)
      .map((v) => vertices[v] || v)
      .join(" to ")}${weight}`;
    const attributes = { "data-stop": true, role: "img", "aria-label": label };
    return setAttributes(tinted(edgeShape(edge, curves[at], head)), attributes);
  });
  const fitsInside = (name) => radius >= 8 && name.length <= (gadgets.length ? 4 : 3);
  const areNamesInside = vertices.every(fitsInside);
  const nodes = places.map((place, node) => {
    const v = vertexAt[node];
    const isInside = gadgets.length ? fitsInside(vertices[v]) : areNamesInside;
    const shape = tinted(vertexShape(side, v, place, radii[node], isInside));
    if (node !== v) {
      const [needs] = gadgets[copies[node - vertices.length][0]].parts;
      shape.classList.add("copy");
      return setAttributes(shape, { "data-control": v, "data-needs": needs });
    }
    function onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      chooseVertex(side, v);
    }
    return setAttributes(shape, {
      "data-stop": true,
      "data-control": v,
      role: "button",
      onkeydown,
    });
  });
  const grounds = groundsOf(instance, layout);
  const weights = weightLayer(side.instance, curves, layout);
  const viewBox = frameOf(layout, curves, areNamesInside ? [] : vertices, grounds);
  const style = `max-height: ${1.7 * viewBox.split(" ")[3]}px`;
  const attributes = {
    class:
      !gadgets.length && edges.length > Math.max(CROWDED, 3 * vertices.length)
        ? "graph crowded"
        : "graph",
    viewBox,
    style,
  };
  const element = svg(
    "svg",
    attributes,
    grounds.map((gadget) => groundShape(gadget, layout)),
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
    nodes.forEach((node, at) => (node.dataset.state = vertexState?.(vertexAt[at]) || ""));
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
    drawings: { graph: main.element, ...(blocks && { blocks: blocks.element }) },
    update() {
      main.update();
      if (blocks) blocks.update();
    },
  };
}
