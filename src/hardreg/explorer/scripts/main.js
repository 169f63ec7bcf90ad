import { button, html, setChildren } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { mapPage } from "./map.js";
import { ruleName } from "./prose.js";

// Routing. A tour opens on the map; "#NAME/yes" and "#NAME/no" are its examples.

const MAP = "map";
const STEP_KEYS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

const data = JSON.parse(document.getElementById("data").textContent);
const routeOf = ({ name, example }) =>
  data.isTour ? encodeURI(`${ruleName(name)}/${example}`) : "instance";
const exampleLabel = ({ example }) =>
  data.isTour ? `${example.toUpperCase()} example` : data.title;
let current = null;

function go(route) {
  // A page inside a notebook has no address of its own.
  if (location.protocol !== "about:") history.pushState(null, "", `#${route}`);
  show(route);
}

function show(route) {
  const asked = data.exhibits.find((exhibit) => routeOf(exhibit) === route);
  const shown = asked ?? (data.isTour || route === MAP ? null : data.exhibits[0]);
  current = shown && new Exhibit(shown, data.rules);
  const heading = data.isTour ? data.title : "The problems and the rules";
  setChildren(
    document.getElementById("main"),
    current?.element ?? mapPage(heading, data.rules, openersOf),
  );
  showNavigation(shown);
  scrollTo(0, 0);
}

function openersOf(rule) {
  return data.exhibits
    .filter(({ stages }) => stages.some((stage) => stage.rule === rule.name))
    .map((exhibit) => ({ label: exampleLabel(exhibit), open: () => go(routeOf(exhibit)) }));
}

function showNavigation(shown) {
  const navigation = document.getElementById("navigation");
  const focused = [...navigation.children].indexOf(document.activeElement);
  const link = (label, route, isCurrent) =>
    button(label, () => go(route), { "aria-current": isCurrent });
  const examples = data.exhibits.filter(({ name }) => !data.isTour || name === shown?.name);
  setChildren(
    navigation,
    link("Map", MAP, !shown),
    data.isTour && ruleMenu(shown),
    examples.map((exhibit) => link(exampleLabel(exhibit), routeOf(exhibit), exhibit === shown)),
  );
  navigation.children[focused]?.focus();
}

function ruleMenu(shown) {
  const option = (exhibit) =>
    html(
      "option",
      { value: routeOf(exhibit), selected: exhibit.name === shown?.name },
      ruleName(exhibit.name),
    );
  return html(
    "select",
    { "aria-label": "Rule", onchange: ({ target }) => go(target.value) },
    html("option", { value: MAP }, "Choose a rule"),
    data.exhibits.filter(({ example }) => example === "yes").map(option),
  );
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

function stepByKey(event) {
  const direction = STEP_KEYS[event.key];
  const isTyping = event.key.startsWith("Arrow") && event.target.matches("input, select");
  if (!current || !direction || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  current.move(direction);
}

const showAddress = () => show(location.hash.slice(1));

document.getElementById("theme").addEventListener("click", switchTheme);
document.addEventListener("keydown", stepByKey);
addEventListener("popstate", showAddress);
showAddress();
