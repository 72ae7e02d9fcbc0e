/** The reference tank, in this engine. */
import { World } from '../../src/index.ts';
import type { Tank } from './liquidfun.ts';

export const SPACING = 8;
export const GRAVITY = 400;

export async function ourTank(
  columns: number,
  rows: number,
  threads: number,
): Promise<Tank & { world: World }> {
  const [width, height] = [columns * SPACING, 2 * rows * SPACING];
  const world = await World.create({
    capacity: columns * rows,
    width,
    height,
    gravity: { x: 0, y: GRAVITY },
    threads,
  });
  for (let k = 0; k < columns * rows; k++) {
    const [x, y] = [((k % columns) + 0.5) * SPACING, height - (Math.floor(k / columns) + 0.5) * SPACING];
    world.add({ x, y, radius: SPACING / 2, liquid: true });
  }
  const { y, vx, vy } = world.bodies;
  return {
    world,
    step: () => world.step(),
    heights: () => Array.from(y, (each) => (height - each) / SPACING),
    speeds: () => Array.from(vx, (each, k) => Math.hypot(each, vy[k]) / SPACING),
  };
}
