/** A whole game's step, rules included, must follow the number of bodies too: Centipede's swarm at three sizes. */
import { findScene, type Scene } from '../../src/scenes/index.ts';
import { atMost, figure, progress, type Suite, whole } from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

export default {
  order: 55,
  async run(settings) {
    const swarm = findScene('swarm');
    const middle = settings.quick ? 600 : swarm.count;
    const counts = [middle / 10, middle, middle * 10];
    const scenes: Scene[] = [];
    for (const count of counts) {
      progress(`swarm, ${whole(count)} bodies`);
      const scene = await swarm.create({ count, threads: 1 });
      repeat(scene.warmUpSteps, () => scene.step());
      scenes.push(scene);
    }
    const timings = alternate(
      scenes.map((scene) => () => scene.step()),
      turnsFor(settings),
    );
    const rows = timings.map(({ medianMs, p99Ms }, i) => {
      const alive = scenes[i].world.count;
      return [
        whole(counts[i]),
        whole(alive),
        figure(medianMs),
        figure(p99Ms),
        whole((medianMs * 1e6) / alive),
      ];
    });
    for (const scene of scenes) scene.dispose();

    const work = `Swarm, rules included, ${whole(counts[2])} against ${whole(counts[1])}`;
    const columns = ['Bodies at the start', 'At the end', 'Median ms', 'p99 ms', 'ns a body'];
    return {
      targets: [atMost(work, timings[2].medianMs / timings[1].medianMs, 12)],
      tables: [{ title: "Centipede's swarm, one thread", columns, rows }],
    };
  },
} satisfies Suite;
