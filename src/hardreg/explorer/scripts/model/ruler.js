// Where the lines of one axis fall on the overview. A thin band is stretched, so that it shows.

const LEAST_SHARE = 0.08;

export class Ruler {
  #edges = [0];

  /** The axis is drawn `length` units long, and nothing is drawn thinner than one unit. */
  constructor({ bands, lines }, length) {
    this.length = length;
    this.lines = lines;
    this.shares = bands.map(({ size }) => Math.max(size / lines.length, LEAST_SHARE));
    const total = this.shares.reduce((sum, share) => sum + share);
    bands.forEach(({ size }, at) => {
      const step = (length * this.shares[at]) / total / size;
      for (let line = 0; line < size; line++) this.#edges.push(this.#edges.at(-1) + step);
    });
  }

  /** [from, size] of `count` lines that start at a place. */
  span(place, count = 1) {
    const from = Math.min(Math.round(this.#edges[place]), this.length - 1);
    return [from, Math.max(1, Math.round(this.#edges[place + count]) - from)];
  }

  spansWhere(test) {
    return this.lines.flatMap((line, place) => (test(line) ? [this.span(place)] : []));
  }

  /** The place of the line at a share of the whole length. */
  placeAt(share) {
    const place = this.#edges.findLastIndex((edge) => edge <= share * this.length);
    return Math.max(0, Math.min(this.lines.length - 1, place));
  }
}
