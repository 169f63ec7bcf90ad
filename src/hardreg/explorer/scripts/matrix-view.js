import { button, grouped, html, setChildren } from "./dom.js";
import { fit, keepFitted } from "./fitting.js";
import { matrixOverview } from "./matrix-overview.js";
import { matrixTable } from "./matrix-table.js";

// A small matrix is a table. A larger one has an overview, and a table of one window of it.

const TABLE_ALONE = { rows: 20, columns: 20 };
const WINDOW = { rows: 100, columns: 40 };

export function matrixView(side) {
  const { rows, columns } = side.layout;
  const [height, width] = [rows.lines.length, columns.lines.length];
  const scroller = keepFitted(html("div", { class: "scroller" }));
  const caption = html("span");
  const back = button("Zoom out", () => zoom(false));
  const zoomed = html("div", { class: "zoomed" }, scroller);
  const element = html("div", { class: "matrix-view" }, zoomed);
  const isSmall = (height <= TABLE_ALONE.rows && width <= TABLE_ALONE.columns) || !height || !width;
  const overview = isSmall ? null : matrixOverview(side, zoomTo);
  let table = null;

  function zoom(isIn) {
    element.classList.toggle("is-overview", !isIn);
    if (!isIn) overview.element.querySelector("button").focus({ preventScroll: true });
  }

  function openWindow(row, column) {
    const start = (place, count, size) => Math.max(0, Math.min(place - size / 2, count - size));
    const [top, left] = [start(row, height, WINDOW.rows), start(column, width, WINDOW.columns)];
    const shownRows = rows.lines.slice(top, top + WINDOW.rows);
    const shownColumns = columns.lines.slice(left, left + WINDOW.columns);
    table = matrixTable(side, shownRows, shownColumns);
    setChildren(scroller, table.element);
    const share = (shown, count) =>
      shown.length < count ? `${shown.length} of ${grouped(count)}` : `all ${count}`;
    caption.textContent = `${share(shownRows, height)} rows, ${share(shownColumns, width)} columns`;
    overview?.showFrame(top, shownRows.length, left, shownColumns.length);
  }

  function zoomTo([row, column]) {
    openWindow(row, column);
    zoom(true);
    side.refresh();
    scrollTo(rows.lines[row].part, columns.lines[column].part);
  }

  /** Not `scrollIntoView`, which would move the whole page too. */
  function scrollTo(rowPart, columnPart) {
    fit(scroller);
    const box = scroller.getBoundingClientRect();
    const find = (tag, part) => scroller.querySelector(`${tag}[data-part="${part}"]`);
    const [row, column] = [find("tr", rowPart), find("th", columnPart)];
    const below = scroller.querySelector("thead").getBoundingClientRect().height;
    if (row) scroller.scrollTop += row.getBoundingClientRect().top - box.top - below - 4;
    if (column)
      scroller.scrollLeft += column.getBoundingClientRect().left - box.left - box.width / 2;
  }

  /** Bring the first of these parts into the table, unless the overview shows them all. */
  function reveal(parts, { needsNumbers }) {
    if (element.classList.contains("is-overview") && !needsNumbers) return;
    const [row, column] = [rows, columns].map(({ lines }) =>
      lines.findIndex(({ part }) => parts.has(part)),
    );
    if (row < 0 && column < 0) return;
    if (overview) zoomTo([Math.max(row, 0), Math.max(column, 0)]);
    else scrollTo(rows.lines[row]?.part, columns.lines[column]?.part);
  }

  if (overview) {
    zoomed.append(html("p", { class: "hint" }, back, caption));
    element.append(overview.element);
  }
  if (overview && (height > WINDOW.rows || width > WINDOW.columns))
    element.classList.add("is-overview");
  else openWindow(0, 0);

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
