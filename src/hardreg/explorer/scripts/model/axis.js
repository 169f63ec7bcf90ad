import { HUES } from "./gadgets.js";
import { axesOf, systemOf } from "./system.js";
import { listing, range } from "./text.js";

// The rows or the columns of a matrix, in the order shown: a band for each gadget.

function ownName(instance, which, index) {
  if (instance.shape === "cover") return instance[which === "rows" ? "elements" : "sets"][index];
  return instance[which === "rows" ? "rowNames" : "columnNames"]?.[index];
}

/** "rows 1, 2" for "row 1" and "row 2". */
function originName(about, names) {
  if (names.length < 2 || !names.every((name) => name.startsWith(`${about} `)))
    return listing(names, 4);
  return `${about}s ${listing(
    names.map((name) => name.slice(about.length + 1)),
    4,
  )}`;
}

/** An origin as the label of a line, which is a `noun`. */
function briefly(origin, about, parts, noun) {
  // A matrix shows its lines' numbers, so those can stand in for several names.
  const isNumbered = parts.length > 1 && /^(row|column)$/.test(about);
  const label = isNumbered
    ? originName(
        about,
        parts.map((part) => `${about} ${part + 1}`),
      )
    : origin;
  // "Row 3" alone could be taken for the line's own number.
  return new RegExp(`^${noun}s? \\d`).test(label) ? `from ${label}` : label;
}

/**
 * { bands, lines }. A line has its `index` in the instance, its `part`, a `label` and its `band`.
 * `gadgets` are those of the rule that made the instance, if any did.
 */
export function axisOf(instance, which, gadgets) {
  const { rows, width } = systemOf(instance);
  const noun = axesOf(instance)[which];
  const plain = range(which === "rows" ? rows.length : width).map((index) => [index, []]);
  const roles = gadgets?.[which] ?? [{ name: "", purpose: "", lines: plain }];
  const firstHue = which === "rows" ? (gadgets?.columns.length ?? 0) : 0;
  const lines = [];
  const bands = roles.map(({ name, about, purpose, lines: played }, place) => {
    const hue = (firstHue + place) % HUES;
    const band = { name, purpose, which, noun, hue, start: lines.length, size: played.length };
    for (const [index, parts] of played) {
      const origin = originName(
        about,
        parts.map((part) => gadgets.names[`${about}:${part}`]),
      );
      const label =
        (instance.isNamed && ownName(instance, which, index)) ||
        briefly(origin, about, parts, noun);
      lines.push({ index, part: `${noun}:${index}`, label, origin, band });
    }
    return band;
  });
  return { bands, lines };
}

export const linesOf = (axis, band) => axis.lines.slice(band.start, band.start + band.size);

export const layoutOf = (instance, gadgets) => ({
  rows: axisOf(instance, "rows", gadgets),
  columns: axisOf(instance, "columns", gadgets),
});
