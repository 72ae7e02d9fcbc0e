/** Tanks of liquid, and what the tests measure in them. */
import { World } from '../../src/index.ts';

export const FLOOR = 1000;
/** The default mass of a drop, over the area that it takes up. */
export const DENSITY = Math.PI / 4;

export function box(width, options = {}) {
  return new World({ capacity: 2200, width, height: FLOOR, gravity: { x: 0, y: 400 }, ...options });
}

/** A block of liquid at rest spacing, from its lower left corner. */
export function pour(world, columns, rows, { left = 0, bottom = FLOOR, radius = 4, ...options } = {}) {
  return Array.from({ length: columns * rows }, (_, k) => {
    const [x, y] = [
      left + radius * (1 + 2 * (k % columns)),
      bottom - radius * (1 + 2 * Math.floor(k / columns)),
    ];
    return world.add({ x, y, radius, liquid: true, ...options });
  });
}

export const mean = (values) => values.reduce((a, b) => a + b) / values.length;
export const states = (world, ids) => ids.map((id) => world.get(id));
/** The depth of a level body of liquid with the same centre of mass. */
export const depth = (world, ids) => 2 * mean(states(world, ids).map(({ y }) => FLOOR - y));
export const rmsSpeed = (world, ids) =>
  Math.sqrt(mean(states(world, ids).map(({ vx, vy }) => vx * vx + vy * vy)));
