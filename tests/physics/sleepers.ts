import { World } from '../../src/index.ts';

/** Half a radius of 4. */
export const SAG = 2;

export function settle(world) {
  for (let step = 0; step === 0 || world.stats.awake > 0; step++) {
    if (step === 3000) throw new Error(`${world.stats.awake} bodies never fell asleep`);
    world.step();
  }
  return world;
}

/** A copy that goes on for some steps with nothing asleep, as a change of gravity wakes all. */
export function keptAwake(world, steps) {
  const copy = World.from(world.snapshot());
  const { x, y } = copy.gravity;
  for (let step = 0; step < steps; step++) {
    copy.setGravity(x, step & 1 ? y : y * (1 + 1e-6));
    copy.step();
  }
  return copy;
}

/** How far the bodies would move in a third of a second, were all awake. One in 500 is let off, as a perched grain may topple. */
export function sagOnWaking(world) {
  const [{ x, y, count }, after] = [world.bodies, keptAwake(world, 20).bodies];
  const moves = x.subarray(0, count).map((_, k) => Math.hypot(after.x[k] - x[k], after.y[k] - y[k]));
  const [furthest, usual] = [moves.sort().at(-1), moves.at(-1 - Math.floor(count / 500))];
  // Even that one must move less than a body that hung in the air would fall.
  return Math.max(usual, furthest / 4);
}
