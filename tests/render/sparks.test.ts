import { expect, test } from 'vitest';
import { Sparks } from '../../src/render/index.ts';

const BURST = { count: 50, speed: 100, radius: 4, life: 1 };

test('a burst flies out within its fan and its speeds', () => {
  const sparks = new Sparks({ capacity: 100, drag: 0 });
  sparks.emit(10, 20, { ...BURST, angle: -Math.PI / 2, spread: 1, style: 3 });
  sparks.step(0.1);
  expect(sparks.count).toBe(50);
  for (let i = 0; i < sparks.count; i++) {
    const [dx, dy] = [sparks.x[i] - 10, sparks.y[i] - 20];
    expect(Math.abs(Math.atan2(dy, dx) + Math.PI / 2)).toBeLessThanOrEqual(0.501);
    expect(Math.abs(Math.hypot(dx, dy) - 7)).toBeLessThanOrEqual(3.001);
    expect([sparks.previousX[i], sparks.previousY[i], sparks.look[i] & 255]).toEqual([10, 20, 3]);
  }
});

test('sparks fall, shrink and end, and the longer-lived keep their own values', () => {
  const sparks = new Sparks({ capacity: 100, gravity: 60, drag: 0 });
  sparks.emit(0, 0, { ...BURST, life: 0.2 });
  sparks.emit(500, 0, { ...BURST, speed: 0, style: 1 });
  for (let step = 0; step < 30; step++) sparks.step();
  expect(sparks.count).toBe(50);
  for (let i = 0; i < sparks.count; i++) {
    expect([sparks.x[i], sparks.look[i] & 255]).toEqual([500, 1]);
    expect(sparks.vy[i]).toBeCloseTo(30, 3);
    expect(sparks.radius[i]).toBeLessThan(4 * Math.SQRT1_2 + 0.01);
  }
  for (let step = 0; step < 31; step++) sparks.step();
  expect(sparks.count).toBe(0);
});

test('a full pool drops new sparks until it is cleared', () => {
  const sparks = new Sparks({ capacity: 60 });
  sparks.emit(0, 0, BURST);
  sparks.emit(0, 0, BURST);
  expect(sparks.count).toBe(60);
  sparks.clear();
  expect(sparks.count).toBe(0);
  expect(() => new Sparks({ capacity: 0 })).toThrow(/capacity/);
});
