import { nonZeros } from "./fraction.js";
import { counted, listing } from "./text.js";

// How a rule that charges for each pair of chosen vertices gets its loss. Python gives the costs.

/** Sentences: the rule, and then the sum for these vertices if they are as many as a clique has. */
export function lossInWords(
  { base, rate, penalty, edges, edgeCost },
  { vertices, k, maxWeight },
  vector,
) {
  const heavy = maxWeight === null ? "" : " or too heavy";
  const rule =
    `With ${counted(k, "vertex", "vertices")} chosen, the loss is ${base} plus ${rate} × the cost ` +
    `of each pair. An edge costs ${edgeCost}. A missing${heavy} edge costs the penalty ${penalty}.`;
  const chosen = nonZeros(vector);
  if (chosen.length < k) return [rule];
  const pairs = chosen.flatMap((u, at) => chosen.slice(at + 1).map((v) => [u, v]));
  const costs = pairs.map((pair) => edges[pair] ?? penalty);
  const total = costs.reduce((sum, cost) => sum + BigInt(cost), 0n);
  const told = pairs.map((pair, at) => {
    const why = !edges[pair] ? " (missing)" : costs[at] === penalty ? " (too heavy)" : "";
    return `${pair.map((v) => vertices[v]).join("–")} costs ${costs[at]}${why}`;
  });
  const sum = `${base} + ${rate} × ${total} = ${BigInt(base) + BigInt(rate) * total}`;
  return [rule, `${told.length ? `${listing(told)}. So the` : "The"} loss is ${sum}.`];
}
