/** Where things were hit, for a view to throw sparks from. It keeps the latest, and needs no reader. */
import type { BodyArrays } from '../../index.ts';

/** In the order of the sparks' styles. */
export const BURST = { chip: 0, mushroom: 1, body: 2, head: 3, spider: 4, ship: 5 } as const;
export const BURSTS_KEPT = 256;

export class Bursts {
  /** How many there have been. Number `n` is at index `n % BURSTS_KEPT`. */
  total = 0;
  readonly kind = new Uint8Array(BURSTS_KEPT);
  readonly x = new Float32Array(BURSTS_KEPT);
  readonly y = new Float32Array(BURSTS_KEPT);
  readonly points = new Uint16Array(BURSTS_KEPT);

  add(kind: number, bodies: BodyArrays, index: number, points: number): void {
    const at = this.total++ % BURSTS_KEPT;
    this.kind[at] = kind;
    this.x[at] = bodies.x[index];
    this.y[at] = bodies.y[index];
    this.points[at] = points;
  }
}
