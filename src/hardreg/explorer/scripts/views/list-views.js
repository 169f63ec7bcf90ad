import { isTrue } from "../model/judge.js";
import { field, flip, toggle } from "./controls.js";
import { html } from "./dom.js";
import { keepFitted } from "./zoom.js";

// The problems that are read as lists: equations, clauses, numbers, and the candidates of a user's problem.

function statement(part, number, content) {
  const fate = html("span", { class: "fate playing" });
  const element = html(
    "li",
    { class: "marked", "data-part": part, "data-stop": true },
    html("span", { class: "index" }, `${number}`),
    html("span", { class: "statement" }, content),
    fate,
  );
  function show(holds, complaint) {
    element.dataset.state = holds ? "fits" : "misses";
    fate.textContent = holds ? "✓" : `✗ ${complaint}`;
  }
  return { element, show };
}

const statements = (controls, lines) =>
  html(
    "div",
    { class: "statements" },
    html("div", { class: "chips" }, controls),
    html(
      "ol",
      {},
      lines.map((line) => line.element),
    ),
  );

export function equationsView(side) {
  const { variables, equations } = side.instance;
  const fields = variables.map((name, v) =>
    html(
      "label",
      { class: "chip", "data-part": `variable:${v}` },
      `${name} =`,
      field(side, v, name),
    ),
  );
  const lines = equations.map((text, i) =>
    statement(`equation:${i}`, i + 1, text.replace(/(^| )-/g, "$1−")),
  );
  function update() {
    side.verdict.residuals.forEach((off, i) =>
      lines[i].show(off.isZero, `off by ${off.forPeople()}`),
    );
  }
  return { element: statements(fields, lines), update };
}

export function formulaView(side) {
  const { variables, clauses } = side.instance;
  const switches = variables.map((name, v) =>
    toggle(side, v, name, {
      class: "toggle marked",
      "data-part": `variable:${v}`,
      "data-stop": true,
    }),
  );
  const literals = [];
  function literalText(literal, at) {
    const text = html("span", {}, literal < 0 ? "¬" : "", variables[Math.abs(literal) - 1]);
    literals.push([literal, text]);
    return [at > 0 && " ∨ ", text];
  }
  const lines = clauses.map((clause, i) =>
    statement(`clause:${i}`, i + 1, clause.map(literalText)),
  );
  function update() {
    side.verdict.satisfied.forEach((holds, i) => lines[i].show(holds, "false"));
    for (const [literal, text] of literals)
      text.classList.toggle("true", isTrue(literal, side.vector));
  }
  return { element: statements(switches, lines), update };
}

/** The digits stand in columns, since a reduction often keeps one fact in each. */
export function numbersView(side) {
  const { numbers, target } = side.instance;
  const total = html("td", { class: "digits" });
  const row = (number, j) =>
    html(
      "tr",
      { "data-part": `number:${j}` },
      html(
        "th",
        {},
        toggle(side, j, `${j}`, { "data-stop": true, "aria-label": `number ${j}: ${number}` }),
      ),
      html("td", { class: "digits", onclick: () => flip(side, j) }, number),
    );
  const wanted = html("td", { class: "digits" }, side.verdict.wanted.written);
  const table = html(
    "table",
    { class: "numbers" },
    html(
      "thead",
      {},
      html("tr", {}, html("th", {}, target === null ? "half" : "target"), wanted),
      html("tr", { class: "playing" }, html("th", {}, "chosen"), total),
    ),
    html("tbody", {}, numbers.map(row)),
  );
  return {
    element: keepFitted(html("div", { class: "scroller" }, table)),
    update: () => (total.textContent = side.verdict.total.written),
  };
}

/** The page cannot draw a problem that it does not know, but it can offer its candidates. */
export function listedView(side) {
  const { candidates, isListCut } = side.instance;
  const named = Object.entries(side.target?.gadgets?.names ?? {});
  const parts = named.map(([part, name]) =>
    html("span", { class: "chip", "data-part": part, "data-stop": true }, name),
  );
  const options = candidates.map(({ name }, j) =>
    toggle(side, j, name || "(nothing)", { "data-part": `candidate:${j}`, "data-stop": true }),
  );
  const element = html(
    "div",
    {},
    html("p", { class: "definition" }, side.instance.definition),
    parts.length > 0 && [html("h3", {}, "Parts"), html("div", { class: "chips" }, parts)],
    html("h3", {}, isListCut ? "Some of the candidates" : "Candidates"),
    html("div", { class: "chips" }, options.length ? options : "This problem does not list them."),
  );
  return { element, update() {} };
}
