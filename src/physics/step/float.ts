/** A dot product as 32-bit hardware computes it, rounding after each operation. */
export function dot(ax: number, ay: number, bx: number, by: number): number {
  return Math.fround(Math.fround(ax * bx) + Math.fround(ay * by));
}
