/** Sines and cosines from the four basic operations, because engines round `Math.sin` and `Math.cos` differently. */

/** Terms of the Taylor series. Within half a turn of 0 the next is below a double's precision. */
const TERMS = 15;
/** The ratio of each term to the one before, last first, for the sine and the cosine in turn. Six serve for an eighth of a turn. */
const FACTORS = Float64Array.from({ length: 12 }, (_, k) => 1 / ((13 - k) * (12 - k)));

export function sine(angle: number): number {
  const x = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  let sum = 1;
  for (let n = 2 * TERMS; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n + 1));
  return x * sum;
}

export function cosine(angle: number): number {
  const x = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  let sum = 1;
  for (let n = 2 * TERMS; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return sum;
}

/** Both at once, and several times as quickly. The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Turn {
  angle = Number.NaN;
  cos = Number.NaN;
  sin = Number.NaN;

  /** Finds the other two from `angle`, to about 1e-12. */
  resolve(): void {
    const quarters = Math.floor(this.angle * (2 / Math.PI) + 0.5);
    const x = this.angle - quarters * (Math.PI / 2);
    const square = x * x;
    let sin = 1;
    let cos = 1;
    for (let k = 0; k < FACTORS.length; k += 2) {
      sin = 1 - sin * square * FACTORS[k];
      cos = 1 - cos * square * FACTORS[k + 1];
    }
    const sign = 1 - (quarters & 2);
    this.cos = sign * ((quarters & 1) === 0 ? cos : -x * sin);
    this.sin = sign * ((quarters & 1) === 0 ? x * sin : cos);
  }
}
