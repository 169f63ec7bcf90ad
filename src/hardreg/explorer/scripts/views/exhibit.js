import {
  embeddedSolutionsOf,
  fromSetting,
  nothingShown,
  solutionsOf,
} from "../model/candidates.js";
import { range } from "../model/text.js";
import { button, html, setChildren } from "./dom.js";
import { answerSteps, constructionSteps } from "./lesson.js";
import { Play } from "./play.js";
import { problemName, ruleName } from "./prose.js";
import { Stage } from "./stage.js";
import { namesIn, withTerms } from "./terms.js";

const ANSWER_TABS = {
  yes: "Why YES",
  no: "Why NO",
  between: "Why neither",
  unknown: "What is known",
};
const MOST_DOTS = 30;

/** One instance: three chapters to step through, over the stages of its chain. */
export class Exhibit {
  #stages = new Map();
  #lessons = new Map();
  #nothing = null;

  /** `onMove` is called whenever the reader comes to another step. */
  constructor(data, rules, onMove, { hidesAnswer = false } = {}) {
    Object.assign(this, { data, rules, onMove, hidesAnswer });
    this.play = new Play(data, () => this.open("play"));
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
    this.story = html("div", { class: "story", "aria-live": "polite", tabindex: -1 });
    this.dots = html("div", { class: "dots" });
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
  }

  #chain() {
    const problems = this.data.instances.map(({ kind }) => html("span", {}, problemName(kind)));
    const sequence = problems.map((problem, at) => [problem, this.links[at]]);
    return html("nav", { class: "chain", "aria-label": "Stages" }, sequence);
  }

  #enterStage(at) {
    const onPlay = (place, candidate) => {
      this.play.move(place, candidate);
      this.open("play", 0, this.at, { keepsPointer: true });
    };
    if (!this.#stages.has(at))
      this.#stages.set(at, new Stage(this.data, at, this.play.candidates, onPlay));
    if (this.at === at) return;
    [this.at, this.stage] = [at, this.#stages.get(at)];
    setChildren(this.holder, this.stage.element);
    this.links.forEach((link, place) => link.setAttribute("aria-current", place === at));
  }

  #stepsOf(chapter) {
    if (chapter === "play") return [this.play.stepOn(this.stage, this.at)];
    const key = chapter === "build" ? this.at : chapter;
    if (!this.#lessons.has(key)) this.#lessons.set(key, this.#lessonOf(chapter));
    return this.#lessons.get(key);
  }

  #lessonOf(chapter) {
    const { instances, stages } = this.data;
    if (chapter === "answer") {
      // A step that recalls the source speaks in the source's terms, which are known by then.
      const termsOf = ({ at, recalls }) =>
        at === undefined || recalls
          ? []
          : [...instances[at].terms, ...(stages[at - 1]?.symbols ?? [])];
      return withTerms(answerSteps(this.data), termsOf, namesIn(instances[0]));
    }
    const { source, target } = this.stage;
    const rule = this.rules.find(({ name }) => name === stages[this.at].rule);
    const terms = [...target.instance.terms, ...source.instance.terms, ...stages[this.at].symbols];
    return withTerms(constructionSteps(rule, source, target), () => terms);
  }

  #candidatesFor({ showsSolution, setting, at }) {
    if (this.chapter === "play") return this.play.candidates;
    if (showsSolution && this.stage.hasSolution && !this.hidesAnswer)
      return (showsSolution === "embedded" ? embeddedSolutionsOf : solutionsOf)(this.data);
    const nothing = (this.#nothing ??= nothingShown(this.data));
    return setting ? nothing.with(at, fromSetting(this.data.instances[at], setting)) : nothing;
  }

  /** Where the reader is, as the arguments of `open`. */
  get position() {
    return [this.chapter, this.place, this.at];
  }

  /** Like `open`, for a position that may be missing, mistyped or from another instance. */
  resume([chapter, place, at] = []) {
    const known = this.chapters.find(({ id }) => id === chapter);
    const within = (text, count) => Math.max(0, Math.min(parseInt(text) || 0, count - 1));
    const fallback = this.data.fault ? "answer" : this.chapters[0].id;
    this.open(
      known?.id ?? fallback,
      known ? within(place, Infinity) : 0,
      within(at, this.links.length),
    );
  }

  /** `place` counts from the end if it is negative. */
  open(chapter, place = 0, at = this.at, { keepsPointer = false } = {}) {
    this.#enterStage(at);
    this.chapter = chapter;
    this.steps = this.#stepsOf(chapter);
    this.place = place < 0 ? this.steps.length + place : Math.min(place, this.steps.length - 1);
    const step = this.steps[this.place];
    this.#enterStage(step.stage ?? at);
    this.#narrate(step);
    this.stage.show(step, this.#candidatesFor(step), { keepsPointer });
    this.onMove();
  }

  #narrate(step) {
    setChildren(this.story, html("h1", {}, step.title), step.content, step.terms, step.footnote);
    this.story.scrollTop = 0;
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
}
