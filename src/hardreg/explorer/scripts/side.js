import { layoutOf } from "./axis.js";
import { ZERO, addInto, nonZeros, zeros } from "./fraction.js";
import { judge, withSlack } from "./judge.js";
import { isMatrix } from "./system.js";

/** One instance of a stage, and the candidate that stands on it. Views read it and call `set`. */
export class Side {
  /** On a source, the side that the rule makes from it. */
  target = null;
  /** Whether the vector was left behind, because the other side was changed and it cannot follow. */
  isStale = false;
  /** The gadgets that the construction has not reached yet. */
  unbuilt = new Set();
  #recent = [];

  constructor(name, instance, gadgets, events) {
    Object.assign(this, { name, instance, gadgets, events });
    this.layout = isMatrix(instance) ? layoutOf(instance, gadgets) : null;
    this.clear();
  }

  get width() {
    return this.instance.controls.count;
  }

  hold(vector) {
    this.vector = vector;
    this.verdict = judge(this.instance, vector);
    this.isStale = false;
  }

  clear() {
    this.hold(withSlack(this.instance, zeros(this.width)));
  }

  holdSolution() {
    this.hold(addInto(zeros(this.width), this.instance.solution.setting));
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

  play(vector) {
    this.hold(vector);
    this.events.played(this);
  }

  point(parts) {
    this.events.pointed(this, parts);
  }

  refresh() {
    this.events.refreshed();
  }

  isBuilt(band) {
    return !this.unbuilt.has(band);
  }
}
