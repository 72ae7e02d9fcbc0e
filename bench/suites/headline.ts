/** The most bodies whose step and draw submission fit a 60 fps frame, and a frame's garbage, in Chromium. */
import type { Page } from 'playwright-core';
import type { SceneOptions } from '../../src/scenes/index.ts';
import { withPage } from '../browser.ts';
import { ALL_THREADS } from '../engines/shellstorm.ts';
import { bytesAllocatedIn, formatBytes, SAMPLING } from '../garbage.ts';
import { findMostBodies } from '../search.ts';
import {
  atLeast,
  atMost,
  FRAME_MS,
  figure,
  milliseconds,
  progress,
  type Suite,
  type Target,
  whole,
} from '../suite.ts';

const GOALS = { pile: 20_000, gas: 80_000 };

function timeFrames(page: Page, name: string, options: SceneOptions, frames: number): Promise<number> {
  progress(`${name}, ${whole(options.count ?? 0)} bodies, threads: ${options.threads}`);
  return page.evaluate(
    async (request) => {
      const scene = await window.bench.openScene(request.name, request.options);
      const ms = scene.timeFrames(request.frames);
      scene.close();
      return ms;
    },
    { name, options, frames },
  );
}

async function garbageInFrame(
  page: Page,
  count: number,
  warmUpFrames: number,
  frames: number,
): Promise<number> {
  const scene = await page.evaluateHandle((options) => window.bench.openScene('gas', options), { count });
  await scene.evaluate((it, n) => it.timeFrames(n), warmUpFrames);
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.startSampling', SAMPLING);
  await scene.evaluate((it, n) => it.steadyFrames(n), frames);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  await scene.evaluate((it) => it.close());
  return bytesAllocatedIn('steadyFrames', profile.head) / frames;
}

export default {
  order: 0,
  run: ({ quick }) =>
    withPage('swiftshader', async (page, version) => {
      const [frames, probes, flood] = quick ? [2, 1, 300] : [41, 7, 50_000];
      const targets: Target[] = [];
      const rows: string[][] = [];
      for (const [name, goal] of Object.entries(GOALS)) {
        for (const threads of [1, ALL_THREADS]) {
          const time = (count: number): Promise<number> => timeFrames(page, name, { count, threads }, frames);
          const { count = 0, ms = 0 } =
            (await findMostBodies(time, FRAME_MS, quick ? 300 : goal, probes)) ?? {};
          const on = threads === 1 ? 'one thread' : `${threads} threads`;
          targets.push(atLeast(`Most bodies in a 60 fps frame, ${name}, ${on}`, count, goal, whole));
          rows.push([name, `${threads}`, whole(count), figure(ms)]);
        }
      }

      const floodMs = await timeFrames(page, 'flood', { count: flood, threads: ALL_THREADS }, frames);
      const piledUp = `Frame of a piled-up flood of ${whole(flood)}, ${ALL_THREADS} threads`;
      targets.push(atMost(piledUp, floodMs, FRAME_MS, milliseconds));
      rows.push(['flood', `${ALL_THREADS}`, whole(flood), figure(floodMs)]);

      // Long enough that code which runs once a frame has been optimised. Only the large world uses threads.
      for (const [count, warmUpFrames] of [
        [200, 2000],
        [flood, 600],
      ]) {
        const garbage = await garbageInFrame(page, count, quick ? 2 : warmUpFrames, frames);
        targets.push(
          atMost(`Garbage in a steady frame, step and draw, ${whole(count)}`, garbage, 1024, formatBytes),
        );
      }

      const title = `Step and draw submission, Chromium ${version}`;
      return { targets, tables: [{ title, columns: ['Scene', 'Threads', 'Bodies', 'Median ms'], rows }] };
    }),
} satisfies Suite;
