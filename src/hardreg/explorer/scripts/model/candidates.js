import { Fraction, addInto, zeros } from "./fraction.js";
import { withSlack } from "./judge.js";
import { lifted } from "./lift.js";

// What stands on the instances of a chain: a list with a candidate for each.
//
// A candidate has a `vector`. It may have `drafts`, the text that was typed into each field, and a
// `complaint` about the code that made it. An idle one is not scored, and `idle` may say why.

const LEFT_BEHIND = "Not in play: the other side was set directly.";
const NOT_CARRIED = "Not in play: the rule does not carry that choice over.";
const UNREADABLE = "Not in play until every value is a number.";

const blank = ({ controls }, idle = "") => ({ vector: zeros(controls.count), idle });

export const valueOf = (text) => Fraction.parse(text.trim() || "0");

/** The first text that was typed and is no number. */
export const misprintIn = ({ drafts }) =>
  [...(drafts?.values() ?? [])].find((text) => !valueOf(text));

export const fromSetting = (instance, setting) => ({
  vector: addInto(blank(instance).vector, setting),
});

export const nothingShown = ({ instances }) => instances.map((instance) => blank(instance));

/** After a move on one instance. Later ones follow it, as far as their rules carry it. */
export function afterMove({ instances, stages }, at, candidate) {
  const all = instances.map((instance) => blank(instance, LEFT_BEHIND)).with(at, candidate);
  const isReadable = misprintIn(candidate) === undefined;
  for (let next = at + 1; next < instances.length; next++) {
    const [before, { controls }] = [all[next - 1], instances[next]];
    const canFollow = isReadable && before.idle === undefined && !before.complaint;
    const vector =
      canFollow &&
      lifted(stages[next - 1]?.lift, instances[next - 1], before.vector, controls.count);
    const why = !isReadable ? UNREADABLE : stages[next - 1]?.lift ? NOT_CARRIED : LEFT_BEHIND;
    all[next] = vector ? { vector } : blank(instances[next], why);
  }
  return all;
}

export function atStart(exhibit) {
  const empty = (instance) => ({ vector: withSlack(instance, blank(instance).vector) });
  return afterMove(exhibit, 0, empty(exhibit.instances[0])).map((candidate, at) =>
    candidate.idle === LEFT_BEHIND ? empty(exhibit.instances[at]) : candidate,
  );
}

export const solutionsOf = ({ instances }) =>
  instances.map((instance) => {
    if (!instance.solution) return blank(instance, "No solution is known here.");
    const { setting, complaint } = instance.solution;
    return { ...fromSetting(instance, setting), complaint };
  });

/** The source's solution and what `embed` makes of it, where the page can work that out. */
export function embeddedSolutionsOf(exhibit) {
  const known = solutionsOf(exhibit);
  if (!exhibit.instances[0].solution || exhibit.fault) return known;
  const embedded = afterMove(exhibit, 0, known[0]);
  return embedded.every(({ idle }) => idle === undefined) ? embedded : known;
}
