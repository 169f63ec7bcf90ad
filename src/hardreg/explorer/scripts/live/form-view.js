import { range } from "../model/text.js";
import { button, html, setChildren } from "../views/dom.js";

// An instance as fields and lines of text. Python wrote the form, and only Python reads it.

export const textInput = (label, value) =>
  html("input", {
    value,
    "aria-label": label,
    title: label,
    autocomplete: "off",
    spellcheck: "false",
  });

/** `onEdit` is called on Enter, when a line is removed, and when the focus leaves a line. */
export function formView(onEdit) {
  const [fields, head, lines] = [
    html("div", { class: "fields" }),
    html("div", { class: "line-head" }),
    html("ol", { class: "lines" }),
  ];
  const add = button("", () => {
    lines.append(lineView(shown.columns.map(() => "")));
    // A name may stay blank, so what is typed first is the content.
    inputsOf(lines.lastChild)[shown.columns[0] === "name" ? 1 : 0].focus();
  });
  const element = html(
    "div",
    {
      class: "form",
      onkeydown: ({ key, target }) => key === "Enter" && target.matches("input") && onEdit(),
      onfocusout({ target, relatedTarget }) {
        const isWithinLine = target.closest("li")?.contains(relatedTarget);
        if (target.matches("input") && !isWithinLine && !isRedrawing) onEdit();
      },
    },
    fields,
    head,
    lines,
    add,
  );
  let [shown, isRedrawing] = [null, false];

  function lineView(cells) {
    const remove = () => {
      (line.nextSibling?.querySelector("button") ?? add).focus();
      line.remove();
      onEdit();
    };
    const line = html(
      "li",
      {},
      cells.map((cell, at) => textInput(shown.columns[at], cell)),
      button("✕", remove, { class: "quiet", "aria-label": `Remove this ${shown.noun}` }),
    );
    return line;
  }

  const inputsOf = (parent) => [...parent.querySelectorAll("input")];

  function show(form) {
    [shown, isRedrawing] = [form, true];
    const field = ([label, value]) =>
      html("label", {}, html("span", {}, label), textInput(label, value));
    setChildren(fields, Object.entries(form.fields).map(field));
    setChildren(
      head,
      form.columns.map((column) => html("span", {}, column)),
    );
    setChildren(lines, form.lines.map(lineView));
    // A column is as wide as its text needs.
    const share = (at) =>
      Math.max(4, ...form.lines.slice(0, 50).map((line) => Math.min(20, line[at].length)));
    element.style.setProperty(
      "--columns",
      range(form.columns.length)
        .map((at) => `minmax(0, ${share(at)}fr)`)
        .join(" "),
    );
    add.textContent = `+ ${form.noun}`;
    add.hidden = !form.noun;
    isRedrawing = false;
  }

  return {
    element,
    show,
    read: () => ({
      ...shown,
      fields: Object.fromEntries(inputsOf(fields).map((input) => [input.title, input.value])),
      lines: [...lines.children].map((line) => inputsOf(line).map((input) => input.value)),
    }),
    /** A field may follow the lines, as the vertices follow the edges. */
    showFields(form) {
      for (const input of inputsOf(fields))
        if (input !== document.activeElement) input.value = form.fields[input.title];
    },
    /** A message about a line or a field starts with its name. */
    blame(message = "") {
      const number = Number(/^line (\d+):/.exec(message)?.[1]);
      [...lines.children].forEach((line, at) => line.classList.toggle("blamed", at + 1 === number));
      for (const input of inputsOf(fields))
        input.parentElement.classList.toggle("blamed", message.startsWith(`${input.title}:`));
    },
  };
}
