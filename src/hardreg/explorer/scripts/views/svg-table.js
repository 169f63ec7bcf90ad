import { Ruler } from "../model/ruler.js";
import { systemOf } from "../model/system.js";
import { svg } from "./dom.js";
import { boxesPath } from "./matrix-overview.js";
import { PAPER_FONT, sheet } from "./svg-copy.js";

// Tables as drawings, with what a step lights and marks, and without what it has yet to build.

const TYPE = { size: 14, line: 21, gap: 12 };
const INK = { text: "#1b2230", faint: "#9aa0aa", lit: "#ffeaa0" };
const PATTERN = { width: 560, height: 360, margin: 130 };
const LONGEST_FLAT = 56; // a heading that is wider than this stands on end

const offsets = (sizes) => sizes.reduce((all, size) => [...all, all.at(-1) + size], [0]);

const paperText = (text, attributes) =>
  svg("text", { "font-size": TYPE.size, fill: INK.text, dy: "0.35em", ...attributes }, text);

/** Marks get a row and a column of their own. */
function withMarks({ columns, rows }, marks) {
  const markOf = ({ part }) => marks[part] ?? "";
  const padded = ({ cells }) => columns.map((_, at) => cells[at] ?? "");
  const above = columns.some(markOf) ? [{ isHeading: true, cells: columns.map(markOf) }] : [];
  return {
    columns: [...columns, { isNames: true }],
    rows: [...above, ...rows].map((row) => ({ ...row, cells: [...padded(row), markOf(row)] })),
  };
}

export function tableDrawing(grid, side) {
  const { columns, rows } = withMarks(grid, side.marks);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.font = `bold ${TYPE.size}px ${PAPER_FONT}`;
  const widthOf = (text) => (text ? Math.ceil(pen.measureText(text).width) + TYPE.gap : 0);
  const widest = ({ cells }) =>
    Math.max(...cells.map((text, j) => (columns[j].part ? widthOf(text) : 0)));
  const isUpright = rows.map((row) => row.isHeading && widest(row) > LONGEST_FLAT);
  const stands = (i, j) => isUpright[i] && columns[j].part;
  const widths = columns.map((_, j) =>
    rows.reduce(
      (most, { cells }, i) => Math.max(most, stands(i, j) ? TYPE.line : widthOf(cells[j])),
      0,
    ),
  );
  const xs = offsets(widths);
  const ys = offsets(rows.map((row, i) => (isUpright[i] ? widest(row) : TYPE.line)));
  const [width, height] = [xs.at(-1), ys.at(-1)];
  const isBuilt = ({ part, band }) => side.isBuilt(part) && side.isBuilt(band);

  function cell(text, i, j) {
    if (!text || !isBuilt(rows[i]) || !isBuilt(columns[j])) return null;
    const [middle, y] = [(xs[j] + xs[j + 1]) / 2, ys[i + 1] - TYPE.line / 2];
    const style = {
      "font-weight": rows[i].isHeading && "bold",
      fill: text === "·" ? INK.faint : INK.text,
    };
    if (stands(i, j))
      return paperText(text, {
        ...style,
        transform: `translate(${middle} ${ys[i + 1] - 4}) rotate(-90)`,
      });
    if (columns[j].isNames) return paperText(text, { ...style, x: xs[j] + TYPE.gap / 2, y });
    const [x, anchor] = columns[j].isNumbers
      ? [xs[j + 1] - TYPE.gap / 2, "end"]
      : [middle, "middle"];
    return paperText(text, { ...style, x, y, "text-anchor": anchor });
  }
  const where = (lines, test, shape) =>
    lines.flatMap((line, at) => (test(line) ? [shape(at)] : []));
  const isLit = ({ part }) => side.lit.has(part);
  const glow = boxesPath([
    ...where(rows, isLit, (i) => [
      [ys[i], ys[i + 1] - ys[i]],
      [0, width],
    ]),
    ...where(columns, isLit, (j) => [
      [0, height],
      [xs[j], widths[j]],
    ]),
  ]);
  const rules = [
    ...where(
      rows,
      ({ rule }) => rule,
      (i) => `M0 ${ys[i]}H${width}`,
    ),
    ...where(
      columns,
      ({ rule }) => rule,
      (j) => `M${xs[j]} 0V${height}`,
    ),
  ];
  return sheet(
    [-4, -4, width + 8, height + 8],
    glow && svg("path", { d: glow, fill: INK.lit }),
    rules.length > 0 && svg("path", { d: rules.join(""), stroke: INK.faint }),
    rows.map(({ cells }, i) => cells.map((text, j) => cell(text, i, j))),
  );
}

/** A matrix that is too large for its numbers: a mark for each non-zero, in bands not to scale. */
export function patternDrawing(side) {
  const { rows, columns } = side.layout;
  const { width, height, margin } = PATTERN;
  const [down, across] = [new Ruler(rows, height), new Ruler(columns, width)];
  const place = new Map(
    columns.lines.map((line, at) => [line.index, side.isBuilt(line.band) && across.span(at)]),
  );
  const marks = rows.lines.flatMap(({ index, band }, at) =>
    side.isBuilt(band)
      ? systemOf(side.instance).rows[index].map(([j]) => [down.span(at), place.get(j)])
      : [],
  );
  const spans = (axis, ruler) =>
    axis.bands.map(({ name, start, size }) => [name, ruler.span(start, size)]);
  const [beside, above] = [spans(rows, down), spans(columns, across)];
  const frames = [
    ...beside.map(([, span]) => [span, [0, width]]),
    ...above.map(([, span]) => [[0, height], span]),
  ];
  return sheet(
    [-margin, -TYPE.line - 4, width + margin + 4, height + TYPE.line + 8],
    svg("path", { d: boxesPath(frames), fill: "none", stroke: INK.faint }),
    svg("path", { d: boxesPath(marks.filter(([, column]) => column)), fill: INK.text }),
    beside.map(([name, [y, size]]) =>
      paperText(name, { x: -6, y: y + size / 2, "text-anchor": "end" }),
    ),
    above.map(([name, [x, size]]) =>
      paperText(name, { x: x + size / 2, y: -12, "text-anchor": "middle" }),
    ),
  );
}
