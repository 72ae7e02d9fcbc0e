/** Measures, on two real threads, what the model of a schedule must add to its tasks' own times. */
import { median } from '../src/measure/index.ts';
import * as L from '../src/physics/core/constants.ts';
import type { Team } from '../src/physics/core/stages.ts';
import { listStages, openFlow } from '../src/physics/core/threads/flow.ts';
import { listPhases } from '../src/physics/step.ts';
import { findScene } from '../src/scenes/index.ts';
import { type Costs, systemsOf } from './schedule.ts';
import { repeat } from './timing.ts';

const SAMPLES = 2000;
const PASSES = 32;

function medianMs(work: () => void): number {
  return median(
    Array.from({ length: SAMPLES }, () => {
      const start = performance.now();
      work();
      return performance.now() - start;
    }),
  );
}

export async function measureCosts(): Promise<Costs> {
  const scene = await findScene('pile').create({ count: 20_000, threads: 2 });
  repeat(10, () => scene.step());
  const systems = systemsOf(scene.world);
  const { store } = systems;
  const team = Object.assign((systems.backend as unknown as { pool: Team }).pool, { threads: 2 });
  const phases = listPhases(store, systems);
  const stages = listStages(store, phases);

  // The sort's last stage only copies, so it can be run again and again. Two of its tasks on two threads should take as long as one.
  const copying = phases[0].stages.length - 1;
  const barrier = medianMs(() => team.share(stages, copying, 0, 2)) - medianMs(() => stages[copying].run(0));

  // It has no work by parts, so as a pass of the flow it is all overhead.
  const { sizes } = store.flow;
  sizes[L.THREADS] = 2;
  store.flow.stages.fill(copying);
  const flowMs = medianMs(() => {
    openFlow(store);
    sizes[L.PASSES_END] = PASSES;
    team.flow(stages, store);
  });
  const task = (2 * flowMs) / (PASSES * sizes[L.TASKS]);
  scene.dispose();
  return { barrier: Math.max(barrier, 0), task };
}
