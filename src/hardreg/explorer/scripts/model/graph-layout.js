import { range } from "./text.js";

// Where the vertices, the edges and the weights of a graph go. One unit is about a pixel.

export const LETTER = { width: 8.4, height: 15 };
export const MOST_ROUTED = 400;
const BENDS = [0, 0.08, -0.08, 0.16, -0.16, 0.26, -0.26, 0.38, -0.38, 0.55, -0.55];
const SHARES = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86];

const BESIDE = [14, 24];

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x1 - x2, y1 - y2);

const onRing = (count, radius, [x, y] = [0, 0], turn = 0) =>
  range(count).map((at) => {
    const angle = (2 * Math.PI * (at + turn)) / count - Math.PI / 2;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** { places, radius }, with the vertices on a circle. */
export function circleLayout(count) {
  const ring = Math.min(160, Math.max(68, 16 * count));
  return { places: onRing(count, ring, [0, 0], -0.5), radius: Math.min(15, (2.4 * ring) / count) };
}

/** From places that Python worked out. They are stretched until the vertices stand apart. */
export function givenLayout(given) {
  const nearest = given.map((place, v) =>
    Math.min(...given.filter((_, w) => w !== v).map((other) => distance(place, other))),
  );
  const scale = Math.max(170, Math.min(300, 44 / Math.min(...nearest)));
  return { places: given.map(([x, y]) => [scale * x, scale * y]), radius: 13 };
}

/** Each group is a small polygon. A few stand in a row, as in a textbook, and more in a ring. */
export function groupedLayout(groups) {
  const size = Math.max(...groups.map(({ vertices }) => vertices.length));
  const spread = Math.max(40, 11 * size);
  const pitch = 2 * spread + 58;
  const { length } = groups;
  const centres =
    length <= 3
      ? range(length).map((at) => [(at - (length - 1) / 2) * pitch * 1.05, 0])
      : onRing(length, pitch / (2 * Math.sin(Math.PI / length)), [0, 0], length % 2 ? 0 : -0.5).map(
          ([x, y]) => [1.3 * x, 0.92 * y],
        );
  const places = [];
  groups.forEach(({ vertices }, at) => {
    const corners = onRing(
      vertices.length,
      vertices.length > 1 ? spread : 0,
      centres[at],
      vertices.length === 2 ? -0.5 : 0,
    );
    vertices.forEach((v, corner) => (places[v] = corners[corner]));
  });
  return { places, radius: 17, centres, spread };
}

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
    const bends = arcs.has(`${v},${u}`) ? BENDS.filter((bend) => bend > 0.1) : BENDS;
    const curves = bends.map((bend) => curveBetween(places[u], places[v], bend));
    if (edges.length > MOST_ROUTED) return curves[0];
    const others = places.filter((_, w) => w !== u && w !== v);
    const room = (curve) =>
      Math.min(
        radius + 8,
        ...pointsOn(curve).map((point) =>
          Math.min(...others.map((place) => distance(point, place))),
        ),
      );
    let best = [-1, null];
    for (const curve of curves) {
      const found = room(curve);
      if (found > best[0]) best = [found, curve];
      if (found === radius + 8) break;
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
