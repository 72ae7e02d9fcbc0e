import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineEmptyScene, findScene, SCENES } from '../../src/scenes/index.ts';
import { CARDS, FILM } from '../../tools/pictures/shots.ts';

test('every scene has a small picture, which `npm run pictures` can make again', () => {
  const files = readdirSync('assets/gallery');
  expect(files).toEqual(
    expect.arrayContaining([defineEmptyScene(), ...SCENES].map(({ name }) => `${name}.webp`)),
  );
  expect(new Set(files)).toEqual(new Set(Object.keys(CARDS).map((name) => `${name}.webp`)));
  expect(files.filter((file) => statSync(`assets/gallery/${file}`).size > 40_000)).toEqual([]);
});

test("the README's film is small, loops, and is what its label says", () => {
  const film = readFileSync('assets/film.webp');
  const durations = [];
  let loops;
  // A WebP file is a list of chunks, each with a name and a length, and padded to an even one.
  for (let at = 12; at < film.length; at += 8 + 2 * Math.ceil(film.readUInt32LE(at + 4) / 2)) {
    const name = film.toString('latin1', at, at + 4);
    if (name === 'ANIM') loops = film.readUInt16LE(at + 12);
    if (name === 'ANMF') durations.push(film.readUIntLE(at + 20, 3));
  }
  const steps = FILM.clips.reduce((sum, { frames }) => sum + frames * FILM.stepsPerFrame, 0);
  const seconds = durations.reduce((sum, ms) => sum + ms) / 1000;
  expect([loops, steps / 60 / seconds]).toEqual([0, 2]);
  expect(film.length).toBeLessThan(2_500_000);

  const [label] = readFileSync('README.md', 'utf8').match(/^.*Not recorded in real time.*double speed.*$/m);
  const others = { storm: /Storm/, empty: /sandbox/ };
  for (const { name } of FILM.clips)
    expect(label).toMatch(
      others[name] ?? new RegExp(`${name}.*${findScene(name).count.toLocaleString('en')}`),
    );
});
