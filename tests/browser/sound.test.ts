import { expect, test } from 'vitest';
import { useArcade } from './arcade-helpers.ts';

const open = useArcade('tests/browser/sound-page');
const decibels = (level) => 20 * Math.log10(level);

test('every sound is heard, is not too loud and ends, and all of a game at full strength never clip', async () => {
  const page = await open('', { wait: false });
  await page.waitForFunction(() => window.recordAll);
  const { alone, together } = await page.evaluate(() => window.recordAll());
  expect(Object.keys(together)).toEqual(expect.arrayContaining(['centipede', 'shells', 'tag', 'viewfinder']));
  for (const [name, { peak, tail }] of Object.entries(alone)) {
    expect(decibels(peak), name).toBeGreaterThan(-42);
    expect(decibels(peak), name).toBeLessThan(-12);
    expect(tail, name).toBe(0);
  }
  for (const [name, { peak }] of Object.entries(together)) {
    expect(decibels(peak), name).toBeGreaterThan(-20);
    expect(peak, name).toBeLessThan(1);
  }
});
