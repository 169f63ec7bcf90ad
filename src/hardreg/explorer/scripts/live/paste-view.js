import { button, html, setChildren } from "../views/dom.js";
import { recall, remember } from "../views/remembered.js";
import { textInput } from "./form-view.js";

// A box for an instance in any format. The reader's doubts name keywords, and each has a control.

const KEYWORD = /`(\w+)(?:=([^`]+))?`/g;

const selection = (label, options) =>
  html(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => html("option", { value }, text)),
  );

function controlView({ label, choices }) {
  const options = [["", "not said"], ...choices.map(([word]) => [word, word])];
  const input = choices.length ? selection(label, options) : textInput(`${label}, as pasted`, "");
  return { input, element: html("label", {}, html("span", {}, label), input) };
}

/** `onPaste` is given a form with the text, its format and the controls. `key` outlasts a reload. */
export function pasteView({ formats, controls: described }, key, onPaste) {
  const text = html("textarea", { rows: 5, "aria-label": "The instance", spellcheck: "false" });
  const format = selection(
    "Format",
    formats.map(({ name, holds }) => [name, `${name}: ${holds}`]),
  );
  const controls = described.map((control) => ({ ...control, ...controlView(control) }));
  const inputs = Object.entries({ text, format }).concat(controls.map((c) => [c.label, c.input]));
  const fields = () => Object.fromEntries(inputs.map(([name, { value }]) => [name, value]));
  const report = html("div", { class: "report", role: "status" });
  let named = new Set();

  /** A control that holds a value is never hidden, since that value is used. */
  function showControls() {
    const { problem } = formats.find(({ name }) => name === format.value);
    for (const { keyword, problems, input, element } of controls)
      element.hidden = !problems.includes(problem) && !named.has(keyword) && !input.value;
  }

  function inWords(mention, keyword, value) {
    const control = controls.find((control) => control.keyword === keyword);
    if (keyword !== "format" && !control) return mention.replaceAll("`", "");
    named.add(keyword);
    const [word = value?.replaceAll("'", "")] =
      control?.choices.find(([, spelt]) => spelt === value) ?? [];
    return `“${control?.label ?? "format"}${word ? `: ${word}` : ""}”`;
  }

  const kept = recall("sessionStorage", key);
  if (kept) for (const [name, input] of inputs) input.value = kept[name];
  showControls();
  function oninput() {
    remember("sessionStorage", key, fields());
    showControls();
  }
  const element = html(
    "details",
    { class: "paste", open: Boolean(kept?.text), oninput },
    html("summary", {}, "Paste an instance"),
    text,
    format,
    report,
    html(
      "div",
      { class: "fields" },
      controls.map(({ element }) => element),
    ),
    button("Use it", () => onPaste({ kind: "paste", fields: fields() })),
  );
  return {
    element,
    /** Show what the reader said, and the controls that it names. */
    tell(messages, style) {
      named = new Set();
      const told = (message) =>
        html("p", { class: style }, `${message.replace(KEYWORD, inWords)}.`);
      setChildren(report, messages.map(told));
      showControls();
      element.lastChild.scrollIntoView({ block: "nearest" });
    },
  };
}
