import { Fraction, ONE, ZERO, sum } from "./fraction.js";

// Regression, equations and covers are all rows that a vector should fit.

const systems = new WeakMap();

/** { rows, b, width }, where a row is a list of [column, Fraction]. */
export function systemOf(instance) {
  if (!systems.has(instance)) {
    const system = instance.shape === "cover" ? incidence(instance) : parsed(instance);
    systems.set(instance, { ...system, width: instance.controls.count });
  }
  return systems.get(instance);
}

function parsed({ rows, b }) {
  const known = new Map();
  const value = (text) => known.get(text) ?? known.set(text, Fraction.parse(text)).get(text);
  return { rows: rows.map((row) => row.map(([j, text]) => [j, value(text)])), b: b.map(value) };
}

function incidence({ elements, members }) {
  const rows = elements.map(() => []);
  members.forEach((set, j) => set.forEach((element) => rows[element].push([j, ONE])));
  return { rows, b: rows.map(() => ONE) };
}

export const dot = (row, x) =>
  row.reduce((total, [j, value]) => (x[j].isZero ? total : total.plus(value.times(x[j]))), ZERO);

export function residualsOf(instance, x) {
  const { rows, b } = systemOf(instance);
  return rows.map((row, i) => dot(row, x).minus(b[i]));
}

export const sumOfSquares = (values) => sum(values.map((value) => value.times(value)));

/** The page's names for a matrix's rows and columns. */
export const axesOf = ({ shape }) =>
  shape === "cover" ? { rows: "element", columns: "set" } : { rows: "row", columns: "column" };

export const isMatrix = ({ shape }) => shape === "cover" || shape === "regression";
