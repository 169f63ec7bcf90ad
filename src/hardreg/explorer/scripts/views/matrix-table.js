import { systemOf } from "../model/system.js";
import { shortened } from "../model/text.js";
import { field, toggle } from "./controls.js";
import { html } from "./dom.js";

// Some rows and columns of a matrix, with their numbers, x above and the residuals beside.

function runsOf(lines) {
  const runs = [];
  for (const line of lines) {
    if (runs.at(-1)?.band !== line.band) runs.push({ band: line.band, lines: [] });
    runs.at(-1).lines.push(line);
  }
  return runs;
}

const number = (value) => html("span", { title: value.written }, value.forPeople());

const heading = ({ index, label }) => [
  html("span", { class: "index" }, `${index + 1}`),
  label && html("span", { class: "label", title: label }, shortened(label)),
];

export function matrixTable(side, rows, columns) {
  const { instance } = side;
  const system = systemOf(instance);
  const isCover = instance.shape === "cover";
  const [rowRuns, columnRuns] = [runsOf(rows), runsOf(columns)];
  const hasBands = rows.some((line) => line.band.name);
  const banded = [];
  const outcomes = new Map();

  function inBand(band, element) {
    banded.push([band, element]);
    element.classList.add(`hue-${band.hue}`);
    return element;
  }

  const corner = (...label) => html("td", { class: "corner", colspan: hasBands ? 2 : 1 }, label);
  const tail = (tag, ...cells) => html(tag, { class: "tail" }, html("div", {}, cells));
  const columnCell = (line, attributes, content) =>
    inBand(line.band, html("th", { scope: "col", "data-part": line.part, ...attributes }, content));

  function control({ index, label }) {
    const name = `${isCover ? "set" : "x for column"} ${index + 1} ${label}`.trim();
    return isCover ? toggle(side, index, "", { "aria-label": name }) : field(side, index, name);
  }

  function head() {
    const bandCell = ({ band, lines }) =>
      html(
        "th",
        { class: "band", colspan: lines.length, title: band.name },
        html("span", {}, band.name),
      );
    const bands = columnRuns.map((run) => inBand(run.band, bandCell(run)));
    const names = columns.map((line) =>
      columnCell(line, { class: "name" }, html("div", { class: "marked" }, heading(line))),
    );
    const titles = isCover ? ["needs", "off by", ""] : ["b", "Ax − b", ""];
    return html(
      "thead",
      {},
      columns.some((line) => line.band.name) && html("tr", {}, corner(), bands, tail("td")),
      html("tr", {}, corner(), names, tail("td")),
      html(
        "tr",
        { class: "unknowns" },
        corner(isCover ? "chosen" : "x ="),
        columns.map((line) => columnCell(line, { class: "unknown" }, control(line))),
        tail(
          "th",
          titles.map((title, at) => html("span", { class: at > 0 && "playing" }, title)),
        ),
      ),
    );
  }

  function row(line, bandCell) {
    const entries = new Map(system.rows[line.index]);
    const cells = columns.map(({ index, band }) => {
      if (!entries.has(index)) return html("td");
      const cell = html("td", { class: "entry" }, isCover ? "●" : number(entries.get(index)));
      banded.push([band, cell]);
      return cell;
    });
    const outcome = [html("span", { class: "playing" }), html("span", { class: "playing fate" })];
    const element = html(
      "tr",
      { "data-part": line.part },
      bandCell,
      html(
        "th",
        { class: "line", scope: "row", "data-stop": true },
        html("div", { class: "marked" }, heading(line)),
      ),
      cells,
      tail("td", number(system.b[line.index]), outcome),
    );
    outcomes.set(line.index, [element, ...outcome]);
    return element;
  }

  function body({ band, lines }) {
    const name = html("span", {}, band.name);
    const bandCell =
      hasBands && html("th", { class: "band", rowspan: lines.length, title: band.name }, name);
    return inBand(
      band,
      html(
        "tbody",
        {},
        lines.map((line, at) => row(line, at === 0 && bandCell)),
      ),
    );
  }

  const columnGroup = ({ band, lines }) =>
    inBand(
      band,
      html(
        "colgroup",
        {},
        lines.map(({ part }) => html("col", { "data-part": part })),
      ),
    );
  const hasLongNames = columns.some(({ label }) => label.length > 3);
  const element = html(
    "table",
    { class: `matrix ${hasBands ? "banded" : ""} ${hasLongNames ? "long-names" : ""}` },
    html("colgroup", { span: hasBands ? 2 : 1 }),
    columnRuns.map(columnGroup),
    head(),
    rowRuns.map(body),
  );

  /** Each row lays out its own tail, so they are all told one width, that of the longest text. */
  function makeRoom(property, texts, least) {
    const longest = Math.max(least, ...texts.map(({ length }) => length));
    element.style.setProperty(property, `${0.7 * longest + 0.6}em`);
  }
  makeRoom(
    "--b",
    [isCover ? "needs" : "", ...rows.map(({ index }) => system.b[index].forPeople())],
    2,
  );

  let scored = null;

  function showOutcomes({ residuals, ignored }) {
    for (const [i, [tr, residual, fate]] of outcomes) {
      const state = residuals[i].isZero ? "fits" : ignored.has(i) ? "ignored" : "misses";
      tr.dataset.state = state;
      residual.textContent = residuals[i].forPeople();
      residual.title = residuals[i].written;
      const cost = isCover ? "✗" : `adds ${residuals[i].times(residuals[i]).forPeople(6)}`;
      fate.textContent = { fits: "✓", ignored: "ignored", misses: cost }[state];
    }
    const texts = (at) => [...outcomes.values()].map((outcome) => outcome[at].textContent);
    makeRoom("--residual", texts(1), 6);
    makeRoom("--fate", texts(2), 8);
  }

  function update() {
    if (side.verdict !== scored) showOutcomes((scored = side.verdict));
    for (const [band, member] of banded) member.classList.toggle("unbuilt", !side.isBuilt(band));
  }

  return { element, update };
}
