import { afterMove, atStart, solutionsOf } from "../model/candidates.js";
import { lossInWords } from "../model/pair-costs.js";
import { refit, refitObstacle } from "../model/refit.js";
import { listing } from "../model/text.js";
import { button, html } from "./dom.js";
import { solutionText } from "./lesson.js";
import { isScored } from "./score.js";

const INVITATIONS = {
  cover: "Choose sets",
  graph: "Choose vertices",
  formula: "Make variables true",
  equations: "Type values",
  regression: "Type x",
  numbers: "Choose numbers",
  listed: "Pick a candidate",
};

const GRAPH_MOVES = {
  "3-colouring": "Click vertices to change their colours",
  "hamiltonian-cycle": "Click vertices in the order of a cycle",
  "directed-hamiltonian-cycle": "Click vertices in the order of a cycle",
};

/** The rows that are ignored are always the worst, so they can change when x does. */
function refitInWords({ item }, before, after) {
  if (item !== "row") return "Least squares found the best x with the same non-zero columns.";
  const rows = (some) =>
    `row${some.length > 1 ? "s" : ""} ${listing(some.toSorted((a, b) => a - b).map((i) => `${i + 1}`))}`;
  const only = (these, those) => [...these].filter((i) => !those.has(i));
  const [back, gone] = [only(before, after), only(after, before)];
  const fitted = `Least squares found the best x for all rows${before.size ? ` but ${rows([...before])}` : ""}.`;
  const changes = [
    gone.length && `now ignores ${rows(gone)}`,
    back.length && `no longer ignores ${rows(back)}`,
  ];
  if (!changes.some(Boolean)) return fitted;
  return `${fitted} An x always ignores the rows that it misses most, so this one ${changes.filter(Boolean).join(", and ")}.`;
}

/** The reader's own candidates, along the whole chain. No other chapter changes them. */
export class Play {
  #isSolved = false;
  /** What least squares did, until the next move. */
  #report = "";

  /** `onChange` is called when one of the buttons has changed them. */
  constructor(exhibit, onChange) {
    this.exhibit = exhibit;
    this.candidates = atStart(exhibit);
    // A NO has a witness only when its certificate proves a least loss.
    this.prize = exhibit.answer === "no" ? "best fit" : "solution";
    const action = (label, change) =>
      button(label, ({ currentTarget }) => {
        change();
        onChange();
        currentTarget.focus({ preventScroll: true });
      });
    const replace = (candidates, isSolved) => {
      [this.candidates, this.#isSolved, this.#report] = [candidates, isSolved, ""];
    };
    this.solve = action(`Show the ${this.prize}`, () => replace(solutionsOf(exhibit), true));
    this.clear = action("Start again", () => replace(atStart(exhibit), false));
    this.refit = action("Least squares", () => {
      const { target } = this.stage;
      const { ignored } = target.verdict;
      target.play(refit(target.instance, target.vector, ignored));
      this.#report = refitInWords(target.instance, ignored, target.verdict.ignored);
    });
  }

  move(at, candidate) {
    this.candidates = afterMove(this.exhibit, at, candidate);
    [this.#isSolved, this.#report] = [false, ""];
  }

  stepOn(stage, at) {
    this.stage = stage;
    const { instance } = stage.target;
    const candidate = this.candidates[stage.source ? at + 1 : at];
    const isRegression = instance.shape === "regression";
    let obstacle = "";
    if (isRegression)
      obstacle = isScored(candidate)
        ? refitObstacle(instance, candidate.vector)
        : "it needs an x to start from";
    this.refit.disabled = Boolean(obstacle);
    this.refit.title = `The best x for the ${instance.item === "row" ? "rows that are not ignored now" : "columns that are not 0 now"}`;
    const said = this.#report || (this.#isSolved ? this.#decoding() : this.#invitation());
    const actions = [stage.hasSolution && this.solve, isRegression && this.refit, this.clear];
    return {
      side: stage.lift ? "source" : "target",
      title: this.#isSolved ? `The ${this.prize}` : "Your move",
      content: [
        html("p", {}, said),
        this.#lossInWords(at, candidate),
        html(
          "div",
          { class: "actions" },
          actions,
          obstacle && html("span", { class: "hint" }, `Least squares is off: ${obstacle}.`),
        ),
      ],
    };
  }

  /** Only while the target is what the chosen vertices make of it. */
  #lossInWords(at, candidate) {
    const [{ costs } = {}, chosen] = [this.exhibit.stages[at], this.candidates[at]];
    if (!costs || !isScored(chosen) || !isScored(candidate)) return null;
    const follows =
      `${afterMove(this.exhibit, at, chosen)[at + 1].vector}` === `${candidate.vector}`;
    const sentences = follows ? lossInWords(costs, this.exhibit.instances[at], chosen.vector) : [];
    return sentences.map((text, at) =>
      html("p", { class: at ? "account" : "account general" }, text),
    );
  }

  #invitation() {
    const { source, target, lift } = this.stage;
    const invitation = ({ instance }) => GRAPH_MOVES[instance.goal] ?? INVITATIONS[instance.shape];
    const onTarget = invitation(target);
    if (!lift) return `${onTarget}${source ? " on the target" : ""}. Every number is exact.`;
    return `${invitation(source)}, and watch the target follow. Or ${onTarget.toLowerCase()} there, and try to cheat.`;
  }

  #decoding() {
    const { source, target } = this.stage;
    if (this.exhibit.fault) return this.exhibit.fault;
    if (!source?.instance.solution) return `${solutionText(target.instance)}.`;
    if (!this.exhibit.stages.length)
      return `The source is solved by ${solutionText(source.instance)}.`;
    return `The target's solution decodes to ${solutionText(source.instance)}.`;
  }
}
