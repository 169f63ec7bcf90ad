import { systemOf } from "../model/system.js";
import { grouped } from "../model/text.js";
import { button, html, setChildren } from "./dom.js";
import { matrixOverview } from "./matrix-overview.js";
import { matrixTable } from "./matrix-table.js";
import { fit, keepFitted } from "./zoom.js";

// A small matrix is a table. A larger one has an overview, and a table of one window of it. Where
// a step speaks of lines that lie far apart, the table is an excerpt of just those.

const TABLE_ALONE = { rows: 20, columns: 20 };
const WINDOW = { rows: 100, columns: 40 };

/** The lit lines, and the lines that cross them at a non-zero where none of those is lit. */
export function excerptOf({ instance, layout }, parts) {
  const entries = ({ index }) => systemOf(instance).rows[index].map(([j]) => j);
  const lit = ({ lines }) => lines.filter(({ part }) => parts.has(part));
  const [rows, columns] = [lit(layout.rows), lit(layout.columns)];
  if (rows.length && columns.length) return [rows, columns];
  if (rows.length) {
    const met = new Set(rows.flatMap(entries));
    return [rows, layout.columns.lines.filter(({ index }) => met.has(index))];
  }
  const wanted = new Set(columns.map(({ index }) => index));
  return [layout.rows.lines.filter((line) => entries(line).some((j) => wanted.has(j))), columns];
}

export function matrixView(side) {
  const { rows, columns } = side.layout;
  const [height, width] = [rows.lines.length, columns.lines.length];
  const scroller = keepFitted(html("div", { class: "scroller" }));
  const caption = html("span");
  const isSmall = (height <= TABLE_ALONE.rows && width <= TABLE_ALONE.columns) || !height || !width;
  const isWindowed = !isSmall && (height > WINDOW.rows || width > WINDOW.columns);
  const overview = isSmall ? null : matrixOverview(side, zoomTo);
  const back = button(
    overview ? "Zoom out" : "Show all",
    overview ? zoomOut : () => zoomTo([0, 0]),
  );
  const footer = html("p", { class: "hint" }, back, caption);
  const zoomed = html("div", { class: "zoomed" }, scroller, footer);
  const element = html("div", { class: "matrix-view" }, zoomed, overview?.element);
  let [table, shown] = [null, null];
  /** Whether a step, and not the reader, chose what is shown. */
  let isStaged = false;

  function showOverview(isOn) {
    element.classList.toggle("is-overview", isOn);
  }

  function zoomOut() {
    showOverview(true);
    overview.element.querySelector("button").focus({ preventScroll: true });
  }

  function showLines(shownRows, shownColumns) {
    showOverview(false);
    const key = [shownRows, shownColumns].map((lines) => lines.map(({ index }) => index)).join(";");
    if (key === shown) return;
    [table, shown] = [matrixTable(side, shownRows, shownColumns), key];
    setChildren(scroller, table.element);
    const share = ({ length }, count) =>
      length < count ? `${length} of ${grouped(count)}` : `all ${count}`;
    caption.textContent = `${share(shownRows, height)} rows, ${share(shownColumns, width)} columns`;
    footer.hidden = !overview && shownRows.length === height && shownColumns.length === width;
  }

  function openWindow(row, column) {
    const start = (place, count, size) => Math.max(0, Math.min(place - size / 2, count - size));
    const [top, left] = [start(row, height, WINDOW.rows), start(column, width, WINDOW.columns)];
    const shownRows = rows.lines.slice(top, top + WINDOW.rows);
    const shownColumns = columns.lines.slice(left, left + WINDOW.columns);
    showLines(shownRows, shownColumns);
    overview?.showFrame([top, shownRows.length], [left, shownColumns.length]);
  }

  function zoomTo([row, column]) {
    openWindow(row, column);
    side.refresh();
    scrollTo(rows.lines[row]?.part, columns.lines[column]?.part);
  }

  const drawn = (part) => scroller.querySelector(`:is(tr, th)[data-part="${part}"]`);

  /** The part of the frame that the headings do not cover. */
  function clearing() {
    const edge = (selector, name) => scroller.querySelector(selector).getBoundingClientRect()[name];
    const { top, left } = scroller.getBoundingClientRect();
    return {
      top: edge("thead", "bottom"),
      bottom: top + scroller.clientHeight,
      left: Math.max(left, edge(".unknowns .corner", "right")),
      right: Math.min(left + scroller.clientWidth, edge(".unknowns .tail", "left")),
    };
  }

  /** Not `scrollIntoView`, which would move the whole page too. */
  function scrollTo(rowPart, columnPart) {
    fit(scroller);
    scroller.scrollTo(0, 0);
    const [row, column] = [rowPart, columnPart].map((part) => drawn(part)?.getBoundingClientRect());
    const { top, left } = clearing();
    scroller.scrollTo(column ? column.left - left : 0, row ? row.top - top : 0);
  }

  function isInView(parts) {
    const clear = clearing();
    return [...parts].every((part) => {
      const line = drawn(part);
      const [from, to] = line?.tagName === "TR" ? ["top", "bottom"] : ["left", "right"];
      const box = line?.getBoundingClientRect();
      return box && box[from] >= clear[from] - 2 && box[to] <= clear[to] + 2;
    });
  }

  function showAtRest() {
    if (isWindowed) showOverview(true);
    else openWindow(0, 0);
  }

  function showExcerpt(parts) {
    const [someRows, someColumns] = excerptOf(side, parts);
    showLines(someRows.slice(0, WINDOW.rows), someColumns.slice(0, WINDOW.columns));
    overview?.showFrame();
    side.refresh();
    scrollTo(
      ...[someRows, someColumns].map((all) => all.find(({ part }) => parts.has(part))?.part),
    );
  }

  function reveal(parts, { isWhole, needsNumbers }) {
    const [row, column] = [rows, columns].map(({ lines }) =>
      lines.findIndex(({ part }) => parts.has(part)),
    );
    const isSpokenOf = row >= 0 || column >= 0;
    if (isStaged || isSpokenOf) {
      showAtRest();
      side.refresh();
    }
    isStaged = isSpokenOf;
    if (!isSpokenOf || !element.offsetWidth || (isWindowed && !isWhole)) return;
    if (!isWindowed) {
      scrollTo(rows.lines[row]?.part, columns.lines[column]?.part);
      const crossing = excerptOf(side, parts)
        .flat()
        .map(({ part }) => part);
      if (!isWhole || isInView(crossing)) return;
    }
    showExcerpt(parts);
    if (overview && !needsNumbers && !isInView(parts)) showOverview(true);
  }

  showAtRest();
  return {
    element,
    reveal,
    light: (parts) => overview?.light(parts),
    update() {
      table?.update();
      overview?.update();
    },
  };
}
