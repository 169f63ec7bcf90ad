// Exact rational numbers. Nothing that decides a verdict passes through floating point.

const DECIMAL = /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i;
const RATIO = /^([-+]?\d+)\/(\d+)$/;

const MOST_PLACES = 12;

const magnitude = (n) => (n < 0n ? -n : n);

function gcd(a, b) {
  while (b) [a, b] = [b, a % b];
  return magnitude(a);
}

export class Fraction {
  constructor(numerator, denominator = 1n) {
    const common = denominator === 1n ? 1n : gcd(numerator, denominator);
    const scale = denominator < 0n ? -common : common;
    this.numerator = numerator / scale;
    this.denominator = denominator / scale;
  }

  /** An integer, a fraction such as -7/3, or a decimal such as 1.5e-3. Anything else is null. */
  static parse(written) {
    const text = String(written).trim().replace("−", "-");
    const ratio = RATIO.exec(text);
    if (ratio) return BigInt(ratio[2]) ? new Fraction(BigInt(ratio[1]), BigInt(ratio[2])) : null;
    const [, sign, whole, decimals = "", exponent = 0] = DECIMAL.exec(text) ?? [];
    if (!whole && !decimals) return null;
    const digits = BigInt(sign + whole + decimals);
    const power = BigInt(exponent) - BigInt(decimals.length);
    return power < 0n ? new Fraction(digits, 10n ** -power) : new Fraction(digits * 10n ** power);
  }

  plus(other) {
    return new Fraction(
      this.numerator * other.denominator + other.numerator * this.denominator,
      this.denominator * other.denominator,
    );
  }

  minus(other) {
    return this.plus(new Fraction(-other.numerator, other.denominator));
  }

  times(other) {
    return new Fraction(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  over(other) {
    return new Fraction(this.numerator * other.denominator, this.denominator * other.numerator);
  }

  get isZero() {
    return this.numerator === 0n;
  }

  /** Negative, zero or positive, as `sort` wants. */
  compare(other) {
    const difference = this.numerator * other.denominator - other.numerator * this.denominator;
    return Number(difference > 0n) - Number(difference < 0n);
  }

  toString() {
    return this.denominator === 1n ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }

  /** For drawing only. Numerator and denominator may each be too large for a double. */
  toNumber() {
    const shift = 20 + `${this.denominator}`.length - `${magnitude(this.numerator)}`.length;
    const scale = 10n ** BigInt(Math.max(shift, 0));
    return Number(`${(this.numerator * scale) / this.denominator}e-${Math.max(shift, 0)}`);
  }

  /** The exact value as a decimal, if it has one of at most `places` places. */
  #asDecimal(places) {
    const scale = 10n ** BigInt(places);
    if (scale % this.denominator) return null;
    const digits = `${(magnitude(this.numerator) * scale) / this.denominator}`.padStart(
      places + 1,
      "0",
    );
    const decimal = `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
    return this.numerator < 0n ? `-${decimal}` : decimal;
  }

  /** The exponent is written out where zeros would otherwise pass for digits, or take up room. */
  #rounded(digits) {
    const exponent = `${magnitude(this.numerator)}`.length - `${this.denominator}`.length;
    if (-4 < exponent && exponent < digits + 3)
      return `${Number(this.toNumber().toPrecision(digits))}`;
    const scale = 10n ** BigInt(Math.abs(exponent));
    const near = this.times(exponent < 0 ? new Fraction(scale) : new Fraction(1n, scale));
    const [leading, rest] = near
      .toNumber()
      .toExponential(digits - 1)
      .split("e");
    return `${Number(leading)}e${exponent < 0 ? "" : "+"}${exponent + Number(rest)}`;
  }

  /** The exact value, as one would type it. */
  get written() {
    return (this.denominator > 1n && this.#asDecimal(MOST_PLACES)) || this.toString();
  }

  /** The exact value if it fits in `width` characters, and else a rounded one, marked so. */
  forPeople(width = 7) {
    const exact = [this.written, this.toString()].find((text) => text.length <= width);
    return (exact ?? `≈${this.#rounded(Math.max(3, width - 4))}`).replace("-", "−");
  }
}

export const ZERO = new Fraction(0n);
export const ONE = new Fraction(1n);

export const sum = (values) => values.reduce((total, value) => total.plus(value), ZERO);
export const zeros = (length) => Array(length).fill(ZERO);
export const nonZeros = (vector) => [...vector.keys()].filter((j) => !vector[j].isZero);

/** Add `weight` times a list of [index, written value] to a vector, in place. */
export function addInto(vector, entries, weight = ONE) {
  for (const [j, value] of entries) vector[j] = vector[j].plus(weight.times(Fraction.parse(value)));
  return vector;
}
