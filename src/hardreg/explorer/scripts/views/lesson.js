import { linesOf } from "../model/axis.js";
import { hueOf } from "../model/gadgets.js";
import { counted, grouped, listing } from "../model/text.js";
import { html } from "./dom.js";
import { problemName, prose } from "./prose.js";

// The steps that a reader walks through. A step has a `title` and `content`, and may have:
// `lit` and `marks` for parts of one `side`, the same for the source that it `recalls`, the bands
// or parts still `unbuilt`, a `stage` of its own, and either `showsSolution`, which may be
// "embedded", or the `setting` of the instance `at` some place in the chain.

const paragraph = (text, name) => (text ? html("p", { class: name }, prose(text)) : null);
const labelled = (label, text) => text && html("p", {}, html("b", {}, `${label} `), prose(text));

const PROOF_TITLES = {
  Completeness: "Completeness: a solution of the source gives one of the target",
  Soundness: "Soundness: a solution of the target gives one of the source",
};

/** What a step adds is all that is new in the drawing, so only what it stands for is lit. */
function namedSteps({ gadgets }) {
  return [...Map.groupBy(gadgets, ({ step }) => step)].map(([step, built]) => ({
    title: [
      html("span", { class: `role ${hueOf(built[0])}` }, built[0].name),
      built.length > 1 && ` × ${grouped(built.length)}`,
    ],
    label: built[0].name,
    content: paragraph(built[0].purpose, "lead"),
    side: "target",
    recalls: { lit: built.flatMap(({ sources }) => Object.keys(sources)), marks: {} },
    unbuilt: gadgets.filter((gadget) => gadget.step > step).flatMap(({ parts }) => parts),
  }));
}

function gadgetSteps({ instance, layout, gadgets }) {
  if (instance.gadgets.length) return namedSteps(instance);
  if (!gadgets || !layout) return [];
  // Unknowns come before the rows that use them, and elements before the sets that hold them.
  const axes =
    instance.shape === "cover" ? [layout.rows, layout.columns] : [layout.columns, layout.rows];
  const bands = axes.flatMap((axis) => axis.bands);
  return bands.map((band, at) => ({
    title: [
      html("span", { class: `role hue-${band.hue}` }, band.name),
      ` ${counted(band.size, band.noun)}`,
    ],
    label: band.name,
    content: paragraph(band.purpose, "lead"),
    side: "target",
    lit: linesOf(layout[band.which], band).map((line) => line.part),
    unbuilt: bands.slice(at + 1),
  }));
}

function proofSteps({ sections, isOurs }) {
  return Object.entries(sections)
    .filter(([heading]) => heading !== "Construction")
    .map(([heading, texts]) => ({
      title: PROOF_TITLES[heading] ?? heading,
      label: heading,
      content: texts.map((text) => paragraph(text)),
      showsSolution: heading.startsWith("Completeness")
        ? "embedded"
        : heading === "Soundness" && !isOurs,
    }));
}

export function constructionSteps(rule, source, target) {
  const [from, to] = [source, target].map(({ instance }) => problemName(instance.kind));
  const claim = rule.claim || `This rule turns ${from} into ${to}. It does not say why that works.`;
  const reach = [
    labelled("It shows:", rule.shows),
    labelled("It does not show:", rule.doesNotShow),
    labelled("Size of the target:", rule.growth && `${rule.growth}.`),
    rule.credit && paragraph(`Source: ${rule.credit}`, "hint"),
    rule.lean && paragraph(rule.lean, "hint"),
  ].filter(Boolean);
  const construction = (rule.sections.Construction ?? []).map((text, at, { length }) => ({
    title: `The whole construction${length > 1 ? `, ${at + 1} of ${length}` : ""}`,
    content: paragraph(text),
  }));
  return [
    {
      title: rule.isOurs ? "The theorem" : "The author's claim, not checked here",
      content: [paragraph(claim, "lead"), plain(target.instance.namingFault, "complaint")],
    },
    ...gadgetSteps(target),
    ...construction,
    ...proofSteps(rule),
    reach.length > 0 && { title: "What it means", content: reach },
  ].filter(Boolean);
}

const HEADLINES = {
  yes: "The answer is YES",
  no: "The answer is NO",
  between: "The answer lies between YES and NO",
  unknown: "The answer is unknown",
};

const BOTH_SIDES =
  "The source is the question, and the target is what the rule makes of it. " +
  "On each in turn, we suppose a solution and reach a contradiction.";

export function solutionText({ solution }) {
  return listing(solution.pieces, 12) || "the empty choice";
}

/** Names come from the user, so nothing that holds one goes through `prose`. */
const plain = (text, name) => (text ? html("p", { class: name }, text) : null);

const footnote = (sentences) =>
  html("p", { class: "hint rests-on" }, html("b", {}, "What this rests on: "), sentences.join(" "));

function openingStep({ answer, fault, isFinding, faultyLine, failedAt, restsOn, instances }) {
  const failed = instances.findIndex(({ solution }) => solution?.complaint);
  let lead = fault;
  if (!fault && answer === "yes" && instances[0].solution)
    lead = `A solution: ${solutionText(instances[0])}.`;
  if (!fault && answer === "no" && instances.some(({ reasons }) => reasons.length))
    lead =
      instances.length > 1 ? BOTH_SIDES : "Why? To suppose a solution leads to a contradiction.";
  return {
    title: fault
      ? [isFinding && html("small", {}, "hardreg verify"), "The rule is broken on this instance"]
      : HEADLINES[answer],
    label: fault ? "What fails" : HEADLINES[answer],
    content: lead
      ? [plain(lead, "lead"), faultyLine && html("code", { class: "faulty" }, faultyLine)]
      : restsOn.map((text) => plain(text)),
    footnote: lead && footnote(restsOn),
    showsSolution: answer !== "no" || instances.length === 1,
    isNumbered: Boolean(fault),
    stage: failedAt ?? 0,
    side: failed < 0 ? undefined : failed > failedAt ? "target" : "source",
  };
}

function clashView([needed, found]) {
  const but = html("b", {}, "but");
  return html(
    "div",
    { class: "clash" },
    html("p", {}, needed),
    " ",
    but,
    " ",
    html("p", {}, found),
  );
}

function reasonSteps({ reasons, kind }, at, { length }) {
  const side = at === 0 && length > 1 ? "source" : "target";
  const where = at === 0 || at === length - 1 ? `the ${side}` : problemName(kind);
  return reasons.map(({ title, text, clash, restsOn, ...shown }) => ({
    title: [length > 1 && html("small", {}, `On ${where}`), title],
    label: `${side}: ${title}`,
    content: [plain(text), clash && clashView(clash)],
    footnote: restsOn && footnote([`${restsOn}.`]),
    side,
    stage: Math.max(0, at - 1),
    at,
    isNumbered: Boolean(shown.setting),
    ...shown,
  }));
}

export const answerSteps = (exhibit) => [
  openingStep(exhibit),
  ...exhibit.instances.flatMap(reasonSteps),
];
