import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { useArcade } from './arcade-helpers.ts';
import { installClock, pass } from './game-clock.ts';

const open = useArcade('src/app', { paint: false });
const GAMES = readdirSync('src/games').filter((name) => !name.includes('.'));

/** Makes every context claim to be a graphics card, and lists the sources that it is given. */
function watchShaders() {
  const { prototype } = WebGL2RenderingContext;
  const { getParameter, shaderSource } = prototype;
  const UNMASKED_RENDERER = 0x9246;
  prototype.getParameter = function (name) {
    return name === UNMASKED_RENDERER ? 'Apple M2' : getParameter.call(this, name);
  };
  window.sources = [];
  prototype.shaderSource = function (shader, source) {
    window.sources.push(source);
    shaderSource.call(this, shader, source);
  };
}

/** The shader files that a game's code imports. */
function shadersOf(game) {
  const folder = `src/games/${game}`;
  const files = readdirSync(folder).filter((name) => name.endsWith('.ts'));
  return files.flatMap(
    (name) => readFileSync(`${folder}/${name}`, 'utf8').match(/shaders\/\S+\.glsl/g) ?? [],
  );
}

test.each(GAMES)('on a GPU, %s compiles all its shapes as it loads, and none in play', async (game) => {
  const before = (page) => Promise.all([installClock(page), page.addInitScript(watchShaders)]);
  const page = await open(`?play=${game}&seed=1`, { before, viewport: { width: 480, height: 320 } });
  const loaded = await page.evaluate(() => window.sources.splice(0).join());
  const missing = shadersOf(game).filter((path) => !loaded.includes(readFileSync(path, 'utf8')));
  expect(missing.map((path) => basename(path))).toEqual([]);

  for (const key of ['Enter', 'Space', 'ArrowRight', 'Space']) {
    await page.keyboard.down(key);
    await pass(page, 400);
    await page.keyboard.up(key);
  }
  const [steps, compiled] = await page.evaluate(() => [shellstorm.stats().steps, window.sources.length]);
  expect(steps).toBeGreaterThan(0);
  expect(compiled).toBe(0);
});
