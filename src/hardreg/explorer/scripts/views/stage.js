import { Fraction } from "../model/fraction.js";
import { gadgetOf } from "../model/gadgets.js";
import { Side } from "../model/side.js";
import { NARROW, html } from "./dom.js";
import { Links } from "../model/links.js";
import { panel } from "./panel.js";

const NOTHING_LIT = { side: "target", lit: [], marks: {} };
const HOW_TO =
  "Point at any part to see what it stands for. ← → step, Tab and ↑ ↓ move, Space chooses.";

/** One rule's source and target side by side. An instance with no rule is a target. */
export class Stage {
  #shown = NOTHING_LIT;
  #pointed = null;
  #places = new Map();
  #unfolded = null;

  /** `onPlay` is given the place of an instance in the chain, and the reader's new candidate. */
  constructor({ instances, stages }, at, candidates, onPlay) {
    const events = {
      played: (side, candidate) => onPlay(this.#places.get(side), candidate),
      pointed: (side, lit) => {
        const pointed = lit.length ? { side: side.name, lit } : null;
        if (JSON.stringify(pointed) === JSON.stringify(this.#pointed)) return;
        this.#pointed = pointed;
        this.#light();
      },
      refreshed: () => this.refresh(),
    };
    const sideAt = (name, place) => {
      const side = new Side(name, instances[place], stages[place - 1]?.gadgets, events);
      this.#places.set(side, place);
      return side;
    };
    this.source = instances[at + 1] && sideAt("source", at);
    this.target = sideAt("target", this.source ? at + 1 : at);
    this.sides = [this.source, this.target].filter(Boolean);
    this.lift = stages[at]?.lift;
    if (this.source) {
      this.source.target = this.target;
      this.links = new Links(this.source.instance, this.target.instance, stages[at] ?? {});
    }
    this.#hold(candidates);
    this.panels = new Map(
      this.sides.map((side) => [side.name, panel(side, () => this.#open(side.name))]),
    );
    this.caption = html("p", { class: "caption" });
    const panels = [...this.panels.values()].map(({ element }) => element);
    this.element = html(
      "div",
      { class: "stage" },
      html("div", { class: "panels" }, panels),
      this.caption,
    );
    this.#unfold(this.sides[0].name);
  }

  get hasSolution() {
    return this.sides.some((side) => side.instance.solution);
  }

  #hold(candidates) {
    for (const [side, place] of this.#places) side.hold(candidates[place]);
  }

  #unfold(name) {
    this.#unfolded = name;
    for (const [other, { element }] of this.panels)
      element.classList.toggle("folded", other !== name);
  }

  #open(name) {
    if (!NARROW.matches || name === this.#unfolded) return;
    this.#unfold(name);
    this.reveal();
  }

  /** Light what a step speaks of, and hide the gadgets that come after it. */
  show({ side, lit = [], marks = {}, recalls, unbuilt, isNumbered }, candidates, { keepsPointer }) {
    this.#shown = { side: side ?? "target", lit, marks, recalls, isWhole: !unbuilt };
    if (!keepsPointer) this.#pointed = null;
    if (side && !keepsPointer) this.#unfold(side);
    this.target.unbuilt = new Set(unbuilt);
    this.element.classList.toggle("numbered", Boolean(isNumbered));
    this.#hold(candidates);
    this.refresh();
    if (!keepsPointer) this.reveal();
  }

  /** What the step lights and marks on one side. */
  #shownOn(name) {
    return name === this.#shown.side ? this.#shown : (this.#shown.recalls ?? NOTHING_LIT);
  }

  reveal() {
    const { isWhole } = this.#shown;
    for (const [name, { reveal }] of this.panels) {
      const { lit, marks } = this.#shownOn(name);
      const parts = new Set([...lit, ...Object.keys(marks)]);
      reveal(parts, { isWhole, needsNumbers: Object.values(marks).some(Boolean) });
    }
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
    const across = this.#pointed && lit.flatMap((part) => linked(part) ?? []);
    for (const [name, { light }] of this.panels) {
      const shown = this.#shownOn(name);
      const parts = name === side ? lit : (across ?? shown.lit);
      light(new Set(parts), shown.marks, this.#pointed?.side === name);
    }
    const explanation = this.#pointed && explained(this[this.#pointed.side], this.#pointed.lit[0]);
    this.caption.textContent = explanation || HOW_TO;
    this.caption.classList.toggle("idle", !explanation);
  }
}

/** A part as the rule names it, and as its code numbers it. */
function titleOf({ vertices, names, sets, elements, digits }, part) {
  const [about, key] = part.split(":");
  if (about === "edge")
    return `Edge ${key
      .split(",")
      .map((v) => vertices[v] || v)
      .join(" to ")}`;
  if (about === "digit") return `Digit ${digits.find(([place]) => place === key)[1]}`;
  const name = { vertex: vertices, number: names, set: sets, element: elements }[about][key];
  return `${about[0].toUpperCase()}${about.slice(1)} ${key}${name && name !== key ? ` (${name})` : ""}`;
}

function explained({ instance, layout, gadgets }, part) {
  const gadget = gadgetOf(instance, part);
  if (gadget) {
    const sources = Object.values(gadget.sources).join(", ");
    return `${titleOf(instance, part)}: “${gadget.name}”${sources && ` for ${sources}`}. ${gadget.purpose}`;
  }
  if (instance.shape === "graph") {
    const edge = instance.edges.find(([u, v]) => part === `edge:${u},${v}`);
    if (!edge) return null;
    const [u, v, weight] = edge;
    const weighs = instance.maxWeight ? ` weighs ${Fraction.parse(weight).written}` : "";
    return `The edge from ${instance.vertices[u]} to ${instance.vertices[v]}${weighs}.`;
  }
  const lines = gadgets && layout ? [...layout.rows.lines, ...layout.columns.lines] : [];
  const line = lines.find((line) => line.part === part);
  if (!line) return null;
  const { index, origin, band } = line;
  return `${band.name}${origin && ` [${origin}]`}, ${band.noun} ${index + 1}. ${band.purpose}`;
}
