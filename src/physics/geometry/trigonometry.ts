/** Sines and cosines from the four basic operations, because engines round `Math.sin` and `Math.cos` differently. */

/** Terms of the Taylor series. Within half a turn of 0 the next is below a double's precision. */
const TERMS = 15;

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
