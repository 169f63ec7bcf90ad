import { ONE } from "../model/fraction.js";
import { counted, range, shortened } from "../model/text.js";
import { toggle } from "./controls.js";
import { button, html, setChildren } from "./dom.js";
import { indexOfPart } from "../model/links.js";
import { keepFitted, scrollToParts } from "./zoom.js";

// Sets over elements: a diagram while that is legible, and otherwise a list to search.

const DIAGRAM = { elements: 18, sets: 40 };
const MOST_SETS_LISTED = 60;

const timesCovered = (side, element) => Number(side.verdict.residuals[element].plus(ONE).numerator);

function showTally(tally, side, element) {
  const times = timesCovered(side, element);
  const fits = times === 1 || (times > 1 && side.instance.mostSets !== undefined);
  tally.textContent = fits ? "✓" : `${times}×`;
  tally.dataset.state = fits ? "fits" : times ? "misses" : "open";
}

export function coverView(side) {
  const { elements, sets } = side.instance;
  const fits = elements.length <= DIAGRAM.elements && sets.length <= DIAGRAM.sets;
  return fits ? coverDiagram(side) : coverList(side);
}

function coverDiagram(side) {
  const { elements, sets, members, slack } = side.instance;
  const hasLongNames = elements.some((name) => name.length > 2);
  const tallies = elements.map(() => html("td", { class: "tally" }));

  function setRow(name, j) {
    const [first, last] = [members[j][0], members[j].at(-1)];
    const isSlack = j >= sets.length - slack;
    const cell = (e) =>
      html(
        "td",
        {
          "data-needs": `element:${e}`,
          class: `${first < e && e <= last ? "from-left" : ""} ${first <= e && e < last ? "to-right" : ""}`,
        },
        members[j].includes(e) &&
          html("span", { class: "dot", role: "img", "aria-label": elements[e] }),
      );
    const chooser = toggle(side, j, shortened(name), {
      title: name,
      disabled: isSlack,
      "data-stop": !isSlack,
    });
    return html(
      "tr",
      { "data-part": `set:${j}`, onclick: ({ target }) => target.closest("td") && chooser.click() },
      html("th", { scope: "row", class: "marked" }, chooser),
      range(elements.length).map(cell),
    );
  }

  const elementHead = (name, e) =>
    html(
      "th",
      { scope: "col", class: "marked", "data-part": `element:${e}`, "data-stop": true },
      html("span", { title: name }, shortened(name)),
    );
  const table = html(
    "table",
    { class: hasLongNames ? "cover long-names" : "cover" },
    html(
      "colgroup",
      {},
      html("col"),
      elements.map((_, e) => html("col", { "data-part": `element:${e}` })),
    ),
    html("thead", {}, html("tr", {}, html("td"), elements.map(elementHead))),
    html("tbody", {}, sets.map(setRow)),
    html(
      "tfoot",
      { class: "playing" },
      html("tr", {}, html("th", { scope: "row" }, "covered"), tallies),
    ),
  );
  return {
    element: keepFitted(html("div", { class: "scroller" }, table)),
    update: () => tallies.forEach((tally, e) => showTally(tally, side, e)),
  };
}

function coverList(side) {
  const { elements, sets, members, slack } = side.instance;
  const tallies = elements.map(() => html("span", { class: "tally playing" }));
  const [list, note] = [html("div", { class: "chips sets" }), html("span")];
  const chips = new Map();
  const search = html("input", {
    type: "search",
    placeholder: "Find a set",
    "aria-label": "Find a set",
    oninput: relist,
  });
  const more = button("List those", relist);
  let [wanted, listed, spokenOf, shown, pressed] = [null, null, [], null, null];
  list.addEventListener("click", ({ target }) => (pressed = target), { capture: true });

  function relist() {
    listed = null;
    side.refresh();
  }

  function elementChip(name, e) {
    const onclick = () => {
      wanted = wanted === e ? null : e;
      relist();
    };
    const attributes = { type: "button", class: "chip marked", "data-stop": true, onclick };
    return html("button", { ...attributes, "data-part": `element:${e}` }, name, tallies[e]);
  }

  /** The same chip each time, so that choosing a set does not take the keyboard's focus away. */
  function setChip(j) {
    const attributes = { class: "toggle marked", "data-part": `set:${j}`, "data-stop": true };
    if (!chips.has(j)) chips.set(j, toggle(side, j, sets[j], attributes));
    return chips.get(j);
  }

  function update() {
    const real = range(sets.length - slack);
    const chosen = real.filter((j) => !side.vector[j].isZero);
    const covered = new Set(chosen.flatMap((j) => members[j]));
    const words = search.value.toLowerCase().split(/\s+/);
    const open = real.filter(
      (j) =>
        side.vector[j].isZero &&
        (side.instance.mostSets !== undefined || !members[j].some((e) => covered.has(e))) &&
        (wanted === null || members[j].includes(wanted)) &&
        words.every((word) => sets[j].toLowerCase().includes(word)),
    );
    // A choice made in the list moves nothing in it: the sets that it rules out only fade.
    if (!listed || (side.vector !== shown && !list.contains(pressed))) {
      listed = [...new Set([...spokenOf, ...chosen, ...open.slice(0, MOST_SETS_LISTED)])];
      setChildren(list, listed.map(setChip));
    }
    [shown, pressed] = [side.vector, null];
    const possible = new Set([...chosen, ...open]);
    for (const j of listed) setChip(j).classList.toggle("ruled-out", !possible.has(j));
    more.disabled = open.slice(0, MOST_SETS_LISTED).every((j) => listed.includes(j));
    const holding = wanted === null ? "" : ` with ${elements[wanted]}`;
    note.textContent = `${counted(open.length, "set")}${holding} can still be added.`;
    tallies.forEach((tally, e) => {
      showTally(tally, side, e);
      tally.parentElement.setAttribute("aria-pressed", wanted === e);
    });
  }

  const element = html(
    "div",
    { class: "cover-list" },
    html("h3", {}, "Elements"),
    html("div", { class: "chips elements" }, elements.map(elementChip)),
    html("h3", {}, "Sets", search),
    html("p", { class: "hint" }, note, more),
    list,
  );

  function reveal(parts) {
    const named = [...parts].filter((part) => part.startsWith("set:")).map(indexOfPart);
    if (named.length || spokenOf.length) {
      spokenOf = named.slice(0, MOST_SETS_LISTED);
      relist();
    }
    scrollToParts(element.parentElement, parts);
  }

  return { element, update, reveal };
}
