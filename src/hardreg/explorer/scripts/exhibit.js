import { button, html, range, setChildren } from "./dom.js";
import { answerSteps, constructionSteps, solutionText } from "./lesson.js";
import { problemName, ruleName } from "./prose.js";
import { canRefit, refit } from "./refit.js";
import { Stage } from "./stage.js";

const ANSWER_TABS = {
  yes: "Why YES",
  no: "Why NO",
  between: "Why neither",
  unknown: "What is known",
};
const MOST_DOTS = 21;

const INVITATIONS = {
  cover: "Choose sets",
  graph: "Choose vertices",
  formula: "Make variables true",
  equations: "Type values",
  regression: "Type x",
  listed: "Pick a candidate",
};

/** One instance: three chapters to step through, over the stages of its chain. */
export class Exhibit {
  #stages = new Map();
  #isDecoded = false;
  /** A step only lends its solution, so that Play does not start already solved. */
  #isLent = false;

  constructor(data, rules) {
    this.data = data;
    this.rules = rules;
    this.chapters = [
      data.stages.length > 0 && { id: "build", name: "Build it" },
      { id: "play", name: "Play" },
      { id: "answer", name: data.fault ? "What fails" : ANSWER_TABS[data.answer] },
    ].filter(Boolean);
    this.tabs = this.chapters.map(({ id, name }) =>
      button(name, () => this.open(id), { "data-chapter": id }),
    );
    this.links = data.stages.map(({ rule }, at) =>
      button(ruleName(rule), () =>
        this.open(this.chapter === "answer" ? "build" : this.chapter, 0, at),
      ),
    );
    this.story = html("div", { class: "story", "aria-live": "polite" });
    this.dots = html("div", { class: "dots" });
    this.actions = html("div", { class: "actions" });
    this.previous = button("←", () => this.move(-1), { "aria-label": "Previous step" });
    this.next = button("Next →", () => this.move(1), {
      class: "primary",
      "aria-label": "Next step",
    });
    this.holder = html("div", { class: "holder" });
    this.element = html(
      "div",
      { class: "exhibit" },
      this.links.length > 1 && this.#chain(),
      html(
        "section",
        { class: "narrator", "aria-label": "Explanation" },
        html("nav", { class: "chapters", "aria-label": "Chapters" }, this.tabs),
        this.story,
        html("div", { class: "stepper" }, html("div", {}, this.previous, this.next), this.dots),
      ),
      this.holder,
    );
    this.open(this.chapters[0].id, 0, 0);
  }

  #chain() {
    const problems = this.data.instances.map(({ kind }) => html("span", {}, problemName(kind)));
    const sequence = problems.map((problem, at) => [problem, this.links[at]]);
    return html("nav", { class: "chain", "aria-label": "Stages" }, sequence);
  }

  #enterStage(at) {
    if (!this.#stages.has(at)) this.#stages.set(at, new Stage(this.data, at, () => this.#played()));
    if (this.at === at) return;
    [this.at, this.stage, this.#isDecoded] = [at, this.#stages.get(at), false];
    setChildren(this.holder, this.stage.element);
    this.links.forEach((link, place) => link.setAttribute("aria-current", place === at));
  }

  #stepsOf(chapter) {
    if (chapter === "answer") return answerSteps(this.data);
    if (chapter === "play") return [this.#playStep()];
    const rule = this.rules.find(({ name }) => name === this.data.stages[this.at].rule);
    return constructionSteps(rule, this.stage.source, this.stage.target);
  }

  /** `place` counts from the end if it is negative. */
  open(chapter, place = 0, at = this.at) {
    if (this.#isLent) this.stage.clear();
    if (chapter !== "play") this.#isDecoded = false;
    this.#enterStage(at);
    this.chapter = chapter;
    this.steps = this.#stepsOf(chapter);
    this.place = place < 0 ? this.steps.length + place : place;
    const step = this.steps[this.place];
    this.#enterStage(step.stage ?? at);
    this.#isLent = Boolean(step.showsSolution) && this.stage.hasSolution;
    if (this.#isLent) this.stage.showSolution();
    this.element.classList.toggle("is-playing", chapter === "play" || this.#isLent);
    this.#narrate(step);
    this.stage.show(step);
  }

  #narrate(step) {
    setChildren(this.story, html("h1", {}, step.title), step.content);
    this.tabs.forEach((tab) =>
      tab.setAttribute("aria-current", tab.dataset.chapter === this.chapter),
    );
    const { length } = this.steps;
    const dot = (place) => {
      const label = this.steps[place].label ?? this.steps[place].title;
      const attributes = {
        title: label,
        "aria-label": label,
        "aria-current": place === this.place,
        tabindex: -1,
      };
      return button("", () => this.open(this.chapter, place), attributes);
    };
    setChildren(
      this.dots,
      length > MOST_DOTS ? `${this.place + 1} of ${length}` : length > 1 && range(length).map(dot),
    );
    this.previous.setAttribute("aria-disabled", !this.#neighbour(-1));
    this.next.setAttribute("aria-disabled", !this.#neighbour(1));
  }

  /** The arguments of `open` for the step before or after this one. Building runs down the chain. */
  #neighbour(direction) {
    const entry = direction > 0 ? 0 : -1;
    if (this.steps[this.place + direction]) return [this.chapter, this.place + direction];
    if (this.chapter === "build" && this.data.stages[this.at + direction]) {
      return ["build", entry, this.at + direction];
    }
    const chapter =
      this.chapters[this.chapters.findIndex(({ id }) => id === this.chapter) + direction];
    if (!chapter) return null;
    return [chapter.id, entry, chapter.id === "build" ? this.data.stages.length - 1 : 0];
  }

  move(direction) {
    const neighbour = this.#neighbour(direction);
    if (neighbour) this.open(...neighbour);
  }

  #played() {
    this.#isLent = this.#isDecoded = false;
    this.open("play");
  }

  #playStep() {
    const { source, target, lift } = this.stage;
    const onTarget = INVITATIONS[target.instance.shape];
    let text = `${onTarget}${source ? " on the target" : ""}. Every number is exact.`;
    if (lift) {
      text = `${INVITATIONS[source.instance.shape]}, and watch the target follow. Or ${onTarget.toLowerCase()} there, and try to cheat.`;
    }
    if (this.#isDecoded) text = this.#decoding();
    this.#offerActions();
    return {
      title: this.#isDecoded ? `The ${this.#prize}` : "Your move",
      content: [html("p", {}, text), this.actions],
    };
  }

  /** A NO has a witness only when its certificate proves a least loss. */
  get #prize() {
    return this.data.answer === "no" ? "best fit" : "solution";
  }

  #decoding() {
    const { source, target } = this.stage;
    if (!source) return `${solutionText(target.instance)}.`;
    if (this.data.fault) return this.data.fault;
    if (!this.data.stages.length)
      return `The source is solved by ${solutionText(source.instance)}.`;
    return `The target's solution decodes to ${solutionText(source.instance)}.`;
  }

  /** The buttons are made once for a stage, so that the one in use keeps the keyboard's focus. */
  #offerActions() {
    const { stage } = this;
    const { target } = stage;
    const act = (isDecoded, change) => () => {
      const focused = document.activeElement;
      change();
      this.#isDecoded = isDecoded;
      this.open("play");
      focused.focus({ preventScroll: true });
    };
    stage.buttons ??= {
      solve: button(
        `Show the ${this.#prize}`,
        act(true, () => stage.showSolution()),
      ),
      refit: button(
        "Least squares",
        act(false, () =>
          target.play(refit(target.instance, target.vector, target.verdict.ignored)),
        ),
        {
          title: `The best x with the same ${target.instance.item === "row" ? "ignored rows" : "non-zero columns"}`,
        },
      ),
      clear: button(
        "Start again",
        act(false, () => stage.clear()),
      ),
    };
    const isRegression = target.instance.shape === "regression";
    stage.buttons.refit.disabled = !isRegression || !canRefit(target.instance, target.vector);
    const { solve, refit: fit, clear } = stage.buttons;
    setChildren(this.actions, stage.hasSolution && solve, isRegression && fit, clear);
  }
}
