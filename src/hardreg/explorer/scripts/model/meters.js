import { grouped } from "./text.js";

// A meter is one value of a candidate, against its limit.

export function countMeter(label, value, most, note = "") {
  const limit = most ? `at most ${grouped(most)}${note}` : `must be 0${note}`;
  return { label, shown: grouped(value), exact: `${value}`, limit, holds: value <= most };
}

const WHOLE_DIGITS = 24;

const written = (value, width) => value.forPeople(value.denominator === 1n ? WHOLE_DIGITS : width);

/** Where rounding could hide why a value misses its limit, the difference is said. */
function against(label, value, words, limit, holds) {
  const [shown, wanted] = [written(value, 11), written(limit, 16)];
  const off = value.minus(limit);
  const isHidden = !holds && `${shown}${wanted}`.includes("≈") && !limit.isZero;
  const note = isHidden ? `, off by ${off.forPeople(11)}` : "";
  return { label, shown, exact: `${value}`, limit: `${words} ${wanted}${note}`, holds };
}

export const sizeMeter = (label, value, most, words = most.isZero ? "must be" : "at most") =>
  against(label, value, words, most, value.compare(most) <= 0);

export const sumMeter = (value, wanted) =>
  against("Sum", value, "must be", wanted, value.compare(wanted) === 0);

export const leastMeter = (label, value, least) => ({
  ...countMeter(label, value, least),
  limit: `at least ${grouped(least)}`,
  holds: value >= least,
});

export const exactMeter = (label, value, wanted) => ({
  ...countMeter(label, value, wanted),
  limit: `must be ${grouped(wanted)}`,
  holds: value === wanted,
});
