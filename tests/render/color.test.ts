import { expect, test } from 'vitest';
import { mixColors, opacityOf, rgbOf } from '../../src/render/color.ts';

test.each([
  [0x12ab9f, 0x12ab9f, 1],
  ['#12AB9f', 0x12ab9f, 1],
  [' #f80 ', 0xff8800, 1],
  ['#f803', 0xff8800, 0.2],
  ['#12ab9f00', 0x12ab9f, 0],
])('reads %s', (color, rgb, opacity) => {
  expect([rgbOf(color), opacityOf(color)]).toEqual([rgb, opacity]);
});

test.each(['red', '#12345', -1, 0x1000000, 0.5, undefined])('refuses %s by name', (color) => {
  expect(() => rgbOf(color)).toThrow(`got ${color}`);
});

test('mixes each channel, and stops at both ends', () => {
  expect(mixColors(0x0000ff, '#ff4000', 0.25)).toBe(0x4010bf);
  expect(mixColors(0x0000ff, 0xff4000, -1)).toBe(0x0000ff);
  expect(mixColors(0x0000ff, 0xff4000, 2)).toBe(0xff4000);
});
