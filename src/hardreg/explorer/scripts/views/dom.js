// Building elements. Strings always become text nodes, so a user's name is never read as markup.

const SVG = "http://www.w3.org/2000/svg";

const isAbsent = (value) => value === null || value === undefined || value === false;

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (!isAbsent(value)) element.setAttribute(name, value);
  }
  return element;
}

/** Nested lists are flattened, and null, undefined and false are left out. */
export function setChildren(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (!isAbsent(child)) element.append(child);
  }
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  setChildren(setAttributes(document.createElement(tag), attributes), children);

export const svg = (tag, attributes = {}, ...children) =>
  setChildren(setAttributes(document.createElementNS(SVG, tag), attributes), children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** It is open, and goes when it is closed. */
export function dialog(title, ...content) {
  const close = button("Close", () => element.close());
  const attributes = { "aria-label": title, onclose: () => element.remove() };
  const element = html(
    "dialog",
    attributes,
    html("header", {}, html("h2", {}, title), close),
    content,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether the page is laid out for a phone. The styles have the same limit. */
export const NARROW = matchMedia("(max-width: 860px)");
