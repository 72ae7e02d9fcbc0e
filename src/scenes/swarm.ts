/**
 * Centipede's swarm, played by a pilot that sweeps to and fro with the trigger held. To keep the load up, it
 * starts again once half of the bodies are gone, or if the pilot loses.
 */
import { STYLES } from '../games/centipede/art.ts';
import { Level } from '../games/centipede/level.ts';
import { Picture } from '../games/centipede/picture.ts';
import { CELL, capacityOf, FIELD, SWARM_BODIES, swarmPlan } from '../games/centipede/plan.ts';
import type { Controls } from '../games/centipede/ship.ts';
import { Random, type Renderer, STEP, World } from '../index.ts';
import type { Scene, SceneDefinition, SceneOptions, SceneView } from './scene.ts';

/** Steps for which the pilot holds one direction. They take it over about three quarters of the field. */
const SWEEP_STEPS = 260;
/** By then the first blasts have landed, and as many are in flight as will be. */
const WARM_UP_STEPS = 90;
const SILENT = { event(): void {} };

async function create(options: SceneOptions = {}): Promise<Scene> {
  const { count = SWARM_BODIES, seed = 1, threads, simd, profile } = options;
  const plan = swarmPlan(FIELD, count);
  const world = await World.create({ capacity: capacityOf(plan), restitution: 0, threads, simd, profile });
  const random = new Random(seed);
  let level = new Level(world, plan, random, SILENT);
  let steps = 0;
  const pilot: Controls = {
    held: (action) =>
      action === 'fire' ||
      action === ((level.steps + SWEEP_STEPS / 2) % (2 * SWEEP_STEPS) < SWEEP_STEPS ? 'left' : 'right'),
    pressed: () => false,
  };

  return {
    name: swarm.name,
    world,
    view: { x: 0, y: 0, width: plan.columns * CELL, height: plan.rows * CELL },
    styles: STYLES,
    warmUpSteps: WARM_UP_STEPS,
    step(): void {
      if (level.over || world.count < count / 2) level = new Level(world, plan, random, SILENT);
      level.step(pilot);
      steps++;
    },
    createView(renderer: Renderer): SceneView {
      const picture = new Picture(renderer);
      return {
        draw: (alpha) => picture.draw(level, alpha, (steps + alpha) * STEP),
        dispose: () => picture.dispose(),
      };
    },
    dispose: () => world.dispose(),
  };
}

export const swarm: SceneDefinition = {
  name: 'swarm',
  description: "Centipede's rules on a huge field: two segments to each mushroom, under a spread of blasts.",
  count: SWARM_BODIES,
  create,
};
