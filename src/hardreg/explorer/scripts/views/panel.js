import { showControls } from "./controls.js";
import { coverView } from "./cover-view.js";
import { button, html, setChildren } from "./dom.js";
import { graphView } from "./graph-view.js";
import {
  equationsView,
  formulaView,
  listedView,
  neighboursView,
  numbersView,
} from "./list-views.js";
import { matrixView } from "./matrix-view.js";
import { figuresOf, paperButtons } from "./paper.js";
import { plotView } from "./plot-view.js";
import { problemName } from "./prose.js";
import { isScored, scoreOf } from "./score.js";
import { fit, scrollToParts } from "./zoom.js";

// One side of a stage: its question, its drawing, and the score of its candidate.

const VIEWS = {
  cover: (side) => [side.gadgets && !side.target ? matrixView(side) : coverView(side)],
  regression: (side) => [plotView(side), matrixView(side)].filter(Boolean),
  graph: (side) => [side.instance.isListed ? neighboursView(side) : graphView(side)],
  equations: (side) => [equationsView(side)],
  formula: (side) => [formulaView(side)],
  numbers: (side) => [numbersView(side)],
  listed: (side) => [listedView(side)],
};

/** The drawing is one stop for Tab, and the up and down arrows move within it. */
function moveBetweenStops(body, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.matches("[data-stop]")) return;
  event.preventDefault();
  const stops = [...body.querySelectorAll("[data-stop]:not(:disabled)")];
  const next = stops.at((stops.indexOf(event.target) + step) % stops.length);
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function keepOneTabStop(body) {
  const stops = [...body.querySelectorAll("[data-stop]:not(:disabled)")];
  const current = stops.find((stop) => stop.getAttribute("tabindex") === "0") ?? stops[0];
  for (const stop of stops) stop.setAttribute("tabindex", stop === current ? 0 : -1);
}

/** If the first click of two moved something, the second must not choose what took its place. */
function guardDoubleClicks(body) {
  let first = null;
  function guard(event) {
    const part = event.target.closest("[data-part]")?.dataset.part;
    if (event.detail === 1) first = part;
    else if (event.detail > 1 && part !== first) event.stopPropagation();
  }
  body.addEventListener("click", guard, { capture: true });
}

/** On a phone, only one panel is open at a time, and `onOpen` asks for it to be this one. */
export function panel(side, onOpen) {
  const { instance } = side;
  const views = VIEWS[instance.shape](side);
  function onPoint({ target }) {
    const part = target.closest(".band") ? null : target.closest("[data-part]")?.dataset.part;
    side.point(part ? [part] : []);
  }
  const body = html(
    "div",
    {
      class: "drawing",
      "data-shape": instance.shape,
      // Not `pointerover`, which also comes when a step moves the drawing under a resting pointer.
      onpointermove: onPoint,
      onpointerdown: onPoint,
      onfocusin: onPoint,
      // A finger leaves as soon as it lifts, and what it touched should stay lit.
      onpointerleave: ({ pointerType }) => pointerType === "touch" || side.point([]),
      onfocusout: () => side.point([]),
      onkeydown: (event) => moveBetweenStops(body, event),
    },
    views.map((view) => view.element),
  );
  guardDoubleClicks(body);
  const figures = figuresOf(side, Object.assign({}, ...views.map((view) => view.drawings)));
  const score = html("div", { class: "score", role: "status" });
  const known = instance.answer && `${instance.answer.toUpperCase()} ${instance.restsOn}`;
  const element = html(
    "section",
    { class: "panel", id: side.name, "aria-label": side.name },
    html(
      "header",
      { onclick: onOpen },
      html("h2", {}, html("small", {}, side.name), problemName(instance.kind)),
      known && html("span", { class: `answer ${instance.answer}` }, known),
      button("▾", () => {}, { class: "quiet unfold", "aria-label": `Show the ${side.name}` }),
      html(
        "p",
        {},
        paperButtons(side, figures),
        html("span", { class: instance.isAskedAnew && "changed" }, instance.question),
      ),
    ),
    body,
    score,
  );

  return {
    element,
    figures,
    update() {
      for (const view of views) view.update();
      showControls(body, side);
      for (const drawn of instance.gadgets.length
        ? body.querySelectorAll("[data-part], [data-needs]")
        : []) {
        const { part, needs } = drawn.dataset;
        drawn.classList.toggle("later", !side.isBuilt(part) || !side.isBuilt(needs));
      }
      keepOneTabStop(body);
      setChildren(score, scoreOf(side) || null);
      element.classList.toggle("is-playing", isScored(side.candidate));
    },
    /** `isPointed` tells a reader's pointer from a step's highlight. */
    light(parts, marks, isPointed) {
      Object.assign(side, { lit: parts, marks });
      for (const drawn of body.querySelectorAll("[data-part]")) {
        drawn.classList.toggle("lit", parts.has(drawn.dataset.part));
        drawn.classList.toggle("changed", instance.changed?.has(drawn.dataset.part) ?? false);
        const holder = drawn.matches(".marked") ? drawn : drawn.querySelector(".marked");
        const mark = marks[drawn.dataset.part];
        if (mark) holder?.setAttribute("data-mark", mark);
        else holder?.removeAttribute("data-mark");
      }
      for (const view of views) view.light?.(parts, isPointed);
    },
    /** Bring parts into view. If `isWhole`, a matrix would rather drop its numbers than a part. */
    reveal(parts, options) {
      // Marks make a table wider.
      body.querySelectorAll(".scroller").forEach(fit);
      const revealers = views.filter((view) => view.reveal);
      for (const view of revealers) view.reveal(parts, options);
      if (!revealers.length) scrollToParts(body, parts);
    },
  };
}
