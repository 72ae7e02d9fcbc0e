/** A vector's length. `Math.hypot` rounds differently from browser to browser, which would change a scene's future. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
