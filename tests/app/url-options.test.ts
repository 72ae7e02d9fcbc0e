import { expect, test } from 'vitest';
import { linkFrom, readOptions } from '../../src/app/url-options.ts';

const read = (query) => readOptions(new URLSearchParams(query));

test.each(['50000', '50,000', '50k', '+50K+'])('count=%s is fifty thousand', (text) => {
  expect(read(`stress=Gas&count=${text}`)).toEqual({ count: 50_000 });
});

test('the options that every page shares are read', () => {
  expect(read('seed=7&feed=Batched&simd=0&threads=3')).toEqual({
    seed: 7,
    feed: 'batched',
    simd: false,
    threads: 3,
  });
  expect(read('simd=1')).toEqual({ simd: true });
});

test.each([
  'friction=0.6&rollingResistance=0.1&sleep=1',
  'Friction=.6&rolling-resistance=0.10&sleep',
  'friction=6e-1&rolling_resistance=+0.1&SLEEP=On',
])('%s gives friction, rolling resistance and sleep', (query) => {
  expect(read(query)).toEqual({ friction: 0.6, rollingResistance: 0.1, sleep: true });
});

test.each([
  ['friction=0,6', /^friction .* from 0 to 1,000, got "0,6"/],
  ['sleep=deep', /^sleep .* 0, 1/],
  ['count=abc', /^count .* from 1 to 2,000,000, got "abc"/],
  ['count=-1', /^count .* from 1 to/],
  ['count=1e12', /^count .* from 1 to/],
  ['threads=99', /^threads .* from 1 to 16/],
  ['feed=fast', /^feed .* attributes, batched/],
  ['resolution=1080p', /^resolution .* auto, full, half, .* 10% to 100%, got "1080p"/],
  ['resolution=2', /^resolution /],
  ['resolution=0', /^resolution /],
  ['resolution=50x', /^resolution /],
  ['resolution=150%', /^resolution /],
  ['resolution=100/2', /^resolution /],
  ['resolution', /^resolution /],
  ['simd=maybe', /^simd .* 0, 1/],
])('%s is refused by name and range', (query, message) => {
  expect(() => read(query)).toThrow(message);
});

test.each([
  [0.5, ['0.5', '.5', '0,5', '50%', '50%25', '50+%', '50', '1/2', '0.5x', 'Half']],
  [1, ['1', '100%', '100', '1x', 'FULL', 'native', 'off']],
  ['auto', ['auto', '+Auto']],
])('a resolution of %s is read as people type it', (resolution, texts) => {
  for (const text of texts) expect(read(`Resolution=${text}`), text).toEqual({ resolution });
});

test("a link carries the visit's options, and no page's own", () => {
  const from = new URLSearchParams('stress=gas&count=9&seed=4&feed=batched');
  expect(linkFrom(from, 'bench')).toBe('?bench&seed=4&feed=batched');
  expect(linkFrom(from, 'play=tag&seed=5')).toBe('?play=tag&seed=5&feed=batched');
  expect(linkFrom(new URLSearchParams('Resolution=half'), 'play=tag')).toBe('?play=tag&Resolution=half');
  expect(linkFrom(new URLSearchParams('play=tag'))).toBe('./');
});
