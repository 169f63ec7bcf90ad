// Counts and names as the page words them.

export const range = (length) => [...Array(length).keys()];

export const grouped = (count) => count.toLocaleString("en");

export const counted = (count, singular, plural = `${singular}s`) =>
  `${grouped(count)} ${count === 1 ? singular : plural}`;

/** A long name loses its middle, because names that start alike often differ at the end. */
export function shortened(name, most = 30) {
  const letters = [...name];
  if (letters.length <= most) return name;
  return `${letters.slice(0, most / 2).join("")}…${letters.slice(1 - most / 2).join("")}`;
}

export function listing(names, most = 6) {
  const more = names.length > most ? ` and ${grouped(names.length - most)} more` : "";
  const separator = names.some((name) => /[ ,]/.test(name)) ? "; " : ", ";
  return names.slice(0, most).join(separator) + more;
}
