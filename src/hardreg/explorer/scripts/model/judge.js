import { Fraction, ONE, ZERO, nonZeros, sum } from "./fraction.js";
import { judgeGraph } from "./graph-goals.js";
import { countMeter, sizeMeter, sumMeter } from "./meters.js";
import { residualsOf, sumOfSquares } from "./system.js";
import { grouped } from "./text.js";

// What a candidate is worth. A verdict has `meters`, each a value against a limit, and `solves`.

export function judge(instance, vector) {
  const verdict = JUDGES[instance.shape](instance, vector);
  const solves = verdict.meters.every((meter) => meter.holds);
  return { solves, ...verdict, solvesRelaxed: !solves && Boolean(verdict.solvesRelaxed) };
}

const gapNote = ({ k, relaxedK }) => (relaxedK > k ? `, or ${grouped(relaxedK)} relaxed` : "");

/** The rows that miss, worst first. Ties go to the earlier row, as in Python. */
function worstFirst(residuals) {
  const squares = residuals.map((residual) => residual.times(residual));
  return nonZeros(residuals).sort((i, j) => squares[j].compare(squares[i]) || i - j);
}

function judgeRegression(instance, x) {
  const { k, relaxedK, item } = instance;
  const residuals = residualsOf(instance, x);
  const threshold = Fraction.parse(instance.threshold);
  const missed = item === "row" ? worstFirst(residuals) : nonZeros(residuals);
  const lossAt = (budget) =>
    sumOfSquares(missed.slice(item === "row" ? budget : 0).map((i) => residuals[i]));
  const free = new Set(instance.free);
  const used = item === "row" ? missed.slice(0, k) : nonZeros(x).filter((j) => !free.has(j));
  return {
    residuals,
    ignored: new Set(item === "row" ? used : []),
    excused: new Set(missed.slice(0, lossAt(k).compare(threshold) <= 0 ? k : relaxedK)),
    meters: [
      countMeter(item === "row" ? "Rows ignored" : "Non-zeros", used.length, k, gapNote(instance)),
      sizeMeter("Loss", lossAt(k), threshold),
    ],
    solvesRelaxed:
      relaxedK > k && used.length <= relaxedK && lossAt(relaxedK).compare(threshold) <= 0,
  };
}

function judgeEquations(instance, x) {
  const residuals = residualsOf(instance, x);
  const violated = nonZeros(residuals).length;
  return {
    residuals,
    meters: [countMeter("Violated", violated, instance.k, gapNote(instance))],
    solvesRelaxed: violated <= instance.relaxedK,
  };
}

function judgeCover(instance, chosen) {
  const residuals = residualsOf(instance, chosen);
  const count = (sign) => residuals.filter((residual) => residual.compare(ZERO) === sign).length;
  return {
    residuals,
    ignored: new Set(),
    meters: [
      countMeter("Uncovered", count(-1), 0),
      instance.mostSets === undefined
        ? countMeter("Overlaps", count(1), 0)
        : countMeter("Sets", nonZeros(chosen).length, instance.mostSets),
    ],
  };
}

function judgeNumbers({ numbers, target }, chosen) {
  const values = numbers.map(Fraction.parse);
  const total = sum(nonZeros(chosen).map((j) => values[j]));
  const wanted = target === null ? sum(values).over(ONE.plus(ONE)) : Fraction.parse(target);
  return { total, wanted, meters: [sumMeter(total, wanted)] };
}

export const isTrue = (literal, values) => values[Math.abs(literal) - 1].isZero === literal < 0;

function judgeFormula({ clauses }, values) {
  const satisfied = clauses.map((clause) => clause.some((literal) => isTrue(literal, values)));
  const failing = satisfied.filter((holds) => !holds).length;
  return { satisfied, meters: [countMeter("False clauses", failing, 0)] };
}

function judgeListed({ candidates }, picked) {
  const candidate = candidates[nonZeros(picked)[0]];
  const reason = candidate ? candidate.violation : "no listed candidate is picked";
  return { meters: [], solves: reason === null, reason };
}

const JUDGES = {
  regression: judgeRegression,
  equations: judgeEquations,
  cover: judgeCover,
  graph: judgeGraph,
  formula: judgeFormula,
  numbers: judgeNumbers,
  listed: judgeListed,
};

/** A cover's slack sets are not the reader's to choose: each is on if its element needs it. */
export function withSlack(instance, chosen) {
  if (!instance.slack) return chosen;
  const first = chosen.length - instance.slack;
  const covered = new Set(nonZeros(chosen.slice(0, first)).flatMap((j) => instance.members[j]));
  return chosen.map((value, j) => {
    if (j < first) return value;
    return covered.has(instance.members[j][0]) ? ZERO : ONE;
  });
}
