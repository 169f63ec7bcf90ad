import { grouped } from "./text.js";

// A meter is one value of a candidate, against its limit.

export function countMeter(label, value, most, note = "") {
  const limit = most ? `at most ${grouped(most)}${note}` : `must be 0${note}`;
  return { label, shown: grouped(value), exact: `${value}`, limit, holds: value <= most };
}

export function sizeMeter(label, value, most) {
  const limit = most.isZero ? "must be 0" : `at most ${most.forPeople(16)}`;
  const holds = value.compare(most) <= 0;
  return {
    label,
    shown: value.forPeople(value.denominator === 1n ? 16 : 11),
    exact: `${value}`,
    limit,
    holds,
  };
}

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
