import { digitsOf } from "./gadgets.js";
import { neighboursOf } from "./graph-goals.js";
import { systemOf } from "./system.js";
import { range } from "./text.js";

// An instance that is not drawn as a picture, as a table of text for paper.
//
// A grid has `columns` and `rows`. Either may have a `part`, a `band`, and a `rule` before it.
// A row has `cells`, and may be a heading. A column may hold names, which are set flush left.

const NAMES = { isNames: true };
const MOST_DOTTED = { elements: 40, sets: 60 };

const tick = (value) => (value.isZero ? "" : "✓");

/** Some lines of a matrix. If `isScored`, x is above and the residuals are beside. */
export function matrixGrid(side, isScored, [rows, columns]) {
  const system = systemOf(side.instance);
  const isCover = side.instance.shape === "cover";
  const starts = (line, at, lines) => line.band !== lines[at - 1]?.band;
  const heading = (name, cellOf, ...tail) => ({
    isHeading: true,
    cells: ["", "", name, ...columns.map(cellOf), ...tail],
  });
  function row(line, at) {
    const entries = new Map(system.rows[line.index]);
    const entry = ({ index }) => entries.get(index)?.forPeople(Infinity) ?? "·";
    const fate = side.verdict.ignored.has(line.index) ? "ignored" : "";
    const outcome = isScored ? [side.verdict.residuals[line.index].forPeople(), fate] : [];
    const rule = starts(line, at, rows);
    const names = [rule ? line.band.name : "", `${line.index + 1}`, line.label];
    const b = system.b[line.index].forPeople(Infinity);
    return { ...line, rule, cells: [...names, ...columns.map(entry), b, ...outcome] };
  }
  const value = ({ index }) =>
    isCover ? tick(side.vector[index]) : side.vector[index].forPeople();
  const titles = isCover ? ["needs", "off by"] : ["b", "Ax − b"];
  return {
    columns: [
      NAMES,
      {},
      NAMES,
      ...columns.map((line, at) => ({ ...line, rule: starts(line, at, columns) })),
      { rule: true },
      ...(isScored ? [{ rule: true }, NAMES] : []),
    ],
    rows: [
      heading("", (line, at) => (starts(line, at, columns) ? line.band.name : "")),
      heading("", ({ label }) => label),
      heading("", ({ index }) => `${index + 1}`, ...titles.slice(0, isScored ? 2 : 1)),
      isScored && heading(isCover ? "chosen" : "x =", value),
      ...rows.map(row),
    ].filter((row) => row?.cells?.some(Boolean)),
  };
}

/** A line for each part: its name, what it says, and perhaps how it fares. */
const listGrid = (about, lines) => ({
  columns: [NAMES, NAMES, NAMES],
  rows: lines.map((cells, at) => ({ part: `${about}:${at}`, cells })),
});

function coverGrid({ instance: { elements, sets, members }, vector }, isScored) {
  const chosen = (j) => (isScored ? tick(vector[j]) : "");
  if (elements.length > MOST_DOTTED.elements || sets.length > MOST_DOTTED.sets) {
    const held = (j) => `{${members[j].map((e) => elements[e]).join(", ")}}`;
    return listGrid(
      "set",
      sets.map((name, j) => [name, held(j), chosen(j)]),
    );
  }
  const dots = (j) => range(elements.length).map((e) => (members[j].includes(e) ? "●" : "·"));
  return {
    columns: [NAMES, ...elements.map((_, e) => ({ part: `element:${e}`, rule: !e })), {}],
    rows: [
      { isHeading: true, cells: ["", ...elements] },
      ...sets.map((name, j) => ({
        part: `set:${j}`,
        rule: !j,
        cells: [name, ...dots(j), chosen(j)],
      })),
    ],
  };
}

export function numbersGrid({ instance, vector, verdict }, isScored) {
  const { numbers, names, digits, target } = instance;
  const isSplit = digits.length > 0 && verdict.wanted.denominator === 1n;
  const cells = (text) => (isSplit ? digitsOf(text, digits) : [text]);
  const row = (number, j) => ({
    part: `number:${j}`,
    rule: isSplit && !j,
    cells: [names[j], ...cells(number), isScored ? tick(vector[j]) : ""],
  });
  const places = digits.map(([place], at) => ({ part: `digit:${place}`, rule: !at }));
  return {
    columns: [NAMES, ...(isSplit ? places : [{ isNumbers: true }]), {}],
    rows: [
      isSplit && { isHeading: true, cells: ["", ...digits.map(([, name]) => name)] },
      ...numbers.map(row),
      {
        rule: true,
        cells: [target === null ? "half" : "target", ...cells(verdict.wanted.written)],
      },
    ].filter(Boolean),
  };
}

/** The values that were chosen come first. */
function withValues(grid, { instance, vector }, isScored, written) {
  const values = instance.variables.map((name, v) => `${name} = ${written(vector[v])}`);
  const first = { cells: ["", values.join(", ")] };
  return isScored ? { ...grid, rows: [first, ...grid.rows] } : grid;
}

const fateOf = (holds, isScored) => (isScored ? (holds ? "✓" : "✗") : "");

function formulaGrid(side, isScored) {
  const { variables, clauses } = side.instance;
  const literal = (v) => (v < 0 ? "¬" : "") + variables[Math.abs(v) - 1];
  const line = (clause, i) => [
    `C${i + 1}`,
    clause.map(literal).join(" ∨ "),
    fateOf(side.verdict.satisfied[i], isScored),
  ];
  return withValues(listGrid("clause", clauses.map(line)), side, isScored, (v) => !v.isZero);
}

function equationsGrid(side, isScored) {
  const line = (text, i) => [`${i + 1}`, text, fateOf(side.verdict.residuals[i].isZero, isScored)];
  const grid = listGrid("equation", side.instance.equations.map(line));
  return withValues(grid, side, isScored, (value) => value.forPeople());
}

function neighboursGrid({ instance }) {
  const line = (around, v) => [instance.vertices[v] || `${v}`, around.join(", ")];
  return listGrid("vertex", neighboursOf(instance).map(line));
}

export const GRIDS = {
  cover: coverGrid,
  numbers: numbersGrid,
  formula: formulaGrid,
  equations: equationsGrid,
  graph: neighboursGrid,
};
