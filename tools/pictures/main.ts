/**
 * `npm run pictures` makes the gallery's pictures, and `npm run pictures -- dam sand` some of them.
 * `npm run pictures -- storm` makes the README's picture of Storm.
 * `npm run pictures -- film` makes the README's moving picture, and needs img2webp, from the package `webp`.
 */
import { execFileSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { build, preview } from 'vite';
import { launch } from '../chromium.js';
import { CARD, CARDS, FILM, type Shot, type Size, STORM, STORM_STILL } from './shots.ts';

const CARD_QUALITY = 0.7;
const FRAMES = 'tools/dist/frames';
const STUDIO = {
  configFile: resolve('vite.config.ts'),
  root: 'tools/pictures/studio',
  logLevel: 'error',
  build: { outDir: resolve('tools/dist/studio') },
} as const;

function open(page: Page, name: string, shot: Shot, size: Size): Promise<void> {
  return page.evaluate((all) => window.studio.open(...all), [name, shot, size] as const);
}

async function take(page: Page, path: string, type: string, quality?: number): Promise<void> {
  const address = await page.evaluate((all) => window.studio.take(...all), [type, quality] as const);
  await writeFile(path, address.split(',')[1], 'base64');
}

async function makeCard(page: Page, name: string): Promise<void> {
  await open(page, name, CARDS[name], CARD);
  await take(page, `assets/gallery/${name}.webp`, 'image/webp', CARD_QUALITY);
}

/** Every frame up to it is drawn too, as sparks live in the view. */
async function makeStormStill(page: Page): Promise<void> {
  await open(page, STORM.name, STORM, STORM_STILL.size);
  for (let frame = 0; frame <= STORM_STILL.frame; frame++) {
    await take(page, 'assets/storm.jpg', 'image/jpeg', STORM_STILL.quality);
    await page.evaluate((steps) => window.studio.advance(steps), FILM.stepsPerFrame);
  }
}

async function makeFilm(page: Page): Promise<void> {
  // Without the encoder, this fails before minutes are spent on the frames.
  execFileSync('img2webp', ['-version'], { stdio: 'ignore' });
  await mkdir(FRAMES, { recursive: true });
  // Every frame is a key frame, as one that is patched from the last keeps ghosts of it.
  const command = `-o assets/film.webp -kmax 1 -lossy -m 6 -d ${FILM.frameMs}`.split(' ');
  for (const clip of FILM.clips) {
    await open(page, clip.name, clip, FILM.size);
    command.push('-q', String(clip.quality));
    for (let frame = 0; frame < clip.frames; frame++) {
      const path = `${FRAMES}/${clip.name}-${frame}.png`;
      command.push(path);
      await take(page, path, 'image/png');
      await page.evaluate((steps) => window.studio.advance(steps), FILM.stepsPerFrame);
    }
  }
  execFileSync('img2webp', command);
}

const known = [...Object.keys(CARDS), 'film', 'storm'];
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CARDS);
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${known.join(', ')}.`);

await build(STUDIO);
const server = await preview({ ...STUDIO, preview: { host: '127.0.0.1', port: 0 } });
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls?.local[0] as string);
  for (const name of names) {
    console.log(name);
    if (name === 'film') await makeFilm(page);
    else if (name === 'storm') await makeStormStill(page);
    else await makeCard(page, name);
  }
} finally {
  await browser.close();
  await server.close();
}
