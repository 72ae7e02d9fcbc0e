import { expect, test, vi } from 'vitest';
import { Effects } from '../../../src/app/arcade/effects.ts';

const burst = { sound: [1, 0, 440], shake: 5, flash: 0.4 };

function setUp(reducedMotion = false) {
  const play = vi.fn();
  return { play, effects: new Effects({ burst }, { play }, { matches: reducedMotion }) };
}

test("a frame's events of one name make one sound, at the highest pitch", () => {
  const { effects, play } = setUp();
  for (let i = 0; i < 5000; i++) effects.event('burst', 1 + (i % 3));
  effects.update(100);
  effects.update(200);
  expect(play.mock.calls).toEqual([[burst.sound, 3, 1]]);
});

test.each([30, 60, 144])("at %i Hz, no second has over three flashes, the view's own included", (rate) => {
  const { effects } = setUp();
  const flashes = [];
  for (let frame = 0; frame < rate * 10; frame++) {
    const time = (frame * 1000) / rate;
    const before = effects.flash;
    if (frame % 2 === 0) effects.event('burst');
    effects.update(time);
    if (effects.flash > before) flashes.push(time);
    if (effects.mayFlash()) flashes.push(time);
  }
  expect(flashes.length).toBeGreaterThan(20);
  for (let i = 3; i < flashes.length; i++) expect(flashes[i] - flashes[i - 3]).toBeGreaterThan(1000);
});

test('shake and flash die away', () => {
  const { effects } = setUp();
  effects.event('burst');
  effects.update(0);
  expect([effects.shake, effects.flash]).toEqual([5, 0.4]);
  for (let time = 16; time < 600; time += 16) effects.update(time);
  expect([effects.shake, effects.flash]).toEqual([0, 0]);
});

test('reduced motion leaves only the sound', () => {
  const { effects, play } = setUp(true);
  effects.event('burst');
  effects.update(1000);
  expect([effects.shake, effects.flash, effects.mayFlash()]).toEqual([0, 0, false]);
  expect(play).toHaveBeenCalledOnce();
});

test('an unknown event is named', () => {
  expect(() => setUp().effects.event('brust')).toThrow('"brust"');
});
