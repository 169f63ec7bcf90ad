// Names and numbers in LaTeX that needs no package, whatever the engine or the font's encoding.

const SPECIAL = {
  "\\": "$\\backslash$",
  "{": "$\\{$",
  "}": "$\\}$",
  "<": "$<$",
  ">": "$>$",
  "|": "$|$",
  "^": "\\^{}",
  "~": "\\~{}",
  '"': "''",
  "`": "{}`",
  "-": "-{}",
  "¬": "$\\lnot$",
  "∨": "$\\lor$",
  "∧": "$\\land$",
  "−": "$-$",
  "×": "$\\times$",
  "≤": "$\\le$",
  "≥": "$\\ge$",
  "–": "--",
  "—": "---",
  "’": "'",
  ß: "\\ss{}",
  ø: "\\o{}",
  Ø: "\\O{}",
  æ: "\\ae{}",
  Æ: "\\AE{}",
  ł: "\\l{}",
  Ł: "\\L{}",
};
const ACCENTS = {
  "\u0300": "`",
  "\u0301": "'",
  "\u0302": "^",
  "\u0303": "~",
  "\u0304": "=",
  "\u0306": "u",
  "\u0307": ".",
  "\u0308": '"',
  "\u030a": "r",
  "\u030b": "H",
  "\u030c": "v",
  "\u0327": "c",
};
const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu - xi pi rho varsigma sigma tau upsilon phi chi psi omega".split(
    " ",
  );

/** A character that plain LaTeX cannot set is written as its code point. */
function latexLetter(letter) {
  if (SPECIAL[letter]) return SPECIAL[letter];
  if (/[#$%&_]/.test(letter)) return `\\${letter}`;
  if (/[ -~]/.test(letter)) return letter;
  const [base, accent, more] = letter.normalize("NFD");
  if (/[a-z]/i.test(base) && ACCENTS[accent] && !more) return `\\${ACCENTS[accent]}{${base}}`;
  const greek = GREEK[letter.codePointAt(0) - "α".codePointAt(0)];
  if (greek) return greek === "-" ? "$o$" : `$\\${greek}$`;
  return `(U+${letter.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")})`;
}

/** The braces keep a first "[" or "*" from being read as part of the line break before it. */
export function latexText(text) {
  const literal = /^(¬?)([xC])(\d+)$/.exec(text);
  if (literal) return `$${literal[1] && "\\lnot "}${literal[2]}_{${literal[3]}}$`;
  const set = [...text.normalize()]
    .map(latexLetter)
    .join("")
    .replace(/-\{\}(?!-)/g, "-");
  return /^[[*]/.test(set) ? `{}${set}` : set;
}

/** For mathematics. */
export function latexNumber(value) {
  const [above, below] = value.written.split("/");
  if (!below) return above;
  return `${above.startsWith("-") ? "-" : ""}\\frac{${above.replace("-", "")}}{${below}}`;
}
