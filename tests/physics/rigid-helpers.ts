import { Random, World } from '../../src/index.ts';

export const GRAVITY = 400;
export const degrees = (radians) => (radians * 180) / Math.PI;

export function yard(options) {
  return new World({ width: 1000, height: 1000, gravity: { x: 0, y: GRAVITY }, ...options });
}

export function box(world, x, y, width, height, options) {
  return world.addRigid({ shape: 'box', x, y, width, height, ...options });
}

/** Boxes of one size on the floor, each on the last. */
export function stack(world, count, size = 40, x = 500) {
  return Array.from({ length: count }, (_, k) => box(world, x, world.height - size * (k + 0.5), size, size));
}

/** An open box with thin sides. Its origin is the middle of its floor's top. */
export function cup(world, x, y, width, height, wall, options) {
  const side = (way) => ({
    shape: 'box',
    x: (way * (width + wall)) / 2,
    y: -height / 2,
    width: wall,
    height,
  });
  const parts = [{ shape: 'box', y: wall / 2, width: width + 2 * wall, height: wall }, side(-1), side(1)];
  return world.addRigid({ shape: 'compound', x, y, parts, ...options });
}

/** Circles on a lattice, from a left edge and a bottom. */
export function fill(world, left, bottom, columns, rows, options) {
  const { radius = 4 } = options;
  const random = new Random(3);
  return Array.from({ length: columns * rows }, (_, k) =>
    world.add({
      x: left + radius * (2 * (k % columns) + 1 + random.range(-0.02, 0.02)),
      y: bottom - radius * (2 * Math.floor(k / columns) + 1),
      radius,
      ...options,
    }),
  );
}

/** A point of the world in a body's own frame. */
export function seenFrom(world, id, x, y) {
  const body = world.get(id);
  const [dx, dy, cos, sin] = [x - body.x, y - body.y, Math.cos(body.angle), Math.sin(body.angle)];
  return { x: dx * cos + dy * sin, y: dy * cos - dx * sin };
}

export function topSpeed({ vx, vy, count }) {
  return Math.max(...Array.from({ length: count }, (_, k) => Math.hypot(vx[k], vy[k])));
}

/** Steps, and returns what `read` gives after each. */
export function trace(world, steps, read) {
  return Array.from({ length: steps }, (_, step) => {
    world.step();
    return read(step);
  });
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean seconds between two rises of some readings through 0, one for each step. */
export function periodOf(values) {
  const rises = values.flatMap((value, k) =>
    value >= 0 && values[k - 1] < 0 ? [k - value / (value - values[k - 1])] : [],
  );
  return (rises.at(-1) - rises[0]) / (rises.length - 1) / 60;
}
