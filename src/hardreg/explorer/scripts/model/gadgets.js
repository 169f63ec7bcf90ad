// The gadgets that a rule names in a textbook target. Those with one job are built in one step.

export const HUES = 6;

export const hueOf = (gadget) => `hue-${gadget.step % HUES}`;

const owners = new WeakMap();

/** The gadget that holds a part, if any does. */
export function gadgetOf(instance, part) {
  if (!owners.has(instance)) {
    const held = instance.gadgets.flatMap((gadget) => gadget.parts.map((part) => [part, gadget]));
    owners.set(instance, new Map(held));
  }
  return owners.get(instance).get(part);
}

export const verticesOf = ({ parts }) =>
  parts.filter((part) => part.startsWith("vertex:")).map((part) => Number(part.slice(7)));

/** The digits of a whole number, at place values that fall to 1. The first takes all above it. */
export function digitsOf(text, places) {
  const [sign, size] = text.startsWith("-") ? ["−", -BigInt(text)] : ["", BigInt(text)];
  return places.map(([place], at) => {
    const digit = (at ? size % BigInt(places[at - 1][0]) : size) / BigInt(place);
    return digit ? `${sign}${digit}` : "0";
  });
}
