import { Ruler } from "../model/ruler.js";
import { systemOf } from "../model/system.js";
import { range } from "../model/text.js";
import { html, setAttributes, svg } from "./dom.js";

// The whole matrix as a picture: a mark for each non-zero, and a band for each gadget.

const PICTURE = { height: 360, width: 560 };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEY_STEPS = 40;

/** A path of boxes, each given by its span down and its span across. */
export const boxesPath = (boxes) =>
  [
    ...new Set(
      boxes.map(([[y, height], [x, width]]) => `M${x} ${y}h${width}v${height}h${-width}z`),
    ),
  ].join("");

function legend({ bands }, { shares }, name) {
  const entry = ({ hue, name: role }, at) =>
    html(
      "span",
      { class: `hue-${hue}`, style: `flex: ${100 * shares[at]} 1 0`, title: role },
      html("b", {}, role),
    );
  return html("div", { class: `legend ${name}` }, bands.map(entry));
}

const stretched = (width, height, attributes, ...shapes) =>
  svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
      ...attributes,
    },
    shapes,
  );

/** `onZoom` is given the place of a row and of a column, in the order shown. */
export function matrixOverview(side, onZoom) {
  const { rows, columns } = side.layout;
  const { height, width } = PICTURE;
  const [down, across] = [new Ruler(rows, height), new Ruler(columns, width)];
  const columnPlace = new Map(columns.lines.map((line, place) => [line.index, place]));
  const entriesOf = (row) =>
    systemOf(side.instance).rows[rows.lines[row].index].map(([j]) => columnPlace.get(j));

  function strip({ hue, start, size }) {
    const cells = range(size).flatMap((at) =>
      entriesOf(start + at).map((column) => [down.span(start + at), across.span(column)]),
    );
    return svg(
      "g",
      { class: `hue-${hue}` },
      svg("path", { class: "ground", d: boxesPath([[down.span(start, size), [0, width]]]) }),
      svg("path", { class: "marks", d: boxesPath(cells) }),
    );
  }
  const strips = rows.bands.map(strip);
  const dividers = columns.bands
    .slice(1)
    .map(({ start }) => `M${across.span(start)[0]} 0V${height}`);
  const [glow, frame, used, ignored, misses] = ["glow", "frame", "used", "ignored", "misses"].map(
    (name) => svg("path", { class: name }),
  );
  const picture = stretched(
    width,
    height,
    {},
    strips,
    svg("path", { class: "divider", d: dividers.join("") }),
    glow,
    frame,
  );

  // The cursor is a share of the height and a share of the width.
  let cursor = [0, 0];
  const places = () => [down.placeAt(cursor[0]), across.placeAt(cursor[1])];
  function moveTo(shares) {
    cursor = shares.map((share) => Math.max(0, Math.min(1, share)));
    const [row, column] = places();
    side.point([rows.lines[row].part, columns.lines[column].part]);
  }
  function onpointermove(event) {
    event.stopPropagation();
    const { clientX, clientY } = event;
    const box = picture.getBoundingClientRect();
    moveTo([(clientY - box.top) / box.height, (clientX - box.left) / box.width]);
  }
  function onkeydown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    moveTo(cursor.map((share, axis) => share + ARROWS[event.key][axis] / KEY_STEPS));
  }
  /** Most of a sparse matrix is blank, so zoom to the nearest entry of the row. */
  function onclick(event) {
    if (event.detail) onpointermove(event);
    const [row, column] = places();
    const [nearest = column] = entriesOf(row).sort(
      (a, b) => Math.abs(a - column) - Math.abs(b - column),
    );
    onZoom([row, nearest]);
  }

  const label = "The whole matrix. Move with the arrow keys, and press Enter to zoom in.";
  const element = html(
    "div",
    { class: "overview" },
    legend(columns, across, "across"),
    legend(rows, down, "down"),
    stretched(width, 1, { class: "gauge above playing" }, used),
    html(
      "button",
      { type: "button", class: "surface", "aria-label": label, onclick, onpointermove, onkeydown },
      picture,
    ),
    stretched(2, height, { class: "gauge beside playing" }, ignored, misses),
    html(
      "p",
      { class: "hint" },
      "Click to zoom in. Bands are not to scale. ",
      html("span", { class: "playing" }, "Above: x ≠ 0. Right: ignored, then missed."),
    ),
  );

  const draw = (path, boxes) => setAttributes(path, { d: boxesPath(boxes) });
  const ofRows = (test, span) => down.spansWhere(test).map((row) => [row, span]);
  const ofColumns = (test, span) => across.spansWhere(test).map((column) => [span, column]);

  return {
    element,
    update() {
      const isIgnored = ({ index }) => side.verdict.ignored.has(index);
      const isMissed = (line) => !side.verdict.residuals[line.index].isZero && !isIgnored(line);
      draw(
        used,
        ofColumns(({ index }) => !side.vector[index].isZero, [0, 1]),
      );
      draw(ignored, ofRows(isIgnored, [0, 1]));
      draw(misses, ofRows(isMissed, [1, 1]));
      rows.bands.forEach((band, at) => strips[at].classList.toggle("unbuilt", !side.isBuilt(band)));
    },
    light(parts) {
      const isLit = ({ part }) => parts.has(part);
      draw(glow, [...ofRows(isLit, [0, width]), ...ofColumns(isLit, [0, height])]);
    },
    /** Each is a first place and a count. Without them there is no frame. */
    showFrame(someRows, someColumns) {
      draw(frame, someRows ? [[down.span(...someRows), across.span(...someColumns)]] : []);
    },
  };
}
