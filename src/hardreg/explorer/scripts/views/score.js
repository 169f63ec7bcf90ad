import { misprintIn } from "../model/candidates.js";
import { shortened } from "../model/text.js";
import { html } from "./dom.js";

// The line under a drawing: what its candidate is worth, or why it has no worth.

function meterView({ label, shown, exact, limit, holds }) {
  return html(
    "div",
    {
      class: shown.length > 12 ? "meter long" : "meter",
      "data-meter": label,
      "data-exact": exact,
      "data-state": holds ? "fits" : "misses",
    },
    html("span", { class: "meter-label" }, label),
    html("strong", { title: exact }, shown),
    html("span", { class: "meter-limit" }, `${holds ? "✓" : "✗"} ${limit}`),
  );
}

export const isScored = (candidate) =>
  candidate.idle === undefined && misprintIn(candidate) === undefined;

export function scoreOf({ candidate, verdict }) {
  const misprint = misprintIn(candidate);
  if (misprint !== undefined) {
    const why = /\/\s*0+\s*$/.test(misprint) ? "divides by zero" : "is not a number";
    const advice = "Type an integer, a fraction such as −7/3, or a decimal such as 2.5.";
    return html("p", { class: "complaint" }, `“${shortened(misprint)}” ${why}. ${advice}`);
  }
  if (candidate.idle !== undefined)
    return candidate.idle && html("p", { class: "hint" }, candidate.idle);
  if (candidate.complaint)
    return html("p", { class: "complaint" }, `✗ Fails: ${candidate.complaint}.`);
  let [state, words] = ["misses", verdict.reason ? `Not solved: ${verdict.reason}` : "Not solved"];
  if (verdict.solves) [state, words] = ["fits", "✓ Solved"];
  else if (verdict.solvesRelaxed) [state, words] = ["open", "Solved only if relaxed"];
  return [
    verdict.meters.map(meterView),
    html("p", { class: "verdict", "data-state": state }, words),
  ];
}
