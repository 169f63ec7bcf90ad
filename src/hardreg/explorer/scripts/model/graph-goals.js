import { Fraction, ZERO, nonZeros, sum } from "./fraction.js";
import { countMeter, exactMeter, leastMeter, sizeMeter } from "./meters.js";

// What each problem on a graph asks. A verdict also says how to draw each edge: "on" if it counts
// for the candidate, and "misses" if it counts against it.

const COLOURS = ["green", "red", "blue"];

function judgeClique({ edges, k, maxWeight, goal }, { size, inside }) {
  const within = edges.filter(inside);
  const meters = [
    (goal === "k-clique" ? leastMeter : exactMeter)("Vertices", size, k),
    countMeter("Missing edges", Math.abs(size * (size - 1)) / 2 - within.length, 0),
  ];
  if (maxWeight !== null) {
    const weight = sum(within.map((edge) => Fraction.parse(edge[2])));
    const most = Fraction.parse(maxWeight);
    meters.push(sizeMeter("Weight", weight, most, "at most"));
  }
  return { meters, edgeState: (edge) => inside(edge) && "on" };
}

/** No edge may be `isBad`. */
const avoiding = (edges, label, isBad, ...meters) => ({
  meters: [...meters, countMeter(label, edges.filter(isBad).length, 0)],
  edgeState: (edge) => isBad(edge) && "misses",
});

function judgeDomination({ vertices, edges, k }, { size, isOn, leaves }) {
  const reached = new Set(edges.filter(leaves).flat());
  const isMissed = (v) => !isOn(v) && !reached.has(v);
  const missed = [...vertices.keys()].filter(isMissed).length;
  return {
    meters: [countMeter("Vertices", size, k), countMeter("Not dominated", missed, 0)],
    edgeState: (edge) => leaves(edge) && "on",
    vertexState: (v) => isMissed(v) && "misses",
  };
}

/** A vertex's state is its place on the tour, counted from 1. */
function judgeTour({ vertices, edges, isDirected }, { size, states }) {
  const follows = (u, v) => states[u] > 0 && states[v] === (states[u] % vertices.length) + 1;
  const isStep = ([u, v]) => follows(u, v) || (!isDirected && follows(v, u));
  const steps = size === vertices.length ? size : Math.max(0, size - 1);
  const missing = steps - edges.filter(isStep).length;
  return {
    meters: [
      exactMeter("Visited", size, Math.max(vertices.length, isDirected ? 2 : 3)),
      countMeter("Missing edges", missing, 0),
    ],
    edgeState: (edge) => isStep(edge) && "on",
  };
}

const GOALS = {
  "light clique": judgeClique,
  "k-clique": judgeClique,
  "independent-set": ({ edges, k }, { size, inside }) =>
    avoiding(edges, "Edges inside", inside, leastMeter("Vertices", size, k)),
  "vertex-cover": ({ edges, k }, { size, isOn }) =>
    avoiding(edges, "Edges missed", (edge) => !edge.some(isOn), countMeter("Vertices", size, k)),
  "dominating-set": judgeDomination,
  "max-cut": ({ edges, k }, { leaves }) => ({
    meters: [leastMeter("Edges cut", edges.filter(leaves).length, k)],
    edgeState: (edge) => leaves(edge) && "on",
  }),
  "3-colouring": ({ edges }, { states }) => ({
    ...avoiding(edges, "Clashes", ([u, v]) => states[u] === states[v]),
    vertexState: (v) => COLOURS[states[v]],
  }),
  "hamiltonian-cycle": judgeTour,
  "directed-hamiltonian-cycle": judgeTour,
};

/** For each vertex, the names of those that its edges lead to. */
export function neighboursOf({ vertices, edges, isDirected }) {
  const around = vertices.map(() => []);
  for (const [u, v] of edges) {
    around[u].push(vertices[v] || `${v}`);
    if (!isDirected) around[v].push(vertices[u] || `${u}`);
  }
  return around;
}

const stateOf = (value) => Number(value.numerator);

export function judgeGraph(instance, vector) {
  const states = vector.map(stateOf);
  const isOn = (v) => states[v] !== 0;
  return GOALS[instance.goal](instance, {
    states,
    isOn,
    size: nonZeros(vector).length,
    inside: ([u, v]) => isOn(u) && isOn(v),
    leaves: ([u, v]) => isOn(u) !== isOn(v),
  });
}

/**
 * The vector after a vertex is chosen, or null if that just flips a switch. A colour gives way to
 * the next. A tour goes on to the vertex, or is cut back to before it.
 */
export function moveOn({ goal, controls }, vector, v) {
  if (controls.style !== "states") return null;
  const state = stateOf(vector[v]);
  const whole = (number) => new Fraction(BigInt(number));
  if (goal === "3-colouring") return vector.with(v, whole((state + 1) % COLOURS.length));
  if (!state) return vector.with(v, whole(nonZeros(vector).length + 1));
  return vector.map((place) => (stateOf(place) < state ? place : ZERO));
}
