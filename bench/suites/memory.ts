/** The memory that a body takes, and the garbage that a steady step or a new body leaves. */
import { Session } from 'node:inspector/promises';
import { type BodyOptions, World } from '../../src/index.ts';
import { findScene, type Layout, layOut, type Scene } from '../../src/scenes/index.ts';
import { ALL_THREADS } from '../engines/shellstorm.ts';
import { bytesAllocatedIn, formatBytes, SAMPLING } from '../garbage.ts';
import { atMost, progress, type Suite, whole } from '../suite.ts';
import { repeat, sceneAt } from '../timing.ts';

const WARM_UP_FILLS = 40;

function steadySteps(scene: Scene, steps: number): void {
  for (let step = 0; step < steps; step++) scene.step();
}

/** The bytes that a call of `work` allocates. The profiler knows it by its name. */
async function garbageOf<Args extends unknown[]>(
  work: (...args: Args) => void,
  ...args: Args
): Promise<number> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.startSampling', SAMPLING);
  work(...args);
  const { profile } = await session.post('HeapProfiler.stopSampling');
  session.disconnect();
  return bytesAllocatedIn(work.name, profile.head);
}

/** As a game that minds its garbage would: with one object of options, used again and again. */
function addBodies(world: World, { count, x, y, vx, vy, radius }: Layout, body: BodyOptions): void {
  for (let i = 0; i < count; i++) {
    body.x = x[i];
    body.y = y[i];
    body.vx = vx[i];
    body.vy = vy[i];
    body.radius = radius[i];
    world.add(body);
  }
}

/** To the nearest byte, once the code has been optimised by filling and emptying the world. */
async function garbageInAdd(count: number): Promise<number> {
  const layout = layOut(sceneAt('gas', count));
  const world = new World({ capacity: count });
  const body = { x: 0, y: 0, vx: 0, vy: 0, radius: 1 };
  repeat(WARM_UP_FILLS, () => {
    addBodies(world, layout, body);
    world.step();
    world.clear();
  });
  return Math.round((await garbageOf(addBodies, world, layout, body)) / count);
}

export default {
  order: 60,
  async run({ quick }) {
    // Code boxes its numbers until it is optimised. In a small world that takes longest for the code for strays and
    // corners, which runs rarely, and for the JavaScript kernel, which starts again at each branch that is new to it.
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
      repeat(options.count === small ? 8 * warmUpSteps : warmUpSteps, () => scene.step());
      const left = (await garbageOf(steadySteps, scene, steps)) / steps;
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
        { ...atMost('Garbage from `world.add`', await garbageInAdd(small), 0, formatBytes), goal: 'none' },
      ],
      tables: [{ title: 'Memory', columns, rows }],
    };
  },
} satisfies Suite;
