import { layoutOf } from "../model/axis.js";
import { counted } from "../model/text.js";

// What an edit changed. Parts are compared by name and content, because their numbers shift.

function matrixParts(instance, gadgets) {
  const { rows, columns } = layoutOf(instance, gadgets);
  const nameOf = ({ band, label, index }) => [band.name, label || index];
  const columnNames = new Map(columns.lines.map((line) => [line.index, nameOf(line)]));
  const content = ({ index }) => [
    instance.rows[index].map(([j, value]) => [columnNames.get(j), value]),
    instance.b[index],
  ];
  return [
    ...rows.lines.map((line) => [line.part, line.band.name, line.label, content(line)]),
    ...columns.lines.map((line) => [line.part, nameOf(line)]),
  ];
}

const each = (about, contents) => contents.map((content, at) => [`${about}:${at}`, content]);

/** A made-up name starts with the part's number. */
const unnumbered = ({ isNamed }, name) => (isNamed ? name : name.replace(/^\d+ /, ""));

const PARTS = {
  regression: matrixParts,
  cover(cover) {
    const [elements, sets] = [cover.elements, cover.sets].map((names) =>
      names.map((name) => unnumbered(cover, name)),
    );
    const contents = sets.map((name, j) => [name, cover.members[j].map((e) => elements[e])]);
    return [...each("element", elements), ...each("set", contents)];
  },
  graph: ({ vertices, edges }) => [
    ...each("vertex", vertices),
    ...edges.map(([u, v, weight]) => [`edge:${u},${v}`, vertices[u], vertices[v], weight]),
  ],
  formula: ({ variables, clauses }) => [...each("variable", variables), ...each("clause", clauses)],
  equations: ({ variables, equations }) => [
    ...each("variable", variables),
    ...each("equation", equations),
  ],
  numbers: ({ numbers }) => each("number", numbers),
  listed: () => [],
};

const aboutOf = (part) => part.split(":")[0];

function partsOf({ instances, stages }, at) {
  const parts = instances[at]
    ? PARTS[instances[at].shape](instances[at], stages[at - 1]?.gadgets)
    : [];
  return parts.map(([part, ...content]) => [part, JSON.stringify([aboutOf(part), content])]);
}

/** The parts that have no partner among the others. */
function unmatched(parts, others) {
  const spare = new Map();
  for (const [, key] of others) spare.set(key, (spare.get(key) ?? 0) + 1);
  const lacks = ([, key]) => !spare.get(key) || !spare.set(key, spare.get(key) - 1);
  return parts.filter(lacks).map(([part]) => part);
}

function summaryOf(fresh, gone) {
  const phrases = [...new Set([...fresh, ...gone].map(aboutOf))].flatMap((about) => {
    const [more, fewer] = [fresh, gone].map(
      (parts) => parts.filter((part) => aboutOf(part) === about).length,
    );
    const counts = { changed: Math.min(more, fewer), added: more - fewer, removed: fewer - more };
    const plural = about === "vertex" ? "vertices" : undefined;
    return Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([verb, count]) => `${counted(count, about, plural)} ${verb}`);
  });
  return phrases.join(", ");
}

/** The exhibit with its new parts marked, and a phrase for what changed at each of its ends. */
export function withChanges(exhibit, before) {
  const summaries = [];
  const instances = exhibit.instances.map((instance, at) => {
    const [parts, earlier] = [partsOf(exhibit, at), partsOf(before, at)];
    const fresh = unmatched(parts, earlier);
    const isAskedAnew = instance.question !== before.instances[at]?.question;
    summaries.push(
      summaryOf(fresh, unmatched(earlier, parts)) ||
        (isAskedAnew ? "the question changed" : "no change"),
    );
    return { ...instance, changed: new Set(fresh), isAskedAnew };
  });
  const ends =
    summaries.length > 1
      ? `Source: ${summaries[0]}. Target: ${summaries.at(-1)}.`
      : `Here: ${summaries[0]}.`;
  return [{ ...exhibit, instances }, ends];
}
