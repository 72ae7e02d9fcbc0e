import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Saves } from '../../src/app/saves.ts';

const sample = readFileSync(new URL('save-v1.json', import.meta.url), 'utf8');

function storageWith(text = null) {
  const storage = { text, getItem: () => storage.text, setItem: (_, value) => (storage.text = value) };
  return storage;
}
const refuse = () => {
  throw new DOMException('Refused');
};

test('a version 1 save still opens', () => {
  const saves = new Saves(() => storageWith(sample));
  expect([saves.best('shells'), saves.best('tag'), saves.best('viewfinder')]).toEqual([12480, 34, undefined]);
  expect([saves.setting('muted'), saves.setting('overlay')]).toEqual([true, true]);
});

test('only a better score is kept, whichever way is better, and it outlasts the sitting', () => {
  const storage = storageWith();
  const saves = new Saves(() => storage);
  expect([40, 34, 34, 60].map((n) => saves.submit('tag', n, 'lower'))).toEqual([true, true, false, false]);
  expect([0, 5, 3, 9].map((n) => saves.submit('shells', n, 'higher'))).toEqual([false, true, false, true]);
  saves.set('muted', true);
  expect(JSON.parse(storage.text)).toEqual({
    version: 1,
    bests: { tag: 34, shells: 9 },
    settings: { muted: true },
  });
});

test("two tabs keep each other's scores", () => {
  const storage = storageWith();
  const [first, second] = [new Saves(() => storage), new Saves(() => storage)];
  first.submit('shells', 900, 'higher');
  second.submit('shells', 100, 'higher');
  second.submit('tag', 20, 'lower');
  expect(JSON.parse(storage.text).bests).toEqual({ shells: 900, tag: 20 });
});

test.each([
  ['cut short', sample.slice(0, 30)],
  ['empty', ''],
  ['null', 'null'],
  ['of the wrong type', sample.replace('12480', '"lots"')],
  ['newer', sample.replace('"version": 1', '"version": 2')],
])('a save that is %s is left as it is, and the sitting still has its best', (_, text) => {
  const storage = storageWith(text);
  const saves = new Saves(() => storage);
  saves.submit('tag', 20, 'lower');
  saves.set('muted', true);
  expect([saves.best('tag'), saves.setting('muted'), storage.text]).toEqual([20, true, text]);
});

test.each([
  ['throws', refuse],
  ['is full', () => ({ getItem: () => sample, setItem: refuse })],
])('the sitting keeps its best when storage %s', (_, storage) => {
  const saves = new Saves(storage);
  expect([20, 25].map((n) => saves.submit('tag', n, 'lower'))).toEqual([true, false]);
  expect(saves.best('tag')).toBe(20);
});
