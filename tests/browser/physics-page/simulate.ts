import { findScene } from '../../../src/scenes/index.ts';

/** Runs a scene. The engine is that of the first step, after which a busy machine may fall back to one thread. */
export async function simulate({ name, steps, ...options }) {
  const scene = await findScene(name).create({ seed: 1, ...options });
  scene.step();
  const engine = { ...scene.world.engine };
  for (let step = 1; step < steps; step++) scene.step();
  const outcome = { engine, hash: scene.world.hash() };
  scene.dispose();
  return outcome;
}
