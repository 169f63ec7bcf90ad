import { linesOf } from "./axis.js";
import { flip } from "./controls.js";
import { html, setAttributes, svg } from "./dom.js";
import { Fraction } from "./fraction.js";
import { systemOf } from "./system.js";

// A weighted graph on a circle and, where a rule copies its vertices into blocks, in those blocks.

const MOST_WEIGHTS_SHOWN = 24;
const BLOCKS_DRAWN = { blocks: 5, vertices: 8 };

const between = ([x1, y1], [x2, y2], share) => [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];

function edgeShape([u, v, weight], from, to, { isWeighed, labelAt }) {
  const ends = { x1: from[0], y1: from[1], x2: to[0], y2: to[1] };
  const [x, y] = between(from, to, labelAt);
  return svg(
    "g",
    { class: "edge", "data-part": `edge:${u},${v}` },
    svg("line", { class: "reach", ...ends }),
    svg("line", ends),
    isWeighed && svg("text", { x, y }, Fraction.parse(weight).forPeople()),
  );
}

function vertexShape(side, v, [x, y], radius) {
  const name = side.instance.vertices[v];
  const isInside = name.length <= 3 && radius >= 8;
  const outward = (Math.atan2(y, x) * 180) / Math.PI;
  const label = isInside
    ? { "font-size": radius * (name.length > 1 ? 0.95 : 1.2) }
    : {
        class: x < 0 ? "outside left" : "outside",
        "font-size": Math.min(11, radius * 2),
        x: (x < 0 ? -1 : 1) * (radius + 3),
        transform: `rotate(${x < 0 ? outward + 180 : outward})`,
      };
  return svg(
    "g",
    {
      class: "vertex",
      "data-part": `vertex:${v}`,
      transform: `translate(${x} ${y})`,
      onclick: () => flip(side, v),
    },
    svg("title", {}, name),
    svg("circle", { r: radius }),
    svg("text", label, name.length > 12 ? `${name.slice(0, 11)}…` : name),
  );
}

function circleDrawing(side) {
  const { vertices, edges, maxWeight } = side.instance;
  const radius = Math.min(17, 280 / vertices.length);
  const places = vertices.map((_, v) => {
    const angle = (2 * Math.PI * (v - 0.5)) / vertices.length - Math.PI / 2;
    return [100 * Math.cos(angle), 100 * Math.sin(angle)];
  });
  const style = { isWeighed: maxWeight !== null && edges.length <= MOST_WEIGHTS_SHOWN };
  const lines = edges.map((edge) => {
    // Chords cross at their middles, so their weights sit off centre.
    const isSide = [1, vertices.length - 1].includes(edge[1] - edge[0]);
    const shape = edgeShape(edge, places[edge[0]], places[edge[1]], {
      ...style,
      labelAt: isSide ? 0.5 : 0.32,
    });
    const label = `edge ${vertices[edge[0]]} to ${vertices[edge[1]]}, weight ${edge[2]}`;
    return setAttributes(shape, { "data-stop": true, role: "img", "aria-label": label });
  });
  const nodes = places.map((place, v) => {
    function onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      flip(side, v);
    }
    const attributes = { "data-stop": true, "data-control": v, role: "button", onkeydown };
    return setAttributes(vertexShape(side, v, place, radius), attributes);
  });
  const hasLongNames = radius < 8 || vertices.some((name) => name.length > 3);
  const reach = hasLongNames ? 175 : Math.max(0, ...places.flat().map(Math.abs)) + radius + 6;
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  const isOn = (v) => !side.vector[v].isZero;
  return {
    element: svg(
      "svg",
      { class: edges.length > 40 ? "graph crowded" : "graph", viewBox },
      lines,
      nodes,
    ),
    update: () =>
      edges.forEach(([u, v], at) => lines[at].classList.toggle("on", isOn(u) && isOn(v))),
  };
}

/** A node for each column of the target, and a line for each row whose origin is an edge. */
function blockDrawing(side, target) {
  const { vertices, edges } = side.instance;
  const { columns } = target.layout;
  const gap = 44;
  const copies = new Map();
  const blocks = columns.bands.map((band, block) => {
    const x = block * 96;
    const nodes = linesOf(columns, band).map(({ index }, v) => {
      copies.set(index, { place: [x, v * gap], shape: vertexShape(side, v, [x, v * gap], 13) });
      return copies.get(index).shape;
    });
    const outline = { x: x - 27, y: -44, width: 54, height: vertices.length * gap + 22, rx: 10 };
    const frame = svg(
      "g",
      { class: `block hue-${band.hue}`, "data-part": `block:${block}` },
      svg("rect", outline),
      svg("text", { x, y: -30 }, band.name),
    );
    return { frame, nodes };
  });
  const edgeWithEnds = new Map(edges.map((edge) => [`${edge.slice(0, 2)}`, edge]));
  const joins = new Map();
  for (const [i, ends] of target.gadgets.rows.flatMap((role) =>
    role.about === "vertex" ? role.lines : [],
  )) {
    const pair = systemOf(target.instance).rows[i].map(([j]) => j);
    const edge = edgeWithEnds.get(`${ends}`);
    if (!edge || pair.length !== 2) continue;
    const [from, to] = pair.map((j) => copies.get(j).place);
    joins.set(`${pair}`, {
      pair,
      shape: edgeShape(edge, from, to, { isWeighed: false, labelAt: 0 }),
    });
  }
  const viewBox = `-30 -47 ${(blocks.length - 1) * 96 + 60} ${vertices.length * gap + 28}`;
  const shapes = [
    blocks.map((b) => b.frame),
    [...joins.values()].map((j) => j.shape),
    blocks.map((b) => b.nodes),
  ];
  const isOn = (j) => !target.vector[j].isZero;
  return {
    element: svg("svg", { class: "graph blocks", viewBox, "aria-hidden": "true" }, shapes),
    update() {
      for (const [j, { shape }] of copies) shape.classList.toggle("on", isOn(j));
      for (const { pair, shape } of joins.values()) shape.classList.toggle("on", pair.every(isOn));
    },
  };
}

function isCopiedIntoBlocks({ vertices }, target) {
  const roles = target?.instance.shape === "regression" ? (target.gadgets?.columns ?? []) : [];
  const isCopy = ({ about, lines }) =>
    about === "vertex" &&
    lines.length === vertices.length &&
    lines.every(([, parts], v) => `${parts}` === `${v}`);
  const isLegible =
    vertices.length <= BLOCKS_DRAWN.vertices && vertices.every((name) => name.length <= 3);
  return (
    isLegible && roles.length > 1 && roles.length <= BLOCKS_DRAWN.blocks && roles.every(isCopy)
  );
}

export function graphView(side) {
  const drawings = [circleDrawing(side)];
  if (isCopiedIntoBlocks(side.instance, side.target))
    drawings.push(blockDrawing(side, side.target));
  return {
    element: html(
      "div",
      { class: "graphs" },
      drawings.map((drawing) => drawing.element),
    ),
    update: () => drawings.forEach((drawing) => drawing.update()),
  };
}
