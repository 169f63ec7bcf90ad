import { linesOf } from "../model/axis.js";
import { routes } from "../model/graph-layout.js";
import { systemOf } from "../model/system.js";
import { svg } from "./dom.js";
import { edgeShape, vertexShape } from "./graph-shapes.js";

// Where a rule copies a small graph's vertices into blocks, those blocks side by side.

const BLOCKS_DRAWN = { blocks: 4, vertices: 6 };

/** A node for each column of the target, and a line for each row whose origin is an edge. */
export function blockDrawing(side, target) {
  const { vertices, edges } = side.instance;
  const { columns } = target.layout;
  const gap = 48;
  const copies = new Map();
  const blocks = columns.bands.map((band, block) => {
    const x = block * 96;
    const nodes = linesOf(columns, band).map(({ index }, v) => {
      copies.set(index, {
        place: [x, v * gap],
        shape: vertexShape(side, v, [x, v * gap], 13, true),
      });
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
    joins.set(`${pair}`, { pair, edge });
  }
  const order = [...copies.keys()];
  const ends = [...joins.values()].map(({ pair }) => pair.map((j) => order.indexOf(j)));
  const curves = routes(ends, { places: order.map((j) => copies.get(j).place), radius: 11 });
  [...joins.values()].forEach((join, at) => (join.shape = edgeShape(join.edge, curves[at])));
  const viewBox = `-30 -47 ${(blocks.length - 1) * 96 + 60} ${vertices.length * gap + 28}`;
  const shapes = [
    blocks.map((b) => b.frame),
    [...joins.values()].map((j) => j.shape),
    blocks.map((b) => b.nodes),
  ];
  // A robust x may be a little off 0 where it chooses nothing.
  const least = target.instance.item === "row" ? 0.5 : 0;
  const isOn = (j) => Math.abs(target.vector[j].toNumber()) > least;
  return {
    element: svg("svg", { class: "graph blocks", viewBox, "aria-hidden": "true" }, shapes),
    update() {
      for (const [j, { shape }] of copies) shape.classList.toggle("on", isOn(j));
      for (const { pair, shape } of joins.values())
        shape.dataset.state = pair.every(isOn) ? "on" : "";
    },
  };
}

export function isCopiedIntoBlocks({ vertices }, target) {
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
