import { toggle } from "./controls.js";
import { counted, html, range, setChildren } from "./dom.js";
import { keepFitted } from "./fitting.js";
import { ONE } from "./fraction.js";

// Sets over elements: a diagram while that is legible, and otherwise a list to search.

const DIAGRAM = { elements: 18, sets: 40 };
const MOST_SETS_LISTED = 60;

const timesCovered = (side, element) => Number(side.verdict.residuals[element].plus(ONE).numerator);

function showTally(tally, times) {
  tally.textContent = times === 1 ? "✓" : `${times}×`;
  tally.dataset.state = times === 1 ? "fits" : times ? "misses" : "open";
}

export function coverView(side) {
  const { elements, sets } = side.instance;
  const fits = elements.length <= DIAGRAM.elements && sets.length <= DIAGRAM.sets;
  return fits ? coverDiagram(side) : coverList(side);
}

function coverDiagram(side) {
  const { elements, sets, members, slack } = side.instance;
  const upright = elements.some((name) => name.length > 4);
  const tallies = elements.map(() => html("td", { class: "tally" }));

  function setRow(name, j) {
    const [first, last] = [members[j][0], members[j].at(-1)];
    const isSlack = j >= sets.length - slack;
    const cell = (e) =>
      html(
        "td",
        {
          class: `${first < e && e <= last ? "from-left" : ""} ${first <= e && e < last ? "to-right" : ""}`,
        },
        members[j].includes(e) &&
          html("span", { class: "dot", role: "img", "aria-label": elements[e] }),
      );
    const chooser = toggle(side, j, name, {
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
      html("span", { class: upright ? "upright" : null }, name),
    );
  const table = html(
    "table",
    { class: "cover" },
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
    update: () => tallies.forEach((tally, e) => showTally(tally, timesCovered(side, e))),
  };
}

function coverList(side) {
  const { elements, sets, members, slack } = side.instance;
  const tallies = elements.map(() => html("span", { class: "tally playing" }));
  const [list, note] = [html("div", { class: "chips" }), html("p", { class: "hint" })];
  const chips = new Map();
  const search = html("input", {
    type: "search",
    placeholder: "Find a set",
    "aria-label": "Find a set",
    oninput: () => side.refresh(),
  });
  let wanted = null;

  function elementChip(name, e) {
    const onclick = () => {
      wanted = wanted === e ? null : e;
      side.refresh();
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
        !members[j].some((e) => covered.has(e)) &&
        (wanted === null || members[j].includes(wanted)) &&
        words.every((word) => sets[j].toLowerCase().includes(word)),
    );
    const focused = document.activeElement;
    setChildren(list, [...chosen, ...open.slice(0, MOST_SETS_LISTED)].map(setChip));
    if (list.contains(focused)) focused.focus({ preventScroll: true });
    const holding = wanted === null ? "" : ` with ${elements[wanted]}`;
    const cut = open.length > MOST_SETS_LISTED ? `; here are ${MOST_SETS_LISTED}` : "";
    note.textContent = `${counted(open.length, "set")}${holding} can still be added${cut}.`;
    tallies.forEach((tally, e) => {
      showTally(tally, timesCovered(side, e));
      tally.parentElement.setAttribute("aria-pressed", wanted === e);
    });
  }

  const element = html(
    "div",
    { class: "cover-list" },
    html("h3", {}, "Elements"),
    html("div", { class: "chips elements" }, elements.map(elementChip)),
    html("h3", {}, "Sets", search),
    note,
    list,
  );
  return { element, update };
}
