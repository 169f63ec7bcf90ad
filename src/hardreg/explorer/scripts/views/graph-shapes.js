import { moveOn } from "../model/graph-goals.js";
import { shortened } from "../model/text.js";
import { flip } from "./controls.js";
import { svg } from "./dom.js";

// A vertex and an edge, as they are drawn.

export function chooseVertex(side, v) {
  const move = moveOn(side.instance, side.vector, v);
  if (move) side.play(move);
  else flip(side, v);
}

export function edgeShape([u, v], curve, ...more) {
  return svg(
    "g",
    { class: "edge", "data-part": `edge:${u},${v}` },
    svg("path", { class: "reach", d: curve.path }),
    svg("path", { class: "stroke", d: curve.path }),
    more,
  );
}

/** It sits on the curve, just short of the vertex that the arc enters. */
export function arrowHead(curve, radius) {
  const share = 1 - (radius + 2) / curve.length;
  const [[x, y], [behindX, behindY]] = [curve.at(share), curve.at(share - 0.03)];
  const angle = (Math.atan2(y - behindY, x - behindX) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  return svg("path", { class: "head", d: "M0 0l-9 -3.8v7.6z", transform });
}

/** A name that does not fit inside goes beside its vertex, away from the middle. */
function nameBeside([x, y], radius) {
  const angle = Math.atan2(y, x);
  if (radius < 8) {
    const turn = (angle * 180) / Math.PI + (x < 0 ? 180 : 0);
    const place = { x: (x < 0 ? -1 : 1) * (radius + 3), transform: `rotate(${turn})` };
    return { class: x < 0 ? "outside left" : "outside", "font-size": 2.4 * radius, ...place };
  }
  const isAtPole = Math.abs(x) < 1;
  return {
    class: isAtPole ? "outside pole" : x < 0 ? "outside left" : "outside",
    "font-size": 14,
    x: (radius + 4) * Math.cos(angle),
    y: (radius + 9) * Math.sin(angle),
  };
}

export function vertexShape(side, v, place, radius, isNameInside) {
  const name = side.instance.vertices[v];
  const size = radius * ([1.15, 1.15, 0.98, 0.84][name.length] ?? 0.66);
  return svg(
    "g",
    {
      class: "vertex",
      "data-part": `vertex:${v}`,
      transform: `translate(${place})`,
      onclick: () => chooseVertex(side, v),
    },
    svg("title", {}, name || `${v}`),
    svg("circle", { r: radius }),
    name &&
      svg(
        "text",
        isNameInside ? { "font-size": size } : nameBeside(place, radius),
        shortened(name),
      ),
    side.instance.gadgets.length > 0 &&
      name !== `${v}` &&
      svg("text", { class: "number", x: radius + 4, y: -radius - 2 }, `${v}`),
  );
}
