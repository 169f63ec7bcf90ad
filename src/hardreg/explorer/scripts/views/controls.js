import { valueOf } from "../model/candidates.js";
import { ONE, ZERO } from "../model/fraction.js";
import { button, html } from "./dom.js";

// The two ways to set one entry of a side's vector. Each is kept up to date by `showControls`.

const WIDEST_FIELD = 24; // only what is being typed can be longer

export const flip = (side, j) => side.set(j, side.vector[j].isZero ? ONE : ZERO);

export const toggle = (side, j, label, attributes = {}) =>
  button(label, () => flip(side, j), { class: "toggle", "data-control": j, ...attributes });

export function field(side, j, name) {
  return html("input", {
    class: "value",
    "data-control": j,
    "aria-label": name,
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 200,
    oninput: ({ target }) => side.type(j, target.value),
    onfocus: ({ target }) => {
      showValue(target, side, j, true);
      target.select();
    },
    onblur: ({ target }) => showValue(target, side, j, false),
  });
}

/** A field shows what was typed, while it is in use or is no number, and otherwise the value. */
function showValue(input, { candidate, vector }, j, isInUse) {
  const draft = candidate.drafts?.get(j);
  const isBad = draft !== undefined && !valueOf(draft);
  // A step that argues about every x must not seem to be about x = 0.
  const atRest = candidate.idle === undefined ? vector[j].forPeople(6) : "";
  const text = isInUse || isBad ? (draft ?? vector[j].written) : atRest;
  if (input.value !== text) input.value = text;
  // Bold digits and "≈" are a little wider than the unit.
  input.style.width = `${1.15 * Math.min(Math.max(text.length, 2), WIDEST_FIELD) + 1}ch`;
  input.title = isBad ? "" : vector[j].written;
  input.setAttribute("aria-invalid", isBad);
}

export function showControls(root, side) {
  for (const control of root.querySelectorAll("[data-control]")) {
    const j = Number(control.dataset.control);
    const isOn = !side.vector[j].isZero;
    control.classList.toggle("on", isOn);
    if (control.tagName !== "INPUT") control.setAttribute("aria-pressed", isOn);
    else showValue(control, side, j, control === document.activeElement);
  }
}
