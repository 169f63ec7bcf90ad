import { button, dialog, html } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { problemName } from "./prose.js";
import { isScored } from "./score.js";

// Printing. A second exhibit is stepped through unseen, and each step is set with its figures.

/** Each side's figures, unless the handout has just shown the same. */
function figuresAt({ stage }, shown) {
  return stage.sides.flatMap((side) => {
    const { figures } = stage.panels.get(side.name);
    const drawings = Object.values(figures).map((figure) => figure("handout"));
    const markup = drawings.map(({ outerHTML }) => outerHTML).join();
    if (shown.get(side) === markup) return [];
    const meters = isScored(side.candidate) ? side.verdict.meters : [];
    const score = meters.map(({ label, shown, limit }) => ` ${label}: ${shown} (${limit}).`);
    const name = `${stage.source ? `The ${side.name}, ` : ""}${problemName(side.instance.kind)}. `;
    const caption = [html("b", {}, name), !shown.has(side) && side.instance.question, score];
    shown.set(side, markup);
    return [html("figure", {}, html("div", {}, drawings), html("figcaption", {}, caption))];
  });
}

function handoutOf(data, rules, hasAnswer) {
  const exhibit = new Exhibit(data, rules, () => {}, { hidesAnswer: !hasAnswer });
  const stage = html("div", { hidden: true }, exhibit.element);
  document.body.append(stage);
  const [sections, shown] = [[], new Map()];
  function add(...text) {
    const figures = html("div", { class: "figures" }, figuresAt(exhibit, shown));
    sections.push(html("section", {}, text, figures));
  }
  function addChapter(chapter, at) {
    for (let place = 0; !place || place < exhibit.steps.length; place++) {
      exhibit.open(chapter, place, at);
      add(html("div", { class: "story" }, [...exhibit.story.cloneNode(true).childNodes]));
    }
  }
  data.stages.forEach((_, at) => addChapter("build", at));
  if (hasAnswer) addChapter("answer", 0);
  else if (!sections.length) {
    exhibit.open("answer", 0, 0);
    add();
  }
  stage.remove();
  const title = data.instances.map(({ kind }) => problemName(kind)).join(" → ");
  return html("article", { class: "handout" }, html("h1", {}, title), sections);
}

/** `current()` gives the exhibit that is shown, or nothing on the map, which prints as it is. */
export function offerPrinting(current) {
  let hasAnswer = false;
  const clear = () => document.querySelector(".handout")?.remove();
  addEventListener("beforeprint", () => {
    clear();
    const exhibit = current();
    if (exhibit) document.body.append(handoutOf(exhibit.data, exhibit.rules, hasAnswer));
  });
  addEventListener("afterprint", clear);
  function choose() {
    const choice = (label, value) =>
      button(label, () => {
        asking.close();
        hasAnswer = value;
        print();
      });
    const asking = dialog(
      "Print a handout",
      html("p", {}, "It has every step, each with its drawing."),
      html(
        "div",
        { class: "actions" },
        choice("Without the answer", false),
        choice("With the answer", true),
      ),
    );
  }
  document
    .getElementById("print")
    .addEventListener("click", () => (current() ? choose() : print()));
}
