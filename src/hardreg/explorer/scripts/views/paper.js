import { GRIDS, matrixGrid } from "../model/grid.js";
import { hasLatex, latexOf } from "../model/latex.js";
import { grouped } from "../model/text.js";
import { button, dialog, download, html } from "./dom.js";
import { excerptOf } from "./matrix-view.js";
import { isScored } from "./score.js";
import { standalone } from "./svg-copy.js";
import { patternDrawing, tableDrawing } from "./svg-table.js";

// Taking one side off the page: its drawings as SVG, and its instance as LaTeX.

// A file may be enlarged, but a handout's figure has only part of a sheet.
const MOST_TABLED = { file: { rows: 200, columns: 120 }, handout: { rows: 60, columns: 30 } };
const MOST_WHOLE = 24; // rows, past which a handout shows just those that a step speaks of

function matrixFigure(side, medium) {
  const most = MOST_TABLED[medium];
  let lines = [side.layout.rows.lines, side.layout.columns.lines];
  if (medium === "handout" && side.lit.size && lines[0].length > MOST_WHOLE)
    lines = excerptOf(side, new Set([...side.lit, ...Object.keys(side.marks)]));
  if (medium === "handout")
    lines = lines.map((all) => all.filter(({ band }) => side.isBuilt(band)));
  const [height, width] = lines.map(({ length }) => length);
  if ((height > most.rows || width > most.columns) && height && width) return patternDrawing(side);
  return tableDrawing(matrixGrid(side, isScored(side.candidate), lines), side);
}

function listFigure(side, medium) {
  const grid = GRIDS[side.instance.shape](side, isScored(side.candidate));
  const more = medium === "handout" ? grid.rows.splice(MOST_TABLED.handout.rows).length : 0;
  if (more) grid.rows.push({ cells: ["", `and ${grouped(more)} more lines`] });
  return tableDrawing(grid, side);
}

/** By name, a function that makes each figure for a "file" or a "handout", as it stands now. */
export function figuresOf(side, drawings) {
  const { shape } = side.instance;
  const figures = {};
  if (shape === "regression" || (shape === "cover" && side.gadgets && !side.target))
    figures.matrix = (medium) => matrixFigure(side, medium);
  else if (shape in GRIDS && !drawings.graph) figures[shape] = (medium) => listFigure(side, medium);
  for (const [name, drawing] of Object.entries(drawings)) figures[name] = () => standalone(drawing);
  return figures;
}

export function savingButton(label, name, figure) {
  // XML has no way to hold a control character, which a name might.
  const text = () =>
    new XMLSerializer().serializeToString(figure("file")).replace(/[\0-\b\v\f\x0e-\x1f]/g, "�");
  const title = `Save this drawing as ${name}.svg`;
  return button(label, () => download(`${name}.svg`, `${text()}\n`), { title });
}

/** The text is shown too, since a browser may refuse the clipboard. */
async function offerLatex(side) {
  const text = html("textarea", { readonly: true, "aria-label": "LaTeX" }, latexOf(side));
  const status = html(
    "p",
    { role: "status" },
    "Copy this into a LaTeX document. It needs no package.",
  );
  dialog("LaTeX", status, text);
  text.select();
  text.scrollTop = 0;
  try {
    await navigator.clipboard.writeText(text.value);
    status.textContent = "Copied. Paste it into a LaTeX document: it needs no package.";
  } catch {
    // It stays selected, for the reader to copy.
  }
}

export function paperButtons(side, figures) {
  const saving = ([name, figure], at) =>
    savingButton(at ? `SVG of ${name}` : "SVG", `${side.name}-${name}`, figure);
  const latex = button("LaTeX", () => offerLatex(side), { title: "Copy this instance as LaTeX" });
  return html(
    "span",
    { class: "paper" },
    Object.entries(figures).map(saving),
    hasLatex(side.instance) && latex,
  );
}
