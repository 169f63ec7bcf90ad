import { html } from "./dom.js";

// A rule's docstring is plain ASCII. This sets its mathematics. It is never used on names.

const SYMBOLS = [
  [/ <= /g, " ≤ "],
  [/ >= /g, " ≥ "],
  [/ != /g, " ≠ "],
  [/ -> /g, " → "],
  [/ - /g, " − "],
  [/\balpha\b/g, "α"],
  [/\bbeta\b/g, "β"],
  [/\bomega\b/g, "ω"],
  [/"([^"]*)"/g, "“$1”"],
  [/`/g, ""],
];
const SCRIPTS = /(\^\((?:[^()]|\([^()]*\))*\)|\^\w+|(?<=\b[A-Za-z])_[A-Za-z0-9]\b)/;

export function prose(text) {
  const set = SYMBOLS.reduce((so, [pattern, symbol]) => so.replace(pattern, symbol), text);
  return set.split(SCRIPTS).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return html(piece[0] === "^" ? "sup" : "sub", {}, piece.slice(1).replace(/^\((.*)\)$/, "$1"));
  });
}

const PROBLEM_NAMES = new Map([
  ["cnf", "SAT"],
  ["exact-cover", "Exact Cover"],
  ["x3c", "X3C"],
  ["clique", "Min-weight clique"],
  ["max3lin", "Max-3Lin"],
  ["robust", "Robust regression"],
  ["sparse", "Sparse regression"],
  ["regression", "Either regression"],
  ["3sat", "3SAT"],
  ["3-colouring", "3-Colouring"],
  ["k-clique", "Clique"],
  ["max-cut", "Max-Cut"],
]);

const titled = (kind) =>
  kind.replace(/(^|-)(.)/g, (_, dash, letter) => (dash && " ") + letter.toUpperCase());

export const problemName = (kind) => PROBLEM_NAMES.get(kind) ?? titled(kind);

export const ruleName = (name) => name.replaceAll("custom:", "");
