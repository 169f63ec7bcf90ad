import { NARROW, button, html, setChildren } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { offerPrinting } from "./handout.js";
import { mapPage } from "./map.js";
import { ruleName } from "./prose.js";

// Routing. "#NAME/no" is an example of a tour, and "#NAME/no/answer/3/1" a step and stage of it.

const MAP = "map";
const STEP_KEYS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
const EXAMPLES = { yes: "YES", no: "NO", failing: "Failing" };

export const pageData = () => JSON.parse(document.getElementById("data").textContent);

/** A page inside a notebook has no address of its own. */
const hasAddress = location.protocol !== "about:";

export class App {
  /** By index, so that a reader who comes back finds each as it was left. */
  #exhibits = new Map();
  /** The index of the exhibit that is shown, or -1 on the map. */
  index = -1;

  /** `frame(index, element)` may put something around an exhibit. */
  constructor(data, frame = (_, element) => element) {
    Object.assign(this, { data, frame });
    document.addEventListener("keydown", (event) => this.#stepByKey(event));
    offerPrinting(() => this.current);
    addEventListener("popstate", () => this.start());
    NARROW.addEventListener("change", () => this.#show(this.index, this.current?.position));
  }

  get current() {
    return this.#exhibits.get(this.index);
  }

  /** Show what the address names. Else a tour opens on a failure, or on a map that has news. */
  start() {
    const address = `${location.hash.slice(1)}/`;
    const { exhibits, isTour, rules, faults } = this.data;
    const index = exhibits.findIndex((_, at) => address.startsWith(`${this.#routeOf(at)}/`));
    if (index < 0) {
      const failing = exhibits.findIndex(({ fault }) => fault);
      const hasNews = isTour && (rules.length > 1 || faults.length > 0);
      const first = hasNews ? failing : Math.max(failing, 0);
      return this.#show(address === `${MAP}/` ? -1 : first);
    }
    const [chapter, ...counts] = address.slice(this.#routeOf(index).length + 1).split("/");
    this.#show(index, chapter ? [chapter, ...counts.map((count) => count - 1)] : undefined);
  }

  /** Put another instance in an exhibit's place, and stay where the reader is. */
  replace(index, exhibit) {
    const [chapter, place, at] = this.#exhibits.get(index).position;
    const isNewStory = chapter === "answer" && exhibit.answer !== this.data.exhibits[index].answer;
    const position = [chapter, isNewStory ? 0 : place, at];
    this.data.exhibits[index] = { ...this.data.exhibits[index], ...exhibit };
    this.#exhibits.delete(index);
    if (index === this.index) this.#show(index, position);
  }

  #routeOf(index) {
    if (index < 0) return MAP;
    const { name, example } = this.data.exhibits[index];
    return this.data.isTour ? encodeURI(`${ruleName(name)}/${example}`) : "instance";
  }

  #go(index) {
    if (hasAddress) history.pushState(null, "", `#${this.#routeOf(index)}`);
    this.#show(index, this.#exhibits.get(index)?.position);
  }

  #keepAddress() {
    const [chapter, place, at] = this.current.position;
    const address = `#${this.#routeOf(this.index)}/${chapter}/${place + 1}/${at + 1}`;
    if (hasAddress && address !== location.hash) history.replaceState(null, "", address);
  }

  #show(index, position) {
    const { exhibits, rules, isTour, title, faults } = this.data;
    this.index = index;
    if (index >= 0 && !this.current)
      this.#exhibits.set(index, new Exhibit(exhibits[index], rules, () => this.#keepAddress()));
    const heading = isTour ? title : "The problems and the rules";
    const page = this.current
      ? this.frame(index, this.current.element)
      : mapPage({ title: heading, rules, faults }, (rule) => this.#openersOf(rule));
    const main = document.getElementById("main");
    if (main.firstChild !== page) {
      setChildren(main, page);
      scrollTo(0, 0);
    }
    this.#showNavigation();
    this.current?.resume(position);
  }

  #indicesWhere(test) {
    return this.data.exhibits.flatMap((exhibit, index) => (test(exhibit) ? [index] : []));
  }

  #labelOf(index) {
    const { isTour, exhibits, title } = this.data;
    const { example, answer, fault } = exhibits[index];
    const isFlipped =
      example === "failing" ? !fault : ["yes", "no"].includes(answer) && answer !== example;
    const name = isFlipped ? "Edited" : EXAMPLES[example];
    return isTour ? [name, html("span", {}, " example")] : title;
  }

  #openersOf(rule) {
    const indices = this.#indicesWhere(({ stages }) =>
      stages.some((stage) => stage.rule === rule.name),
    );
    return indices.map((index) => ({ label: this.#labelOf(index), open: () => this.#go(index) }));
  }

  #showNavigation() {
    const navigation = document.getElementById("navigation");
    const focused = [...navigation.children].indexOf(document.activeElement);
    const link = (label, index) =>
      button(label, () => this.#go(index), { "aria-current": index === this.index });
    const shown = this.data.exhibits[this.index];
    const examples = this.#indicesWhere(({ name }) => !this.data.isTour || name === shown?.name);
    setChildren(
      navigation,
      link("Map", -1),
      this.data.isTour && this.#ruleMenu(shown),
      examples.map((index) => link(this.#labelOf(index), index)),
    );
    navigation.children[focused]?.focus();
  }

  #ruleMenu(shown) {
    const names = this.data.exhibits.map(({ name }) => name);
    const option = (name) =>
      html(
        "option",
        { value: names.indexOf(name), selected: name === shown?.name },
        ruleName(name),
      );
    const onchange = ({ target }) => {
      // The arrow keys are for the steps again.
      target.blur();
      this.#go(Number(target.value));
    };
    return html(
      "select",
      { "aria-label": "Rule", onchange },
      html("option", { value: -1 }, "Choose a rule"),
      [...new Set(names)].map(option),
    );
  }

  #stepByKey(event) {
    const direction = STEP_KEYS[event.key];
    const isTyping = event.target.matches(
      event.key.startsWith("Arrow") ? "input, textarea, aside select" : "textarea",
    );
    if (event.target.closest("dialog")) return;
    if (!this.current || !direction || isTyping || event.altKey || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    if (event.target.matches(".drawing input")) event.target.blur();
    this.current.move(direction);
  }
}
