import { button, html } from "./dom.js";
import { Fraction, ONE, ZERO } from "./fraction.js";

// The two ways to set one entry of a side's vector. Each is kept up to date by `showControls`.

export const flip = (side, j) => side.set(j, side.vector[j].isZero ? ONE : ZERO);

export const toggle = (side, j, label, attributes = {}) =>
  button(label, () => flip(side, j), { class: "toggle", "data-control": j, ...attributes });

export function field(side, j, name) {
  const oninput = ({ target }) => {
    const value = Fraction.parse(target.value || "0");
    target.setAttribute("aria-invalid", value === null);
    if (value) side.set(j, value);
  };
  return html("input", {
    class: "value",
    "data-control": j,
    "aria-label": name,
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 200,
    oninput,
    onfocus: ({ target }) => {
      target.value = `${side.vector[j]}`;
      target.select();
    },
    onblur: ({ target }) => showValue(target, side.vector[j]),
  });
}

function showValue(input, value) {
  input.value = value.forPeople(5);
  input.title = `${value}`;
  input.removeAttribute("aria-invalid");
}

export function showControls(root, vector) {
  for (const control of root.querySelectorAll("[data-control]")) {
    const value = vector[control.dataset.control];
    control.classList.toggle("on", !value.isZero);
    if (control.tagName !== "INPUT") control.setAttribute("aria-pressed", !value.isZero);
    else if (control !== document.activeElement) showValue(control, value);
  }
}
