import { html } from "./dom.js";
import { lifted } from "./lift.js";
import { Links } from "./links.js";
import { panel } from "./panel.js";
import { Side } from "./side.js";

const NOTHING_LIT = { side: "target", lit: [], marks: {} };

/** One rule's source and target side by side, kept in step. An instance with no rule is a target. */
export class Stage {
  #shown = NOTHING_LIT;
  #pointed = null;

  constructor({ instances, stages }, at, onPlay) {
    const events = {
      played: (side) => {
        this.#carry(side);
        onPlay();
        this.refresh();
      },
      pointed: (side, lit) => {
        this.#pointed = lit.length ? { side: side.name, lit } : null;
        this.#light();
      },
      refreshed: () => this.refresh(),
    };
    const made = stages[at] ?? {};
    this.lift = made.lift;
    this.target = new Side("target", instances[at + 1] ?? instances[at], made.gadgets, events);
    this.source =
      instances[at + 1] && new Side("source", instances[at], stages[at - 1]?.gadgets, events);
    this.sides = [this.source, this.target].filter(Boolean);
    if (this.source) {
      this.source.target = this.target;
      this.links = new Links(this.source.instance, this.target.instance, made);
    }
    this.panels = new Map(this.sides.map((side) => [side.name, panel(side)]));
    this.caption = html("p", { class: "caption" });
    const panels = [...this.panels.values()].map(({ element }) => element);
    this.element = html(
      "div",
      { class: "stage" },
      html("div", { class: "panels" }, panels),
      this.caption,
    );
    this.clear();
  }

  get hasSolution() {
    return this.sides.some((side) => side.instance.solution);
  }

  #carry(moved) {
    if (moved === this.source && this.lift) {
      this.target.hold(lifted(this.lift, this.source.vector, this.target.width));
    } else {
      for (const side of this.sides) side.isStale = side !== moved;
    }
  }

  clear() {
    for (const side of this.sides) side.clear();
    if (this.lift) this.#carry(this.source);
    this.refresh();
  }

  showSolution() {
    const solved = this.sides.filter((side) => side.instance.solution);
    for (const side of solved) side.holdSolution();
    if (solved.length === 1) this.#carry(solved[0]);
    this.refresh();
  }

  /** Light what a step speaks of, and hide the gadgets that come after it. */
  show({ side = "target", lit = [], marks = {}, unbuilt = [] }) {
    this.#shown = { side, lit, marks };
    if (lit.length) this.#pointed = null;
    this.target.unbuilt = new Set(unbuilt);
    this.refresh();
    const marked = Object.keys(marks);
    this.panels
      .get(side)
      .reveal(new Set(marked.length ? marked : lit), { needsNumbers: marked.length > 0 });
  }

  refresh() {
    for (const { update } of this.panels.values()) update();
    this.#light();
  }

  #light() {
    const { side, lit } = this.#pointed ?? this.#shown;
    const linked = (part) =>
      side === "source" ? this.links?.fromSource(part) : this.links?.fromTarget(part);
    // An argument is about one side alone, so only pointing reaches across.
    const across = this.#pointed ? lit.flatMap((part) => linked(part) ?? []) : [];
    for (const [name, { light }] of this.panels) {
      light(
        new Set(name === side ? lit : across),
        name === this.#shown.side ? this.#shown.marks : {},
      );
    }
    this.caption.textContent = this.#explanation();
  }

  #explanation() {
    const { layout } = this.target;
    if (this.#pointed?.side !== "target" || !layout) {
      return "Point at any part to see what it stands for. ← → step, Tab and ↑ ↓ move, Space chooses.";
    }
    const [part] = this.#pointed.lit;
    const { index, origin, band } = [...layout.rows.lines, ...layout.columns.lines].find(
      (line) => line.part === part,
    );
    const place = `${band.noun} ${index + 1}`;
    return band.name ? `${band.name}${origin && ` [${origin}]`}, ${place}. ${band.purpose}` : place;
  }
}
