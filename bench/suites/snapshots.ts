/** Saving and restoring a settled pile, beside a step of it and beside Rapier's snapshots. */

import { Random, World } from '../../src/index.ts';
import { defineFileScene, layOut, type SceneFile } from '../../src/scenes/index.ts';
import { loadRapier, RAPIER, stepPipeline } from '../engines/rapier.ts';
import { formatBytes } from '../garbage.ts';
import { atMost, figure, progress, type Suite, whole } from '../suite.ts';
import { alternate, repeat, sceneAt, turnsFor } from '../timing.ts';

interface Saver {
  name: string;
  file: SceneFile;
  step(): void;
  /** Returns the snapshot's bytes. */
  save(): number;
  restore(): void;
}

async function ours(file: SceneFile): Promise<Saver> {
  const { world } = await defineFileScene(file).create({ threads: 1 });
  let saved = world.snapshot();
  return {
    name: 'Shellstorm',
    file,
    step: () => world.step(),
    save() {
      saved = world.snapshot(saved);
      return saved.length;
    },
    restore: () => world.restore(saved),
  };
}

async function theirs(file: SceneFile): Promise<Saver> {
  const { world } = await loadRapier(RAPIER, file, layOut(file));
  let saved = world.takeSnapshot();
  return {
    name: 'Rapier',
    file,
    step: () => stepPipeline(world),
    save() {
      saved = world.takeSnapshot();
      return saved.length;
    },
    // Rapier restores only into a new world, and the one that it replaces must be freed.
    restore: () => RAPIER.World.restoreSnapshot(saved).free(),
  };
}

/** As in rollback: a few balls among many pegs. It saves and restores so many times, as one is too quick to time. */
function rollBack(pegs: number, rounds: number): () => void {
  const world = new World({ capacity: 50, width: 1200, height: 1000, gravity: { x: 0, y: 400 } });
  const random = new Random(1);
  for (let k = 0; k < pegs; k++)
    world.addTerrain({ shape: 'circle', x: 10 + 20 * (k % 60), y: 10 + 20 * Math.floor(k / 60), radius: 2 });
  repeat(50, () => world.add({ x: random.range(10, 1190), y: 20, radius: 4 }));
  repeat(30, () => world.step());
  let saved = world.snapshot();
  return () =>
    repeat(rounds, () => {
      saved = world.snapshot(saved);
      world.restore(saved);
    });
}

export default {
  order: 65,
  async run(settings) {
    const [large, small] = (settings.quick ? [640, 192] : [20_000, 5000]).map((count) =>
      sceneAt('pile', count),
    );
    const work = `pile, ${whole(large.count)}`;
    progress(work);
    const savers = [await ours(large), await ours(small), await theirs(small)];
    for (const { file, step } of savers) repeat(file.warmUpSteps, step);
    const ms = alternate(
      savers.flatMap(({ step, save, restore }) => [step, save, restore]),
      turnsFor(settings, 8),
    ).map(({ medianMs }) => medianMs);
    const bytes = savers.map(({ file, save }) => save() / file.count);
    const rows = savers.map(({ name, file }, k) => [
      name,
      whole(file.count),
      whole(bytes[k]),
      ...ms.slice(3 * k, 3 * k + 3).map(figure),
    ]);
    const [step, save, restore] = ms;
    const [bare, pegged] = alternate(
      [0, 3000].map((pegs) => rollBack(pegs, 20)),
      turnsFor(settings, 40),
    );
    const columns = ['Engine', 'Bodies', 'Bytes a body', 'Step ms', 'Save ms', 'Restore ms'];
    return {
      targets: [
        atMost(`Snapshot for each body, ${work}`, bytes[0], 200, formatBytes),
        atMost(`Saving against a step, ${work}`, save / step, 1),
        atMost(`Restoring against a step, ${work}`, restore / step, 1),
        atMost(
          'Saving and restoring 50 bodies among 3,000 unchanged pegs, against none',
          pegged.medianMs / bare.medianMs,
          5,
        ),
      ],
      tables: [{ title: 'Snapshots of a pile', columns, rows }],
    };
  },
} satisfies Suite;
