import { expect, test } from 'vitest';
import { mixColors, opacityOf, packColor, rgbOf } from '../../src/render/color.ts';

test.each([
  [0x12ab9f, 0x12ab9f, 1],
  ['#12AB9f', 0x12ab9f, 1],
  [' #f80 ', 0xff8800, 1],
  ['#f803', 0xff8800, 0.2],
  ['#12ab9f00', 0x12ab9f, 0],
  [' SteelBlue\n', 0x4682b4, 1],
  ['transparent', 0, 0],
  ['rgb(70, 130, 180)', 0x4682b4, 1],
  ['RGBA( 70 ,130 , 180 , .25 ) ', 0x4682b4, 0.25],
  ['rgb(100% 20% 0% / 50%)', 0xff3300, 0.5],
  ['rgb(300 -4 0.6 / 7)', 0xff0001, 1],
  ['hsl(-120, 100%, 50%)', 0x0000ff, 1],
  ['hsl(0.5turn 100% 20% / 0.5)', 0x006666, 0.5],
  ['hwb(120 20% 40%)', 0x339933, 1],
  ['oklch(62.8% 0.2577 29.23)', 0xff0000, 1],
  ['lab(54.29 80.8 69.89)', 0xff0000, 1],
  ['color(srgb 0.2 0.4 1)', 0x3366ff, 1],
])('reads %s', (color, rgb, opacity) => {
  expect([rgbOf(color), opacityOf(color)]).toEqual([rgb, opacity]);
});

const BAD_TEXT = [
  'reed',
  '#12345',
  'ff0000',
  'rgb(1, 2)',
  'rgb(1, 2, 3) red',
  '1 2 3',
  'var(--ink)',
  'constructor',
  '',
];

test.each([...BAD_TEXT, -1, 0x1000000, 0.5, undefined, null, ['red']].map((color) => [color]))(
  'refuses %s by name',
  (color) => {
    expect(() => rgbOf(color)).toThrow(`got ${color}`);
  },
);

test('packs transparency above the channels', () => {
  expect([packColor('steelblue'), packColor('#f00c', 0.5), packColor(1, -3)]).toEqual([
    0x4682b4, 0x99ff0000, 0xff000001,
  ]);
  expect(() => packColor(0, Number.NaN)).toThrow('got NaN');
});

test('mixes each channel, and stops at both ends', () => {
  expect(mixColors(0x0000ff, '#ff4000', 0.25)).toBe(0x4010bf);
  expect(mixColors(0x0000ff, 0xff4000, -1)).toBe(0x0000ff);
  expect(mixColors(0x0000ff, 0xff4000, 2)).toBe(0xff4000);
});
