import { Fraction, ONE, ZERO } from "./fraction.js";
import { neighboursOf } from "./graph-goals.js";
import { numbersGrid } from "./grid.js";
import { latexPicture } from "./latex-picture.js";
import { latexNumber, latexText } from "./latex-text.js";
import { systemOf } from "./system.js";
import { range } from "./text.js";

// An instance as LaTeX that needs no package. What would not fit on a page is written as lines,
// which can break.

// Each type size, with the digits and the lines that an article's page has room for in it.
const TYPE_SIZES = [
  ["", 66, 42],
  ["\\footnotesize", 78, 54],
  ["\\scriptsize", 86, 64],
];
const LONGEST_LINE = 200; // TeX reads a line of input at once, into a buffer of fixed size

const sizeFor = (digits, lines) =>
  TYPE_SIZES.find(([, most, room]) => digits <= most && lines <= room)?.[0];

const environment = (name, argument, lines) => [
  `\\begin{${name}}${argument}`,
  ...lines,
  `\\end{${name}}`,
];

const paragraphs = (lines) =>
  environment(
    "flushleft",
    "",
    lines.map((line) => `${line}\\par`),
  );

const longest = (texts) => texts.reduce((most, { length }) => Math.max(most, length), 0);

const inMathematics = (text) => `$${latexNumber(Fraction.parse(text))}$`;

function rowAsEquation(row, value) {
  const term = ([j, coefficient]) => {
    const isNegative = coefficient.compare(ZERO) < 0;
    const size = isNegative ? ZERO.minus(coefficient) : coefficient;
    return `${isNegative ? "-" : "+"} ${size.compare(ONE) ? latexNumber(size) : ""}x_{${j + 1}}`;
  };
  return `$${row.map(term).join(" ").replace(/^\+ /, "") || 0} = ${latexNumber(value)}$`;
}

function latexMatrix({ instance }) {
  const { rows, b, width } = systemOf(instance);
  const asEquations = () => paragraphs(rows.map((row, i) => rowAsEquation(row, b[i])));
  if (!width || !rows.length || sizeFor(2 * width, rows.length) === undefined) return asEquations();
  const dense = rows
    .map((row) => new Map(row))
    .map((row) => range(width).map((j) => row.get(j) ?? ZERO));
  const digitsIn = (column) => 1 + longest(column.flatMap(({ written }) => written.split("/")));
  const columns = [...range(width).map((j) => dense.map((row) => row[j])), b];
  // A line of fractions is taller, and the brackets and "A =" take some width.
  const tall = dense.filter((row, i) =>
    [...row, b[i]].some(({ written }) => written.includes("/")),
  );
  const digits = columns.reduce((total, column) => total + digitsIn(column) + 0.4, 20);
  const size = sizeFor(digits, rows.length + 0.2 * tall.length);
  if (size === undefined) return asEquations();
  const array = (lines) => [
    `\\left[\\begin{array}{${"r".repeat(lines[0].length)}}`,
    lines.map((line) => `  ${line.map(latexNumber).join(" & ")}`).join(" \\\\\n"),
    "\\end{array}\\right]",
  ];
  const both = ["A =", ...array(dense), "\\quad b =", ...array(b.map((value) => [value]))];
  return [`{${size}\\setlength{\\arraycolsep}{3pt}`, "\\[", ...both, "\\]", "\\par}"];
}

function latexCover({ instance: { elements, sets, members, slack } }) {
  const set = (indices) => `$\\{$${indices.map((e) => latexText(elements[e])).join(", ")}$\\}$`;
  const real = sets.length - slack;
  const optional = members.slice(real).flat();
  return paragraphs([
    `Elements: ${set(range(elements.length).filter((e) => !optional.includes(e)))}`,
    ...(slack ? [`At most once: ${set(optional)}`] : []),
    ...range(real).map((j) => `${latexText(sets[j])} $=$ ${set(members[j])}`),
  ]);
}

function latexFormula({ instance: { clauses } }) {
  const literal = (v) => `${v < 0 ? "\\lnot " : ""}x_{${Math.abs(v)}}`;
  const written = clauses.map((clause) => `$(${clause.map(literal).join(" \\lor ")})$`);
  return paragraphs([written.join(" $\\land$\n") || "There are no clauses."]);
}

function latexEquations({ instance }) {
  const { rows, b } = systemOf(instance);
  const name = (_, j) => `\\mbox{${latexText(instance.variables[j - 1])}}`;
  const equation = (row, i) =>
    rowAsEquation(row, b[i]).replace(/x_\{(\d+)\}/g, (...found) => `\\,${name(...found)}`);
  return paragraphs(rows.map(equation));
}

function latexNumbers(side) {
  const { columns, rows } = numbersGrid(side, false);
  const cells = rows.map((row) => range(columns.length - 1).map((j) => row.cells[j] ?? ""));
  const digits = range(columns.length - 1).map((j) => 1.6 + longest(cells.map((row) => row[j])));
  const size = sizeFor(
    digits.reduce((sum, count) => sum + count),
    rows.length,
  );
  if (size === undefined) {
    const { numbers, target } = side.instance;
    // A long number may break between any two groups of digits.
    const breakable = (text) => text.replace(/\d{10}(?=\d)/g, "$&\\allowbreak ");
    return paragraphs(
      [...numbers, ...(target === null ? [] : [`Target: ${target}`])].map(breakable),
    );
  }
  const line = (row, i) =>
    `${row.rule ? "\\hline\n" : ""}  ${cells[i].map(latexText).join(" & ")} \\\\`;
  const table = environment("tabular", `{l|${"r".repeat(columns.length - 2)}}`, rows.map(line));
  return environment("center", `${size}\\setlength{\\tabcolsep}{4pt}`, table);
}

function latexGraph({ instance }) {
  const picture = latexPicture(instance);
  if (picture) return environment("center", "", picture);
  const name = (v) => latexText(instance.vertices[v] || `${v}`);
  if (instance.maxWeight !== null) {
    const edge = ([u, v, weight]) => `${name(u)}--${name(v)} (${inMathematics(weight)})`;
    const vertices = range(instance.vertices.length).map(name).join(", ");
    return paragraphs([
      `Vertices: ${vertices}`,
      `Edges and weights: ${instance.edges.map(edge).join(", ")}`,
    ]);
  }
  const arrow = instance.isDirected ? " $\\to$" : ":";
  const line = (around, v) => `${name(v)}${arrow} ${around.map(latexText).join(", ")}`;
  return paragraphs(neighboursOf(instance).map(line));
}

const WRITERS = {
  regression: latexMatrix,
  cover: latexCover,
  formula: latexFormula,
  equations: latexEquations,
  numbers: latexNumbers,
  graph: latexGraph,
};

export const hasLatex = ({ shape }) => shape in WRITERS;

export function latexOf(side) {
  const { instance } = side;
  const free = instance.free?.length
    ? ` The free columns are ${instance.free.map((j) => j + 1).join(", ")}.`
    : "";
  const lines = [latexText(instance.question + free), "", ...WRITERS[instance.shape](side)];
  return `${lines.join("\n")}\n`.replace(
    new RegExp(`([^\\n]{${LONGEST_LINE}}[^\\n ]*) (?=\\S)`, "g"),
    "$1\n",
  );
}
