import { digitsOf, gadgetOf, hueOf } from "../model/gadgets.js";
import { neighboursOf } from "../model/graph-goals.js";
import { isTrue } from "../model/judge.js";
import { field, flip, toggle } from "./controls.js";
import { button, html, setChildren } from "./dom.js";
import { chooseVertex } from "./graph-shapes.js";
import { keepFitted } from "./zoom.js";

// The problems that are read as lists: equations, clauses, numbers, a large graph, and the
// candidates of a user's problem.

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
    statement(`clause:${i}`, `C${i + 1}`, clause.map(literalText)),
  );
  function update() {
    side.verdict.satisfied.forEach((holds, i) => lines[i].show(holds, "false"));
    for (const [literal, text] of literals)
      text.classList.toggle("true", isTrue(literal, side.vector));
  }
  return { element: statements(switches, lines), update };
}

/** A graph that is too large to draw: each vertex, and those that its edges lead to. */
export function neighboursView(side) {
  const { vertices, isDirected } = side.instance;
  const marks = vertices.map(() => html("span", { class: "fate playing" }));
  const line = (neighbours, v) =>
    html(
      "li",
      { "data-part": `vertex:${v}` },
      button(vertices[v] || `${v}`, () => chooseVertex(side, v), {
        class: "toggle",
        "data-control": v,
        "data-stop": true,
      }),
      html("span", { class: "statement" }, neighbours.join(", ")),
      marks[v],
    );
  const hint = `Too large to draw, so each vertex is listed with those that it ${isDirected ? "leads" : "is joined"} to.`;
  function update() {
    const { vertexState } = side.verdict;
    const isTour = side.instance.controls.style === "states" && !vertexState;
    marks.forEach((mark, v) => {
      const place = isTour && !side.vector[v].isZero ? `stop ${side.vector[v]}` : "";
      mark.textContent = (vertexState?.(v) || place).replace("misses", "✗");
    });
  }
  const lines = html("ol", {}, neighboursOf(side.instance).map(line));
  const element = html("div", { class: "statements" }, html("p", { class: "hint" }, hint), lines);
  return { element, update };
}

/** The digits stand in columns, since a reduction often keeps one fact in each. */
export function numbersView(side) {
  const { instance } = side;
  const { numbers, names, digits, target } = instance;
  const digitCell = (text, at) =>
    html("td", { class: text === "0" ? "digit zero" : "digit", "data-needs": partOf(at) }, text);
  const partOf = (at) => `digit:${digits[at][0]}`;
  const hueClass = (part) => gadgetOf(instance, part) && hueOf(gadgetOf(instance, part));
  function cells(text) {
    if (digits.length && /^-?\d+$/.test(text)) return digitsOf(text, digits).map(digitCell);
    return html("td", { class: "digits", colspan: digits.length || 1 }, text);
  }
  const row = (number, j) =>
    html(
      "tr",
      {
        "data-part": `number:${j}`,
        class: hueClass(`number:${j}`),
        onclick: ({ target }) => target.closest("td") && flip(side, j),
      },
      html(
        "th",
        {},
        toggle(side, j, [html("span", { class: "number" }, `${j}`), names[j]], {
          "data-stop": true,
          "aria-label": `number ${j}: ${number}`,
        }),
      ),
      cells(number),
    );
  const heading = ([, name], at) =>
    html("th", { "data-part": partOf(at), "data-stop": true, class: hueClass(partOf(at)) }, name);
  const total = html("tr", { class: "playing" });
  const table = html(
    "table",
    { class: numbers.some(({ length }) => length > 4) ? "numbers spaced" : "numbers" },
    html(
      "colgroup",
      {},
      html("col"),
      digits.map((_, at) => html("col", { "data-part": partOf(at) })),
    ),
    html("thead", {}, digits.length > 0 && html("tr", {}, html("td"), digits.map(heading))),
    html("tbody", {}, numbers.map(row)),
    html(
      "tfoot",
      {},
      html(
        "tr",
        {},
        html("th", {}, target === null ? "half" : "target"),
        cells(side.verdict.wanted.written),
      ),
      total,
    ),
  );
  return {
    element: keepFitted(html("div", { class: "scroller" }, table)),
    update: () => setChildren(total, html("th", {}, "chosen"), cells(side.verdict.total.written)),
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
