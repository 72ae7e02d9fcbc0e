/** The memory that a body takes, and the garbage that a steady step leaves. */
import { Session } from 'node:inspector/promises';
import { findScene, type Scene } from '../../src/scenes/index.ts';
import { ALL_THREADS } from '../engines/shellstorm.ts';
import { bytesAllocatedIn, formatBytes, SAMPLING } from '../garbage.ts';
import { atMost, progress, type Suite, whole } from '../suite.ts';
import { repeat } from '../timing.ts';

function steadySteps(scene: Scene, steps: number): void {
  for (let step = 0; step < steps; step++) scene.step();
}

async function garbageInStep(scene: Scene, steps: number): Promise<number> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.startSampling', SAMPLING);
  steadySteps(scene, steps);
  const { profile } = await session.post('HeapProfiler.stopSampling');
  session.disconnect();
  return bytesAllocatedIn(steadySteps.name, profile.head) / steps;
}

export default {
  order: 60,
  async run({ quick }) {
    // Code that runs once a step is optimised late, and boxes its numbers until then. In a small gas, the code
    // for strays and corners runs more rarely still.
    const [small, large, warmUpSteps, steps] = quick ? [300, 1000, 100, 10] : [5000, 50_000, 400, 60];
    const cases = [
      { name: 'gas', count: small, threads: 1, simd: false },
      { name: 'pile', count: small, threads: 1, simd: false },
      { name: 'gas', count: large, threads: 1, simd: true },
      { name: 'pile', count: large, threads: ALL_THREADS, simd: true },
    ];
    const rows: string[][] = [];
    let garbage = 0;
    let pileBytes = 0;
    for (const { name, ...options } of cases) {
      progress(`${name}, ${whole(options.count)} bodies`);
      const scene = await findScene(name).create(options);
      repeat(name === 'gas' && options.count === small ? 8 * warmUpSteps : warmUpSteps, () => scene.step());
      const left = await garbageInStep(scene, steps);
      const each = scene.world.stats.bytes / options.count;
      const path = `${options.simd ? 'SIMD' : 'No SIMD'}, ${scene.world.engine.threads}`;
      rows.push([name, whole(options.count), path, whole(each), whole(left)]);
      garbage = Math.max(garbage, left);
      if (name === 'pile' && options.count === large) pileBytes = each;
      scene.dispose();
    }
    const columns = ['Scene', 'Bodies', 'Kernel, threads', 'Bytes a body', 'Bytes of garbage a step'];
    return {
      targets: [
        atMost(`Memory for each body, pile, ${whole(large)}`, pileBytes, 600, formatBytes),
        atMost('Garbage in a steady step, worst case', garbage, 1024, formatBytes),
      ],
      tables: [{ title: 'Memory', columns, rows }],
    };
  },
} satisfies Suite;
