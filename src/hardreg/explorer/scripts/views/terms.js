import { html } from "./dom.js";

// Each term is defined on the first step of a chapter that uses it.

const wordsIn = (text) => ` ${text.match(/\p{L}[\p{L}-]*/gu)?.join(" ")} `;

/** Symbols differ by case, but a word may open a sentence, or end one such as "k-clique". */
function isUsed(words, forms) {
  const text = forms.length > 1 ? words.toLowerCase() : words;
  return forms.split("|").some((form) => text.includes(` ${form} `) || text.includes(`-${form} `));
}

const textOf = ({ title, content }) =>
  [title, content]
    .flat(Infinity)
    .filter((piece) => piece && !piece.matches?.(".hint"))
    .map((piece) => piece.textContent ?? piece)
    .join(" ");

const entryOf = ([forms, meaning]) => [
  html("dt", {}, forms.split("|")[0]),
  html("dd", {}, `${meaning}.`),
];

/** The names that a user gave to the parts of an instance. */
export const namesIn = (instance) =>
  ["vertices", "sets", "elements", "variables", "rowNames", "columnNames"].flatMap(
    (key) => instance[key] ?? [],
  );

/** What a step says in the page's own words. Of the letters, it uses only its `symbols`. */
function ownWords(step, names) {
  const unnamed = names.reduce((text, name) => text.replaceAll(name, "  "), wordsIn(textOf(step)));
  return `${unnamed.replace(/ \p{L}(?= )/gu, " ")} ${step.symbols?.join(" ")}`;
}

/**
 * `termsOf(step)` lists [forms, meaning] for the terms that a step could use. If the steps quote
 * a user's `names`, none of those is taken for a term.
 */
export function withTerms(steps, termsOf, names) {
  const quoted = names && [
    ...new Set(names.filter((name) => /^[\p{L} -]+$/u.test(name)).map(wordsIn)),
  ];
  const defined = new Set();
  /** The terms that a text brings in, and then those that their meanings do. */
  function broughtIn(text, terms) {
    const words = wordsIn(text);
    const fresh = terms.filter(
      ([forms, meaning]) => !defined.has(meaning) && isUsed(words, forms) && defined.add(meaning),
    );
    return fresh.length
      ? [...fresh, ...broughtIn(fresh.map(([, meaning]) => meaning).join(" "), terms)]
      : [];
  }
  return steps.map((step) => {
    const fresh = broughtIn(quoted ? ownWords(step, quoted) : textOf(step), termsOf(step));
    return {
      ...step,
      terms: fresh.length > 0 && html("dl", { class: "terms" }, fresh.map(entryOf)),
    };
  });
}
