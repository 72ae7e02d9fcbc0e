import { World } from 'shellstorm';

/** Enough bodies that the world shares its step among threads. */
const SIDE = 150;

export async function simulate(threads: number): Promise<{ threads: number; hash: string }> {
  const size = 10 * SIDE;
  const gravity = { x: 0, y: 400 };
  const world = await World.create({ capacity: SIDE * SIDE, width: size, height: size, gravity, threads });
  for (let i = 0; i < SIDE * SIDE; i++) {
    world.add({ x: 5 + 10 * (i % SIDE), y: 5 + 10 * Math.floor(i / SIDE), radius: 4, vx: (i % 7) * 20 });
  }
  for (let step = 0; step < 10; step++) world.step();
  // The world is never disposed of, and a script must exit all the same.
  return { threads: world.engine.threads, hash: world.hash() };
}
