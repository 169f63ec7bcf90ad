import { showControls } from "./controls.js";
import { coverView } from "./cover-view.js";
import { html, setChildren } from "./dom.js";
import { fit } from "./fitting.js";
import { graphView } from "./graph-view.js";
import { equationsView, formulaView, listedView } from "./list-views.js";
import { matrixView } from "./matrix-view.js";
import { plotView } from "./plot-view.js";
import { problemName } from "./prose.js";

// One side of a stage: its question, its drawing, and the score of its candidate.

const VIEWS = {
  cover: (side) => [side.gadgets && !side.target ? matrixView(side) : coverView(side)],
  regression: (side) => [plotView(side), matrixView(side)].filter(Boolean),
  graph: (side) => [graphView(side)],
  equations: (side) => [equationsView(side)],
  formula: (side) => [formulaView(side)],
  listed: (side) => [listedView(side)],
};

function meterView({ label, shown, exact, limit, holds }) {
  return html(
    "div",
    {
      class: "meter",
      "data-meter": label,
      "data-exact": exact,
      "data-state": holds ? "fits" : "misses",
    },
    html("span", { class: "meter-label" }, label),
    html("strong", { title: exact }, shown),
    html("span", { class: "meter-limit" }, `${holds ? "✓" : "✗"} ${limit}`),
  );
}

function scoreOf({ verdict, isStale }) {
  if (isStale) return html("p", { class: "hint" }, "Not in play: the other side was set directly.");
  let [state, words] = ["misses", verdict.reason ? `Not solved: ${verdict.reason}` : "Not solved"];
  if (verdict.solves) [state, words] = ["fits", "✓ Solved"];
  else if (verdict.solvesRelaxed) [state, words] = ["open", "Solved only if relaxed"];
  return [
    verdict.meters.map(meterView),
    html("p", { class: "verdict", "data-state": state }, words),
  ];
}

/** The drawing is one stop for Tab, and the up and down arrows move within it. */
function moveBetweenStops(body, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.matches("[data-stop]")) return;
  event.preventDefault();
  const stops = [...body.querySelectorAll("[data-stop]")];
  const next = stops.at((stops.indexOf(event.target) + step) % stops.length);
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function keepOneTabStop(body) {
  const stops = [...body.querySelectorAll("[data-stop]")];
  const current = stops.find((stop) => stop.getAttribute("tabindex") === "0") ?? stops[0];
  for (const stop of stops) stop.setAttribute("tabindex", stop === current ? 0 : -1);
}

export function panel(side) {
  const { instance } = side;
  const views = VIEWS[instance.shape](side);
  function onPoint({ target }) {
    const part = target.closest(".band") ? null : target.closest("[data-part]")?.dataset.part;
    side.point(part ? [part] : []);
  }
  const body = html(
    "div",
    {
      class: `drawing ${instance.shape}`,
      onpointerover: onPoint,
      onfocusin: onPoint,
      // A finger leaves as soon as it lifts, and what it touched should stay lit.
      onpointerleave: ({ pointerType }) => pointerType === "touch" || side.point([]),
      onfocusout: () => side.point([]),
      onkeydown: (event) => moveBetweenStops(body, event),
    },
    views.map((view) => view.element),
  );
  const score = html("div", { class: "score playing", role: "status" });
  const known = instance.answer && `${instance.answer.toUpperCase()} ${instance.standing}`;
  const element = html(
    "section",
    { class: "panel", id: side.name, "aria-label": side.name },
    html(
      "header",
      {},
      html("h2", {}, html("small", {}, side.name), problemName(instance.kind)),
      known && html("span", { class: `answer ${instance.answer}` }, known),
      html("p", {}, instance.question),
    ),
    body,
    score,
  );

  return {
    element,
    update() {
      for (const view of views) view.update();
      showControls(body, side.vector);
      keepOneTabStop(body);
      setChildren(score, scoreOf(side));
      element.classList.toggle("stale", side.isStale);
    },
    light(parts, marks) {
      for (const drawn of body.querySelectorAll("[data-part]")) {
        drawn.classList.toggle("lit", parts.has(drawn.dataset.part));
        const holder = drawn.matches(".marked") ? drawn : drawn.querySelector(".marked");
        const mark = marks[drawn.dataset.part];
        if (mark === undefined) holder?.removeAttribute("data-mark");
        else holder?.setAttribute("data-mark", mark);
      }
      for (const view of views) view.light?.(parts);
    },
    reveal(parts, options) {
      // Marks make a table wider.
      body.querySelectorAll(".scroller").forEach(fit);
      for (const view of views) view.reveal?.(parts, options);
    },
  };
}
