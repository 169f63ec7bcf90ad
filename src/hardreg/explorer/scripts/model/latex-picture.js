import { Fraction } from "./fraction.js";
import { graphLayout, groundsOf, placeLabels, pointsOn, routes } from "./graph-layout.js";
import { latexNumber, latexText } from "./latex-text.js";

// A graph in LaTeX's own `picture`, which needs no package.

const MOST_PICTURED = 200; // edges: TeX sets a curve dot by dot, and soon runs out of memory
const PAGE = { width: 320, height: 300, mostScale: 0.7 }; // in points
// LaTeX has circles of these diameters, in points, and each has room for one size of type.
const CIRCLES = [
  [20, "\\scriptsize"],
  [16, "\\tiny"],
  [15, "\\tiny"],
  [14, "\\tiny"],
  [13, "\\tiny"],
  [12, "\\tiny"],
];
const DOT = 5;

/** The part of a curve that lies between two circles, as a start, a control point and an end. */
function between(curve, from, to) {
  const [start, end] = [from / curve.length, 1 - to / curve.length];
  const [first, middle, last] = [start, (start + end) / 2, end].map(curve.at);
  return [first, [0, 1].map((axis) => 2 * middle[axis] - (first[axis] + last[axis]) / 2), last];
}

/** The two short strokes of an arrow's head. */
function barbs([, [fromX, fromY], [x, y]], length) {
  const angle = Math.atan2(fromY - y, fromX - x);
  return [-0.4, 0.4].map((turn) =>
    [0, 0.5, 1].map((share) => [
      x + share * length * Math.cos(angle + turn),
      y + share * length * Math.sin(angle + turn),
    ]),
  );
}

/** Its lines, or null if it would not be legible with every name and every weight. */
export function latexPicture(instance) {
  const { vertices, edges, isDirected, isListed, maxWeight } = instance;
  if (isListed || !vertices.length || edges.length > MOST_PICTURED) return null;
  const layout = graphLayout(instance);
  const { places, radius, vertexAt, ends } = layout;
  const curves = routes(ends, layout, isDirected);
  const weights = maxWeight === null ? [] : edges.map(([, , weight]) => Fraction.parse(weight));
  const boxes = placeLabels(
    weights.map(({ written }, at) => ({ curve: curves[at], text: written })),
    layout,
  );
  const labels = groundsOf(instance, layout).filter(({ label }) => label);
  const points = [
    ...places,
    ...labels.map(({ labelAt }) => labelAt),
    ...curves.flatMap((c) => pointsOn(c, 8)),
  ];
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const all = points.map((point) => point[axis]);
    return [Math.min(...all) - radius - 8, Math.max(...all) + radius + 8];
  });
  const scale = Math.min(PAGE.mostScale, PAGE.width / (right - left), PAGE.height / (bottom - top));
  const [diameter, type] = CIRCLES.find(([size]) => size <= 2.5 * radius * scale) ?? [];
  if (!diameter || boxes.includes(null)) return null;

  const at = ([x, y]) =>
    `(${((x - left) * scale).toFixed(1)},${((bottom - y) * scale).toFixed(1)})`;
  const put = (place, text, side = "") => `\\put${at(place)}{\\makebox(0,0)${side}{${text}}}`;
  const isInside = (name) => name.length > 0 && name.length <= 3;
  const sizeOf = (node) => (isInside(vertices[vertexAt[node]]) ? diameter : DOT);
  const stroke = (corners) => `\\qbezier${corners.map(at).join("")}`;
  function edge(curve, index) {
    const line = between(curve, ...ends[index].slice(0, 2).map((node) => sizeOf(node) / 2 / scale));
    return [line, ...(isDirected ? barbs(line, 4 / scale) : [])].map(stroke).join("");
  }
  function node(place, index) {
    const [name, size] = [vertices[vertexAt[index]], sizeOf(index)];
    const isCopy = index >= vertices.length;
    const outline = isCopy
      ? put(place, `\\dashbox{1}(${size},${size}){}`)
      : `\\put${at(place)}{\\circle{${size}}}`;
    if (isInside(name)) return outline + put(place, latexText(name));
    return outline + (name && put([place[0], place[1] - DOT / scale], latexText(name), "[b]"));
  }
  // A weight stands beside its edge, since a picture cannot blank out what lies under it.
  function weight({ x, y }, index) {
    const [[x1, y1], [x2, y2]] = [0, 1].map(curves[index].at);
    const off = 5 / scale / curves[index].length;
    return put([x + off * (y2 - y1), y + off * (x1 - x2)], `$${latexNumber(weights[index])}$`);
  }
  return [
    `\\setlength{\\unitlength}{1pt}${type}`,
    `\\begin{picture}${at([right, top])}`,
    ...curves.map(edge),
    ...places.map(node),
    ...boxes.map(weight),
    ...labels.map(({ label, labelAt }) => put(labelAt, latexText(label))),
    "\\end{picture}",
  ];
}
