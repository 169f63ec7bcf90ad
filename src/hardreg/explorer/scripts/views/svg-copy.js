import { svg } from "./dom.js";

// A drawing as a file of its own, which needs none of the page's styles and is always light.

export const PAPER_FONT = "Helvetica, Arial, sans-serif";

const COPIED = ["stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "opacity"];
const COPIED_FOR_TEXT = ["font-size", "font-weight", "text-anchor"];
const PAGE_ONLY = /^(class|style|role|tabindex|data-.*|aria-.*)$/;

/** Other programs know only plain colours, so each is painted once and read back. */
function plainColour(colour, pen) {
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  const hex = [red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("");
  return alpha ? `#${hex}` : "none";
}

function copyOf(element, colourOf) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility === "hidden" || element.matches("title"))
    return null;
  const own = [...element.attributes].filter(({ name }) => !PAGE_ONLY.test(name));
  const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  const isText = element.matches("text");
  if (element.matches("g, marker")) {
    if (style.opacity !== "1") attributes.opacity = style.opacity;
    const children = [...element.children].map((child) => copyOf(child, colourOf));
    return svg(element.tagName, attributes, children);
  }
  const [fill, stroke] = [style.fill, style.stroke].map(colourOf);
  if (fill === "none" && stroke === "none") return null;
  for (const name of isText ? COPIED_FOR_TEXT : COPIED)
    attributes[name] = style.getPropertyValue(name).replaceAll("px", "");
  // Not every program knows `dominant-baseline`.
  const centred = isText && { dy: "0.35em" };
  return svg(element.tagName, { ...attributes, fill, stroke, ...centred }, element.textContent);
}

export function sheet([x, y, width, height], ...shapes) {
  const frame = { viewBox: `${x} ${y} ${width} ${height}`, width, height };
  const paper = svg("rect", { x, y, width, height, fill: "#ffffff" });
  return svg("svg", { ...frame, "font-family": PAPER_FONT }, paper, shapes);
}

export function standalone(drawing) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map([["none", "none"]]);
  const colourOf = (colour) =>
    known.get(colour) ?? known.set(colour, plainColour(colour, pen)).get(colour);
  drawing.style.colorScheme = "light";
  const shapes = [...drawing.children].map((child) => copyOf(child, colourOf));
  drawing.style.colorScheme = "";
  return sheet(drawing.getAttribute("viewBox").split(/[ ,]/).map(Number), shapes);
}
