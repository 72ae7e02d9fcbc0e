/** How well an engine did its job, judged from plain arrays so that every engine is judged alike. */
import { CollisionGrid } from '../index.ts';

export interface Bodies {
  readonly count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly radius: Float32Array;
}

/** Each pair's overlap is a share of the sum of its radii. The mean is over the pairs that overlap. */
export function measureOverlap({ count, x, y, radius }: Bodies): { mean: number; max: number } {
  const grid = new CollisionGrid(Math.max(count, 1));
  const found = grid.findPairs(x, y, radius, count);
  let sum = 0;
  let max = 0;
  for (let pair = 0; pair < found; pair++) {
    const a = grid.pairs[2 * pair];
    const b = grid.pairs[2 * pair + 1];
    const overlap = Math.max(1 - Math.hypot(x[a] - x[b], y[a] - y[b]) / (radius[a] + radius[b]), 0);
    sum += overlap;
    max = Math.max(max, overlap);
  }
  return { mean: found === 0 ? 0 : sum / found, max };
}

/** Kinetic energy, plus potential energy above the wall that gravity pulls towards. Mass is area. */
export function measureEnergy({ count, y, vx, vy, radius }: Bodies, gravity: number, height: number): number {
  const ground = gravity > 0 ? height : 0;
  let energy = 0;
  for (let i = 0; i < count; i++) {
    energy += Math.PI * radius[i] ** 2 * ((vx[i] ** 2 + vy[i] ** 2) / 2 + gravity * (ground - y[i]));
  }
  return energy;
}

export function measureRmsSpeed(...lists: Pick<Bodies, 'count' | 'vx' | 'vy'>[]): number {
  let sum = 0;
  let total = 0;
  for (const { count, vx, vy } of lists) {
    for (let i = 0; i < count; i++) sum += vx[i] ** 2 + vy[i] ** 2;
    total += count;
  }
  return Math.sqrt(sum / Math.max(total, 1));
}
