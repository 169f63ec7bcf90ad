import { NARROW, button, html, svg } from "./dom.js";
import { savingButton } from "./paper.js";
import { standalone } from "./svg-copy.js";
import { problemName, prose, ruleName } from "./prose.js";

// The problems as a graph, with a numbered arrow and a card for each rule.

// The map is worked out running left to right. On a phone it is then turned to run downwards.
const WIDE = { width: 160, height: 36, across: 260, down: 68, turn: (pair) => pair };
const TURNED = { width: 44, height: 100, across: 112, down: 118, turn: ([a, b]) => [b, a] };

const REGRESSIONS = {
  sparse:
    "Given a matrix A, right sides b and a number k, find an x with at most k entries that are not 0, for which Ax is nearest to b. The hard part is choosing the k columns.",
  robust:
    "Given the same, find an x for which Ax is nearest to b once any k rows are ignored as outliers. The hard part is choosing the k rows.",
};

function definitions(rules) {
  const isOnMap = ([kind]) => rules.some(({ from, to }) => from === kind || to === kind);
  const entry = ([kind, text]) => html("p", {}, html("b", {}, `${problemName(kind)}. `), text);
  const entries = Object.entries(REGRESSIONS).filter(isOnMap).map(entry);
  const nearness = "Nearest means the least loss: the sum of the squared errors of the rows.";
  return (
    entries.length > 0 &&
    html("div", { class: "definitions" }, entries, html("p", { class: "hint" }, nearness))
  );
}

/** Each problem goes as far right as its rules allow, beside those that lead to the same place. */
function placeProblems(rules, box) {
  const arrows = rules.filter(({ from, to }) => from !== to);
  const kinds = [...new Set(rules.flatMap(({ from, to }) => [from, to]))];
  const leaving = (kind) => arrows.filter(({ from }) => from === kind).map(({ to }) => to);
  const entering = (kind) => arrows.filter(({ to }) => to === kind).map(({ from }) => from);
  function depth(kind, path = []) {
    const onward = leaving(kind).filter((next) => !path.includes(next));
    return Math.max(0, ...onward.map((next) => 1 + depth(next, [...path, kind])));
  }
  // An arrow that skips a column runs underneath, so its tail goes to the bottom.
  const skips = (kind) => leaving(kind).some((next) => depth(kind) > depth(next) + 1);
  const order = new Set();
  function visit(kind) {
    if (order.has(kind)) return;
    order.add(kind);
    entering(kind)
      .sort((a, b) => skips(a) - skips(b))
      .forEach(visit);
  }
  kinds.toSorted((a, b) => depth(a) - depth(b)).forEach(visit);

  const deepest = Math.max(...kinds.map((kind) => depth(kind)));
  const filled = Array(deepest + 1).fill(0);
  function place(kind) {
    const column = leaving(kind).length || entering(kind).length ? deepest - depth(kind) : 0;
    return [column * box.across, filled[column]++ * box.down];
  }
  return new Map([...order].map((kind) => [kind, place(kind)]));
}

/** A cubic curve between two boxes. `bend` parts arrows that would lie on top of each other. */
function arrowCurve([x1, y1], [x2, y2], bend, box) {
  const foot = y2 + box.height / 2 + 2;
  if (x1 === x2 && y1 === y2) {
    return [
      [x1 - 14, foot - 2],
      [x1 - 34, foot + 42],
      [x1 + 34, foot + 42],
      [x1 + 14, foot],
    ];
  }
  const [start, end] = [x1 + box.width / 2, x2 - box.width / 2 - 2];
  if (x2 - x1 > box.across && y1 > y2)
    return [
      [start, y1],
      [end, y1 + bend],
      [x2 + bend, y1 + bend],
      [x2 + bend, foot],
    ];
  const slant = Math.max(-13, Math.min(13, (y2 - y1) / 5));
  const [departure, arrival] = [y1 + slant + bend / 4, y2 - slant + bend / 4];
  const middle = (start + end) / 2;
  return [
    [start, departure],
    [middle, departure + bend / 2],
    [middle, arrival + bend / 2],
    [end, arrival],
  ];
}

function problemBox(kind, [x, y], box) {
  const [width, height] = box.turn([box.width, box.height]);
  const name = problemName(kind);
  const lines = box === TURNED && name.length > 11 ? name.split(/ (?=\S*$)/) : [name];
  return svg(
    "g",
    { class: ["robust", "sparse", "regression"].includes(kind) ? "problem fitted" : "problem" },
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 8 }),
    lines.map((line, at) => svg("text", { x, y: y + 16 * (at - (lines.length - 1) / 2) }, line)),
  );
}

function mapDrawing(rules) {
  const box = NARROW.matches ? TURNED : WIDE;
  const places = placeProblems(rules, box);
  const arrows = rules.map((rule, at) => {
    const twins = rules.filter(({ from, to }) => from === rule.from && to === rule.to);
    const bend = (twins.indexOf(rule) - (twins.length - 1) / 2) * 40;
    const curve = arrowCurve(places.get(rule.from), places.get(rule.to), bend, box).map(box.turn);
    const midpoint = (axis) =>
      [1, 3, 3, 1].reduce((total, weight, i) => total + weight * curve[i][axis], 0) / 8;
    const [x, y] = [midpoint(0), midpoint(1)];
    return svg(
      "g",
      { class: "arrow", "data-rule": at },
      svg("path", { d: `M${curve[0]}C${curve.slice(1).join(" ")}`, "marker-end": "url(#head)" }),
      svg("circle", { cx: x, cy: y, r: 10 }),
      svg("text", { x, y }, `${at + 1}`),
    );
  });
  const boxes = [...places].map(([kind, place]) => problemBox(kind, box.turn(place), box));
  const [right, bottom] = [0, 1].map((axis) =>
    Math.max(...[...places.values()].map((place) => place[axis])),
  );
  const head = svg(
    "marker",
    {
      id: "head",
      viewBox: "0 0 10 10",
      refX: 9,
      refY: 5,
      markerWidth: 9,
      markerHeight: 9,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    svg("path", { d: "M0 0L10 5L0 10z" }),
  );
  const corner = box.turn([-box.width / 2 - 4, -box.height / 2 - 14]);
  const size = box.turn([right + box.width + 8, bottom + box.height + 30]);
  const viewBox = `${corner} ${size}`;
  return svg(
    "svg",
    {
      viewBox,
      style: `max-width: ${size[0] * 1.15}px`,
      role: "img",
      "aria-label": "The problems, joined by the rules below",
    },
    head,
    arrows,
    boxes,
  );
}

function ruleCard(rule, at, openers) {
  const fact = (label, text) => text && [html("dt", {}, label), html("dd", {}, prose(text))];
  return html(
    "article",
    { class: "card", "data-rule": at },
    html(
      "h2",
      {},
      html("span", { class: "number" }, `${at + 1}`),
      `${problemName(rule.from)} → ${problemName(rule.to)}`,
    ),
    html(
      "code",
      {},
      ruleName(rule.name),
      rule.isOurs ? "" : " (the author's claims, not checked here)",
    ),
    html(
      "dl",
      {},
      fact("Shows", rule.shows),
      fact("Does not show", rule.doesNotShow),
      fact("Size of the target", rule.growth),
    ),
    html(
      "div",
      { class: "actions" },
      openers.map(({ label, open }) => button(label, open)),
    ),
  );
}

/** `openersOf(rule)` lists the exhibits that a rule appears in, as { label, open }. */
export function mapPage({ title, rules, faults }, openersOf) {
  const ruleAt = ({ target }) => target.closest("[data-rule]")?.dataset.rule;
  function light(event) {
    for (const drawn of page.querySelectorAll("[data-rule]")) {
      drawn.classList.toggle("lit", drawn.dataset.rule === ruleAt(event));
    }
  }
  const onclick = (event) => ruleAt(event) && openersOf(rules[ruleAt(event)])[0]?.open();
  const drawing = mapDrawing(rules);
  const page = html(
    "div",
    { class: "map", onpointerover: light, onfocusin: light },
    html("h1", {}, title),
    html(
      "p",
      { class: "lead" },
      "An arrow turns any instance of one problem into an instance of the next with the same answer. So a fast algorithm at its head would give one at its tail.",
    ),
    faults.map((fault) => html("p", { class: "complaint" }, `✗ ${fault}`)),
    definitions(rules),
    html(
      "div",
      { class: "atlas", onclick },
      html(
        "span",
        { class: "paper" },
        savingButton("SVG", "map", () => standalone(drawing)),
      ),
      drawing,
    ),
    html(
      "div",
      { class: "cards" },
      rules.map((rule, at) => ruleCard(rule, at, openersOf(rule))),
    ),
  );
  return page;
}
