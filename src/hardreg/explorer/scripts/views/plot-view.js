import { ONE, ZERO } from "../model/fraction.js";
import { systemOf } from "../model/system.js";
import { svg } from "./dom.js";

// A regression with an intercept and one more column is points and a line.

const PLOT = { width: 320, height: 120, margin: 14, mostPoints: 200 };

/** Null unless the instance has that form. */
export function plotView(side) {
  const { rows, b, width } = systemOf(side.instance);
  if (width !== 2 || rows.length < 3 || rows.length > PLOT.mostPoints) return null;
  const column = (j) => rows.map((row) => new Map(row).get(j) ?? ZERO);
  const intercept = [0, 1].find((j) => column(j).every((value) => value.compare(ONE) === 0));
  if (intercept === undefined) return null;

  function scale(values, from, to) {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value) => from + ((value - low) / (high - low || 1)) * (to - from);
  }
  const [ts, ys] = [column(1 - intercept), b].map((values) =>
    values.map((value) => value.toNumber()),
  );
  if (![...ts, ...ys].every(Number.isFinite)) return null;
  const across = scale(ts, 2 * PLOT.margin, PLOT.width - 2 * PLOT.margin);
  const up = scale(ys, PLOT.height - PLOT.margin, PLOT.margin);
  const [line, drops] = [
    svg("path", { class: "fit playing" }),
    svg("path", { class: "drop playing" }),
  ];
  const points = ts.map((t, i) =>
    svg("circle", { "data-part": `row:${i}`, cx: across(t), cy: up(ys[i]), r: 4.5 }),
  );

  function update() {
    const [level, slope] = [intercept, 1 - intercept].map((j) => side.vector[j].toNumber());
    const fitted = (t) =>
      `${across(t)} ${Math.max(-1e6, Math.min(1e6, up(level + slope * t))) || 0}`;
    line.setAttribute("d", `M${fitted(Math.min(...ts))}L${fitted(Math.max(...ts))}`);
    drops.setAttribute("d", ts.map((t, i) => `M${fitted(t)}V${up(ys[i])}`).join(""));
    points.forEach((point, i) => point.classList.toggle("ignored", side.verdict.ignored.has(i)));
  }

  const attributes = { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img" };
  const label = "The rows as points, and x as a line. An ignored point is hollow.";
  const element = svg(
    "svg",
    { class: "plot", "aria-label": label, ...attributes },
    drops,
    line,
    points,
  );
  return { element, update, drawings: { plot: element } };
}
