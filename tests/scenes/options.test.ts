import { describe, expect, test } from 'vitest';
import { findScene, parseNumber, parseOptions, RANGES } from '../../src/scenes/index.ts';

describe('a count', () => {
  test.each([
    ['50000', 50_000],
    ['50,000', 50_000],
    ['50 000', 50_000],
    ['50_000', 50_000],
    ['50k', 50_000],
    [' 50 K ', 50_000],
    ['5e4', 50_000],
    ['1.1k', 1100],
    ['1.5M', 1_500_000],
    ['1,000,000', 1_000_000],
  ])('%s is %i', (text, count) => {
    expect(parseNumber('count', text, RANGES.count)).toBe(count);
  });

  test.each(['abc', '', '-1', '0', '1e12', '2.5', '0x10', '5,00', '1,5k', '50.000', 'Infinity'])(
    '"%s" is refused with the range',
    (text) => {
      expect(() => parseNumber('count', text, RANGES.count)).toThrow(
        `count must be a whole number from 1 to 2,000,000, got "${text}".`,
      );
    },
  );
});

test('only the options that are present are read', () => {
  const query = new URLSearchParams('count=2k&gravity=-9.5&restitution=.125&other=x');
  expect(parseOptions((name) => query.get(name))).toEqual({ count: 2000, gravity: -9.5, restitution: 0.125 });
});

test('a decimal comma is refused, and not read as thousands', () => {
  expect(() => parseNumber('radius', '0,500', RANGES.radius)).toThrow('radius must be a number from 0.01');
});

test('a scene is found in any letter case, and an unknown one gets the list', () => {
  expect(findScene(' Gas').name).toBe('gas');
  expect(() => findScene('constructor', 'stress')).toThrow(/^stress must be one of flood, gas, pile/);
});

test('a long value is cut short in the message', () => {
  expect(() => findScene('x'.repeat(10_000))).toThrow(/got "x{60}…"/);
});
