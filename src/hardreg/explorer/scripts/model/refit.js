import { ZERO, zeros } from "./fraction.js";
import { systemOf } from "./system.js";
import { range } from "./text.js";

// Exact least squares on the rows and columns that x now counts. It is cubic, in long fractions.

const MOST_REFITTED = 40;
const MOST_REFIT_WORK = 300_000;

function fittedColumns(instance, x) {
  const counts = (j) => instance.item === "row" || !x[j].isZero || instance.free.includes(j);
  return range(x.length).filter(counts);
}

/** Why least squares cannot be run on this x, or "" if it can. */
export function refitObstacle(instance, x) {
  const { length } = fittedColumns(instance, x);
  if (!x.length) return "there is no column to fit";
  if (!length) return "it moves only the entries of x that are not 0, so first make some";
  if (length > MOST_REFITTED)
    return `it fits at most ${MOST_REFITTED} columns, and these are ${length}`;
  // The fractions grow to about `length` times the longest number given.
  const numbers = [...instance.rows.flat().map(([, text]) => text), ...instance.b];
  const longest = numbers.reduce((most, text) => Math.max(most, text.length), 1);
  const work = (numbers.length + length ** 2) * length * longest;
  return work > MOST_REFIT_WORK ? "these numbers are too many or too long to fit exactly here" : "";
}

/** An x of least loss with the same ignored rows, or within the same non-zero columns. */
export function refit(instance, x, ignored) {
  const columns = fittedColumns(instance, x);
  const equations = normalEquations(systemOf(instance), columns, ignored);
  const best = zeros(x.length);
  for (const [place, value] of solveSymmetric(equations)) best[columns[place]] = value;
  return best;
}

function normalEquations({ rows, b }, columns, ignored) {
  const placeOf = new Map(columns.map((j, place) => [j, place]));
  const equations = columns.map(() => zeros(columns.length + 1));
  rows.forEach((row, i) => {
    if (ignored.has(i)) return;
    const terms = row.filter(([j]) => placeOf.has(j)).map(([j, value]) => [placeOf.get(j), value]);
    for (const [p, left] of terms) {
      for (const [q, right] of [...terms, [columns.length, b[i]]]) {
        equations[p][q] = equations[p][q].plus(left.times(right));
      }
    }
  });
  return equations;
}

/** The matrix is positive semidefinite, so a zero pivot has a zero row, and its unknown is free. */
function solveSymmetric(equations) {
  equations.forEach((pivotRow, p) => {
    if (pivotRow[p].isZero) return;
    equations.forEach((row, q) => {
      if (q === p || row[p].isZero) return;
      const factor = row[p].over(pivotRow[p]);
      pivotRow.forEach((value, at) => (row[at] = row[at].minus(factor.times(value))));
    });
  });
  return equations.map((row, p) => [p, row[p].isZero ? ZERO : row.at(-1).over(row[p])]);
}
