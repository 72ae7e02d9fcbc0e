import { expect, test } from 'vitest';
import { packLook } from '../../src/render/index.ts';

test('a bare style index is a look', () => {
  expect([0, 7, 255].map((style) => packLook(style))).toEqual([0, 7, 255]);
});

test('each field has bits of its own, and is clamped to them', () => {
  expect(packLook(0, -Math.PI / 512)).toBe(0x0003ff00);
  expect(packLook(0, 4 * Math.PI)).toBe(0);
  expect(packLook(0, 0, 9)).toBe(0x00fc0000);
  expect(packLook(0, 0, 0, 9)).toBe(0x0f000000);
  expect(packLook(0, 0, 0, 0, 9)).toBe(0xf0000000);
  expect(packLook(3, 0, -1, -1, Number.NaN)).toBe(3);
});

test.each([-1, 256, 1.5, Number.NaN])('refuses style %s', (style) => {
  expect(() => packLook(style)).toThrow(/style must be a whole number from 0 to 255/);
});
