import { layoutOf } from "./axis.js";
import { valueOf } from "./candidates.js";
import { ZERO, nonZeros } from "./fraction.js";
import { judge, withSlack } from "./judge.js";
import { isMatrix } from "./system.js";

/** One instance of a stage, and the candidate that stands on it. Views read it and call `set`. */
export class Side {
  /** On a source, the side that the rule makes from it. */
  target = null;
  /** The bands or the parts that the construction has not reached yet. */
  unbuilt = new Set();
  /** The parts that are pointed out, and what is written beside some. */
  lit = new Set();
  marks = {};
  #recent = [];

  constructor(name, instance, gadgets, events) {
    Object.assign(this, { name, instance, gadgets, events });
    this.layout = isMatrix(instance) ? layoutOf(instance, gadgets) : null;
  }

  get vector() {
    return this.candidate.vector;
  }

  hold(candidate) {
    if (candidate === this.candidate) return;
    this.candidate = candidate;
    this.verdict = judge(this.instance, candidate.vector);
  }

  /** A reader's move. Where only so many switches may be on, the one set longest ago goes off. */
  set(j, value) {
    const vector = this.vector.with(j, value);
    const on = nonZeros(vector);
    this.#recent = [...this.#recent.filter((other) => other !== j), j];
    if (on.length > this.instance.controls.most) {
      const age = (other) => this.#recent.indexOf(other);
      vector[on.reduce((oldest, other) => (age(other) < age(oldest) ? other : oldest))] = ZERO;
    }
    this.play(withSlack(this.instance, vector));
  }

  /** The text is kept as it was typed, even if it is no number. */
  type(j, text) {
    const drafts = new Map(this.candidate.drafts).set(j, text);
    this.play(this.vector.with(j, valueOf(text) ?? ZERO), drafts);
  }

  play(vector, drafts) {
    this.events.played(this, { vector, drafts });
  }

  point(parts) {
    this.events.pointed(this, parts);
  }

  refresh() {
    this.events.refreshed();
  }

  isBuilt(bandOrPart) {
    return !this.unbuilt.has(bandOrPart);
  }
}
