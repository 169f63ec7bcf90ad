import { afterMove, atStart, solutionsOf } from "../model/candidates.js";
import { canRefit, refit } from "../model/refit.js";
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

/** The reader's own candidates, along the whole chain. No other chapter changes them. */
export class Play {
  #isSolved = false;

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
      [this.candidates, this.#isSolved] = [candidates, isSolved];
    };
    this.solve = action(`Show the ${this.prize}`, () => replace(solutionsOf(exhibit), true));
    this.clear = action("Start again", () => replace(atStart(exhibit), false));
    this.refit = action("Least squares", () => {
      const { target } = this.stage;
      target.play(refit(target.instance, target.vector, target.verdict.ignored));
    });
  }

  move(at, candidate) {
    [this.candidates, this.#isSolved] = [afterMove(this.exhibit, at, candidate), false];
  }

  stepOn(stage, at) {
    this.stage = stage;
    const { instance } = stage.target;
    const candidate = this.candidates[stage.source ? at + 1 : at];
    const isRegression = instance.shape === "regression";
    this.refit.disabled =
      !isRegression || !isScored(candidate) || !canRefit(instance, candidate.vector);
    this.refit.title = `The best x with the same ${instance.item === "row" ? "ignored rows" : "non-zero columns"}`;
    const actions = [stage.hasSolution && this.solve, isRegression && this.refit, this.clear];
    return {
      side: stage.lift ? "source" : "target",
      title: this.#isSolved ? `The ${this.prize}` : "Your move",
      content: [
        html("p", {}, this.#isSolved ? this.#decoding() : this.#invitation()),
        html("div", { class: "actions" }, actions),
      ],
    };
  }

  #invitation() {
    const { source, target, lift } = this.stage;
    const onTarget = INVITATIONS[target.instance.shape];
    if (!lift) return `${onTarget}${source ? " on the target" : ""}. Every number is exact.`;
    return `${INVITATIONS[source.instance.shape]}, and watch the target follow. Or ${onTarget.toLowerCase()} there, and try to cheat.`;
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
