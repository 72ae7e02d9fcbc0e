/** The rigid bodies' stages. Their contacts with grains are shared out over slabs, and the rest is the calling thread's. */

import { overStrips, overTasks, type Stage, serial, when } from '../core/stages.ts';
import type { WorldStore } from '../tables.ts';
import type { CouplingStore } from './grains/arrays.ts';
import { fillTable } from './grains/cache.ts';
import * as G from './grains/records.ts';
import { listStrays } from './grains/strays.ts';
import { CouplingTasks } from './grains/tasks.ts';
import type { RigidStep } from './step.ts';

/** The bodies that one task finds candidates for. */
const SEEKERS_PER_TASK = 8;

type Place = 'prepare' | 'wet' | 'accelerate' | 'solve' | 'relax' | 'stopShort';

/** They are for a world that has rigid bodies: see `withFeature`. `stepOf` is called only on the calling thread. */
export function rigidStages(world: WorldStore, stepOf: () => RigidStep): Record<Place, Stage[]> {
  const store = world as CouplingStore;
  const tasks = new CouplingTasks(store);
  const sizeOf = (word: number): number => store.rigid.work.sizes[word];
  const onCaller = (run: (step: RigidStep) => void): Stage => serial(() => run(stepOf()));
  // They aren't where shared memory was refused.
  const areShared = (): boolean => sizeOf(G.IS_PRIVATE) === 0;
  const over = (count: () => number, run: (task: number) => void): Stage => overTasks(count, areShared, run);
  const overSlabs = (pass: (start: number, end: number, slab: number) => void): Stage =>
    over(
      () => sizeOf(G.SLABS),
      (slab) => {
        const { firstInOrder } = store.rigid.work;
        tasks.softness.follow(store.world.settings);
        pass(firstInOrder[slab], firstInOrder[slab + 1], slab);
      },
    );
  /** A pass over the slabs and then over the border, in a step that has a word of `sizes` set. */
  const overAll = (word: number, pass: (by: CouplingTasks, start: number, end: number) => void): Stage[] =>
    [
      overSlabs((start, end) => pass(tasks, start, end)),
      onCaller(({ coupling }) => pass(coupling.tasks, coupling.border, coupling.list.count)),
    ].map((stage) => when(() => sizeOf(word) !== 0, stage));
  const listCandidates = (task: number): void => {
    const end = Math.min((task + 1) * SEEKERS_PER_TASK, sizeOf(G.SEEKERS));
    for (let row = task * SEEKERS_PER_TASK; row < end; row++) tasks.candidates.list(row);
  };

  return {
    prepare: [
      onCaller((step) => step.prepare()),
      over(
        () => (sizeOf(G.SEEKERS) === 0 ? 0 : 1 + Math.ceil(sizeOf(G.SEEKERS) / SEEKERS_PER_TASK)),
        (task) =>
          task === 0 ? fillTable(store.rigid.cache, store.rigid.cacheTable) : listCandidates(task - 1),
      ),
      onCaller(({ coupling }) => coupling.deal()),
      overSlabs((_start, _end, slab) => tasks.make(slab)),
    ],
    wet: overAll(G.IS_WET, ({ wetting }, start, end) => wetting.addWalls(start, end)),
    accelerate: [
      ...overAll(G.IS_WET, ({ wetting }, start, end) => wetting.react(start, end)),
      onCaller((step) => step.accelerate()),
      ...overAll(G.BOUNCES, ({ solver }, start, end) => solver.bounce(start, end)),
      onCaller((step) => step.bounce()),
    ],
    solve: [
      onCaller((step) => step.warmStart()),
      overSlabs((start, end) => {
        tasks.solver.warmStart(start, end);
        tasks.solve(start, end);
      }),
      onCaller((step) => step.solve()),
    ],
    relax: [
      onCaller((step) => step.move()),
      overSlabs((start, end) => tasks.relax(start, end)),
      onCaller((step) => step.relax()),
    ],
    stopShort: [
      overStrips(store, (strip) => listStrays(store, strip)),
      onCaller((step) => step.stopShort()),
      overSlabs((start, end, slab) => {
        if (sizeOf(G.IS_WET) !== 0) tasks.adjustBuoyancy(slab);
        tasks.finish(start, end);
      }),
    ],
  };
}
