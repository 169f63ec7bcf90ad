import { verticesOf } from "./gadgets.js";
import { range } from "./text.js";

// Where the vertices, the edges and the weights of a graph go. One unit is about a pixel.

export const LETTER = { width: 8.4, height: 15 };
export const MOST_ROUTED = 400;
const BENDS = [0, 0.08, -0.08, 0.16, -0.16, 0.26, -0.26, 0.38, -0.38, 0.55, -0.55];
const SHARES = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86];

const CLEARANCE = 8;
const BESIDE = [14, 24];

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x1 - x2, y1 - y2);

const onRing = (count, radius, [x, y] = [0, 0], turn = 0) =>
  range(count).map((at) => {
    const angle = (2 * Math.PI * (at + turn)) / count - Math.PI / 2;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

function circleLayout(count) {
  const ring = Math.min(160, Math.max(68, 16 * count));
  return { places: onRing(count, ring, [0, 0], -0.5), radius: Math.min(15, (2.4 * ring) / count) };
}

/**
 * A *node* is a vertex or a copy of one. Each has its `vertex`, its place and its radius, and
 * `ends` has the two nodes of each edge. Without places from Python, the vertices form a circle.
 */
export function graphLayout({ vertices, edges, places: given, copies = [], ends, gadgets }) {
  const { places, radius } = given?.length
    ? { places: given, radius: gadgets.length ? 16.5 : 14 }
    : circleLayout(vertices.length);
  const vertexAt = [...vertices.keys(), ...copies.map(([, v]) => v)];
  const radii = vertexAt.map((v) => (vertices[v] ? radius : radius / 2));
  return { places, radius, radii, vertexAt, ends: ends ?? edges };
}

/** The corners of the least convex shape around some places. */
export function hullOf(places) {
  const sorted = places.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turn = ([x1, y1], [x2, y2], [x3, y3]) => (x2 - x1) * (y3 - y1) - (y2 - y1) * (x3 - x1);
  function half(points) {
    const kept = [];
    for (const point of points) {
      while (kept.length > 1 && turn(kept.at(-2), kept.at(-1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  }
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** Where a gadget's label goes: inside its vertices if there is room, or else to their left. */
function labelPlace(nodes, { places, radii }) {
  const own = nodes.map((node) => places[node]);
  const middle = [0, 1].map((axis) => own.reduce((sum, p) => sum + p[axis], 0) / own.length);
  const isClear = nodes.every((node) => distance(places[node], middle) > radii[node] + 12);
  if (isClear && hullOf(own).length > 2) return middle;
  return [Math.min(...nodes.map((node) => places[node][0] - radii[node])) - 26, middle[1]];
}

/** The gadgets that get a ground of their own, each with its vertices and its label's place. */
export const groundsOf = ({ gadgets }, layout) =>
  gadgets
    .map((gadget) => ({ ...gadget, nodes: verticesOf(gadget) }))
    .filter(({ nodes, label }) => nodes.length > (label ? 0 : 1))
    .map((gadget) => ({ ...gadget, labelAt: labelPlace(gadget.nodes, layout) }));

/** A parabola from one place to another. `at(share)` is a point on it. */
export function curveBetween([x1, y1], [x2, y2], bend = 0) {
  const [cx, cy] = [(x1 + x2) / 2 + bend * (y1 - y2), (y1 + y2) / 2 + bend * (x2 - x1)];
  const mix = (t, a, b, c) => (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t ** 2 * c;
  return {
    path: `M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}`,
    at: (share) => [mix(share, x1, cx, x2), mix(share, y1, cy, y2)],
    length: Math.hypot(x2 - x1, y2 - y1),
  };
}

export const pointsOn = (curve, count = 32) => range(count + 1).map((at) => curve.at(at / count));

/** A curve for each edge: the straightest that keeps clear of the other vertices. */
export function routes(edges, { places, radius }, isDirected) {
  const arcs = new Set(isDirected ? edges.map(([u, v]) => `${u},${v}`) : []);
  return edges.map(([u, v]) => {
    // Of two bends that do as well, the one away from the middle is taken.
    const outward = Math.sign(places[v][0] * places[u][1] - places[u][0] * places[v][1]) || 1;
    const isTwoWay = arcs.has(`${v},${u}`);
    const bends = isTwoWay
      ? BENDS.filter((bend) => bend > 0.1)
      : BENDS.map((bend) => bend * outward);
    const curves = bends.map((bend) => curveBetween(places[u], places[v], bend));
    if (edges.length > MOST_ROUTED) return curves[0];
    const others = places.filter((_, w) => w !== u && w !== v);
    const gapTo = (point) => Math.min(...others.map((place) => distance(point, place))) - radius;
    const room = (curve) => Math.min(CLEARANCE, ...pointsOn(curve).map(gapTo));
    let best = [-Infinity, null];
    for (const curve of curves) {
      const found = room(curve);
      if (found > best[0]) best = [found, curve];
      if (found === CLEARANCE) break;
    }
    return best[1];
  });
}

const boxAt = ([x, y], width, height) => ({ x, y, width, height });

const overlap = (a, b) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width + 4 &&
  2 * Math.abs(a.y - b.y) < a.height + b.height + 2;

/**
 * A box on, or else beside, its own edge for each of the labels { curve, text }, or null if there is no room.
 * It covers no vertex and no other label, and as few other edges as it can.
 */
export function placeLabels(labels, { places, radius }) {
  const taken = places.map((place) => boxAt(place, 1.7 * radius, 1.7 * radius));
  const traces = labels.map(({ curve }) => pointsOn(curve).map((point) => boxAt(point, 2, 2)));
  const crossed = (box) => traces.filter((trace) => trace.some((dot) => overlap(dot, box))).length;
  const boxes = [];
  // A short edge has few places to offer, so it chooses first.
  const order = range(labels.length).sort(
    (a, b) => labels[a].curve.length - labels[b].curve.length,
  );
  for (const index of order) {
    const { curve, text } = labels[index];
    const width = text.length * LETTER.width + 4;
    const freeOf = (points) =>
      points
        .map((point) => boxAt(point, width, LETTER.height))
        .filter((box) => !taken.some((other) => overlap(box, other)));
    const onEdge = freeOf(SHARES.map(curve.at));
    const free = onEdge.length
      ? onEdge
      : freeOf(BESIDE.flatMap((gap) => onRing(8, gap, curve.at(0.5))));
    boxes[index] = free.map((box) => [crossed(box), box]).sort(([a], [b]) => a - b)[0]?.[1] ?? null;
    if (boxes[index]) taken.push(boxes[index]);
  }
  return boxes;
}
