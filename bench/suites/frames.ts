/**
 * The app's frame rates without a GPU: whole pages, on SwiftShader at 1280 × 720, at the resolution that each settles
 * on. With `--against`, that checkout's app takes turns with this one in the heavy scenes.
 */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { serve } from '../../src/cli/serve.ts';
import { launch } from '../../tools/chromium.js';
import { atLeast, figure, percent, progress, type Suite, type Target, times } from '../suite.ts';

const VIEWPORT = { width: 1280, height: 720 };
const ON = 'SwiftShader (software), 1280 × 720';
const GAIN = 2;

interface Visit {
  name: string;
  query: string;
  /** The time for the shaders to compile and the resolution to settle, and then for counting frames. */
  settleMs: number;
  watchMs: number;
}

const LIGHT = [
  { name: 'Shells', query: 'play=shells&seed=1', settleMs: 3000, watchMs: 1500, goal: 55 },
  { name: 'The menu', query: 'seed=1', settleMs: 2500, watchMs: 1500, goal: 55 },
  { name: 'The water mill', query: 'stress=sandbox&machine=mill', settleMs: 3500, watchMs: 1500, goal: 45 },
];
const HEAVY = [
  { name: 'The dam', query: 'stress=dam', settleMs: 4000, watchMs: 2000 },
  { name: 'The flood', query: 'stress=flood', settleMs: 4000, watchMs: 2000 },
];
/** What the browser alone takes: a canvas that fills the window, and is only cleared. */
const EMPTY_PAGE = `<body style="margin: 0; background: #000"><canvas width="1280" height="720" style="display: block"></canvas><script>
  const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false, depth: false });
  gl.clearColor(0, 0, 0.5, 1);
  (function frame() { gl.clear(gl.COLOR_BUFFER_BIT); requestAnimationFrame(frame); })();
</script>`;

interface Seen {
  fps: number;
  resolution: number;
}

const fps = (rate: number): string => `${figure(rate)} fps`;

/** Runs in the page. It asks nothing of the app, so it serves for any build. */
async function countFrames(ms: number): Promise<Seen> {
  const start = await new Promise<number>(requestAnimationFrame);
  let [frames, time] = [0, start];
  for (; time - start < ms; frames++) time = await new Promise<number>(requestAnimationFrame);
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  return { fps: (1000 * frames) / (time - start), resolution: canvas.width / canvas.clientWidth };
}

/** Without a `site`, it opens the empty page. */
async function watch(browser: Browser, site: string | undefined, visit: Visit): Promise<Seen> {
  progress(visit.name);
  const page = await browser.newPage({ viewport: VIEWPORT });
  try {
    await (site ? page.goto(`${site}?${visit.query}`) : page.setContent(EMPTY_PAGE));
    await page.waitForSelector('canvas');
    if (visit.query.startsWith('play')) {
      // A new screen refuses the first presses.
      await page.waitForSelector('.screen .panel');
      while (await page.locator('.screen .panel').count()) await page.keyboard.press('Enter', { delay: 200 });
    }
    await page.waitForTimeout(visit.settleMs);
    return await page.evaluate(countFrames, visit.watchMs);
  } finally {
    await page.close();
  }
}

/** `library` is the file that `--against` found. */
function findApp(library: string | undefined): string | undefined {
  const folder = library && resolve(library, '../../app');
  return folder && existsSync(resolve(folder, 'index.html')) ? folder : undefined;
}

/** Any checkout can be given, so the figures name it. */
function nameBuild(folder: string | undefined): string {
  const commit =
    folder &&
    spawnSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: folder, encoding: 'utf8' }).stdout?.trim();
  return commit ? `commit ${commit}` : 'the earlier build';
}

export default {
  order: 77,
  async run({ quick, against }) {
    const folder = resolve('bench/dist/app');
    await build({ configFile: 'vite.config.ts', logLevel: 'error', build: { outDir: folder } });
    const other = findApp(against);
    const ours = await serve({ folder, port: 0 });
    const earlier = other ? await serve({ folder: other, port: 0 }) : undefined;
    const browser = await launch('swiftshader');
    const see = (site: string | undefined, visit: Visit): Promise<Seen> =>
      watch(
        browser,
        site,
        quick ? { ...visit, query: `${visit.query}&count=300`, settleMs: 0, watchMs: 50 } : visit,
      );
    const targets: Target[] = [];
    const rows: string[][] = [];
    const note = (name: string, now: Seen, before?: Seen): void => {
      const comparison = before ? [figure(before.fps), times(now.fps / before.fps)] : ['', ''];
      rows.push([name, figure(now.fps), percent(now.resolution), ...comparison]);
    };
    try {
      const empty = { name: 'An empty canvas', query: '', settleMs: 1000, watchMs: 1000 };
      note(empty.name, await see(undefined, empty));
      for (const visit of LIGHT) {
        const now = await see(ours.url, visit);
        note(visit.name, now);
        targets.push(atLeast(`${visit.name} on ${ON}`, now.fps, visit.goal, fps));
      }
      for (const visit of HEAVY) {
        const before = earlier && (await see(earlier.url, visit));
        const now = await see(ours.url, visit);
        note(visit.name, now, before);
        const work = `${visit.name}'s frame rate on ${ON}, against ${nameBuild(other)}`;
        const unmeasured = { work, goal: `at least ${GAIN}×`, measured: 'needs --against, with a built app' };
        targets.push(before ? atLeast(work, now.fps / before.fps, GAIN) : unmeasured);
      }
      const title = `The app's pages on ${ON}, Chromium ${browser.version()}`;
      const columns = ['Page', 'Frames a second', 'Resolution', 'Earlier build', 'Times as fast'];
      return { targets, tables: [{ title, columns, rows }] };
    } finally {
      await browser.close();
      ours.close();
      earlier?.close();
    }
  },
} satisfies Suite;
