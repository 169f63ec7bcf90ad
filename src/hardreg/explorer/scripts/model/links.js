import { axesOf, isMatrix, systemOf } from "./system.js";

// Which parts of the source and the target belong together. A part is a key such as "set:3".

const CONTROL_PARTS = {
  cover: "set",
  graph: "vertex",
  formula: "variable",
  equations: "variable",
  regression: "column",
  numbers: "number",
  listed: "candidate",
};

export const indexOfPart = (part) => Number(part.split(":")[1]);

function link(map, from, to) {
  if (!map.has(from)) map.set(from, new Set());
  map.get(from).add(to);
}

/** An origin that names both ends of an edge, or all elements of a set, also stands for it. */
function wholesOf({ shape, members, edges }) {
  if (shape === "cover") return new Map(members.map((set, j) => [`element:${set}`, `set:${j}`]));
  if (shape === "graph")
    return new Map(edges.map(([u, v]) => [`vertex:${u},${v}`, `edge:${u},${v}`]));
  return new Map();
}

export class Links {
  #forward = new Map();
  #backward = new Map();
  #target;

  constructor(source, target, { gadgets, lift }) {
    this.#target = target;
    if (target.gadgets.length) this.#followGadgets(target);
    else if (gadgets && isMatrix(target)) this.#followOrigins(source, gadgets);
    else if (lift?.changes) this.#followLift(source, lift);
  }

  #join(sourcePart, targetPart) {
    link(this.#forward, sourcePart, targetPart);
    link(this.#backward, targetPart, sourcePart);
  }

  #followOrigins(source, gadgets) {
    const wholes = wholesOf(source);
    const keyOf = (about, part) =>
      `${about}:${(about === "edge" && source.edges?.[part]?.slice(0, 2)) || part}`;
    for (const [axis, name] of Object.entries(axesOf(this.#target))) {
      for (const { about, lines } of gadgets[axis]) {
        for (const [index, parts] of lines) {
          for (const part of parts) this.#join(keyOf(about, part), `${name}:${index}`);
          const whole = wholes.get(`${about}:${parts.toSorted((a, b) => a - b)}`);
          if (whole && parts.length > 1) this.#join(whole, `${name}:${index}`);
        }
      }
    }
  }

  /** A gadget that is only edges is seen by their ends too. */
  #followGadgets({ gadgets }) {
    for (const { sources, parts } of gadgets) {
      const isEdges = parts.every((part) => part.startsWith("edge:"));
      const ends = isEdges ? parts.flatMap((edge) => edge.slice(5).split(",")) : [];
      for (const source of Object.keys(sources)) {
        for (const part of parts) this.#join(source, part);
        for (const v of ends) link(this.#forward, source, `vertex:${v}`);
      }
    }
  }

  /** A rule that records no origins still shows which columns each choice changes. */
  #followLift(source, lift) {
    const columns = CONTROL_PARTS[this.#target.shape];
    for (const changes of lift.changes) {
      changes.forEach((change, control) => {
        const part = `${CONTROL_PARTS[source.shape]}:${control}`;
        for (const [j] of change) this.#join(part, `${columns}:${j}`);
      });
    }
  }

  /** A part that made only rows also lights the columns that they meet, and the other way round. */
  fromSource(part) {
    const made = [...(this.#forward.get(part) ?? [])];
    if (!made.length || !isMatrix(this.#target) || this.#target.gadgets.length) return made;
    const axes = axesOf(this.#target);
    const along = (name) => made.filter((key) => key.startsWith(`${name}:`)).map(indexOfPart);
    const [rows, columns] = [along(axes.rows), new Set(along(axes.columns))];
    const system = systemOf(this.#target);
    if (!columns.size) {
      return made.concat(rows.flatMap((i) => system.rows[i].map(([j]) => `${axes.columns}:${j}`)));
    }
    if (rows.length) return made;
    const meets = (row, i) => (row.some(([j]) => columns.has(j)) ? [`${axes.rows}:${i}`] : []);
    return made.concat(system.rows.flatMap(meets));
  }

  fromTarget(part) {
    return [...(this.#backward.get(part) ?? [])];
  }
}
